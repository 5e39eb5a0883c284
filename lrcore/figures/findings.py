"""Pictures of the findings. `clicked` says what a click on any of their points asks for.

They are drawn again on every click, so they are built as plain data, without Plotly's slow checks.
"""

import json
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lrcore.corpus import reviews
from lrcore.evaluation.metrics import Estimate
from lrcore.figures.theme import ACCENT, GREY, NEGATIVE, POSITIVE, as_text, faded, new_figure, short_label
from lrcore.i18n import Translator
from lrcore.i18n.findings import counted_name, group_name, percent, share_of, shortened, subject_name
from lrcore.insights.analysis import Selection
from lrcore.insights.findings import Findings
from lrcore.insights.lists import Kind
from lrcore.subjects.builtin import OTHER

Spec = dict[str, Any]
GROUPS_A_PAGE = 12
MOST_SUBJECTS = 12
_ROW = 28  # pixels
_LONGEST_LABEL = 18
_TEMPERING_REVIEWS = 10
_UNSEEN, _LIT = faded(GREY, 0), faded(GREY, 0.18)
# Plotly fades whatever was not clicked, which would outlast the click.
_QUIET = {"unselected": {"marker": {"opacity": 1}}, "hoverinfo": "skip", "cliponaxis": False}
_SIDES: tuple[tuple[Kind, str, str, list[float]], ...] = (
    ("complaints", NEGATIVE, "", [0, 0.58]),
    ("praise", POSITIVE, "2", [0.62, 1]),
)


def clicked(customdata: str, selection: Selection) -> tuple[Selection, Kind]:
    """The selection narrowed to a point, and the kind of list that is behind it."""
    kind, narrowed = json.loads(customdata)
    return replace(selection, **narrowed), kind


def subjects_figure(findings: Findings, t: Translator, most: int | None = MOST_SUBJECTS) -> go.Figure:
    """Complaints beside praise. Each side has its own scale, or praise would dwarf the complaints."""
    selected, leading = findings.selection.subject, findings.subjects[:most]
    subjects = [each for each in findings.subjects if each in leading or each.id in (selected, OTHER)]
    names, places = [subject_name(findings, each.id, t) for each in subjects], list(range(len(subjects)))
    traces, layout = [], _rows(names, extra_height=26)
    for kind, colour, axis, domain in _SIDES:
        counts = [getattr(each, kind) for each in subjects]
        # "Other" is a mixed bag: it is grey, and cut off where it would squeeze the named subjects.
        longest = max([1, *(getattr(each, kind) for each in leading if each.id != OTHER)])
        lengths, width = [min(count, 1.1 * longest) for count in counts], 1.4 * longest
        hovers = [
            t(f"findings.hover_{kind}", name=as_text(name), count=count)
            for name, count in zip(names, counts, strict=True)
        ]
        across: Spec = {"y": places, "orientation": "h", "xaxis": f"x{axis}"}
        colours = [
            faded(GREY if each.id == OTHER else colour, 1 if selected in (None, each.id) else 0.3)
            for each in subjects
        ]
        traces += [
            _bars(colours, [f"{count:,}" if count else "" for count in counts], x=lengths, **across),
            _targets(
                [_point(kind, subject=each.id) for each in subjects],
                hovers,
                x=[width] * len(places),
                **across,
            ),
        ]
        title = {"text": t(f"findings.{kind}"), "font": {"color": colour, "size": 14}, "standoff": 0}
        layout[f"xaxis{axis}"] = _bare_axis(domain=domain, range=[0, width], title=title, side="top")
    return _figure(traces, **layout)


def groups_figure(findings: Findings, t: Translator, first: int = 0, count: int = GROUPS_A_PAGE) -> go.Figure:
    """A page of the ranked products, each as its share and range. Those that stand out are in colour."""
    groups, selected = findings.groups[first : first + count], findings.selection.product
    names, shares = [group_name(each.name, t) for each in groups], [each.share for each in groups]
    top = max([0.01, *(each.high for each in shares)])
    colours = [_colour(findings) if each.stands_out else GREY for each in groups]
    points = [_point("unhappy", product=each.name) for each in groups]
    hovers = [_hover(name, each.share, each.reviews, t) for name, each in zip(names, groups, strict=True)]
    lit = [_LIT if each.name == selected else _UNSEEN for each in groups]
    targets = _targets(
        points, hovers, lit, x=[top] * len(groups), y=list(range(len(groups))), orientation="h"
    )

    layout = _rows(names, extra_height=26)
    labels = [share_of(each.share.value, each.reviews, t) for each in groups]
    beside = layout["yaxis"] | {
        "overlaying": "y",
        "side": "right",
        "ticktext": labels,
        "tickfont": {"size": 13},
    }
    traces = [*_ranges(shares, colours), targets, _dots([], [], GREY, yaxis="y2")]
    return _figure(traces, xaxis=_share_axis(top, start=-0.03 * top), yaxis2=beside, **layout)


