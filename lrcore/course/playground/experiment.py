"""One setup, carried out: every chosen optimiser on the same points, from the same start."""

from dataclasses import dataclass

import numpy as np

from lrcore.course.playground.optimum import Optimum, find_optimum
from lrcore.course.playground.points import Sample, edited
from lrcore.course.playground.setup import Setup
from lrcore.course.toydata import Points
from lrcore.numerics.features import mean_and_spread, polynomial
from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.links import Array
from lrcore.numerics.objective import Objective
from lrcore.numerics.training import Run, train
from lrcore.threads import one_blas_thread

EVERY_STEP_UNTIL = 50
LATER_FRAMES = 150


@dataclass(frozen=True, eq=False)
class Experiment:
    setup: Setup
    sample: Sample
    points: Points  # the sample's training points after the edits
    mean: Array  # with `spread`: what was done to each polynomial term
    spread: Array
    training: Objective
    testing: Objective
    optimum: Optimum
    plane: tuple[int, int]  # the two weights that the contours show
    runs: dict[str, Run]

    def verdict(self, optimiser: str) -> str:
        """Why the run stopped, told more exactly than it could know without the optimum."""
        run = self.runs[optimiser]
        if run.stop == "diverging":
            return run.stop
        if self.setup.loss == "squared" and self._is_on_plateau(run):
            return "plateau"
        if run.stop == "oscillating":
            return "jittering" if optimiser == "batch" else run.stop
        if self.optimum.separable:
            return "separable"
        return "no_tolerance" if run.stop == "step_limit" and not self.setup.tolerance else run.stop

    def _is_on_plateau(self, run: Run) -> bool:
        is_flat = self.training.steepness(run.weights[-1], run.gradients[-1]) < 0.02
        return is_flat and run.losses[-1] > self.training.value(self.optimum.weights) + 0.15

    def frames(self) -> list[int]:
        """The steps worth showing: all the early ones, where the movement is, then ever fewer."""
        ends = [run.steps for run in self.runs.values()]
        steps = list(range(EVERY_STEP_UNTIL + 1))
        growth = (max(ends) / EVERY_STEP_UNTIL) ** (1 / LATER_FRAMES) - 1
        while steps[-1] < max(ends):
            # An odd gap, or a run that jumps to and fro would seem to stand still.
            steps.append(steps[-1] + (int(steps[-1] * growth) | 1))
        return sorted({*ends, *(step for step in steps if step < max(ends))})


@one_blas_thread()
def carry_out(setup: Setup, sample: Sample) -> Experiment:
    points = edited(sample.train, setup.edits)
    terms = polynomial(points.X, setup.degree)
    count = terms.shape[1]
    mean, spread = mean_and_spread(terms) if setup.standardise else (np.zeros(count), np.ones(count))
    X, X_test = (terms - mean) / spread, (polynomial(sample.test.X, setup.degree) - mean) / spread
    training = Objective(X, points.y, setup.loss, setup.penalty_term, setup.balanced)
    testing = Objective(X_test, sample.test.y, setup.loss, balanced=setup.balanced)

    optimum = find_optimum(training, setup)
    first, second = sorted(np.argsort(-np.abs(optimum.weights[1:]) * X.std(axis=0), kind="stable")[:2] + 1)
    # The contours hold the other weights at the optimum, so a click starts exactly on the picture.
    clicked = optimum.weights.copy()
    clicked[[first, second]] = setup.start_x, setup.start_y

    def run(optimiser: str) -> Run:
        settings = Hyperparameters(
            optimiser=optimiser,
            rate=setup.rate,
            steps=setup.steps,
            tolerance=setup.tolerance,
            loss=setup.loss,
            penalty=setup.penalty_term,
            balanced=setup.balanced,
            start=tuple(clicked) if setup.start == "click" else setup.start,
            seed=setup.seed,
            batch_size=setup.batch_size,
            momentum=setup.momentum,
        )
        return train(X, points.y, settings)

    runs = {optimiser: run(optimiser) for optimiser in setup.optimisers}
    plane = (int(first), int(second))
    return Experiment(setup, sample, points, mean, spread, training, testing, optimum, plane, runs)


def accuracy(objective: Objective, w: Array) -> Array:
    """For one weight vector or a stack. A probability of exactly one half counts as positive."""
    return np.mean((w @ objective.X.T >= 0) == objective.y, axis=-1)
