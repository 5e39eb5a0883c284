"""Each factor's effect, as an odds ratio and in percentage points, and the fit as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.factors.coding import Factor, Number, Term
from lrcore.factors.design import Design
from lrcore.factors.model import Average, ChiSquare, Coefficient, FactorModel, fit
from lrcore.threads import one_blas_thread

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Effect:
    """`spread` is a number's standard deviation, and 1 for a level."""

    term: Term
    coefficient: Coefficient
    spread: float
    vif: float
    equation: int
    unit: float = 1.0  # a number's step

    def step(self, per_sd: bool) -> float:
        return self.spread if per_sd else self.unit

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
    effects: tuple[Effect, ...]  # one equation after another
    tests: dict[str, ChiSquare]  # of each factor as a whole
    goodness: Goodness

    @property
    def intercepts(self) -> list[Coefficient]:
        """Of each level but the first: the log-odds of reaching it if ordered, or else against the first."""
        return [self.model.intercept(score) for score in range(len(self.model.weights))]

    def effects_of(self, name: str, equation: int | None = None) -> list[Effect]:
        """In every equation, unless one is given."""
        equations = self.design.outcome.equations if equation is None else [equation]
        terms, places = len(self.design.terms), self.design.places[name]
        return [self.effects[each * terms + place] for each in equations for place in places]

    def strongest_effects(self, equation: int) -> list[Effect]:
        return [effect for name in self.strongest_first for effect in self.effects_of(name, equation)]

    @property
    def strongest_first(self) -> list[str]:
        """The factors by weight of evidence, which no choice of unit or reference changes."""
        return sorted(self.tests, key=lambda name: (self.tests[name].p, -self.tests[name].chi_square))

    def points(self, effect: Effect, per_sd: bool, levels: Sequence[int] = ()) -> Estimate:
        """The effect as a mean difference in the probability of its event, or of other `levels`."""
        before, *after = self._averages[effect.term.factor, effect.term.level]
        levels = levels or self.design.outcome.events[effect.equation]
        return self.model.difference(before, after[per_sd], levels)

    @cached_property
    def _averages(self) -> dict[tuple[str, str | None], tuple[Average, Average, Average]]:
        with one_blas_thread():
            return {(term.factor, term.level): _compared(self, term) for term in self.design.terms}

    @cached_property
    def unadjusted(self) -> dict[Term, tuple[Coefficient, str]]:
        """Each term's coefficient with its factor alone in the model, on the same rows; and the method."""
        return {term: each for coefficients, _ in self._alone.values() for term, each in coefficients.items()}

    @property
    def unadjusted_tests(self) -> dict[str, ChiSquare]:
        return {name: test for name, (_, test) in self._alone.items()}

    @cached_property
    def _alone(self) -> dict[str, tuple[dict[Term, tuple[Coefficient, str]], ChiSquare]]:
        design, found = self.design, {}
        with one_blas_thread():
            for name, places in design.places.items():
                alone = fit(design.matrix.only(places), design.y, [name] * len(places), design.outcome.kind)
                coefficients = {
                    effect.term: (alone.coefficient(at % len(places), effect.equation), alone.method)
                    for at, effect in enumerate(self.effects_of(name))
                }
                found[name] = coefficients, _whole_test(alone, range(len(places)))
        return found


@one_blas_thread()
def analyse(design: Design) -> Regression:
    outcome = design.outcome
    model = fit(design.matrix, design.y, [term.factor for term in design.terms], outcome.kind)
    vifs = design.matrix.inflation(list(design.places.values()))
    effects = tuple(
        Effect(
            replace(term, outcome_level=outcome.compared_level(equation)),
            model.coefficient(place, equation),
            _spread(factor, term),
            vif,
            equation,
        )
        for equation in outcome.equations
        for factor, vif in zip(design.factors, vifs, strict=True)
        for place, term in zip(design.places[factor.name], factor.terms, strict=True)
    )
    tests = {name: _whole_test(model, places) for name, places in design.places.items()}
    return Regression(design, model, effects, tests, _goodness(model))


def _whole_test(model: FactorModel, terms: Sequence[int]) -> ChiSquare:
    """The kind of test that gave the terms their p-values, so that a factor of one term has a single one."""
    return model.likelihood_ratio_test(terms) if model.method == "firth_profile" else model.wald_test(terms)


def _spread(factor: Factor, term: Term) -> float:
    return factor.spread if isinstance(factor, Number) and term.level is None else 1.0


def _compared(analysis: Regression, term: Term) -> tuple[Average, Average, Average]:
    """Before the term's change, after a change of one step, and after one of a standard deviation."""
    design, model = analysis.design, analysis.model
    factor = design.factor(term.factor)
    if term.level is not None or not isinstance(factor, Number):
        before, after = (model.average(design.setting(factor, value)) for value in factor.compared(term))
        return before, after, after
    # A number rises in every row that has it.
    counts = design.counts * ~np.isnan(factor.values)
    raised = partial(model.raised, design.places[factor.name][0], shares=counts / counts.sum())
    return raised(0), raised(factor.step), raised(_spread(factor, term))


def _goodness(model: FactorModel) -> Goodness:
    """Under Firth's method the test is on the penalised likelihood, and the rest on the plain one."""
    cases, terms = model.matrix.counts.sum(), len(model.matrix.mean)
    plain = replace(model.likelihood, firth=False)
    full, null = plain.value(model.best.beta), plain.newton(steps=0).objective
    gain = max(0.0, full - null)
    slopes = len(plain.places(range(terms)))
    test = model.likelihood_ratio_test(range(terms)) if model.separating else ChiSquare.of(2 * gain, slopes)
    return Goodness(
        **vars(test),
        mcfadden=gain / -null,
        nagelkerke=float(np.expm1(-2 * gain / cases) / np.expm1(2 * null / cases)),
        aic=2 * plain.size - 2 * full,
    )
