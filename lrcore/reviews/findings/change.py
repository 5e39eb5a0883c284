"""Whether a share has moved between two periods, and which subjects and products moved it.

Only the test of the whole can claim a change. Subjects and products are looked at after it has, so that
their number adds no false claims.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from lrcore.reviews.findings.shares import Floats, Measure, Places

FALSE_CLAIMS = 0.04  # a little under one in twenty, since the normal curve only approximates counts
_MOST_NAMED = 3
_PART_WORTH_NAMING = 0.2


def direction(measure: Measure, before: Places, after: Places) -> int:
    """1 if the share clearly rose, -1 if it clearly fell, and 0 otherwise."""
    old, new = measure.values[before], measure.values[after]
    inverse = 1 / len(old) + 1 / len(new)
    # The model's bias cancels, except as far as one period leans on the model more than the other.
    bias = measure.errors[after].mean() - measure.errors[before].mean()
    error = np.sqrt(np.concatenate([old, new]).var() * inverse + bias**2)
    move = new.mean() - old.mean()
    return int(np.sign(move)) if abs(move) - inverse / 2 > _critical(2) * error else 0


def moved_subjects(names: tuple[str, ...], counts: Places, reviews: Places, sign: int) -> tuple[str, ...]:
    """`counts` has a row for each period, and in it the reviews that complain of each subject."""
    old, new = counts / reviews[:, None]
    pooled = counts.sum(axis=0) / reviews.sum()
    error = np.sqrt(pooled * (1 - pooled) * (1 / reviews).sum())
    move = sign * (new - old)
    clear = (move > _critical(np.count_nonzero(pooled)) * error) & (move >= _PART_WORTH_NAMING * move.max())
    return _largest(names, np.where(clear, move, 0))


def moved_products(
    names: list[str], products: Places, values: Floats, periods: tuple[Places, Places], sign: int
) -> tuple[str, ...]:
    """Those that account for clearly more of the move than their volume would, if all had moved alike."""
    reviews = np.array([np.bincount(products[rows], minlength=len(names)) for rows in periods])
    sums = np.array([np.bincount(products[rows], values[rows], len(names)) for rows in periods])
    totals = reviews.sum(axis=1, keepdims=True)
    means = sums.sum(axis=1, keepdims=True) / totals
    # A product adds to the move by getting worse, or by being bad and selling more.
    parts = sign * np.diff((sums - reviews * means[0]) / totals, axis=0)[0]
    excess = sign * np.diff((sums - reviews * means) / totals, axis=0)[0]
    spread = np.array([[values[rows].var()] for rows in periods])
    error = np.sqrt((spread * reviews * (1 - reviews / totals) / totals**2).sum(axis=0))
    clear = (excess > _critical(np.count_nonzero(reviews.sum(axis=0))) * error) & (error > 0)
    clear &= parts >= _PART_WORTH_NAMING * parts.sum()
    return _largest(names, np.where(clear, parts, 0))


def _critical(tests: int | np.intp) -> float:
    return float(-ndtri(FALSE_CLAIMS / max(tests, 1)))


def _largest(names: Sequence[str], sizes: Floats) -> tuple[str, ...]:
    places = np.argsort(-sizes, kind="stable")[:_MOST_NAMED].tolist()
    return tuple(names[place] for place in places if sizes[place] > 0)
