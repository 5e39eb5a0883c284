"""What the pictures of the findings share."""

import json
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from lrcore.charts.theme import LETTER, named_axis, new_figure
from lrcore.reviews.findings.lists import Kind
from lrcore.text.shortening import width

LABEL_ROOM = 24
PLOT = 360  # pixels that a plot can count on, beside its labels
_ROW = 28  # pixels


def rows_figure(
    names: Sequence[str],
    xaxis: dict[str, Any],
    margin: dict[str, int],
    above: int = 0,
    room: int = LABEL_ROOM,
    **layout: Any,
) -> go.Figure:
    """A figure with a row for each name, and `above` empty rows over them."""
    rows = max(len(names), 1)
    return new_figure(
        height=_ROW * (rows + above) + margin["t"] + margin["b"],
        margin=margin,
        xaxis=xaxis,
        yaxis=named_axis(names, room) | {"range": [rows - 0.5, -0.5 - above]},
        barmode="overlay",
        showlegend=False,
        **layout,
    )


def narrowest(names: Sequence[str], room: int = LABEL_ROOM) -> int:
    return PLOT + LETTER * min(max(map(width, names), default=0), room)


def point_for(kind: Kind, **narrowed: str | None) -> str:
    return json.dumps([kind, narrowed])
