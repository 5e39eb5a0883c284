"""Logistic regression on the terms of some reviews, at a given C."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.messages import Progress, no_progress
from lrcore.sentiment.lasso import lasso_path
from lrcore.sentiment.losses import Array
from lrcore.sentiment.problem import Problem, Solution
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.ridge import ridge_path
from lrcore.sentiment.rule import Rule, plain_rule
from lrcore.sentiment.scaling import LazyDesign, design, learn_scaling, sizes
from lrcore.sentiment.scorer import Part, Scorer
from lrcore.sentiment.settings import L1_RATIOS, Settings
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import Vocabulary, learn_vocabulary
from lrcore.threads import one_blas_thread

_MOST_TERMS = 1_000_000
_MOST_WEIGHTS = 4_000_000


@dataclass(frozen=True, eq=False)
class Fitter:
    """Reviews that are counted once, and can then be fitted in any part."""

    settings: Settings
    vocabulary: Vocabulary
    counts: csr_array
    labels: NDArray[np.intp]
    class_count: int

    @classmethod
    def of(cls, reviews: Reviews, settings: Settings, progress: Progress = no_progress) -> "Fitter":
        recipe, class_count = Recipe(settings.recipe, settings.user_words), len(reviews.classes)
        most = min(_MOST_TERMS, _MOST_WEIGHTS // class_count)
        vocabulary, counts = learn_vocabulary(reviews.texts, recipe, settings.stop_words, most, progress)
        return cls(settings, vocabulary, counts, reviews.labels, class_count)

    @property
    def rule(self) -> Rule:
        return plain_rule(self.class_count, self.settings.one_vs_rest)

    def targets(self, rows: NDArray[np.bool_]) -> Array:
        return self.rule.scored(np.eye(self.class_count, dtype=np.float32))[self.labels[rows]]

    def row_weights(self, rows: NDArray[np.bool_]) -> Array:
        labels = self.labels[rows]
        balanced = len(labels) / self.class_count / np.bincount(labels)[labels]
        return (balanced if self.settings.balance_classes else np.ones(len(labels))).astype(np.float32)

    def path(self, learning: NDArray[np.bool_]) -> Iterator[Array]:
        """For each point of the settings' grid, every row's scores from a fit to the `learning` rows."""
        scaling = self._scaling(learning)
        rows, every = design(self.counts, scaling, np.flatnonzero(learning)), LazyDesign(self.counts, scaling)
        problem = Problem(rows, self.targets(learning), self.row_weights(learning), self.rule.loss)
        for l1_ratio in L1_RATIOS[self.settings.penalty]:
            for solution in _solve(problem, self.settings.cs, l1_ratio):
                yield every @ solution.weights + solution.intercepts

    def scorer(self, c: float, l1_ratio: float = 0.0, row_weights: Array | None = None) -> Scorer:
        """Fitted to every row."""
        every = np.ones(len(self.labels), dtype=bool)
        scaling = self._scaling(every)
        # The L1 solver picks out columns, so it needs the matrix itself.
        rows = (
            design(self.counts, scaling, np.flatnonzero(every))
            if l1_ratio
            else LazyDesign(self.counts, scaling)
        )
        row_weights = self.row_weights(every) if row_weights is None else row_weights.astype(np.float32)
        with one_blas_thread():
            (solution,) = _solve(
                Problem(rows, self.targets(every), row_weights, self.rule.loss), [c], l1_ratio
            )
        return Scorer(
            self.vocabulary, (Part(sizes(scaling), scaling @ solution.weights),), solution.intercepts
        )

    def _scaling(self, learning: NDArray[np.bool_]) -> csr_array:
        labels = np.where(learning, self.labels, -1)
        return learn_scaling(self.vocabulary.recipe, self.counts, labels, self.class_count)


def _solve(problem: Problem, cs: Sequence[float], l1_ratio: float) -> Iterator[Solution]:
    return lasso_path(problem, cs, l1_ratio) if l1_ratio else ridge_path(problem, cs)
