"""The strokes that the lessons' pictures share. Colours mean what `charts.theme` says."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from lrcore.charts.theme import ACCENT, BEST, CLASSES, GREY, LOSS, NEGATIVE, POSITIVE, SERIES
from lrcore.course.fitting import Surface, extent
from lrcore.course.lesson import common
from lrcore.course.scene import Axis, Dots, Label, Mark, Panel, Path, Symbol, Text
from lrcore.course.toydata import Points
from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import Array, logit

MODEL, RIVAL = ACCENT, SERIES[2]  # the model to watch, and what it is compared with
CLASS_SYMBOLS: tuple[Symbol, ...] = ("square", "circle", "diamond", "triangle")
GAP = np.array([[np.nan, np.nan]])


def _numbers(values: ArrayLike) -> Array:
    return np.array(values, dtype=float, ndmin=1)


def curve(x: ArrayLike, y: ArrayLike, colour: str, name: Text = "", **look: Any) -> Path:
    return Path(_numbers(x), _numbers(y), colour, name, **look)


def guide(x: ArrayLike, y: ArrayLike, colour: str = GREY, name: Text = "") -> Path:
    return curve(x, y, colour, name, width=1.5, dashed=True)


def dots(x: ArrayLike, y: ArrayLike, colour: str, name: Text = "", **look: Any) -> Dots:
    return Dots(_numbers(x), _numbers(y), colour, name, **look)


def star(x: float, y: float, name: Text = "") -> Dots:
    """Marks the best value, in every picture."""
    return dots(x, y, BEST, name, size=24, symbol="star")


def class_dots(x: Array, y: Array, labels: Array, size: float = 8, named: bool = True) -> list[Dots]:
    return [
        dots(x[labels == k], y[labels == k], CLASSES[k], name, size=size, symbol=CLASS_SYMBOLS[k])
        for k in np.unique(labels).astype(int).tolist()
        for name in [common("class", number=k) if named else ""]
    ]


def boxes(x: tuple[Any, Any], y: tuple[Any, Any], colour: str, name: Text = "", fill: float = 1) -> Path:
    """Rectangles from x[0] to x[1] and from y[0] to y[1]. Each is a number, or an array with one for each."""
    left, right, bottom, top, gap = np.broadcast_arrays(*x, *y, np.nan)
    across = np.stack([left, right, right, left, gap], axis=-1)
    up = np.stack([bottom, bottom, top, top, gap], axis=-1)
    return curve(across.ravel(), up.ravel(), colour, name, width=0, fill=fill)


def segments(x: tuple[Any, Any], y: tuple[Any, Any], colour: str, **look: Any) -> Path:
    """Separate lines from (x[0], y[0]) to (x[1], y[1]), given as for `boxes`."""
    left, right, bottom, top, gap = np.broadcast_arrays(*x, *y, np.nan)
    across, up = np.stack([left, right, gap], axis=-1), np.stack([bottom, top, gap], axis=-1)
    return curve(across.ravel(), up.ravel(), colour, **look)


def bars(x: ArrayLike, heights: ArrayLike, colour: str, name: Text = "", width: float = 0.7) -> Path:
    return boxes((_numbers(x) - width / 2, _numbers(x) + width / 2), (0, heights), colour, name)


def readings(x: ArrayLike, heights: ArrayLike, spec: str, **look: Any) -> list[Label]:
    """Each bar's value, just past its end."""
    return [
        Label(place, height, number(height, spec), lift=0.7 if height >= 0 else -0.8, bold=True, **look)
        for place, height in zip(_numbers(x).tolist(), _numbers(heights).tolist(), strict=True)
    ]


def number(value: float, spec: str) -> str:
    return format(value, spec).replace("-", "−")


def blank(low: float = 0, high: float = 1) -> Axis:
    return Axis(low, high, ticks=[(low, "")])


def categories(names: Sequence[Text], title: Text = "") -> Axis:
    return Axis(-0.6, len(names) - 0.4, title, ticks=list(enumerate(names)))


def rows(names: Sequence[Text], title: Text = "") -> Axis:
    """Categories from the top down."""
    return Axis(len(names) - 0.4, -0.6, title, ticks=list(enumerate(names)))


