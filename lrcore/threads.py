"""NumPy and SciPy release the interpreter while they work, so threads use the cores without copying."""

import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

In = TypeVar("In")
Out = TypeVar("Out")
MOST_THREADS = 3
_WARNINGS = threading.Lock()


def in_threads(work: Callable[[In], Out], items: Iterable[In], most: int = MOST_THREADS) -> Iterator[Out]:
    """Results in order. Work that has not begun is dropped if the caller stops early."""
    pool = ThreadPoolExecutor(min(most, os.cpu_count() or 1))
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Our matrices are narrow: BLAS threads gain little on them, and lose tenfold on a busy computer."""
    with _libraries().limit(limits=1, user_api="blas"):
        yield


@contextmanager
def quietly() -> Iterator[None]:
    """Ignore warnings. Their filters are global and every browser tab is a thread, so tabs take turns."""
    with _WARNINGS, warnings.catch_warnings(action="ignore"):
        yield


@cache
def _libraries() -> ThreadpoolController:
    # SciPy has a BLAS of its own, which is found only once it is loaded.
    import scipy.linalg  # noqa: F401

    return ThreadpoolController()
