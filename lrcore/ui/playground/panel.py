"""The controls: a widget for each setting, and the row of stories."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from lrcore.i18n import Translator, catalogue
from lrcore.playground.setup import ALLOWED, FILE, Setup
from lrcore.playground.stories import STORIES, place_in_story
from lrcore.ui.controls import Widget, kept, linked, linked_value
from lrcore.ui.playground.address import DEFAULTS, change, open_setup

STYLE = Path(__file__).with_name("page.css")
_one_of = partial(st.segmented_control, required=True, width="stretch")
_scale = partial(st.select_slider, format_func="{:g}".format)
GROUPS: dict[str, dict[str, Widget]] = {
    "data": {"data": st.selectbox, "size": st.slider, "noise": st.slider, "seed": st.number_input},
    "model": {
        "degree": st.slider,
        "loss": _one_of,
        "penalty": _one_of,
        "strength": _scale,
        "l1_ratio": st.slider,
        "standardise": st.toggle,
        "balanced": st.toggle,
    },
    "training": {
        "optimisers": partial(st.pills, selection_mode="multi"),
        "rate": _scale,
        "batch_size": _scale,
        "momentum": _scale,
        "steps": _scale,
        "tolerance": _scale,
        "start": _one_of,
        "start_x": st.number_input,
        "start_y": st.number_input,
    },
}
WIDGETS = {key: widget for group in GROUPS.values() for key, widget in group.items()}
_ON_STAGE: dict[str, Any] = {"key": "show", "default": ["stories"], "options": ("stories", *WIDGETS)}


def controls(keys: Iterable[str], setup: Setup, t: Translator) -> None:
    """The widgets for those of `keys` that have an effect on this setup."""
    for key in keys:
        if key not in WIDGETS or not _matters(key, setup):
            continue
        arguments = dict(ALLOWED.get(key, {}))
        if key == "optimisers":
            arguments["options"] = setup.suitable_optimisers
        if isinstance(DEFAULTS[key], str | list):
            arguments["format_func"] = lambda option, key=key: t(f"playground.{key}_{option}")
        if f"{key}_help" in catalogue("playground"):
            arguments["help"] = t(f"playground.{key}_help")
        linked(WIDGETS[key], t(f"playground.{key}"), key=key, default=DEFAULTS[key], **arguments)


def _matters(key: str, setup: Setup) -> bool:
    return {
        "size": setup.data != FILE,
        "noise": setup.data != FILE,
        "strength": setup.penalty != "none",
        "l1_ratio": setup.penalty == "elastic",
        "rate": setup.optimisers != ("newton",),
        "batch_size": "batch" in setup.optimisers,
        "momentum": "momentum" in setup.optimisers,
        "start_x": setup.start == "click",
        "start_y": setup.start == "click",
    }.get(key, True)


def undo_button(setup: Setup, t: Translator) -> None:
    if setup.edits:
        st.button(t("playground.undo_edits"), key="undo", on_click=change, kwargs={"edits": ""})


def stories(setup: Setup, t: Translator) -> None:
    place = place_in_story(setup)
    current = st.session_state["story"] = place[0] if place else None

    def tell() -> None:
        # A click on the story that is open lets go of it; that tells it again from its opening.
        if name := st.session_state["story"] or current:
            open_setup(STORIES[name][0])

    kept(
        st.pills,
        t("playground.stories"),
        key="story",
        default=current,
        on_change=tell,
        options=tuple(STORIES),
        format_func=lambda name: t(f"stories.{name}"),
        label_visibility="collapsed",
    )


def on_stage() -> list[str]:
    """The controls that stay in presenter mode."""
    return linked_value(**_ON_STAGE)


def choose_on_stage(t: Translator) -> None:
    linked(
        st.multiselect,
        t("playground.show"),
        format_func=lambda key: t(f"playground.{key}"),
        placeholder="",
        **_ON_STAGE,
    )
