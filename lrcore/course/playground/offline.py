"""The player as one HTML file that needs no server: with one run, or with every story."""

import json
from dataclasses import replace
from typing import Any

import jinja2

from lrcore.charts import theme
from lrcore.course.playground.experiment import Experiment, carry_out
from lrcore.course.playground.player import PARTS, VIEW, read
from lrcore.course.playground.points import generated
from lrcore.course.playground.replay import replay
from lrcore.course.playground.setup import Setup
from lrcore.course.playground.stories import SLIDERS, STORIES
from lrcore.i18n import Translator


def run_page(experiment: Experiment, view: dict[str, object], t: Translator) -> str:
    return _page(t, data={"run": replay(experiment, t), "view": view, "alone": True})


def stories_page(t: Translator) -> str:
    """Each story with its cure and its slider. It opens the one named by `window.name`, or after `#`."""
    setups: dict[Setup, int] = {}

    def index(setup: Setup) -> int:
        return setups.setdefault(setup, len(setups))

    stories = {}
    for name, parts in STORIES.items():
        key, values = SLIDERS.get(name, ("", ()))
        changes: list[dict[str, Any]] = [{key: value} for value in values]
        stories[name] = {
            "title": t(f"stories.{name}"),
            "parts": [index(setup) for setup in parts],
            "setting": key and t(f"playground.{key}"),
            "values": values,
            "along": [index(replace(parts[-1], **change)) for change in changes],
            "other": t("stories.other_value"),
        }

    # The runs of a story share their points and their words, so each distinct piece is written once.
    pieces: dict[str, int] = {}
    runs = [
        {
            key: pieces.setdefault(json.dumps(piece), len(pieces))
            for key, piece in replay(carry_out(setup, generated(setup)), t).items()
        }
        for setup in setups
    ]
    told = {"stories": stories, "runs": runs, "pieces": list(map(json.loads, pieces)), "view": VIEW}
    return _page(t, stories=told, stories_js=read("stories.js"))


def _page(t: Translator, **values: object) -> str:
    environment = jinja2.Environment(autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.from_string(read("offline.html")).render(t=t, theme=theme, **PARTS, **values)
