"""Whether a share has moved between two periods, product for product, and what moved it.

The test is Cochran, Mantel and Haenszel's, with each product as a stratum, so that selling more of a worse
product is not taken for a change in satisfaction. Only the test of the whole can claim a change. Subjects and
products are looked at after it has, so that their number adds no false claims.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtri

from lrcore.reviews.findings.shares import Floats, Measure, Places

FALSE_CLAIMS = 0.04  # a little under one in twenty, since the normal curve only approximates counts
_MOST_NAMED = 3
_MIX_MATTERS = 0.4  # of the move
_LEAST_OVERLAP = 0.5  # of the comparison's weight, that is left when only like is compared with like
_SMALLEST_PART = 0.2  # of the move, for a subject or product to be named


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each array has a row for the earlier and the later period, and a column for each product.

    They count the reviews, and sum their values, the values' squares and the model's errors.
    """

    reviews: Floats
    sums: Floats
    squares: Floats
    errors: Floats

    @classmethod
    def of(
        cls, measure: Measure, before: Places, after: Places, products: Places | None = None
    ) -> "Comparison":
        """`products` has a number for every row of the file."""
        rows = np.concatenate([before, after])
        strata = np.zeros(len(rows), np.intp) if products is None else products[rows]
        count = 1 if products is None else products.max() + 1
        cells, values = strata + count * (np.arange(len(rows)) >= len(before)), measure.values[rows]
        totals = (np.ones(len(rows)), values, values**2, measure.errors[rows])
        return cls(*(np.bincount(cells, each, 2 * count).reshape(2, count).astype(float) for each in totals))

    @property
    def pooled(self) -> "Comparison":
        """As if all were one product."""
        parts = (self.reviews, self.sums, self.squares, self.errors)
        return Comparison(*(each.sum(axis=1, keepdims=True) for each in parts))

    @cached_property
    def weights(self) -> Floats:
        """Mantel and Haenszel's: 0 for a product that only one period has."""
        return self.reviews.prod(axis=0) / np.maximum(self.reviews.sum(axis=0), 1)

    @cached_property
    def variances(self) -> Floats:
        """Of one review's value, within each product."""
        reviews = self.reviews.sum(axis=0)
        scatter = self.squares.sum(axis=0) - self.sums.sum(axis=0) ** 2 / np.maximum(reviews, 1)
        return scatter.clip(0) / np.maximum(reviews - 1, 1)

    @cached_property
    def shares(self) -> Floats:
        """Of both periods, at the same mix of products. A model's estimate below 0 means none, not fewer."""
        return self._means(self.sums).clip(0, 1)

    @property
    def move(self) -> float:
        return float(self.shares[1] - self.shares[0])

    @property
    def overlaps(self) -> bool:
        """The two periods are mostly about the same products."""
        return bool(self.weights.sum() >= _LEAST_OVERLAP * self.pooled.weights.sum())

    @property
    def mix_matters(self) -> bool:
        """The plain shares moved much more, or much less, than those at one mix."""
        plain = self.pooled.move
        return abs(plain - self.move) >= _MIX_MATTERS * max(abs(plain), abs(self.move))

    @cached_property
    def z(self) -> float:
        """With the continuity correction."""
        if not (weight := self.weights.sum()):
            return 0.0
        # The model's bias cancels, except as far as one period leans on the model more than the other.
        bias = np.diff(self._means(self.errors))[0]
        error = np.sqrt(self.weights @ self.variances / weight**2 + bias**2)
        return float(np.sign(self.move) * max(abs(self.move) - 0.5 / weight, 0) / error) if error else 0.0

    @property
    def direction(self) -> int:
        """1 if the share clearly rose, -1 if it clearly fell, and 0 otherwise."""
        return int(np.sign(self.z)) if abs(self.z) > _critical(2) else 0

    def _means(self, sums: Floats) -> Floats:
        return sums / np.maximum(self.reviews, 1) @ self.weights / (self.weights.sum() or 1)


def moved_subjects(reviews: Floats, complaints: Floats, sign: int) -> list[int]:
    """`complaints` has, for each subject, a table like `reviews` of those that complain about it."""
    tests = [Comparison(reviews, each, each, 0 * each) for each in complaints]
    moves = sign * np.array([each.move for each in tests])
    level = _critical(np.count_nonzero(complaints.sum(axis=(1, 2))))
    is_clear = sign * np.array([each.z for each in tests]) > level
    return _largest(np.where(is_clear & (moves >= _SMALLEST_PART * moves.max(initial=0)), moves, 0))


def moved_products(compared: Comparison) -> dict[int, float]:
    """Those that moved clearly further than the rest, each with its part of the whole move."""
    weights, total = compared.weights, compared.weights.sum()
    moves = np.diff(compared.sums / np.maximum(compared.reviews, 1), axis=0)[0] * compared.direction
    parts, others = weights * moves / (weights @ moves), total - weights
    with np.errstate(divide="ignore", invalid="ignore"):
        excess = moves - (weights @ moves - weights * moves) / others
        variance = np.maximum(compared.variances, weights @ compared.variances / total)
        error = np.sqrt(variance * (1 / weights + 1 / others))
    is_clear = excess > _critical(np.count_nonzero(weights)) * error
    named = _largest(np.where(is_clear & (parts >= _SMALLEST_PART), parts, 0))
    return {place: float(parts[place]) for place in named}


def _critical(tests: int | np.intp) -> float:
    return float(-ndtri(FALSE_CLAIMS / max(tests, 1)))


def _largest(sizes: Floats) -> list[int]:
    return [place for place in np.argsort(-sizes, kind="stable")[:_MOST_NAMED].tolist() if sizes[place] > 0]
