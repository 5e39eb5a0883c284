"""From scores to probabilities to verdicts: one type of rule for two classes, and one for more.

Unless the user says otherwise, the verdict is the likeliest class, so it agrees with the probability beside
it. A rare class is seldom the likeliest: the rows that may belong to it are marked to check by hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

from lrcore.evaluation.decisions import Decision, suggest_band
from lrcore.messages import Message
from lrcore.sentiment.losses import Array, Loss, Sigmoid, Softmax
from lrcore.sentiment.reviews import class_name

NO_VERDICT = -1
RARE = 0.4  # of an equal share: under 20% of the rows, with two classes
WANTED_RECALL = 0.8
MOST_FALSE_ALARMS = 0.05
_SURE_ENOUGH = 0.6
_MOST_DOUBTFUL = 0.2

Probabilities = NDArray[np.float64]  # a row for each text and a column for each class


@dataclass(frozen=True)
class TwoClassRule:
    """There is one score: the log-odds of the second class."""

    decision: Decision = Decision()

    @property
    def loss(self) -> Loss:
        return Sigmoid()

    def scored(self, by_class: Array) -> Array:
        """Of a column for each class, the columns that have a score."""
        return by_class[..., 1:]

    def probabilities(self, scores: Array) -> Probabilities:
        return expit(scores.astype(float) * [-1, 1])

    def likeliest(self, scores: Array) -> NDArray[np.intp]:
        return (scores[:, 0] >= 0).astype(np.intp)

    def predictions(self, p: Probabilities) -> NDArray[np.intp]:
        return np.where(np.isnan(p[:, 0]), NO_VERDICT, self.decision.predict(p[:, 1]))

    def doubtful(self, p: Probabilities) -> NDArray[np.bool_]:
        return self.decision.doubtful(p[:, 1])

    def suited_to(self, labels: NDArray[np.intp], p: Probabilities) -> "TwoClassRule":
        """The same threshold, with the band that these out-of-fold probabilities suggest."""
        band = suggest_band(labels, p[:, 1], self.decision.threshold)
        first, second = _alerts(labels, p)
        low, high = min(band.doubt_low, second), max(band.doubt_high, 1 - first)
        return TwoClassRule(Decision(band.threshold, round(low, 4), round(high, 4)))

    def statement(self, classes: Sequence[str]) -> Message:
        first, second = map(class_name, classes)
        decision = self.decision
        values = {name: f"{100 * value:.4g}%" for name, value in vars(decision).items()}
        code = "rule.two_with_band" if decision.doubt_low < decision.doubt_high else "rule.two"
        return Message(code, first=first, second=second, **values)


@dataclass(frozen=True)
class ManyClassRule:
    """There is a score for each class.

    A row is doubtful if no probability reaches `sure`, or if a class that is not the verdict passes its
    entry in `alerts`. Only model files of version 1 have `factors`, which weigh the verdict.
    """

    one_vs_rest: bool = False
    sure: float = 0.0
    alerts: tuple[float, ...] = ()
    factors: tuple[float, ...] = ()

    @property
    def loss(self) -> Loss:
        return Sigmoid() if self.one_vs_rest else Softmax()

    def scored(self, by_class: Array) -> Array:
        return by_class

    def probabilities(self, scores: Array) -> Probabilities:
        wide = scores.astype(float)
        return np.asarray(Softmax().probabilities(log_expit(wide) if self.one_vs_rest else wide), float)

    def likeliest(self, scores: Array) -> NDArray[np.intp]:
        return scores.argmax(axis=1)

    def predictions(self, p: Probabilities) -> NDArray[np.intp]:
        return np.where(np.isnan(p[:, 0]), NO_VERDICT, (p * (self.factors or 1)).argmax(axis=1))

    def doubtful(self, p: Probabilities) -> NDArray[np.bool_]:
        others = np.arange(p.shape[1]) != self.predictions(p)[:, None]
        return (p.max(axis=1) < self.sure) | (others & (p > (self.alerts or 1))).any(axis=1)

    def suited_to(self, labels: NDArray[np.intp], p: Probabilities) -> "ManyClassRule":
        sure = min(_SURE_ENOUGH, round(float(np.quantile(p.max(axis=1), _MOST_DOUBTFUL)), 2))
        return replace(self, sure=sure, alerts=_alerts(labels, p))

    def statement(self, classes: Sequence[str]) -> Message:
        def named(code: str, values: tuple[float, ...]) -> list[Message]:
            pairs = zip(classes, values, strict=False)
            return [Message(code, name=class_name(name), value=value) for name, value in pairs if value != 1]

        if factors := named("rule.factor", self.factors):
            return Message("rule.many_with_factors", sure=self.sure, factors=factors)
        alerts = named("rule.alert", self.alerts)
        return Message("rule.many_with_alerts" if alerts else "rule.many", sure=self.sure, alerts=alerts)


Rule = TwoClassRule | ManyClassRule


def plain_rule(class_count: int, one_vs_rest: bool = False) -> Rule:
    """The likeliest class, and nothing to check by hand."""
    return TwoClassRule() if class_count == 2 else ManyClassRule(one_vs_rest)


def _alerts(labels: NDArray[np.intp], p: Probabilities) -> tuple[float, ...]:
    """For each class, the probability above which a row deserves a look. It is 1 unless the class is rare."""
    class_count = p.shape[1]
    rare = np.flatnonzero(np.bincount(labels, minlength=class_count) < RARE * len(labels) / class_count)
    alerts = np.ones(class_count)
    for place in np.intersect1d(rare, labels):
        belongs = labels == place
        enough = np.quantile(p[belongs, place], 1 - WANTED_RECALL)
        too_many = np.quantile(p[~belongs, place], 1 - MOST_FALSE_ALARMS / len(rare))
        alerts[place] = max(round(max(enough, too_many), 3), 0.001)
    return tuple(alerts.tolist())
