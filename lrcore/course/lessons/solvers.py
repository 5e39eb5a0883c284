"""scikit-learn's five solvers, really run."""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from sklearn.datasets import make_classification

from lrcore.charts.theme import GREY, SERIES
from lrcore.course import toydata
from lrcore.course.controls import choice, scale, switch
from lrcore.course.drawing import MODEL, boundary, boxes, curve, dots, plane, rows, weight_bars
from lrcore.course.fitting import (
    L1_RATIOS,
    PENALTIES,
    extent,
    library_fit,
    penalty_name,
    penalty_settings,
    weights_of,
)
from lrcore.course.lesson import Lesson
from lrcore.course.scene import Axis, Label, Mark, Panel, Scene, formulas
from lrcore.course.toydata import Points
from lrcore.messages import InputError
from lrcore.numerics.links import Array, logit
from lrcore.numerics.objective import Objective
from lrcore.numerics.penalties import Penalty, soft_threshold

lesson = Lesson("solvers")
say = lesson.say
TAKES = {
    "lbfgs": ("l2", "none"),
    "liblinear": ("l2", "l1"),
    "newton-cg": ("l2", "none"),
    "sag": ("l2", "none"),
    "saga": ("l2", "l1", "elastic", "none"),
}
COLOURS = dict(zip(TAKES, SERIES, strict=False))
BUDGETS = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)
CLOSE_ENOUGH = 1e-8
IMBALANCED = toydata.make("imbalanced", noise=0.6)
DEFAULT_WEIGHTS = weights_of(library_fit(IMBALANCED))


@dataclass(frozen=True)
class Lap:
    gaps: Array  # the objective above its minimum, after each of `BUDGETS`
    iterations: int  # with `seconds`: at the default `tol`
    seconds: float

    @property
    def converged(self) -> bool:
        return self.iterations < BUDGETS[-1]


def solvers_for(penalty: str) -> list[str]:
    return [solver for solver, penalties in TAKES.items() if penalty in penalties]


@cache
def laps(penalty: str, unscaled: bool) -> dict[str, Lap]:
    X, y = make_classification(400, 12, n_informative=6, n_redundant=0, flip_y=0.05, random_state=0)
    points = Points(X / X.std(axis=0) * (np.geomspace(1, 300, 12) if unscaled else 1), y)
    objective = Objective(*points, penalty=Penalty(float(penalty != "none"), L1_RATIOS.get(penalty, 0)))
    # liblinear would penalise an intercept; without one, all five solve the same problem.
    shared = {"fit_intercept": False, **penalty_settings(penalty, 1.0)}
    lowest = _lowest(objective)

    def lap(solver: str) -> Lap:
        fits = (library_fit(points, solver=solver, max_iter=n, tol=1e-8, **shared) for n in BUDGETS)
        gaps = objective.value(np.array([weights_of(model) for model in fits])) - lowest
        started = time.perf_counter()
        model = library_fit(points, solver=solver, max_iter=BUDGETS[-1], **shared)
        return Lap(np.maximum(gaps, CLOSE_ENOUGH), int(model.n_iter_[0]), time.perf_counter() - started)

    return {solver: lap(solver) for solver in solvers_for(penalty)}


def _lowest(objective: Objective) -> float:
    """The finish line, found without the racers: descent at a rate that suits each column's scale."""
    rates = np.append(0, 1 / np.mean(objective.X[:, 1:] ** 2, axis=0))
    w = np.zeros(len(rates))
    for _ in range(1000):
        w = soft_threshold(w - rates * objective.gradient(w), rates * objective.l1)
    return float(objective.value(w))


