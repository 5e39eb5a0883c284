"""What a penalty does to the weights, and how to choose its strength."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from sklearn.model_selection import StratifiedKFold

from lrcore.numerics.links import Array, sigmoid
from lrcore.numerics.objective import Objective
from lrcore.numerics.penalties import Penalty
from lrcore.numerics.settings import Settings
from lrcore.numerics.training import Run, train
from lrcore.teaching.lessons.fitting import (
    Surface,
    best_weights,
    library_fit,
    penalty_settings,
    survey,
    weights_of,
)
from lrcore.toydata import WORKED_EXAMPLE, Points

CS = (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0)
TRUE_WEIGHTS = np.array([2.0, -1.5, 1.0, 0, 0, 0, 0, 0, 0, 0])
FOLDS = 5
DECAY_RATE = 0.5


@dataclass(frozen=True)
class Touch:
    """The loss over (w₁, w₂), its lowest point, and where each penalty settles instead."""

    surface: Surface
    free: Array
    settled: dict[str, Array]
    losses: dict[str, float]


@dataclass(frozen=True)
class Validation:
    """Losses with one row for each fold and one column for each of `CS`."""

    training: Array
    held_out: Array

    @property
    def best(self) -> int:
        return int(self.held_out.mean(axis=0).argmin())


def sample(rows: int, truth: Array = TRUE_WEIGHTS) -> Points:
    random = np.random.default_rng(3)
    X = random.normal(size=(rows, len(truth)))
    return Points(X, (random.random(rows) < sigmoid(X @ truth)).astype(float))


def fit(points: Points, penalty: str, c: float) -> Array:
    settings = penalty_settings(penalty, c)
    if not settings.get("l1_ratio"):
        return best_weights(points, 1 / settings["C"])
    return weights_of(library_fit(points, solver="saga", tol=1e-5, max_iter=1000, **settings))


@cache
def paths(penalty: str) -> Array:
    """The weights without the intercept, one row for each of `CS`."""
    return np.array([fit(sample(100), penalty, c)[1:] for c in CS])


def touch(c: float) -> Touch:
    # With every point's mirror image the intercept is 0, and the whole problem fits in a plane.
    half = sample(30, np.array([1.6, 0.8]))
    points = Points(np.vstack([half.X, -half.X]), np.append(half.y, 1 - half.y))
    objective = Objective(*points)

    def loss(weights: Array) -> Array:
        return objective.data_loss(np.insert(weights, 0, 0, axis=-1))

    free = best_weights(points)[1:]
    reach = 1.2 * np.abs(free).sum()
    settled = {penalty: fit(points, penalty, c)[1:] for penalty in ("l1", "l2")}
    surface = survey(loss, np.outer([-0.85 * reach, reach], [1, 1]), 81)
    return Touch(surface, free, settled, {penalty: float(loss(w)) for penalty, w in settled.items()})


@cache
def decay(strength: float) -> Run:
    return train(
        *WORKED_EXAMPLE, Settings(rate=DECAY_RATE, steps=3000, tolerance=0, penalty=Penalty(strength))
    )


@cache
def cross_validate(penalty: str, rows: int) -> Validation:
    X, y = sample(rows)
    training, held_out = [], []
    for seen, unseen in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(X, y):
        weights = np.array([fit(Points(X[seen], y[seen]), penalty, c) for c in CS])
        training.append(Objective(X[seen], y[seen]).data_loss(weights))
        held_out.append(Objective(X[unseen], y[unseen]).data_loss(weights))
    return Validation(np.array(training), np.array(held_out))
