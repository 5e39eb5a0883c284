"""Every C and penalty, cross-validated, and the choice among them."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.evaluation.metrics import share
from lrcore.messages import Message, Progress
from lrcore.sentiment.rule import Rule
from lrcore.sentiment.scaling import design, learn_scaling
from lrcore.sentiment.settings import L1_RATIOS, Settings
from lrcore.sentiment.solver import Problem, solve
from lrcore.sentiment.terms import Recipe
from lrcore.threads import MOST_THREADS, in_threads, one_blas_thread

_TEMPERS = np.geomspace(0.5, 2, 15)
_CELLS_IN_FLIGHT = 160_000_000  # Each thread copies the counts; this keeps all copies under 2 GB.
_NO_FOLD = -1


@dataclass(frozen=True, eq=False)
class Candidate:
    """`weights` are fitted to every training row. `scores` come from the fold that had not seen the row."""

    c: float
    l1_ratio: float
    training_f1: float
    fold_f1: NDArray[np.float64]
    log_loss: float
    temper: float  # the factor on all scores that calibrates them best
    scores: NDArray[np.float32]
    weights: NDArray[np.floating]

    @property
    def f1(self) -> float:
        return float(self.fold_f1.mean())


@dataclass(frozen=True, eq=False)
class Search:
    counts: csr_array
    labels: NDArray[np.intp]
    class_count: int
    folds: NDArray[np.intp]
    settings: Settings

    @property
    def grid(self) -> list[tuple[float, float]]:
        return list(itertools.product(L1_RATIOS[self.settings.penalty], self.settings.cs))

    def row_weights(self, labels: NDArray[np.intp]) -> NDArray[np.float32]:
        balanced = len(labels) / self.class_count / np.bincount(labels)[labels]
        return (balanced if self.settings.balance_classes else np.ones(len(labels))).astype(np.float32)

    def scaling(self, fold: int = _NO_FOLD) -> csr_array:
        labels = np.where(self.folds == fold, -1, self.labels)
        return learn_scaling(Recipe(self.settings.recipe), self.counts, labels, self.class_count)

    def run(self, progress: Progress) -> tuple[csr_array, tuple[Candidate, ...]]:
        """The scaling learned from all rows, and a candidate for each point of the grid."""
        scaling, folds = self.scaling(), [_NO_FOLD, *range(self.folds.max() + 1)]
        fits, total = itertools.count(1), len(folds) * len(self.grid)

        def tick() -> None:
            done = next(fits)
            progress(done / total, Message("training.fitting", done=done, total=total))

        def path(fold: int) -> list[NDArray[np.floating]]:
            return self._path(fold, scaling if fold == _NO_FOLD else self.scaling(fold), tick)

        threads = int(np.clip(_CELLS_IN_FLIGHT // max(self.counts.nnz, 1), 1, MOST_THREADS))
        with one_blas_thread():
            weights, *scores = in_threads(path, folds, threads)
        points = zip(self.grid, weights, zip(*scores, strict=True), strict=True)
        return scaling, tuple(self._candidate(*point, fit, by_fold) for point, fit, by_fold in points)

    def _path(self, fold: int, scaling: csr_array, tick: Callable[[], None]) -> list[NDArray[np.floating]]:
        """At each point of the grid, all rows' scores without this fold; with no fold, the weights."""
        inside, outside = np.flatnonzero(self.folds != fold), np.flatnonzero(self.folds == fold)
        rows, unseen = design(self.counts, scaling, inside), design(self.counts, scaling, outside)
        labels, many = self.labels[inside], self.class_count > 2
        targets = (labels[:, None] == np.arange(0 if many else 1, self.class_count)).astype(np.float32)
        use_softmax = many and not self.settings.one_vs_rest
        results = []
        for l1_ratio in L1_RATIOS[self.settings.penalty]:
            problem = Problem(rows, targets, self.row_weights(labels), l1_ratio, use_softmax)
            weights = problem.start()
            for c in self.settings.cs:
                weights = solve(problem, c, weights)
                scores = np.empty((len(self.labels), targets.shape[1]), dtype=np.float32)
                scores[inside], scores[outside] = rows @ weights, unseen @ weights
                results.append(weights if fold == _NO_FOLD else scores)
                tick()
        return results

    def _candidate(
        self, l1_ratio: float, c: float, weights: NDArray[np.floating], by_fold: tuple[NDArray, ...]
    ) -> Candidate:
        scores, row_weights = np.empty_like(by_fold[0]), self.row_weights(self.labels)
        in_fold = [self.folds == fold for fold in range(len(by_fold))]
        for unseen, fold_scores in zip(in_fold, by_fold, strict=True):
            scores[unseen] = fold_scores[unseen]
        # F1 is that of the verdicts which the model would give, favouring a rare class.
        rule, f1 = Rule(self.settings.one_vs_rest), []
        rule = rule.suited_to(self.labels, rule.probabilities(scores))
        for unseen, fold_scores in zip(in_fold, by_fold, strict=True):
            predictions = rule.predictions(rule.probabilities(fold_scores))
            f1.append([_macro_f1(self.labels[rows], predictions[rows]) for rows in (~unseen, unseen)])

        def log_loss(temper: float) -> float:
            p = rule.probabilities(temper * scores)[np.arange(len(scores)), self.labels]
            return float(np.average(-np.log(np.maximum(p, 1e-15)), weights=row_weights))

        training_f1, fold_f1 = np.transpose(f1)
        temper = float(min(_TEMPERS, key=log_loss))
        return Candidate(
            c, l1_ratio, float(training_f1.mean()), fold_f1, log_loss(1), temper, scores, weights
        )


def choose(candidates: tuple[Candidate, ...]) -> Candidate:
    """Among those whose F1 is within one standard error of the best, the best calibrated."""
    best = max(candidates, key=lambda candidate: candidate.f1)
    noise = best.fold_f1.std(ddof=1) / np.sqrt(len(best.fold_f1))
    return min((each for each in candidates if each.f1 >= best.f1 - noise), key=lambda each: each.log_loss)


def _macro_f1(labels: NDArray[np.intp], predictions: NDArray[np.intp]) -> float:
    true = np.bincount(labels)
    hits = np.bincount(labels, weights=labels == predictions)
    return float(share(2 * hits, true + np.bincount(predictions, minlength=len(true))).mean())
