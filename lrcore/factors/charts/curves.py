"""Charts of probability: along one factor, along two, and against what came true."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from lrcore.charts.theme import (
    ACCENT,
    GREY,
    SERIES,
    error_bars,
    faded,
    named_axis,
    new_figure,
    short_label,
    short_labels,
)
from lrcore.evaluation.metrics import Estimate
from lrcore.factors.checks import RiskGroup
from lrcore.factors.coding import Category, Factor
from lrcore.factors.design import Design
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import outcome, value_name
from lrcore.factors.profiles import Profile
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.numerics.links import Array

MOST_LINES = len(SERIES)


def profile_figure(profile: Profile, design: Design, t: Translator) -> go.Figure:
    factor, observed = profile.factor, profile.observed
    figure, aside = _along(factor, design, t), 0.1 * isinstance(factor, Category)
    _add_prediction(figure, factor, profile.values + aside, profile.predicted, t("factors.predicted"), ACCENT)
    _add_dots(
        figure,
        [each.value - aside for each in observed],
        [each.rate for each in observed],
        t("factors.observed"),
        GREY,
    )
    return figure.update_traces(
        hovertext=[t("factors.tally", **vars(each)) for each in observed],
        hovertemplate="%{y:.1%} · %{hovertext}<extra></extra>",
        selector=-1,
    )


def interaction_figure(found: Interaction, design: Design, t: Translator) -> go.Figure:
    """Of a category with more levels than there are colours, the commonest are drawn."""
    first, second = found.first, found.second
    strata = sorted(found.strata, key=lambda each: -design.counts @ (second.values == each.value))[
        :MOST_LINES
    ]
    strata.sort(key=lambda each: each.value)
    figure = _along(first, design, t)
    figure.update_layout(height=figure.layout.height + 20 * max(len(strata) - 3, 0), legend_tracegroupgap=0)
    asides = (np.arange(len(strata)) - (len(strata) - 1) / 2) * 0.08 * isinstance(first, Category)
    levels = short_labels((value_name(second, each.value, t) for each in strata), 20)
    for stratum, level, colour, aside in zip(strata, levels, cycle(SERIES), asides):
        known = [place for place, each in enumerate(stratum.predicted) if each]
        name = f"{_label(second, design, 20)} = {level}"
        estimates = [each for each in stratum.predicted if each]
        _add_prediction(figure, first, found.values[known] + aside, estimates, name, colour)
    return figure.update_traces(mode="lines+markers", line_dash="dot", selector={"mode": "markers"})


def calibration_figure(groups: Sequence[RiskGroup], t: Translator) -> go.Figure:
    predicted, observed = [each.expected / each.cases for each in groups], [each.observed for each in groups]
    top = 1.04 * max(*predicted, *(each.high for each in observed))
    figure = new_figure(t("factors.predicted_axis"), t("factors.observed_axis"), height=340)
    line = {"color": GREY, "dash": "dash", "width": 1.5}
    figure.add_scatter(
        x=[0, top], y=[0, top], mode="lines", line=line, name=t("factors.ideal"), hoverinfo="skip"
    )
    _add_dots(figure, predicted, observed, t("factors.risk_groups"), ACCENT)
    axis = {"range": [-0.02 * top, top], "tickformat": ".1~%", "fixedrange": True}
    return figure.update_layout(xaxis=axis, yaxis=axis)


def _along(factor: Factor, design: Design, t: Translator) -> go.Figure:
    title = t("factors.probability", outcome=short_label(outcome(design, t), 28))
    figure = new_figure(_label(factor, design, 38), title, height=340, showlegend=True)
    figure.update_yaxes(tickformat=".1~%", rangemode="tozero", fixedrange=True)
    if isinstance(factor, Category):
        figure.update_xaxes(named_axis([translated(level, t) for level in factor.levels], 20))
        figure.layout.height += 100 * (len(factor.levels) > 6)  # for names that stand upright
    return figure.update_xaxes(fixedrange=True, zeroline=False)


def _label(factor: Factor, design: Design, room: int) -> str:
    names = [each.name for each in design.factors]
    return short_labels(names, room)[names.index(factor.name)]


def _add_prediction(
    figure: go.Figure, factor: Factor, x: Array, estimates: Sequence[Estimate], name: str, colour: str
) -> None:
    if isinstance(factor, Category):
        _add_dots(figure, x.tolist(), estimates, name, colour)
        return
    figure.add_scatter(
        x=[*x, *x[::-1]],
        y=[*(each.low for each in estimates), *(each.high for each in reversed(estimates))],
        mode="none",
        fill="toself",
        fillcolor=faded(colour, 0.16),
        showlegend=False,
        legendgroup=name,
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=x,
        y=[each.value for each in estimates],
        mode="lines",
        line={"color": colour, "width": 3},
        name=name,
        legendgroup=name,
        hovertemplate="%{x:,.4~g}: %{y:.1%}<extra></extra>",
    )


def _add_dots(
    figure: go.Figure, x: Sequence[float], estimates: Sequence[Estimate], name: str, colour: str
) -> None:
    figure.add_scatter(
        x=x,
        y=[each.value for each in estimates],
        error_y=error_bars(estimates, color=colour, thickness=1.5, width=3),
        mode="markers",
        marker={"color": colour, "size": 10},
        line_color=colour,
        name=name,
        hovertemplate="%{y:.1%}<extra></extra>",
    )
