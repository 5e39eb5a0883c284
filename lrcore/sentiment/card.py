"""How a model was made, how well it did on reviews that it was not fitted to, and what that is good for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from lrcore.evaluation.metrics import ClassScore, Estimate, proportion
from lrcore.messages import Message
from lrcore.sentiment.predictions import Predictions
from lrcore.sentiment.rule import Rule

FEW_TO_TEST = 30
Grade = Literal["good", "fair", "screen", "weak", "unknown"]
_FAIR_SKILL, _GOOD_SKILL, _FAIR_PRECISION, _GOOD_PRECISION = 0.5, 0.75, 0.6, 0.75
_SCREENING_PRECISION = 0.2  # Below this, one reads more than five reviews to find one.


@dataclass(frozen=True)
class Card:
    rows: int
    c: float
    l1_ratio: float
    held_out: bool  # otherwise the scores are cross-validated
    accuracy: Estimate = Estimate(0.0, 0.0, 1.0)
    per_class: tuple[ClassScore, ...] = ()
    found: tuple[float, ...] = ()  # of each class, by the verdict or by a mark to check by hand
    answers: int = 0  # taught since the scores were measured

    def measured(self, predictions: Predictions, rule: Rule) -> "Card":
        metrics = predictions.metrics(rule)
        return replace(
            self, accuracy=metrics.accuracy, per_class=metrics.per_class, found=predictions.found(rule)
        )

    @property
    def tested(self) -> int:
        return sum(score.support for score in self.per_class)

    @property
    def grade(self) -> Grade:
        if any(0 < score.precision < _SCREENING_PRECISION for score in self.per_class):
            return "weak"
        skill = self._skill([score.recall for score in self.per_class])
        if skill >= _FAIR_SKILL:
            precision = min(score.precision for score in self.per_class)
            if precision < _FAIR_PRECISION:
                return "screen"
            return "good" if skill >= _GOOD_SKILL and precision >= _GOOD_PRECISION else "fair"
        if min(score.support for score in self.per_class) < FEW_TO_TEST:
            return "unknown"
        return "screen" if self.found and self._skill(self.found) >= _FAIR_SKILL else "weak"

    @property
    def advice(self) -> Message:
        """The grade in a sentence, for pages, reports and the command line alike."""
        return Message(f"card.{self.grade}")

    def _skill(self, recalls: Sequence[float]) -> float:
        """From 0, guessing, to 1. By the low end of each recall, so few rows cannot earn a good word."""
        pairs = zip(recalls, self.per_class, strict=True)
        mean = fmean(proportion(recall * score.support, score.support).low for recall, score in pairs)
        chance = 1 / len(recalls)
        return (mean - chance) / (1 - chance)
