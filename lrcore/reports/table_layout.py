"""Fitting a table of figures to the width of a printed page. Widths are counted in digits, until the end."""

import re

import numpy as np
from numpy.typing import NDArray

from lrcore.text.shortening import width

BREAK = "\u2028"  # a new line inside a cell
SIZE, SMALL, SMALLEST = 9, 7.5, 6  # points
_DIGIT = 0.5 * 25.4 / 72  # mm for each point of size
_PADDING = 2
_NAMES, _HEADING_LINE, _WIDEST = 20, 10, 44  # beyond these, words may wrap
_SECOND_PART = re.compile(r" ?(?=[(（][^(（]*$)| (?=±)")

Rows = list[list[str]]


def fitted(rows: Rows, millimetres: float) -> tuple[Rows, list[float], float]:
    """The rows with any breaks, each column's width in mm, and the size of type. The first row heads them."""
    headings, *body = rows
    if _needed(rows).sum() * _DIGIT * SMALL > millimetres:
        body = [
            [name, *(_folded(each) if len(each) > 10 else each for each in cells)] for name, *cells in body
        ]
    needed = _needed([headings, *body])
    size = float(np.clip(int(2 * millimetres / _DIGIT / needed.sum()) / 2, SMALLEST, SIZE))
    extra = (_widest([headings, *body]).clip(max=_WIDEST) + _PADDING - needed).clip(0)
    spare = millimetres / _DIGIT / size - needed.sum()
    widths = needed + extra * np.clip(spare / max(extra.sum(), 1), 0, 1)
    headings = [
        _folded(each) if width(each) + _PADDING > room else each
        for each, room in zip(headings, widths, strict=True)
    ]
    return [headings, *body], (widths / widths.sum() * millimetres).tolist(), size


def _folded(text: str) -> str:
    """With the interval, the spread or the count on a line of its own."""
    return _SECOND_PART.sub(rf"\g<0>{BREAK}", text, count=1).removeprefix(BREAK)


def _widest(rows: Rows) -> NDArray[np.int_]:
    """A row with only a name runs across the table, and so sets no width."""
    lines = [[max(map(width, cell.split(BREAK))) for cell in row] for row in rows if any(row[1:])]
    return np.max(lines, axis=0)


def _needed(rows: Rows) -> NDArray[np.int_]:
    """So that no figure is split across lines."""
    cells = _widest(rows[1:])
    cells[0] = min(cells[0], _NAMES)
    headings = _widest([list(map(_folded, rows[0]))]).clip(max=_HEADING_LINE)
    return np.maximum(cells.clip(max=_WIDEST), headings) + _PADDING
