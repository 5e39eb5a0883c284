"""Widgets that show a value held elsewhere, and change it only when the user does.

The browser sends every widget's value with every request, and Streamlit calls `on_change` for any that
differs from the server's. A value pushed into a widget would thus be undone by a request that left before it
arrived. So none is pushed: a value that has changed elsewhere gets a new widget.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from lrcore.address import write_query
from lrcore.ui.language import translator

T = TypeVar("T")
Widget = Callable[..., Any]


@dataclass
class _OnScreen:
    """What the browser holds for a control. An option widget knows its options by their labels."""

    value: Any
    labels: dict[str, Any]
    version: int = 0


def stored_control(
    widget: Widget, label: str, value: Any, key: str, on_change: Callable[[Any], object], /, **arguments: Any
) -> None:
    """Draw `widget` for a value that the caller stores. A change that was refused does not linger.

    Where one place on the page edits different things in turn, `key` must name the thing.
    """
    key = f"{key}-{translator().lang}"
    options, label_of = list(arguments.get("options", ())), arguments.get("format_func", str)
    labels = {label_of(option): option for option in options}
    controls: dict[str, _OnScreen] = st.session_state.setdefault("controls", {})
    on_screen = controls.setdefault(key, _OnScreen(value, labels))
    if not _same(on_screen.value, value) or on_screen.labels != labels:
        on_screen = controls[key] = _OnScreen(value, labels, on_screen.version + 1)
    widget_key = f"{key}-{on_screen.version}" if on_screen.version else key

    def report() -> None:
        # Streamlit also calls this for a widget that has left the page, whether or not it was touched.
        chosen = st.session_state[widget_key]
        if controls[key] is on_screen and not _same(chosen, on_screen.value):
            on_screen.value = chosen
            on_change(chosen)

    opening = _opening(widget, value, options)
    on_screen.value = widget(label, key=widget_key, on_change=report, **opening, **arguments)


def session_control(widget: Widget, label: str, *, key: str, default: T, **arguments: Any) -> T:
    """Draw `widget` for `st.session_state[key]`, which outlives a change of page or language. Returns it."""
    value: T = st.session_state.setdefault(key, default)
    stored_control(widget, label, value, key, lambda new: st.session_state.update({key: new}), **arguments)
    return value


def set_links(values: Mapping[str, object], defaults: Mapping[str, object]) -> None:
    """Write many keys to the address at once, so that the browser's history gains one entry."""
    others = {key: text for key, text in st.query_params.items() if key not in defaults and key != "lang"}
    st.query_params.from_dict(write_query(values, defaults) | others)


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return list(one) == list(other)
    return bool(one == other)


def _opening(widget: Widget, value: Any, options: list[Any]) -> dict[str, Any]:
    """Streamlit's widgets have three names for the value that they open with."""
    parameters = inspect.signature(widget).parameters
    if "index" in parameters:
        return {"index": options.index(value) if value in options else None}
    if "default" not in parameters:
        return {"value": value}
    if isinstance(value, list | tuple):
        return {"default": [each for each in value if each in options]}
    return {"default": value if value in options else None}
