"""Penalised logistic regression on sparse rows, by Newton steps solved with conjugate gradients.

Minimises  C · Σᵢ weightᵢ · cross-entropyᵢ + r‖W‖₁ + (1 − r)‖W‖²/2,  scikit-learn's objective.
scikit-learn's only elastic-net solver takes minutes on n-grams; this one serves every penalty in
seconds, and the tests hold it to scikit-learn's answers.

rows: (n, d) with a last column of ones, whose weight is the unpenalised intercept.
targets: (n, k), one column for two classes.  weights: (d, k).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.sentiment.losses import Array, Loss
from lrcore.threads import checkpoint

TOLERANCE = 0.01
_MOST_NEWTON_STEPS = 100
_MOST_CG_STEPS = 60
_CG_TOLERANCE = 0.25
_SMALLEST_STEP = 1e-4
_DAMPING = 10


@dataclass(frozen=True)
class Problem:
    rows: csr_array
    targets: Array
    row_weights: Array
    loss: Loss
    offsets: Array | float = 0.0  # a part of each score that is given, not fitted

    def start(self) -> Array:
        return np.zeros((self.rows.shape[1], self.targets.shape[1]), dtype=self.rows.dtype)

    def scores(self, weights: Array) -> Array:
        return self.rows @ weights + self.offsets

    def objective(self, c: float, l1_ratio: float, weights: Array, scores: Array) -> float:
        loss = self.row_weights @ self.loss.values(scores.astype(float), self.targets)
        size = np.abs(weights[:-1])
        return float(c * loss + (size * (l1_ratio + (1 - l1_ratio) / 2 * size)).sum(dtype=float))


def solve(problem: Problem, c: float, l1_ratio: float, weights: Array, tolerance: float = TOLERANCE) -> Array:
    """The optimum for `c`, starting from `weights` (usually the optimum for a smaller C)."""
    cost = (c * problem.row_weights)[:, None]
    scores = problem.scores(weights)
    objective = problem.objective(c, l1_ratio, weights, scores)
    for _ in range(_MOST_NEWTON_STEPS):
        p = problem.loss.probabilities(scores)
        loss_gradient = problem.rows.T @ (cost * (p - problem.targets))
        gradient = loss_gradient + (1 - l1_ratio) * _penalised(weights)
        if l1_ratio:
            gradient[:-1] = _l1_gradient(gradient[:-1], weights[:-1], l1_ratio)
        # At the optimum the loss's gradient and the penalty's cancel, so it is the yardstick at any C.
        error = float(np.linalg.norm(gradient) / (np.linalg.norm(loss_gradient) + 1e-12))
        if error < tolerance:
            break
        direction = _newton_direction(problem, l1_ratio, cost, p, weights, gradient, error, tolerance)
        # Under L1 a weight may reach zero in one step but not cross it: that gives exact zeros.
        side = np.sign(np.where(weights != 0, weights, -gradient))[:-1] if l1_ratio else None
        step = 1.0
        while True:
            checkpoint()
            trial = weights + step * direction
            if side is not None:
                trial[:-1] *= trial[:-1] * side > 0
            scores = problem.scores(trial)
            trial_objective = problem.objective(c, l1_ratio, trial, scores)
            if trial_objective < objective:
                break
            step /= 2
            if step < _SMALLEST_STEP:
                return weights
        weights, objective = trial, trial_objective
    return weights


def _penalised(weights: Array) -> Array:
    penalised = weights.copy()
    penalised[-1] = 0
    return penalised


def _l1_gradient(gradient: Array, weights: Array, l1: float) -> Array:
    """The steepest one-sided slope; zero where the L1 corner holds a weight at zero."""
    return np.where(weights != 0, gradient + l1 * np.sign(weights), gradient - np.clip(gradient, -l1, l1))


def _newton_direction(
    problem: Problem,
    l1_ratio: float,
    cost: Array,
    p: Array,
    weights: Array,
    gradient: Array,
    error: float,
    tolerance: float,
) -> Array:
    rows, moving = problem.rows, None
    free: slice | NDArray[np.intp] = slice(None)
    ridge = 1 - l1_ratio
    if l1_ratio:
        moving = (weights != 0) | (gradient != 0)
        moving[-1] = True
        free = np.flatnonzero(moving.any(axis=1))
        rows, moving = rows[:, free], moving[free]
        # L1 adds no curvature; damping that fades with the error keeps the steps in reach.
        ridge += l1_ratio * _DAMPING * error

    def hessian_times(vector: Array) -> Array:
        product = rows.T @ (cost * problem.loss.curvature(p, rows @ vector))
        product[:-1] += ridge * vector[:-1]
        return product if moving is None else product * moving

    direction = np.zeros_like(weights)
    # The last step need not be solved more finely than the tolerance asks.
    fineness = max(_CG_TOLERANCE, tolerance / error / 2)
    direction[free] = _conjugate_gradients(hessian_times, -gradient[free], fineness)
    return direction


def _conjugate_gradients(times: Callable[[Array], Array], target: Array, tolerance: float) -> Array:
    solution, residual, direction = np.zeros_like(target), target.copy(), target.copy()
    left = np.vdot(residual, residual)
    enough = tolerance**2 * left
    for _ in range(_MOST_CG_STEPS):
        checkpoint()
        product = times(direction)
        curvature = np.vdot(direction, product)
        if curvature <= 0:
            break
        solution += left / curvature * direction
        residual -= left / curvature * product
        before, left = left, np.vdot(residual, residual)
        if left <= enough:
            break
        direction *= left / before
        direction += residual
    return solution
