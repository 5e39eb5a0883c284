"""Texts to a sparse matrix of counts. Term i has two columns: 2i as it stands, 2i + 1 when negated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.terms import NO_TERM, Recipe, Terms, word_keys
from lrcore.text.folding import batches
from lrcore.threads import in_threads

FEWEST_REVIEWS = 2
_BATCH_CHARACTERS = 200_000
_KEYS_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class Vocabulary:
    recipe: Recipe
    keys: NDArray[np.uint64]

    @cached_property
    def _index(self) -> pd.Index:
        index = pd.Index(self.keys)
        index.get_indexer(index[:1])  # Builds the hash table now, before threads race to do it.
        return index

    def places(self, keys: NDArray[np.uint64]) -> NDArray[np.intp]:
        """Negative for an unknown key."""
        return self._index.get_indexer(pd.Index(keys, copy=False))

    def columns(self, terms: Terms) -> NDArray[np.intp]:
        """The column of each of `terms.keys`; negative where the term is unknown."""
        return 2 * self.places(terms.keys.ravel()).reshape(terms.keys.shape) + terms.negated

    def count(self, terms: Terms, columns: NDArray[np.intp]) -> csr_array:
        return _count(self.recipe, terms, columns, 2 * len(self.keys))


class _Batch(NamedTuple):
    """Some texts' counts of their own terms, as the three arrays of a sparse matrix."""

    keys: NDArray[np.uint64]
    reviews: NDArray[np.int32]  # how many hold each term
    values: NDArray[np.float32]
    columns: NDArray[np.int32]
    bounds: NDArray[np.int32]


def learn_vocabulary(
    texts: Sequence[str],
    recipe: Recipe,
    stop_words: Sequence[str],
    most: int,
    progress: Progress = no_progress,
    fewest: int = FEWEST_REVIEWS,
) -> tuple[Vocabulary, csr_array]:
    """The terms that are in `fewest` texts or more, commonest first, and the texts' counts of them."""

    def count_alone(batch: Sequence[str]) -> _Batch:
        terms = recipe.terms(batch)
        places, keys = pd.factorize(terms.keys.ravel())
        counts = _count(recipe, terms, 2 * places.reshape(terms.keys.shape) + terms.negated, 2 * len(keys))
        reviews = np.bincount(counts.indices // 2, minlength=len(keys)).astype(np.int32)
        values = counts.data if recipe.is_classic else np.broadcast_to(np.float32(1), counts.nnz)
        return _Batch(keys, reviews, values, counts.indices, counts.indptr)

    def report() -> None:
        progress(done / len(texts), Message("training.counting"))

    counted, done = [], 0
    for batch in in_threads(count_alone, batches(texts, _BATCH_CHARACTERS), waiting=report):
        counted.append(batch)
        done += len(batch.bounds) - 1
        report()
    keys, reviews = _common(counted, fewest, report)
    wanted = np.flatnonzero((keys != NO_TERM) & ~np.isin(keys, word_keys(stop_words)))
    kept = wanted[np.argsort(-reviews[wanted], kind="stable")[:most]]
    vocabulary = Vocabulary(recipe, keys[kept])
    return vocabulary, _joined(counted, vocabulary, int(reviews[kept].sum()), report)


def _common(
    counted: list[_Batch], fewest: int, report: Callable[[], None]
) -> tuple[NDArray[np.uint64], NDArray[np.floating]]:
    """The terms in `fewest` reviews or more, and in how many. Most terms are not, so go a share at a time."""
    shares, found = sum(len(batch.keys) for batch in counted) // _KEYS_AT_ONCE + 1, []
    share_of = [(batch.keys % np.uint64(shares)).astype(np.uint8) for batch in counted]
    for share in range(shares):
        report()
        chosen = [(batch, np.flatnonzero(of == share)) for batch, of in zip(counted, share_of, strict=True)]
        places, keys = pd.factorize(np.concatenate([batch.keys[own] for batch, own in chosen]))
        reviews = np.bincount(places, np.concatenate([batch.reviews[own] for batch, own in chosen]))
        found.append((keys[reviews >= fewest], reviews[reviews >= fewest]))
    return np.concatenate([keys for keys, _ in found]), np.concatenate([reviews for _, reviews in found])


def _joined(
    counted: list[_Batch], vocabulary: Vocabulary, cells: int, report: Callable[[], None]
) -> csr_array:
    """One matrix in the vocabulary's columns. It empties `counted` as it goes, to save memory."""
    values, columns, bounds = np.empty(cells, np.float32), np.empty(cells, np.int32), [np.zeros(1, np.int32)]
    while counted:
        report()
        batch, start = counted.pop(0), bounds[-1][-1]
        places = vocabulary.places(batch.keys).astype(np.int32)
        renumbered = 2 * places[batch.columns >> 1] + (batch.columns & 1)
        kept = np.flatnonzero(renumbered >= 0)
        columns[start : start + len(kept)] = renumbered[kept]
        values[start : start + len(kept)] = batch.values[kept]
        bounds.append(start + np.searchsorted(kept, batch.bounds[1:]).astype(np.int32))
    starts = np.concatenate(bounds)
    return csr_array((values, columns, starts), shape=(len(starts) - 1, 2 * len(vocabulary.keys)))


def _count(recipe: Recipe, terms: Terms, columns: NDArray[np.intp], width: int) -> csr_array:
    rows = terms.units.rows
    # One sort of (row, column) pairs packed into integers is several times quicker than SciPy's.
    cells = (rows << 32 | columns).ravel()
    cells.sort()
    cells = cells[np.searchsorted(cells, 0) : np.searchsorted(cells, rows[-1] << 32)]
    first = np.flatnonzero(np.diff(cells, prepend=-1))
    values = np.diff(first, append=len(cells)) if recipe.is_classic else np.ones(len(first), np.float32)
    cells = cells[first]
    bounds = np.searchsorted(cells, np.arange(rows[-1] + 1) << 32).astype(np.int32)
    matrix = (values.astype(np.float32, copy=False), cells.astype(np.int32), bounds)
    return csr_array(matrix, shape=(rows[-1], width))
