"""The part of Plotly that our charts use, in Matplotlib. Anything else raises NotImplementedError.

That is one pair of numeric axes, with scatter and bar traces, lines, rectangles and annotations.
Use it through `static`, which sets the fonts.
"""

import re
from typing import Any

import numpy as np
import plotly.graph_objects as go
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.transforms import Transform, blended_transform_factory, offset_copy

from lrcore.charts.properties import Properties, colour, meaning, plain, styled_runs
from lrcore.charts.theme import FONT_SIZE, LEGEND

_DASHES = {None: "-", "solid": "-", "dot": ":", "dash": "--"}
# Matplotlib's marker, and whether it is hollow.
_SYMBOLS = {
    "circle": ("o", False),
    "circle-open": ("o", True),
    "star": ("*", False),
    "triangle-up": ("^", False),
    "triangle-left": ("<", False),
    "triangle-right": (">", False),
    "line-ns-open": ("|", True),
}
_NUMBER_FORMATS = {
    None: lambda value, _: f"{round(value, 12):z,.12g}",
    ".0%": lambda value, _: f"{value:z.0%}",
    ".1~%": lambda value, _: f"{round(100 * value, 1):zg}%",
}
_GAP = 4  # between a mark and its text


def to_matplotlib(figure: go.Figure, width: float) -> Figure:
    with Properties(figure.layout) as layout:
        picture = Figure((width / 72, layout.take("height") / 72), dpi=72)
        FigureCanvasAgg(picture)
        axes = picture.add_axes((0, 0, 1, 1), frame_on=False, axisbelow=True)
        for name in ("paper_bgcolor", "plot_bgcolor", "colorway", "shapes", "annotations", "bargap"):
            layout.take(name)
        layout.require("barmode", "overlay", *[None] * (len(list(figure.select_traces({"type": "bar"}))) < 2))
        for name in "xy":
            axes.set(**{f"{name}scale": layout.require(f"{name}axis.type", "log", None) or "linear"})

        entries = []
        for order, part in enumerate((*figure.data, *figure.layout.shapes)):
            with Properties(part) as properties:
                draw = properties.choose("type", _PARTS)
                sample = draw(axes, properties, figure.layout, 2 + order / 1000)
                name, is_trace = properties.take("name"), order < len(figure.data)
                if properties.take("showlegend", is_trace) and name and (not is_trace or len(part.x)):
                    entries.append((sample, plain(name)))
        for annotation in figure.layout.annotations:
            with Properties(annotation) as properties:
                _annotation(axes, properties)
        for name in "xy":
            _axis(axes, name, layout)
        for name, value in LEGEND.items():
            layout.require(f"legend.{name}", value)
        has_legend = layout.take("showlegend", len(entries) > 1)
        _arrange(picture, axes, [layout.take(f"margin.{side}") for side in "lbrt"], entries * has_legend)
    return picture


def _scatter(axes: Axes, trace: Properties, layout: go.Layout, order: float) -> Artist:
    x, y = (np.array(trace.take(name), float) for name in "xy")
    modes, line = trace.take("mode").split("+"), _stroke(trace, layout.colorway[0])
    look = {"zorder": order, "clip_on": trace.take("cliponaxis", True)}
    sample = Line2D([], [], **line)
    if fill := trace.require("fill", "toself", "tozeroy", None):
        paint = {"color": colour(trace.take("fillcolor")), "linewidth": 0, **look}
        # A gap in the points ends one area and starts the next.
        for run in np.ma.clump_unmasked(np.ma.masked_invalid(x)):
            (axes.fill if fill == "toself" else axes.fill_between)(x[run], y[run], **paint)
    if (above := trace.take("error_y.array")) is not None:
        axes.errorbar(
            x,
            y,
            [trace.take("error_y.arrayminus"), above],
            fmt="none",
            ecolor=colour(trace.take("error_y.color")),
            elinewidth=trace.take("error_y.thickness", 2),
            capsize=trace.take("error_y.width", 4),
            **look,
        )
    if "lines" in modes:
        axes.plot(x, y, **line, **look)
    else:
        sample.set_linestyle("none")
    if "markers" in modes:
        markers = _markers(trace, len(x), line["color"])
        for *place, marker in zip(x, y, markers, strict=True):
            axes.plot(*place, **marker, **look)
        sample.set(**markers[0] if markers else {})
    if "text" in modes:
        is_right = trace.choose("textposition", {None: False, "middle right": True})
        _texts(axes, trace, x, y, is_right)
    return sample


