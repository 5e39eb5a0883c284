"""The stretch of periods in which a series stood clearly apart from its other periods.

Every stretch is tried: those that last to the end are steps, and the others episodes. As in `change.py`, each
product is compared with itself. The chance of a false claim is shared among all the series and stretches, as
Bonferroni does, so it does not grow with their number.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lrcore.reviews.findings.periods import FEWEST_REVIEWS
from lrcore.reviews.findings.shares import Floats, Places
from lrcore.reviews.findings.significance import Clustering, chance, deviance

_FOR_STEPS = 0.7  # of the chance of a false claim; the rest is for episodes
_EPISODES = (*range(1, 13), 16, 23, 32)  # lengths, in periods
_LOWEST_RATE = 1e-6


@dataclass(frozen=True)
class Stretch:
    """The periods from `start` to before `stop`."""

    series: int
    start: int
    stop: int


@dataclass(frozen=True, eq=False)
class Timeline:
    """Each review's day and product, and each day's period and block. All are numbered from 0, in order."""

    days: Places
    products: Places
    periods: Places
    blocks: Places

    @cached_property
    def reviews(self) -> sparse.csr_array:
        """(products, days)"""
        return self.by_product(np.ones(len(self.days)))

    def by_product(self, values: Floats) -> sparse.csr_array:
        shape = self.products.max() + 1, len(self.periods)
        return sparse.csr_array((values, (self.products, self.days)), shape)

    @cached_property
    def stretches(self) -> tuple[Places, Places]:
        """Their starts and stops. The steps come first."""
        count = self.periods[-1] + 1
        episodes = [(start, start + size) for size in _EPISODES for start in range(1, count - size)]
        starts, stops = np.array([*((start, count) for start in range(1, count)), *episodes]).T
        return starts, stops

    def inside(self, by_day: Floats | sparse.csr_array) -> Floats:
        """Sums over each stretch, for each row."""
        days = np.arange(len(self.periods))
        by_period = sparse.csr_array(by_day) @ sparse.csr_array((np.ones(len(days)), (days, self.periods)))
        running = np.pad(by_period.toarray().cumsum(axis=1), ((0, 0), (1, 0)))
        return running[:, self.stretches[1]] - running[:, self.stretches[0]]


def turns_of_all(timeline: Timeline, values: sparse.csr_array, level: float) -> list[list[Stretch]]:
    """Of series that run over all the products, as the share or the faults do. `values` is (series, reviews).

    For each series that turned: its best step and its best episode, where clear. The clearest come first.
    """
    count = len(timeline.days)
    owners, days = (
        sparse.csr_array((np.ones(count), (np.arange(count), each)))
        for each in (timeline.products, timeline.days)
    )
    sizes = timeline.reviews.sum(axis=1).clip(1)
    means, squares = ((each @ owners).toarray() / sizes for each in (values, values**2))
    rates, variances = _rates(means, squares, sizes)
    excess = (values @ days).toarray() - means @ timeline.reviews
    inside = timeline.inside(timeline.reviews)
    parts = inside / sizes[:, None]
    weights = inside * (1 - parts)
    # One 2 × 2 table with the variance and the skew of all the products' tables together.
    variance = np.maximum(variances @ weights, 1e-12)
    part, rate = variances @ (weights * parts) / variance, (variances * rates) @ weights / variance
    by_day = timeline.reviews.sum(axis=0)[None]
    return _clear(timeline, excess, variances @ timeline.reviews, by_day, variance, part, rate, level)


def turns_of_each(timeline: Timeline, values: Floats, products: Places, level: float) -> list[list[Stretch]]:
    """Of one series within each of `products`. A stretch's `series` is a place among them."""
    reviews, sums = (each[products].toarray() for each in (timeline.reviews, timeline.by_product(values)))
    sizes = reviews.sum(axis=1, keepdims=True)
    means = sums.sum(axis=1, keepdims=True) / sizes
    rates, variances = _rates(means, np.bincount(timeline.products, values**2)[products, None] / sizes, sizes)
    part = timeline.inside(reviews) / sizes
    variance = variances * sizes * part * (1 - part)
    return _clear(
        timeline, sums - means * reviews, variances * reviews, reviews, variance, part, rates, level
    )


def _rates(means: Floats, squares: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """With the variance of one review. A model's values vary more than 0s and 1s, and may average below 0."""
    variances = (squares - means**2).clip(0) * sizes / np.maximum(sizes - 1, 1)
    return means.clip(_LOWEST_RATE, 1 - _LOWEST_RATE), variances


def _clear(
    timeline: Timeline,
    excess: Floats,
    variances: Floats,
    reviews: Floats,
    variance: Floats,
    part: Floats,
    rate: Floats,
    level: float,
) -> list[list[Stretch]]:
    """The first three arrays are (series, days), and the others (series, stretches)."""
    inside, crowd = timeline.inside(reviews), timeline.inside(reviews**2)
    outside = reviews.sum(axis=1, keepdims=True) - inside
    other_crowd = (reviews**2).sum(axis=1, keepdims=True) - crowd
    day_size = (crowd * outside / inside.clip(1) + other_crowd * inside / outside.clip(1)) / (
        inside + outside
    )
    clustering = Clustering.of(excess, variances, reviews, timeline.blocks)
    part, rate = (each.clip(_LOWEST_RATE, 1 - _LOWEST_RATE) for each in (part, rate))
    size = variance / (part * (1 - part) * rate * (1 - rate))
    statistic = deviance(timeline.inside(excess), size, part, rate) / clustering.design_effect(day_size)
    is_tried = np.broadcast_to(np.minimum(inside, outside) >= FEWEST_REVIEWS, statistic.shape)

    starts, stops = timeline.stretches
    is_step, found = stops == stops[0], []
    for kind, share in ((is_step, _FOR_STEPS), (~is_step, 1 - _FOR_STEPS)):
        tried = np.where(is_tried & kind, statistic, 0)
        best, allowed = tried.argmax(axis=1), level * share / (np.sum(is_tried & kind) or 1)
        found.append((best, tried.max(axis=1), chance(tried.max(axis=1), clustering.freedom) < allowed))
    turns = [
        sorted(((sizes[series], best[series]) for best, sizes, is_clear in found if is_clear[series]))[::-1]
        for series in range(len(statistic))
    ]
    order = sorted((at for at, each in enumerate(turns) if each), key=lambda at: -turns[at][0][0])
    return [[Stretch(at, int(starts[best]), int(stops[best])) for _, best in turns[at]] for at in order]
