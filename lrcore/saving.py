"""Putting a file on the disk whole, or not at all."""

import errno
import re
import shutil
import signal
import sys
import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lrcore.messages import InputError

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    require_writable(path)
    target = path.resolve()
    with _draft(path) as draft:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)


def require_writable(path: Path, protected: Iterable[Path] = ()) -> None:
    """Refuse, before any long work, a path that cannot be written or is one of the `protected` files."""
    if any(_same_file(path, other) for other in protected):
        raise InputError("writing.would_overwrite", name=str(path))
    if path.exists() and not path.is_file():
        raise InputError("writing.not_a_file", name=str(path))
    # Not tempfile: on Windows before Python 3.13, it retries for hours in a folder that cannot be written.
    with _draft(path) as draft:
        draft.open("xb").close()
        if path.exists():
            path.open("r+b").close()


def safe_file_name(name: str) -> str:
    """Users' words as a name that every system accepts. A long one keeps its end, which says what it is."""
    allowed = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*%;]', " ", name).split()).strip(". ")
    return allowed if len(allowed) <= 60 else f"{allowed[:40]}…{allowed[-19:]}"


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """An unused name beside `path`. No file of that name is ever left, and errors name `path`."""
    draft = path.resolve().with_name(f".{uuid.uuid4().hex}.part")
    with _exiting_cleanly():
        try:
            yield draft
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise InputError("writing.disk_full", name=str(path)) from None
            raise OSError(error.errno, error.strerror, str(path)) from error
        finally:
            if draft.exists():
                draft.unlink()


@contextmanager
def _exiting_cleanly() -> Iterator[None]:
    """By default, `kill` and a closed terminal end Python without running any `finally`."""
    is_main = threading.current_thread() is threading.main_thread()
    unhandled = [each for each in _ENDINGS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for each in unhandled:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in unhandled:
            signal.signal(each, signal.SIG_DFL)


def _same_file(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()
