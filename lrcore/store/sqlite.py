"""Named parts in one SQLite file. A change is one transaction, so it is stored whole or not at all."""

import os
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from urllib.parse import quote

from lrcore.messages import InputError
from lrcore.paths import HOME_FOLDERS, home_folder

VERSION = 2
_APPLICATION = int.from_bytes(b"LgLb")
_PATIENCE = 300  # seconds to wait for another writer
_SCHEMA = f"""PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS parts (name TEXT PRIMARY KEY, crc INTEGER, content BLOB);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT"""
_CANNOT_WRITE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


@dataclass(frozen=True)
class Parts:
    """The parts as one transaction sees them."""

    _connection: sqlite3.Connection

    def get(self, name: str) -> bytes | None:
        row = self._connection.execute("SELECT content, crc FROM parts WHERE name = ?", (name,)).fetchone()
        # SQLite notices damage to its own structure, but not to what it holds.
        if row and not (isinstance(row[0], bytes) and zlib.crc32(row[0]) == row[1]):
            raise sqlite3.DatabaseError(name)
        return row[0] if row else None

    def put(self, name: str, content: bytes) -> None:
        self._connection.execute("REPLACE INTO parts VALUES (?, ?, ?)", (name, zlib.crc32(content), content))

    def drop(self, name: str) -> None:
        self._connection.execute("DELETE FROM parts WHERE name = ?", (name,))

    def names(self) -> set[str]:
        return {name for (name,) in self._connection.execute("SELECT name FROM parts")}

    def mark_current(self) -> None:
        """From now on an older program refuses the file. It would drop the fields that it does not know."""
        self._connection.execute(f"PRAGMA user_version = {VERSION}")


@dataclass(frozen=True)
class Store:
    path: Path
    title: str  # what messages call it

    def create(self) -> None:
        """Does nothing if the store is there already."""
        with self._connected("rwc") as connection:
            connection.executescript(_SCHEMA)

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Parts]:
        """Writers take turns. Leaving by an exception changes nothing."""
        with self._connected("rw") as connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            application, version = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            )
            if application != _APPLICATION or version < 1:
                raise InputError("project.damaged", name=self.title)
            if version > VERSION:
                raise InputError("project.newer", name=self.title, version=version, known=VERSION)
            yield Parts(connection)
            connection.execute("COMMIT")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A lock between processes, which the system releases if its holder is killed."""
        with self._connected("rwc") as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _connected(self, mode: str) -> Iterator[sqlite3.Connection]:
        address = f"{file_uri(self.path.absolute())}?mode={mode}"
        try:
            connection = sqlite3.connect(address, timeout=_PATIENCE, isolation_level=None, uri=True)
            with closing(connection):
                # What is deleted is overwritten, and a colleague's file runs nothing.
                connection.executescript("PRAGMA secure_delete = ON; PRAGMA trusted_schema = OFF")
                yield connection
        except sqlite3.Error as error:
            raise InputError(self._cause(error), name=self.title, folder=str(self.path.parent)) from error

    def _cause(self, error: sqlite3.Error) -> str:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if not self.path.parent.exists():
            return "project.gone"
        if code == sqlite3.SQLITE_BUSY:
            return "project.busy"
        return "project.cannot_write" if code in (sqlite3.SQLITE_FULL, *_CANNOT_WRITE) else "project.damaged"


def store_bytes(contents: Iterable[tuple[str, bytes]]) -> bytes:
    """A new store with these parts, as one file."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript(_SCHEMA)
        for name, content in contents:
            Parts(connection).put(name, content)
        return connection.serialize()


def file_uri(path: PurePath) -> str:
    """Not `as_uri`, which makes a network share's server the URI's host. SQLite accepts no host."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


def private_folder(name: str) -> Path:
    """A folder of the user's stored work, which no other account can enter, unless `may_be_shared`."""
    folder = home_folder() / name
    with writing_to(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        # LOGITLAB_HOME may name a folder that holds other things, and that is not ours to close.
        is_ours = all(each.name in HOME_FOLDERS for each in folder.parent.iterdir())
        for each in (folder, folder.parent) if is_ours else (folder,):
            if each.stat().st_mode & 0o077:
                each.chmod(0o700)
    return folder


def may_be_shared(folder: Path, system: str = sys.platform) -> bool:
    """Windows keeps other accounts out of the user's profile. Elsewhere, a drive has rules of its own."""
    if system == "win32":
        usual = (Path.home(), Path(os.environ.get("LOCALAPPDATA") or Path.home()))
        return not any(folder.resolve().is_relative_to(each.resolve()) for each in usual)
    return folder.is_dir() and bool(folder.stat().st_mode & 0o077)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("project.cannot_write", folder=str(folder)) from error
