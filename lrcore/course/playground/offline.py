"""The playground without a server: one run as a page, and every story for the pack."""

import json
from typing import Any

from lrcore.address import to_text
from lrcore.course.offline import offline_page
from lrcore.course.playground.experiment import Experiment, carry_out
from lrcore.course.playground.points import generated
from lrcore.course.playground.replay import replay
from lrcore.course.playground.setup import VIEW, Setup
from lrcore.course.playground.stories import SLIDERS, STORIES, slider_setups
from lrcore.i18n import LANGUAGES, Translator


def run_page(experiment: Experiment, view: dict[str, object], t: Translator) -> str:
    message = {"run": replay(experiment, t), "view": view, "alone": True}
    return offline_page(f"{t('nav.playground')} – {t('app.name')}", [t], {}, message)


def packed_stories() -> dict[str, Any]:
    """Each story with its cure and its slider, in every language, for `web/stories.js`."""
    setups: dict[Setup, int] = {}

    def index(setup: Setup) -> int:
        return setups.setdefault(setup, len(setups))

    def story(name: str, t: Translator) -> dict[str, Any]:
        (key, values), parts = SLIDERS[name], STORIES[name]
        slider = {"kind": "scale", "key": key, "options": list(map(to_text, values))}
        return {
            "title": t(f"stories.{name}"),
            "parts": list(map(index, parts)),
            "control": slider | {"label": t(f"playground.{key}")},
            "along": [list(map(index, slider_setups(name, part))) for part in range(len(parts))],
        }

    # Runs share their points and words, and languages their numbers, so each distinct piece is written once.
    pieces: dict[str, int] = {}

    def in_pieces(record: dict[str, Any]) -> dict[str, Any]:
        return {
            key: list(map(in_pieces, piece))
            if key == "runs"
            else pieces.setdefault(json.dumps(piece), len(pieces))
            for key, piece in record.items()
        }

    stories = {t: {name: story(name, t) for name in STORIES} for t in map(Translator, LANGUAGES)}
    experiments = [carry_out(setup, generated(setup)) for setup in setups]
    told = {
        t.lang: {
            "title": t("playground.stories"),
            "other": t("stories.other_value"),
            "stories": stories[t],
            "runs": [in_pieces(replay(experiment, t)) for experiment in experiments],
        }
        for t in stories
    }
    return {"told": told, "pieces": list(map(json.loads, pieces)), "view": VIEW}
