"""Odds ratios, the fit as a whole, and what a reader should be warned of."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import chdtrc

from lrcore.evaluation.metrics import Z_95, Estimate
from lrcore.factors.collinearity import HIGH_VIF, correlations, inflation, redundant_terms
from lrcore.factors.design import Design, Term
from lrcore.factors.likelihood import Fit, Likelihood, standardised
from lrcore.factors.separation import separating_factors
from lrcore.messages import InputError, Message
from lrcore.threads import one_blas_thread

SIGNIFICANT = 0.05
EVENTS_PER_TERM = 10
# Rows × terms². Profiling refits the model some thirty times a term; this much takes a few seconds.
_MOST_PROFILED = 500_000
_LARGEST_LOG = 700


@dataclass(frozen=True)
class Effect:
    """`coefficient` is in log-odds per unit. `spread` is the term's standard deviation."""

    term: Term
    coefficient: Estimate
    error: float
    p: float
    mean: float
    spread: float
    vif: float

    def step(self, per_sd: bool) -> float:
        return self.spread if per_sd and self.term.level is None else 1.0

    def odds_ratio(self, per_sd: bool = False) -> Estimate:
        logs = np.array([self.coefficient.value, self.coefficient.low, self.coefficient.high])
        return Estimate(*np.exp(np.clip(logs * self.step(per_sd), -_LARGEST_LOG, _LARGEST_LOG)).tolist())

    @property
    def direction(self) -> str:
        return "unclear" if self.p >= SIGNIFICANT else "higher" if self.coefficient.value > 0 else "lower"


@dataclass(frozen=True)
class Goodness:
    chi_square: float
    degrees: int
    p: float
    mcfadden: float
    nagelkerke: float
    aic: float


@dataclass(frozen=True, eq=False)
class Analysis:
    design: Design
    method: str  # plain, firth_profile or firth_wald
    effects: tuple[Effect, ...]
    typical_score: float  # the log-odds with every term at its mean
    goodness: Goodness
    warnings: tuple[Message, ...]

    @property
    def intercept(self) -> float:
        return self.typical_score - sum(each.coefficient.value * each.mean for each in self.effects)


@one_blas_thread()
def analyse(design: Design) -> Analysis:
    x, mean, spread = standardised(design.x)
    correlation = correlations(x)
    if redundant := redundant_terms(correlation):
        design = _without(design, redundant)
        x, mean, spread = standardised(design.x)
        correlation = correlations(x)
    factors = [term.factor for term in design.terms]
    likelihood, best, separating = _fit(Likelihood(x, design.y), factors)
    errors = likelihood.standard_errors(best.beta)
    method = (
        "plain"
        if not separating
        else "firth_profile"
        if x.size * len(mean) <= _MOST_PROFILED
        else "firth_wald"
    )
    vifs = inflation(correlation, factors)

    def effect(place: int, term: Term) -> Effect:
        beta, error, unit = best.beta[place + 1], errors[place + 1], float(spread[place])
        if method == "firth_profile":
            low, high, statistic = likelihood.profile(best, place + 1, error)
        else:
            low, high, statistic = beta - Z_95 * error, beta + Z_95 * error, (beta / error) ** 2
        coefficient = Estimate(*(float(each / unit) for each in (beta, low, high)))
        p = float(chdtrc(1, statistic))
        return Effect(term, coefficient, float(error / unit), p, float(mean[place]), unit, vifs[term.factor])

    effects = tuple(effect(place, term) for place, term in enumerate(design.terms))
    is_perfect = bool(separating) and np.array_equal(x @ best.beta > 0, design.y)
    warnings = tuple(_warnings(design, separating, is_perfect, vifs))
    return Analysis(design, method, effects, float(best.beta[0]), _goodness(likelihood, best), warnings)


def _fit(plain: Likelihood, factors: list[str]) -> tuple[Likelihood, Fit, list[tuple[str, ...]]]:
    """The plain fit if there is one. Otherwise Firth's, and the factors that made it necessary."""
    best = plain.climb()
    separating = [] if best.converged else separating_factors(plain, best.beta, factors)
    if not separating and (best.converged or (best := plain.maximise(best.beta)).converged):
        return plain, best, []
    penalised = replace(plain, firth=True)
    if not (best := penalised.maximise()).converged:
        raise InputError("factors.no_fit")
    # A maximum too flat to find is separation in all but name.
    return penalised, best, separating or [tuple(dict.fromkeys(factors))]


def _without(design: Design, redundant: dict[int, list[int]]) -> Design:
    terms = design.terms
    reasons = {
        terms[place].name: Message(
            "factors.redundant", others=list(dict.fromkeys(terms[each].factor for each in others))
        )
        for place, others in redundant.items()
    }
    kept = [place for place in range(len(terms)) if place not in redundant]
    return replace(
        design,
        x=design.x[:, kept],
        terms=tuple(terms[place] for place in kept),
        left_out=design.left_out | reasons,
    )


def _goodness(likelihood: Likelihood, best: Fit) -> Goodness:
    """Under Firth's method the test is on the penalised likelihood, and the rest on the plain one."""
    rows, size = likelihood.x.shape
    plain = replace(likelihood, firth=False)
    full, null = plain.value(best.beta), plain.climb(steps=0).objective
    baseline = likelihood.maximise(fixed=range(1, size)).objective if likelihood.firth else null
    chi_square, gain = max(0.0, 2 * (best.objective - baseline)), max(0.0, full - null)
    return Goodness(
        chi_square=chi_square,
        degrees=size - 1,
        p=float(chdtrc(size - 1, chi_square)),
        mcfadden=gain / -null,
        nagelkerke=float(np.expm1(-2 * gain / rows) / np.expm1(2 * null / rows)),
        aic=2 * size - 2 * full,
    )


def _warnings(
    design: Design, separating: list[tuple[str, ...]], is_perfect: bool, vifs: dict[str, float]
) -> Iterator[Message]:
    if separating:
        code = "factors.separation" if len(separating[0]) == 1 else "factors.joint_separation"
        yield Message(code, factors=[factor for group in separating for factor in group])
    if is_perfect and len(vifs) > sum(map(len, separating)):
        yield Message("factors.perfect")
    if overlapping := [
        Message("factors.with_vif", name=name, vif=vif) for name, vif in vifs.items() if vif >= HIGH_VIF
    ]:
        yield Message("factors.collinear", factors=overlapping)
    rows, terms = design.x.shape
    if (events := int(min(design.y.sum(), (~design.y).sum()))) < EVENTS_PER_TERM * terms:
        yield Message("factors.few_events", events=events, wanted=EVENTS_PER_TERM * terms)
    if rows < 0.8 * design.table_rows:
        yield Message("factors.many_gaps", share=1 - rows / design.table_rows)
