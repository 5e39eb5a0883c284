"""Softmax regression that tells whether a clause complains, praises or does neither.

It reads the clause's runs of characters, as the review model does, and its patterns. It is trained on
first use, from model-written clauses.
"""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from lrcore.reviews.subjects.examples import FILES, examples
from lrcore.reviews.subjects.patterns import holds, patterns
from lrcore.sentiment.cache import cached
from lrcore.sentiment.losses import Softmax
from lrcore.sentiment.problem import Problem
from lrcore.sentiment.ridge import ridge_path
from lrcore.sentiment.terms import Recipe, Terms
from lrcore.sentiment.vocabulary import Vocabulary, learn_vocabulary
from lrcore.threads import one_blas_thread

COMPLAINT, PRAISE, NEITHER = TONES = ("complaint", "praise", "neither")
SOURCES = (*FILES, *sorted(Path(__file__).parent.glob("*.py")))

# These were chosen on real reviews that docs/benchmarks.md does not report on.
_C = 12.0
_PATTERN_SIZE = 0.3  # A pattern's value in a row. The runs of characters together have a length near 1.7.
_MOST_TERMS = 200_000
# What is taken from a clause's log-odds of complaint when the rest of its review is all praise.
_AMID_PRAISE = 5.5
_RESERVATION_AMID_PRAISE = 2.0  # Happy customers do complain, with words such as these:
_RESERVATIONS = ("but", "a_bit", "not_very", "too")
# Likewise from its log-odds of praise, when the rest is all complaint.
_AMID_COMPLAINTS = 1.5
# And from those of complaint between an aside, such as "my old one" or "I was afraid", and praise.
_WITHIN_ASIDE = 7.0
_ASIDES = ("elsewhere", "worry")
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
        contentment = _contentment(alone, reviews)
        scores[:, 0] -= amid_praise * contentment**2
        scores[:, 1] -= _AMID_COMPLAINTS * (1 - contentment)
        scores[:, 0] -= _WITHIN_ASIDE * _within_aside(found, alone, reviews)
        return Softmax().probabilities(scores).astype(np.float32)


def tone_model() -> ToneModel:
    return cached("tone", SOURCES, train_tone_model, _model_bytes, _read_model)


def train_tone_model() -> ToneModel:
    table = examples()
    texts = table["text"].tolist()
    vocabulary, _ = learn_vocabulary(texts, Recipe(), (), _MOST_TERMS, fewest=1)
    terms = Recipe().terms(texts)
    term_rows = _term_rows(vocabulary, terms)
    rows = hstack([term_rows, _PATTERN_SIZE * patterns(terms.units)], format="csr")
    targets = (table["tone"].to_numpy()[:, None] == np.array(TONES)).astype(np.float32)
    problem = Problem(rows, targets, table["weight"].to_numpy(np.float32), Softmax())
    with one_blas_thread():
        (solution,) = ridge_path(problem, [_C])
    term_weights, pattern_weights = np.split(solution.weights, [term_rows.shape[1]])
    return ToneModel(vocabulary, term_weights, _PATTERN_SIZE * pattern_weights, solution.intercepts)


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


def _within_aside(
    found: csr_array, alone: NDArray[np.floating], reviews: NDArray[np.intp]
) -> NDArray[np.floating]:
    """How surely a clause is about something else, like the second in 之前在别家买过，很难吃，这家好吃."""
    opens = np.roll(holds(found, _ASIDES) * alone[:, 2], 1) * (np.diff(reviews, prepend=-1) == 0)
    closes = np.roll(holds(found, _RETURNS) * alone[:, 1], -1) * (np.diff(reviews, append=-1) == 0)
    return opens * closes * ~holds(found, _RETURNS)


def _model_bytes(model: ToneModel) -> bytes:
    file = io.BytesIO()
    np.savez(file, model.vocabulary.keys, model.term_weights, model.pattern_weights, model.intercepts)
    return file.getvalue()


def _read_model(content: bytes) -> ToneModel:
    with np.load(io.BytesIO(content)) as arrays:
        keys, *weights = arrays.values()
    return ToneModel(Vocabulary(Recipe(), keys), *weights)
