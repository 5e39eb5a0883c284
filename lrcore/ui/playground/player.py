"""The player on the page, and what can be downloaded from it."""

import json

import streamlit as st

from lrcore.course.playground.experiment import Experiment
from lrcore.course.playground.offline import run_page
from lrcore.course.playground.player import PARTS
from lrcore.course.playground.replay import replay
from lrcore.course.playground.script import numpy_script
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import Translator
from lrcore.ui.downloads import download
from lrcore.ui.playground.address import change, open_setup, view

KEY = "player"
_component = st.components.v2.component("playground_player", **PARTS)


def show_player(experiment: Experiment, presenting: bool, t: Translator) -> None:
    def apply() -> None:
        values = dict(st.session_state[KEY]["change"] or {})
        if scene := values.pop("scene", None):
            open_setup(STORIES[scene[0]][scene[1]])
        change(**values)

    # As text, the run passes through Streamlit without being searched for tables.
    run = json.dumps(replay(experiment, t), allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    data = {"run": run, "view": view(), "presenting": presenting, "editable": True}
    _component(key=KEY, data=data, on_change_change=apply)


def downloads(experiment: Experiment, t: Translator) -> None:
    shown, name = view(), f"logitlab-{experiment.setup.data}"
    heading = t("playground.script_heading")
    files = {
        "animation": (".html", lambda: run_page(experiment, shown, t)),
        "script": (".py", lambda: numpy_script(experiment, heading)),
    }
    for key, (suffix, build) in files.items():
        download(t(f"playground.download_{key}"), name + suffix, build, key, width="stretch")
