"""How well predictions match labels, with 95% intervals. Classes are numbered from 0."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z_95 = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class ClassScore:
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class Metrics:
    """Precision, recall and F1 are those of class `focus`; where that is None, the mean over classes."""

    confusion: NDArray[np.int64]  # rows are true classes, columns predicted ones
    accuracy: Estimate
    precision: Estimate
    recall: Estimate
    f1: Estimate
    macro_f1: float
    per_class: tuple[ClassScore, ...]
    baseline: float  # the accuracy of always guessing the largest class
    focus: int | None

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())


def share(part: ArrayLike, whole: ArrayLike) -> NDArray[np.float64]:
    """`part / whole`, where a share of nothing is 0."""
    return np.divide(part, np.where(np.equal(whole, 0), np.inf, whole))


def wilson_interval(value: ArrayLike, rows: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The 95% limits of a share, or of many. They stay honest for few rows and for shares near 0 or 1."""
    value, pull = np.asarray(value, float), Z_95**2 / np.maximum(rows, 1e-9)
    centre = (value + pull / 2) / (1 + pull)
    radius = np.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return (centre - radius).clip(0, value), (centre + radius).clip(value, 1)


def proportion(hits: float, total: float) -> Estimate:
    if total == 0:
        return Estimate(0.0, 0.0, 1.0)
    value = float(hits / total)
    return Estimate(value, *map(float, wilson_interval(value, total)))


def measure(labels: ArrayLike, predictions: ArrayLike, class_count: int, focus: int = 1) -> Metrics:
    """`focus` is the class that is looked for, if there are two."""
    shape = (class_count, class_count)
    cells = np.ravel_multi_index((np.asarray(labels, np.intp), np.asarray(predictions, np.intp)), shape)
    confusion = np.bincount(cells, minlength=class_count**2).reshape(shape)
    hits, true, predicted = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    macro = [_macro(confusion, recall_weight) for recall_weight in (0, 1, 0.5)]
    if class_count == 2:
        precision, recall = proportion(hits[focus], predicted[focus]), proportion(hits[focus], true[focus])
        f1 = _binary_f1(hits[focus], true[focus] + predicted[focus] - hits[focus])
    else:
        precision, recall, f1 = macro
    scores = (share(hits, predicted), share(hits, true), share(2 * hits, true + predicted), true)
    return Metrics(
        confusion=confusion,
        accuracy=proportion(hits.sum(), true.sum()),
        precision=precision,
        recall=recall,
        f1=f1,
        macro_f1=macro[2].value,
        per_class=tuple(map(ClassScore, *(score.tolist() for score in scores))),
        baseline=float(share(true.max(), true.sum())),
        focus=focus if class_count == 2 else None,
    )


def _binary_f1(hits: int, true_or_predicted: int) -> Estimate:
    """F1 is 2J / (1 + J) of the Jaccard index J, a plain proportion, so J's interval carries over."""
    jaccard = proportion(hits, true_or_predicted)
    return Estimate(*(2 * j / (1 + j) for j in (jaccard.value, jaccard.low, jaccard.high)))


def _macro(confusion: NDArray[np.int64], recall_weight: float) -> Estimate:
    """The mean over the classes that occur of precision (weight 0), recall (1) or F1 (0.5).

    The interval is Wilson's for the number of rows at which a proportion would vary as much as this mean.
    """
    occurs = (confusion + confusion.T).any(axis=0)
    counts, classes = confusion[np.ix_(occurs, occurs)], int(occurs.sum())
    if classes < 2:
        return proportion(counts.sum(), counts.sum())

    def scores_and_sizes(table: NDArray) -> tuple[NDArray, NDArray]:
        sizes = recall_weight * table.sum(axis=1) + (1 - recall_weight) * table.sum(axis=0)
        return share(table.diagonal(), sizes), sizes

    # Half a hit and half a miss for each class, or a small class without mistakes would look certain.
    smoothed = counts + np.where(np.eye(classes), 0.5, 0.5 / (classes - 1))
    scores, sizes = scores_and_sizes(smoothed)
    loss = scores / sizes
    gradient = (np.diag(1 / sizes) - recall_weight * loss[:, None] - (1 - recall_weight) * loss) / classes
    effective_rows = scores.mean() * (1 - scores.mean()) / (smoothed * gradient**2).sum()
    value = float(scores_and_sizes(counts)[0].mean())
    interval = proportion(value * effective_rows, effective_rows)
    return Estimate(value, min(value, interval.low), max(value, interval.high))
