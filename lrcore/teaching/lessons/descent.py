"""Gradient descent on the reference set, and one step of it by hand."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lrcore import toydata
from lrcore.messages import InputError
from lrcore.numerics.links import Array, sigmoid
from lrcore.numerics.losses import CrossEntropy
from lrcore.numerics.penalties import Penalty
from lrcore.numerics.settings import Settings
from lrcore.numerics.training import Run, train
from lrcore.teaching.lessons.fitting import library_fit, weights_of
from lrcore.toydata import Points

REFERENCE = toydata.make("reference")
MOST_POINTS = 8
LARGEST_X = 100
LONG_RUN = 3000


@dataclass(frozen=True)
class WorkedStep:
    """Every number in step `number` of `run`, counted from 1."""

    points: Points
    run: Run
    number: int

    @property
    def before(self) -> Array:
        return self.run.weights[self.number - 1]

    @property
    def after(self) -> Array:
        return self.run.weights[self.number]

    @property
    def scores(self) -> Array:
        return self.before[1] * self.points.X[:, 0] + self.before[0]

    @property
    def predictions(self) -> Array:
        return sigmoid(self.scores)

    @property
    def costs(self) -> Array:
        return CrossEntropy().value(self.scores, self.points.y)

    @property
    def errors(self) -> Array:
        return self.predictions - self.points.y

    @property
    def separable(self) -> bool:
        """Some cut has each class on its own side, so no finite weights are best. A tie on the cut counts."""
        zeros, ones = (self.points.X[self.points.y == label] for label in (0, 1))
        return bool(zeros.max() <= ones.min() or ones.max() <= zeros.min())


@lru_cache(maxsize=16)
def reference_run(settings: Settings) -> Run:
    return train(*REFERENCE, settings)


def ours_and_theirs(steps: int, c: float, same_penalty: bool) -> tuple[Array, Array]:
    penalty = Penalty(1 / c if same_penalty else 0)
    run = reference_run(Settings(steps=steps, tolerance=0, start="random", penalty=penalty))
    return run.weights[-1], weights_of(library_fit(REFERENCE, C=c, tol=1e-10))


def read_points(xs: str, ys: str) -> Points:
    x, y = _numbers(xs), _numbers(ys)
    if len(x) != len(y) or not 2 <= len(x) <= MOST_POINTS:
        raise InputError("lesson_descent.bad_count", most=MOST_POINTS, x=len(x), y=len(y))
    if set(y) != {0, 1}:
        raise InputError("lesson_descent.bad_labels")
    if not np.all(np.abs(x) <= LARGEST_X) or np.ptp(x) == 0:
        raise InputError("lesson_descent.bad_x", largest=LARGEST_X)
    return Points(x[:, None], y)


def worked_step(points: Points, rate: float, number: int) -> WorkedStep:
    return WorkedStep(points, train(*points, Settings(rate=rate, steps=LONG_RUN, tolerance=0)), number)


def _numbers(text: str) -> Array:
    pieces = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", text).replace("−", "-"))
    try:
        return np.array([float(piece) for piece in pieces])
    except ValueError:
        raise InputError("lesson_descent.bad_number") from None
