"""Each factor described at each level of the outcome, with the test that fits it.

Rows may stand for many cases. SciPy's rank tests and Welch's ANOVA take no counts, so they are written out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, fdtrc, gammaln

from lrcore.factors.analysis import SIGNIFICANT
from lrcore.factors.coding import Category, Factor, Number, mean_and_spread
from lrcore.factors.design import Design
from lrcore.factors.scales import known_order, listed_codes
from lrcore.numerics.links import Array
from lrcore.tables.column import NOT_GIVEN

MOST_FOR_SHAPIRO = 5000
MOST_SKEW = 0.5
FISHER_DRAWS = 9999

Group = tuple[Array, Array]  # values and their counts


@dataclass(frozen=True)
class GroupTest:
    name: str  # welch_t, welch_anova, mann_whitney, kruskal_wallis, chi_square, fisher or fisher_simulated
    statistic: float | None
    p: float


@dataclass(frozen=True)
class Summary:
    cases: int
    mean: float
    sd: float | None
    median: float
    q1: float
    q3: float


@dataclass(frozen=True)
class Described:
    """Each list has all cases first, then those of each level of the outcome."""

    factor: str
    shown_as: str  # counts, mean or median
    test: GroupTest | None
    counts: dict[str, list[int]]  # by a category's level
    summaries: list[Summary | None]  # of a number


def baseline(design: Design) -> list[Described]:
    return [_described(design, factor) for factor in design.factors]


def midranks(values: Array, counts: Array) -> Array:
    """Each row's rank among all cases. Equal values share the mean of their ranks."""
    places = np.unique(values, return_inverse=True)[1]
    ties = np.bincount(places, counts)
    return (ties.cumsum() - (ties - 1) / 2)[places]


def _described(design: Design, factor: Factor) -> Described:
    """A number with two values, such as sex written as 1 and 2, is counted like a category."""
    if isinstance(factor, Category):
        described = _counted(design, factor.name, factor.levels, factor.values.astype(int))
        if not known_order(factor.column):
            return described
        # Nothing is compared with the reference here, so on a scale it takes its own place.
        places = factor.places[listed_codes(factor.column)]
        levels = (factor.levels[int(place)] for place in places[~np.isnan(places)])
        return replace(described, counts={level: described.counts[level] for level in levels})
    if len(np.unique(factor.given[0])) > 2:
        return _number(design, factor)
    values, codes = np.unique(factor.values, return_inverse=True)
    return _counted(
        design, factor.name, [NOT_GIVEN if np.isnan(each) else f"{each:.15g}" for each in values], codes
    )


def _counted(design: Design, name: str, levels: Sequence[str], codes: NDArray[np.intp]) -> Described:
    table = np.zeros((len(levels), len(design.outcome.levels)), np.int64)
    np.add.at(table, (codes, design.y), design.counts.astype(np.int64))
    counts = {level: [sum(row), *row] for level, row in zip(levels, table.tolist(), strict=True)}
    return Described(name, "counts", _table_test(table), counts, [])


def _table_test(table: NDArray[np.int64]) -> GroupTest:
    """Pearson's χ² where Cochran's rule allows it: no expected count under 1, and at most a fifth under 5."""
    from scipy import stats

    pearson = stats.chi2_contingency(table.astype(float), correction=False)
    if pearson.expected_freq.min() >= 1 and (pearson.expected_freq < 5).mean() <= 0.2:
        return GroupTest("chi_square", float(pearson.statistic), float(pearson.pvalue))
    if table.shape == (2, 2):
        return GroupTest("fisher", None, float(stats.fisher_exact(table).pvalue))
    # SciPy's sampler keeps a number for each case, which a cross-table of a whole population cannot afford.
    if table.sum() > 10**7:
        return GroupTest("chi_square", float(pearson.statistic), float(pearson.pvalue))
    # fisher_exact's own simulation fails on a very small or a very large table.
    drawn = stats.random_table(table.sum(axis=1), table.sum(axis=0), seed=0).rvs(FISHER_DRAWS)
    as_unlikely = gammaln(drawn + 1).sum(axis=(1, 2)) >= gammaln(table + 1).sum() - 1e-7
    return GroupTest("fisher_simulated", None, float(as_unlikely.sum() + 1) / (FISHER_DRAWS + 1))


