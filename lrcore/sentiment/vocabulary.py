"""Texts to a sparse matrix of counts. Term i has two columns: 2i as it stands, 2i + 1 when negated."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.terms import NO_TERM, Recipe, Terms, word_keys
from lrcore.text.folding import batches
from lrcore.threads import in_threads

FEWEST_REVIEWS = 2
_BATCH_CHARACTERS = 500_000


@dataclass(frozen=True, eq=False)
class Vocabulary:
    recipe: Recipe
    keys: NDArray[np.uint64]

    @cached_property
    def _index(self) -> pd.Index:
        index = pd.Index(self.keys)
        index.get_indexer(index[:1])  # Builds the hash table now, before threads race to do it.
        return index

    def columns(self, terms: Terms) -> NDArray[np.intp]:
        """The column of each of `terms.keys`; negative where the term is unknown."""
        places = self._index.get_indexer(pd.Index(terms.keys.ravel(), copy=False))
        return 2 * places.reshape(terms.keys.shape) + terms.negated

    def count(self, terms: Terms, columns: NDArray[np.intp]) -> csr_array:
        return _count(self.recipe, terms, columns, 2 * len(self.keys))


def learn_vocabulary(
    texts: Sequence[str],
    recipe: Recipe,
    stop_words: Sequence[str],
    most: int,
    progress: Progress = no_progress,
    fewest: int = FEWEST_REVIEWS,
) -> tuple[Vocabulary, csr_array]:
    """The terms that are in `fewest` texts or more, commonest first, and the texts' counts of them."""

    def count_alone(batch: Sequence[str]) -> tuple[NDArray[np.uint64], csr_array]:
        terms = recipe.terms(batch)
        places, keys = pd.factorize(terms.keys.ravel())
        columns = 2 * places.reshape(terms.keys.shape) + terms.negated
        return keys, _count(recipe, terms, columns, 2 * len(keys))

    parts, done = [], 0
    for keys, counts in in_threads(count_alone, batches(texts, _BATCH_CHARACTERS)):
        parts.append((keys, counts))
        done += counts.shape[0]
        progress(done / len(texts), Message("training.counting"))

    places, keys = pd.factorize(np.concatenate([keys for keys, _ in parts]))
    places_in = np.split(places, np.cumsum([len(keys) for keys, _ in parts[:-1]], dtype=int))
    reviews = np.zeros(len(keys), dtype=np.int64)
    for own, (_, counts) in zip(places_in, parts, strict=True):
        reviews[own] += np.bincount(counts.indices // 2, minlength=len(own))
    reviews[(keys == NO_TERM) | np.isin(keys, word_keys(stop_words))] = 0
    kept = np.flatnonzero(reviews >= fewest)
    kept = kept[np.argsort(-reviews[kept], kind="stable")[:most]]
    rank = np.full(len(keys), -1, dtype=np.int32)
    rank[kept] = np.arange(len(kept))
    blocks = [_renumbered(parts.pop(0)[1], rank[own], 2 * len(kept)) for own in places_in]
    return Vocabulary(recipe, keys[kept]), vstack(blocks, format="csr")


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


def _renumbered(counts: csr_array, rank: NDArray[np.int32], width: int) -> csr_array:
    columns = 2 * rank[counts.indices >> 1] + (counts.indices & 1)
    kept = np.flatnonzero(columns >= 0)
    bounds = np.searchsorted(kept, counts.indptr).astype(np.int32)
    return csr_array((counts.data[kept], columns[kept], bounds), shape=(counts.shape[0], width))
