"""The likelihood of each kind of outcome. Levels are numbered from 0, and zₖ is the k-th score, from 0.

    binary       P(y = 1)                    = σ(z₀)
    ordered      P(y > k)                    = σ(zₖ)     each score has its own intercept, all share slopes
    unordered    P(y = k + 1) / P(y = 0)     = exp zₖ    each score has its own intercept and slopes

statsmodels has the last two, but takes no counts and has no answer to separation.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cholesky, solve_triangular
from scipy.special import expit, log_expit, log_softmax, logit, softmax

from lrcore.factors.likelihood import Likelihood, gram, inverse
from lrcore.factors.question import Kind
from lrcore.numerics.links import Array

_LEAST_CHANCE = 1e-250


class Cumulative(Likelihood):
    """Proportional odds. A middle level has the probability σ(u) − σ(l) = σ(u) σ(−l) (1 − exp(l − u)).

    So a row is a yes at the cut below its level and a no at the cut above it, and the last factor depends on
    the gap between two intercepts alone.
    """

    @cached_property
    def layout(self) -> NDArray[np.intp]:
        cuts = len(self.totals) - 1
        return np.column_stack([np.arange(cuts), np.tile(cuts + np.arange(self.x.shape[1] - 1), (cuts, 1))])

    @property
    def equations(self) -> Array:
        return np.ones((1, len(self.layout)))

    def chances(self, z: Array) -> Array:
        above, below = expit(z), expit(-z)
        return np.vstack([below[0], above[:-1] * below[1:] * -np.expm1(np.diff(z, axis=0)), above[-1]])

    def average(self, z: Array, shares: Array) -> tuple[Array, Array]:
        above, steps = expit(z), -np.diff(np.eye(len(z) + 2)[:, 1:-1], axis=0)
        slopes = (shares * above * (1 - above)) @ self.x
        return np.eye(len(steps))[0] + steps @ (above @ shares), steps[:, :, None] * slopes

    def linearised(self, z: Array) -> tuple[Array, Callable[[Array], Array]]:
        chances, density = np.maximum(self.chances(z), _LEAST_CHANCE), expit(z) * expit(-z)

        def by_score(by_level: Array) -> Array:
            return self.counts * density * np.diff(by_level / chances, axis=0)

        def weights(move: Array) -> Array:
            return by_score(-np.diff(density * move[:, None], axis=0, prepend=0, append=0))

        return by_score(self.is_level.astype(float)), weights

    def _null_intercepts(self) -> Array:
        return -logit(self.totals.cumsum()[:-1] / self.totals.sum())

    def _plain(self, z: Array) -> float:
        if ((gaps := self._gaps(z)) <= 0).any():
            return -np.inf
        yes, no = self.is_level[1:], self.is_level[:-1]
        cuts = log_expit(np.where(yes, z, -z)) * (yes | no)
        return float(cuts.sum(axis=0) @ self.counts + self.totals[1:-1] @ np.log(-np.expm1(-gaps)))

    def _information(self, z: Array) -> Array:
        variances, cuts = self._variances(z), len(z)
        shared = variances @ self.x
        own = np.diag(shared[:, 0]) + gram(self._gap_terms[:, :cuts], self._gap_curvature(z))
        slopes = gram(self.x, variances.sum(axis=0))[1:, 1:]
        return np.block([[own, shared[:, 1:]], [shared[:, 1:].T, slopes]])

    def _derivatives(self, z: Array) -> tuple[Array, Array]:
        information, gaps = self._information(z), self._gaps(z)
        residuals = self.counts * (self.is_level[1:] * expit(-z) - self.is_level[:-1] * expit(z))
        by_gap = self.totals[1:-1] * np.exp(-gaps) / -np.expm1(-gaps)
        if self.firth:
            covariance = inverse(information)
            spreads = np.array([_quadratic(self.x, covariance[np.ix_(own, own)]) for own in self.layout])
            residuals += self._variances(z) * spreads * (0.5 - expit(z))
            by_gap -= self._gap_curvature(z) * _quadratic(self._gap_terms, covariance) / np.tanh(gaps / 2) / 2
        return self.by_parameter(residuals @ self.x) + by_gap @ self._gap_terms, information

    def _variances(self, z: Array) -> Array:
        return self.counts * (self.is_level[1:] | self.is_level[:-1]) * expit(z) * expit(-z)

    def _gaps(self, z: Array) -> Array:
        return -np.diff(z[:, 0])

    def _gap_curvature(self, z: Array) -> Array:
        return self.totals[1:-1] * np.exp(-self._gaps(z)) / np.expm1(-self._gaps(z)) ** 2

    @property
    def _gap_terms(self) -> Array:
        """The gaps are these times the parameters."""
        return -np.diff(np.eye(len(self.layout), self.size), axis=0)


class Binomial(Cumulative):
    """Two levels, which have one cut and no gap. That allows shorter and quicker formulas."""

    def linearised(self, z: Array) -> tuple[Array, Callable[[Array], Array]]:
        variances = self._variances(z)
        return self._residuals(z), lambda move: variances * move

    def _plain(self, z: Array) -> float:
        return float(self.counts @ log_expit(np.where(self.y, z[0], -z[0])))

    def _information(self, z: Array) -> Array:
        return gram(self.x, self._variances(z[0]))

    def _derivatives(self, z: Array) -> tuple[Array, Array]:
        residuals, variances = self._residuals(z[0]), self._variances(z[0])
        information = gram(self.x, variances)
        if not self.firth:
            return self.x.T @ residuals, information
        # The penalty acts like half a yes and half a no added to each row, in proportion to its leverage.
        whitened = solve_triangular(cholesky(information, lower=True), self.x.T, lower=True)
        leverage = variances * np.einsum("ij,ij->j", whitened, whitened)
        gradient = self.x.T @ (residuals + leverage * (0.5 - expit(z[0])))
        return gradient, gram(self.x, variances * (1 + leverage / self.counts))

    def _residuals(self, z: Array) -> Array:
        return self.counts * np.where(self.y, expit(-z), -expit(z))

    def _variances(self, z: Array) -> Array:
        return self.counts * expit(z) * expit(-z)


class Multinomial(Likelihood):
    @cached_property
    def layout(self) -> NDArray[np.intp]:
        return np.arange((len(self.totals) - 1) * self.x.shape[1]).reshape(-1, self.x.shape[1])

    @property
    def equations(self) -> Array:
        return np.eye(len(self.layout))

    def chances(self, z: Array) -> Array:
        return softmax(_with_reference(z), axis=0)

    def average(self, z: Array, shares: Array) -> tuple[Array, Array]:
        chances = self.chances(z)
        weighted, same = shares * chances[1:], np.eye(len(chances))[:, 1:, None]
        slopes = np.array([(weighted * (own - p)) @ self.x for own, p in zip(same, chances, strict=True)])
        return chances @ shares, slopes

    def linearised(self, z: Array) -> tuple[Array, Callable[[Array], Array]]:
        p = self.chances(z)[1:]
        return self.counts * (
            self.is_level[1:] - p
        ), lambda move: self.counts * p * (move[:, None] - move @ p)

    def _null_intercepts(self) -> Array:
        return np.log(self.totals[1:] / self.totals[0])

    def _plain(self, z: Array) -> float:
        return float(self.counts @ log_softmax(_with_reference(z), axis=0)[self.y, np.arange(len(self.y))])

    def _information(self, z: Array) -> Array:
        return self._curvature(self.chances(z)[1:], self.counts)

    def _derivatives(self, z: Array) -> tuple[Array, Array]:
        chances, cases = self.chances(z), self.counts * self.is_level.astype(float)
        information = self._curvature(chances[1:], self.counts)
        if self.firth:
            # As with two levels: each level of each row gains half its leverage in cases.
            cases = cases + self._leverages(chances, inverse(information)) / 2
            information = self._curvature(chances[1:], cases.sum(axis=0))
        return ((cases - chances * cases.sum(axis=0))[1:] @ self.x).ravel(), information

    def _curvature(self, p: Array, counts: Array) -> Array:
        curvature = np.empty((self.size, self.size))
        for one, other in combinations_with_replacement(range(len(p)), 2):
            block = gram(self.x, counts * p[one] * (1 - p[one] if one == other else p[other]))
            down, across = self.layout[one], self.layout[other]
            curvature[np.ix_(down, across)] = curvature[np.ix_(across, down)] = (
                block if one == other else -block
            )
        return curvature

    def _leverages(self, chances: Array, covariance: Array) -> Array:
        """The expected cases times the variance of the log of each level's probability."""
        own, shared = np.zeros_like(chances), np.zeros_like(chances)
        for one, other in np.ndindex(len(self.layout), len(self.layout)):
            between = _quadratic(self.x, covariance[np.ix_(self.layout[one], self.layout[other])])
            shared[one + 1] += between * chances[other + 1]
            own[one + 1] += between * (one == other)
        return self.counts * chances * (own - 2 * shared + (chances * shared).sum(axis=0)).clip(0)


FAMILIES: dict[Kind, type[Likelihood]] = {"binary": Binomial, "ordered": Cumulative, "unordered": Multinomial}


def _with_reference(z: Array) -> Array:
    return np.vstack([np.zeros(z.shape[1]), z])


def _quadratic(rows: Array, matrix: Array) -> Array:
    return np.einsum("ij,ij->i", rows @ matrix, rows)
