"""The training loop. It records every step, so that a run can be replayed."""

from dataclasses import dataclass

import numpy as np

from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.links import Array
from lrcore.numerics.objective import Objective
from lrcore.numerics.optimisers import OPTIMISERS, suits
from lrcore.numerics.stopping import RUNAWAY, why_it_stopped


@dataclass(frozen=True)
class Run:
    """Row k is the state after k steps. Columns are [b, w₁, …]."""

    weights: Array
    losses: Array  # the objective, penalty included
    gradients: Array
    rates: Array  # with `directions`: the step that leads from row k to row k + 1
    directions: Array
    stop: str  # see `why_it_stopped`

    @property
    def steps(self) -> int:
        return len(self.rates)


def train(X: Array, y: Array, settings: Hyperparameters) -> Run:
    """Fit labels y, each 0 or 1, from X of shape (points, features)."""
    objective = Objective(X, y, settings.loss, settings.penalty, settings.balanced)
    if not suits(settings.optimiser, settings.loss, objective.has_l1):
        raise ValueError(f"{settings.optimiser} cannot minimise this objective")
    optimiser = OPTIMISERS[settings.optimiser](objective, settings)
    w = first_weights(settings, X.shape[1] + 1)
    weights, gradients, rates, directions = [w], [objective.gradient(w)], [], []

    for _ in range(settings.steps):
        if objective.steepness(w, gradients[-1]) < settings.tolerance or np.abs(w).max() > RUNAWAY:
            break
        rate, direction = optimiser.step(w, gradients[-1])
        w = objective.shrink(w - rate * direction, rate)

        weights.append(w)
        gradients.append(objective.gradient(w))
        rates.append(rate)
        directions.append(direction)

    path = np.array(weights)
    losses = objective.value(path)
    stop = why_it_stopped(objective, path, losses, settings.tolerance)
    return Run(path, losses, np.array(gradients), np.array(rates), np.reshape(directions, (-1, len(w))), stop)


def first_weights(settings: Hyperparameters, count: int) -> Array:
    if settings.start == "random":
        return np.random.RandomState(settings.seed).randn(count)
    return np.zeros(count) if settings.start == "zero" else np.array(settings.start, dtype=float)
