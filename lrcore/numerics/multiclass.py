"""More than two classes: one column of weights for each, so the scores are Z = XW.

X: (m, n).  y: (m,), numbered from 0.  W: (n + 1, classes), with the intercepts in its first row.
One-vs-rest puts each score through its own sigmoid; softmax makes the scores share one probability.
Either way the gradient of the mean cross-entropy is Xᵀ(Ŷ − Y)/m.
"""

import numpy as np
from numpy.typing import ArrayLike

from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import Array, sigmoid, softplus
from lrcore.numerics.objective import NO_PENALTY
from lrcore.numerics.penalties import Penalty, soft_threshold


def softmax(Z: ArrayLike) -> Array:
    """eᶻ / Σeᶻ along the last axis. Taking off the largest score changes nothing but the overflow."""
    powers = np.exp(Z - np.max(Z, axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def one_vs_rest(Z: ArrayLike) -> Array:
    """σ(z) / Σσ(z), by way of log σ(z) so that very low scores do not give 0 / 0."""
    return softmax(-softplus(np.negative(Z)))


LINKS = {"one_vs_rest": sigmoid, "softmax": softmax}


def train_classes(
    X: Array, y: ArrayLike, method: str, rate: float, steps: int, penalty: Penalty = NO_PENALTY
) -> Array:
    """Gradient descent from zero with a key of `LINKS`. Entry k of the result is W after k steps."""
    X, labels = with_intercept(X), np.asarray(y, dtype=int)
    Y = np.eye(labels.max() + 1)[labels]
    m, columns = X.shape
    penalised = np.arange(columns)[:, None] > 0
    l1, l2 = penalised * penalty.l1 / m, penalised * penalty.l2 / m

    path = [np.zeros((columns, Y.shape[1]))]
    for _ in range(steps):
        W = path[-1]
        gradient = X.T @ (LINKS[method](X @ W) - Y) / m + l2 * W
        path.append(soft_threshold(W - rate * gradient, rate * l1))
    return np.array(path)