def heat_figure(findings: Findings, t: Translator, first: int = 0, count: int = GROUPS_A_PAGE) -> go.Figure:
    """The same page of products, by subject. A cell counts complaints; its colour is their share."""
    selected, occurs = findings.selection.subject, findings.cells.sum(axis=0)
    columns = [
        place
        for place, each in enumerate(findings.subjects)
        if each.id == selected or (occurs[place] and place < MOST_SUBJECTS and each.id != OTHER)
    ]
    subjects, groups = [findings.subjects[place] for place in columns], findings.groups[first : first + count]
    names, counts = [subject_name(findings, each.id, t) for each in subjects], findings.cells[:, columns]
    depth = counts / (np.array([each.reviews for each in findings.groups])[:, None] + _TEMPERING_REVIEWS)
    depth = depth / (depth.max(initial=0) or 1)

    squares: Spec = {key: [] for key in ("x", "y", "text", "customdata", "hovertext")}
    colours = []
    for row, group in enumerate(groups):
        for place, subject in enumerate(subjects):
            number, is_lit = int(counts[first + row, place]), selected in (None, subject.id)
            title = as_text(f"{group_name(group.name, t)[:80]} · {names[place]}")
            figures = {"count": number, "reviews": group.reviews, "share": percent(number / group.reviews)}
            squares["x"].append(place)
            squares["y"].append(row)
            squares["text"].append(f"{number // 1000}k" if number >= 1000 else str(number or ""))
            squares["customdata"].append(_point("complaints", product=group.name, subject=subject.id))
            squares["hovertext"].append(f"{title}<br>{t('findings.hover_cell', **figures)}")
            colours.append(
                faded(NEGATIVE if is_lit else GREY, 0.1 + 0.8 * depth[first + row, place])
                if number
                else faded(GREY, 0.08)
            )
    # A heat map's own cells cannot be selected, so these are markers.
    marker = {"symbol": "square", "size": _ROW - 3, "color": colours, "opacity": 1}
    trace = _dots([], [], GREY) | squares | {"marker": marker, "mode": "markers+text", "hoverinfo": "text"}
    across = _bare_axis(**_ticks(names, 16), side="top", range=[-0.5, len(names) - 0.5], tickangle=-40)
    rows = _rows([group_name(each.name, t) for each in groups], extra_height=70)
    return _figure([trace | {"textfont": {"size": 11}}], xaxis=across, **rows)


