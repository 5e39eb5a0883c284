"""The L2 problem, by subspace optimisation (SESOP).

Each step is a Newton step within a few directions: the gradient, the weights so far, the intercepts and the
last steps. It reads the rows only twice, and the steps remembered from one C serve the next.

The weights are always `rows.T @ a` for some a with an entry for each row. Reviews are far fewer than their
terms, so the work is done on a and on `rows @ weights`, and the weights are formed only at the end.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from lrcore.sentiment.losses import Array
from lrcore.sentiment.problem import SMALLEST_STEP, Problem, Solution
from lrcore.threads import checkpoint

TOLERANCE = 0.04
_MOST_STEPS = 1000
# The directions. The first is also the point reached so far.
_POINT, _GRADIENT, _INTERCEPTS, _LAST_STEPS = 0, 1, 2, (3, 4)


def ridge_path(
    problem: Problem, cs: Sequence[float], tolerance: float = TOLERANCE, offsets: Array | None = None
) -> Iterator[Solution]:
    """The optimum for each C. `offsets` are a given part of each score, and stand in for the intercepts."""
    search = _Search(problem, offsets)
    for c in cs:
        for _ in range(_MOST_STEPS):
            checkpoint()
            if search.step(c) < tolerance:
                break
        yield Solution(problem.rows.T @ search.a[_POINT], search.intercepts[_POINT].copy(), search.scores)


class _Search:
    """`a`, `products` (the rows times the weights) and `intercepts` have an entry for each direction."""

    def __init__(self, problem: Problem, offsets: Array | None) -> None:
        self.problem, self.fits_intercepts, self.steps = problem, offsets is None, 0
        shape, kind = (_LAST_STEPS[-1] + 1, *problem.targets.shape), problem.rows.dtype
        self.a, self.products = np.zeros(shape, kind), np.zeros(shape, kind)
        self.intercepts = np.zeros((shape[0], shape[2]), kind)
        if offsets is None:
            shares = np.average(problem.targets, axis=0, weights=problem.row_weights)
            self.intercepts[_POINT] = problem.loss.scores(shares.clip(1e-6, 1 - 1e-6))
        self.scores = self.products[_POINT] + (self.intercepts[_POINT] if offsets is None else offsets)

    def step(self, c: float) -> float:
        """Moves towards the optimum. Returns how far off the weights were at most, relative to their size."""
        problem, a, products = self.problem, self.a, self.products
        cost, p = c * problem.row_weights[:, None], problem.loss.probabilities(self.scores)
        errors = cost * (p - problem.targets)
        a[_GRADIENT] = a[_POINT] + errors
        products[_GRADIENT] = problem.rows @ (problem.rows.T @ a[_GRADIENT])
        if self.fits_intercepts:
            self.intercepts[_INTERCEPTS] = errors.sum(axis=0) / ((cost * p * (1 - p)).sum(axis=0) + 1e-12)

        changes = products + self.intercepts[:, None]
        inner = _inner(a, products)  # of the directions' weights with each other
        hessian = _inner(cost * problem.loss.curvature(p, changes), changes) + inner
        gradient = _inner(changes, errors[None])[:, 0] + inner[_POINT]
        mix = _newton_step(hessian, gradient).astype(a.dtype)
        change, loss, length = np.tensordot(mix, changes, 1), problem.total_loss(self.scores), 1.0

        def rise(length: float) -> float:
            """In the objective, for a step of this length."""
            penalty = length * mix @ inner[_POINT] + length**2 * mix @ inner @ mix / 2
            return c * (problem.total_loss(self.scores + length * change) - loss) + penalty

        while rise(length) >= 0:
            length /= 2
            if length < SMALLEST_STEP:
                return 0.0  # Rounding hides any further gain.
        self.scores = self.scores + length * change
        self.steps += 1
        oldest = _LAST_STEPS[self.steps % len(_LAST_STEPS)]
        for array in (a, products, self.intercepts):
            array[oldest] = np.tensordot(length * mix, array, 1)
            array[_POINT] += array[oldest]
        # The penalty's curvature is 1, so the gradient's length bounds the distance to the optimum.
        return float(np.sqrt(abs(inner[_GRADIENT, _GRADIENT]) / (abs(inner[_POINT, _POINT]) + 1e-30)))


def _inner(some: Array, others: Array) -> Array:
    return (some.reshape(len(some), -1) @ others.reshape(len(others), -1).T).astype(float)


def _newton_step(hessian: Array, gradient: Array) -> Array:
    """The directions differ greatly in length, and some may be zero or repeat others."""
    lengths = np.sqrt(np.abs(hessian.diagonal())) + 1e-30
    return -np.linalg.lstsq(hessian / np.outer(lengths, lengths), gradient / lengths, rcond=1e-5)[0] / lengths
