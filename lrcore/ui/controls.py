"""Widgets whose values are stable ids, and outlive a page change or a language switch."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from lrcore.ui.language import translator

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


def shown(
    widget: Widget, label: str, value: Any, key: str, on_change: Callable[[Any], object], /, **arguments: Any
) -> None:
    """Draw `widget` for a value that is stored elsewhere. A change that was refused does not linger."""
    key = f"{key}-{translator().lang}"
    st.session_state[key] = value
    widget(label, key=key, on_change=lambda: on_change(st.session_state[key]), **arguments)


def set_links(values: Mapping[str, object], defaults: Mapping[str, object]) -> None:
    """Write many keys to the address at once, so that the browser's history gains one entry."""
    others = {key: text for key, text in st.query_params.items() if key not in defaults and key != "lang"}
    st.query_params.from_dict(
        {key: spell(value) for key, value in values.items() if value != defaults[key]} | others
    )


def spell(value: object) -> str:
    """A value as the address writes it."""
    if isinstance(value, list):
        return ",".join(map(spell, value))
    return f"{value:.10g}" if isinstance(value, float | bool) else str(value)


def parse(text: str, default: object, arguments: dict[str, Any]) -> object:
    """A value from the address, of the type of `default`. KeyError or ValueError if it is not allowed."""
    if isinstance(default, list):
        return [parse(part, "", arguments) for part in dict.fromkeys(text.split(",")) if part]
    if "options" in arguments or isinstance(default, bool):
        options = {spell(option): option for option in arguments.get("options", (False, True))}
        # 1.0 and 1e-4 name the options that are spelled 1 and 0.0001.
        return options[text if text in options else spell(float(text))]
    if isinstance(default, int | float):
        number = type(default)(text)
        if not arguments.get("min_value", -math.inf) <= number <= arguments.get("max_value", math.inf):
            raise ValueError(text)
        return number
    return text
