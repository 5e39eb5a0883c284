"""Tables of counts as pictures, in figures that the back row can read."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lrcore.charts.theme import RIGHT, WRONG
from lrcore.course.drawing import boxes
from lrcore.course.lesson import common
from lrcore.course.scene import Axis, Label, Mark, Panel, Text

# The strongest tint under which text is legible on light and on dark.
DEEPEST_TINT = 0.55
OUTCOMES = tuple(map(common, ("true_negative", "false_positive", "false_negative", "true_positive")))


def matrix(
    counts: NDArray,
    rows: Sequence[Text],
    columns: Sequence[Text],
    colours: Sequence[Sequence[str]],
    captions: Sequence[Text] = ("",) * 4,
) -> Panel:
    """Two rows by two columns. A cell is the deeper, the more of its row it holds."""
    marks: list[Mark] = []
    for ((row, column), count), caption in zip(np.ndenumerate(counts), captions, strict=True):
        tint = 0.06 + DEEPEST_TINT * round(count / max(counts[row].sum(), 1), 2)
        marks += [
            boxes((column - 0.49, column + 0.49), (row - 0.49, row + 0.49), colours[row][column], fill=tint),
            Label(column, row - 0.1 * bool(caption), f"{count:,}", size=46, bold=True, room=0.42),
            Label(column, row + 0.27, caption, room=0.46),
        ]
    return Panel(
        Axis(-0.5, 1.5, ticks=[*enumerate(columns)]), Axis(1.5, -0.5, ticks=[*enumerate(rows)]), marks
    )


def confusion(labels: NDArray, called: NDArray) -> NDArray[np.intp]:
    """Rows are true classes, and columns predicted ones."""
    return np.bincount(2 * labels.astype(int) + called, minlength=4).reshape(2, 2)


def confusion_matrix(
    counts: NDArray, names: Sequence[Text] = ("0", "1"), outcomes: Sequence[Text] = OUTCOMES
) -> Panel:
    rows, columns = ([common(side, name=name) for name in names] for side in ("really", "called"))
    return matrix(counts, rows, columns, [[RIGHT, WRONG], [WRONG, RIGHT]], outcomes)
