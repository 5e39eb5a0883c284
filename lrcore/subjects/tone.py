"""Softmax regression that tells whether a clause complains, praises or does neither.

It reads the clause's runs of characters, as the review model does, and its patterns. It is trained on
first use, from model-written clauses.
"""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from lrcore.corpus.builtin import NO_OPINIONS, PHRASES, no_opinion_phrases, starter_phrases
from lrcore.paths import DATA
from lrcore.sentiment.cache import cached
from lrcore.sentiment.losses import Softmax
from lrcore.sentiment.problem import Problem
from lrcore.sentiment.ridge import ridge_path
from lrcore.sentiment.terms import Recipe, Terms
from lrcore.sentiment.vocabulary import Vocabulary, learn_vocabulary
from lrcore.subjects.patterns import TONE_WORDS, holds, patterns
from lrcore.text.clauses import split_clauses
from lrcore.threads import one_blas_thread

COMPLAINT, PRAISE, NEITHER = TONES = ("complaint", "praise", "neither")
CLAUSES = DATA / "clauses.csv"
SOURCES = (CLAUSES, PHRASES, NO_OPINIONS, TONE_WORDS, *sorted(Path(__file__).parent.glob("*.py")))

# These were chosen on real reviews that docs/benchmarks.md does not report on.
_C = 15.0
_PATTERN_SIZE = 0.25  # A pattern's value in a row. The runs of characters together have a length near 1.7.
_PHRASE_WEIGHT = 0.2
_MOST_TERMS = 200_000
# What is taken from a clause's log-odds of complaint when the rest of its review is all praise.
_AMID_PRAISE = 3.0
_RESERVATION_AMID_PRAISE = 1.2  # Happy customers do complain, with words such as these:
_RESERVATIONS = ("but", "a_bit", "not_very", "too")
# And what is taken after an aside such as "my old one" or "I was afraid", until the review returns from it.
_AFTER_ASIDE = 2.0
_ASIDES = ("elsewhere", "worry", "if")
_RETURNS = ("this", "but", "surprise")


@dataclass(frozen=True, eq=False)
class ToneModel:
    """The weights have a row for each feature, and a column for each of TONES."""

    vocabulary: Vocabulary
    term_weights: NDArray[np.float32]
    pattern_weights: NDArray[np.float32]
    intercepts: NDArray[np.float32]

    def probabilities(self, clauses: Terms, reviews: NDArray[np.intp]) -> NDArray[np.float32]:
        """A row for each clause. They come in reading order, and `reviews` tells whose each one is."""
        found = patterns(clauses.units)
        scores = _term_rows(self.vocabulary, clauses) @ self.term_weights
        scores += found @ self.pattern_weights + self.intercepts
        alone = Softmax().probabilities(scores)
        amid_praise = np.where(holds(found, _RESERVATIONS), _RESERVATION_AMID_PRAISE, _AMID_PRAISE)
        scores[:, 0] -= amid_praise * _contentment(alone, reviews)
        scores[:, 0] -= _AFTER_ASIDE * _follows_aside(found, alone, reviews)
        return Softmax().probabilities(scores).astype(np.float32)


def tone_model() -> ToneModel:
    return cached("tone", SOURCES, train_tone_model, _model_bytes, _read_model)


def train_tone_model() -> ToneModel:
    texts, labels, row_weights = _examples()
    vocabulary, _ = learn_vocabulary(texts, Recipe(), (), _MOST_TERMS, fewest=1)
    terms = Recipe().terms(texts)
    term_rows = _term_rows(vocabulary, terms)
    rows = hstack([term_rows, _PATTERN_SIZE * patterns(terms.units)], format="csr")
    problem = Problem(rows, np.eye(len(TONES), dtype=np.float32)[labels], row_weights, Softmax())
    with one_blas_thread():
        (solution,) = ridge_path(problem, [_C])
    term_weights, pattern_weights = np.split(solution.weights, [term_rows.shape[1]])
    return ToneModel(vocabulary, term_weights, _PATTERN_SIZE * pattern_weights, solution.intercepts)


def _examples() -> tuple[Sequence[str], NDArray[np.intp], NDArray[np.float32]]:
    """The written clauses. The starter's one-clause phrases and plain statements add to them."""
    with CLAUSES.open(encoding="utf-8", newline="") as file:
        examples = {row["text"]: (TONES.index(row["tone"]), 1.0) for row in csv.DictReader(file)}
    phrases = starter_phrases()
    for row in np.flatnonzero(np.bincount(split_clauses(phrases.texts).rows) == 1):
        examples.setdefault(phrases.texts[row], (phrases.labels[row], _PHRASE_WEIGHT))
    plain = no_opinion_phrases()
    for clause in split_clauses(plain).written(plain):
        examples.setdefault(clause, (TONES.index(NEITHER), _PHRASE_WEIGHT))
    labels, row_weights = zip(*examples.values(), strict=True)
    return list(examples), np.array(labels), np.array(row_weights, np.float32)


def _term_rows(vocabulary: Vocabulary, terms: Terms) -> csr_array:
    """Unknown terms count in a clause's length too, so a few known ones do not decide a long clause."""
    counts = vocabulary.count(terms, vocabulary.columns(terms))
    lengths = np.sqrt(np.bincount(terms.units.rows)[:-1], dtype=np.float32)
    counts.data /= np.repeat(lengths, np.diff(counts.indptr))
    return counts


def _contentment(alone: NDArray[np.floating], reviews: NDArray[np.intp]) -> NDArray[np.floating]:
    """From 0, where a review's other clauses all complain, to 1, where they all praise."""
    moods = alone[:, 1] - alone[:, 0]
    others = np.bincount(reviews, moods)[reviews] - moods
    return (1 + others / np.bincount(reviews)[reviews]) / 2


def _follows_aside(
    found: csr_array, alone: NDArray[np.floating], reviews: NDArray[np.intp]
) -> NDArray[np.floating]:
    """How surely a clause goes on about something else: 之前买过别家的，很难吃."""
    asides = holds(found, _ASIDES) * alone[:, 2]
    return np.roll(asides, 1) * ~holds(found, _RETURNS) * (np.diff(reviews, prepend=-1) == 0)


def _model_bytes(model: ToneModel) -> bytes:
    file = io.BytesIO()
    np.savez(file, model.vocabulary.keys, model.term_weights, model.pattern_weights, model.intercepts)
    return file.getvalue()


def _read_model(content: bytes) -> ToneModel:
    with np.load(io.BytesIO(content)) as arrays:
        keys, *weights = arrays.values()
    return ToneModel(Vocabulary(Recipe(), keys), *weights)
