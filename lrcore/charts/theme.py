"""One look for every chart. The colours suit colour-blind readers, on light and on dark."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from lrcore.evaluation.metrics import Estimate
from lrcore.text.shortening import shortened, told_apart

# Each colour has one meaning, on every page.
POSITIVE = "#2B7BBA"  # class 1 or a good review, and whatever pushes towards it
NEGATIVE = "#E0701A"  # class 0 or a complaint, and whatever pushes towards it
RIGHT = "#009E73"  # a right answer
WRONG = "#D6336C"  # a mistake. Red and green look alike to some readers, so add ✓ and ✗ or a word
ACCENT = "#8B5CD6"  # what to look at when it is none of those: a curve, a score, a useful feature
GREY = "#8A8F98"  # what to look past: noise, a guide line, no clear effect
BEST = "#F5C542"  # the star on an optimum or on the chosen value
LOSS = "#468C96"  # the deeper, the higher the loss
GRID = "rgba(138,143,152,0.22)"

# Colours that only tell things apart, such as optimisers or products. None of them is a class or a verdict.
SERIES = (ACCENT, "#B8A000", "#22B3C7", "#A8714F", "#D98CC8", "#7FA63A", GREY)
CLASSES = (NEGATIVE, POSITIVE, *SERIES[1:])  # by class number

# Hung from the top edge: one that stands on the plot slips into it when its number of lines changes.
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"}
FONT_SIZE = 13  # in documents. The page's narrower typeface is set one size larger.
LETTER = 7  # about how many pixels a Latin letter takes


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.3g})"


def as_text(text: object) -> str:
    """A user's words for a label or tooltip, where Plotly would render tags and fill in %{…}."""
    printable = "".join(letter if letter.isprintable() else " " for letter in str(text))
    return html.escape(printable, quote=False).replace("%{", "%\u2060{")


def short_label(name: str, room: int) -> str:
    return as_text(shortened(name, room))


def short_labels(names: Iterable[str], room: int) -> list[str]:
    """For names that stand side by side: different ones stay different."""
    return [as_text(label) for label in told_apart(names, room)]


def named_axis(names: Sequence[str], room: int, downwards: bool = False) -> dict[str, Any]:
    """An axis with the names at 0, 1, 2, …"""
    ends = [-0.5, max(len(names), 1) - 0.5]
    return {
        "tickvals": list(range(len(names))),
        "ticktext": short_labels(names, room),
        "range": ends[::-1] if downwards else ends,
        "ticklabelstandoff": 4,
        "showgrid": False,
        "zeroline": False,
    }


def error_bars(estimates: Sequence[Estimate], **look: Any) -> dict[str, Any]:
    return {
        "array": [each.high - each.value for each in estimates],
        "arrayminus": [each.value - each.low for each in estimates],
        **look,
    }


def add_cells(figure: go.Figure, columns: ArrayLike, rows: ArrayLike, colours: Sequence[str]) -> None:
    """The cells of a grid, as bars: Plotly's heat map is a bitmap, which blurs when it is saved."""
    figure.add_bar(
        base=np.subtract(columns, 0.485).tolist(),
        x=[0.97] * len(colours),
        y=rows,
        width=0.95,
        orientation="h",
        marker={"color": colours, "cornerradius": 3, "line": {"width": 0}},
    )
    figure.layout.barmode = "overlay"


def new_figure(x_title: str = "", y_title: str = "", height: float = 360, **layout: Any) -> go.Figure:
    """A dictionary in `layout` adds to the theme's own, such as `xaxis` or `margin`."""
    axis = {"gridcolor": GRID, "zerolinecolor": GRID, "automargin": True}
    theme: dict[str, Any] = {
        "template": {},
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "colorway": SERIES,
        "legend": LEGEND,
        "xaxis": {"title": {"text": x_title}, **axis},
        "yaxis": {"title": {"text": y_title}, **axis},
    }
    for name, value in layout.items():
        theme[name] = theme.get(name, {}) | value if isinstance(value, dict) else value
    return go.Figure(layout=theme)
