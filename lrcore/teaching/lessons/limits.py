"""Where a straight boundary falls short: curves, outliers and features that repeat each other."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lrcore import toydata
from lrcore.numerics.features import mean_and_spread, polynomial
from lrcore.numerics.links import Array, sigmoid
from lrcore.teaching.lessons.fitting import Surface, accuracy, best_weights, extent, probability, survey
from lrcore.toydata import Points

DEGREES = range(1, 11)
# Keeps the weights finite once a high degree separates the points, and still lets it overfit.
FAINT_PENALTY = 1e-4
CLEAN = toydata.make("blobs", 100, 0.45)
SAMPLES = 60


@dataclass(frozen=True)
class Curve:
    points: Points
    surface: Surface
    features: int
    training: float
    unseen: float


@dataclass(frozen=True)
class Pull:
    points: Points  # the clean ones, then the outliers
    clean: Array
    pulled: Array


@dataclass(frozen=True)
class Refits:
    example: Points
    weights: Array  # (w₁, w₂) from each of `SAMPLES` fresh samples


@cache
def curves(data: str) -> dict[int, Curve]:
    seen, unseen = toydata.make(data, 100), toydata.unseen(data, count=1000)

    def curve(degree: int) -> Curve:
        mean, spread = mean_and_spread(polynomial(seen.X, degree))

        def expand(X: Array) -> Array:
            return (polynomial(X, degree) - mean) / spread

        weights = best_weights(Points(expand(seen.X), seen.y), FAINT_PENALTY)
        surface = survey(lambda grid: probability(weights, expand(grid)), extent(seen.X), 101)
        scores = (accuracy(weights, Points(expand(X), y)) for X, y in (seen, unseen))
        return Curve(seen, surface, len(mean), *scores)

    return {degree: curve(degree) for degree in DEGREES}


def pull(count: int, place: float) -> Pull:
    """Add `count` points of class 0 around x₁ = `place`. Class 0 lies left of zero."""
    strays = np.random.default_rng(0).normal([place, -1], 0.25, (count, 2))
    points = Points(np.vstack([CLEAN.X, strays]), np.append(CLEAN.y, np.zeros(count)))
    return Pull(points, best_weights(CLEAN), best_weights(points))


@cache
def refits(correlation: float, penalised: bool) -> Refits:
    """Both true weights are 1."""
    random = np.random.default_rng(0)

    def sample() -> Points:
        X = random.normal(size=(150, 2)) @ np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])
        return Points(X, (random.random(len(X)) < sigmoid(X.sum(axis=1))).astype(float))

    samples = [sample() for _ in range(SAMPLES)]
    return Refits(samples[0], np.array([best_weights(each, float(penalised))[1:] for each in samples]))
