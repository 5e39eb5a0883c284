"""Results at every threshold. Labels are 0 or 1, `p` is the probability of 1, and NaN rows are skipped."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrcore.evaluation.metrics import Estimate, proportion, share


@dataclass(frozen=True)
class Sweep:
    """Rows called 1 at each distinct threshold, from infinity (none) down to the lowest probability (all)."""

    thresholds: NDArray[np.float64]
    true_positives: NDArray[np.int64]
    false_positives: NDArray[np.int64]

    @property
    def false_negatives(self) -> NDArray[np.int64]:
        return self.true_positives[-1] - self.true_positives

    @property
    def true_negatives(self) -> NDArray[np.int64]:
        return self.false_positives[-1] - self.false_positives


@dataclass(frozen=True)
class Roc:
    thresholds: NDArray[np.float64]
    false_positive_rate: NDArray[np.float64]
    true_positive_rate: NDArray[np.float64]
    area: float


@dataclass(frozen=True)
class PrecisionRecall:
    thresholds: NDArray[np.float64]
    recall: NDArray[np.float64]
    precision: NDArray[np.float64]
    area: float  # average precision
    baseline: float  # the share of class 1, which is the precision of guessing


@dataclass(frozen=True)
class Calibration:
    """One entry for each bin that holds a row."""

    predicted: NDArray[np.float64]
    observed: tuple[Estimate, ...]
    counts: NDArray[np.int64]
    error: float  # expected calibration error


def scored(labels: ArrayLike, p: ArrayLike) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    probabilities = np.asarray(p, dtype=np.float64)
    known = ~np.isnan(probabilities)
    return np.asarray(labels)[known] == 1, probabilities[known]


def sweep(labels: ArrayLike, p: ArrayLike) -> Sweep:
    positive, probabilities = scored(labels, p)
    distinct, place = np.unique(probabilities, return_inverse=True)

    def at_or_above(rows: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.append(0, np.bincount(place[rows], minlength=len(distinct))[::-1].cumsum())

    return Sweep(np.append(np.inf, distinct[::-1]), at_or_above(positive), at_or_above(~positive))


def roc(labels: ArrayLike, p: ArrayLike) -> Roc:
    """With one class missing nothing can be ranked, and the area is that of guessing."""
    counts = sweep(labels, p)
    negatives, positives = counts.false_positives[-1], counts.true_positives[-1]
    across, up = share(counts.false_positives, negatives), share(counts.true_positives, positives)
    return Roc(
        counts.thresholds, across, up, float(np.trapezoid(up, across)) if negatives and positives else 0.5
    )


def precision_recall(labels: ArrayLike, p: ArrayLike) -> PrecisionRecall:
    counts = sweep(labels, p)
    hits = counts.true_positives
    recall, precision = share(hits, hits[-1]), share(hits, hits + counts.false_positives)
    area = float(np.diff(recall) @ precision[1:])
    return PrecisionRecall(counts.thresholds[1:], recall[1:], precision[1:], area, float(precision[-1]))


def calibration(labels: ArrayLike, p: ArrayLike, bins: int = 10) -> Calibration:
    positive, probabilities = scored(labels, p)
    place = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], probabilities)
    counts = np.bincount(place)
    hits, expected = (np.bincount(place, weights)[counts > 0] for weights in (positive, probabilities))
    counts = counts[counts > 0]
    error = float(share(np.abs(hits - expected).sum(), counts.sum()))
    return Calibration(expected / counts, tuple(map(proportion, hits, counts)), counts, error)