def _number(design: Design, factor: Number) -> Described:
    given = ~np.isnan(factor.values)
    rows = [given & (design.y == level) for level in range(len(design.outcome.levels))]
    everyone, *groups = [(factor.values[each], design.counts[each]) for each in (given, *rows)]
    filled = [group for group in groups if len(group[0])]
    is_normal = all(map(_is_normal, filled))
    test = None if len(filled) < 2 else _welch(filled) if is_normal else _rank_test(filled)
    summaries = [_summary(*group) if len(group[0]) else None for group in (everyone, *groups)]
    return Described(factor.name, "mean" if is_normal else "median", test, {}, summaries)


def _summary(values: Array, counts: Array) -> Summary:
    """Quartiles are interpolated, as NumPy and R do."""
    order, cases = values.argsort(), int(counts.sum())
    places, ends = (cases - 1) * np.array([0.5, 0.25, 0.75]), counts[order].cumsum()
    below, above = (values[order][np.searchsorted(ends, at(places), "right")] for at in (np.floor, np.ceil))
    mean, sd = mean_and_spread(values, counts) if cases > 1 else (float(values[0]), None)
    return Summary(cases, mean, sd, *(below + (above - below) * (places % 1)).tolist())


def _is_normal(group: Group) -> bool:
    """Shapiro–Wilk's p is not defined for a very large group, which is judged by its skewness."""
    from scipy.stats import shapiro

    values, counts = group
    if counts.sum() < 3 or not np.ptp(values):
        return False
    mean, sd = mean_and_spread(values, counts)
    scores = (values - mean) / sd
    if counts.sum() > MOST_FOR_SHAPIRO:
        return bool(abs(np.average(scores**3, weights=counts)) < MOST_SKEW)
    return bool(shapiro(np.repeat(scores, counts.astype(int))).pvalue >= SIGNIFICANT)


def _welch(groups: list[Group]) -> GroupTest:
    """With two groups, F is the square of Welch's t."""
    means, sds = np.transpose([mean_and_spread(*group) for group in groups])
    cases, k = np.array([counts.sum() for _, counts in groups]), len(groups)
    weights = cases / sds**2
    between = weights @ (means - np.average(means, weights=weights)) ** 2 / (k - 1)
    uneven = ((1 - weights / weights.sum()) ** 2 / (cases - 1)).sum() / (k**2 - 1)
    f = float(between / (1 + 2 * (k - 2) * uneven))
    p = float(fdtrc(k - 1, 1 / (3 * uneven), f))
    if k > 2:
        return GroupTest("welch_anova", f, p)
    return GroupTest("welch_t", float(np.sign(means[0] - means[1]) * f**0.5), p)


def _rank_test(groups: list[Group]) -> GroupTest:
    """Kruskal and Wallis's H, corrected for ties. With two groups, the square of Mann and Whitney's Z."""
    values, counts = map(np.concatenate, zip(*groups, strict=True))
    group = np.repeat(np.arange(len(groups)), [len(each) for each, _ in groups])
    ranks = midranks(values, counts) - (counts.sum() + 1) / 2
    sums = np.bincount(group, counts * ranks)
    h = float((counts.sum() - 1) * (sums**2 / np.bincount(group, counts)).sum() / (counts @ ranks**2))
    p = float(chdtrc(len(groups) - 1, h))
    if len(groups) > 2:
        return GroupTest("kruskal_wallis", h, p)
    return GroupTest("mann_whitney", float(np.sign(sums[0]) * h**0.5), p)
