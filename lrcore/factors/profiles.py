"""One factor at a time: the rates seen in the table, and the model's probability at each value."""

from dataclasses import dataclass

import numpy as np

from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.factors.analysis import Regression
from lrcore.factors.coding import Category, Factor
from lrcore.factors.design import Design
from lrcore.factors.groups import group_codes, group_edges
from lrcore.numerics.links import Array
from lrcore.threads import one_blas_thread

_CURVE_POINTS = 25
_CASES_IN_A_DOT = 30
_MOST_DOTS = 10


@dataclass(frozen=True)
class Tally:
    """The cases at one level, or around one value of a number."""

    value: float
    cases: int
    events: int

    @property
    def rate(self) -> Estimate:
        return proportion(self.events, self.cases)


@dataclass(frozen=True)
class Profile:
    """For each of `values`, `predicted` has the mean probability if every row had that value."""

    factor: Factor
    observed: list[Tally]
    values: Array
    predicted: list[Estimate]


@one_blas_thread()
def profile(analysis: Regression, name: str) -> Profile:
    design = analysis.design
    factor = design.factor(name)
    observed = tallies(design, factor)
    values = curve_values(factor, [each.value for each in observed])
    predicted = [analysis.model.probability(design.setting(factor, value)) for value in values]
    return Profile(factor, observed, values, predicted)


def curve_values(factor: Factor, including: list[float]) -> Array:
    """Every level, or a number's range without the outliers that would squeeze the picture."""
    if isinstance(factor, Category):
        return np.arange(len(factor.levels), dtype=float)
    ends = [*np.nanquantile(factor.values, (0.01, 0.99)), *including]
    low, high = (min(ends), max(ends)) if np.ptp(ends) else np.nanquantile(factor.values, (0, 1))
    return np.linspace(low, high, _CURVE_POINTS)


def tallies(design: Design, factor: Factor) -> list[Tally]:
    """For each level, or for each of up to ten slices of a number."""
    given = ~np.isnan(factor.values)
    values, counts, y = factor.values[given], design.counts[given], design.y[given]
    if isinstance(factor, Category):
        group = values.astype(int)
    else:
        distinct, group = np.unique(values, return_inverse=True)
        if len(distinct) > _MOST_DOTS or (len(distinct) > 3 and np.bincount(group, counts).min() < 5):
            slices = int(np.clip(counts.sum() // _CASES_IN_A_DOT, 3, _MOST_DOTS))
            group = group_codes(values, group_edges(values, slices))
    sums = (np.bincount(group, counts * each).tolist() for each in (1, y, values))
    return [
        Tally(total / cases, round(cases), round(events))
        for cases, events, total in zip(*sums, strict=True)
        if cases
    ]
