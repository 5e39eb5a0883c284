"""One-vs-rest and softmax on the same clouds of points."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import Array
from lrcore.numerics.multiclass import LINKS, train_classes
from lrcore.teaching.lessons.fitting import extent
from lrcore.toydata import Points

STEPS = 1500
POINTS_PER_CLASS = 40


@dataclass(frozen=True)
class Contest:
    points: Points
    paths: dict[str, Array]  # by method: W after each step

    def accuracy(self, method: str) -> float:
        scores = with_intercept(self.points.X) @ self.paths[method][-1]
        return float(np.mean(scores.argmax(axis=1) == self.points.y))


@cache
def contest(layout: str, classes: int, spread: float) -> Contest:
    y = np.arange(classes * POINTS_PER_CLASS, dtype=np.float64) % classes
    if layout == "ring":
        angle = 2 * np.pi * y / classes + 0.5
        # Off centre, or the very first step would already point the right way.
        centres = 1.5 * np.column_stack([np.cos(angle), np.sin(angle)]) + [1.5, 1]
    else:
        centres = np.outer(y - (classes - 1) / 2, [1.6, 0.8])
    points = Points(centres + np.random.default_rng(0).normal(0, spread, centres.shape), y)
    return Contest(points, {method: train_classes(*points, method, 0.4, STEPS) for method in LINKS})


def territories(W: Array, X: Array) -> list[Array]:
    """For each class, the corners of the polygon around the points X in which its score is highest."""
    (left, bottom), (right, top) = extent(X)
    polygons = []
    for own in W.T:
        polygon = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        for rival in W.T:
            polygon = _keep_positive_side(polygon, own - rival)
        polygons.append(polygon)
    return polygons


def _keep_positive_side(polygon: Array, weights: Array) -> Array:
    sides, kept = with_intercept(polygon) @ weights, []
    for here in range(len(polygon)):
        before = here - 1
        if sides[before] * sides[here] < 0:
            share = sides[before] / (sides[before] - sides[here])
            kept.append(polygon[before] + share * (polygon[here] - polygon[before]))
        if sides[here] >= 0:
            kept.append(polygon[here])
    return np.reshape(kept, (-1, 2))