@lesson.topic(choice("penalty", PENALTIES, penalty_name), switch("unscaled"), answer={"unscaled": True})
def race(penalty: str, unscaled: bool) -> Scene:
    results = laps(penalty, unscaled)
    gaps: list[Mark] = []
    times: list[Mark] = []
    for row, (solver, lap) in enumerate(results.items()):
        colour, milliseconds = COLOURS[solver], 1000 * lap.seconds
        note = say("iterations" if lap.converged else "unfinished", count=lap.iterations)
        gaps += [curve(BUDGETS, lap.gaps, colour, solver), dots(BUDGETS, lap.gaps, colour, size=8)]
        times.append(boxes((0, milliseconds), (row - 0.3, row + 0.3), colour))
        times.append(Label(milliseconds, row, note, size=15, anchor="start", room=0.52))
    longest = 1000 * max(lap.seconds for lap in results.values())
    highest = max(1, *(lap.gaps.max() for lap in results.values()))
    refusing = [solver for solver in TAKES if solver not in results]
    takes = {solver: list(map(penalty_name, penalties)) for solver, penalties in TAKES.items()}
    return Scene(
        [
            Panel(
                Axis(1, 1000, "max_iter", "log"),
                Axis(CLOSE_ENOUGH / 2, highest, "", "log"),
                gaps,
                say("gap"),
                1.3,
            ),
            Panel(Axis(0, 2.2 * longest, say("milliseconds")), rows(list(results)), times, say("time")),
        ],
        say("race_refusing", solvers=refusing) if refusing else say("race_result"),
        formulas(r"\min_w \; C \sum_i \ell_i + r \lVert w \rVert_1 + \frac{1 - r}{2} \lVert w \rVert^2"),
        details=say("race_table", takes=takes),
    )


@lesson.topic(
    choice("solver", list(TAKES), str),
    scale("c", 0.1, (0.001, 0.01, 0.1, 1.0, 10.0, 100.0), pack=(0.01, 0.1, 1.0, 100.0)),
    scale("l1_ratio", 0.0, (0.0, 0.25, 0.5, 0.75, 1.0), pack=(0.0, 0.5, 1.0)),
    scale("max_iter", 100, BUDGETS, pack=(1, 5, 100)),
    scale("tol", 1e-4, (1e-6, 1e-4, 0.001, 0.01, 0.1), pack=(1e-4, 0.1)),
    switch("balanced"),
    answer={"solver": "saga", "l1_ratio": 1.0, "c": 0.01},
)
def settings(solver: str, c: float, l1_ratio: float, max_iter: int, tol: float, balanced: bool) -> Scene:
    penalty = {0.0: "l2", 1.0: "l1"}.get(l1_ratio, "elastic")
    if penalty not in TAKES[solver]:
        others = solvers_for(penalty)
        raise InputError(
            "lesson_solvers.refused", solver=solver, penalty=penalty_name(penalty), others=others
        )
    chosen: dict[str, Any] = {
        "solver": solver,
        "C": c,
        "l1_ratio": l1_ratio,
        "max_iter": max_iter,
        "tol": tol,
    }
    chosen["class_weight"] = "balanced" if balanced else None
    model, corners = library_fit(IMBALANCED, **chosen), extent(IMBALANCED.X)
    weights, count = weights_of(model), int(model.n_iter_[0])
    yours = boundary(weights, corners, MODEL, say("yours"))
    cuts = [boundary(DEFAULT_WEIGHTS, corners, GREY, say("default"), dashed=True), yours]
    code = say("code", arguments=", ".join(f"{name}={value!r}" for name, value in chosen.items()))
    result = say("settings_converged" if count < max_iter else "settings_stopped", count=count)
    if solver == "saga" and not model.coef_.any():
        # Its test of convergence leaves out the intercept.
        result = say("settings_emptied", best=0.0 if balanced else float(logit(IMBALANCED.y.mean())))
    return Scene(
        [plane(IMBALANCED, cuts), weight_bars(DEFAULT_WEIGHTS, weights, (GREY, MODEL))],
        result,
        notes=[code] if len(yours.x) else [code, say("no_boundary")],
        details=say("settings_table"),
    )
