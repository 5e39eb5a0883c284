"""Texts to scores:  score = intercept + Σ over parts of (counts · weights / length).

A model that stands alone has one part. One that builds on another holds that model's parts too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.scaling import lengths
from lrcore.sentiment.vocabulary import Vocabulary
from lrcore.text.folding import batches
from lrcore.text.units import CHARACTER, WORD
from lrcore.threads import in_threads

_BATCH_CHARACTERS = 100_000  # Small enough for the processor's cache.
_NOVELTY_SAMPLE = 2000  # texts


@dataclass(frozen=True, eq=False)
class Part:
    """A row for each column of the vocabulary: what it adds to a review's length, and to each score."""

    sizes: NDArray[np.float32]
    weights: NDArray[np.float32]

    def lengths(self, counts: csr_array) -> NDArray[np.floating]:
        return lengths(counts, self._precise[0])

    def scores(self, counts: csr_array) -> NDArray[np.float64]:
        return counts @ self._precise[1] / self.lengths(counts)[:, None]

    @cached_property
    def _precise(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Sums are taken in double precision, so that a score's parts add up to it in any order."""
        return self.sizes.astype(float) ** 2, self.weights.astype(float)


@dataclass(frozen=True, eq=False)
class Scorer:
    vocabulary: Vocabulary
    parts: tuple[Part, ...]
    intercepts: NDArray[np.float32]

    def scores(
        self, texts: Sequence[str], progress: Progress = no_progress
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Each text's scores, and whether it holds any word that the model knows."""
        scores, known = np.empty((len(texts), len(self.intercepts))), np.empty(len(texts), dtype=bool)
        done = 0

        def score(batch: Sequence[str]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
            terms = self.vocabulary.recipe.terms(batch)
            columns = self.vocabulary.columns(terms)
            rows_of_known = terms.units.rows[terms.units.is_content & (columns[0] >= 0)]
            has_words = np.bincount(rows_of_known, minlength=len(batch)) > 0
            counts = self.vocabulary.count(terms, columns)
            return self.intercepts + np.sum([part.scores(counts) for part in self.parts], axis=0), has_words

        for some, has_words in in_threads(score, batches(texts, _BATCH_CHARACTERS)):
            scores[done : done + len(some)], known[done : done + len(some)] = some, has_words
            done += len(some)
            progress(done / len(texts), Message("scoring.scoring"))
        return scores, known

    def novelty(self, texts: Sequence[str]) -> float:
        """How far these texts are from what was learned: the share of their words that it has never seen.

        Chinese has no spaces, so there each pair of neighbouring characters stands for a word.
        """
        terms = self.vocabulary.recipe.terms(texts[:: len(texts) // _NOVELTY_SAMPLE + 1])
        unknown, kinds = self.vocabulary.columns(terms) < 0, terms.units.kinds
        if self.vocabulary.recipe.is_classic:
            words = unknown[0, terms.units.is_content]
        else:
            opens_pair = (kinds == CHARACTER) & (np.roll(kinds, -1) == CHARACTER)
            words = np.concatenate([unknown[0, kinds == WORD], unknown[1, opens_pair]])
        return float(words.sum() / max(len(words), 1))

    def contributions(
        self,
        counts: csr_array,
        rows: NDArray[np.intp],
        columns: NDArray[np.intp],
        score: NDArray[np.intp] | int,
    ) -> NDArray[np.float64]:
        """What one count in each of these cells of `counts` adds to that score of its row."""
        each = (part.weights[columns, score] / part.lengths(counts)[rows] for part in self.parts)
        return sum(each, np.zeros(len(rows)))


def weighted_sum(scorers: Sequence[Scorer], factors: Sequence[float], shift: NDArray[np.floating]) -> Scorer:
    """One scorer whose score is exactly Σ factor × score + shift. It has the first one's recipe."""
    used = [(scorer, factor) for scorer, factor in zip(scorers, factors, strict=True) if factor]
    used = used or [(scorers[0], 0.0)]
    keys, places = _joined([scorer.vocabulary for scorer, _ in used])
    parts = []
    for (scorer, factor), own in zip(used, places, strict=True):
        columns = np.stack([2 * own, 2 * own + 1], axis=1).ravel()
        for part in scorer.parts:
            sizes = np.zeros(2 * len(keys), np.float32)
            weights = np.zeros((2 * len(keys), len(shift)), np.float32)
            sizes[columns], weights[columns] = part.sizes, factor * part.weights
            parts.append(Part(sizes, weights))
    intercepts = sum((factor * scorer.intercepts for scorer, factor in used), shift).astype(np.float32)
    return Scorer(Vocabulary(scorers[0].vocabulary.recipe, keys), tuple(parts), intercepts)


def _joined(vocabularies: Sequence[Vocabulary]) -> tuple[NDArray[np.uint64], list[NDArray[np.intp]]]:
    """Every key once, in order of appearance, and the place of each vocabulary's keys among them."""
    joined, places = vocabularies[0], [np.arange(len(vocabularies[0].keys))]
    for other in vocabularies[1:]:
        own = joined.places(other.keys)
        is_new = own < 0
        own[is_new] = len(joined.keys) + np.arange(is_new.sum())
        joined = Vocabulary(joined.recipe, np.concatenate([joined.keys, other.keys[is_new]]))
        places.append(own)
    return joined.keys, places
