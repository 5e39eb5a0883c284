"""What a training found out. It holds no weight and no text, and is enough to judge any C and any rule."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrcore.sentiment.calibration import Calibration
from lrcore.sentiment.card import Card
from lrcore.sentiment.model import Model
from lrcore.sentiment.predictions import Predictions
from lrcore.sentiment.rule import Rule, plain_rule
from lrcore.sentiment.settings import Settings


@dataclass(frozen=True, eq=False)
class Candidate:
    """One C and penalty. F1 is the mean over classes, and held-out rows have no part in it."""

    c: float
    l1_ratio: float
    fold_f1: tuple[float, ...]
    # These three are of plain logistic regression, with no starter and no calibration: on the rows that it
    # learned, and then cross-validated.
    training_f1: float
    alone_f1: float
    log_loss: float
    calibration: Calibration
    scores: NDArray[np.float32]  # for every review, from a fit that had not seen it

    @property
    def f1(self) -> float:
        return float(np.mean(self.fold_f1))

    @property
    def f1_spread(self) -> float:
        return float(np.std(self.fold_f1, ddof=1))


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The arrays have an entry for each distinct review.

    Where the candidates build on the starter, the reviews that it had learned are in no choice and no figure.
    """

    settings: Settings
    classes: tuple[str, ...]
    fingerprints: NDArray[np.uint64]
    labels: NDArray[np.intp]
    held_out: NDArray[np.bool_]
    starter_learned: NDArray[np.bool_]
    starter_f1: float | None  # on the candidates' rows; None if they do not build on the starter
    candidates: tuple[Candidate, ...]

    @cached_property
    def best(self) -> Candidate:
        """Among those whose F1 is within one standard error of the highest, the lowest log loss."""
        highest = max(self.candidates, key=lambda each: each.f1)
        enough = highest.f1 - highest.f1_spread / np.sqrt(len(highest.fold_f1))
        return min((each for each in self.candidates if each.f1 >= enough), key=lambda each: each.log_loss)

    @property
    def prior(self) -> tuple[float, ...]:
        """The share of each class among the rows that calibrated the candidates."""
        counts = np.bincount(self.labels[~self.held_out & ~self.starter_learned])
        shares = np.ones(len(counts)) if self.settings.balance_classes else counts
        return tuple((shares / shares.sum()).tolist())

    def candidate(self, c: float, l1_ratio: float) -> Candidate:
        return next(each for each in self.candidates if (each.c, each.l1_ratio) == (c, l1_ratio))

    def predictions(self, candidate: Candidate) -> Predictions:
        """Out of fold and held out together."""
        return self._predictions(candidate, np.ones_like(self.held_out))

    def out_of_fold(self, candidate: Candidate) -> Predictions:
        """For making choices, such as a threshold."""
        return self._predictions(candidate, ~self.held_out)

    def test(self, candidate: Candidate) -> Predictions:
        """For reporting: the held-out reviews or, if there are none, all of them out of fold."""
        return self._predictions(candidate, self.held_out if self.held_out.any() else ~self.held_out)

    def suggested_rule(self, candidate: Candidate) -> Rule:
        choosing = self.out_of_fold(candidate)
        return self._plain_rule.suited_to(choosing.labels, choosing.probabilities)

    def card(self, candidate: Candidate, rule: Rule) -> Card:
        card = Card(len(self.labels), candidate.c, candidate.l1_ratio, bool(self.held_out.any()))
        return card.measured(self.test(candidate), rule)

    def with_rule(self, model: Model, rule: Rule) -> Model:
        """A model from this evaluation under another threshold or band, with its card measured again."""
        test = self.test(self.candidate(model.card.c, model.card.l1_ratio))
        return replace(model, rule=rule, card=model.card.measured(test, rule))

    @property
    def _plain_rule(self) -> Rule:
        return plain_rule(len(self.classes), self.settings.one_vs_rest)

    def _predictions(self, candidate: Candidate, chosen: NDArray[np.bool_]) -> Predictions:
        rows = chosen & ~self.starter_learned
        p = self._plain_rule.probabilities(candidate.scores[rows])
        return Predictions(self.classes, self.fingerprints[rows], self.labels[rows], p)
