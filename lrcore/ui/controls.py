"""Widgets whose values are stable ids, and outlive a page change or a language switch."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from lrcore.messages import Message
from lrcore.ui.language import translator
from lrcore.ui.navigation import current_page
from lrcore.ui.text import notice

T = TypeVar("T")
Widget = Callable[..., Any]


def kept(
    widget: Widget,
    label: str,
    *,
    key: str,
    default: T,
    on_change: Callable[[], object] = lambda: None,
    **arguments: Any,
) -> T:
    """Draw `widget` for the value in `st.session_state[key]`, and return that value."""
    value: T = st.session_state.setdefault(key, default)
    # Option widgets remember their displayed label, so each language gets a widget of its own.
    widget_key = f"{key}-{translator().lang}"
    if widget_key not in st.session_state or st.session_state[widget_key] != value:
        st.session_state[widget_key] = value

    def remember() -> None:
        st.session_state[key] = st.session_state[widget_key]
        on_change()

    widget(label, key=widget_key, on_change=remember, **arguments)
    return value


def linked(widget: Widget, label: str, *, key: str, default: T, **arguments: Any) -> T:
    """A `kept` widget that is also `?key=` in the address. Its `options` or bounds say what is valid."""
    state = f"{current_page()}-{key}"
    if key in st.query_params:
        try:
            st.session_state[state] = _parse(st.query_params[key], default, arguments)
        except (KeyError, ValueError):
            notice(Message("app.bad_link", key=key), translator(), st.toast)
            st.session_state[state] = default
            del st.query_params[key]

    def publish() -> None:
        st.query_params[key] = _spell(st.session_state[state])

    value = kept(widget, label, key=state, default=default, on_change=publish, **arguments)
    if value != default and key not in st.query_params:
        publish()
    return value


def _spell(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float | bool) else str(value)


def _parse(text: str, default: object, arguments: dict[str, Any]) -> object:
    if "options" in arguments or isinstance(default, bool):
        return {_spell(option): option for option in arguments.get("options", (False, True))}[text]
    if isinstance(default, int | float):
        number = type(default)(text)
        if not arguments.get("min_value", -math.inf) <= number <= arguments.get("max_value", math.inf):
            raise ValueError(text)
        return number
    return text
