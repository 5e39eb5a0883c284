"""The player on the page, and what can be downloaded from it."""

from pathlib import Path
from typing import Any

from lrcore.course import playground
from lrcore.course.playground.experiment import Experiment
from lrcore.course.playground.offline import run_page
from lrcore.course.playground.replay import replay
from lrcore.course.playground.script import numpy_script
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import Translator
from lrcore.ui.downloads import download
from lrcore.ui.player import PlayerComponent
from lrcore.ui.playground.address import change, open_setup, view

_player = PlayerComponent("playground_player", Path(playground.__file__).parent / "web" / "dashboard.js")


def show_player(experiment: Experiment, presenting: bool, t: Translator) -> None:
    _player.show("player", {"run": replay(experiment, t), "view": view(), "presenting": presenting}, _apply)


def _apply(values: dict[str, Any]) -> None:
    if scene := values.get("scene"):
        open_setup(STORIES[scene[0]][scene[1]])
    else:
        change(**values)


def downloads(experiment: Experiment, t: Translator) -> None:
    shown, name = view(), f"logitlab-{experiment.setup.data}"
    heading = t("playground.script_heading")
    files = {
        "animation": (".html", lambda: run_page(experiment, shown, t)),
        "script": (".py", lambda: numpy_script(experiment, heading)),
    }
    for key, (suffix, build) in files.items():
        download(t(f"playground.download_{key}"), name + suffix, build, key, width="stretch")
