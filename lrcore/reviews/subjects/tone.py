"""Softmax regression that tells whether a clause complains, praises or does neither.

It reads the clause's runs of characters, as the review model does, and its patterns. It is trained on
first use, from model-written clauses.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from lrcore.reviews.subjects.examples import FILES, examples
from lrcore.reviews.subjects.patterns import holds, patterns
from lrcore.sentiment.cache import cached
from lrcore.sentiment.losses import Array, Softmax
from lrcore.sentiment.problem import Problem
from lrcore.sentiment.ridge import ridge_path
from lrcore.sentiment.scorer import Part, Scorer
from lrcore.sentiment.scorer_file import NUMBERS, array_bytes, member, opened, read_scorer, scorer_bytes
from lrcore.sentiment.terms import Recipe, Terms
from lrcore.sentiment.vocabulary import Vocabulary, learn_vocabulary
from lrcore.threads import one_blas_thread

COMPLAINT, PRAISE, NEITHER = TONES = ("complaint", "praise", "neither")
SOURCES = (*FILES, *sorted(Path(__file__).parent.glob("*.py")))

# These were chosen on real reviews that docs/benchmarks.md does not report on.
_C = 12.0
_PATTERN_SIZE = 0.3  # A pattern's value in a row. The runs of characters together have a length near 1.7.
_MOST_TERMS = 200_000
# Happy customers do complain, with words such as these:
_RESERVATIONS = ("but", "a_bit", "not_very", "too")
_ASIDES = ("elsewhere", "worry")  # such as "my old one" and "I was afraid"
_RETURNS = ("this", "but", "surprise")
_COMPLAINING = ("bad", "fault", "not good", "too", "a_bit", "middling", "cannot")
_LENGTHS, _USUAL_LENGTH = (2, 10), 4  # of a review, in clauses


class ContextWeights(NamedTuple):
    """What its review and its wording take from a clause's log-odds.

    `benchmarks.constants` searches for them. The optimum is flat, so what it prints may differ a little.
    """

    complaint_amid_praise: float = 7.0
    reservation_amid_praise: float = 1.5
    complaint_within_aside: float = 4.0
    praise_amid_complaints: float = 4.0
    complaint_that_is_lukewarm: float = 5.0
    complaint_without_verdict: float = 1.0
    # Of many clauses, one is likelier to look like a complaint by chance.
    complaint_in_long_review: float = 1.0


@dataclass(frozen=True, eq=False)
class ToneModel:
    """The weights have a row for each feature, and a column for each of TONES."""

    terms: Scorer  # for rows that are already divided by their length
    pattern_weights: NDArray[np.float32]

    def probabilities(self, clauses: Terms, reviews: NDArray[np.intp]) -> NDArray[np.float32]:
        """A row for each clause. They come in reading order, and `reviews` tells whose each one is."""
        return in_context(*self.read(clauses, reviews), ContextWeights())

    def read(self, clauses: Terms, reviews: NDArray[np.intp]) -> tuple[Array, Array]:
        """Each clause's scores on its own, and its context: a column for each of ContextWeights."""
        found = patterns(clauses.units)
        scores = _term_rows(self.terms.vocabulary, clauses) @ self.terms.parts[0].weights
        scores += found @ self.pattern_weights + self.terms.intercepts
        alone = Softmax().probabilities(scores)
        contentment, is_reservation = _contentment(alone, reviews), holds(found, _RESERVATIONS)
        context = (
            contentment**2 * ~is_reservation,
            contentment**2 * is_reservation,
            _within_aside(found, alone, reviews),
            1 - contentment,
            holds(found, ("middling",)),
            ~holds(found, _COMPLAINING),
            np.log(np.bincount(reviews)[reviews].clip(*_LENGTHS) / _USUAL_LENGTH),
        )
        return scores, np.column_stack(context)


def in_context(scores: Array, context: Array, weights: ContextWeights) -> NDArray[np.float32]:
    """The probability of each of TONES."""
    lowered = [PRAISE if name.startswith(PRAISE) else COMPLAINT for name in ContextWeights._fields]
    lowered_tone = np.eye(len(TONES))[[TONES.index(tone) for tone in lowered]]
    return Softmax().probabilities(scores - (context * weights) @ lowered_tone).astype(np.float32)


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
    part = Part(np.zeros(len(term_weights), np.float32), term_weights)
    return ToneModel(Scorer(vocabulary, (part,), solution.intercepts), _PATTERN_SIZE * pattern_weights)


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
    return scorer_bytes(model.terms, {"patterns": array_bytes(model.pattern_weights, NUMBERS)})


def _read_model(content: bytes) -> ToneModel:
    with opened(content) as archive:
        pattern_weights = np.frombuffer(member(archive, "patterns"), NUMBERS).reshape(-1, len(TONES))
        return ToneModel(read_scorer(archive), pattern_weights)
