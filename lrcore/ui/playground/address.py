"""The setup lives in the page's address."""

from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import Message
from lrcore.playground.player import PANELS, SPEEDS, VIEW
from lrcore.playground.setup import ALLOWED, Setup
from lrcore.playground.stories import STORIES
from lrcore.ui.controls import linked_value, set_link
from lrcore.ui.text import notice


def _values(setup: Setup) -> dict[str, Any]:
    return asdict(setup) | {"optimisers": list(setup.optimisers)}


DEFAULTS: dict[str, Any] = _values(Setup()) | VIEW


def change(**values: object) -> None:
    for key, value in values.items():
        set_link(key, value, DEFAULTS[key])


def open_setup(setup: Setup) -> None:
    change(**_values(setup))


def read_view() -> dict[str, object]:
    allowed = {"speed": {"options": SPEEDS}, "panel": {"options": PANELS}}
    return {key: linked_value(key, default, **allowed.get(key, {})) for key, default in VIEW.items()}


def read_setup(t: Translator) -> Setup:
    if "story" in st.query_params:
        _expand_story(t)
    values = {key: linked_value(key, DEFAULTS[key], **ALLOWED.get(key, {})) for key in asdict(Setup())}
    setup = Setup(**values)
    suitable = [name for name in setup.suitable_optimisers if name in setup.optimisers]
    if dropped := [
        Message(f"playground.optimisers_{name}") for name in setup.optimisers if name not in suitable
    ]:
        notice(Message("playground.unsuitable", optimisers=dropped), t, st.toast)
    setup = replace(setup, optimisers=tuple(suitable) or Setup().optimisers)
    change(optimisers=list(setup.optimisers))
    return setup


def _expand_story(t: Translator) -> None:
    """`?story=xor` stands for that story's settings, except those that the address also gives."""
    name = st.query_params.pop("story")
    if name in STORIES:
        opening = _values(STORIES[name][0])
        change(**{key: value for key, value in opening.items() if key not in st.query_params})
    else:
        notice(Message("app.bad_link", key="story"), t, st.toast)
