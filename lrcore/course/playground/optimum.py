"""The best weights according to someone else's solver, to hold our own runs against."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from lrcore.course.playground.setup import Setup
from lrcore.numerics.links import Array
from lrcore.numerics.objective import Objective
from lrcore.numerics.penalties import Penalty
from lrcore.numerics.stopping import has_no_optimum
from lrcore.threads import quietly

FLAT = 1e-5
SAGA_WORK = 1_000_000  # cells of X visited: about 20 ms


@dataclass(frozen=True)
class Optimum:
    """Without a `solver` no optimum was found, and `weights` are merely a good place to look at."""

    weights: Array
    solver: str | None = None
    separable: bool = False


def find_optimum(objective: Objective, setup: Setup) -> Optimum:
    """scikit-learn's answer. SciPy takes over for squared error, and where scikit-learn runs out of time."""
    X, y = objective.X[:, 1:], objective.y
    w = _scikit_learn(X, y, setup.penalty_term, setup.balanced)
    if has_no_optimum(objective, w):
        return Optimum(_scikit_learn(X, y, Penalty(1.0), setup.balanced), separable=True)
    if setup.loss == "cross_entropy" and _is_flat(objective, w):
        return Optimum(w, "scikit-learn")
    better = _scipy(objective, w)
    # Squared error can fall for ever towards a step function, flattening as it goes.
    is_bowl = objective.value(2 * better) > objective.value(better)
    return Optimum(better, "SciPy") if is_bowl and _is_flat(objective, better) else Optimum(w)


def _is_flat(objective: Objective, w: Array) -> bool:
    return objective.steepness(w, objective.gradient(w)) < FLAT


def _scikit_learn(X: Array, y: Array, penalty: Penalty, balanced: bool) -> Array:
    model = LogisticRegression(
        random_state=0,
        C=1 / penalty.strength if penalty.strength else np.inf,
        l1_ratio=penalty.l1_ratio,
        class_weight="balanced" if balanced else None,
        solver="saga" if penalty.l1 else "newton-cholesky",
        max_iter=SAGA_WORK // X.size if penalty.l1 else 100,
        tol=1e-8,
    )
    # Hard problems are the point of the playground, and the caller checks the answer.
    with quietly():
        model.fit(X, y)
    return np.append(model.intercept_, model.coef_)


def _scipy(objective: Objective, w: Array) -> Array:
    """With w = (up − down) / size and both parts positive, L1 has no corner and the columns are alike."""
    size = np.sqrt(np.mean(objective.X**2, axis=0) + objective.l2) + 1e-12

    def value_and_gradient(parts: Array) -> tuple[Array, Array]:
        up, down = parts.reshape(2, -1) / size
        gradient = objective.gradient(up - down)
        value = objective.value(up - down) + 2 * np.minimum(up, down) @ objective.l1
        return value, (np.array([objective.l1 + gradient, objective.l1 - gradient]) / size).ravel()

    start = np.maximum([w * size, -w * size], 0).ravel()
    options = {"ftol": 0, "gtol": 1e-9, "maxfun": 600, "maxcor": 20}
    found = minimize(value_and_gradient, start, jac=True, bounds=[(0, None)] * len(start), options=options)
    up, down = found.x.reshape(2, -1) / size
    return up - down
