"""Charts with a row for each factor. Labels stand above their line, so a narrow window loses nothing."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
import plotly.graph_objects as go

from lrcore.charts.theme import (
    ACCENT,
    GREY,
    GRID,
    NEGATIVE,
    POSITIVE,
    as_text,
    new_figure,
    short_label,
    short_labels,
)
from lrcore.evaluation.decisions import shown_probability
from lrcore.factors.analysis import Effect, Regression
from lrcore.factors.charts.curves import level_colours
from lrcore.factors.design import Design
from lrcore.factors.labels import (
    comparison,
    format_number,
    format_ratios,
    level_names,
    odds_of,
    p_is,
)
from lrcore.factors.what_if import Prediction
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.text.shortening import width

COLOURS = {"higher": POSITIVE, "lower": NEGATIVE, "unclear": GREY, "varies": ACCENT}
_WIDEST_AXIS = 1e4
# In Latin letters, on a telephone: a whole line, and what the figures leave of it.
_LINE, _BESIDE_FIGURES = 46, 28
_TEXT, _MARK = 20, 22  # heights in pixels


@dataclass
class Rows:
    """Lines of text from the top down, with room for marks between them. `depth` is in pixels."""

    depth: float = 0
    texts: list[dict[str, object]] = field(default_factory=list)
    rules: list[float] = field(default_factory=list)

    def write(self, left: str, right: str = "") -> None:
        place = {"y": self.depth + _TEXT / 2 + 3, "xref": "paper", "showarrow": False, "font": {"size": 14}}
        self.texts.append(place | {"text": left, "x": 0, "xanchor": "left"})
        if right:
            self.texts.append(place | {"text": right, "x": 1, "xanchor": "right"})
        self.depth += _TEXT

    def mark(self) -> float:
        self.depth += _MARK
        return self.depth - _MARK / 2

    def rule(self) -> None:
        self.depth += 3
        self.rules.append(self.depth)

    def draw(self, figure: go.Figure, margins: int) -> go.Figure:
        line = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": {"color": GRID, "width": 1}}
        return figure.update_layout(
            annotations=self.texts,
            shapes=[*figure.layout.shapes, *(line | {"y0": y, "y1": y} for y in self.rules)],
            yaxis={"range": [self.depth, 0], "visible": False, "fixedrange": True},
            height=margins + max(self.depth, min(1.3 * self.depth, 280)),
        )


def forest_figure(
    analysis: Regression, per_sd: bool, t: Translator, equation: int = 0, varying: Collection[str] = ()
) -> go.Figure:
    """`varying` are factors with a link that their odds ratio hides."""
    rows, effects = Rows(), analysis.strongest_effects(equation)
    what = short_label(odds_of(analysis.design, t, equation), _LINE - 6)
    if analysis.design.outcome.kind == "unordered":
        rows.write(f"<b>{what}</b>")
        rows.rule()
    depths = [
        y for name in analysis.strongest_first for y in _label(rows, analysis, name, equation, per_sd, t)
    ]
    directions = [
        "varies" if each.direction == "unclear" and each.term.factor in varying else each.direction
        for each in effects
    ]
    exact = np.array([list(vars(effect.odds_ratio(per_sd)).values()) for effect in effects])
    drawn = exact.clip(1 / _WIDEST_AXIS, _WIDEST_AXIS)
    # An interval that runs off the axis ends in an arrow.
    symbols = np.select([exact > drawn, exact < drawn], ["triangle-right", "triangle-left"], "line-ns-open")
    symbols[:, 0] = np.where(exact[:, 0] == drawn[:, 0], "circle", symbols[:, 0])
    title = "factors.ratio_axis" if analysis.model.method == "plain" else "factors.firth_axis"
    figure = new_figure(t(title, outcome=what))
    for direction, colour in COLOURS.items():
        own = [place for place, each in enumerate(directions) if each == direction]
        figure.add_scatter(
            x=[x for place in own for x in (*drawn[place], None)],
            y=np.repeat([depths[place] for place in own], 4),
            mode="lines+markers",
            line={"color": colour, "width": 2.5},
            marker={
                "color": colour,
                "opacity": 1,
                "line_width": [0, 2, 2, 0] * len(own),
                "line_color": colour,
                "size": [13, 9, 9, 0] * len(own),
                "symbol": [symbol for place in own for symbol in (*symbols[place], "circle")],
            },
            name=t(f"factors.legend_{direction}"),
            hovertext=[_whole_label(effects[place], per_sd, t) for place in own for _ in range(4)],
            hoverinfo="text",
        )
    # The line at 1 is drawn only beside the marks, or it would strike through the labels.
    line = {"type": "line", "x0": 1, "x1": 1, "line": {"color": GREY, "width": 1.5}, "layer": "below"}
    figure.update_layout(
        shapes=[line | {"y0": y - _MARK / 2 + 2, "y1": y + _MARK / 2} for y in depths],
        xaxis=_ratio_axis(analysis, per_sd),
        showlegend=True,
        legend={"itemclick": False, "itemdoubleclick": False},
    )
    return rows.draw(figure, margins=95)


def chances_figure(prediction: Prediction, design: Design, t: Translator) -> go.Figure:
    rows, depths = Rows(), []
    for name, chance in zip(short_labels(level_names(design, t), 30), prediction.by_level, strict=True):
        rows.write(name, f"<b>{as_text(shown_probability(chance))}</b>")
        depths.append(rows.mark())
    figure = new_figure(margin={"t": 5, "b": 5})
    figure.add_bar(
        x=prediction.by_level,
        y=depths,
        width=_MARK * 0.6,
        orientation="h",
        showlegend=False,
        marker_color=level_colours(design),
        hoverinfo="skip",
    )
    figure.update_xaxes(range=[0, 1], visible=False, fixedrange=True)
    return rows.draw(figure, margins=10).update_layout(height=rows.depth + 10)


def contribution_figure(prediction: Prediction, case: Mapping[str, float | str], t: Translator) -> go.Figure:
    pushes = dict(sorted(prediction.contributions.items(), key=lambda item: -abs(item[1])))
    rows, depths = Rows(), []
    for (factor, push), name in zip(pushes.items(), short_labels(pushes, 20), strict=True):
        value = translated(given, t) if isinstance(given := case[factor], str) else f"{given:,.10g}"
        ratio = format_number(math.exp(min(abs(push), 700)))
        rows.write(
            f"<b>{name}</b>  {short_label(value, 16)}",
            t("factor_predict.times" if push >= 0 else "factor_predict.divided", ratio=ratio),
        )
        depths.append(rows.mark())
        rows.rule()
    figure = new_figure(t("factor_predict.contribution_axis"), margin={"t": 5})
    figure.add_bar(
        x=list(pushes.values()),
        y=depths,
        width=_MARK * 0.7,
        orientation="h",
        showlegend=False,
        marker_color=[POSITIVE if push > 0 else NEGATIVE for push in pushes.values()],
        hoverinfo="skip",
    )
    reach = 1.05 * max(*map(abs, pushes.values()), 1)
    figure.update_xaxes(range=[-reach, reach], fixedrange=True, showgrid=False, zeroline=True)
    return rows.draw(figure, margins=65)


def _label(
    rows: Rows, analysis: Regression, name: str, equation: int, per_sd: bool, t: Translator
) -> list[float]:
    """Writes one factor's lines, and returns the depth of each of its marks."""
    effects = analysis.effects_of(name, equation)
    labels = [comparison(effect.term, effect.step(per_sd), t) for effect in effects]
    if len(effects) == 1 and width(name + labels[0]) < _BESIDE_FIGURES:
        labels = [f"<b>{as_text(name)}</b>  {as_text(labels[0])}"]
    else:
        whole = (
            p_is(analysis.tests[name].p) if len(effects) > 1 and effects[0].term.outcome_level is None else ""
        )
        names = list(analysis.strongest_first)
        heading = short_labels(names, _LINE - 2 - len(whole))[names.index(name)]
        rows.write(f"<b>{heading}</b>", as_text(whole))
        if effects[0].term.level is None or max(map(width, labels)) <= _BESIDE_FIGURES:
            labels = short_labels(labels, _BESIDE_FIGURES)
        else:
            levels = [effects[0].term.reference, *(effect.term.level for effect in effects)]
            reference, *labels = short_labels((translated(level, t) for level in levels), _BESIDE_FIGURES)
            rows.write(f"<i>{t('factors.compared_with', reference=reference)}</i>")
    depths = []
    for effect, label in zip(effects, labels, strict=True):
        value, low, high = format_ratios(effect.odds_ratio(per_sd))
        rows.write(label, f"<b>{value}</b>  ({low}–{high})")
        depths.append(rows.mark())
    rows.rule()
    return depths


