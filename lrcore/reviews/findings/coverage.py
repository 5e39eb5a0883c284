"""The dates that an export covers for every rating.

A scraper that takes the latest thousand reviews of each rating reaches back a month for five stars and a year
for one. Before that month the file holds only bad reviews, which says nothing of the customers.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import gammaln

from lrcore.reviews.findings.shares import Places
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE

Mask = NDArray[np.bool_]
Integers = NDArray[np.int64]

_CHANCE = 1e-5  # that an even export lacks a rating for so long
_NEAR_THE_CAP = 0.8  # of the commonest rating's number, since a cap cuts the commonest first
_SMALLEST_CAP = 50
_MOST_VALUES = 11
# By days and reviews, the longest runs that really happen: a week of only bad ones, and months without any.
_ONLY_BAD, _NONE_BAD, _ANY_RUN = (7, 0), (60, 500), (0, 0)


def outside_coverage(reviews: pd.DataFrame) -> Mask:
    """The reviews from dates for which some rating was not exported.

    Each has a `day` as a number, a `rating` class, and codes for its `stars`, `product` and `export`.
    """
    reviews = reviews.reset_index(drop=True)
    days = reviews["day"].to_numpy()
    outside = np.zeros(len(reviews), dtype=bool)
    for first, last in _windows(reviews):
        outside |= (days < first) | (days > last)
    ratings = reviews["rating"]
    if outside.any() and {POSITIVE, NEGATIVE} & set(ratings.unique()) - set(ratings[~outside].unique()):
        return np.ones_like(outside)  # No date has both.
    products = reviews.groupby("product").indices.values()
    stars = reviews["stars"].to_numpy()
    for rows in map(np.asarray, products if len(products) > 1 else ()):
        for capped in _capped(stars[rows]):
            outside[rows] |= days[rows] < _start(days[rows], capped, _CHANCE / len(products))
    return outside


def _windows(reviews: pd.DataFrame) -> Iterator[tuple[float, float]]:
    days = reviews["day"].to_numpy()
    good, bad = ((reviews["rating"] == name).to_numpy() for name in (POSITIVE, NEGATIVE))
    if not good.any() or not bad.any():
        return
    exports = reviews["export"].to_numpy()
    are_apart = not np.isin(exports[bad], exports[good]).any()
    yield _start(days, good), -_start(-days, good, shortest=_ANY_RUN if are_apart else _ONLY_BAD)
    shortest = _ANY_RUN if are_apart else _NONE_BAD
    yield _start(days, bad, shortest=shortest), -_start(-days, bad, shortest=shortest)
    for capped in _capped(reviews["stars"].to_numpy()):
        yield _start(days, capped), np.inf


def _capped(stars: Places) -> list[Mask]:
    """The reviews of each rating that is common enough to have met a cap."""
    if len(stars) <= _SMALLEST_CAP or np.count_nonzero(counts := np.bincount(stars)) > _MOST_VALUES:
        return []
    return [
        stars == each for each in np.flatnonzero(counts >= max(_NEAR_THE_CAP * counts.max(), _SMALLEST_CAP))
    ]


def _start(
    days: Integers, chosen: Mask, chance: float = _CHANCE, shortest: tuple[int, int] = _ANY_RUN
) -> float:
    """The first whole day of the chosen reviews, if they set in too suddenly for chance. Otherwise -inf.

    This is Fisher's exact test of the reviews before that day against as many after it.
    """
    first = days[chosen].min()
    is_before = days < first
    before = int(is_before.sum())
    if not before or first - days.min() < shortest[0] or before < shortest[1]:
        return -np.inf
    later = days[~is_before]
    place = min(before, len(later)) - 1
    is_next = ~is_before & (days <= np.partition(later, place)[place])
    after, hits = is_next.sum(), (is_next & chosen).sum()
    if _log_orders(after, hits) - _log_orders(before + after, hits) > np.log(chance):
        return -np.inf
    # A cap falls somewhere within its day.
    return float(first + (days[chosen].max() > first))


def _log_orders(count: np.integer, taken: np.integer) -> float:
    return float(gammaln(count + 1) - gammaln(count - taken + 1))
