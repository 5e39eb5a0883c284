"""Labels beside the probabilities of a model that was not fitted to them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.evaluation.metrics import Metrics, measure, share
from lrcore.sentiment.reviews import NEGATIVE
from lrcore.sentiment.rule import Probabilities, Rule


@dataclass(frozen=True, eq=False)
class Predictions:
    """An entry for each review. Its fingerprint leads back to its text."""

    classes: tuple[str, ...]
    fingerprints: NDArray[np.uint64]
    labels: NDArray[np.intp]
    probabilities: Probabilities

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> "Predictions":
        return Predictions(self.classes, self.fingerprints[rows], self.labels[rows], self.probabilities[rows])

    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.labels, minlength=len(self.classes))

    def metrics(self, rule: Rule) -> Metrics:
        """Between praise and complaint, precision, recall and F1 are those of complaints."""
        focus = self.classes.index(NEGATIVE) if NEGATIVE in self.classes else 1
        return measure(self.labels, rule.predictions(self.probabilities), len(self.classes), focus)

    def found(self, rule: Rule) -> tuple[float, ...]:
        """The share of each class that gets the right verdict or is marked to check by hand."""
        seen = (rule.predictions(self.probabilities) == self.labels) | rule.doubtful(self.probabilities)
        return tuple(share(np.bincount(self.labels, seen, len(self.classes)), self.counts()).tolist())

    def cell(self, rule: Rule, true: int, predicted: int) -> "Predictions":
        """The reviews behind a cell of the confusion matrix, surest first."""
        rows = np.flatnonzero((self.labels == true) & (rule.predictions(self.probabilities) == predicted))
        return self.take(rows[np.argsort(-self.probabilities[rows, predicted], kind="stable")])
