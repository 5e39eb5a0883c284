"""One fitted model: by maximum likelihood where a maximum exists, and otherwise by Firth's method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, expit, logit

from lrcore.evaluation.metrics import Z_95, Estimate
from lrcore.factors.likelihood import Likelihood, Maximum
from lrcore.factors.matrix import Matrix
from lrcore.factors.separation import separating_factors
from lrcore.messages import InputError
from lrcore.numerics.links import Array

# Rows × terms². Profiling refits the model some thirty times a term; this much takes a few seconds.
_MOST_PROFILED = 500_000
_LARGEST_LOG = 700


@dataclass(frozen=True)
class ChiSquare:
    chi_square: float
    degrees: int
    p: float

    @classmethod
    def of(cls, statistic: float, degrees: int) -> "ChiSquare":
        statistic = max(0.0, float(statistic))
        return cls(statistic, degrees, float(chdtrc(degrees, statistic)))


@dataclass(frozen=True)
class Coefficient:
    """In log-odds per unit."""

    estimate: Estimate
    error: float
    p: float

    def odds_ratio(self, step: float = 1) -> Estimate:
        logs = np.array([self.estimate.value, self.estimate.low, self.estimate.high])
        return Estimate(*np.exp(np.clip(logs * step, -_LARGEST_LOG, _LARGEST_LOG)).tolist())


@dataclass(frozen=True, eq=False)
class FactorModel:
    """Terms are numbered from 0. In `best.beta` and `covariance` the intercept comes before them."""

    matrix: Matrix
    likelihood: Likelihood
    best: Maximum
    separating: Sequence[tuple[str, ...]]

    @property
    def method(self) -> str:
        if not self.likelihood.firth:
            return "plain"
        is_small = self.matrix.x.size * len(self.matrix.mean) <= _MOST_PROFILED
        return "firth_profile" if is_small else "firth_wald"

    @cached_property
    def scores(self) -> Array:
        return self.matrix.x @ self.best.beta

    @cached_property
    def covariance(self) -> Array:
        return self.likelihood.covariance(self.best.beta)

    def coefficient(self, term: int) -> Coefficient:
        unit = float(self.matrix.spread[term])
        wald = self.contrast(np.eye(len(self.matrix.mean))[term])
        if self.method != "firth_profile":
            return wald
        low, high, statistic = self.likelihood.profile(self.best, term + 1, wald.error * unit)
        estimate = Estimate(wald.estimate.value, low / unit, high / unit)
        return Coefficient(estimate, wald.error, ChiSquare.of(statistic, 1).p)

    def contrast(self, change: Array) -> Coefficient:
        """The change in log-odds when the terms change by this much, with Wald's interval."""
        gradient = np.append(0, change / self.matrix.spread)
        value, error = float(gradient @ self.best.beta), self.error(gradient)
        estimate = Estimate(value, value - Z_95 * error, value + Z_95 * error)
        return Coefficient(estimate, error, ChiSquare.of((value / error) ** 2, 1).p)

    def error(self, gradient: Array) -> float:
        """The standard error of anything with this gradient in the coefficients: the delta method."""
        return max(0.0, float(gradient @ self.covariance @ gradient)) ** 0.5

    def wald_test(self, terms: Sequence[int]) -> ChiSquare:
        places = np.add(terms, 1)
        beta = self.best.beta[places]
        statistic = beta @ np.linalg.solve(self.covariance[np.ix_(places, places)], beta)
        return ChiSquare.of(float(statistic), len(terms))

    def likelihood_ratio_test(self, terms: Sequence[int]) -> ChiSquare:
        without = self.likelihood.maximise(fixed=[term + 1 for term in terms])
        return ChiSquare.of(2 * (self.best.objective - without.objective), len(terms))

    def average(self, setting: Mapping[int, float]) -> tuple[float, Array]:
        """The mean probability if every row had these values of these terms, and its gradient."""
        x, beta, places = self.matrix.x, self.best.beta, [term + 1 for term in setting]
        values = self.matrix.scaled(np.array(list(setting.values())), list(setting))
        p = expit(self.scores - x[:, places] @ beta[places] + values @ beta[places])
        shares = self.matrix.counts / self.matrix.counts.sum()
        slopes = shares * p * (1 - p)
        gradient = slopes @ x
        gradient[places] = slopes.sum() * values
        return float(shares @ p), gradient

    def probability(self, setting: Mapping[int, float]) -> Estimate:
        """`average` with an interval, found in log-odds so that it stays between 0 and 1."""
        value, gradient = self.average(setting)
        inside = np.clip(value, 1e-12, 1 - 1e-12)
        reach = Z_95 * self.error(gradient) / (inside * (1 - inside))
        low, high = expit(logit(inside) + np.array([-reach, reach])).tolist()
        return Estimate(value, min(low, value), max(high, value))


def fit(matrix: Matrix, y: NDArray[np.bool_], factors: Sequence[str]) -> FactorModel:
    """`factors` names the factor of each term."""
    plain = Likelihood(matrix.x, y, matrix.counts)
    best = plain.newton()
    separating = [] if best.converged else separating_factors(plain, best.beta, factors)
    if not separating and (best.converged or (best := plain.maximise(best.beta)).converged):
        return FactorModel(matrix, plain, best, [])
    penalised = replace(plain, firth=True)
    if not (best := penalised.maximise()).converged:
        raise InputError("factors.no_fit")
    # A maximum too flat to find is treated as separation by all the factors together.
    return FactorModel(matrix, penalised, best, separating or [tuple(dict.fromkeys(factors))])
