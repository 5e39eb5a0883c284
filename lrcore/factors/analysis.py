"""Each factor's effect, as an odds ratio and in percentage points, and the fit as a whole."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from lrcore.evaluation.metrics import Z_95, Estimate
from lrcore.factors.coding import Factor, Number, Term
from lrcore.factors.design import Design
from lrcore.factors.model import ChiSquare, Coefficient, FactorModel, fit
from lrcore.threads import one_blas_thread

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Effect:
    """`spread` is a number's standard deviation, and 1 for a level."""

    term: Term
    coefficient: Coefficient
    spread: float
    vif: float

    def step(self, per_sd: bool) -> float:
        return self.spread if per_sd else 1.0

    def odds_ratio(self, per_sd: bool = False) -> Estimate:
        return self.coefficient.odds_ratio(self.step(per_sd))

    @property
    def direction(self) -> str:
        if self.coefficient.p >= SIGNIFICANT:
            return "unclear"
        return "higher" if self.coefficient.estimate.value > 0 else "lower"


@dataclass(frozen=True)
class Goodness:
    chi_square: float
    degrees: int
    p: float
    mcfadden: float
    nagelkerke: float
    aic: float


@dataclass(frozen=True, eq=False)
class Regression:
    design: Design
    model: FactorModel
    effects: tuple[Effect, ...]
    tests: dict[str, ChiSquare]  # of each factor as a whole
    goodness: Goodness

    @property
    def intercept(self) -> float:
        matrix, beta = self.model.matrix, self.model.best.beta
        return float(beta[0] - beta[1:] @ (matrix.mean / matrix.spread))

    def effects_of(self, name: str) -> list[Effect]:
        return [self.effects[place] for place in self.design.places[name]]

    @property
    def strongest_first(self) -> list[str]:
        """The factors by weight of evidence, which no choice of unit or reference changes."""
        return sorted(self.tests, key=lambda name: (self.tests[name].p, -self.tests[name].chi_square))

    def points(self, effect: Effect, per_sd: bool) -> Estimate:
        """The effect as a difference in probability, averaged over the rows."""
        return self._points[effect.term][per_sd]

    @cached_property
    def _points(self) -> dict[Term, tuple[Estimate, Estimate]]:
        with one_blas_thread():
            return {effect.term: _differences(self, effect) for effect in self.effects}

    @cached_property
    def unadjusted(self) -> dict[Term, tuple[Coefficient, str]]:
        """Each term's coefficient with its factor alone in the model, on the same rows; and the method."""
        found = {}
        with one_blas_thread():
            for name, places in self.design.places.items():
                alone = fit(self.model.matrix.only(places), self.design.y, [name] * len(places))
                for own, place in enumerate(places):
                    found[self.design.terms[place]] = alone.coefficient(own), alone.method
        return found


@one_blas_thread()
def analyse(design: Design) -> Regression:
    model = fit(design.matrix, design.y, [term.factor for term in design.terms])
    vifs = design.matrix.inflation(list(design.places.values()))
    effects = tuple(
        Effect(term, model.coefficient(place), _spread(factor, term), vif)
        for factor, vif in zip(design.factors, vifs, strict=True)
        for place, term in zip(design.places[factor.name], factor.terms, strict=True)
    )
    # The kind of test that gave the terms their p-values, so that a factor of one term has a single p-value.
    test = model.likelihood_ratio_test if model.method == "firth_profile" else model.wald_test
    tests = {name: test(places) for name, places in design.places.items()}
    return Regression(design, model, effects, tests, _goodness(model))


def _spread(factor: Factor, term: Term) -> float:
    return factor.spread if isinstance(factor, Number) and term.level is None else 1.0


def _differences(analysis: Regression, effect: Effect) -> tuple[Estimate, Estimate]:
    """Per unit and per standard deviation."""
    design, model = analysis.design, analysis.model
    factor = design.factor(effect.term.factor)
    if effect.term.level is None:
        return _rise(analysis, factor, 1), _rise(analysis, factor, effect.spread)
    (before, from_gradient), (after, to_gradient) = (
        model.average(design.setting(factor, value)) for value in factor.compared(effect.term)
    )
    difference = _with_interval(after - before, model.error(to_gradient - from_gradient))
    return difference, difference


def _rise(analysis: Regression, factor: Factor, step: float) -> Estimate:
    """The mean change in probability if the number were `step` higher in every row that has it."""
    model, place = analysis.model, analysis.design.places[factor.name][0]
    shares = model.matrix.counts * ~np.isnan(factor.values)
    shares /= shares.sum()
    shift = step / model.matrix.spread[place]
    before, after = expit(model.scores), expit(model.scores + shift * model.best.beta[place + 1])
    slopes = shares * after * (1 - after)
    gradient = (slopes - shares * before * (1 - before)) @ model.matrix.x
    gradient[place + 1] += slopes.sum() * shift
    return _with_interval(float(shares @ (after - before)), model.error(gradient))


def _with_interval(difference: float, error: float) -> Estimate:
    return Estimate(difference, max(difference - Z_95 * error, -1), min(difference + Z_95 * error, 1))


def _goodness(model: FactorModel) -> Goodness:
    """Under Firth's method the test is on the penalised likelihood, and the rest on the plain one."""
    cases, terms = model.matrix.counts.sum(), len(model.matrix.mean)
    plain = replace(model.likelihood, firth=False)
    full, null = plain.value(model.best.beta), plain.newton(steps=0).objective
    gain = max(0.0, full - null)
    test = model.likelihood_ratio_test(range(terms)) if model.separating else ChiSquare.of(2 * gain, terms)
    return Goodness(
        **vars(test),
        mcfadden=gain / -null,
        nagelkerke=float(np.expm1(-2 * gain / cases) / np.expm1(2 * null / cases)),
        aic=2 * (terms + 1) - 2 * full,
    )
