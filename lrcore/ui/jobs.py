"""Long work in a thread of its own, so that a click or a change of page neither stops nor repeats it."""

import ctypes
import platform
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from typing import Any, Generic, TypeVar

import streamlit as st

from lrcore.messages import Message, Progress
from lrcore.ui.access import browser_id
from lrcore.ui.language import translator
from lrcore.ui.text import plain

T = TypeVar("T")
_LOCK = threading.RLock()


class Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T], inputs: tuple[object, ...] = ()) -> None:
        self.inputs = inputs
        self.share, self.doing = 0.0, Message("app.working")
        self._future: Future[T] = Future()
        self._cancelled = False
        self._waiting: set[int] = set()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not self._future.done()

    def cancel(self) -> None:
        """The work stops when it next reports progress, unless another tab is waiting for it."""
        self._cancelled = True

    def result(self) -> T:
        """Waits, with a progress bar in the page unless the wait is short."""
        self._waiting.add(threading.get_ident())
        try:
            place = st.empty()
            while wait([self._future], timeout=0.25).not_done:
                place.progress(min(self.share, 1.0), plain(translator().message(self.doing)))
            place.empty()
        finally:
            self._waiting.discard(threading.get_ident())
        return self._future.result()

    def _run(self, work: Callable[[Progress], T]) -> None:
        start = time.monotonic()
        try:
            self._future.set_result(work(self._report))
        except Exception as error:
            self._future.set_exception(error)
        # glibc keeps what threads have freed, so the server would grow with every large file.
        if time.monotonic() - start > 1 and platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)

    def _report(self, share: float, doing: Message) -> None:
        if self._cancelled and not self._waiting:
            raise CancelledError
        self.share, self.doing = share, doing


class Jobs(dict[str, Job[Any]]):
    """The latest job under each name. Asking again with the same inputs costs nothing."""

    def start(self, name: str, work: Callable[..., T], *inputs: object) -> Job[T]:
        """`work` is given the inputs and then a `Progress`."""
        with _LOCK:
            if name not in self or self[name].inputs != inputs:
                self.drop(name)
                self[name] = Job(lambda progress: work(*inputs, progress), inputs)
            return self[name]

    def value(self, name: str, work: Callable[..., T], *inputs: object) -> T:
        """The result of work that reports no progress."""
        return self.start(name, lambda *given: work(*given[:-1]), *inputs).result()

    def drop(self, *names: str) -> None:
        for name in names:
            if job := self.pop(name, None):
                job.cancel()


class Recent:
    """The jobs of the few owners that asked last, so that memory does not grow with use."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._jobs: dict[str, Jobs] = {}

    def of(self, owner: str) -> Jobs:
        with _LOCK:
            self._jobs[owner] = found = self._jobs.pop(owner, Jobs())
            for oldest in list(self._jobs)[: -self._most]:
                self.drop(oldest)
            return found

    def drop(self, owner: str) -> None:
        dropped = self._jobs.pop(owner, Jobs())
        dropped.drop(*dropped)


_browsers = Recent(4)


def jobs() -> Jobs:
    """This browser's jobs. Its tabs share them, so a reload finds the work again and leaves no copy."""
    return _browsers.of(browser_id())
