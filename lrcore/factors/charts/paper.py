"""A paper's figures: ROC curves side by side, the decision curve and the nomogram."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from lrcore.charts.evaluation import evenly_along
from lrcore.charts.theme import BEST, GREY, LETTER, SERIES, as_text, new_figure, short_labels
from lrcore.factors.paper.nomogram import LONGEST, Nomogram, round_values
from lrcore.factors.paper.performance import Predictions
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.numerics.links import Array
from lrcore.text.shortening import told_apart, width

_DASHES = ("solid", "dash", "dot")  # for printing in black and white
_CHANCES = (0.5, 0.1, 0.9, 0.3, 0.7, 0.01, 0.99, 0.05, 0.95, 0.2, 0.8, 0.4, 0.6, 0.001, 0.999, 0.02, 0.005)
# In pixels: the height of a ruler and of a line of its labels, and the least width that a ruler gets.
_ROW, _LINE, _RULER = 44, 14, 470

Mark = tuple[float, str]  # a place from 0 to 100, and its label


def roc_curves_figure(samples: Mapping[str, Predictions], cutoff: float, t: Translator) -> go.Figure:
    """The cut-off is marked on the first curve."""
    axis = {"range": [-0.02, 1.02], "dtick": 0.2, "fixedrange": True}
    figure = new_figure(t("paper.false_rate"), t("paper.sensitivity"), height=400, xaxis=axis, yaxis=axis)
    _add_guide(figure, [0, 1], [0, 1], "dot")
    for place, (name, predictions) in enumerate(samples.items()):
        across, up = predictions.roc
        drawn = evenly_along(across, up)
        _add_line(figure, across[drawn], up[drawn], f"{name} ({predictions.auc.value:.3f})", place)
    first = next(iter(samples.values()))
    return figure.add_scatter(
        x=[1 - first.specificity(cutoff).value],
        y=[first.sensitivity(cutoff).value],
        mode="markers",
        marker={"color": BEST, "size": 11, "line": {"color": SERIES[0], "width": 2}},
        name=t("paper.cutoff_mark", cutoff=cutoff),
        hoverinfo="x+y",
    )


def decision_figure(samples: Mapping[str, Predictions], thresholds: Array, t: Translator) -> go.Figure:
    """The samples share their rate of yes, on which the line for treating all depends."""
    first = next(iter(samples.values()))
    rate = first.events / first.cases
    figure = new_figure(
        t("paper.threshold_axis"),
        t("paper.benefit_axis"),
        height=360,
        xaxis={"range": [0, thresholds[-1]], "tickformat": ".1~%", "fixedrange": True},
        yaxis={"range": [-0.2 * rate, 1.1 * rate], "fixedrange": True},
    )
    for place, (name, predictions) in enumerate(samples.items()):
        _add_line(figure, thresholds, predictions.net_benefit(thresholds), name, place)
    _add_guide(figure, thresholds, first.benefit_of_all(thresholds), "dot", t("paper.treat_all"))
    return _add_guide(figure, [0, 1], [0, 0], "solid", t("paper.treat_none"))


def nomogram_figure(nomogram: Nomogram, chances: Sequence[str], t: Translator) -> go.Figure:
    """`chances` names the probability of each cut."""
    totals = round_values(0, nomogram.most_points, 10)
    shrink = LONGEST / totals[-1]
    rulers: list[list[Mark]] = [[(points, str(points)) for points in range(0, LONGEST + 1, 10)]]
    for scale in nomogram.scales:
        rulers.append(_factor_marks(scale.values, scale.points, t))
    rulers.append([(total * shrink, f"{total:g}") for total in totals])
    for cut in range(len(chances)):
        rulers.append(_chance_marks(nomogram, cut, totals[-1]))
    names = [t("paper.points"), *(each.factor for each in nomogram.scales), t("paper.total_points"), *chances]
    figure, depth, depths = new_figure(showlegend=False, margin={"t": 5, "b": 5}), 0.0, []
    for marks in rulers:
        lines = _lines(marks)
        depth += _ROW / 2 + _LINE * (max(lines) // 2)
        depths.append(depth)
        _add_ruler(figure, marks, lines, depth)
        depth += _ROW / 2 + _LINE * ((max(lines) + 1) // 2)
    labels = [mark for marks in rulers for mark in marks]
    return figure.update_layout(
        height=depth + 20,
        xaxis={
            "range": [
                min(x - _reach(text) for x, text in labels),
                max(x + _reach(text) for x, text in labels),
            ],
            "visible": False,
            "fixedrange": True,
        },
        yaxis={
            "range": [depth, 0],
            "tickvals": depths,
            "ticktext": short_labels(names, 24),
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
    )


def _factor_marks(values: Sequence[str | float], points: Sequence[float], t: Translator) -> list[Mark]:
    """Every level is marked. Of a number's values, as many as there is room for, evenly spaced."""
    pairs = list(zip(points, values, strict=True))
    levels = [(x, translated(value, t)) for x, value in pairs if isinstance(value, str)]
    levels = list(zip((x for x, _ in levels), told_apart((text for _, text in levels), 16), strict=True))
    numbers = [(x, f"{value:,.12g}") for x, value in pairs if not isinstance(value, str)]
    for stride in range(1, len(numbers) - 1):
        if (len(numbers) - 1) % stride == 0 and not any(_lines(numbers[::stride])):
            return [*numbers[::stride], *levels]
    return [*numbers[:1], *numbers[-1:], *levels]


