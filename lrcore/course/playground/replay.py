"""An experiment as the plain data that the player draws: numbers, colours and finished sentences."""

import hashlib
import json
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lrcore.address import to_text
from lrcore.charts import theme
from lrcore.charts.player import button_words
from lrcore.course.playground.experiment import Experiment, accuracy
from lrcore.course.playground.landscape import SPARE, landscape
from lrcore.course.playground.points import MAX_EDITS
from lrcore.course.playground.setup import FILE, Setup
from lrcore.course.playground.stories import SCENES, STORIES, place_in_story
from lrcore.i18n import Translator, catalogue
from lrcore.i18n.levels import translated
from lrcore.messages import Message
from lrcore.numerics.features import powers
from lrcore.numerics.optimisers import OPTIMISERS
from lrcore.threads import one_blas_thread

# The first optimiser takes the colour of the text.
_RUN_COLOURS = dict(zip(OPTIMISERS, (None, *theme.SERIES[1:4], theme.ACCENT), strict=True))
_COLOURS = {"classes": theme.CLASSES[:2], "grey": theme.GREY, "best": theme.BEST, "loss": theme.LOSS}
_RAISED = ("", "", "²", "³", "⁴", "⁵", "⁶")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@one_blas_thread()
def replay(experiment: Experiment, t: Translator) -> dict[str, Any]:
    setup, sample, optimum = experiment.setup, experiment.sample, experiment.optimum
    frames, surface = experiment.frames(), landscape(experiment)
    points = _short(np.column_stack(experiment.points))
    terms = [_term(*pair) for pair in powers(setup.degree)]
    return {
        "id": hashlib.sha256(json.dumps([repr(setup), points]).encode()).hexdigest(),
        # The same for runs that differ only in what the mouse did in the pictures.
        "origin": repr(replace(setup, edits="", start="", start_x=0, start_y=0)),
        "edits": setup.edits,
        "maxEdits": MAX_EDITS,
        "points": points,
        "test": _short(np.column_stack(sample.test)),
        "box": _box(experiment),
        "axes": [t.message(name) if isinstance(name, Message) else name for name in sample.axes],
        "classes": [
            t.message(name) if isinstance(name, Message) else translated(name, t) for name in sample.classes
        ],
        "colours": _COLOURS,
        "powers": powers(setup.degree),
        "mean": experiment.mean.tolist(),
        "spread": experiment.spread.tolist(),
        "terms": terms,
        "names": ["b", *(f"w{place}".translate(_LOWERED) for place in range(1, len(terms) + 1))],
        "plane": experiment.plane,
        "landscape": {"box": surface.box.tolist(), "spare": SPARE, "heights": _short(surface.heights, 5)},
        "optimum": optimum.solver
        and {
            "solver": optimum.solver,
            "weights": _short(optimum.weights),
            "loss": float(experiment.training.data_loss(optimum.weights)),
        },
        "shrinks": setup.penalty_term.l1 > 0,
        "gradient": _gradient_formula(experiment),
        "frames": frames,
        "runs": [_run(experiment, name, frames, t) for name in experiment.runs],
        "story": _story(experiment, t),
        "words": {key: t(f"player.{key}", most=MAX_EDITS) for key in catalogue("player")} | button_words(t),
        "title": t("nav.playground"),
        "settings": _settings(setup, t),
        "name": f"logitlab-{setup.data}",
    }


