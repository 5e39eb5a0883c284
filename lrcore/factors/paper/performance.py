"""How well probabilities of yes serve: the AUC, Youden's cut-off and the net benefit. Rows have counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrcore.evaluation.metrics import Z_95, Estimate, proportion
from lrcore.numerics.links import Array


@dataclass(frozen=True, eq=False)
class Predictions:
    """Both outcomes must occur. A case is called yes if its probability is at least the cut-off."""

    y: NDArray[np.bool_]
    p: Array
    counts: Array

    @property
    def cases(self) -> int:
        return int(self.counts.sum())

    @property
    def events(self) -> int:
        return int(self.counts @ self.y)

    @property
    def expected(self) -> float:
        return float(self.counts @ self.p)

    @property
    def brier(self) -> float:
        return float(np.average((self.y - self.p) ** 2, weights=self.counts))

    @cached_property
    def _tallies(self) -> tuple[Array, Array, Array]:
        """The distinct probabilities from the highest down, with the yeses and noes at each."""
        # Equal rows can differ in their last digit, which must not break their tie.
        negated, places = np.unique(-self.p.round(12), return_inverse=True)
        yes, no = (np.bincount(places, self.counts * side).astype(float) for side in (self.y, ~self.y))
        return -negated, yes, no

    @cached_property
    def roc(self) -> tuple[Array, Array]:
        """1 − specificity and sensitivity, from calling no case yes to calling all."""
        _, yes, no = self._tallies
        return np.append(0, no.cumsum()) / no.sum(), np.append(0, yes.cumsum()) / yes.sum()

    @property
    def auc(self) -> Estimate:
        return around(*self.area)

    @cached_property
    def area(self) -> tuple[float, float]:
        """The AUC and DeLong's variance, from the share of the other side that each case outranks."""
        (_, yes, no), (across, up) = self._tallies, self.roc
        sides = (1 - (across[:-1] + across[1:]) / 2, yes), ((up[:-1] + up[1:]) / 2, no)
        area = float(np.average(sides[0][0], weights=yes))
        variance = sum(n @ (shares - area) ** 2 / (n.sum() * max(n.sum() - 1, 1)) for shares, n in sides)
        return area, float(variance)

    @property
    def youden(self) -> float:
        """The cut-off with the largest sensitivity plus specificity. Of several, the highest."""
        across, up = self.roc
        return float(self._tallies[0][(up - across)[1:].round(12).argmax()])

    def sensitivity(self, cutoff: float) -> Estimate:
        return proportion(self._called(np.array([cutoff]))[0][0], self.events)

    def specificity(self, cutoff: float) -> Estimate:
        noes = self.cases - self.events
        return proportion(noes - self._called(np.array([cutoff]))[1][0], noes)

    def net_benefit(self, thresholds: Array) -> Array:
        """Vickers and Elkin's: true yeses per case, less false ones weighted by the threshold's odds."""
        hits, false_alarms = self._called(thresholds)
        return (hits - false_alarms * thresholds / (1 - thresholds)) / self.cases

    def benefit_of_all(self, thresholds: Array) -> Array:
        """The net benefit of calling every case yes."""
        return (self.events / self.cases - thresholds) / (1 - thresholds)

    def _called(self, cutoffs: Array) -> tuple[Array, Array]:
        distinct, yes, no = self._tallies
        reached = np.searchsorted(-distinct, -cutoffs, "right")
        return np.append(0, yes.cumsum())[reached], np.append(0, no.cumsum())[reached]


def around(share: float, variance: float) -> Estimate:
    margin = Z_95 * variance**0.5
    return Estimate(share, max(share - margin, 0), min(share + margin, 1))


def decision_thresholds(predictions: Predictions) -> Array:
    """Round thresholds up to the highest probability. A rare outcome gets finer ones."""
    top = max(float(predictions.p.max()), 1e-4)
    parts = 100 * 10 ** int(-np.log10(top))
    return np.arange(1, min(np.ceil(top * parts) + 1, parts)) / parts


def useful_range(predictions: Predictions, thresholds: Array) -> tuple[float, float] | None:
    """The longest run of thresholds at which the model beats both calling all yes and calling none."""
    gain = predictions.net_benefit(thresholds) - predictions.benefit_of_all(thresholds).clip(0)
    runs = np.flatnonzero(np.diff(gain > 1e-12, prepend=False, append=False)).reshape(-1, 2)
    if not len(runs):
        return None
    start, stop = runs[np.diff(runs).argmax()]
    return (float(thresholds[start]), float(thresholds[stop - 1])) if stop - start > 1 else None
