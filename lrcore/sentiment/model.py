"""A trained review model:  score = Σ count · weight / length + intercept."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lrcore.evaluation.metrics import ClassScore, Estimate, Metrics
from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.rule import Rule
from lrcore.sentiment.scaling import lengths
from lrcore.sentiment.vocabulary import Vocabulary
from lrcore.text.folding import batches
from lrcore.threads import in_threads

_BATCH_CHARACTERS = 100_000  # Small enough for the processor's cache.


@dataclass(frozen=True)
class Card:
    """How the model was made, and how well it did on reviews that it was not fitted to."""

    rows: int
    c: float
    l1_ratio: float
    held_out: bool  # otherwise the scores are cross-validated
    accuracy: Estimate
    per_class: tuple[ClassScore, ...]

    def measured(self, metrics: Metrics) -> "Card":
        return replace(self, accuracy=metrics.accuracy, per_class=metrics.per_class)


@dataclass(frozen=True, eq=False)
class Scorer:
    """`sizes` and `weights` have a row for each column of the vocabulary."""

    vocabulary: Vocabulary
    sizes: NDArray[np.float32]
    weights: NDArray[np.float32]
    intercepts: NDArray[np.float32]

    def scores(
        self, texts: Sequence[str], progress: Progress = no_progress
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Each text's scores, and whether it holds any word that the model knows."""
        scores, known = np.empty((len(texts), len(self.intercepts))), np.empty(len(texts), dtype=bool)
        weights, sizes, done = self.weights.astype(float), self.sizes.astype(float), 0

        def score(batch: Sequence[str]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
            terms = self.vocabulary.recipe.terms(batch)
            columns = self.vocabulary.columns(terms)
            counts = self.vocabulary.count(terms, columns)
            rows_of_known = terms.units.rows[terms.units.is_content & (columns[0] >= 0)]
            sums = counts @ weights / lengths(counts, sizes)[:, None]
            return sums + self.intercepts, np.bincount(rows_of_known, minlength=len(batch)) > 0

        for part, has_words in in_threads(score, batches(texts, _BATCH_CHARACTERS)):
            scores[done : done + len(part)], known[done : done + len(part)] = part, has_words
            done += len(part)
            progress(done / len(texts), Message("scoring.scoring"))
        return scores, known


@dataclass(frozen=True, eq=False)
class Model:
    """Of two classes, the second is the positive one."""

    classes: tuple[str, ...]
    scorer: Scorer
    rule: Rule
    card: Card

    def probabilities(self, texts: Sequence[str], progress: Progress = no_progress) -> NDArray[np.float64]:
        """A row for each text and a column for each class. A text without a known word gets NaN."""
        scores, known = self.scorer.scores(texts, progress)
        return np.where(known[:, None], self.rule.probabilities(scores), np.nan)

    def guesses(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Probabilities for every text, known words or not, so that no hard row escapes a measurement."""
        return self.rule.probabilities(self.scorer.scores(texts)[0])