def around(*values: ArrayLike, title: Text = "", margin: float = 0.1) -> Axis:
    """An axis that holds all the values."""
    every = np.concatenate([np.ravel(each) for each in values])
    room = margin * (np.ptp(every) or 1)
    return Axis(float(every.min() - room), float(every.max() + room), title)


def unit(title: Text = "") -> Axis:
    """For a probability."""
    return Axis(-0.04, 1.04, title)


def plane(points: Points, marks: Sequence[Mark], corners: Array | None = None, **look: Any) -> Panel:
    """Labelled points in two features, with marks between and over them."""
    (left, bottom), (right, top) = (extent(points.X) if corners is None else corners).tolist()
    scatter = class_dots(points.X[:, 0], points.X[:, 1], points.y)
    return Panel(Axis(left, right, "x₁"), Axis(bottom, top, "x₂"), [*scatter, *marks], **look)


def rectangle(corners: Array) -> Array:
    (left, bottom), (right, top) = corners
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def positive_side(polygon: Array, weights: Array) -> tuple[Array, Array]:
    """The part of a convex polygon where b + w₁x₁ + w₂x₂ ≥ 0, and the ends of the cut."""
    sides, kept, cut = (with_intercept(polygon) @ weights).tolist(), [], []
    for here, side in enumerate(sides):
        before = here - 1
        if (sides[before] >= 0) != (side >= 0):
            share = sides[before] / (sides[before] - side)
            cut.append(polygon[before] + share * (polygon[here] - polygon[before]))
            kept.append(cut[-1])
        if side >= 0:
            kept.append(polygon[here])
    return np.reshape(kept, (-1, 2)), np.reshape(cut, (-1, 2))


def boundary(weights: Array, corners: Array, colour: str, name: Text = "", **look: Any) -> Path:
    """The line b + w₁x₁ + w₂x₂ = 0, as far as it lies between the corners."""
    ends = positive_side(rectangle(corners), weights)[1]
    return curve(ends[:, 0], ends[:, 1], colour, name, **look)


def weight_bars(first: Array, second: Array, colours: tuple[str, str]) -> Panel:
    """Two models' intercepts and weights, side by side."""
    marks: list[Mark] = []
    for weights, colour, shift in zip((first, second), colours, (-0.22, 0.22), strict=True):
        places = np.arange(3) + shift
        marks += [bars(places, weights, colour, width=0.42), *readings(places, weights, "z.2f", room=0.125)]
    heights = around(first, second, 0, title=common("weight"), margin=0.16)
    return Panel(categories(["b", "w₁", "w₂"]), heights, marks)


def contour(surface: Surface, level: float, colour: str, **look: Any) -> Path:
    return _joined(contour_generator(*surface).lines(level), colour, **look)


def region(surface: Surface, low: float, high: float, colour: str, **look: Any) -> Path:
    """Where the height lies between two levels."""
    filled: Any = contour_generator(*surface).filled(low, high)
    rings = [ring for points, ends in zip(*filled, strict=True) for ring in np.split(points, ends[1:-1])]
    return _joined(rings, colour, **look)


def shading(surface: Surface) -> list[Path]:
    """From a surface of scores: each class's side, deeper where it is over 80% likely, and the boundary."""
    sure, far = float(logit(0.8)), float(np.abs(surface.height).max() + 2)
    sides = [(-far, 0, NEGATIVE), (-far, -sure, NEGATIVE), (0, far, POSITIVE), (sure, far, POSITIVE)]
    return [*(region(surface, *side, width=0, fill=0.1) for side in sides), contour(surface, 0, MODEL)]


def landscape(surface: Surface, count: int = 10) -> list[Path]:
    """Contours of a loss. Low ground has the colour of the page, as in the playground."""
    low, high = surface.height.min(), surface.height.max()
    levels = low + (high - low) * np.linspace(0, 1, count + 2)[1:-1] ** 1.5
    return [region(surface, level, np.inf, LOSS, width=0.6, fill=0.09) for level in levels]


def _joined(pieces: Sequence[Any], colour: str, **look: Any) -> Path:
    x, y = np.vstack([GAP[:0], *(part for piece in pieces for part in (piece, GAP))]).T
    return curve(x, y, colour, **look)