def _run(experiment: Experiment, name: str, frames: list[int], t: Translator) -> dict[str, Any]:
    run, verdict = experiment.runs[name], experiment.verdict(name)
    steps = np.array([step for step in frames if step <= run.steps])
    weights, before, shown = run.weights[steps], steps[1:] - 1, [0, *experiment.plane]
    or_standardise = "" if experiment.setup.standardise else t("playground.or_standardise")

    def say(key: str) -> str:
        if f"{key}_{name}" in catalogue("playground"):  # Newton has no learning rate to change
            key += f"_{name}"
        return t(f"playground.{key}", or_standardise=or_standardise)

    return {
        "name": t(f"playground.optimisers_{name}"),
        "colour": _RUN_COLOURS[name],
        "rule": t(
            f"playground.rule_{name}",
            momentum=experiment.setup.momentum,
            size=min(experiment.setup.batch_size, len(experiment.points.y)),
        ),
        "fine": verdict == "converged",
        "verdict": t(f"playground.stop_{verdict}", steps=run.steps),
        "reason": say(f"reason_{verdict}"),
        "advice": say(f"advice_{verdict}"),
        "weights": _short(weights),
        "objective": experiment.setup.penalty != "none" and _short(run.losses[steps]),
        "train": _short(experiment.training.data_loss(weights)),
        "test": _short(experiment.testing.data_loss(weights)),
        "accuracy": _short(
            np.transpose([accuracy(part, weights) for part in (experiment.training, experiment.testing)])
        ),
        # The update that led to each frame after the first, for b and the two weights of the plane.
        "before": _short(run.weights[before][:, shown]),
        "rates": _short(run.rates[before]),
        "directions": _short(run.directions[before][:, shown]),
    }


def _settings(setup: Setup, t: Translator) -> list[str]:
    """For a slide: the data, the rate and the penalty's strength, and whatever else is not the default."""
    usual, lines = asdict(Setup()) | dict.fromkeys(("data", "rate", "strength")), []
    for key, value in asdict(setup).items():
        if value == usual[key] or not setup.matters(key) or key == "optimisers" or value == FILE:
            continue
        if key == "edits":
            lines.append(t("playground.edited"))
        elif value is True:
            lines.append(t(f"playground.{key}"))
        else:
            shown = t(f"playground.{key}_{value}") if isinstance(value, str) else to_text(value)
            lines.append(f"{t(f'playground.{key}')}: {shown}")
    return lines


def _story(experiment: Experiment, t: Translator) -> dict[str, Any] | None:
    place = place_in_story(experiment.setup)
    if place is None:
        return None
    (name, part), index = place, SCENES.index(place)
    cure = t(f"stories.{name}_cure") if len(STORIES[name]) > 1 else ""
    return {
        "question": t("stories.and_now", cure=cure) if part else t(f"stories.{name}_question"),
        "caption": t(f"stories.{name}_{'after' if part else 'caption'}"),
        "cure": "" if part else cure,
        "isCured": bool(part),
        "previous": SCENES[index - 1] if index else None,
        "next": SCENES[index + 1] if index + 1 < len(SCENES) else None,
    }


def _gradient_formula(experiment: Experiment) -> str:
    setup = experiment.setup
    error = "(ŷ − y)" if setup.loss == "cross_entropy" else "2(ŷ − y)ŷ(1 − ŷ)"
    if setup.balanced or setup.loss == "squared":
        error = f"[{'c·' * setup.balanced}{error}]"
    return f"g = Xᵀ{error}/m" + {"l2": " + λw/m", "elastic": " + λ(1 − r)w/m"}.get(setup.penalty, "")


def _term(first: int, second: int) -> str:
    return "".join(name + _RAISED[power] for name, power in (("x₁", first), ("x₂", second)) if power)


def _box(experiment: Experiment) -> list[float]:
    """[left, bottom, right, top]. It follows edits only when they leave it, so that it seldom jumps."""
    given = np.vstack(
        [experiment.sample.train.X, np.quantile(experiment.sample.test.X, [0.02, 0.98], axis=0)]
    )
    margin = np.where(np.ptp(given, axis=0) > 0, 0.08 * np.ptp(given, axis=0), 1)
    corners = np.vstack([given - margin, given + margin, experiment.points.X])
    return [*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()]


def _short(numbers: ArrayLike, digits: int = 8) -> list[Any]:
    """Nested lists, rounded so that a run stays small. A number that is shown needs digits to spare."""
    array = np.asarray(numbers)
    return np.reshape([float(f"{x:.{digits}g}") for x in array.ravel().tolist()], array.shape).tolist()
