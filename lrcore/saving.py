"""Putting a file on the disk whole, or not at all."""

import errno
import os
import re
import signal
import sys
import threading
import time
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lrcore.messages import InputError

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)  # seconds
_ABANDONED_AFTER = 600  # seconds without a write


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    require_writable(path)
    target = path.resolve()
    with _draft(path) as draft:
        with _new_file(draft) as file:
            if target.exists() and os.name == "posix":
                os.fchmod(file.fileno(), target.stat().st_mode & 0o7777)
            yield file
            file.flush()
            os.fsync(file.fileno())
        with_retries(lambda: draft.replace(target))


def with_retries(action: Callable[[], object]) -> None:
    """Windows refuses to move or remove a file while a virus scanner is reading it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            action()
            return
        time.sleep(pause)
    action()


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
    """An unused name beside `path`. Errors name `path`. What a killed writer of `path` left is removed."""
    target = path.resolve()
    prefix = f".{zlib.crc32(os.fsencode(target.name)):08x}-"
    for old in target.parent.glob(f"{prefix}*.part"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _ABANDONED_AFTER:
                old.unlink()
    draft = target.parent / f"{prefix}{uuid.uuid4().hex[:24]}.part"
    with _exiting_cleanly():
        try:
            yield draft
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise InputError("writing.disk_full", name=str(path)) from None
            raise OSError(error.errno, error.strerror, str(path)) from error
        finally:
            if draft.exists():
                with_retries(draft.unlink)


@contextmanager
def _new_file(path: Path) -> Iterator[BinaryIO]:
    """On Linux it has no name until it is whole, so that even `kill -9` leaves nothing behind."""
    unnamed = None
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # Not every file system can.
            unnamed = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
    with path.open("xb") if unnamed is None else os.fdopen(unnamed, "wb") as file:
        yield file
        if unnamed is not None:
            # Only with a `src_dir_fd` does Python follow the link in /proc.
            os.link(f"/proc/self/fd/{unnamed}", path, src_dir_fd=unnamed)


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
