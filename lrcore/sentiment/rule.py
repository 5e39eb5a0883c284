"""From scores to probabilities to verdicts, and the rule that out-of-fold scores suggest."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit, softmax

from lrcore.evaluation.decisions import Decision, suggest_band

NO_VERDICT = -1
RARE = 0.4  # of an equal share: under 20% of the rows, with two classes
WANTED_RECALL = 0.8
MOST_FALSE_ALARMS = 0.05
_SURE_ENOUGH = 0.6
_MOST_DOUBTFUL = 0.2


@dataclass(frozen=True)
class Rule:
    """Two classes have one score and follow `decision`. More have a score each: the verdict is the largest
    probability times `leaning`, and it is doubtful if no probability reaches `decision.doubt_high`.
    """

    one_vs_rest: bool = False
    decision: Decision = Decision()
    leaning: tuple[float, ...] = ()

    def probabilities(self, scores: NDArray[np.floating]) -> NDArray[np.float64]:
        wide = scores.astype(float)
        if wide.shape[1] == 1:
            return expit(wide * [-1, 1])
        return softmax(log_expit(wide) if self.one_vs_rest else wide, axis=1)

    def predictions(self, p: NDArray[np.float64]) -> NDArray[np.intp]:
        binary = p.shape[1] == 2
        verdicts = self.decision.predict(p[:, 1]) if binary else (p * (self.leaning or 1)).argmax(axis=1)
        return np.where(np.isnan(p[:, 0]), NO_VERDICT, verdicts)

    def doubtful(self, p: NDArray[np.float64]) -> NDArray[np.bool_]:
        if p.shape[1] == 2:
            return self.decision.doubtful(p[:, 1])
        return p.max(axis=1) < self.decision.doubt_high

    def suited_to(self, labels: NDArray[np.intp], p: NDArray[np.float64]) -> "Rule":
        leaning = [_leaning(labels == place, p, place) for place in range(p.shape[1])]
        if len(leaning) == 2:
            return replace(self, decision=suggest_band(labels, p[:, 1], leaning[0] / sum(leaning)))
        sure = min(_SURE_ENOUGH, round(float(np.quantile(p.max(axis=1), _MOST_DOUBTFUL)), 2))
        return replace(self, decision=Decision(0.0, 0.0, sure), leaning=tuple(leaning))


def _leaning(belongs: NDArray[np.bool_], p: NDArray[np.float64], place: int) -> float:
    """A rare class is seldom the likeliest, so it is favoured until enough of it is found."""
    if belongs.mean() >= RARE / p.shape[1]:
        return 1.0
    needed = np.delete(p, place, axis=1).max(axis=1) / np.maximum(p[:, place], 1e-15)
    enough, too_much = (
        np.quantile(needed[belongs], WANTED_RECALL),
        np.quantile(needed[~belongs], MOST_FALSE_ALARMS),
    )
    return max(1.0, min(float(enough), float(too_much)))
