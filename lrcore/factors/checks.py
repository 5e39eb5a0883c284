"""Checks of the model: are numbers' effects straight, are the lines parallel, do probabilities come true?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.factors.analysis import SIGNIFICANT, Regression
from lrcore.factors.coding import Number, quantiles
from lrcore.factors.likelihood import inverse
from lrcore.factors.model import ChiSquare, FactorModel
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


@dataclass(frozen=True)
class ParallelLines:
    """Whether an ordered outcome's odds ratios are the same at every cut."""

    whole: ChiSquare
    by_factor: dict[str, ChiSquare]

    @property
    def suspects(self) -> list[str]:
        """The factors whose odds ratios differ most clearly, if the test as a whole fails."""
        if self.whole.p >= SIGNIFICANT:
            return []
        worst = sorted(self.by_factor, key=lambda name: self.by_factor[name].p)
        return [name for name in worst if self.by_factor[name].p < SIGNIFICANT / len(worst)] or worst[:1]


class _ScoreTests:
    """Would further terms improve the model? A score test needs no further fit, so it can always be made."""

    def __init__(self, model: FactorModel) -> None:
        self.likelihood = model.likelihood
        self.residuals, self.weights = self.likelihood.linearised(model.scores)
        x, layout = model.matrix.x, self.likelihood.layout
        if len(self.likelihood.equations) == len(layout):
            self.covariance = model.covariance
        else:  # With shared slopes, the expected information is not the observed one.
            blocks = [self._shared(x, self.weights(move)) for move in np.eye(len(layout))]
            self.covariance = inverse(self.likelihood.by_parameter(np.transpose(blocks, (2, 0, 1))))
        # Zero at the plain maximum. At Firth's estimate it is not, and must be allowed for.
        self.unfinished = self.covariance @ self.likelihood.by_parameter(self.residuals @ x)

    def test(self, columns: Array, moves: Array) -> ChiSquare | None:
        """Each column is added once for each row of `moves`, which says what scores it moves."""
        weights = [self.weights(move) for move in moves]
        shared = np.vstack([self._shared(columns, each) for each in weights])
        own = np.block([[(columns.T * (move @ each)) @ columns for move in moves] for each in weights])
        sizes, directions = np.linalg.eigh(own - shared @ self.covariance @ shared.T)
        # What the model already holds, such as a column of squares, is nothing new.
        if not (new := sizes > 1e-9 * np.trace(own)).any():
            return None
        score = ((moves @ self.residuals @ columns).ravel() - shared @ self.unfinished) @ directions[:, new]
        return ChiSquare.of((score**2 / sizes[new]).sum(), int(new.sum()))

    def _shared(self, columns: Array, weights: Array) -> Array:
        """The information between the columns and the model's parameters."""
        by_score = np.stack([(columns.T * each) @ self.likelihood.x for each in weights], axis=1)
        return self.likelihood.by_parameter(by_score)


@one_blas_thread()
def straightness(analysis: Regression) -> dict[str, ChiSquare]:
    """For each number, the score test of a restricted cubic spline against the straight line."""
    scores, moves = _ScoreTests(analysis.model), analysis.model.likelihood.equations
    return {
        factor.name: test
        for factor in analysis.design.factors
        if isinstance(factor, Number)
        and (bends := spline(factor)).size
        and (test := scores.test(bends, moves))
    }


@one_blas_thread()
def parallel_lines(analysis: Regression) -> ParallelLines | None:
    """The score test against a model with slopes of its own at each cut. Only for an ordered outcome."""
    design = analysis.design
    if design.outcome.kind != "ordered":
        return None
    scores, moves = _ScoreTests(analysis.model), np.eye(len(design.outcome.levels) - 1)[1:]

    def test(terms: Sequence[int]) -> ChiSquare:
        return scores.test(design.matrix.x[:, 1:][:, terms], moves) or ChiSquare(0, 0, 1)

    by_factor = {name: test(places) for name, places in design.places.items()}
    return ParallelLines(test(range(len(design.terms))), by_factor)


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


def risk_groups(p: Array, events: NDArray[np.bool_], counts: Array) -> list[RiskGroup]:
    """Tenths of the cases by probability. Cases with the same probability stay together."""
    p = p.round(12)
    edges = quantiles(p, counts, np.arange(1, CALIBRATION_GROUPS) / CALIBRATION_GROUPS)
    group = np.searchsorted(np.unique(edges), p)
    sums = (np.bincount(group, counts * each).tolist() for each in (1, events, p))
    return [
        RiskGroup(round(cases), round(events), expected)
        for cases, events, expected in zip(*sums, strict=True)
    ]


def fitted_groups(analysis: Regression, level: int = 1) -> list[RiskGroup]:
    design = analysis.design
    return risk_groups(analysis.model.probabilities[:, level], design.y == level, design.counts)


def hosmer_lemeshow(analysis: Regression) -> ChiSquare | None:
    """It needs a binary outcome and three groups."""
    if analysis.design.outcome.kind != "binary" or len(groups := fitted_groups(analysis)) < 3:
        return None
    misses = (
        (group.events - group.expected) ** 2 / max(group.expected * (1 - group.expected / group.cases), 1e-12)
        for group in groups
    )
    return ChiSquare.of(sum(misses), len(groups) - 2)
