"""Maximum likelihood by Newton's method, plain or with Firth's penalty.

    plain    ℓ(β) = Σ nᵢ log P(yᵢ | xᵢ)
    Firth    ℓ(β) + ½ log det I(β),  I = −∇²ℓ

`x` is (rows, 1 + terms): ones, then standardised columns that are linearly independent.
`y` numbers each row's level from 0, and `counts` is n, the number of cases that each row stands for.
The scores z are (levels − 1, rows). `families` says how they become probabilities.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import LinAlgError, cho_solve, cholesky, solve_triangular
from scipy.optimize import brentq, minimize

from lrcore.evaluation.metrics import Z_95
from lrcore.numerics.links import Array

# Where a maximum exists Newton's method seldom needs ten steps. Under separation it never settles.
_USUAL_STEPS = 20
_MOST_STEPS = 300
_SETTLED = 1e-8
_MOST_HALVINGS = 30


@dataclass(frozen=True, eq=False)
class Maximum:
    beta: Array
    objective: float
    converged: bool


@dataclass(frozen=True, eq=False)
class Likelihood(ABC):
    x: Array
    y: NDArray[np.int8]
    counts: Array
    firth: bool = False

    @property
    @abstractmethod
    def layout(self) -> NDArray[np.intp]:
        """(scores, 1 + terms): where in β each score has its intercept and its slopes."""

    @property
    @abstractmethod
    def equations(self) -> Array:
        """(sets of slopes, scores): which scores each set moves."""

    @abstractmethod
    def chances(self, z: Array) -> Array:
        """(levels, rows)."""

    @abstractmethod
    def average(self, z: Array, shares: Array) -> tuple[Array, Array]:
        """Each level's mean probability, and its gradient as (levels, scores, 1 + terms)."""

    @abstractmethod
    def linearised(self, z: Array) -> tuple[Array, Callable[[Array], Array]]:
        """Each row's gradient of ℓ in z, and its expected information times a given move of the scores."""

    @abstractmethod
    def _null_intercepts(self) -> Array: ...

    @abstractmethod
    def _plain(self, z: Array) -> float: ...

    @abstractmethod
    def _information(self, z: Array) -> Array: ...

    @abstractmethod
    def _derivatives(self, z: Array) -> tuple[Array, Array]:
        """The objective's gradient and its curvature, which under Firth's penalty is approximate."""

    @cached_property
    def totals(self) -> Array:
        """The cases of each level."""
        return np.bincount(self.y, self.counts).astype(float)

    @cached_property
    def is_level(self) -> NDArray[np.bool_]:
        return self.y == np.arange(len(self.totals))[:, None]

    @property
    def size(self) -> int:
        return int(self.layout.max()) + 1

    def places(self, terms: Sequence[int]) -> list[int]:
        """Where these terms stand in β, in every equation."""
        return np.unique(self.layout[:, 1:][:, list(terms)]).tolist()

    def by_parameter(self, gradient: Array) -> Array:
        """A gradient whose last two axes are those of `layout`, as a gradient in β."""
        summed = np.zeros((*gradient.shape[:-2], self.size))
        for score, places in enumerate(self.layout):
            summed[..., places] += gradient[..., score, :]
        return summed

    def scores(self, beta: Array) -> Array:
        return beta[self.layout] @ self.x.T

    def value(self, beta: Array) -> float:
        z = self.scores(beta)
        plain = self._plain(z)
        if not self.firth or plain == -np.inf:
            return plain
        try:
            return plain + float(np.log(cholesky(self._information(z)).diagonal()).sum())
        except LinAlgError:
            return -np.inf

    def covariance(self, beta: Array) -> Array:
        return inverse(self._information(self.scores(beta)))

    def maximise(self, start: Array | None = None, fixed: Sequence[int] = ()) -> Maximum:
        """The coefficients at the places `fixed` stay as they are in `start`."""
        near = self.newton(start, fixed, _USUAL_STEPS if self.firth else _MOST_STEPS)
        return self._polish(near, fixed) if self.firth and not near.converged else near

    def newton(
        self, start: Array | None = None, fixed: Sequence[int] = (), steps: int = _USUAL_STEPS
    ) -> Maximum:
        """Newton's steps, each halved until it gains. The default start is the model without factors."""
        beta = np.zeros(self.size) if start is None else start
        if start is None:
            beta[self.layout[:, 0]] = self._null_intercepts()
        free = np.delete(np.arange(len(beta)), list(fixed))
        value = self.value(beta)
        for _ in range(steps):
            step = np.zeros(len(beta))
            try:
                gradient, curvature = self._derivatives(self.scores(beta))
                step[free] = cho_solve((cholesky(curvature[np.ix_(free, free)]), False), gradient[free])
            except (LinAlgError, ValueError):
                break
            if np.abs(step).max() < _SETTLED * max(1, np.abs(beta).max()):
                return Maximum(beta + step, value, converged=True)
            for _ in range(_MOST_HALVINGS):
                # Near the top, rounding hides what a good step gains.
                if (reached := self.value(beta + step)) >= value - 1e-13 * abs(value):
                    break
                step /= 2
            else:
                break
            beta, value = beta + step, reached
        return Maximum(beta, value, converged=False)

    def profile(self, best: Maximum, place: int, error: float) -> tuple[float, float, float]:
        """One coefficient's 95% limits by profile likelihood, and the χ² statistic for its being zero."""
        peak = float(best.beta[place])
        known = {peak: best}

        @cache
        def statistic(coefficient: float) -> float:
            # Far from the peak, a start that ignores the other coefficients can land where all is flat.
            nearest = known[min(known, key=lambda other: abs(other - coefficient))].beta
            starts = [nearest.copy(), np.zeros_like(nearest), nearest * coefficient / (nearest[place] or 1)]
            for start in starts:
                start[place] = coefficient
            known[coefficient] = self.maximise(max(starts, key=self.value), fixed=[place])
            return float(np.clip(2 * (best.objective - known[coefficient].objective), 0, 1e6))

        def limit(reach: float) -> float:
            # The profile can have a second peak. If zero is plausible, the interval must include it.
            inner = 0.0 if reach * peak < 0 and statistic(0.0) < Z_95**2 else peak
            outer = inner + reach
            while statistic(outer) < Z_95**2:
                inner, outer = outer, peak + 1.5 * (outer - peak)
            return float(brentq(lambda each: np.sqrt(statistic(each)) - Z_95, inner, outer, xtol=1e-7))

        return limit(-error), limit(error), statistic(0.0)

    def _polish(self, near: Maximum, fixed: Sequence[int]) -> Maximum:
        """Firth's Hessian is only approximate, so Newton's last steps can be slow. BFGS finishes the job."""
        free = np.delete(np.arange(len(near.beta)), list(fixed))
        axes = np.zeros((len(near.beta), len(free)))

        def loss(move: Array) -> tuple[float, Array]:
            beta = near.beta + axes @ move
            if (value := self.value(beta)) == -np.inf:
                return np.inf, np.zeros(len(free))
            return -value, -self._derivatives(self.scores(beta))[0] @ axes

        try:
            curvature = self._derivatives(self.scores(near.beta))[1]
            axes[free] = np.linalg.inv(cholesky(curvature[np.ix_(free, free)]))
            best = minimize(loss, np.zeros(len(free)), jac=True, method="BFGS", options={"gtol": 1e-7})
        except LinAlgError:
            return near
        return Maximum(near.beta + axes @ best.x, -best.fun, converged=np.abs(best.jac).max() < 1e-3)


def gram(x: Array, weights: Array) -> Array:
    weighted = x * np.sqrt(weights)[:, None]
    return weighted.T @ weighted


def inverse(information: Array) -> Array:
    root = solve_triangular(cholesky(information), np.eye(len(information)))
    return root @ root.T
