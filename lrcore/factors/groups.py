"""A number cut into groups, each with its own odds ratio: the remedy for an effect that is not straight."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.numerics.links import Array
from lrcore.tables.column import GAP, MOST_LEVELS, Column
from lrcore.tables.infer.spellings import normalise

GROUPS = 5
_MOST_SINGLE_VALUES = 7


def in_groups(column: Column, counts: Array, cuts: Sequence[float] = ()) -> Column:
    """At `cuts`, or in fifths as near as round limits allow. The lowest group is the usual reference."""
    numbers = column.measurements()
    rows = ~np.isnan(numbers) & (counts > 0)
    known = numbers[rows]
    if not cuts and len(np.unique(known)) <= _MOST_SINGLE_VALUES:
        return column.as_category()
    edges = np.unique(cuts).astype(float) if cuts else group_edges(known, counts[rows], GROUPS)
    is_whole = not (known % 1).any() and not (edges % 1).any()
    inner = (_span(low, high, is_whole) for low, high in pairwise(edges))
    levels = (f"< {edges[0]:,.15g}", *inner, f"≥ {edges[-1]:,.15g}")
    return replace(
        column,
        levels=levels,
        codes=group_codes(numbers, edges),
        spellings={normalise(level): code for code, level in enumerate(levels)},
        is_number=False,
        edges=edges,
    )


def check_cuts(column: Column, cuts: Sequence[float]) -> None:
    """Every group must hold a row."""
    if len(cuts) >= MOST_LEVELS:
        raise InputError("paper.many_cuts", column=column.name, most=MOST_LEVELS - 1)
    numbers = column.measurements()
    grouped = in_groups(column, np.ones(len(numbers)), cuts)
    if empty := [level for code, level in enumerate(grouped.levels) if code not in grouped.categories()]:
        limits = {"low": np.nanmin(numbers), "high": np.nanmax(numbers)}
        raise InputError("paper.empty_group", column=column.name, group=empty[0], **limits)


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
