"""What one occurrence of each term is worth, learned from training rows alone.

The result is a sparse map from the vocabulary's columns to the columns that are fitted.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import FEWEST_REVIEWS

# A negated term also counts against its plain self, so 不划算 is understood by a model that knows only 划算.
AGAINST = 0.5
_BLOCK_ROWS = 20_000


def learn_scaling(recipe: Recipe, counts: csr_array, labels: NDArray[np.intp], class_count: int) -> csr_array:
    """Rows whose label is negative are left out."""
    in_class = np.zeros((counts.shape[1], class_count), dtype=np.float32)
    for rows in _blocks(counts):
        present = counts[rows].sign() if recipe.is_classic else counts[rows]
        in_class += present.T @ (labels[rows, None] == np.arange(class_count)).astype(np.float32)
    kept = np.flatnonzero(in_class.sum(axis=1) >= FEWEST_REVIEWS)
    in_class = in_class[kept].astype(float)
    scales = 1 + np.log((1 + (labels >= 0).sum()) / (1 + in_class.sum(axis=1)))
    if not recipe.is_classic:
        scales *= np.sqrt(_log_ratios(in_class))
    return spread_over_negation(recipe, kept, scales, counts.shape[1])


def spread_over_negation(
    recipe: Recipe, kept: NDArray[np.intp], scales: NDArray[np.floating], width: int
) -> csr_array:
    fitted = np.arange(len(kept))
    tied = fitted[:0] if recipe.is_classic else fitted[kept % 2 == 0]
    values = np.concatenate([scales, -AGAINST * scales[tied]]).astype(np.float32)
    cells = np.array([np.concatenate([kept, kept[tied] + 1]), np.concatenate([fitted, tied])], dtype=np.int32)
    return csr_array((values, cells), shape=(width, len(kept)))


def sizes(scaling: csr_array) -> NDArray[np.float32]:
    """How much each column of the vocabulary adds to a review's length."""
    return np.sqrt(scaling.power(2).sum(axis=1))


def lengths(counts: csr_array, column_sizes: NDArray[np.floating]) -> NDArray[np.floating]:
    """What a review's terms are divided by, so that long reviews do not outshout short ones."""
    squares = (
        csr_array((counts.data**2, counts.indices, counts.indptr), counts.shape)
        @ column_sizes.astype(float) ** 2
    )
    return np.sqrt(np.where(squares > 0, squares, 1))


def design(counts: csr_array, scaling: csr_array, rows: NDArray[np.intp]) -> csr_array:
    """These rows as the solver takes them: scaled, divided by their length, and ending in a one."""
    # Filled block by block: stacking the blocks would hold the largest array of all twice.
    most = int((counts @ np.diff(scaling.indptr).astype(np.float32))[rows].sum(dtype=float)) + len(rows)
    values, columns, bounds = np.empty(most, np.float32), np.empty(most, np.int32), [np.zeros(1, np.int32)]
    column_sizes, end = sizes(scaling), 0
    for part in np.array_split(rows, len(rows) // _BLOCK_ROWS + 1):
        chosen = counts[part]
        block = chosen @ scaling
        block.data /= np.repeat(lengths(chosen, column_sizes).astype(np.float32), np.diff(block.indptr))
        block = hstack([block, csr_array(np.ones((len(part), 1), np.float32))], format="csr")
        values[end : end + block.nnz], columns[end : end + block.nnz] = block.data, block.indices
        bounds.append(end + block.indptr[1:])
        end += block.nnz
    shape = (len(rows), scaling.shape[1] + 1)
    return csr_array((values[:end], columns[:end], np.concatenate(bounds)), shape=shape)


def _blocks(counts: csr_array) -> list[slice]:
    return [slice(start, start + _BLOCK_ROWS) for start in range(0, counts.shape[0], _BLOCK_ROWS)]


def _log_ratios(in_class: NDArray[np.float64]) -> NDArray[np.float64]:
    """Naive Bayes: how much likelier a term is in one class than in the rest (Wang and Manning, 2012)."""
    # One imagined occurrence, shared out by class size: equal shares would drown a small class.
    shares = (in_class.sum(axis=0) + 1) / (in_class.sum() + in_class.shape[1])
    inside = in_class + shares
    outside = in_class.sum(axis=1, keepdims=True) - in_class + 1 - shares
    return np.abs(np.log(inside / inside.sum(axis=0) * outside.sum(axis=0) / outside)).max(axis=1)
