"""Results at every threshold. Labels are 0 or 1, `p` is the probability of 1, and NaN rows are skipped.

scikit-learn takes half a second to import, so it is imported only where a curve is wanted.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrcore.evaluation.metrics import Estimate, proportion, share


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
class CalibrationCurve:
    """One entry for each bin that holds a row."""

    predicted: NDArray[np.float64]
    observed: tuple[Estimate, ...]
    counts: NDArray[np.int64]
    error: float  # expected calibration error


def scored(labels: ArrayLike, p: ArrayLike) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    probabilities = np.asarray(p, dtype=np.float64)
    known = ~np.isnan(probabilities)
    return np.asarray(labels)[known] == 1, probabilities[known]


def roc(labels: ArrayLike, p: ArrayLike) -> Roc:
    """With one class missing nothing can be ranked, and the curve is that of guessing."""
    from sklearn.metrics import auc, roc_curve

    positive, probabilities = scored(labels, p)
    if positive.all() or not positive.any():
        return Roc(np.array([np.inf, 0]), np.array([0.0, 1]), np.array([0.0, 1]), 0.5)
    across, up, thresholds = roc_curve(positive, probabilities, drop_intermediate=False)
    return Roc(thresholds, across, up, float(auc(across, up)))


def precision_recall(labels: ArrayLike, p: ArrayLike) -> PrecisionRecall:
    """From the highest threshold down."""
    from sklearn.metrics import average_precision_score, precision_recall_curve

    positive, probabilities = scored(labels, p)
    if not positive.any():
        return PrecisionRecall(np.zeros(1), np.zeros(1), np.zeros(1), 0.0, 0.0)
    precision, recall, thresholds = precision_recall_curve(positive, probabilities)
    area = float(average_precision_score(positive, probabilities))
    return PrecisionRecall(thresholds[::-1], recall[-2::-1], precision[-2::-1], area, float(positive.mean()))


def calibration(labels: ArrayLike, p: ArrayLike, bins: int = 10) -> CalibrationCurve:
    """scikit-learn's `calibration_curve` does not give the counts, which the intervals need."""
    positive, probabilities = scored(labels, p)
    place = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], probabilities)
    counts = np.bincount(place)
    hits, expected = (np.bincount(place, weights)[counts > 0] for weights in (positive, probabilities))
    counts = counts[counts > 0]
    error = float(share(np.abs(hits - expected).sum(), counts.sum()))
    return CalibrationCurve(expected / counts, tuple(map(proportion, hits, counts)), counts, error)
