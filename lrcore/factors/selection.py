"""Choosing among the factors by a rule. It takes counts of the rows, so that a resample can repeat it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import LinAlgError
from scipy.special import log_expit

from lrcore.factors.design import Design
from lrcore.factors.families import FAMILIES
from lrcore.factors.likelihood import Likelihood
from lrcore.factors.matrix import standardised
from lrcore.factors.model import ChiSquare
from lrcore.factors.question import Method
from lrcore.messages import InputError
from lrcore.numerics.links import Array
from lrcore.threads import one_blas_thread, quietly

LASSO_FOLDS = 5
LASSO_PENALTIES = 15
_WEAKEST_PENALTY = 0.01  # of the one that keeps every factor out
_RUNAWAY_VARIANCE = 1e3  # of a standardised coefficient that separation is driving to infinity


@dataclass(frozen=True)
class Step:
    """What decided one factor: a test, or the strongest LASSO penalty under which it has a coefficient."""

    factor: str
    kept: bool
    test: ChiSquare | None = None
    penalty: float | None = None


@dataclass(frozen=True)
class Selection:
    """A step for each factor. Backward elimination lists the removals in order, then those that stay."""

    method: Method
    threshold: float  # a factor stays if its p is below this
    steps: tuple[Step, ...]
    penalty: float | None = None  # the LASSO's, which uses no threshold

    @property
    def kept(self) -> list[str]:
        return [step.factor for step in self.steps if step.kept]

    @property
    def dropped(self) -> list[str]:
        return [step.factor for step in self.steps if not step.kept]


class _Sample:
    """The rows that have a count. A resample may lack a level, so a factor may have fewer terms, or none."""

    def __init__(self, design: Design, counts: NDArray) -> None:
        seen = np.flatnonzero(counts)
        self.kind, self.has_weights = design.outcome.kind, bool(design.outcome.weights)
        self.y = np.unique(design.y[seen], return_inverse=True)[1].astype(np.int8)
        self.matrix = standardised([design.matrix.x[seen, 1:]], counts[seen].astype(float))
        usable = set(self.matrix.independent_terms())
        self.places = {name: [at for at in own if at in usable] for name, own in design.places.items()}

    def tests(self, names: Sequence[str]) -> dict[str, ChiSquare]:
        """Each factor's test in a model of them all: Wald's, or the likelihood ratio where Wald's fails."""
        owners = np.array([name for name in names for _ in self.places[name]], object)
        likelihood = self._likelihood(names)
        best = likelihood.newton()
        try:
            covariance = likelihood.covariance(best.beta)
        except LinAlgError:
            covariance = np.full((likelihood.size,) * 2, np.inf)

        def test(name: str) -> ChiSquare:
            if not (own := likelihood.places(np.flatnonzero(owners == name).tolist())):
                return ChiSquare(0, 0, 1)
            beta, block = best.beta[own], covariance[np.ix_(own, own)]
            if best.converged or block.diagonal().max() < _RUNAWAY_VARIANCE:
                return ChiSquare.of(float(beta @ np.linalg.solve(block, beta)), len(own))
            without = self._likelihood([other for other in names if other != name]).newton()
            return ChiSquare.of(2 * (best.objective - without.objective), len(own))

        return {name: test(name) for name in names}

    def _likelihood(self, names: Sequence[str]) -> Likelihood:
        matrix = self.matrix.only([place for name in names for place in self.places[name]])
        return FAMILIES[self.kind](matrix.x, self.y, matrix.counts)


@one_blas_thread()
def select(design: Design, method: Method, threshold: float, counts: NDArray | None = None) -> Selection:
    if not 0 < threshold < 1:
        raise InputError("paper.bad_threshold", value=threshold)
    sample = _Sample(design, design.counts if counts is None else counts)
    if method == "lasso":
        return Selection(method, threshold, *_lasso(sample))
    steps = _backward(sample, threshold) if method == "backward" else _unadjusted(sample, threshold)
    return Selection(method, threshold, tuple(steps))


def selected_terms(design: Design, selection: Selection | None, counts: NDArray) -> list[int]:
    """The terms that the same rule keeps, given other counts of the rows."""
    kept = select(design, selection.method, selection.threshold, counts).kept if selection else design.places
    return sorted(place for name in kept for place in design.places[name])


