"""Eight students, their hours of study, and whether they passed."""

from dataclasses import dataclass

import numpy as np

from lrcore.numerics.links import Array
from lrcore.teaching.lessons.fitting import best_weights
from lrcore.toydata import Points

STUDENTS = Points(np.arange(1.0, 9.0)[:, None], np.array([0.0, 0, 0, 1, 0, 1, 1, 1]))


@dataclass(frozen=True)
class TwoModels:
    points: Points
    linear: Array
    logistic: Array

    @property
    def linear_threshold(self) -> float:
        return float((0.5 - self.linear[0]) / self.linear[1])

    @property
    def logistic_threshold(self) -> float:
        return float(-self.logistic[0] / self.logistic[1])


def with_keen_student(hours: float) -> TwoModels:
    """Both fits, once a ninth student has studied for `hours` and passed."""
    points = Points(np.vstack([STUDENTS.X, [hours]]), np.append(STUDENTS.y, 1))
    return TwoModels(points, np.polyfit(points.X[:, 0], points.y, 1)[::-1], best_weights(points))
