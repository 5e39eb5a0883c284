"""How far to trust each source of a score, learned from out-of-fold scores (Platt scaling, and stacking).

    score = scale × the model's own score + starter_weight × the starter's score + shift

Few rows cannot move these far: they are drawn towards the starter alone, or else the own score as it is.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from lrcore.sentiment.losses import Array, Loss

# For each factor: where it starts, its standard deviation before any row is seen, and its bounds.
# The scale only makes up for the coarse grid of C. Without its upper bound it would undo the penalty.
_SCALE_ALONE = (1.0, 1.0, 0.5, 2.0)
_SCALE = (0.3, 0.5, 0.0, 2.0)
_STARTER_WEIGHT = (0.9, 0.2, 0.0, 1.5)
_SHIFT = (0.0, 0.4, -np.inf, np.inf)


@dataclass(frozen=True)
class Calibration:
    scale: float
    starter_weight: float
    shift: tuple[float, ...]

    def scores(self, own: Array, starter: Array | None) -> Array:
        scores = self.scale * own + np.array(self.shift, np.float32)
        return scores if starter is None else scores + self.starter_weight * starter


def calibrate(
    loss: Loss, targets: Array, row_weights: Array, own: Array, starter: Array | None
) -> Calibration:
    """`starter` is the starter's score less that of its own class prior: the evidence in the text alone."""
    prior = loss.scores(np.average(targets, axis=0, weights=row_weights))
    sources = [(own - prior, _SCALE_ALONE if starter is None else _SCALE)]
    sources += [] if starter is None else [(starter, _STARTER_WEIGHT)]
    sources += [(np.ones_like(own), _SHIFT)] if own.shape[1] == 1 else []
    features = np.stack([feature.ravel() for feature, _ in sources]).astype(float)
    start, spread, low, high = np.transpose([belief for _, belief in sources])

    def objective(factors: Array) -> tuple[float, Array]:
        scores, distance = (factors @ features).reshape(own.shape) + prior, (factors - start) / spread
        errors = row_weights[:, None] * (loss.probabilities(scores) - targets)
        value = row_weights @ loss.values(scores, targets) + distance @ distance / 2
        return value / len(own), (features @ errors.ravel() + distance / spread) / len(own)

    factors = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=np.c_[low, high], tol=1e-7).x
    shift = (1 - factors[0]) * prior + (factors[-1] if own.shape[1] == 1 else 0)
    return Calibration(
        float(factors[0]), 0.0 if starter is None else float(factors[1]), tuple(shift.tolist())
    )
