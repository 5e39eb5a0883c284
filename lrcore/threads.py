"""NumPy and SciPy release the interpreter while they work, so threads use the cores without copying."""

import os
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

In = TypeVar("In")
Out = TypeVar("Out")
MOST_THREADS = 3
_WARNINGS = threading.Lock()
_PATIENCE = 0.2  # seconds
_worker = threading.local()


def in_threads(
    work: Callable[[In], Out],
    items: Iterable[In],
    most: int = MOST_THREADS,
    waiting: Callable[[], None] = lambda: None,
) -> Iterator[Out]:
    """Results in order. Until each comes, `waiting` is called several times a second, in the caller's thread.

    If the caller stops early, work that has not begun is dropped, and the rest ends at its next `checkpoint`.
    """
    # One more than the cores, which keeps them busy while a thread waits for the interpreter.
    with _pool(min(most, (os.cpu_count() or 1) + 1)) as pool:
        futures = deque(pool.submit(work, item) for item in items)
        while futures:
            checkpoint()
            yield result_of(futures.popleft(), waiting)


def result_of(future: Future[Out], waiting: Callable[[], None]) -> Out:
    while not wait([future], _PATIENCE).done:
        waiting()
    return future.result()


@contextmanager
def meanwhile(work: Callable[[], Out]) -> Iterator[Future[Out]]:
    """Works in another thread during the block. After it, the work ends at its next `checkpoint`."""
    with _pool(1) as pool:
        yield pool.submit(work)


@contextmanager
def _pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    stopped = threading.Event()
    pool = ThreadPoolExecutor(threads, initializer=lambda: setattr(_worker, "stopped", stopped))
    try:
        yield pool
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)


def checkpoint() -> None:
    """Ends work in one of those threads, if no one is waiting for it any more."""
    if hasattr(_worker, "stopped") and _worker.stopped.is_set():
        raise CancelledError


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
    import scipy.special  # noqa: F401

    return ThreadpoolController()
