"""The fits that the lessons share. Weights are always one vector [b, w₁, …]."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from lrcore.course.toydata import Points
from lrcore.messages import Message
from lrcore.numerics.features import with_intercept
from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.links import Array, sigmoid
from lrcore.numerics.penalties import Penalty
from lrcore.numerics.training import train
from lrcore.threads import one_blas_thread, quietly

L1_RATIOS = {"l2": 0.0, "l1": 1.0, "elastic": 0.5}
PENALTIES = (*L1_RATIOS, "none")
MARGIN = 0.4
# Hours of study, and whether each student passed.
STUDENTS = Points(np.arange(1.0, 9.0)[:, None], np.array([0.0, 0, 0, 1, 0, 1, 1, 1]))


class Surface(NamedTuple):
    x: Array
    y: Array
    height: Array  # (len(y), len(x))


def best_weights(points: Points, strength: float = 0.0) -> Array:
    """The optimum under an L2 penalty, by our own Newton's method."""
    return train(
        *points, Hyperparameters("newton", steps=50, tolerance=1e-9, penalty=Penalty(strength))
    ).weights[-1]


def library_fit(points: Points, **settings: Any) -> LogisticRegression:
    """scikit-learn's fit. Callers stop it early on purpose and say so themselves, so it may not warn."""
    with quietly(), one_blas_thread():
        return LogisticRegression(random_state=0, **settings).fit(*points)


def penalty_settings(penalty: str, c: float) -> dict[str, float]:
    return {"C": np.inf} if penalty == "none" else {"C": c, "l1_ratio": L1_RATIOS[penalty]}


def penalty_name(penalty: str) -> Message:
    return Message(f"lessons.penalty_{penalty}")


def weights_of(model: LogisticRegression) -> Array:
    return np.append(model.intercept_, model.coef_)


def probability(weights: Array, X: Array) -> Array:
    return sigmoid(with_intercept(X) @ weights)


def accuracy(weights: Array, points: Points) -> float:
    return float(np.mean((probability(weights, points.X) >= 0.5) == points.y))


def extent(X: Array) -> Array:
    """The lower left and upper right corners of a picture of these points."""
    return np.array([X.min(axis=0) - MARGIN, X.max(axis=0) + MARGIN])


def survey(height: Callable[[Array], Array], corners: Array, size: int = 61) -> Surface:
    """`height` of every (x, y) on a grid between two corners."""
    x, y = np.linspace(corners[0], corners[1], size).T
    grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    return Surface(x, y, height(grid).reshape(size, size))


def moments(steps: int, count: int = 40) -> list[int]:
    """The steps to replay: 0, then most of them early on, where the movement is."""
    return (np.unique(np.geomspace(1, steps + 1, count).round().astype(int)) - 1).tolist()
