"""Long work in a thread of its own, so that a click or a change of page neither stops nor repeats it."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from typing import Any, Generic, TypeVar

import streamlit as st

from lrcore.messages import Message, Progress
from lrcore.ui.language import translator
from lrcore.ui.text import plain

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T], inputs: tuple[object, ...] = ()) -> None:
        self.inputs = inputs
        self.share, self.doing = 0.0, Message("app.working")
        self._future: Future[T] = Future()
        self._cancelled = False
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def succeeded(self) -> bool:
        return self._future.done() and self._future.exception() is None

    def cancel(self) -> None:
        """The work stops when it next reports progress."""
        self._cancelled = True

    def result(self) -> T:
        """Waits, with a progress bar in the page unless the wait is short."""
        place = st.empty()
        while wait([self._future], timeout=0.25).not_done:
            place.progress(min(self.share, 1.0), plain(translator().message(self.doing)))
        place.empty()
        return self._future.result()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._future.set_result(work(self._report))
        except Exception as error:
            self._future.set_exception(error)

    def _report(self, share: float, doing: Message) -> None:
        if self._cancelled:
            raise CancelledError
        self.share, self.doing = share, doing


class Jobs(dict[str, Job[Any]]):
    """The latest job under each name. Asking again with the same inputs costs nothing."""

    def start(self, name: str, work: Callable[..., T], *inputs: object) -> Job[T]:
        """`work` is given the inputs and then a `Progress`."""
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
