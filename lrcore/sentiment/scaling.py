"""What one occurrence of each term is worth, learned from training rows alone.

The result is a sparse map from the vocabulary's columns to the columns that are fitted.
"""

from copy import copy

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import FEWEST_REVIEWS
from lrcore.threads import checkpoint

# A negated term also counts against its plain self, so 不划算 is understood by a model that knows only 划算.
AGAINST = 0.5
_BLOCK_ROWS = 5000


def learn_scaling(recipe: Recipe, counts: csr_array, labels: NDArray[np.intp], class_count: int) -> csr_array:
    """Rows whose label is negative are left out."""
    present = counts.sign() if recipe.is_classic else counts
    in_class = present.T @ (labels[:, None] == np.arange(class_count)).astype(np.float32)
    reviews = in_class @ np.ones(class_count, np.float32)
    kept = np.flatnonzero(reviews >= FEWEST_REVIEWS)
    scales = inverse_frequency(reviews[kept], int((labels >= 0).sum()))
    if not recipe.is_classic:
        scales *= np.sqrt(_log_ratios(np.ascontiguousarray(in_class[kept].T)))
    return spread_over_negation(recipe, kept, scales, counts.shape[1])


def inverse_frequency(reviews: NDArray[np.number], total: int) -> NDArray[np.floating]:
    """IDF, smoothed as in scikit-learn."""
    return 1 + np.log((1 + total) / (1 + reviews))


def spread_over_negation(
    recipe: Recipe, kept: NDArray[np.intp], scales: NDArray[np.floating], width: int
) -> csr_array:
    """The map that gives each `kept` column its scale, and ties the plain ones to their negations."""
    fitted = np.arange(len(kept))
    tied = fitted[:0] if recipe.is_classic else fitted[kept % 2 == 0]
    values = np.concatenate([scales, -AGAINST * scales[tied]]).astype(np.float32)
    cells = np.array([np.concatenate([kept, kept[tied] + 1]), np.concatenate([fitted, tied])], dtype=np.int32)
    return csr_array((values, cells), shape=(width, len(kept)))


def sizes(scaling: csr_array) -> NDArray[np.float32]:
    """How much each column of the vocabulary adds to a review's length."""
    return np.sqrt(scaling.power(2).sum(axis=1))


def lengths(counts: csr_array, squared_sizes: NDArray[np.floating]) -> NDArray[np.floating]:
    """What a review's terms are divided by, so that long reviews do not outshout short ones."""
    # Counts of one are their own squares, which saves a copy of the largest array of all.
    squares = (counts if counts.data.max(initial=1) == 1 else counts.power(2)) @ squared_sizes
    return np.sqrt(np.where(squares > 0, squares, 1))


def design(counts: csr_array, scaling: csr_array, rows: NDArray[np.intp]) -> csr_array:
    """These rows as the solvers take them: scaled, and divided by their length."""
    # Filled block by block: stacking the blocks would hold the largest array of all twice.
    most = int((counts @ np.diff(scaling.indptr).astype(np.float32))[rows].sum(dtype=float))
    values, columns, bounds = np.empty(most, np.float32), np.empty(most, np.int32), [np.zeros(1, np.int32)]
    squared_sizes, end = sizes(scaling) ** 2, 0
    for some in np.array_split(rows, len(rows) // _BLOCK_ROWS + 1):
        checkpoint()
        chosen = counts[some]
        block = chosen @ scaling
        divisors = np.repeat(lengths(chosen, squared_sizes), np.diff(block.indptr))
        np.divide(block.data, divisors, out=values[end : end + block.nnz])
        columns[end : end + block.nnz] = block.indices
        bounds.append(end + block.indptr[1:])
        end += block.nnz
    return csr_array((values[:end], columns[:end], np.concatenate(bounds)), (len(rows), scaling.shape[1]))


class LazyDesign:
    """Multiplies like the `design` of every row, or its transpose, without the memory that it would take."""

    def __init__(self, counts: csr_array, scaling: csr_array) -> None:
        self.counts, self.scaling, self.transposed = counts, scaling, False
        self.divisors, self.dtype = lengths(counts, sizes(scaling) ** 2)[:, None], counts.dtype

    @property
    def T(self) -> "LazyDesign":
        other = copy(self)
        other.transposed = not self.transposed
        return other

    def __matmul__(self, dense: NDArray[np.floating]) -> NDArray[np.floating]:
        if self.transposed:
            return self.scaling.T @ (self.counts.T @ (dense / self.divisors))
        return self.counts @ (self.scaling @ dense) / self.divisors


def _log_ratios(in_class: NDArray[np.float32]) -> NDArray[np.float32]:
    """Naive Bayes: how much likelier a term is in one class than in the rest (Wang and Manning, 2012).

    `in_class` has a row for each class.
    """
    # One imagined occurrence, shared out by class size: equal shares would drown a small class.
    totals = in_class.sum(axis=1, keepdims=True)
    inside = in_class + (totals + 1) / (totals.sum() + len(totals))
    outside = in_class.sum(axis=0) + 1 - inside
    ratios = inside / outside * (outside.sum(axis=1, keepdims=True) / inside.sum(axis=1, keepdims=True))
    return np.log(np.maximum(ratios.max(axis=0), 1 / ratios.min(axis=0)).clip(1))