def selected_design(design: Design, selection: Selection) -> Design:
    """On the same rows as the selection, although a dropped factor's gaps may have cost some."""
    if not selection.kept:
        if selection.method == "lasso":
            raise InputError("paper.none_selected_lasso")
        best = min(selection.steps, key=lambda step: step.test.p if step.test else 1)
        p = best.test.p if best.test else 1
        raise InputError("paper.none_selected", threshold=selection.threshold, factor=best.factor, p=p)
    return replace(design, factors=tuple(each for each in design.factors if each.name in selection.kept))


def _unadjusted(sample: _Sample, threshold: float) -> list[Step]:
    tests = {name: sample.tests([name])[name] for name in sample.places}
    return [Step(name, test.p < threshold, test) for name, test in tests.items()]


def _backward(sample: _Sample, threshold: float) -> list[Step]:
    names, removals = list(sample.places), []
    while names:
        tests = sample.tests(names)
        weakest = max(names, key=lambda name: tests[name].p)
        if tests[weakest].p < threshold:
            break
        removals.append(Step(weakest, False, tests[weakest]))
        names.remove(weakest)
    return [*removals, *(Step(name, True, tests[name]) for name in names)]


def _lasso(sample: _Sample) -> tuple[tuple[Step, ...], float]:
    """The penalty with the least cross-validated deviance. A category stays if any of its levels does."""
    if sample.kind != "binary":
        raise InputError("paper.lasso_needs_binary")
    x, y, counts = sample.matrix.x[:, 1:], sample.y, sample.matrix.counts
    strongest = np.abs((counts * (y - np.average(y, weights=counts))) @ x).max() / counts.sum()
    penalties = max(strongest, 1e-9) * np.geomspace(1.001, _WEAKEST_PENALTY, LASSO_PENALTIES)
    fits = np.zeros(len(penalties))
    for unseen in _folds(sample):
        if np.bincount(y, counts - unseen, 2).all():
            path = lasso_path(x, y, counts - unseen, penalties)
            fits += log_expit((path[:, :1] + path[:, 1:] @ x.T) * (2 * y - 1)) @ unseen
    chosen, active = int(fits.argmax()), lasso_path(x, y, counts, penalties)[:, 1:] != 0
    steps = []
    for name, places in sample.places.items():
        is_in = active[:, places].any(axis=1)
        entry = float(penalties[is_in.argmax()]) if is_in.any() else None
        steps.append(Step(name, bool(is_in[chosen]), penalty=entry))
    return tuple(sorted(steps, key=lambda step: -(step.penalty or 0))), float(penalties[chosen])


def lasso_path(x: Array, y: NDArray[np.int8], counts: Array, penalties: Array) -> Array:
    """(penalties, 1 + terms): the minima of the mean log-loss plus each penalty times Σ|β|."""
    from sklearn import config_context
    from sklearn.linear_model import LogisticRegression

    seen, path = counts > 0, []
    x, y, weights = x[seen], y[seen], counts[seen] / counts[seen].mean()
    with quietly(), config_context(assume_finite=True, skip_parameter_validation=True):
        for penalty in penalties:
            # liblinear penalises the intercept too. Scaled up a hundredfold, it hardly feels that.
            look = {"solver": "liblinear", "intercept_scaling": 100, "tol": 1e-6, "random_state": 0}
            model = LogisticRegression(C=1 / (penalty * len(y)), l1_ratio=1, **look).fit(x, y, weights)
            path.append([*model.intercept_, *model.coef_[0]])
    return np.array(path)


def _folds(sample: _Sample) -> Array:
    """(folds, rows): the cases held out. A resample's copies of one case stay together."""
    random, counts = np.random.default_rng(0), sample.matrix.counts
    if sample.has_weights:
        return random.multinomial(counts.astype(np.int64), [1 / LASSO_FOLDS] * LASSO_FOLDS).T.astype(float)
    turns = np.lexsort((random.random(len(counts)), sample.y)).argsort()
    return counts * (turns % LASSO_FOLDS == np.arange(LASSO_FOLDS)[:, None])
