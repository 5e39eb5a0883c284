"""What a topic shows for one setting of its controls. A scene knows no language and no screen size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lrcore.messages import Message
from lrcore.numerics.links import Array

Text = str | Message  # a str reads the same in every language
Symbol = Literal["circle", "square", "diamond", "triangle", "star", "ring", "cross", "node"]
Anchor = Literal["start", "middle", "end"]


class Mark:
    """Something drawn in a panel, at x and y in the units of its axes."""


@dataclass(frozen=True, eq=False)
class Path(Mark):
    """A line through the points, broken at each NaN. A mark with a name joins the legend."""

    x: Array
    y: Array
    colour: str
    name: Text = ""
    width: float = 3  # sizes are in sixteenths of the type size, so that they grow with it
    dashed: bool = False
    fill: float = 0  # the opacity of what the line encloses
    upto: int | None = None  # draw only so many points, so that the frames of a film can share them


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    x: Array
    y: Array
    colour: str
    name: Text = ""
    size: float = 14
    symbol: Symbol = "circle"


@dataclass(frozen=True)
class Label(Mark):
    x: float
    y: float
    text: Text
    colour: str = ""  # the page's ink unless given
    size: float = 16
    anchor: Anchor = "middle"
    lift: float = 0  # in lines of its own type
    bold: bool = False
    room: float = 0  # the share of the panel's width into which it shrinks; 0 is no limit
    dodge: bool = False  # move up or down, clear of earlier labels


@dataclass(frozen=True)
class Axis:
    low: float
    high: float  # below `low`, the axis runs backwards
    title: Text = ""
    scale: Literal["linear", "log", "percent"] = "linear"
    ticks: Sequence[tuple[float, Text]] | None = None  # round numbers unless given


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: Text = ""
    share: float = 1  # of the picture's width, against the other panels
    square: bool = False
    spoiler: bool = False  # its lines and star give the answer away, so they wait while the question is open


@dataclass(frozen=True)
class Formula:
    """LaTeX in which each @ stands for the next value."""

    latex: str
    values: Sequence[Text] = ()
    spoiler: bool = False  # as a panel's


@dataclass(frozen=True)
class Table:
    head: Sequence[Text]
    rows: Sequence[Sequence[Text]]


@dataclass(frozen=True)
class Scene:
    panels: Sequence[Panel] = ()
    result: Text = ""  # what the picture shows now
    formulas: Sequence[Formula] = ()
    notes: Sequence[Text] = ()  # further lines under the picture, such as worked arithmetic
    details: Text | Table = ""  # for whoever scrolls on
    step: int | None = None  # of training, if the scene is a frame of a film


Film = Sequence[Scene]


def formulas(*sources: str) -> tuple[Formula, ...]:
    return tuple(map(Formula, sources))
