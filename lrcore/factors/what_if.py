"""The probability for one imagined case, and what each factor adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lrcore.factors.analysis import Regression
from lrcore.factors.coding import Category, Factor
from lrcore.numerics.links import Array


@dataclass(frozen=True)
class Prediction:
    """`contributions` are log-odds in one equation, which add up from the average case to this one."""

    by_level: list[float]
    probability: float  # of the equation's event
    average_probability: float
    contributions: dict[str, float]


def predict(analysis: Regression, case: Mapping[str, float | str], equation: int = 0) -> Prediction:
    """`case` has a number or a level for each factor."""
    pushes = {}
    for factor in analysis.design.factors:
        given = case[factor.name]
        value = factor.levels.index(str(given)) if isinstance(factor, Category) else given
        pushes[factor.name] = contribution(analysis, factor, np.array([value], float))
    start = analysis.model.weights[:, :1]
    chances = analysis.model.likelihood.chances(np.hstack([start + sum(pushes.values()), start]))
    own, average = chances[analysis.design.outcome.events[equation]].sum(axis=0).clip(0, 1).tolist()
    contributions = {name: float(push[equation, 0]) for name, push in pushes.items()}
    return Prediction(chances[:, 0].tolist(), own, average, contributions)


def contribution(analysis: Regression, factor: Factor, values: Array) -> Array:
    """(scores, values)."""
    places, model = analysis.design.places[factor.name], analysis.model
    return model.weights[:, 1:][:, places] @ model.matrix.scaled(factor.encode(values), places).T
