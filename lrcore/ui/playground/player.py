"""The player, on the page and as a file of its own. Both run the same script."""

import json
from pathlib import Path

import jinja2
import streamlit as st

from lrcore.i18n import Translator
from lrcore.teaching.playground.experiment import Experiment
from lrcore.teaching.playground.script import numpy_script
from lrcore.teaching.playground.stories import STORIES, place_in_story
from lrcore.ui.downloads import download_report, download_script
from lrcore.ui.playground.address import SPEEDS, change, open_setup, read_view
from lrcore.ui.playground.replay import replay

KEY = "player"
WEB = Path(__file__).with_name("web")


def _read(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


# A component is one module, so the files are joined; each uses only what comes before it.
_PARTS = {
    "html": _read("player.html"),
    "css": _read("player.css"),
    "js": _read("plot.js", "field.js", "data.js", "loss.js", "landscape.js", "rule.js", "player.js"),
}
_component = st.components.v2.component("playground_player", **_PARTS)  # type: ignore[arg-type]


def show_player(experiment: Experiment, t: Translator) -> None:
    def apply() -> None:
        values = dict(st.session_state[KEY]["change"] or {})
        if values.pop("sequel", False) and (place := place_in_story(experiment.setup)):
            open_setup(STORIES[place[0]][place[1] - 1])
        change(**values)

    # As text, the run passes through Streamlit without being searched for tables.
    run = json.dumps(replay(experiment, t), allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    _component(key=KEY, data={"run": run, "view": read_view(), "speeds": SPEEDS}, on_change_change=apply)


def offline_page(experiment: Experiment, view: dict[str, object], t: Translator) -> str:
    data = {"run": json.dumps(replay(experiment, t), separators=(",", ":")), "view": view, "speeds": SPEEDS}
    page = jinja2.Template(_read("offline.html"), autoescape=True)
    return page.render(t=t, data=data, **_PARTS)


def downloads(experiment: Experiment, t: Translator) -> None:
    view, name = read_view(), f"logitlab-{experiment.setup.data}"
    download_report(
        t("playground.download_animation"),
        name,
        lambda: offline_page(experiment, view, t),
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
