"""The playground without a server: one run as a page, and every story for the pack."""

import json
from functools import cache
from typing import Any

from lrcore.address import to_text
from lrcore.course.offline import offline_page
from lrcore.course.playground.experiment import Experiment, carry_out
from lrcore.course.playground.points import generated
from lrcore.course.playground.replay import replay
from lrcore.course.playground.setup import VIEW, Setup
from lrcore.course.playground.stories import SLIDERS, STORIES, slider_setups
from lrcore.i18n import Translator


def run_page(experiment: Experiment, view: dict[str, object], t: Translator) -> str:
    message = {"run": replay(experiment, t), "view": view, "alone": True}
    return offline_page(f"{t('nav.playground')} – {t('app.name')}", [t], {}, message)


def packed_stories(t: Translator) -> dict[str, Any]:
    """Each story with its cure and its slider, for `web/stories.js`."""
    setups: dict[Setup, int] = {}

    def index(setup: Setup) -> int:
        return setups.setdefault(setup, len(setups))

    stories = {}
    for name, parts in STORIES.items():
        key, values = SLIDERS[name]
        slider = {"kind": "scale", "key": key, "options": list(map(to_text, values))}
        stories[name] = {
            "title": t(f"stories.{name}"),
            "parts": [index(setup) for setup in parts],
            "control": slider | {"label": t(f"playground.{key}")},
            "along": [list(map(index, slider_setups(name, part))) for part in range(len(parts))],
        }

    # The runs of a story share their points and their words, so each distinct piece is written once.
    pieces: dict[str, int] = {}
    runs = [
        {
            key: pieces.setdefault(json.dumps(piece), len(pieces))
            for key, piece in replay(_experiment(setup), t).items()
        }
        for setup in setups
    ]
    return {
        "title": t("playground.stories"),
        "other": t("stories.other_value"),
        "stories": stories,
        "runs": runs,
        "pieces": list(map(json.loads, pieces)),
        "view": VIEW,
    }


@cache
def _experiment(setup: Setup) -> Experiment:
    """Trained once for both languages."""
    return carry_out(setup, generated(setup))
