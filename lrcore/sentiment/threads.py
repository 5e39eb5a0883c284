"""NumPy and SciPy release the interpreter while they work, so threads use the cores without copying."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")
MOST_THREADS = 3


def in_threads(work: Callable[[In], Out], items: Iterable[In], most: int = MOST_THREADS) -> Iterator[Out]:
    """Results in order. Work that has not begun is dropped if the caller stops early."""
    pool = ThreadPoolExecutor(min(most, os.cpu_count() or 1))
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
