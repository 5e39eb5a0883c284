"""Pictures of a scored file: where the complaints are, when, and about what."""

import plotly.graph_objects as go

from lrcore.figures.reviews import bars
from lrcore.figures.theme import GREY, NEGATIVE, error_bars, faded, new_figure
from lrcore.i18n import Translator
from lrcore.insights.summary import Summary

MOST_GROUPS = 10


def groups_figure(summary: Summary, t: Translator) -> go.Figure:
    groups = summary.groups[:MOST_GROUPS]
    highest = max(summary.overall.value, *(group.share.high for group in groups))
    names = [group.name or t("summary.empty_cell") for group in groups]
    figure = bars(names, [group.share.value for group in groups], [], faded(NEGATIVE, 0.8))
    figure.update_traces(error_x=error_bars([group.share for group in groups], color=GREY, width=3))
    figure.add_scatter(
        x=[highest] * len(groups),
        y=list(range(len(groups))),
        text=["  " + t("summary.share_of", share=each.share.value, reviews=each.reviews) for each in groups],
        mode="text",
        textposition="middle right",
        cliponaxis=False,
        hoverinfo="skip",
    )
    figure.add_vline(summary.overall.value, line={"color": GREY, "width": 1, "dash": "dot"})
    return figure.update_xaxes(range=[0, 1.45 * highest])


def periods_figure(summary: Summary, t: Translator) -> go.Figure:
    periods = summary.periods
    figure = new_figure(height=300, showlegend=False, margin_t=10)
    figure.add_scatter(
        x=[period.name for period in periods],
        y=[period.share.value for period in periods],
        error_y=error_bars(
            [period.share for period in periods], color=faded(NEGATIVE, 0.4), width=0, thickness=3
        ),
        mode="lines+markers",
        line_color=NEGATIVE,
        hovertext=[t("summary.share_of", share=each.share.value, reviews=each.reviews) for each in periods],
        hoverinfo="x+text",
    )
    figure.update_xaxes(type="date", tickformat="%Y-%m-%d", nticks=6)
    return figure.update_yaxes(tickformat=".0%", rangemode="tozero")
