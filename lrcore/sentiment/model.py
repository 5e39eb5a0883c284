"""A trained review model. It needs nothing else to score, explain, or say what it has learned."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.card import Card
from lrcore.sentiment.memory import recognised
from lrcore.sentiment.rule import Probabilities, Rule
from lrcore.sentiment.scorer import Scorer

Origin = Literal["starter", "on_starter", "alone"]


@dataclass(frozen=True, eq=False)
class Model:
    """Of two classes, the second is the positive one."""

    classes: tuple[str, ...]
    scorer: Scorer
    rule: Rule
    card: Card
    origin: Origin
    prior: tuple[float, ...]  # the share of each class that the probabilities assume
    learned: NDArray[np.uint64]  # hashes of the reviews, the starter's included

    @property
    def is_starter(self) -> bool:
        """Taught or not: `card.answers` tells."""
        return self.origin == "starter"

    @property
    def rule_statement(self) -> Message:
        return self.rule.statement(self.classes)

    def probabilities(self, texts: Sequence[str], progress: Progress = no_progress) -> Probabilities:
        """A row for each text and a column for each class. A text without a known word gets NaN."""
        scores, known = self.scorer.scores(texts, progress)
        return np.where(known[:, None], self.rule.probabilities(scores), np.nan)

    def guesses(self, texts: Sequence[str]) -> Probabilities:
        """Probabilities for every text, known words or not, so that no hard row escapes a measurement."""
        return self.rule.probabilities(self.scorer.scores(texts)[0])

    def has_learned(
        self, texts: Sequence[str], prints: NDArray[np.uint64] | None = None
    ) -> NDArray[np.bool_]:
        """The texts that cannot test this model. Their fingerprints save time."""
        return recognised(self.learned, texts, prints)