def _markers(trace: Properties, count: int, line_colour: Any) -> list[dict[str, Any]]:
    """Each property is one value, or one for each point."""
    trace.require("marker.opacity", 1, None)
    defaults = {"symbol": "circle", "size": 6, "color": None, "line.color": None, "line.width": 0}
    columns = [np.broadcast_to(trace.take(f"marker.{name}", each), count) for name, each in defaults.items()]
    markers = []
    for symbol, size, fill, edge, edge_width in zip(*columns, strict=True):
        shape, is_hollow = meaning(_SYMBOLS, symbol, "marker.symbol")
        fill = colour(fill) if fill else line_colour
        markers.append(
            {
                "marker": shape,
                "markersize": size,
                "markerfacecolor": "none" if is_hollow else fill,
                "markeredgecolor": colour(edge) if edge and not is_hollow else fill,
                "markeredgewidth": max(edge_width, is_hollow),
            }
        )
    return markers


def _bar(axes: Axes, trace: Properties, layout: go.Layout, order: float) -> Artist:
    x, y = (np.array(trace.take(name), float) for name in "xy")
    is_lying = trace.choose("orientation", {None: False, "h": True})
    places, lengths = (y, x) if is_lying else (x, y)
    spacing = np.diff(np.unique(places)).min() if len(set(places)) > 1 else 1
    thickness = trace.take("width", spacing * (1 - (0.2 if layout.bargap is None else layout.bargap)))
    colours = [colour(each) for each in np.atleast_1d(trace.take("marker.color"))]
    base = np.array(trace.take("base", 0), float)
    trace.require("marker.line.width", 0, None)
    trace.take("marker.cornerradius")  # Corners are square on paper.
    look = {"color": colours, "zorder": order, "clip_on": trace.take("cliponaxis", True)}
    (axes.barh if is_lying else axes.bar)(places, lengths, thickness, base, **look)
    if is_lying and trace.require("textposition", "outside", None):
        _texts(axes, trace, base + lengths, places, is_right=True)
    return Patch(color=colours[0] if colours else "none")


def _texts(axes: Axes, trace: Properties, x: np.ndarray, y: np.ndarray, is_right: bool) -> None:
    look = _font(trace, "textfont")
    look |= {"ha": "left" if is_right else "center", "va": "center_baseline"}
    moved = offset_copy(axes.transData, axes.get_figure(root=True), _GAP * is_right, units="points")
    for across, up, text in zip(x, y, trace.take("text"), strict=True):
        axes.text(across, up, plain(text), transform=moved, in_layout=False, **look)


def _line(axes: Axes, shape: Properties, layout: go.Layout, order: float) -> Artist:
    x, y, look = _placed(axes, shape, order)
    return axes.add_artist(Line2D(x, y, **_stroke(shape, layout.colorway[0]), solid_capstyle="butt", **look))


def _rectangle(axes: Axes, shape: Properties, layout: go.Layout, order: float) -> Artist:
    x, y, look = _placed(axes, shape, order)
    shape.require("line.width", 0)
    fill = colour(shape.take("fillcolor"))
    return axes.add_artist(Rectangle((x[0], y[0]), x[1] - x[0], y[1] - y[0], facecolor=fill, **look))


_PARTS = {"scatter": _scatter, "bar": _bar, "line": _line, "rect": _rectangle}


def _placed(axes: Axes, shape: Properties, order: float) -> tuple[list[float], list[float], dict[str, Any]]:
    x, y = ([shape.take(f"{name}0"), shape.take(f"{name}1")] for name in "xy")
    order = shape.choose("layer", {None: order, "below": 1})
    return x, y, {"transform": _transform(axes, shape), "zorder": order}


def _annotation(axes: Axes, note: Properties) -> None:
    """Each stretch of another style is set against the one before, starting from the anchor."""
    note.require("showarrow", False)
    side, font = note.require("xanchor", "left", "right"), _font(note, "font")
    runs, system = styled_runs(note.take("text")), _transform(axes, note)
    x, y, shift = note.take("x"), note.take("y"), 0.0
    for text, style in runs if side == "left" else reversed(runs):
        moved = offset_copy(system, axes.get_figure(root=True), shift, -0.35 * font["size"], units="points")
        text = re.sub(r"^ +| +$", lambda spaces: "\u00a0" * len(spaces[0]), text)  # or SVG would drop them
        drawn = axes.text(x, y, text, transform=moved, ha=side, in_layout=False, **font | style)
        shift += drawn.get_window_extent().width * (1 if side == "left" else -1)


def _transform(axes: Axes, part: Properties) -> Transform:
    data, paper = axes.transData, axes.transAxes
    x, y = (
        part.choose(f"{name}ref", {None: data, name: data, "paper": paper, f"{name} domain": paper})
        for name in "xy"
    )
    return blended_transform_factory(x, y)


def _stroke(part: Properties, default: str) -> dict[str, Any]:
    return {
        "color": colour(part.take("line.color", default)),
        "linewidth": part.take("line.width", 2),
        "linestyle": part.choose("line.dash", _DASHES),
    }


