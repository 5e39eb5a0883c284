"""Each case's probability from a model that never saw it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from lrcore.factors.design import Design
from lrcore.factors.likelihood import Likelihood
from lrcore.factors.matrix import standardised
from lrcore.numerics.links import Array
from lrcore.threads import one_blas_thread

FOLDS = 5
MOST_COUNTED_CASES = 1_000_000


@dataclass(frozen=True, eq=False)
class HeldOut:
    y: NDArray[np.bool_]
    probabilities: Array


@one_blas_thread()
def cross_validate(design: Design, seed: int = 0) -> HeldOut:
    """A fold may lack a rare level, or be separated where the whole table is not."""
    from sklearn.model_selection import StratifiedKFold

    rows = _case_rows(design)
    y, terms = design.y[rows], design.matrix.x[:, 1:]
    folds = StratifiedKFold(min(FOLDS, y.sum(), (~y).sum()), shuffle=True, random_state=seed)
    probabilities = np.empty(len(rows))
    for seen_cases, unseen in folds.split(rows, y):
        seen, counts = np.unique(rows[seen_cases], return_counts=True)
        matrix = standardised([terms[seen]], counts.astype(float))
        kept = matrix.independent_terms()
        likelihood = Likelihood(matrix.only(kept).x, design.y[seen], matrix.counts)
        best = likelihood.newton()
        if not best.converged:
            best = replace(likelihood, firth=True).newton()
        slopes = np.zeros(len(matrix.mean))
        slopes[kept] = best.beta[1:] / matrix.spread[kept]
        probabilities[unseen] = expit(best.beta[0] + terms @ slopes - matrix.mean @ slopes)[rows[unseen]]
    return HeldOut(y, probabilities)


def _case_rows(design: Design) -> NDArray[np.intp]:
    """The row of each case. Counts that add up to too many cases are scaled down."""
    scale = min(1, max(MOST_COUNTED_CASES, len(design.y)) / design.counts.sum())
    counts = np.zeros(len(design.y), int)
    for outcome in (design.y, ~design.y):
        running = np.cumsum(design.counts[outcome])
        counts[outcome] = np.diff(np.round(running * max(scale, 2 / running[-1])), prepend=0)
    return np.repeat(np.arange(len(counts)), counts)
