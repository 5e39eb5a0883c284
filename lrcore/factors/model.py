"""One fitted model: by maximum likelihood where a maximum exists, and otherwise by Firth's method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, expit, logit

from lrcore.evaluation.metrics import Z_95, Estimate
from lrcore.factors.families import FAMILIES
from lrcore.factors.likelihood import Likelihood, Maximum
from lrcore.factors.matrix import Matrix
from lrcore.factors.question import Kind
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

    @property
    def wald(self) -> float:
        return (self.estimate.value / self.error) ** 2

    def odds_ratio(self, step: float = 1) -> Estimate:
        logs = np.array([self.estimate.value, self.estimate.low, self.estimate.high])
        return Estimate(*np.exp(np.clip(logs * step, -_LARGEST_LOG, _LARGEST_LOG)).tolist())


@dataclass(frozen=True, eq=False)
class Average:
    """Each level's mean probability over the rows, with a row of `gradient` in the coefficients."""

    chances: Array
    gradient: Array

    def of(self, levels: Sequence[int]) -> tuple[float, Array]:
        return float(self.chances[list(levels)].sum()), self.gradient[list(levels)].sum(axis=0)


@dataclass(frozen=True, eq=False)
class FactorModel:
    """Terms are numbered from 0. `likelihood.layout` says where they are in `best.beta` and `covariance`."""

    matrix: Matrix
    likelihood: Likelihood
    best: Maximum
    separating: Sequence[tuple[str, ...]]

    @property
    def method(self) -> str:
        if not self.likelihood.firth:
            return "plain"
        is_small = self.matrix.x.size * len(self.matrix.mean) <= _MOST_PROFILED
        return "firth_profile" if is_small and len(self.likelihood.layout) == 1 else "firth_wald"

    @property
    def weights(self) -> Array:
        """(scores, 1 + terms): each score's intercept and slopes, for the standardised terms."""
        return self.best.beta[self.likelihood.layout]

    @cached_property
    def scores(self) -> Array:
        return self.likelihood.scores(self.best.beta)

    @cached_property
    def probabilities(self) -> Array:
        """(rows, levels)."""
        return self.likelihood.chances(self.scores).T

    @cached_property
    def covariance(self) -> Array:
        return self.likelihood.covariance(self.best.beta)

    def coefficient(self, term: int, equation: int = 0) -> Coefficient:
        unit = float(self.matrix.spread[term])
        wald = self.contrast(np.eye(len(self.matrix.mean))[term], equation)
        if self.method != "firth_profile":
            return wald
        low, high, statistic = self.likelihood.profile(self.best, term + 1, wald.error * unit)
        estimate = Estimate(wald.estimate.value, low / unit, high / unit)
        return Coefficient(estimate, wald.error, ChiSquare.of(statistic, 1).p)

    def contrast(self, change: Array, equation: int = 0) -> Coefficient:
        """The change in log-odds when the terms change by this much, with Wald's interval."""
        return self._combination(np.append(0, change / self.matrix.spread), equation)

    def intercept(self, score: int) -> Coefficient:
        """Where every term is 0."""
        return self._combination(np.append(1, -self.matrix.mean / self.matrix.spread), score)

    def _combination(self, multiples: Array, score: int) -> Coefficient:
        gradient = np.zeros(len(self.best.beta))
        gradient[self.likelihood.layout[score]] = multiples
        value, error = float(gradient @ self.best.beta), self.error(gradient)
        estimate = Estimate(value, value - Z_95 * error, value + Z_95 * error)
        return Coefficient(estimate, error, ChiSquare.of((value / error) ** 2, 1).p)

    def error(self, gradient: Array) -> float:
        """The standard error of anything with this gradient in the coefficients: the delta method."""
        return max(0.0, float(gradient @ self.covariance @ gradient)) ** 0.5

    def wald_test(self, terms: Sequence[int]) -> ChiSquare:
        places = self.likelihood.places(terms)
        beta = self.best.beta[places]
        statistic = beta @ np.linalg.solve(self.covariance[np.ix_(places, places)], beta)
        return ChiSquare.of(float(statistic), len(places))

    def likelihood_ratio_test(self, terms: Sequence[int]) -> ChiSquare:
        places = self.likelihood.places(terms)
        without = self.likelihood.maximise(fixed=places)
        return ChiSquare.of(2 * (self.best.objective - without.objective), len(places))

    def average(self, setting: Mapping[int, float]) -> Average:
        """If every row had these values of these terms."""
        places = [term + 1 for term in setting]
        values = self.matrix.scaled(np.array(list(setting.values())), list(setting))
        scores = self.scores + self.weights[:, places] @ (values - self.matrix.x[:, places]).T
        chances, gradient = self.likelihood.average(scores, self.matrix.counts / self.matrix.counts.sum())
        gradient[:, :, places] = gradient[:, :, :1] * values
        return Average(chances, self.likelihood.by_parameter(gradient))

    def raised(self, term: int, step: float, shares: Array) -> Average:
        """If the term were `step` higher in every row, with the rows weighted by `shares`."""
        shift = step / self.matrix.spread[term]
        chances, gradient = self.likelihood.average(self.scores + shift * self.weights[:, [term + 1]], shares)
        gradient[:, :, term + 1] += gradient[:, :, 0] * shift
        return Average(chances, self.likelihood.by_parameter(gradient))

    def probability(self, average: Average, levels: Sequence[int]) -> Estimate:
        """Of any of these levels. Its interval is found in log-odds, so that it stays between 0 and 1."""
        value, gradient = average.of(levels)
        value = float(np.clip(value, 0, 1))
        inside = np.clip(value, 1e-12, 1 - 1e-12)
        reach = Z_95 * self.error(gradient) / (inside * (1 - inside))
        low, high = expit(logit(inside) + np.array([-reach, reach])).tolist()
        return Estimate(value, min(low, value), max(high, value))

    def difference(self, before: Average, after: Average, levels: Sequence[int]) -> Estimate:
        """The change in the probability of these levels.

        The delta method's interval is symmetric. Where that would carry a probability past 0 or 1, the two
        probabilities' own intervals are combined instead (MOVER, by Zou and Donner).
        """
        (start, from_gradient), (end, to_gradient) = before.of(levels), after.of(levels)
        change, reach = end - start, Z_95 * self.error(to_gradient - from_gradient)
        if reach <= min(end, 1 - end, start, 1 - start):
            return Estimate(change, change - reach, change + reach)
        errors = self.error(from_gradient) * self.error(to_gradient)
        correlation = np.clip(from_gradient @ self.covariance @ to_gradient / (errors or np.inf), -1, 1)

        def combined(one: float, other: float) -> float:
            return max(0.0, float(one**2 + other**2 - 2 * correlation * one * other)) ** 0.5

        first, second = self.probability(before, levels), self.probability(after, levels)
        down = combined(second.value - second.low, first.high - first.value)
        up = combined(second.high - second.value, first.value - first.low)
        return Estimate(change, max(change - down, -1), min(change + up, 1))


def fit(matrix: Matrix, y: NDArray[np.int8], factors: Sequence[str], kind: Kind) -> FactorModel:
    """`factors` names the factor of each term."""
    plain = FAMILIES[kind](matrix.x, y, matrix.counts)
    best = plain.newton()
    separating = [] if best.converged else separating_factors(plain, best.beta, factors)
    if not separating and (best.converged or (best := plain.maximise(best.beta)).converged):
        return FactorModel(matrix, plain, best, [])
    penalised = replace(plain, firth=True)
    if not (best := penalised.maximise()).converged:
        if separating and plain.totals.min() < 2:
            raise InputError(
                "factor_outcomes.no_fit", factors=[name for group in separating for name in group]
            )
        raise InputError("factor_advice.no_fit")
    # A maximum too flat to find is treated as separation by all the factors together.
    return FactorModel(matrix, penalised, best, separating or [tuple(dict.fromkeys(factors))])