def periods_figure(findings: Findings, t: Translator, height: int = 300) -> go.Figure:
    """The share and its range above, the number of reviews below. Thin periods are grey."""
    periods, selection, colour, top = (
        findings.periods,
        findings.selection,
        _colour(findings),
        findings.highest_share,
    )
    places = list(range(len(periods)))
    full, thin = (
        {place: each.share for place, each in enumerate(periods) if each.thin == is_thin}
        for is_thin in (False, True)
    )
    low, value, high = ([getattr(each, end) for each in full.values()] for end in ("low", "value", "high"))
    symbols = ["triangle-up-open" if each.value > top else "circle-open" for each in thin.values()]
    volumes = [faded(GREY, 0.25 if each.thin else 0.55) for each in periods]
    points = [_point("unhappy", period=each.name, unit=selection.unit) for each in periods]
    hovers = [
        _hover(each.name, each.share, each.reviews, t) + each.thin * f"<br>{t('findings.thin')}"
        for each in periods
    ]
    lit = [_LIT if each.name == selection.period else _UNSEEN for each in periods]
    edge: Spec = {"mode": "lines", "line": {"width": 0}}
    traces = [
        _dots([*full], low, colour, **edge),
        _dots([*full], high, colour, **edge, fill="tonexty", fillcolor=faded(colour, 0.15)),
        _dots([*full], value, colour, size=7, mode="lines+markers", line={"color": colour}),
        _dots([*thin], [min(each.value, top) for each in thin.values()], GREY, size=7, symbol=symbols),
        _bars(volumes, x=places, y=[each.reviews for each in periods], yaxis="y2"),
        _targets(points, hovers, lit, x=places, y=[1] * len(places), yaxis="y3", width=1),
    ]
    ticks = places[::-1][:: len(places) // 8 + 1]
    dates = {"showticklabels": True, "tickvals": ticks, "ticktext": [periods[place].name for place in ticks]}
    shares, reviews = (
        {"text": short_label(name, 28), "standoff": 12}
        for name in (counted_name(findings, t), t("findings.volume"))
    )
    return _figure(
        traces,
        height=height,
        margin=_base()["margin"] | {"l": 70},
        xaxis=_bare_axis(anchor="y2", range=[-0.5, len(places) - 0.5], **dates),
        yaxis=_share_axis(top) | {"domain": [0.26, 1], "title": shares},
        yaxis2=_base()["yaxis"] | {"domain": [0, 0.18], "nticks": 2, "title": reviews, "fixedrange": True},
        yaxis3=_bare_axis(domain=[0, 1], range=[0, 1]),
    )


def ranges_figure(shares: dict[str, Estimate]) -> go.Figure:
    """Named ranges on one axis, the last in colour: how checking has narrowed the first."""
    ranges = list(shares.values())
    labels = [f"{percent(each.low)} – {percent(each.high)}" for each in ranges]
    traces = _ranges(ranges, [*[GREY] * (len(ranges) - 1), NEGATIVE], labels, width=0.6)
    axis = _share_axis(1.5 * max(each.high for each in ranges))
    return _figure(traces, xaxis=axis, **_rows(list(shares), extra_height=26))


@cache
def _base() -> Spec:
    plain = new_figure(showlegend=False, dragmode=False, barmode="overlay", bargap=0.25, margin_t=10)
    return plain.layout.to_plotly_json()


def _figure(traces: list[Spec], **layout: Any) -> go.Figure:
    return go.Figure({"data": traces, "layout": _base() | layout}, _validate=False)


def _bars(colours: list[str], labels: list[str] | None = None, **more: Any) -> Spec:
    text = {"text": labels, "textposition": "outside", "constraintext": "none"} if labels else {}
    return {"type": "bar", "marker": {"color": colours}, **_QUIET, **text, **more}


def _dots(x: list, y: list, colour: object, size: int = 11, symbol: object = "circle", **more: Any) -> Spec:
    marker = {"color": colour, "size": size, "symbol": symbol}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker, **_QUIET, **more}


def _ranges(
    shares: list[Estimate], colours: list[str], labels: list[str] | None = None, width: float = 0.3
) -> list[Spec]:
    places, pale = list(range(len(shares))), [faded(colour, 0.3) for colour in colours]
    ends = {"base": [each.low for each in shares], "x": [each.high - each.low for each in shares]}
    return [
        _bars(pale, labels, y=places, orientation="h", width=width, **ends),
        _dots([each.value for each in shares], places, colours),
    ]


def _targets(points: list[str], hovers: list[str], colours: list[str] | None = None, **more: Any) -> Spec:
    """Unseen bars across the whole plot, so that a hairline can be clicked too."""
    return _bars(
        colours or [_UNSEEN] * len(points), customdata=points, hovertext=hovers, hoverinfo="text", **more
    )


def _point(kind: Kind, **narrowed: str | None) -> str:
    return json.dumps([kind, narrowed])


def _hover(name: str, share: Estimate, count: int, t: Translator) -> str:
    ends = {"low": percent(share.low), "high": percent(share.high)}
    return f"{as_text(name[:80])}<br>{share_of(share.value, count, t)}<br>{t('findings.range', **ends)}"


def _bare_axis(**more: Any) -> Spec:
    hidden = dict.fromkeys(("showgrid", "zeroline", "showticklabels"), False)
    return {**hidden, "fixedrange": True, "automargin": True, **more}


def _share_axis(top: float, start: float = 0) -> Spec:
    ticks = {"tickformat": ".1~%", "nticks": 6}
    return _base()["xaxis"] | ticks | {"range": [start, 1.03 * top], "fixedrange": True}


def _ticks(names: list[str], longest: int) -> Spec:
    labels = [as_text(shortened(name, longest)) for name in names]
    return {"showticklabels": True, "tickvals": list(range(len(names))), "ticktext": labels}


def _rows(names: list[str], extra_height: int) -> Spec:
    """The layout for a row of each name, from the top down."""
    look = {"range": [len(names) - 0.5, -0.5], "ticklabelstandoff": 6, "tickfont": {"size": 14}}
    return {
        "height": _ROW * len(names) + 20 + extra_height,
        "yaxis": _bare_axis(**_ticks(names, _LONGEST_LABEL), **look),
    }


def _colour(findings: Findings) -> str:
    name = reviews.NEGATIVE if findings.selection.subject else findings.class_name
    return {reviews.NEGATIVE: NEGATIVE, reviews.POSITIVE: POSITIVE}.get(name, ACCENT)
