"""Each case's probability from a model that never saw it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lrcore.evaluation.metrics import Metrics, measure
from lrcore.factors.design import Design
from lrcore.factors.families import FAMILIES
from lrcore.factors.matrix import standardised
from lrcore.factors.selection import Selection, selected_terms
from lrcore.numerics.links import Array
from lrcore.threads import one_blas_thread, quietly

FOLDS = 5
MOST_COUNTED_CASES = 1_000_000


@dataclass(frozen=True, eq=False)
class HeldOut:
    y: NDArray[np.int8]
    probabilities: Array  # (cases, levels)

    def event(self, levels: Sequence[int] = (1,)) -> tuple[NDArray[np.bool_], Array]:
        """Which cases have one of these levels, and each case's probability of that."""
        return np.isin(self.y, levels), self.probabilities[:, list(levels)].sum(axis=1)


@one_blas_thread()
def cross_validate(design: Design, selection: Selection | None = None, seed: int = 0) -> HeldOut:
    """Each fold makes its own selection among the design's factors."""
    from sklearn.model_selection import StratifiedKFold

    rows = _case_rows(design)
    y = design.y[rows]
    folds = StratifiedKFold(fold_count(y), shuffle=True, random_state=seed)
    with quietly():  # A rare level need not be in every fold.
        splits = list(folds.split(rows, y))
    probabilities = np.empty((len(rows), len(design.outcome.levels)))
    for seen, unseen in splits:
        counts = np.bincount(rows[seen], minlength=len(design.y))
        terms = selected_terms(design, selection, counts)
        probabilities[unseen] = refitted(design, counts, terms)[rows[unseen]]
    return HeldOut(y, probabilities)


def fold_count(y: NDArray[np.int8]) -> int:
    return int(min(FOLDS, max(2, np.sort(np.bincount(y))[-2])))


def held_out_metrics(held_out: HeldOut, threshold: float) -> Metrics:
    """Of more than two levels, the likeliest is the verdict."""
    levels = held_out.probabilities.shape[1]
    called = (
        held_out.probabilities[:, 1] >= threshold if levels == 2 else held_out.probabilities.argmax(axis=1)
    )
    return measure(held_out.y, called, levels)


def refitted(design: Design, counts: NDArray, terms: Sequence[int] | slice = slice(None)) -> Array:
    """Every row's probabilities, as (rows, levels), from a fit of these terms to other counts of the rows.

    Those rows may lack a rare level, or be separated where the whole table is not.
    """
    seen, x = np.flatnonzero(counts), design.matrix.x[:, 1:][:, terms]
    matrix = standardised([x[seen]], counts[seen].astype(float))
    kept = matrix.independent_terms()
    levels, y = np.unique(design.y[seen], return_inverse=True)
    likelihood = FAMILIES[design.outcome.kind](matrix.only(kept).x, y.astype(np.int8), matrix.counts)
    best = likelihood.newton()
    if not best.converged:
        best = replace(likelihood, firth=True).newton()
    weights = best.beta[likelihood.layout]
    slopes = np.zeros((len(weights), len(matrix.mean)))
    slopes[:, kept] = weights[:, 1:] / matrix.spread[kept]
    probabilities = np.zeros((len(x), len(design.outcome.levels)))
    scores = (weights[:, 0] - slopes @ matrix.mean)[:, None] + slopes @ x.T
    probabilities[:, levels] = likelihood.chances(scores).T
    return probabilities


def _case_rows(design: Design) -> NDArray[np.intp]:
    """The row of each case. Counts that add up to too many cases are scaled down."""
    scale = min(1, max(MOST_COUNTED_CASES, len(design.y)) / design.counts.sum())
    counts = np.zeros(len(design.y), int)
    for outcome in design.y == np.arange(len(design.outcome.levels))[:, None]:
        running = np.cumsum(design.counts[outcome])
        counts[outcome] = np.diff(np.round(running * max(scale, min(1, 2 / running[-1]))), prepend=0)
    return np.repeat(np.arange(len(counts)), counts)
