"""The player on the page, and what can be downloaded from it."""

import json

import streamlit as st

from lrcore.i18n import Translator
from lrcore.playground.experiment import Experiment
from lrcore.playground.offline import run_page
from lrcore.playground.player import PARTS
from lrcore.playground.replay import replay
from lrcore.playground.script import numpy_script
from lrcore.playground.stories import STORIES
from lrcore.ui.downloads import download_report, download_script
from lrcore.ui.playground.address import change, open_setup, read_view

KEY = "player"
_component = st.components.v2.component("playground_player", **PARTS)  # type: ignore[arg-type]


def show_player(experiment: Experiment, presenting: bool, t: Translator) -> None:
    def apply() -> None:
        values = dict(st.session_state[KEY]["change"] or {})
        if scene := values.pop("scene", None):
            open_setup(STORIES[scene[0]][scene[1]])
        change(**values)

    # As text, the run passes through Streamlit without being searched for tables.
    run = json.dumps(replay(experiment, t), allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    data = {"run": run, "view": read_view(), "presenting": presenting, "editable": True}
    _component(key=KEY, data=data, on_change_change=apply)


def downloads(experiment: Experiment, t: Translator) -> None:
    view, name = read_view(), f"logitlab-{experiment.setup.data}"
    download_report(
        t("playground.download_animation"),
        name,
        lambda: run_page(experiment, view, t),
        "animation",
        width="stretch",
    )
    download_script(
        t("playground.download_script"),
        name,
        lambda: numpy_script(experiment, t("playground.script_heading")),
        "script",
        width="stretch",
    )
