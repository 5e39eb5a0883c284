"""Separation: some score sorts the outcomes without a mistake, so the likelihood has no maximum."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import linprog

from lrcore.factors.likelihood import Likelihood
from lrcore.numerics.links import Array

_ROWS_AT_A_TIME = 500
_SLACK = 1e-6


def separating_factors(likelihood: Likelihood, beta: Array, factors: Sequence[str]) -> list[tuple[str, ...]]:
    """Each factor that separates alone, or else one group that does together, or else nothing.

    `factors` names the factor of each term, and `beta` is where Newton's method had got to.
    """
    signs = np.where(likelihood.y, 1.0, -1.0)
    hardest_first = np.argsort(signs * likelihood.scores(beta)[0])

    def separates(group: Sequence[str]) -> bool:
        x = likelihood.x[:, np.append(True, np.isin(factors, group))]
        if len(likelihood.layout) > 1:  # The linear program would need a row for each row and level.
            return not replace(likelihood, x=x).newton().converged
        return _has_direction((x * signs[:, None])[hardest_first])

    sizes = np.abs(beta[likelihood.layout[:, 1:]]).max(axis=0)
    suspects = list(dict.fromkeys(factors[place] for place in np.argsort(-sizes)))
    if alone := [factor for factor in suspects if separates([factor])]:
        return [(factor,) for factor in alone]
    needed = bisect_left(range(len(suspects) + 1), True, lo=1, key=lambda count: separates(suspects[:count]))
    return [tuple(suspects[:needed])] if needed <= len(suspects) else []


def _has_direction(signed: Array) -> bool:
    """Is there a direction that lowers no row's margin and raises some? Few rows bind, so few are tried."""
    gain = signed.sum(axis=0)
    rows = np.arange(min(len(signed), _ROWS_AT_A_TIME))
    while True:
        best = linprog(-gain, A_ub=-signed[rows], b_ub=np.zeros(len(rows)), bounds=(-1, 1))
        if not best.success or -best.fun < 100 * _SLACK:
            return False
        margins = signed @ best.x
        margins[rows] = 0
        if margins.min() > -_SLACK:
            return True
        rows = np.union1d(rows, np.argsort(margins)[:_ROWS_AT_A_TIME])
