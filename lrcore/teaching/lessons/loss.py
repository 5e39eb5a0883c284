"""Likelihood and the two losses, on the students of the first lesson."""

from dataclasses import dataclass

import numpy as np

from lrcore.numerics.links import Array
from lrcore.numerics.losses import LOSSES
from lrcore.numerics.objective import Objective
from lrcore.numerics.settings import Settings
from lrcore.numerics.training import Run, train
from lrcore.teaching.lessons.fitting import Surface, best_weights, probability, survey
from lrcore.teaching.lessons.probability import STUDENTS
from lrcore.toydata import Points

MIDDLE = float(STUDENTS.X.mean())
# The students mirror each other about the middle, so here the best intercept is 0.
CENTRED = Points(STUDENTS.X - MIDDLE, STUDENTS.y)
SLOPES = np.linspace(-0.5, 4, 91)
REACH = 8.0
STEPS = 300


@dataclass(frozen=True)
class Likelihood:
    w: float
    chances: Array  # the probability given to what each student really did

    @property
    def value(self) -> float:
        return float(self.chances.prod())

    @property
    def logarithm(self) -> float:
        return float(np.log(self.chances).sum())

    @property
    def cross_entropy(self) -> float:
        return -self.logarithm / len(self.chances)


@dataclass(frozen=True)
class Descent:
    surface: Surface  # over w and b
    run: Run
    best: Array


def likelihood(w: float) -> Likelihood:
    p = probability(np.array([0, w]), CENTRED.X)
    return Likelihood(w, np.where(CENTRED.y == 1, p, 1 - p))


def most_likely() -> Likelihood:
    return likelihood(float(best_weights(CENTRED)[1]))


def descents(w: float, b: float) -> dict[str, Descent]:
    """The same data, start and learning rate under each loss."""
    points = Points(CENTRED.X / CENTRED.X.std(), CENTRED.y)

    def descend(loss: str) -> Descent:
        objective = Objective(*points, loss)
        surface = survey(lambda grid: objective.value(grid[:, ::-1]), np.outer([-REACH, REACH], [1, 1]))
        run = train(*points, Settings(rate=0.5, steps=STEPS, tolerance=0, loss=loss, start=(b, w)))
        best = train(*points, Settings("momentum", rate=1, tolerance=1e-4, loss=loss)).weights[-1]
        return Descent(surface, run, best)

    return {loss: descend(loss) for loss in LOSSES}
