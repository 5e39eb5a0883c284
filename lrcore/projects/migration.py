"""Format 1 kept a file for each browser in `desks/`. Each becomes factor projects and preferences.

A file is deleted last, and the steps before that can be repeated, so an interrupted migration loses nothing.
"""

from functools import cache
from pathlib import Path

from lrcore.messages import InputError, Message
from lrcore.paths import home_folder
from lrcore.saving import with_retries
from lrcore.store import documents
from lrcore.store.sqlite import writing_to

_FOLDER = "desks"


def migrate() -> tuple[Message, ...]:
    """Once in a process. A file that cannot be migrated is left as it is, and its problem is returned."""
    return _migrate(home_folder())


@cache
def _migrate(home: Path) -> tuple[Message, ...]:
    problems = []
    for path in sorted((home / _FOLDER).glob("*.sqlite")):
        from lrcore.projects.old_files import convert  # Slow to import, and most starts find no file.

        try:
            with documents.locked(_FOLDER) as folder, writing_to(folder):
                if path.exists():  # Another process may have come first.
                    if path.stat().st_size:
                        convert(path)
                    with_retries(path.unlink)
        except InputError as error:
            problems.append(Message("projects.not_migrated", problem=error.as_message()))
    return tuple(problems)
