"""Cross-entropy, as a function of scores.

scores, targets, p: (n, k). Two classes have one column, that of the second; more have a column each.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

Array = NDArray[np.floating]


class Sigmoid:
    """Each column is a yes-or-no question of its own: two classes, or one against the rest."""

    def probabilities(self, scores: Array) -> Array:
        return expit(scores)

    def scores(self, p: Array) -> Array:
        return logit(p)

    def values(self, scores: Array, targets: Array) -> Array:
        """Each row's loss."""
        return (np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))) - targets * scores).sum(axis=1)

    def curvature(self, p: Array, change: Array) -> Array:
        """Each row's Hessian times a change in its scores, or times each of a stack of changes."""
        return p * (1 - p) * change


class Softmax:
    """The columns share one probability."""

    def probabilities(self, scores: Array) -> Array:
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def scores(self, p: Array) -> Array:
        return np.log(p)

    def values(self, scores: Array, targets: Array) -> Array:
        scores = scores - scores.max(axis=1, keepdims=True)
        return np.log(np.exp(scores).sum(axis=1)) - (targets * scores).sum(axis=1)

    def curvature(self, p: Array, change: Array) -> Array:
        return p * (change - np.einsum("ij,...ij->...i", p, change)[..., None])


Loss = Sigmoid | Softmax
