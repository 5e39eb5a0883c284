"""Showing text that may hold a user's words. Most Streamlit elements would render it as Markdown."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError, Message

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, e-mail addresses, :emoji: and arrows are found after unescaping; an invisible joiner breaks them.
_LIVE_AFTER_ESCAPE = re.compile(r"[:@](?=\S)|www|[-<>](?=\\[-=>])", re.IGNORECASE)
_DEFERRED = "project-refusal"


def plain(text: object) -> str:
    """Markdown that displays exactly `text`, on one line."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", " ".join(str(text).split()))
    return _LIVE_AFTER_ESCAPE.sub("\\g<0>\u2060", escaped)


def notice(message: Message, t: Translator, box: Callable[[str], object] = st.warning) -> None:
    box(plain(t.message(message)))


@contextmanager
def refusals_shown(t: Translator) -> Iterator[None]:
    """Show an `InputError` in place and carry on with the page."""
    try:
        yield
    except InputError as error:
        notice(error, t, st.error)


@contextmanager
def refusal_deferred() -> Iterator[None]:
    """For callbacks, which cannot draw: an `InputError` waits for `show_deferred_refusal`."""
    try:
        yield
    except InputError as error:
        st.session_state[_DEFERRED] = error.as_message()


def show_deferred_refusal(t: Translator) -> None:
    if message := st.session_state.pop(_DEFERRED, None):
        notice(message, t, st.error)
