"""Texts to a sparse matrix of counts. Term i has two columns: 2i as it stands, 2i + 1 when negated."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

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
_KEYS_AT_ONCE = 2_000_000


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


class _Tally:
    """Batches of texts, each counted by its own terms, laid end to end.

    They are kept in a few large buffers, because the system gets back little of many small ones.
    """

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.rows = recipe, 0
        self.keys, self.reviews, self.columns, self.values = array("Q"), array("i"), array("i"), array("f")
        self.batches: list[tuple[int, int, NDArray[np.int32]]] = []  # first key, number of keys, row bounds

    def add(self, keys: NDArray[np.uint64], counts: csr_array) -> None:
        self.rows += counts.shape[0]
        self.batches.append((len(self.keys), len(keys), len(self.columns) + counts.indptr))
        self.keys.frombytes(keys.tobytes())
        self.reviews.frombytes(
            np.bincount(counts.indices >> 1, minlength=len(keys)).astype(np.int32).tobytes()
        )
        self.columns.frombytes(counts.indices.astype(np.int32, copy=False).tobytes())
        if self.recipe.is_classic:
            self.values.frombytes(counts.data.tobytes())

    def common(
        self, fewest: int, report: Callable[[], None]
    ) -> tuple[NDArray[np.uint64], NDArray[np.floating]]:
        """The terms in `fewest` reviews or more, and in how many. Most are not, so go a share at a time."""
        shares, found = len(self.keys) // _KEYS_AT_ONCE + 1, []
        share_of = np.asarray(self.keys).view(np.uint16)[::4] % shares  # Any 16 bits of a hash will do.
        for share in range(shares):
            report()
            chosen = np.flatnonzero(share_of == share)
            places, keys = pd.factorize(np.asarray(self.keys)[chosen])
            reviews = np.bincount(places, np.asarray(self.reviews)[chosen])
            found.append((keys[reviews >= fewest], reviews[reviews >= fewest]))
        return np.concatenate([keys for keys, _ in found]), np.concatenate([reviews for _, reviews in found])

    def as_counts(self, vocabulary: Vocabulary, report: Callable[[], None]) -> csr_array:
        """Renumbers the columns in place, drops the other terms, and gives up its buffers."""
        columns, values, bounds = np.asarray(self.columns), np.asarray(self.values), [np.zeros(1, np.intp)]
        for first, count, rows in self.batches:
            report()
            places = vocabulary.places(np.asarray(self.keys)[first : first + count]).astype(np.int32)
            cells, start = columns[rows[0] : rows[-1]], bounds[-1][-1]
            renumbered = 2 * places[cells >> 1] + (cells & 1)
            kept = np.flatnonzero(renumbered >= 0)
            columns[start : start + len(kept)] = renumbered[kept]
            if self.recipe.is_classic:
                values[start : start + len(kept)] = values[rows[0] + kept]
            bounds.append(start + np.searchsorted(kept, rows[1:] - rows[0]))
        del self.keys, self.reviews
        starts = np.concatenate(bounds).astype(np.int32)
        values = values[: starts[-1]] if self.recipe.is_classic else np.ones(starts[-1], np.float32)
        counts = csr_array(
            (values, columns[: starts[-1]].copy(), starts), (self.rows, 2 * len(vocabulary.keys))
        )
        if self.recipe.is_classic:
            # SciPy's `sign` and `power` would sort it in place, while other threads are reading it.
            counts.sum_duplicates()
        return counts


def learn_vocabulary(
    texts: Sequence[str],
    recipe: Recipe,
    stop_words: Sequence[str],
    most: int,
    progress: Progress = no_progress,
    fewest: int = FEWEST_REVIEWS,
) -> tuple[Vocabulary, csr_array]:
    """The terms that are in `fewest` texts or more, commonest first, and the texts' counts of them."""
    tally = _Tally(recipe)

    def count_alone(batch: Sequence[str]) -> tuple[NDArray[np.uint64], csr_array]:
        terms = recipe.terms(batch)
        places, keys = pd.factorize(terms.keys.ravel())
        return keys, _count(
            recipe, terms, 2 * places.reshape(terms.keys.shape) + terms.negated, 2 * len(keys)
        )

    def report() -> None:
        progress(tally.rows / len(texts), Message("training.counting"))

    for counted in in_threads(count_alone, batches(texts, _BATCH_CHARACTERS), waiting=report):
        tally.add(*counted)
        report()
    keys, reviews = tally.common(fewest, report)
    wanted = np.flatnonzero((keys != NO_TERM) & ~np.isin(keys, word_keys(stop_words)))
    vocabulary = Vocabulary(recipe, keys[wanted[np.argsort(-reviews[wanted], kind="stable")[:most]]])
    return vocabulary, tally.as_counts(vocabulary, report)


def _count(recipe: Recipe, terms: Terms, columns: NDArray[np.intp], width: int) -> csr_array:
    rows = terms.units.rows
    # One sort of (row, column) pairs packed into small integers is several times quicker than SciPy's.
    packed = np.uint32 if rows[-1] * width < 2**32 else np.uint64
    cells = (rows * width + columns)[(columns >= 0) & (rows < rows[-1])].astype(packed)
    cells.sort()
    is_first = np.ones(len(cells), dtype=bool)
    is_first[1:] = cells[1:] != cells[:-1]
    first = np.flatnonzero(is_first)
    values = np.diff(first, append=len(cells)) if recipe.is_classic else np.ones(len(first), np.float32)
    cells = cells[first]
    bounds = np.searchsorted(cells, (np.arange(rows[-1] + 1) * width).astype(packed)).astype(np.int32)
    matrix = (values.astype(np.float32, copy=False), (cells % packed(max(width, 1))).astype(np.int32), bounds)
    return csr_array(matrix, shape=(rows[-1], width))
