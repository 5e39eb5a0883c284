"""The one way to take in a table: upload it, read it, and try again with the user's answer if that fails."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, cast

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError, Message, Progress
from lrcore.tables.table import ReadOptions, Source
from lrcore.ui.internals import release_uploads
from lrcore.ui.jobs import Job
from lrcore.ui.reading import option_control
from lrcore.ui.text import notice, plain

T = TypeVar("T")

# The refusals that the user can answer, and the options that answer each.
_QUESTIONS = {
    "files.wrong_encoding": ("encoding",),
    "files.which_encoding": (),  # a button for each reading
    "files.which_header": ("header_row",),
    "files.ragged": ("separator", "header_row"),
}


@dataclass
class Attempt:
    sources: Sequence[Source]
    options: ReadOptions
    job: Job[Any] | None = None
    question: Message | None = None


def receive(t: Translator, key: str, read: Callable[[Sequence[Source], ReadOptions], T]) -> T | None:
    """An uploader. Returns what `read` made of the files, on one run only. The caller keeps it."""
    if sources := uploader(t, key):
        submit(key, sources)
    return outcome(t, key, read)


def submit(key: str, sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> None:
    """Hand the control files from elsewhere: pasted text, or stored files to be read in another way."""
    st.session_state[f"{key}-attempt"] = Attempt(sources, options)


def outcome(t: Translator, key: str, read: Callable[[Sequence[Source], ReadOptions], T]) -> T | None:
    """The second half of `receive`, for a page that shows it apart from the uploader.

    `read` runs once, in a thread, so a click neither stops nor repeats it. It must not call Streamlit.
    """
    state, slot = st.session_state, f"{key}-attempt"
    attempt: Attempt | None = state.get(slot)
    if attempt is None:
        return None

    def work(progress: Progress) -> T:
        progress(0, Message("upload.reading"))
        return read(attempt.sources, attempt.options)

    if attempt.question is None:
        attempt.job = attempt.job or Job(work)
        try:
            result: T = attempt.job.result()
        except InputError as refusal:
            attempt.job, attempt.question = None, refusal.as_message()
        except Exception:
            del state[slot]
            raise
        else:
            del state[slot]
            return result
    if attempt.question.code in _QUESTIONS:
        _ask(attempt.question, attempt, t, key)
    else:
        notice(attempt.question, t, st.error)
        del state[slot]
    return None


def _ask(question: Message, attempt: Attempt, t: Translator, key: str) -> None:
    retry = partial(submit, key, attempt.sources)
    previews = cast(dict[str, str], question.values.get("texts", {}))
    if previews:
        notice(Message("upload.which_reads_right", **question.values), t)
    else:
        notice(question, t, st.error)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for encoding, text in previews.items():
            chosen = replace(attempt.options, encoding=encoding)
            st.button(plain(text), f"{key}-{encoding}", help=encoding, on_click=retry, args=(chosen,))
        for option in _QUESTIONS[question.code]:
            option_control(
                option, getattr(attempt.options, option), attempt.options, t, f"{key}-retry", retry
            )
        forget = partial(st.session_state.pop, f"{key}-attempt", None)
        st.button(t("upload.cancel"), f"{key}-cancel", on_click=forget, type="tertiary")


def uploader(t: Translator, key: str) -> list[Source] | None:
    """The files that have just been uploaded, on one run only. The caller keeps them."""
    state = st.session_state
    # Left alone, the widget would collect files, so each upload gets a new one.
    uploads = state.setdefault(f"{key}-uploads", 0)
    widget = f"{key}-files-{uploads}"

    def take() -> None:
        if files := state[widget]:
            state[f"{key}-received"] = [Source(file.name, file.getvalue()) for file in files]
            state[f"{key}-uploads"] = uploads + 1
            release_uploads(files)

    st.file_uploader(
        t("upload.label"),
        accept_multiple_files=True,
        key=widget,
        on_change=take,
        label_visibility="collapsed",
    )
    received: list[Source] | None = state.pop(f"{key}-received", None)
    return received
