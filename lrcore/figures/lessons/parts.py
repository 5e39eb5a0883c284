"""The strokes that the lessons' pictures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray

from lrcore.figures.theme import GREY, GRID, NEGATIVE, POSITIVE, SERIES, faded, new_figure
from lrcore.i18n import Translator
from lrcore.teaching.lessons.fitting import Surface, extent
from lrcore.toydata import Points

Look = dict[str, Any]  # further Plotly attributes of a trace
GREEN, PINK, OLIVE = SERIES[2:5]
CLASS_COLOURS = (NEGATIVE, POSITIVE, GREEN, PINK)
CLASS_SYMBOLS = ("square", "circle", "diamond", "triangle-up")  # the first two as in the playground
FRAME_MILLISECONDS = 90
LARGE_TYPE = 18


def panels(*titles: tuple[str, str, str], **subplots: Any) -> go.Figure:
    """Charts side by side, each given as (heading, x title, y title). The legend goes underneath."""
    figure = new_figure(
        font_size=14, legend={"y": 0, "yref": "container", "x": 0.5, "xanchor": "center", "font_size": 14}
    )
    layout = {"rows": 1, "cols": len(titles), "horizontal_spacing": 0.1} | subplots
    figure.set_subplots(subplot_titles=[heading for heading, _, _ in titles], **layout)
    figure.update_annotations(font_size=15, yshift=4)
    style = {
        "gridcolor": GRID,
        "zerolinecolor": GRID,
        "automargin": True,
        "title_standoff": 8,
        "tickfont_size": 13,
    }
    for (_, x_title, y_title), x, y in zip(titles, figure.select_xaxes(), figure.select_yaxes(), strict=True):
        x.update(title_text=x_title, fixedrange=True, **style)
        y.update(title_text=y_title, fixedrange=True, **style)
    return figure


def enlarged(figure: go.Figure) -> go.Figure:
    """Type that the back row can read."""
    for axis in (*figure.select_xaxes(), *figure.select_yaxes()):
        axis.tickfont.size = LARGE_TYPE
    figure.update_layout(font_size=LARGE_TYPE, legend_font_size=LARGE_TYPE)
    return figure.update_annotations(font_size=LARGE_TYPE)


def panel(x_title: str, y_title: str) -> go.Figure:
    return panels(("", x_title, y_title))


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    name: str = "",
    width: float = 3,
    dash: str = "solid",
    **more: Any,
) -> go.Scatter:
    """A curve; it joins the legend if it has a name."""
    stroke = {"color": colour, "width": width, "dash": dash}
    defaults = {"mode": "lines", "name": name, "showlegend": bool(name), "hoverinfo": "skip"}
    return go.Scatter(x=x, y=y, line=stroke, **defaults | more)


def guide(x: ArrayLike, y: ArrayLike, colour: str = GREY, name: str = "") -> go.Scatter:
    return line(x, y, colour, name, width=1.5, dash="dot")


def dots(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    name: str = "",
    size: float = 14,
    symbol: str = "circle",
    **more: Any,
) -> go.Scatter:
    defaults = {
        "mode": "markers+text" if "text" in more else "markers",
        "name": name,
        "showlegend": bool(name),
        "textposition": "top center",
        "hovertemplate": "%{x:.3~g}, %{y:.3~g}<extra></extra>",
        "cliponaxis": False,
    }
    marker = {"color": colour, "size": size, "symbol": symbol}
    return go.Scatter(x=np.atleast_1d(x), y=np.atleast_1d(y), marker=marker, **defaults | more)


def star(x: float, y: float, name: str = "") -> go.Scatter:
    """Marks the best value, in every picture."""
    return dots(x, y, OLIVE, name, size=16, symbol="star")


def class_dots(x: NDArray, y: NDArray, labels: NDArray, t: Translator, size: float = 7, **more: Any) -> list:
    return [
        dots(
            x[labels == k],
            y[labels == k],
            CLASS_COLOURS[k],
            t("lessons.class", number=k),
            size,
            CLASS_SYMBOLS[k],
            **more,
        )
        for k in np.unique(labels).astype(int).tolist()
    ]


def stems(
    x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, name: str = "", width: float = 2
) -> go.Scatter:
    """Upright strokes from `low` to `high`, as one trace."""
    across, start, end = np.broadcast_arrays(x, low, high)
    ys = np.column_stack([start, end, np.full(len(across), np.nan)]).ravel()
    return line(np.repeat(across, 3), ys, colour, name, width)


def shading(surface: Surface) -> list:
    """The probability of class 1 over a grid, and the boundary where it is one half."""
    tint = [[0, faded(NEGATIVE, 0.3)], [0.5, faded(GREY, 0)], [1, faded(POSITIVE, 0.3)]]
    return [
        go.Heatmap(colorscale=tint, zmin=0, zmax=1, zsmooth="best", **_grid(surface)),
        contour(surface, 0.5, GREEN),
    ]


def landscape(surface: Surface) -> go.Contour:
    """Contours of a loss: the deeper the colour, the lower the ground."""
    return go.Contour(
        ncontours=16,
        colorscale=[[0, faded(POSITIVE, 0.5)], [1, faded(POSITIVE, 0)]],
        contours_coloring="heatmap",
        line={"color": faded(GREY, 0.6), "width": 1},
        **_grid(surface),
    )


def contour(surface: Surface, level: float, colour: str) -> go.Contour:
    levels = {"coloring": "none", "start": level, "end": level, "size": 1}
    return go.Contour(contours=levels, line={"color": colour, "width": 3}, showlegend=False, **_grid(surface))


def _grid(surface: Surface) -> dict[str, Any]:
    height = surface.height.astype(np.float32)
    return {"x": surface.x, "y": surface.y, "z": height, "showscale": False, "hoverinfo": "skip"}


def weight_bars(weights: NDArray, colour: str, name: str = "") -> go.Bar:
    """The intercept and two weights, with their values."""
    return go.Bar(
        x=["b", "w₁", "w₂"],
        y=weights,
        marker_color=colour,
        name=name,
        showlegend=False,
        texttemplate="%{y:.2f}",
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        hovertemplate="%{y:.6f}",
    )


def boundary(weights: NDArray, colour: str, name: str = "", **stroke: Any) -> go.Scatter:
    """The line b + w₁x₁ + w₂x₂ = 0 for `weights` (b, w₁, w₂), longer than any picture; nothing if w is 0."""
    length = float(np.hypot(*weights[1:]))
    if length == 0:
        return line([], [], colour, name, **stroke)
    normal = weights[1:] / length
    ends = -weights[0] / length * normal + np.outer([-100, 100], [-normal[1], normal[0]])
    return line(ends[:, 0], ends[:, 1], colour, name, **stroke)


def scatter(figure: go.Figure, points: Points, t: Translator, column: int = 1) -> None:
    """Put labelled points in a panel and fix its axes around them. The legend names the classes once."""
    add(figure, column, *class_dots(points.X[:, 0], points.X[:, 1], points.y, t, showlegend=column == 1))
    across, up = extent(points.X).T
    figure.update_xaxes(range=across, col=column).update_yaxes(range=up, col=column)


def add(figure: go.Figure, column: int, *traces: Any, row: int = 1) -> None:
    figure.add_traces(traces, rows=row, cols=column)


def axes(column: int) -> Look:
    """Keywords that put a trace in a panel, for the traces of an animation."""
    number = column if column > 1 else ""
    return {"xaxis": f"x{number}", "yaxis": f"y{number}"}


def animate(
    figure: go.Figure, steps: Sequence[int], frames: Sequence[Sequence[go.Scatter]], t: Translator
) -> go.Figure:
    """Add the last frame's traces, and a player that replays them all in the browser."""
    moving = list(range(len(figure.data), len(figure.data) + len(frames[-1])))
    figure.add_traces(list(frames[-1]))
    figure.frames = [
        {"name": str(step), "traces": moving, "data": [{"x": trace.x, "y": trace.y} for trace in traces]}
        for step, traces in zip(steps, frames, strict=True)
    ]

    def go_to(names: list | None, milliseconds: int = 0) -> dict[str, Any]:
        timing = {"frame": {"duration": milliseconds, "redraw": False}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [names, {"mode": "immediate", "fromcurrent": True, **timing}]}

    above = {"y": 1, "yanchor": "bottom", "xanchor": "left", "bordercolor": GREY}
    buttons = [{"label": "▶", **go_to(None, FRAME_MILLISECONDS)}, {"label": "❚❚", **go_to([None])}]
    player = {"type": "buttons", "direction": "left", "showactive": False, "buttons": buttons}
    scrubber = {
        "active": len(steps) - 1,
        "steps": [{"label": str(step), **go_to([str(step)])} for step in steps],
        "currentvalue": {"prefix": t("lessons.step") + " ", "xanchor": "right", "offset": 6},
        "font": {"size": 14},
        "bgcolor": GRID,
        "activebgcolor": POSITIVE,
        "ticklen": 0,
        "minorticklen": 0,
    }
    return figure.update_layout(
        margin_t=100,
        updatemenus=[{"x": 0, "pad": {"b": 52}, **above, **player}],
        sliders=[{"x": 0, "len": 1, "pad": {"b": 34, "l": 100}, **above, **scrubber}],
    )
