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
from scipy.special import expit, softmax

Array = NDArray[np.floating]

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
    l1_ratio: float = 0.0
    use_softmax: bool = False

    def start(self) -> Array:
        return np.zeros((self.rows.shape[1], self.targets.shape[1]), dtype=self.rows.dtype)

    def objective(self, c: float, weights: Array, scores: Array) -> float:
        scores = scores.astype(float)
        if self.use_softmax:
            spent = np.logaddexp.reduce(scores, axis=1)
        else:
            spent = np.logaddexp(0, scores).sum(axis=1)
        loss = self.row_weights @ (spent - (self.targets * scores).sum(axis=1))
        size = np.abs(weights[:-1])
        penalty = (size * (self.l1_ratio + (1 - self.l1_ratio) / 2 * size)).sum(dtype=float)
        return float(c * loss + penalty)


def solve(problem: Problem, c: float, weights: Array, tolerance: float = TOLERANCE) -> Array:
    """The optimum for `c`, starting from `weights` (usually the optimum for a smaller C)."""
    l1, l2 = problem.l1_ratio, 1 - problem.l1_ratio
    cost = (c * problem.row_weights)[:, None]
    scores = problem.rows @ weights
    height = problem.objective(c, weights, scores)
    for _ in range(_MOST_NEWTON_STEPS):
        chances = softmax(scores, axis=1) if problem.use_softmax else expit(scores)
        pull = problem.rows.T @ (cost * (chances - problem.targets))
        slope = pull + l2 * _penalised(weights)
        if l1:
            slope[:-1] = _l1_slope(slope[:-1], weights[:-1], l1)
        # At the optimum the data's pull and the penalty cancel, so the pull is the yardstick at any C.
        error = float(np.linalg.norm(slope) / (np.linalg.norm(pull) + 1e-12))
        if error < tolerance:
            break
        direction = _newton_direction(problem, cost, chances, weights, slope, error, tolerance)
        # Under L1 a weight may reach zero in one step but not cross it: that gives exact zeros.
        side = np.sign(np.where(weights != 0, weights, -slope))[:-1] if l1 else None
        step = 1.0
        while True:
            trial = weights + step * direction
            if side is not None:
                trial[:-1] *= trial[:-1] * side > 0
            scores = problem.rows @ trial
            trial_height = problem.objective(c, trial, scores)
            if trial_height < height:
                break
            step /= 2
            if step < _SMALLEST_STEP:
                return weights
        weights, height = trial, trial_height
    return weights


def _penalised(weights: Array) -> Array:
    penalised = weights.copy()
    penalised[-1] = 0
    return penalised


def _l1_slope(slope: Array, weights: Array, l1: float) -> Array:
    """The steepest one-sided slope; zero where the L1 corner holds a weight at zero."""
    return np.where(weights != 0, slope + l1 * np.sign(weights), slope - np.clip(slope, -l1, l1))


def _newton_direction(
    problem: Problem,
    cost: Array,
    chances: Array,
    weights: Array,
    slope: Array,
    error: float,
    tolerance: float,
) -> Array:
    rows, moving = problem.rows, None
    free: slice | NDArray[np.intp] = slice(None)
    ridge = 1 - problem.l1_ratio
    if problem.l1_ratio:
        moving = (weights != 0) | (slope != 0)
        moving[-1] = True
        free = np.flatnonzero(moving.any(axis=1))
        rows, moving = rows[:, free], moving[free]
        # L1 adds no curvature; damping that fades with the error keeps the steps in reach.
        ridge += problem.l1_ratio * _DAMPING * error
    spread = cost * chances * (1 - chances)

    def curvature(vector: Array) -> Array:
        change = rows @ vector
        if problem.use_softmax:
            change = cost * chances * (change - (chances * change).sum(axis=1, keepdims=True))
        else:
            change *= spread
        product = rows.T @ change
        product[:-1] += ridge * vector[:-1]
        return product if moving is None else product * moving

    direction = np.zeros_like(weights)
    # The last step need not be solved more finely than the tolerance asks.
    direction[free] = _conjugate_gradients(curvature, -slope[free], max(_CG_TOLERANCE, tolerance / error / 2))
    return direction


def _conjugate_gradients(product: Callable[[Array], Array], target: Array, tolerance: float) -> Array:
    solution, residual, direction = np.zeros_like(target), target.copy(), target.copy()
    left = np.vdot(residual, residual)
    enough = tolerance**2 * left
    for _ in range(_MOST_CG_STEPS):
        bent = product(direction)
        bend = np.vdot(direction, bent)
        if bend <= 0:
            break
        solution += left / bend * direction
        residual -= left / bend * bent
        before, left = left, np.vdot(residual, residual)
        if left <= enough:
            break
        direction *= left / before
        direction += residual
    return solution
