"""The settings live in the page's address.

Callbacks `change` them, and the page writes the address once, with `publish`. So one click is one entry in
the browser's history. When nothing was changed the address decides, which is what makes Back work.
"""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

import streamlit as st

from lrcore.address import read_query
from lrcore.course.playground.setup import ALLOWED, FILE, VIEW, Setup
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import Translator
from lrcore.messages import Message
from lrcore.ui.controls import Widget, set_links, stored_control
from lrcore.ui.text import notice

COLUMNS = ("label", "positive", "across", "up")
# With an own file: its name, the chosen columns, and a fingerprint of the points that `edits` were made on.
OWN_FILE = dict.fromkeys(("file", *COLUMNS, "points"), "")
_MAKE_THE_POINTS = ("data", "size", "noise", "seed", *COLUMNS)


def _values(setup: Setup) -> dict[str, Any]:
    return asdict(setup) | {"optimisers": list(setup.optimisers)}


DEFAULTS: dict[str, Any] = _values(Setup()) | OWN_FILE | VIEW | {"show": ["stories"], "story": ""}
_ALLOWED: dict[str, dict[str, Any]] = ALLOWED | {
    "speed": {"options": (0.25, 0.5, 1.0, 2.0, 4.0)},
    "panel": {"options": ("data", "loss", "landscape", "rule")},
    "story": {"options": tuple(STORIES)},
    "show": {"options": ("stories", *ALLOWED, "standardise", "balanced")},
}


@dataclass
class _State:
    values: dict[str, Any] = field(default_factory=DEFAULTS.copy)
    is_published: bool = True
    discarded: dict[str, Any] = field(default_factory=dict)


def _state() -> _State:
    state: _State = st.session_state.setdefault("playground-settings", _State())
    return state


def value(key: str) -> Any:
    return _state().values[key]


def view() -> dict[str, object]:
    return {key: value(key) for key in VIEW}


def setup() -> Setup:
    values = {each.name: value(each.name) for each in fields(Setup)}
    values["optimisers"] = tuple(values["optimisers"])
    return Setup(**values)


def change(**changes: Any) -> None:
    state = _state()
    before, after = state.values, state.values | changes
    if "edits" not in changes and any(after[key] != before[key] for key in _MAKE_THE_POINTS):
        after["edits"] = ""  # they belong to the points that they were made on
    if after["data"] != FILE:
        after |= OWN_FILE
    if not after["edits"]:
        after["points"] = ""
        if before["edits"]:
            state.discarded = {key: before[key] for key in (*_MAKE_THE_POINTS, "edits", "points")}
    if after != before:
        state.values, state.is_published = after, False


def open_setup(opened: Setup) -> None:
    change(**_values(opened))


def discarded_points() -> dict[str, Any]:
    """The changes that would bring back the last hand-placed points to be cleared away."""
    return _state().discarded


def setting(widget: Widget, label: str, key: str, **arguments: Any) -> None:
    stored_control(
        widget, label, value(key), f"playground-{key}", lambda new: change(**{key: new}), **arguments
    )


def read_setup(t: Translator) -> Setup:
    state = _state()
    # Someone who comes back by the menu finds the playground as they left it.
    is_return = st.session_state.get("previous_page", "playground") != "playground"
    if is_return and not any(key in st.query_params for key in DEFAULTS):
        state.is_published = state.values == DEFAULTS
    elif state.is_published:
        _read_address(state, t)
    chosen = setup()
    suitable = [name for name in chosen.suitable_optimisers if name in chosen.optimisers]
    if dropped := [
        Message(f"playground.optimisers_{name}") for name in chosen.optimisers if name not in suitable
    ]:
        notice(Message("playground.unsuitable", optimisers=dropped), t, st.toast)
    change(optimisers=suitable or DEFAULTS["optimisers"])
    return setup()


def publish() -> None:
    state = _state()
    if not state.is_published:
        set_links(state.values, DEFAULTS)
        state.is_published = True


def _read_address(state: _State, t: Translator) -> None:
    """`?story=xor` stands for that story's settings, except those that the address also gives."""
    given, refused = read_query(st.query_params, DEFAULTS, _ALLOWED)
    for key in refused:
        notice(Message("app.bad_link", key=key), t, st.toast)
        state.is_published = False
    story = _values(STORIES[given.pop("story")][0]) if "story" in given else {}
    state.values = DEFAULTS | story | given
