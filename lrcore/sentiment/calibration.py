"""How far to trust each source of a score, learned from out-of-fold scores (Platt scaling, and stacking).

    score = scale × the model's own score + starter_weight × the starter's score + shift

Few rows cannot move these far: they are drawn towards the starter alone, or else the own score as it is.
"""

from dataclasses import dataclass

import numpy as np

from lrcore.sentiment.losses import Array, Loss

# For each factor: where it starts, its standard deviation before any row is seen, and its bounds.
# The scale only makes up for the coarse grid of C. Without its upper bound it would undo the penalty.
_SCALE_ALONE = (1.0, 1.0, 0.5, 2.0)
_SCALE = (0.3, 0.5, 0.0, 2.0)
_STARTER_WEIGHT = (0.9, 0.2, 0.0, 1.5)
_SHIFT = (0.0, 0.4, -np.inf, np.inf)
_MOST_STEPS = 30
_CLOSE_ENOUGH = 0.005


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
    prior = loss.scores(np.average(targets, axis=0, weights=row_weights)).astype(np.float32)
    has_shift = own.shape[1] == 1  # Among many classes, the same shift of each would change nothing.
    sources = [(own - prior, _SCALE_ALONE if starter is None else _SCALE)]
    sources += [] if starter is None else [(starter, _STARTER_WEIGHT)]
    sources += [(np.ones_like(own), _SHIFT)] if has_shift else []
    features = np.stack([feature for feature, _ in sources])
    flat = features.reshape(len(features), -1)
    start, spread, low, high = np.transpose([belief for _, belief in sources])

    def objective(factors: Array) -> tuple[float, Array]:
        scores = np.tensordot(factors.astype(np.float32), features, 1) + prior
        penalty = (((factors - start) / spread) ** 2).sum() / 2
        return (row_weights * loss.values(scores, targets)).sum(dtype=float) + penalty, scores

    # Newton's method, leaving out any factor that is pressed against a bound.
    factors, (value, scores) = start, objective(start)
    for _ in range(_MOST_STEPS):
        p = loss.probabilities(scores)
        gradient = flat @ (row_weights[:, None] * (p - targets)).ravel() + (factors - start) / spread**2
        curved = (row_weights[:, None] * loss.curvature(p, features)).reshape(flat.shape)
        hessian = curved @ flat.T + np.diag(spread**-2)
        free = np.where(gradient > 0, factors > low, factors < high)
        step = np.zeros_like(factors)
        step[free] = np.linalg.solve(hessian[np.ix_(free, free)], -gradient[free])
        while np.abs(step).max() > _CLOSE_ENOUGH:
            trial = (factors + step).clip(low, high)
            trial_value, scores = objective(trial)
            if trial_value < value:
                break
            step /= 2
        else:
            break
        factors, value = trial, trial_value
    shift = (1 - factors[0]) * prior + (factors[-1] if has_shift else 0)
    return Calibration(
        float(factors[0]), 0.0 if starter is None else float(factors[1]), tuple(shift.tolist())
    )
