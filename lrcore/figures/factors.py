"""Pictures of odds ratios, and the way their figures are written."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from lrcore.factors.analysis import Analysis, Effect
from lrcore.factors.what_if import Prediction
from lrcore.figures.theme import GREY, NEGATIVE, POSITIVE, as_text, new_figure, short_label
from lrcore.i18n import Translator

COLOURS = {"higher": POSITIVE, "lower": NEGATIVE, "unclear": GREY}
_WIDEST_AXIS = 1e4
_LONGEST_LABEL = 28


def spell_number(number: float) -> str:
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e12 else f"{number:.3g}"


def spell_ratio(ratio: float) -> str:
    """Close to 1, with enough digits to show on which side it lies."""
    if 0 < (distance := abs(ratio - 1)) < 0.1:
        return f"{ratio:.{min(1 - math.floor(math.log10(distance)), 9)}f}"
    return f"{ratio:,.0f}" if 100 <= ratio < 1e6 else f"{ratio:#.3g}"


def spell_p(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def comparison(effect: Effect, per_sd: bool, t: Translator) -> str:
    """What the odds ratio compares: a step up in a number, or one level with another."""
    if effect.term.level is None:
        return t("factors.step", step=spell_number(effect.step(per_sd)))
    return t("factors.versus", level=effect.term.level, reference=effect.term.reference)


def strongest_first(analysis: Analysis) -> list[Effect]:
    """By the weight of evidence, which no choice of unit changes. A category's levels stay together."""
    evidence: dict[str, tuple[float, float]] = {}
    for effect in analysis.effects:
        own = (effect.p, -abs(effect.coefficient.value / effect.error))
        evidence[effect.term.factor] = min(own, evidence.get(effect.term.factor, own))
    return sorted(analysis.effects, key=lambda effect: evidence[effect.term.factor])


def forest_figure(analysis: Analysis, per_sd: bool, t: Translator) -> go.Figure:
    effects = strongest_first(analysis)
    ratios = [effect.odds_ratio(per_sd) for effect in effects]
    exact = np.array([(ratio.value, ratio.low, ratio.high) for ratio in ratios])
    drawn = exact.clip(1 / _WIDEST_AXIS, _WIDEST_AXIS)
    # An interval that runs off the axis ends in an arrow.
    symbols = np.select([exact > drawn, exact < drawn], ["triangle-right", "triangle-left"], "line-ns-open")
    symbols[:, 0] = np.where(exact[:, 0] == drawn[:, 0], "circle", symbols[:, 0])
    title = "factors.ratio_axis" if analysis.method == "plain" else "factors.firth_axis"
    figure = new_figure(t(title, outcome=as_text(outcome(analysis, t))), height=_height(effects))
    for direction, colour in COLOURS.items():
        rows = [row for row, effect in enumerate(effects) if effect.direction == direction]
        figure.add_scatter(
            x=[x for row in rows for x in (*drawn[row], None)],
            y=np.repeat(rows, 4),
            mode="lines+markers",
            line={"color": colour, "width": 2.5},
            marker={
                "color": colour,
                "opacity": 1,
                "line_width": [0, 2, 2, 0] * len(rows),
                "line_color": colour,
                "size": [13, 9, 9, 0] * len(rows),
                "symbol": [symbol for row in rows for symbol in (*symbols[row], "circle")],
            },
            name=t(f"factors.legend_{direction}"),
            showlegend=True,
            hoverinfo="skip",
        )
    figure.add_vline(1, line={"color": GREY, "width": 1.5, "dash": "dash"})
    labels = [f"<b>{_short(each.term.factor)}</b>  {_short(comparison(each, per_sd, t))}" for each in effects]
    figures = [
        f"<b>{spell_ratio(value)}</b>  ({spell_ratio(low)} – {spell_ratio(high)})"
        for value, low, high in exact
    ]
    _label_rows(figure, labels, figures)
    return figure.update_layout(
        xaxis=_ratio_axis(min(drawn.min(), 1), max(drawn.max(), 1)),
        legend={"itemclick": False, "itemdoubleclick": False},
    )


def contribution_figure(prediction: Prediction, case: Mapping[str, float | str], t: Translator) -> go.Figure:
    factors = sorted(prediction.contributions, key=lambda factor: -abs(prediction.contributions[factor]))
    pushes = np.array([prediction.contributions[factor] for factor in factors])
    figure = new_figure(t("factors.contribution_axis"), height=_height(factors) - 60, margin_t=5)
    figure.add_bar(
        x=pushes,
        y=np.arange(len(factors)),
        orientation="h",
        showlegend=False,
        marker_color=np.where(pushes > 0, POSITIVE, NEGATIVE),
        hoverinfo="skip",
    )
    values = [value if isinstance(value := case[factor], str) else f"{value:,.10g}" for factor in factors]
    labels = [
        f"<b>{_short(factor)}</b>  {_short(value)}" for factor, value in zip(factors, values, strict=True)
    ]
    figures = [
        t(
            "factors.times" if push >= 0 else "factors.divided",
            ratio=spell_number(math.exp(min(abs(push), 700))),
        )
        for push in pushes
    ]
    reach = 1.05 * max(np.abs(pushes).max(), 1)
    _label_rows(figure, labels, figures)
    return figure.update_layout(
        xaxis={"range": [-reach, reach], "fixedrange": True, "zerolinecolor": GREY},
    )


def outcome(analysis: Analysis, t: Translator) -> str:
    return t("factors.outcome_is", target=analysis.design.target, positive=analysis.design.positive)


def _height(rows: Sequence[object]) -> int:
    return 110 + max(len(rows) * 27, min(len(rows) * 50, 230), 100)


def _short(text: str) -> str:
    return short_label(text, _LONGEST_LABEL)


def _label_rows(figure: go.Figure, left: list[str], right: list[str]) -> None:
    axis = {
        "tickmode": "array",
        "tickvals": list(range(len(left))),
        "tickfont": {"size": 14},
        "range": [len(left) - 0.5, -0.5],
        "zeroline": False,
        "automargin": True,
        "fixedrange": True,
    }
    # An axis is drawn only if a trace uses it.
    figure.add_scatter(x=[None], y=[None], yaxis="y2", showlegend=False)
    figure.update_layout(
        yaxis=axis | {"ticktext": left},
        yaxis2=axis | {"ticktext": right, "overlaying": "y", "side": "right", "showgrid": False},
    )


def _ratio_axis(low: float, high: float) -> dict[str, object]:
    ends = np.log10([low, high])
    span = max(ends[1] - ends[0], 1e-6)
    axis = {"type": "log", "range": ends + span * np.array([-0.06, 0.06]), "fixedrange": True}
    if span < 0.7:
        return axis | {"nticks": 6}
    powers = range(-4, 5, 1 if span < 5 else 2)
    ticks = [first * 10.0**power for power in powers for first in ((1, 2, 5) if span < 2.5 else (1,))]
    return axis | {"tickvals": ticks, "ticktext": [f"{tick:,g}" for tick in ticks]}
