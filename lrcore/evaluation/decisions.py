"""From the probability `p` of class 1 to a decision: the threshold, and the band to check by hand."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrcore.evaluation.curves import scored
from lrcore.evaluation.metrics import Estimate, proportion, share


@dataclass(frozen=True)
class Decision:
    threshold: float = 0.5
    doubt_low: float = 0.5
    doubt_high: float = 0.5

    def predict(self, p: ArrayLike) -> NDArray[np.int64]:
        return (np.asarray(p) >= self.threshold).astype(np.int64)

    def doubtful(self, p: ArrayLike) -> NDArray[np.bool_]:
        return (np.asarray(p) > self.doubt_low) & (np.asarray(p) < self.doubt_high)


@dataclass(frozen=True)
class BandOutcome:
    share_inside: float
    accuracy_outside: Estimate
    mistakes_inside: float  # the share of all mistakes that checking the band would catch


def shown_probability(p: float, decimals: int = 1) -> str:
    """As a percentage, but never 0% or 100%: no model is certain."""
    least = 0.01 / 10**decimals
    if p < least:
        return f"< {least:.{decimals}%}"
    return f"> {1 - least:.{decimals}%}" if p > 1 - least else f"{p:.{decimals}%}"


def cheapest_threshold(
    labels: ArrayLike, p: ArrayLike, false_positive_cost: float, false_negative_cost: float
) -> float:
    """All thresholds between neighbouring probabilities decide alike: takes 0.5 if possible, or midway."""
    from sklearn.metrics import confusion_matrix_at_thresholds

    positive, probabilities = scored(labels, p)
    if not len(positive):
        return 0.5
    _, false_positives, false_negatives, _, thresholds = confusion_matrix_at_thresholds(
        positive, probabilities
    )
    costs = false_positive_cost * false_positives + false_negative_cost * false_negatives
    # Above the highest probability every row is called 0, but no threshold is above a probability of 1.
    costs = np.append(false_negative_cost * positive.sum() if thresholds[0] < 1 else np.inf, costs)
    upper, lower = np.append(1, thresholds), np.append(thresholds, 0)
    middle = np.maximum((lower + upper) / 2, np.nextafter(lower, 1))
    best = np.where((lower < 0.5) & (upper >= 0.5), 0.5, np.minimum(middle, upper))[costs == costs.min()]
    return float(best[np.abs(best - 0.5).argmin()])


def band_outcome(labels: ArrayLike, p: ArrayLike, decision: Decision) -> BandOutcome:
    positive, probabilities = scored(labels, p)
    inside, wrong = decision.doubtful(probabilities), decision.predict(probabilities) != positive
    return BandOutcome(
        share_inside=float(share(inside.sum(), len(inside))),
        accuracy_outside=proportion((~wrong & ~inside).sum(), (~inside).sum()),
        mistakes_inside=float(share((wrong & inside).sum(), wrong.sum())),
    )


def suggest_band(
    labels: ArrayLike, p: ArrayLike, threshold: float, mistakes: float = 0.5, most_rows: float = 0.2
) -> Decision:
    """The narrowest band that holds this share of the mistakes, without passing that share of the rows.

    It reaches the same part of the way from the threshold to 0 and to 1, to suit a lopsided threshold.
    """
    for reach in np.linspace(0, 0.95, 20).tolist():
        wider = Decision(threshold, threshold * (1 - reach), threshold + (1 - threshold) * reach)
        outcome = band_outcome(labels, p, wider)
        if outcome.share_inside > most_rows:
            break
        band = wider
        if outcome.mistakes_inside >= mistakes or outcome.accuracy_outside.value == 1:
            break
    return band
