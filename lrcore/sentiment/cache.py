"""Built-in models and the student pack: made on first use, then kept in memory and on disk."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from lrcore.messages import InputError
from lrcore.paths import ROOT, cache_folder
from lrcore.saving import write_atomically
from lrcore.sentiment.storage import model_bytes, read_model

T = TypeVar("T")
PREBUILT = ROOT / "prebuilt"  # Only the Windows zip has it.
_PACKAGE = Path(__file__).parents[1]
_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
_loaded: dict[str, Any] = {}


def cached(
    name: str,
    sources: Iterable[Path | bytes],
    train: Callable[[], T],
    encode: Callable[[Any], bytes] = model_bytes,
    decode: Callable[[bytes], Any] = read_model,
) -> T:
    """The result of `train`, made again only when one of `sources` or the learning code has changed.

    `sources` are its data files, and any code of its own outside `sentiment/` and `text/`. Bytes count
    like a file's content.
    `encode` and `decode` are needed only for something other than a `Model`.
    """
    with _locks[name]:
        if name not in _loaded:
            file = f"{name}-{edition_of(sources)}.logitlab"
            for folder in (PREBUILT, cache_folder()):
                with suppress(Exception):  # Missing or damaged in whatever way, training cures it.
                    _loaded[name] = decode((folder / file).read_bytes())
                    break
            else:
                _loaded[name] = train()
                _keep(cache_folder() / file, encode(_loaded[name]), stale=f"{name}-*.logitlab")
        return _loaded[name]


def _keep(path: Path, content: bytes, stale: str) -> None:
    # Without a cache that can be written, each start trains again.
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        for older in set(path.parent.glob(stale)) - {path}:
            older.unlink()


def edition_of(sources: Iterable[Path | bytes]) -> str:
    code = sorted([*_PACKAGE.glob("sentiment/*.py"), *_PACKAGE.glob("text/*.py")])
    contents = (each if isinstance(each, bytes) else each.read_bytes() for each in (*sources, *code))
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]