def _whole_label(effect: Effect, per_sd: bool, t: Translator) -> str:
    return f"{as_text(effect.term.factor)}<br>{as_text(comparison(effect.term, effect.step(per_sd), t))}"


def _ratio_axis(analysis: Regression, per_sd: bool) -> dict[str, object]:
    """The same for every equation, so that their plots can be compared."""
    limits = [1, *(limit for each in analysis.effects for limit in vars(each.odds_ratio(per_sd)).values())]
    ends = np.log10(np.clip([min(limits), max(limits)], 1 / _WIDEST_AXIS, _WIDEST_AXIS))
    span = max(ends[1] - ends[0], 1e-6)
    # The margins keep most marks from standing right under the labels.
    axis = {
        "type": "log",
        "range": ends + span * np.array([-0.15, 0.15]),
        "fixedrange": True,
        "showgrid": False,
    }
    axis |= {"ticks": "outside", "tickcolor": GREY}
    if span < 0.7:
        return axis | {"nticks": 6}
    powers = range(-4, 5, 1 if span < 5 else 2)
    ticks = [first * 10.0**power for power in powers for first in ((1, 2, 5) if span < 2.5 else (1,))]
    return axis | {"tickvals": ticks, "ticktext": [f"{tick:,g}" for tick in ticks]}
