"""A fitted model's probabilities for points that it has not seen."""

from dataclasses import dataclass
from functools import cache

from lrcore import toydata
from lrcore.evaluation.decisions import Decision
from lrcore.evaluation.metrics import Metrics, measure
from lrcore.numerics.links import Array
from lrcore.teaching.lessons.fitting import library_fit, probability, weights_of
from lrcore.toydata import Points


@dataclass(frozen=True)
class Exam:
    points: Points
    weights: Array

    @property
    def p(self) -> Array:
        return probability(self.weights, self.points.X)

    def metrics(self, threshold: float = 0.5) -> Metrics:
        return measure(self.points.y, Decision(threshold).predict(self.p), 2)


@cache
def exam(data: str = "blobs", noise: float = 0.7, class_weight: float = 1.0) -> Exam:
    """A point of class 1 counts `class_weight` times in training."""
    model = library_fit(toydata.make(data, 400, noise), class_weight={0: 1, 1: class_weight})
    return Exam(toydata.unseen(data, noise=noise, count=500), weights_of(model))
