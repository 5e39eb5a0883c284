"""One factor at a time: the rates seen in the table, and the model's probability at each value."""

from collections.abc import Sequence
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
class Curve:
    """Of one level of the outcome."""

    level: int
    observed: list[Tally]
    predicted: list[Estimate]


@dataclass(frozen=True)
class Profile:
    """For each of `values`, a curve has the mean probability if every row had that value."""

    factor: Factor
    values: Array
    curves: list[Curve]  # of yes alone, or else of every level


@one_blas_thread()
def profile(analysis: Regression, name: str) -> Profile:
    design, model = analysis.design, analysis.model
    factor = design.factor(name)
    observed = {level: tallies(design, factor, [level]) for level in design.outcome.shown_levels}
    values = curve_values(factor, [each.value for each in observed[1]])
    averages = [model.average(design.setting(factor, value)) for value in values]
    curves = [
        Curve(level, seen, [model.probability(average, [level]) for average in averages])
        for level, seen in observed.items()
    ]
    return Profile(factor, values, curves)


def curve_values(factor: Factor, including: list[float]) -> Array:
    """Every level, or a number's range without the outliers that would squeeze the picture."""
    if isinstance(factor, Category):
        return np.arange(len(factor.levels), dtype=float)
    ends = [*np.nanquantile(factor.values, (0.01, 0.99)), *including]
    low, high = (min(ends), max(ends)) if np.ptp(ends) else np.nanquantile(factor.values, (0, 1))
    return np.linspace(low, high, _CURVE_POINTS)


def tallies(design: Design, factor: Factor, levels: Sequence[int]) -> list[Tally]:
    """For each level of a category, or up to ten slices of a number. `levels` of the outcome are events."""
    given = ~np.isnan(factor.values)
    values, counts, y = factor.values[given], design.counts[given], np.isin(design.y[given], levels)
    if isinstance(factor, Category):
        group = values.astype(int)
    else:
        distinct, group = np.unique(values, return_inverse=True)
        if len(distinct) > _MOST_DOTS or (len(distinct) > 3 and np.bincount(group, counts).min() < 5):
            slices = int(np.clip(counts.sum() // _CASES_IN_A_DOT, 3, _MOST_DOTS))
            group = group_codes(values, group_edges(values, counts, slices))
    sums = (np.bincount(group, counts * each).tolist() for each in (1, y, values))
    return [
        Tally(total / cases, round(cases), round(events))
        for cases, events, total in zip(*sums, strict=True)
        if cases
    ]
