"""scikit-learn's five solvers, really run."""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from sklearn.datasets import make_classification

from lrcore import toydata
from lrcore.messages import InputError, Message
from lrcore.numerics.links import Array
from lrcore.numerics.objective import Objective
from lrcore.numerics.penalties import Penalty, soft_threshold
from lrcore.teaching.lessons.fitting import L1_RATIOS, library_fit, penalty_settings, weights_of
from lrcore.toydata import Points

TAKES = {
    "lbfgs": ("l2", "none"),
    "liblinear": ("l2", "l1"),
    "newton-cg": ("l2", "none"),
    "sag": ("l2", "none"),
    "saga": ("l2", "l1", "elastic", "none"),
}
BUDGETS = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)
CLOSE_ENOUGH = 1e-8
IMBALANCED = toydata.make("imbalanced", noise=0.6)


@dataclass(frozen=True)
class Lap:
    gaps: Array  # the objective above its minimum, after each of `BUDGETS`
    iterations: int  # with `seconds`: at the default `tol`
    seconds: float

    @property
    def converged(self) -> bool:
        return self.iterations < BUDGETS[-1]


@dataclass(frozen=True)
class Trial:
    weights: Array
    iterations: int
    converged: bool


@cache
def race(penalty: str, unscaled: bool) -> dict[str, Lap]:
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


def solvers_for(penalty: str) -> list[str]:
    return [solver for solver, penalties in TAKES.items() if penalty in penalties]


def trial(solver: str = "lbfgs", l1_ratio: float = 0.0, **settings: Any) -> Trial:
    penalty = {0.0: "l2", 1.0: "l1"}.get(l1_ratio, "elastic")
    if penalty not in TAKES[solver]:
        name = Message(f"lessons.penalty_{penalty}")
        raise InputError("lesson_solvers.refused", solver=solver, penalty=name, others=solvers_for(penalty))
    model = library_fit(IMBALANCED, solver=solver, l1_ratio=l1_ratio, **settings)
    return Trial(weights_of(model), int(model.n_iter_[0]), bool(model.n_iter_[0] < model.max_iter))


def _lowest(objective: Objective) -> float:
    """The finish line, found without the racers: descent at a rate that suits each column's scale."""
    rates = np.append(0, 1 / np.mean(objective.X[:, 1:] ** 2, axis=0))
    w = np.zeros(len(rates))
    for _ in range(1000):
        w = soft_threshold(w - rates * objective.gradient(w), rates * objective.l1)
    return float(objective.value(w))
