"""A number cut into groups, each with its own odds ratio: the remedy for an effect that is not straight."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lrcore.numerics.links import Array
from lrcore.tables.column import GAP, Column
from lrcore.tables.infer.spellings import normalise

GROUPS = 5
_MOST_SINGLE_VALUES = 7


def in_groups(column: Column, counts: Array) -> Column:
    """Fifths of the cases, as near as round limits allow. The lowest group is the usual reference."""
    numbers = column.measurements()
    rows = ~np.isnan(numbers) & (counts > 0)
    known = numbers[rows]
    if len(np.unique(known)) <= _MOST_SINGLE_VALUES:
        return column.as_category()
    edges = group_edges(known, counts[rows], GROUPS)
    inner = (_span(low, high, is_whole=not (known % 1).any()) for low, high in pairwise(edges))
    levels = (f"< {edges[0]:,.15g}", *inner, f"≥ {edges[-1]:,.15g}")
    return replace(
        column,
        levels=levels,
        codes=group_codes(numbers, edges),
        spellings={normalise(level): code for code, level in enumerate(levels)},
        is_number=False,
        edges=edges,
    )


def _span(low: float, high: float, is_whole: bool) -> str:
    if not is_whole:
        return f"{low:,.15g} – <{high:,.15g}"
    return f"{low:,.0f}" if high - low == 1 else f"{low:,.0f} – {high - 1:,.0f}"


def group_edges(known: Array, counts: Array, groups: int) -> Array:
    """Where each group but the first begins. A value that fills a group by itself, often 0, is given one."""
    distinct, places = np.unique(known, return_inverse=True)
    cases = np.bincount(places, counts)
    crowded = cases * groups >= cases.sum()
    cuts, parts = distinct[~crowded], max(2, groups - int(crowded.sum()))
    if len(cuts):
        running = cases[~crowded].cumsum()
        cuts = cuts[
            np.searchsorted(running, np.ceil((running[-1] - 1) * np.arange(1, parts) / parts), "right")
        ]
        gap = np.diff(np.unique([distinct[0], *cuts, distinct[-1]])).min()
        digits = -math.floor(math.log10(gap / 3))
        cuts = cuts.round(digits if (distinct % 1).any() else min(digits, 0))
    edges = np.unique([*cuts, *distinct[crowded], *distinct[1:][crowded[:-1]]])
    edges = edges[(edges > distinct[0]) & (edges <= distinct[-1])]
    return edges if len(edges) else distinct[1:2]


def group_codes(numbers: Array, edges: Array) -> NDArray[np.int8]:
    return np.where(np.isnan(numbers), GAP, np.searchsorted(edges, numbers, side="right")).astype(np.int8)
