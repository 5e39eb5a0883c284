"""The probability for one imagined case, and what each factor adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lrcore.factors.analysis import Analysis
from lrcore.factors.design import Design
from lrcore.numerics.links import sigmoid


@dataclass(frozen=True)
class Span:
    """The values that a number took."""

    low: float
    median: float
    high: float
    is_whole: bool


@dataclass(frozen=True)
class Prediction:
    """`contributions` are log-odds, which add up from the average case to this one."""

    probability: float
    average_probability: float
    contributions: dict[str, float]


def possible_values(design: Design) -> dict[str, Span | list[str]]:
    """A number's span, or a category's levels with the reference first."""
    values: dict[str, Span | list[str]] = {}
    for term, cells in zip(design.terms, design.x.T, strict=True):
        if term.level is None:
            low, median, high = np.quantile(cells, (0, 0.5, 1), method="lower").tolist()
            values[term.factor] = Span(low, median, high, not (cells % 1).any())
        else:
            levels = [other.level for other in design.terms if other.factor == term.factor]
            values[term.factor] = [str(level) for level in (term.reference, *levels)]
    return values


def predict(analysis: Analysis, case: Mapping[str, float | str]) -> Prediction:
    contributions = dict.fromkeys((effect.term.factor for effect in analysis.effects), 0.0)
    for effect in analysis.effects:
        given, level = case[effect.term.factor], effect.term.level
        value = float(given if level is None else given == level)
        contributions[effect.term.factor] += effect.coefficient.value * (value - effect.mean)
    score = analysis.typical_score + sum(contributions.values())
    return Prediction(float(sigmoid(score)), float(sigmoid(analysis.typical_score)), contributions)
