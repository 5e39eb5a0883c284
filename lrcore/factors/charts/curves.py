"""Charts of probability: along one factor, along two, and against what came true."""

from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from lrcore.charts.theme import (
    ACCENT,
    GREY,
    NEGATIVE,
    POSITIVE,
    SERIES,
    error_bars,
    faded,
    named_axis,
    new_figure,
    short_label,
    short_labels,
)
from lrcore.evaluation.metrics import Estimate
from lrcore.factors.checks import risk_groups
from lrcore.factors.coding import Category, Factor
from lrcore.factors.design import Design
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import level_names, outcome, value_name, whole_outcome
from lrcore.factors.profiles import Profile
from lrcore.factors.validation import HeldOut
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.numerics.links import Array

MOST_LINES = len(SERIES)


def level_colours(design: Design) -> list[str]:
    """Ordered levels run from the colour of no, through grey, to the colour of yes."""
    count = len(design.outcome.levels)
    if design.outcome.kind == "unordered":
        return list(islice(cycle((GREY, *SERIES[:-1], POSITIVE, NEGATIVE)), count))
    stops = np.array([hex_to_rgb(colour) for colour in (NEGATIVE, GREY, POSITIVE)])
    mixed = np.transpose([np.interp(np.linspace(0, 2, count), range(3), channel) for channel in stops.T])
    return ["#" + bytes(colour).hex() for colour in mixed.astype(int).tolist()]


def profile_figure(profile: Profile, design: Design, t: Translator) -> go.Figure:
    if design.outcome.kind != "binary":
        return _levels_figure(profile, design, t)
    factor, observed, predicted = profile.factor, profile.curves[0].observed, profile.curves[0].predicted
    figure, aside = _along(factor, design, outcome(design, t), t), 0.1 * isinstance(factor, Category)
    _add_prediction(figure, factor, profile.values + aside, predicted, t("factors.predicted"), ACCENT)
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


def _levels_figure(profile: Profile, design: Design, t: Translator) -> go.Figure:
    factor, count = profile.factor, len(profile.curves)
    figure = _along(factor, design, whole_outcome(design, t), t)
    figure.update_layout(height=figure.layout.height + 12 * count, legend_tracegroupgap=0)
    asides = (np.arange(count) - (count - 1) / 2) * 0.6 / count * isinstance(factor, Category)
    names = short_labels(level_names(design, t), 20)
    for curve, name, colour, aside in zip(profile.curves, names, level_colours(design), asides, strict=True):
        _add_prediction(figure, factor, profile.values + aside, curve.predicted, name, colour)
        figure.add_scatter(
            x=[each.value + aside + 0.2 / count * isinstance(factor, Category) for each in curve.observed],
            y=[each.rate.value for each in curve.observed],
            mode="markers",
            marker={"color": faded(colour, 0.55), "size": 7},
            showlegend=False,
            legendgroup=name,
            hovertext=[t("factors.tally", **vars(each)) for each in curve.observed],
            hovertemplate="%{y:.1%} · %{hovertext}<extra></extra>",
        )
    return figure


def interaction_figure(found: Interaction, design: Design, t: Translator) -> go.Figure:
    """Of a category with more levels than there are colours, the commonest are drawn."""
    first, second = found.first, found.second
    strata = sorted(found.strata, key=lambda each: -design.counts @ (second.values == each.value))[
        :MOST_LINES
    ]
    strata.sort(key=lambda each: each.value)
    figure = _along(first, design, outcome(design, t, found.equation), t)
    figure.update_layout(height=figure.layout.height + 20 * max(len(strata) - 3, 0), legend_tracegroupgap=0)
    asides = (np.arange(len(strata)) - (len(strata) - 1) / 2) * 0.08 * isinstance(first, Category)
    levels = short_labels((value_name(second, each.value, t) for each in strata), 20)
    for stratum, level, colour, aside in zip(strata, levels, cycle(SERIES), asides):
        known = [place for place, each in enumerate(stratum.predicted) if each]
        name = f"{_label(second, design, 20)} = {level}"
        estimates = [each for each in stratum.predicted if each]
        _add_prediction(figure, first, found.values[known] + aside, estimates, name, colour)
    return figure.update_traces(mode="lines+markers", line_dash="dot", selector={"mode": "markers"})


def calibration_figure(held_out: HeldOut, design: Design, t: Translator) -> go.Figure:
    series = {}
    for level in design.outcome.shown_levels:
        groups = risk_groups(held_out.probabilities[:, level], held_out.y == level, np.ones(len(held_out.y)))
        groups = [each for each in groups if each.cases]
        series[level] = [each.expected / each.cases for each in groups], [each.observed for each in groups]
    top = 1.04 * max(max(*said, *(each.high for each in seen)) for said, seen in series.values())
    figure = new_figure(t("factors.predicted_axis"), t("factors.observed_axis"), height=340)
    line = {"color": GREY, "dash": "dash", "width": 1.5}
    figure.add_scatter(
        x=[0, top], y=[0, top], mode="lines", line=line, name=t("factors.ideal"), hoverinfo="skip"
    )
    if design.outcome.kind == "binary":
        _add_dots(figure, *series[1], t("factors.risk_groups"), ACCENT)
    else:
        names, colours = short_labels(level_names(design, t), 20), level_colours(design)
        for level, (said, seen) in series.items():
            _add_dots(figure, said, seen, names[level], colours[level])
        figure.update_traces(error_y=None, marker_size=8, selector={"mode": "markers"})
    axis = {"range": [-0.02 * top, top], "tickformat": ".1~%", "fixedrange": True}
    return figure.update_layout(xaxis=axis, yaxis=axis)


def _along(factor: Factor, design: Design, event: str, t: Translator) -> go.Figure:
    title = t("factor_predict.probability", outcome=short_label(event, 28))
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
        legendgroup=name,
        hovertemplate="%{y:.1%}<extra></extra>",
    )
