"""Every optimiser takes the step  w ← w − rate · direction.  They differ in the direction."""

import numpy as np

from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.links import Array
from lrcore.numerics.objective import Objective

Step = tuple[float, Array]  # rate, direction


class GradientDescent:
    """Straight downhill."""

    def __init__(self, objective: Objective, settings: Hyperparameters) -> None:
        self.objective, self.settings = objective, settings

    def step(self, w: Array, gradient: Array) -> Step:
        return self.settings.rate, gradient


class MiniBatch(GradientDescent):
    """Downhill as judged from a few points, drawn afresh for each step."""

    def __init__(self, objective: Objective, settings: Hyperparameters) -> None:
        super().__init__(objective, settings)
        self.random = np.random.default_rng(settings.seed)

    def step(self, w: Array, gradient: Array) -> Step:
        rows = self.random.permutation(len(self.objective.y))[: self.settings.batch_size]
        return self.settings.rate, self.objective.gradient(w, rows)


class Momentum(GradientDescent):
    """Downhill, plus most of the previous move."""

    previous: Array | None = None

    def step(self, w: Array, gradient: Array) -> Step:
        velocity = 0.0 if self.previous is None else (self.previous - w) / self.settings.rate
        self.previous = w
        return self.settings.rate, gradient + self.settings.momentum * velocity


class Adam(GradientDescent):
    """The recent mean gradient over its recent size, so that every weight moves at a like pace."""

    count = 0
    mean: Array | float = 0.0
    square: Array | float = 0.0

    def step(self, w: Array, gradient: Array) -> Step:
        self.count += 1
        self.mean = 0.9 * self.mean + 0.1 * gradient
        self.square = 0.999 * self.square + 0.001 * gradient**2
        mean, square = self.mean / (1 - 0.9**self.count), self.square / (1 - 0.999**self.count)
        return self.settings.rate, mean / (np.sqrt(square) + 1e-8)


class Newton(GradientDescent):
    """H⁻¹g: to the bottom of the bowl that fits here. A step that overshoots is halved."""

    def step(self, w: Array, gradient: Array) -> Step:
        # A trace of each column's own size keeps H invertible on a plateau or with twin features.
        trace = 1e-12 * np.mean(self.objective.X**2, axis=0) + 1e-100
        direction = np.linalg.solve(self.objective.hessian(w) + np.diag(trace), gradient)
        rate, here = 1.0, self.objective.value(w) + 1e-12  # a rise by rounding is no overshoot
        while self.objective.value(w - rate * direction) > here:
            rate /= 2
        return rate, direction


OPTIMISERS = {"gd": GradientDescent, "batch": MiniBatch, "momentum": Momentum, "adam": Adam, "newton": Newton}


def suits(optimiser: str, loss: str, has_l1: bool) -> bool:
    """Shrinking for L1 needs a step along the gradient itself; Newton also needs a convex loss."""
    if has_l1 and optimiser in ("adam", "newton"):
        return False
    return optimiser != "newton" or loss == "cross_entropy"
