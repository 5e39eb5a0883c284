"""The L1 and elastic-net problems, by Newton steps solved with conjugate gradients.

Here the rows end in a column of ones, and the weights in the intercepts.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, hstack

from lrcore.sentiment.losses import Array
from lrcore.sentiment.problem import SMALLEST_STEP, Problem, Solution
from lrcore.threads import checkpoint

TOLERANCE = 0.01
_MOST_NEWTON_STEPS = 100
_MOST_CG_STEPS = 60
_CG_TOLERANCE = 0.25
_DAMPING = 10


def lasso_path(
    problem: Problem, cs: Sequence[float], l1_ratio: float, tolerance: float = TOLERANCE
) -> Iterator[Solution]:
    """The optimum for each C, starting from that of the one before."""
    ones = csr_array(np.ones((len(problem.targets), 1), problem.rows.dtype))
    problem = replace(problem, rows=hstack([problem.rows, ones], format="csr"))
    weights = np.zeros((problem.rows.shape[1], problem.targets.shape[1]), problem.rows.dtype)
    for c in cs:
        weights = _solve(problem, c, l1_ratio, weights, tolerance)
        yield Solution(weights[:-1], weights[-1], problem.rows @ weights)


def _solve(problem: Problem, c: float, l1_ratio: float, weights: Array, tolerance: float) -> Array:
    def objective(weights: Array, scores: Array) -> float:
        size = np.abs(weights[:-1])
        penalty = (size * (l1_ratio + (1 - l1_ratio) / 2 * size)).sum(dtype=float)
        return c * problem.total_loss(scores.astype(float)) + float(penalty)

    cost, scores = (c * problem.row_weights)[:, None], problem.rows @ weights
    value = objective(weights, scores)
    for _ in range(_MOST_NEWTON_STEPS):
        p = problem.loss.probabilities(scores)
        gradient = problem.rows.T @ (cost * (p - problem.targets))
        # At the optimum the loss's gradient and the penalty's cancel, so it is the yardstick at any C.
        yardstick = np.linalg.norm(gradient) + 1e-12
        gradient[:-1] = _with_l1(gradient[:-1] + (1 - l1_ratio) * weights[:-1], weights[:-1], l1_ratio)
        error = float(np.linalg.norm(gradient) / yardstick)
        if error < tolerance:
            break
        direction = _newton_direction(problem, l1_ratio, cost, p, weights, gradient, error, tolerance)
        # A weight may reach zero in one step but not cross it: that gives exact zeros.
        side, step = np.sign(np.where(weights != 0, weights, -gradient))[:-1], 1.0
        while True:
            checkpoint()
            trial = weights + step * direction
            trial[:-1] *= trial[:-1] * side > 0
            scores = problem.rows @ trial
            if (trial_value := objective(trial, scores)) < value:
                break
            step /= 2
            if step < SMALLEST_STEP:
                return weights
        weights, value = trial, trial_value
    return weights


def _with_l1(gradient: Array, weights: Array, l1: float) -> Array:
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
    moving = (weights != 0) | (gradient != 0)
    moving[-1] = True
    free = np.flatnonzero(moving.any(axis=1))
    rows, moving = problem.rows[:, free], moving[free]
    # L1 adds no curvature; damping that fades with the error keeps the steps in reach.
    ridge = 1 - l1_ratio + l1_ratio * _DAMPING * error

    def hessian_times(vector: Array) -> Array:
        product = rows.T @ (cost * problem.loss.curvature(p, rows @ vector))
        product[:-1] += ridge * vector[:-1]
        return product * moving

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