def _chance_marks(nomogram: Nomogram, cut: int, most: float) -> list[Mark]:
    """The roundest probabilities that the points can reach and that have room."""
    low, high = nomogram.probability(0, cut), nomogram.probability(most, cut)
    usual = [each for each in _CHANCES if low <= each <= high]
    finer = round_values(low, high, 8).tolist() if len(usual) < 4 and high - low > 1e-9 else []
    marks: list[Mark] = []
    for chance in (each for each in (*usual, *finer) if low <= each <= high and 0 < each < 1):
        mark = (nomogram.total_for(chance, cut) * LONGEST / most, f"{chance:.10g}")
        if not any(_lines([*marks, mark])):
            marks.append(mark)
    return marks or [(0, f"{low:.3g}"), (LONGEST, f"{high:.3g}")]


def _reach(label: str) -> float:
    """Half its width with a margin, in points."""
    return (width(label) * LETTER + 4) / 2 * LONGEST / _RULER


def _lines(marks: Sequence[Mark]) -> list[int]:
    """For each label the first line with room: 0 above the ruler, 1 below, 2 further above, and so on."""
    lines, ends = [0] * len(marks), [-np.inf] * len(marks)
    for place in np.argsort([x for x, _ in marks], kind="stable"):
        x, label = marks[place]
        lines[place] = next(line for line, end in enumerate(ends) if end <= x - _reach(label))
        ends[lines[place]] = x + _reach(label)
    return lines


def _add_ruler(figure: go.Figure, marks: Sequence[Mark], lines: Sequence[int], depth: float) -> None:
    places, sides = [x for x, _ in marks], [1 if line % 2 else -1 for line in lines]
    figure.add_scatter(
        x=[min(places), max(places), *(each for x in places for each in (None, x, x))],
        y=[depth, depth, *(each for side in sides for each in (None, depth, depth + 5 * side))],
        mode="lines",
        line={"color": GREY, "width": 1.5},
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=places,
        y=[depth + side * _LINE * (1 + line // 2) for side, line in zip(sides, lines, strict=True)],
        text=[as_text(label) for _, label in marks],
        mode="text",
        textfont_size=12,
        hoverinfo="skip",
    )


def _add_line(figure: go.Figure, x: Array, y: Array, name: str, place: int) -> None:
    line = {"color": SERIES[place], "width": 2, "dash": _DASHES[place]}
    figure.add_scatter(x=x, y=y, mode="lines", line=line, name=name, hoverinfo="x+y")


def _add_guide(figure: go.Figure, x: Array | list, y: Array | list, dash: str, name: str = "") -> go.Figure:
    line = {"color": GREY, "width": 1.5, "dash": dash}
    return figure.add_scatter(
        x=x, y=y, mode="lines", line=line, name=name, showlegend=bool(name), hoverinfo="skip"
    )
