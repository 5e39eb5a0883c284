"""The probability for one imagined case, and what each factor adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from lrcore.factors.analysis import Regression
from lrcore.factors.coding import Category, Factor
from lrcore.numerics.links import Array


@dataclass(frozen=True)
class Prediction:
    """`contributions` are log-odds, which add up from the average case to this one."""

    probability: float
    average_probability: float
    contributions: dict[str, float]


def predict(analysis: Regression, case: Mapping[str, float | str]) -> Prediction:
    """`case` has a number or a level for each factor."""
    contributions = {}
    for factor in analysis.design.factors:
        given = case[factor.name]
        value = factor.levels.index(str(given)) if isinstance(factor, Category) else given
        contributions[factor.name] = float(contribution(analysis, factor, np.array([value], float))[0])
    average = analysis.model.best.beta[0]
    return Prediction(
        float(expit(average + sum(contributions.values()))), float(expit(average)), contributions
    )


def contribution(analysis: Regression, factor: Factor, values: Array) -> Array:
    places = analysis.design.places[factor.name]
    return analysis.model.matrix.scaled(factor.encode(values), places) @ analysis.model.best.beta[1:][places]
