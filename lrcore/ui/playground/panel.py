"""The controls: a widget for each setting, and the row of stories."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import streamlit as st

from lrcore.course.playground.setup import ALLOWED, Setup
from lrcore.course.playground.stories import STORIES, place_in_story
from lrcore.i18n import Translator, catalogue
from lrcore.ui.controls import Widget, stored_control
from lrcore.ui.playground.address import DEFAULTS, change, discarded_points, open_setup, setting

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


def controls(keys: Iterable[str], setup: Setup, t: Translator) -> None:
    """The widgets for those of `keys` that have an effect on this setup."""
    for key in keys:
        if key not in WIDGETS or not setup.matters(key):
            continue
        arguments = dict(ALLOWED.get(key, {}))
        if key == "optimisers":
            arguments["options"] = setup.suitable_optimisers
        if isinstance(DEFAULTS[key], str | list):
            arguments["format_func"] = lambda option, key=key: t(f"playground.{key}_{option}")
        if f"{key}_help" in catalogue("playground"):
            arguments["help"] = t(f"playground.{key}_help")
        setting(WIDGETS[key], t(f"playground.{key}"), key, **arguments)


def edit_buttons(setup: Setup, t: Translator) -> None:
    if setup.edits:
        label, key, icon, changes = t("playground.undo_edits"), "undo", "restart_alt", {"edits": ""}
    elif changes := discarded_points():
        label, key, icon = t("playground.redo_edits"), "redo", "undo"
    else:
        return
    st.button(label, key=key, help=label, icon=f":material/{icon}:", on_click=change, kwargs=changes)


def stories(setup: Setup, presenting: bool, t: Translator) -> None:
    # A story's name may be its ending, so a class sees its teaser.
    key, ending = ("teaser", "_teaser") if presenting else ("story", "")
    place = place_in_story(setup)
    current = place[0] if place else None

    def tell(chosen: str | None) -> None:
        # A click on the story that is open lets go of it; that tells it again from its opening.
        if name := chosen or current:
            open_setup(STORIES[name][0])

    stored_control(
        st.pills,
        t("playground.stories"),
        current,
        key,
        tell,
        options=tuple(STORIES),
        format_func=lambda name: t(f"stories.{name}{ending}"),
        label_visibility="collapsed",
    )


def choose_on_stage(t: Translator) -> None:
    """Which controls stay in presenter mode."""
    setting(
        st.multiselect,
        t("playground.show"),
        "show",
        options=("stories", *WIDGETS),
        format_func=lambda key: t(f"playground.{key}"),
        placeholder="",
    )
