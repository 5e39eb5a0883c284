"""Maximum likelihood by Newton's method, plain or with Firth's penalty.

    plain    ℓ(β) = Σ nᵢ log σ(±xᵢ·β)
    Firth    ℓ(β) + ½ log det XᵀWX,  W = diag n p (1 − p)

`x` is (rows, 1 + terms): ones, then standardised columns that are linearly independent.
`counts` is n, the number of cases that each row stands for.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import LinAlgError, cho_solve, cholesky, solve_triangular
from scipy.optimize import brentq, minimize
from scipy.special import expit, log_expit, logit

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
class Likelihood:
    x: Array
    y: NDArray[np.bool_]
    counts: Array
    firth: bool = False

    def value(self, beta: Array) -> float:
        z = self.x @ beta
        plain = float(self.counts @ log_expit(np.where(self.y, z, -z)))
        if not self.firth:
            return plain
        try:
            return plain + float(np.log(cholesky(gram(self.x, self._variances(z))).diagonal()).sum())
        except LinAlgError:
            return -np.inf

    def covariance(self, beta: Array) -> Array:
        root = cholesky(gram(self.x, self._variances(self.x @ beta)))
        inverse = solve_triangular(root, np.eye(len(beta)))
        return inverse @ inverse.T

    def maximise(self, start: Array | None = None, fixed: Sequence[int] = ()) -> Maximum:
        """The coefficients at the places `fixed` stay as they are in `start`."""
        near = self.newton(start, fixed, _USUAL_STEPS if self.firth else _MOST_STEPS)
        return self._polish(near, fixed) if self.firth and not near.converged else near

    def newton(
        self, start: Array | None = None, fixed: Sequence[int] = (), steps: int = _USUAL_STEPS
    ) -> Maximum:
        """Newton's steps, each halved until it gains. The default start is the model without factors."""
        rate = np.average(self.y, weights=self.counts)
        beta = np.append(logit(rate), np.zeros(self.x.shape[1] - 1)) if start is None else start
        free = np.delete(np.arange(len(beta)), list(fixed))
        value = self.value(beta)
        for _ in range(steps):
            step = np.zeros(len(beta))
            try:
                gradient, curvature = self._derivatives(self.x @ beta)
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
            return -self.value(beta), -self._derivatives(self.x @ beta)[0] @ axes

        try:
            curvature = self._derivatives(self.x @ near.beta)[1]
            axes[free] = np.linalg.inv(cholesky(curvature[np.ix_(free, free)]))
            best = minimize(loss, np.zeros(len(free)), jac=True, method="BFGS", options={"gtol": 1e-7})
        except LinAlgError:
            return near
        return Maximum(near.beta + axes @ best.x, -best.fun, converged=np.abs(best.jac).max() < 1e-3)

    def _derivatives(self, z: Array) -> tuple[Array, Array]:
        residuals, variances = self.counts * np.where(self.y, expit(-z), -expit(z)), self._variances(z)
        information = gram(self.x, variances)
        if not self.firth:
            return self.x.T @ residuals, information
        # The penalty acts like half a yes and half a no added to each row, in proportion to its leverage.
        whitened = solve_triangular(cholesky(information, lower=True), self.x.T, lower=True)
        leverage = variances * np.einsum("ij,ij->j", whitened, whitened)
        gradient = self.x.T @ (residuals + leverage * (0.5 - expit(z)))
        return gradient, gram(self.x, variances * (1 + leverage / self.counts))

    def _variances(self, z: Array) -> Array:
        return self.counts * expit(z) * expit(-z)


def gram(x: Array, weights: Array) -> Array:
    weighted = x * np.sqrt(weights)[:, None]
    return weighted.T @ weighted
