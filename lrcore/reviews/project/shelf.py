"""All the projects on this computer: finding, starting, renaming, deleting and passing one on."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePath

import msgspec

from lrcore.messages import InputError, Message, Progress, no_progress
from lrcore.paths import home_folder
from lrcore.reviews.corpus.dataset import Choices
from lrcore.reviews.project import batches, results
from lrcore.reviews.project.batches import Upload
from lrcore.reviews.project.project import STATE, Project
from lrcore.reviews.project.records import Batch, State
from lrcore.saving import write_atomically
from lrcore.store.server import new_secret
from lrcore.store.sqlite import Store, private_folder, writing_to
from lrcore.tables.names import unused_name
from lrcore.tables.table import Source

SUFFIX = ".logitlab-project"
LONGEST_NAME = 80
_FOLDER = "projects"
_ID = re.compile(r"[0-9a-f]{32}")
_UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Entry:
    """A project in the list. One that cannot be opened has a `problem` in place of a `state`."""

    project: Project
    changed: datetime
    state: State | None
    problem: Message | None


def projects() -> list[Project]:
    return [Project(path) for path in (home_folder() / _FOLDER).glob("*") if _ID.fullmatch(path.name)]


def entries() -> list[Entry]:
    """The latest changed comes first."""
    return sorted(map(_entry, projects()), key=lambda entry: entry.changed, reverse=True)


def with_id(id_: str) -> Project:
    folder = home_folder() / _FOLDER / id_
    if not (_ID.fullmatch(id_) and folder.is_dir()):
        raise InputError("project.gone")
    return Project(folder)


def named(name: str) -> Project:
    if project := _find(name):
        return project
    raise InputError("project.no_such_name", name=name)


def add(
    name: str, uploads: Sequence[Upload], choices: Choices = Choices(), progress: Progress = no_progress
) -> tuple[Project, tuple[Batch, ...]]:
    """To the project of that name, which is started if there is none."""
    with locked(_FOLDER) as folder:
        if not (project := _find(name)):
            project = _start(folder, _valid(name), uploads, choices, progress)
            return project, project.state().holdings.batches
    return project, batches.add(project, uploads, choices, progress)


def start(uploads: Sequence[Upload], progress: Progress = no_progress) -> Project:
    """A new project, named after its first file."""
    with locked(_FOLDER) as folder:
        return _start(folder, _name_after(uploads[0].source), uploads, Choices(), progress)


def rename(project: Project, name: str) -> None:
    with locked(_FOLDER):
        if _find(name) not in (None, project):
            raise InputError("project.name_taken", name=name)
        write_atomically(project.folder / "name", _valid(name).encode())


def delete(project: Project) -> None:
    # It leaves the list in one step. Giving up the lock then removes it from the disk.
    with locked(project.folder.parent.name) as folder, writing_to(folder):
        if project.folder.exists():
            project.folder.rename(folder / _UNFINISHED)


def project_bytes(project: Project) -> bytes:
    """The whole project as one file."""
    with project.reading() as draft:
        return draft.parts.serialised()


def is_project_file(source: Source) -> bool:
    return source.content.startswith(b"SQLite format 3\0") or source.name.endswith(SUFFIX)


def open_file(source: Source, name: str | None = None) -> Project:
    """A new project from `project_bytes`. Only the parts that its state names are taken over."""
    with locked(_FOLDER) as folder:
        if name and _find(name):
            raise InputError("project.name_taken", name=name)
        with building(folder / new_secret(), source.name) as project:
            theirs = Project(project.folder / "received")
            theirs.folder.mkdir()
            (theirs.folder / "name").write_text(source.name, encoding="utf-8", errors="replace")
            theirs.store.path.write_bytes(source.content)
            with theirs.reading() as given, project.changing() as draft:
                draft.state = given.state
                for part in given.state.parts:
                    draft.put(given.get(part))
            shutil.rmtree(theirs.folder)
            _require_readable(project)
            name = _valid(name) if name else _name_after(source)
            (project.folder / "name").write_text(name, encoding="utf-8")
        return named(name)


@contextmanager
def locked(kind: str) -> Iterator[Path]:
    """One process at a time changes which projects there are. What a killed one left behind is removed."""
    folder = private_folder(kind)
    with Store(folder / "lock", str(folder)).locked():
        shutil.rmtree(folder / _UNFINISHED, ignore_errors=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder / _UNFINISHED, ignore_errors=True)


@contextmanager
def building(folder: Path, name: str) -> Iterator[Project]:
    """An empty project to fill, which appears at `folder` only once it is whole. Hold the lock."""
    project = Project(folder.with_name(_UNFINISHED))
    with writing_to(folder.parent):
        project.folder.mkdir(0o700)
        write_atomically(project.folder / "name", name.encode(errors="replace"))
        project.store.create()
        project.store.path.chmod(0o600)
        with project.store.transaction(writing=True) as parts:
            parts.put(STATE, msgspec.json.encode(State()))
        yield project
        project.folder.rename(folder)


def _start(
    folder: Path, name: str, uploads: Sequence[Upload], choices: Choices, progress: Progress
) -> Project:
    started = Project(folder / new_secret())
    with building(started.folder, name) as project:
        batches.add(project, uploads, choices, progress)
    return started


def _require_readable(project: Project) -> None:
    state = project.state()
    try:
        results.dataset(project, state.holdings)
        for stored in state.models:
            results.model(project, stored)
    except (ValueError, KeyError, OSError, StopIteration) as error:
        raise InputError("project.damaged", name=project.name) from error


def _entry(project: Project) -> Entry:
    file = project.store.path if project.store.path.exists() else project.folder
    changed = datetime.fromtimestamp(file.stat().st_mtime)
    try:
        return Entry(project, changed, project.state(), None)
    except InputError as error:
        return Entry(project, changed, None, error.as_message())


def _find(name: str) -> Project | None:
    wanted = " ".join(name.split()).casefold()
    return next((each for each in projects() if each.name.casefold() == wanted), None)


def _valid(name: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise InputError("project.bad_name", longest=LONGEST_NAME)
    return name


def _name_after(source: Source) -> str:
    stem = " ".join(filter(str.isprintable, PurePath(source.name).stem.split()))[: LONGEST_NAME - 10]
    return unused_name(stem.strip() or "1", [each.name for each in projects()])
