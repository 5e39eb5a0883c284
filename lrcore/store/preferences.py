"""The little that one browser keeps outside any project."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from lrcore.paths import home_folder
from lrcore.saving import write_atomically
from lrcore.store.documents import locked
from lrcore.store.sqlite import writing_to

_FOLDER = "preferences"


@dataclass(frozen=True)
class Preferences:
    language: str = ""
    review_project: str = ""  # the id of the one that was opened last
    factor_project: str = ""
    live_texts: dict[str, str] = field(default_factory=dict)  # by box


def read_preferences(browser: str) -> Preferences:
    """Nothing here is worth an error: without a readable file, the defaults hold."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode(_path(browser).read_bytes(), type=Preferences)
    return Preferences()


def change_preferences(browser: str, **changes: Any) -> None:
    with locked(_FOLDER) as folder, writing_to(folder):
        write_atomically(_path(browser), msgspec.json.encode(replace(read_preferences(browser), **changes)))


def _path(browser: str) -> Path:
    return home_folder() / _FOLDER / f"{browser}.json"
