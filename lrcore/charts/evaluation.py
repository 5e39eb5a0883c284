"""Pictures of how well a classifier does. `names` are the classes in order; of two, the second is class 1."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray

from lrcore.charts.targets import Target, around, with_targets
from lrcore.charts.theme import (
    ACCENT,
    BEST,
    GREY,
    NEGATIVE,
    POSITIVE,
    RIGHT,
    WRONG,
    add_cells,
    error_bars,
    faded,
    named_axis,
    new_figure,
    short_labels,
)
from lrcore.evaluation.curves import CalibrationCurve, PrecisionRecall, Roc, scored
from lrcore.evaluation.decisions import Decision
from lrcore.evaluation.metrics import Metrics, share
from lrcore.i18n import Translator

MOST_POINTS = 400
HISTOGRAM_BINS = 40
# The strongest tint under which text is legible on light and on dark.
DEEPEST_TINT = 0.65
SHARE_AXIS = {"range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.25, "fixedrange": True}


def confusion_figure(metrics: Metrics, names: Sequence[str], t: Translator) -> go.Figure:
    """Right answers are green and mistakes red, the deeper the more of their true class they hold.

    A cell's point is its true class and its predicted class, such as "0 1".
    """
    count, counts, names = len(names), metrics.confusion.ravel(), [t.class_name(name) for name in names]
    true, predicted = np.indices((count, count)).reshape(2, -1)
    shares = share(metrics.confusion, metrics.confusion.sum(axis=1, keepdims=True)).ravel()
    figure = new_figure(
        t("evaluation.predicted"),
        t("evaluation.actual"),
        height=max(330, 130 + 24 * count),
        xaxis=named_axis(names, max(10, 36 // count)) | {"side": "top"},
        yaxis=named_axis(names, 14, downwards=True),
        showlegend=False,
    )
    tints = [
        faded(RIGHT if is_right else WRONG, DEEPEST_TINT * part**0.5) if part else faded(GREY, 0.1)
        for is_right, part in zip(true == predicted, shares, strict=True)
    ]
    add_cells(figure, predicted, true, tints)
    # With few classes the counts fill their cells, so that they can be read from the back of a room.
    has_notes, written = count <= 3, (counts > 0) | (count < 6)
    size = max(10, min(96, 400 // len(f"{counts.max():,}")) // count)
    figure.add_scatter(
        x=predicted[written],
        y=true[written] - 0.13 * has_notes,
        text=[f"{rows:,}" for rows in counts[written]],
        mode="text",
        textfont={"size": size, "weight": "bold"},
    )
    if has_notes:
        notes = [
            t("evaluation.cell_right" if is_right else "evaluation.cell_wrong", share=part)
            for is_right, part in zip(true == predicted, shares, strict=True)
        ]
        figure.add_scatter(x=predicted, y=true + 0.27, text=notes, mode="text", textfont_size=21 - 3 * count)
    targets = [
        Target(
            f"{row} {column}",
            t("evaluation.cell", rows=rows, true=names[row], predicted=names[column]),
            x=around(column),
            y=around(row),
        )
        for row, column, rows in zip(true.tolist(), predicted.tolist(), counts, strict=True)
        if rows
    ]
    return with_targets(figure, targets)


def roc_figure(curve: Roc, t: Translator, threshold: float | None = None) -> go.Figure:
    figure = _unit_square(t("evaluation.false_alarm_axis"), t("evaluation.recall_axis"))
    name = t("evaluation.roc_area", area=curve.area)
    _add_curve(
        figure, curve.false_positive_rate, curve.true_positive_rate, curve.thresholds, name, threshold, t
    )
    return _add_guide(figure, [0, 1], t("evaluation.guessing"))


def precision_recall_figure(
    curve: PrecisionRecall, t: Translator, threshold: float | None = None
) -> go.Figure:
    figure = _unit_square(t("evaluation.recall_axis"), t("evaluation.precision_axis"))
    name = t("evaluation.average_precision", area=curve.area)
    _add_curve(figure, curve.recall, curve.precision, curve.thresholds, name, threshold, t)
    return _add_guide(figure, [curve.baseline] * 2, t("evaluation.guessing"))


def calibration_figure(curve: CalibrationCurve, t: Translator) -> go.Figure:
    figure = _unit_square(t("evaluation.said_axis"), t("evaluation.happened_axis"))
    figure.add_scatter(
        x=curve.predicted,
        y=[each.value for each in curve.observed],
        error_y=error_bars(curve.observed, color=faded(ACCENT, 0.5), width=0),
        mode="lines+markers",
        line={"color": ACCENT, "width": 2},
        marker={"size": 8},
        name=t("evaluation.calibration_error", points=100 * curve.error),
        hovertext=[
            t("evaluation.calibration_point", said=said, happened=happened.value, rows=rows)
            for said, happened, rows in zip(curve.predicted, curve.observed, curve.counts, strict=True)
        ],
        hoverinfo="text",
    )
    return _add_guide(figure, [0, 1], t("evaluation.perfect"))


def score_histogram(
    labels: ArrayLike, p: ArrayLike, names: Sequence[str], decision: Decision, t: Translator
) -> go.Figure:
    """Class 1 stands above the axis and class 0 hangs below, each scaled to its own size."""
    positive, probabilities = scored(labels, p)
    shown = short_labels(map(t.class_name, names), 30)
    figure = new_figure(
        t("evaluation.probability_of", name=shown[1]),
        t("evaluation.class_share"),
        barmode="overlay",
        bargap=0.1,
    )
    for rows, name, colour, sign in ((~positive, shown[0], NEGATIVE, -1), (positive, shown[1], POSITIVE, 1)):
        counts, edges = np.histogram(probabilities[rows], bins=HISTOGRAM_BINS, range=(0, 1))
        figure.add_bar(
            x=(edges[:-1] + edges[1:]) / 2,
            y=sign * share(counts, counts.sum()),
            name=t("evaluation.really", name=name),
            marker_color=colour,
            hovertext=[t("evaluation.rows", rows=count) for count in counts],
            hoverinfo="text+name",
        )
    if decision.doubt_low < decision.doubt_high:
        band = {"fillcolor": faded(GREY, 0.22), "line_width": 0, "layer": "below", "showlegend": True}
        figure.add_vrect(decision.doubt_low, decision.doubt_high, name=t("evaluation.band"), **band)
    line = {"color": GREY, "width": 2, "dash": "dash"}
    name = t("evaluation.threshold_at", threshold=decision.threshold)
    figure.add_vline(decision.threshold, line=line, name=name, showlegend=True)
    return figure.update_xaxes(SHARE_AXIS).update_yaxes(showticklabels=False, showgrid=False, fixedrange=True)


def _unit_square(x_title: str, y_title: str) -> go.Figure:
    return new_figure(x_title, y_title).update_xaxes(SHARE_AXIS).update_yaxes(SHARE_AXIS)


def _add_guide(figure: go.Figure, heights: list[float], name: str) -> go.Figure:
    line = {"color": GREY, "dash": "dot", "width": 1.5}
    return figure.add_scatter(x=[0, 1], y=heights, mode="lines", line=line, name=name, hoverinfo="skip")


def _add_curve(
    figure: go.Figure,
    x: NDArray,
    y: NDArray,
    thresholds: NDArray,
    name: str,
    threshold: float | None,
    t: Translator,
) -> None:
    drawn = evenly_along(x, y)
    figure.add_scatter(
        x=x[drawn],
        y=y[drawn],
        mode="lines",
        line={"color": ACCENT, "width": 3},
        fill="tozeroy",
        fillcolor=faded(ACCENT, 0.1),
        name=name,
        hovertext=[t("evaluation.threshold_at", threshold=min(each, 1)) for each in thresholds[drawn]],
        hoverinfo="x+y+text",
    )
    if threshold is not None:
        here = np.flatnonzero(thresholds >= threshold)[-1:]
        marker = {"color": BEST, "size": 14, "line": {"color": ACCENT, "width": 2}}
        label = t("evaluation.threshold_at", threshold=threshold)
        figure.add_scatter(x=x[here], y=y[here], mode="markers", marker=marker, name=label, hoverinfo="x+y")


def evenly_along(x: NDArray, y: NDArray) -> NDArray[np.intp]:
    """At most `MOST_POINTS` points, evenly spaced along the line, so that a million rows draw as fast."""
    if len(x) <= MOST_POINTS:
        return np.arange(len(x))
    travelled = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    return np.unique(np.searchsorted(travelled, np.linspace(0, travelled[-1], MOST_POINTS)))
