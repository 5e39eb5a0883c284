"""Does one factor's effect depend on another? Answered by a second model, which adds their products.

The main model stays without them, so that each of its odds ratios still holds for the whole table.
"""

from dataclasses import dataclass, replace

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.factors.analysis import SIGNIFICANT
from lrcore.factors.coding import Category, Factor, Term, quantiles
from lrcore.factors.design import Design
from lrcore.factors.matrix import most_terms, standardised
from lrcore.factors.model import ChiSquare, Coefficient, fit
from lrcore.factors.profiles import curve_values
from lrcore.messages import InputError
from lrcore.numerics.links import Array
from lrcore.threads import one_blas_thread


@dataclass(frozen=True)
class Stratum:
    """The first factor at one `value` of the second. What the table has no rows for is None, or absent."""

    value: float
    predicted: list[Estimate | None]
    coefficients: dict[Term, Coefficient]


@dataclass(frozen=True)
class Interaction:
    first: Factor
    second: Factor
    test: ChiSquare
    method: str
    values: Array  # of the first factor
    strata: list[Stratum]
    equation: int  # whose event the strata predict

    def other_than(self, name: str) -> str | None:
        """The factor on which this one's effect clearly depends, if any."""
        pair = {self.first.name: self.second.name, self.second.name: self.first.name}
        return pair.get(name) if self.test.p < SIGNIFICANT else None


@one_blas_thread()
def interaction(design: Design, first_name: str, second_name: str, equation: int = 0) -> Interaction:
    first, second = design.factor(first_name), design.factor(second_name)
    outcome, main, names = design.outcome, len(design.terms), {"first": first_name, "second": second_name}
    size = main + len(first.terms) * len(second.terms)
    if first is second:
        raise InputError("factor_advice.same_factor")
    if size > most_terms(design.counts, outcome):
        raise InputError("factor_advice.large_interaction", **names)

    def products(one: Array, other: Array) -> Array:
        a = design.matrix.scaled(first.encode(one), design.places[first_name])
        b = design.matrix.scaled(second.encode(other), design.places[second_name])
        return (a[:, :, None] * b[:, None, :]).reshape(len(a), -1)

    blocks = [factor.encode(factor.values) for factor in design.factors]
    whole = standardised([*blocks, products(first.values, second.values)], design.counts)
    # A pair of levels that never occurs makes one product follow from the other terms.
    kept = whole.independent_terms()
    if len(kept) == main:
        raise InputError("factor_advice.no_interaction", **names)
    owners = [term.factor for term in design.terms] + [f"{first_name} × {second_name}"] * (len(kept) - main)
    model = fit(whole.only(kept), design.y, owners, outcome.kind)
    follows = np.linalg.solve(whole.correlation[np.ix_(kept, kept)], whole.correlation[kept])

    def terms_at(one: float, other: float) -> Array | None:
        """Every term, with the other factors at their means. None where the table cannot tell."""
        terms = np.append(design.matrix.mean, products(np.array([one]), np.array([other])))
        setting = design.setting(first, one) | design.setting(second, other)
        terms[list(setting)] = list(setting.values())
        scaled = (terms - whole.mean) / np.where(whole.spread > 0, whole.spread, 1)
        return terms[kept] if np.allclose(scaled[kept] @ follows, scaled, atol=1e-6) else None

    varied = [*design.places[first_name], *design.places[second_name], *range(main, len(kept))]
    values = curve_values(first, [])

    def probability(terms: Array) -> Estimate:
        average = model.average(dict(zip(varied, terms[varied], strict=True)))
        return model.probability(average, outcome.events[equation])

    def stratum(other: float) -> Stratum:
        points = [terms_at(value, other) for value in values]
        predicted = [None if terms is None else probability(terms) for terms in points]
        coefficients = {}
        for term in first.terms:
            start, end = (values[0], values[-1]) if term.level is None else first.compared(term)
            before, after = terms_at(start, other), terms_at(end, other)
            if before is not None and after is not None:
                units = end - start if term.level is None else 1
                for each in outcome.equations:
                    own = replace(term, outcome_level=outcome.compared_level(each))
                    coefficients[own] = model.contrast((after - before) / units, each)
        return Stratum(other, predicted, coefficients)

    test = model.likelihood_ratio_test(range(main, len(kept)))
    strata = list(map(stratum, _strata(second)))
    method = "firth_wald" if model.separating else "plain"
    return Interaction(first, second, test, method, values, strata, equation)


def _strata(factor: Factor) -> list[float]:
    """Every level, or a low, a middling and a high value of a number."""
    if isinstance(factor, Category):
        return list(range(len(factor.levels)))
    values = np.unique(quantiles(*factor.given, (0.1, 0.5, 0.9)))
    return (values if len(values) > 1 else np.nanquantile(factor.values, (0, 1))).tolist()