def _font(part: Properties, name: str) -> dict[str, Any]:
    ink = part.take(f"{name}.color")
    font = {"size": part.take(f"{name}.size", FONT_SIZE), "weight": part.take(f"{name}.weight", "normal")}
    return font | ({"color": colour(ink)} if ink else {})


def _axis(axes: Axes, name: str, layout: Properties) -> None:
    axis, set_limits = (axes.xaxis, axes.set_xlim) if name == "x" else (axes.yaxis, axes.set_ylim)

    def take(key: str, default: Any = None) -> Any:
        return layout.take(f"{name}axis.{key}", default)

    is_log, is_visible = axis.get_scale() == "log", take("visible", True)
    if (ends := take("range")) is not None:
        set_limits(*(10.0 ** np.array(ends) if is_log else ends))
    elif layout.require(f"{name}axis.rangemode", "tozero", None):
        set_limits(0)
    axis.set_minor_locator(ticker.NullLocator())
    axis.set_major_formatter(layout.choose(f"{name}axis.tickformat", _NUMBER_FORMATS))
    if (places := take("tickvals")) is not None:
        axis.set_major_locator(ticker.FixedLocator(places))
        axis.set_major_formatter(ticker.FixedFormatter([plain(each) for each in take("ticktext")]))
    elif step := take("dtick"):
        axis.set_major_locator(ticker.MultipleLocator(step))
    else:
        axis.set_major_locator(ticker.MaxNLocator(take("nticks", 6), steps=[1, 2, 5, 10]))
    axis.set_tick_params(
        length=layout.choose(f"{name}axis.ticks", {None: 0, "outside": 5}),
        color=colour(take("tickcolor", "black")),
        pad=_GAP + take("ticklabelstandoff", 0),
        labelsize=take("tickfont.size", FONT_SIZE),
        gridOn=take("showgrid", True),
        grid_color=colour(take("gridcolor")),
        grid_linewidth=1,
        label1On=take("showticklabels", True),
    )
    axis.set_label_text(plain(take("title.text", "")), size=FONT_SIZE + 1)
    if name == "x" and layout.require("xaxis.side", "top", None):
        axes.xaxis.tick_top()
        axes.xaxis.set_label_position("top")
    if name == "x" and (angle := take("tickangle")):
        _slant(axes, -angle)
    low, high = sorted(axis.get_view_interval())
    zero_colour = colour(take("zerolinecolor"))
    if take("zeroline", True) and is_visible and low <= 0 <= high:
        (axes.axvline if name == "x" else axes.axhline)(0, color=zero_colour, linewidth=1, zorder=1)
    layout.require(f"{name}axis.automargin", True)
    axis.set_visible(is_visible)


def _slant(axes: Axes, degrees: float) -> None:
    side = "left" if (degrees > 0) == (axes.xaxis.get_label_position() == "top") else "right"
    for label in axes.get_xticklabels():
        label.set(
            rotation=degrees,
            ha=side,
            va="center" if degrees == 90 else label.get_verticalalignment(),
            rotation_mode="anchor",
        )


def _arrange(picture: Figure, axes: Axes, margins: list[float], entries: list[tuple[Artist, str]]) -> None:
    """As in Plotly, the margins (left, bottom, right, top) grow until the labels and the legend fit."""
    size, legend_height = picture.bbox.size, 0.0
    for columns in range(len(entries), 0, -1):
        # Matplotlib fills a legend column by column, and it is read line by line.
        samples, names = zip(*(each for at in range(columns) for each in entries[at::columns]), strict=True)
        look = {"frameon": False, "borderaxespad": 0, "columnspacing": 1.2, "handletextpad": 0.5}
        legend = picture.legend(samples, names, loc="upper left", ncols=columns, **look)
        if (box := legend.get_window_extent()).width <= size[0] or columns == 1:
            legend_height = box.height
            break
        legend.remove()

    def fit(needed: Any) -> None:
        left, bottom, right, top = np.maximum(margins, needed) / np.tile(size, 2)
        axes.set_position((left, bottom, max(1 - left - right, 0.1), max(1 - bottom - top, 0.1)))

    def overhang() -> Any:
        outer, inner = axes.get_tightbbox(bbox_extra_artists=[], for_layout_only=True), axes.bbox
        assert outer
        return np.abs(np.subtract(outer.extents, inner.extents)) + np.array(
            [_GAP, _GAP, _GAP, _GAP + legend_height]
        )

    fit(0)
    fit(overhang())
    boxes = [label.get_window_extent() for label in axes.get_xticklabels() if not label.get_rotation()]
    if any(box.padded(1).count_overlaps(boxes) > 1 for box in boxes):
        _slant(axes, 35 if axes.bbox.width > 2 * FONT_SIZE * len(boxes) else 90)
        fit(overhang())
