"""What can be clicked in a chart. A page lays a button over each target, and a document ignores them."""

from collections.abc import Iterable
from dataclasses import dataclass

import plotly.graph_objects as go

Span = tuple[float | None, float | None]


@dataclass(frozen=True)
class Target:
    """A box in the axes' units, from left to right and from top to bottom. None is the picture's edge."""

    point: str  # what a click reports
    tip: str  # plain text
    x: Span = (None, None)
    y: Span = (None, None)
    selected: bool = False


def around(place: int) -> Span:
    """The whole of a row or column of a `named_axis`."""
    return place - 0.5, place + 0.5


def with_targets(
    figure: go.Figure, targets: Iterable[Target], title: str = "", narrowest: int = 0
) -> go.Figure:
    """The title is plain text, for screen readers and for the saved picture.

    In fewer pixels than `narrowest`, a page shrinks the picture, or its labels would crowd out the plot.
    """
    figure.layout.meta = {"title": title, "narrowest": narrowest, "targets": [vars(each) for each in targets]}
    return figure
