"""One look for every chart. The colours suit colour-blind readers, on light and on dark."""

import html
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from lrcore.evaluation.metrics import Estimate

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

PLOTLY_CONFIG = {"displayModeBar": False, "showSendToCloud": False, "responsive": True}


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.3g})"


def as_text(text: object) -> str:
    """A user's words for a label or tooltip, where Plotly would render tags and fill in %{…}."""
    return html.escape(str(text), quote=False).replace("%{", "%\u2060{")


def short_label(text: str, longest: int) -> str:
    return as_text(text if len(text) <= longest else text[: longest - 1] + "…")


def error_bars(estimates: Sequence[Estimate], **look: Any) -> dict[str, Any]:
    return {
        "array": [each.high - each.value for each in estimates],
        "arrayminus": [each.value - each.low for each in estimates],
        **look,
    }


def new_figure(x_title: str = "", y_title: str = "", height: int = 360, **layout: Any) -> go.Figure:
    axis = {"gridcolor": GRID, "zerolinecolor": GRID, "automargin": True}
    figure = go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "colorway": SERIES,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "xaxis": {"title": {"text": x_title}, **axis},
            "yaxis": {"title": {"text": y_title}, **axis},
        }
    )
    return figure.update_layout(**layout) if layout else figure
