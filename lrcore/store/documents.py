"""The documents on this computer: finding, building, renaming and deleting one, and opening a saved file."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, TypeVar

from lrcore.messages import InputError
from lrcore.paths import home_folder
from lrcore.saving import with_retries, write_atomically
from lrcore.store.document import UNFINISHED, Document
from lrcore.store.server import new_secret
from lrcore.store.sqlite import Store, private_folder, writing_to
from lrcore.tables.names import unused_name

if TYPE_CHECKING:  # It imports pandas, which the server should not wait for.
    from lrcore.tables.table import Source

D = TypeVar("D", bound=Document[Any])
Kinds = Sequence[type[Document[Any]]]
SUFFIX = ".logitlab-project"
LONGEST_NAME = 80
PROJECTS, SAMPLES = "projects", "samples"  # folders
_ID = re.compile(r"[0-9a-f]{32}")
_OURS = re.compile(rf"{_ID.pattern}|sample-.+")


def listed() -> list[Document[Any]]:
    found: list[Document[Any]] = [Document(path) for path in (home_folder() / PROJECTS).glob("*")]
    return [each for each in found if _ID.fullmatch(each.id) and each.exists]


def with_id(kind: type[D], id_: str) -> D:
    document = kind(home_folder() / PROJECTS / id_)
    if not (_ID.fullmatch(id_) and document.exists):
        raise InputError("project.gone")
    return document


def find(kind: type[D], name: str) -> D | None:
    """Names are unique across kinds. A document of another kind is refused when it is read."""
    wanted = " ".join(name.split()).casefold()
    return next((kind(each.folder) for each in listed() if each.name.casefold() == wanted), None)


def named(kind: type[D], name: str) -> D:
    if document := find(kind, name):
        return document
    raise InputError("project.no_such_name", name=name)


def as_its_kind(document: Document[Any], kinds: Kinds) -> Document[Any]:
    stored = document.stored_kind()
    if kind := next((each for each in kinds if each.kind == stored), None):
        return kind(document.folder)
    raise InputError("projects.unknown_kind", name=document.name)


def rename(document: Document[Any], name: str) -> None:
    with locked():
        if not document.exists:
            raise InputError("project.gone")
        with writing_to(document.folder):
            write_atomically(document.folder / "name", free_name(name, document).encode())


def delete(document: Document[Any]) -> None:
    # It leaves the list in one step. Giving up the lock then removes it from the disk.
    with locked(document.folder.parent.name) as folder, writing_to(folder):
        if document.folder.exists():
            (document.folder / UNFINISHED).touch()


def is_saved_file(source: "Source") -> bool:
    return source.content.startswith(b"SQLite format 3\0") or source.name.endswith(SUFFIX)


def open_file(
    source: "Source", name: str | None, kinds: Kinds, verify: Callable[[Any], object]
) -> Document[Any]:
    """A new document from `Document.file_bytes`. Only the parts that its state names are taken over."""
    with locked() as folder, writing_to(folder):
        name = free_name(name) if name else name_after(source)
        received: Document[Any] = Document(folder / new_secret())
        _begin(received.folder, source.name)  # It is never finished, so it goes with the lock.
        received.store.path.write_bytes(source.content)
        theirs = as_its_kind(received, kinds)
        with building(type(theirs)(folder / new_secret()), source.name) as ours:
            with theirs.reading() as given, ours.changing() as draft:
                draft.state = given.state
                for part in given.state.parts:
                    draft.put(given.get(part))
            try:
                verify(ours)
            except (ValueError, KeyError, OSError, StopIteration, zlib.error) as error:
                raise InputError("project.damaged", name=source.name) from error
            write_atomically(ours.folder / "name", name.encode())
        return ours


@contextmanager
def locked(name: str = PROJECTS) -> Iterator[Path]:
    """One process at a time changes what this folder holds. What is unfinished is then removed."""
    folder = private_folder(name)
    with Store(folder / "lock", str(folder)).locked():
        _remove_unfinished(folder)
        try:
            yield folder
        finally:
            _remove_unfinished(folder)


@contextmanager
def building(document: D, name: str) -> Iterator[D]:
    """An empty document to fill, which exists only once it is whole. Hold the lock.

    No folder is renamed: Windows refuses that while a virus scanner holds any file in it.
    """
    with writing_to(document.folder.parent):
        _begin(document.folder, name)
        document.create()
        yield document
        with_retries((document.folder / UNFINISHED).unlink)


def free_name(name: str, owner: Document[Any] | None = None) -> str:
    """`name` tidied, if no document but `owner` has it."""
    name = " ".join(name.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise InputError("project.bad_name", longest=LONGEST_NAME)
    if (holder := find(Document, name)) and not (owner and holder.id == owner.id):
        raise InputError("project.name_taken", name=name)
    return name


def name_after(source: "Source") -> str:
    stem = " ".join(filter(str.isprintable, PurePath(source.name).stem.split()))[: LONGEST_NAME - 10]
    return unused_name(stem.strip() or "1", [each.name for each in listed()])


def _begin(folder: Path, name: str) -> None:
    folder.mkdir(0o700, exist_ok=True)
    (folder / UNFINISHED).touch()
    write_atomically(folder / "name", name.encode(errors="replace"))


def _remove_unfinished(folder: Path) -> None:
    """The mark goes last, so a file that another program holds stays hidden, and goes the next time."""
    for each in folder.iterdir():
        with suppress(OSError):
            # Format 1 marked such a folder by its name.
            if each.name == UNFINISHED or (_OURS.fullmatch(each.name) and (each / UNFINISHED).exists()):
                for path in sorted(each.rglob("*"), key=lambda p: (p.name == UNFINISHED, -len(p.parts))):
                    with_retries(path.rmdir if path.is_dir() else path.unlink)
                each.rmdir()
