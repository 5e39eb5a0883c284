"""The objective over two of the weights, with the others held at the optimum."""

from dataclasses import dataclass

import numpy as np

from lrcore.course.playground.experiment import Experiment
from lrcore.numerics.links import Array

GRID = 65
SPARE = 1.8  # the heights reach this much further than the box, for a picture that is not square
WIDEST = 8  # a runaway path may leave the picture rather than shrink the valley to a dot


@dataclass(frozen=True)
class Landscape:
    box: Array  # [left, bottom, right, top] of what must be seen
    heights: Array  # [up, across]


def landscape(experiment: Experiment) -> Landscape:
    plane, objective, anchor = list(experiment.plane), experiment.training, experiment.optimum.weights
    # Halfway to the columns' own scales: a narrow valley still looks narrow, but can be seen.
    unit = np.mean(objective.X[:, plane] ** 2, axis=0) ** 0.25
    unit[unit == 0] = 1
    centre = anchor[plane]
    reach = 1.25 * max(np.abs(centre * unit).max(), 1 / unit.min()) / unit

    paths = [run.weights[:, plane] for run in experiment.runs.values()]
    seen = np.clip(np.vstack(paths), centre - WIDEST * reach, centre + WIDEST * reach)
    seen = np.vstack([seen, paths[0][0]])
    margin = 0.08 * np.ptp(seen, axis=0)
    low = np.minimum(centre - reach, seen.min(axis=0) - margin)
    high = np.maximum(centre + reach, seen.max(axis=0) + margin)
    middle, half = (low + high) / 2, reach * np.max((high - low) / reach) / 2

    weights = np.tile(anchor, (GRID, GRID, 1))
    marks = middle + np.outer(np.linspace(-SPARE, SPARE, GRID), half)
    weights[..., plane] = np.stack(np.meshgrid(*marks.T), axis=-1)
    return Landscape(
        np.append(middle - half, middle + half), np.array([objective.value(row) for row in weights])
    )
