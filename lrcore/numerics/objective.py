"""J(w) = mean loss + (λ/m)·[r‖w‖₁ + (1 − r)‖w‖²/2], for m points with n features.

The weights are one vector [b, w₁, …, wₙ]. The intercept b is not penalised.
"""

import numpy as np

from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import Array
from lrcore.numerics.losses import LOSSES
from lrcore.numerics.penalties import Penalty, soft_threshold

NO_PENALTY = Penalty()


class Objective:
    def __init__(
        self,
        X: Array,
        y: Array,
        loss: str = "cross_entropy",
        penalty: Penalty = NO_PENALTY,
        balanced: bool = False,
    ) -> None:
        m, n = X.shape
        self.X, self.y, self.loss = with_intercept(X), np.asarray(y, dtype=float), LOSSES[loss]
        # Each point's share of the mean. Balanced classes have half each, however few their points.
        self.share = 0.5 / np.where(y == 1, np.sum(y), m - np.sum(y)) if balanced else np.full(m, 1 / m)
        penalised = np.arange(n + 1) > 0
        self.l1, self.l2 = penalised * penalty.l1 / m, penalised * penalty.l2 / m
        self.has_l1 = penalty.l1 > 0

    def data_loss(self, w: Array) -> Array:
        """The mean loss alone. Like `value`, it takes one weight vector or a stack of them."""
        return self.loss.value(w @ self.X.T, self.y) @ self.share

    def value(self, w: Array) -> Array:
        return self.data_loss(w) + np.abs(w) @ self.l1 + w**2 @ self.l2 / 2

    def gradient(self, w: Array, rows: slice | np.ndarray = slice(None)) -> Array:
        """Xᵀ(ŷ − y)/m for cross-entropy, plus L2. The L1 term has a corner: see `shrink`."""
        X, y = self.X[rows], self.y[rows]
        share = self.share[rows] * (len(self.y) / len(y))
        return X.T @ (share * self.loss.slope(X @ w, y)) + self.l2 * w

    def hessian(self, w: Array) -> Array:
        curvature = self.share * self.loss.curvature(self.X @ w, self.y)
        return (self.X.T * curvature) @ self.X + np.diag(self.l2)

    def shrink(self, w: Array, rate: float) -> Array:
        """The L1 term's part of a step."""
        return soft_threshold(w, rate * self.l1) if self.has_l1 else w

    def steepness(self, w: Array, gradient: Array) -> float:
        """Zero exactly at the optimum. Without L1 it is the gradient's largest entry."""
        return float(np.abs(w - self.shrink(w - gradient, 1.0) if self.has_l1 else gradient).max())
