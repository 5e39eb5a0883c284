"""The model as points to add up. They are its log-odds on another scale, so nothing is approximated."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from lrcore.factors.analysis import Regression
from lrcore.factors.coding import Category, Factor
from lrcore.factors.what_if import contribution
from lrcore.numerics.links import Array
from lrcore.tables.column import NOT_GIVEN

LONGEST = 100  # points


@dataclass(frozen=True)
class Scale:
    """One factor's points at each level, or at round values of a number, between which they are linear."""

    factor: str
    values: list[str | float]
    points: list[float]


@dataclass(frozen=True)
class Nomogram:
    """The log-odds are an intercept, one for each cut of the outcome, plus `slope` × the total points."""

    scales: list[Scale]
    intercepts: list[float]
    slope: float

    @property
    def most_points(self) -> float:
        return sum(max(scale.points) for scale in self.scales)

    def probability(self, total: float, cut: int = 0) -> float:
        return float(expit(self.intercepts[cut] + self.slope * total))

    def total_for(self, probability: float, cut: int = 0) -> float:
        return float((logit(probability) - self.intercepts[cut]) / self.slope)


def nomogram(analysis: Regression) -> Nomogram | None:
    """None for an unordered outcome, whose probabilities follow from no single sum, and for a flat model."""
    factors = analysis.design.factors
    ticks = [_ticks(factor) for factor in factors]
    pushes = [contribution(analysis, factor, at)[0] for factor, at in zip(factors, ticks, strict=True)]
    slope = float(max(map(np.ptp, pushes))) / LONGEST
    if analysis.design.outcome.kind == "unordered" or slope < 1e-10:
        return None
    scales = [
        Scale(factor.name, [_value(factor, each) for each in at], ((push - push.min()) / slope).tolist())
        for factor, at, push in zip(factors, ticks, pushes, strict=True)
    ]
    return Nomogram(scales, (analysis.model.weights[:, 0] + sum(map(np.min, pushes))).tolist(), slope)


def round_values(low: float, high: float, most: int, are_whole: bool = False) -> Array:
    """Evenly spaced, from `low` or just below to `high` or just above."""
    rough = (high - low) / most
    step = next(each for each in 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10]) if each >= rough)
    step = max(step, 1) if are_whole else step
    places = np.arange(np.floor(low / step + 1e-9), np.ceil(high / step - 1e-9) + 1)
    return np.array([float(f"{each:.14g}") for each in places * step])


def _ticks(factor: Factor) -> Array:
    if isinstance(factor, Category):
        return np.arange(len(factor.levels), dtype=float)
    values = factor.given[0]
    ticks = round_values(values.min(), values.max(), 10, are_whole=not (values % 1).any())
    return np.append(ticks, [np.nan] * factor.keeps_gaps)


def _value(factor: Factor, value: float) -> str | float:
    if isinstance(factor, Category):
        return factor.levels[int(value)]
    return NOT_GIVEN if np.isnan(value) else float(value)
