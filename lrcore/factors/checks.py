"""Checks of the model: whether each number's effect is straight, and whether its probabilities come true."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.factors.analysis import SIGNIFICANT, Regression
from lrcore.factors.coding import Number, quantiles
from lrcore.factors.likelihood import gram
from lrcore.factors.model import ChiSquare
from lrcore.numerics.links import Array
from lrcore.threads import one_blas_thread

KNOTS = (0.05, 0.35, 0.65, 0.95)
CLEAR_BEND = 0.01
CALIBRATION_GROUPS = 10


@dataclass(frozen=True)
class RiskGroup:
    cases: int
    events: int
    expected: float  # the events that the model expects

    @property
    def observed(self) -> Estimate:
        return proportion(self.events, self.cases)


@one_blas_thread()
def straightness(analysis: Regression) -> dict[str, ChiSquare]:
    """For each number, the score test of a restricted cubic spline against the straight line.

    A score test needs no further fit, so every number is checked every time.
    """
    model, design = analysis.model, analysis.design
    x, p = model.matrix.x, expit(model.scores)
    variances, residuals = design.counts * p * (1 - p), design.counts * (design.y - p)
    # Zero at the plain maximum. At Firth's estimate it is not, and must be allowed for.
    unfinished = model.covariance @ (residuals @ x)
    tests = {}
    for factor in design.factors:
        if isinstance(factor, Number) and (bends := spline(factor)).size:
            shared = (bends.T * variances) @ x
            own = gram(bends, variances)
            sizes, directions = np.linalg.eigh(own - shared @ model.covariance @ shared.T)
            # A bend that the other factors already hold, such as a column of squares, is nothing new.
            if (new := sizes > 1e-9 * np.trace(own)).any():
                score = (residuals @ bends - shared @ unfinished) @ directions[:, new]
                tests[factor.name] = ChiSquare.of((score**2 / sizes[new]).sum(), int(new.sum()))
    return tests


def nonlinear(tests: dict[str, ChiSquare]) -> list[str]:
    """Every number is tested unasked, so chance is given less room than in a single test."""
    return [name for name, test in tests.items() if test.p < min(CLEAR_BEND, SIGNIFICANT / len(tests))]


def is_misleading(bend: ChiSquare, line: ChiSquare) -> bool:
    """In a large table every effect bends a little. The line misleads if the bend is a large part of it."""
    return bend.chi_square >= line.chi_square / 2


def spline(factor: Number) -> Array:
    """The terms that let a line bend at the inner knots, while it stays straight beyond the outer ones."""
    values, counts = factor.given
    knots = np.unique(quantiles(values, counts, KNOTS))
    if len(knots) < 3:  # most rows have one value
        knots = np.unique(np.quantile(np.unique(values), KNOTS, method="inverted_cdf"))
    beyond = np.maximum(factor.encode(factor.values)[:, 0] - knots[:, None], 0) / factor.spread
    cubes = beyond * beyond * beyond
    ramps = (cubes[:-1] - cubes[-1]) / (knots[-1] - knots[:-1, None])
    return (ramps[:-1] - ramps[-1:]).T


def risk_groups(analysis: Regression) -> list[RiskGroup]:
    """Tenths of the cases by fitted probability. Cases with the same probability stay together."""
    design, p = analysis.design, expit(analysis.model.scores).round(12)
    edges = quantiles(p, design.counts, np.arange(1, CALIBRATION_GROUPS) / CALIBRATION_GROUPS)
    group = np.searchsorted(np.unique(edges), p)
    sums = (np.bincount(group, design.counts * each).tolist() for each in (1, design.y, p))
    return [
        RiskGroup(round(cases), round(events), expected)
        for cases, events, expected in zip(*sums, strict=True)
    ]


def hosmer_lemeshow(groups: list[RiskGroup]) -> ChiSquare | None:
    """It needs three groups."""
    if len(groups) < 3:
        return None
    misses = (
        (group.events - group.expected) ** 2 / max(group.expected * (1 - group.expected / group.cases), 1e-12)
        for group in groups
    )
    return ChiSquare.of(sum(misses), len(groups) - 2)
