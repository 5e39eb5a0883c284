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
from lrcore.i18n.findings import counted_name, group_name, percent, share_of, subject_name
from lrcore.insights.analysis import Selection
from lrcore.insights.findings import Findings, Group
from lrcore.insights.lists import Kind

Spec = dict[str, Any]
GROUPS_A_PAGE = 12
MOST_SUBJECTS = 12
_ROW = 28  # pixels
_CELL = 24
_LONGEST_LABEL = 20
_TEMPERING_REVIEWS = 10
_UNSEEN = faded(GREY, 0)
# Plotly fades whatever was not clicked, which would outlast the click.
_NEVER_FADED = {"unselected": {"marker": {"opacity": 1}}}


def clicked(customdata: str, selection: Selection) -> tuple[Selection, Kind]:
    """The selection narrowed to a point, and the kind of list that is behind it."""
    kind, narrowed = json.loads(customdata)
    return replace(selection, **narrowed), kind


def subjects_figure(findings: Findings, t: Translator, most: int | None = MOST_SUBJECTS) -> go.Figure:
    """Complaints beside praise. Each side has its own scale, or praise would dwarf the complaints."""
    subjects = findings.subjects[:most]
    names = [subject_name(findings, each.id, t) for each in subjects]
    lit = [findings.selection.subject in (None, each.id) for each in subjects]
    traces: list[Spec] = []
    layout = _rows(names, top=26) | {"barmode": "overlay", "bargap": 0.25}
    sides: tuple[tuple[Kind, str, str, list[float]], ...] = (
        ("complaints", NEGATIVE, "", [0, 0.58]),
        ("praise", POSITIVE, "2", [0.62, 1]),
    )
    for kind, colour, axis, domain in sides:
        counts = [getattr(each, kind) for each in subjects]
        width = 1.3 * max([1, *counts])
        bars = {"type": "bar", "orientation": "h", "y": list(range(len(names))), "xaxis": f"x{axis}"}
        hovers = [
            t(f"findings.hover_{kind}", name=as_text(name), count=count)
            for name, count in zip(names, counts, strict=True)
        ]
        points = [_point(kind, subject=each.id) for each in subjects]
        traces += [
            bars | _labelled(counts, [f"{count:,}" if count else "" for count in counts], colour, lit),
            bars | _targets(points, hovers) | {"x": [width] * len(names)},
        ]
        title = {"text": t(f"findings.{kind}"), "font": {"color": colour, "size": 14}, "standoff": 0}
        layout[f"xaxis{axis}"] = _BARE_AXIS | {
            "domain": domain,
            "range": [0, width],
            "title": title,
            "side": "top",
        }
    return _figure(traces, layout)


def groups_figure(findings: Findings, t: Translator, first: int = 0, count: int = GROUPS_A_PAGE) -> go.Figure:
    """A page of the ranked products, each as its share and range. Every page has the same axis."""
    groups, colour = findings.groups[first : first + count], _colour(findings)
    names, places = [group_name(each.name, t) for each in groups], list(range(len(groups)))
    top = max(
        [
            0.01,
            *(each.share.high for each in findings.groups[:GROUPS_A_PAGE]),
            *(each.share.value for each in groups),
        ]
    )
    colours = [
        faded(colour if each.stands_out else GREY, 1 if _is_lit(findings, each) else 0.3) for each in groups
    ]
    labels = [share_of(each.share.value, each.reviews, t) for each in groups]
    hovers = [_hover(name, each.share, each.reviews, t) for name, each in zip(names, groups, strict=True)]
    bars = {"type": "bar", "orientation": "h", "y": places, "hoverinfo": "skip", **_NEVER_FADED}
    ranges = {
        "base": [each.share.low for each in groups],
        "x": [min(each.share.high, top) - each.share.low for each in groups],
        "marker": {"color": colours, "opacity": 0.3},
        "unselected": {"marker": {"opacity": 0.3}},
        "width": 0.3,
    }
    dots = {"x": [each.share.value for each in groups], "y": places, "marker": {"color": colours, "size": 11}}
    traces = [
        bars | ranges,
        dots | {"type": "scatter", "mode": "markers", "hoverinfo": "skip", **_NEVER_FADED},
        bars
        | _targets([_point("unhappy", product=each.name) for each in groups], hovers)
        | {"x": [top] * len(groups)},
    ]
    layout = _rows(names, bottom=26) | {"barmode": "overlay"}
    layout["xaxis"] = _base()["xaxis"] | {
        "range": [-0.03 * top, 1.03 * top],
        "tickformat": ".0%",
        "nticks": 6,
        "fixedrange": True,
    }
    layout["yaxis2"] = layout["yaxis"] | {
        "overlaying": "y",
        "side": "right",
        "ticktext": labels,
        "tickfont": {"size": 13},
    }
    return _figure([*traces, {"type": "scatter", "yaxis": "y2", "x": [], "y": []}], layout)


def heat_figure(findings: Findings, t: Translator, first: int = 0, count: int = GROUPS_A_PAGE) -> go.Figure:
    """The same page of products, by subject. A cell counts complaints; its colour is their share."""
    columns = np.flatnonzero(findings.cells.any(axis=0))[:MOST_SUBJECTS]
    subjects, groups = [findings.subjects[place] for place in columns], findings.groups[first : first + count]
    names = [subject_name(findings, each.id, t) for each in subjects]
    sizes = np.array([each.reviews for each in findings.groups])[:, None]
    depth = findings.cells[:, columns] / (sizes + _TEMPERING_REVIEWS)
    depth = (depth / (depth.max(initial=0) or 1))[first : first + count]
    counts = findings.cells[first : first + count, columns]
    rows, places = (each.tolist() for each in np.nonzero(counts))
    cells = [(groups[row], place, int(counts[row, place])) for row, place in zip(rows, places, strict=True)]
    hovers = [
        f"{as_text(group_name(group.name, t)[:80])} · {as_text(names[place])}<br>"
        + t("findings.hover_cell", count=number, reviews=group.reviews, share=percent(number / group.reviews))
        for group, place, number in cells
    ]
    squares = {
        "type": "scatter",  # A heat map's own cells cannot be selected.
        "mode": "markers+text",
        "x": places,
        "y": rows,
        "text": [str(number) if number < 1000 else f"{number // 1000}k" for *_, number in cells],
        "textfont": {"size": 11},
        "marker": {
            "symbol": "square",
            "size": _CELL,
            "opacity": 1,
            "color": [faded(NEGATIVE, 0.08 + 0.85 * each) for each in depth[rows, places].tolist()],
        },
        "customdata": [
            _point("complaints", product=group.name, subject=subjects[place].id) for group, place, _ in cells
        ],
        "hovertext": hovers,
        "hoverinfo": "text",
        **_NEVER_FADED,
    }
    layout = _rows([group_name(each.name, t) for each in groups], top=70)
    layout["yaxis"] |= {"showgrid": True}
    layout["xaxis"] = _BARE_AXIS | _ticks(names, 14) | {"side": "top", "range": [-0.5, len(names) - 0.5]}
    return _figure([squares], layout)


def periods_figure(findings: Findings, t: Translator, height: int = 300) -> go.Figure:
    """The share and its range above, the number of reviews below. Thin periods are grey."""
    periods, colour = findings.periods, _colour(findings)
    places = list(range(len(periods)))
    full = [place for place in places if not periods[place].thin]
    thin = [place for place in places if periods[place].thin]
    top = findings.highest_share
    line = {"type": "scatter", "x": full, "hoverinfo": "skip", **_NEVER_FADED}
    band = line | {"mode": "lines", "line": {"width": 0}}
    chosen = [faded(GREY, 0.18) if each.name == findings.selection.period else _UNSEEN for each in periods]
    hovers = [
        _hover(each.name, each.share, each.reviews, t) + (f"<br>{t('findings.thin')}" if each.thin else "")
        for each in periods
    ]
    traces = [
        band | {"y": [periods[place].share.low for place in full]},
        band
        | {
            "y": [periods[place].share.high for place in full],
            "fill": "tonexty",
            "fillcolor": faded(colour, 0.15),
        },
        line
        | {
            "y": [periods[place].share.value for place in full],
            "mode": "lines+markers",
            "line": {"color": colour},
        },
        line
        | {
            "x": thin,
            "y": [min(periods[place].share.value, top) for place in thin],
            "mode": "markers",
            "cliponaxis": False,
            "marker": {
                "color": GREY,
                "symbol": [
                    "triangle-up-open" if periods[place].share.value > top else "circle-open"
                    for place in thin
                ],
            },
        },
        {
            "type": "bar",
            "x": places,
            "y": [each.reviews for each in periods],
            "yaxis": "y2",
            "hoverinfo": "skip",
        }
        | {
            "marker": {"color": [faded(GREY, 0.25 if each.thin else 0.55) for each in periods]},
            **_NEVER_FADED,
        },
        {"type": "bar", "x": places, "y": [1] * len(periods), "yaxis": "y3", "width": 1}
        | _targets(
            [_point("unhappy", period=each.name, unit=findings.selection.unit) for each in periods], hovers
        )
        | {"marker": {"color": chosen}},
    ]
    ticks = places[::-1][:: len(places) // 8 + 1]
    axis = _base()["yaxis"] | {"fixedrange": True}
    layout = {
        "height": height,
        "xaxis": _BARE_AXIS
        | {"anchor": "y2", "range": [-0.5, len(places) - 0.5], "showticklabels": True, "tickvals": ticks}
        | {"ticktext": [periods[place].name for place in ticks]},
        "yaxis": axis
        | {"domain": [0.26, 1], "range": [0, top], "tickformat": ".0%" if top > 0.06 else ".1%", "nticks": 6}
        | {"title": {"text": short_label(counted_name(findings, t), 28), "standoff": 8}},
        "yaxis2": axis
        | {"domain": [0, 0.18], "nticks": 2, "title": {"text": t("findings.volume"), "standoff": 8}},
        "yaxis3": {"domain": [0, 1], "range": [0, 1], "visible": False, "fixedrange": True},
    }
    return _figure(traces, layout)


def ranges_figure(shares: dict[str, Estimate]) -> go.Figure:
    """Named ranges on one axis, the last in colour: how checking has narrowed the first."""
    places, ranges = list(range(len(shares))), list(shares.values())
    colours = [*[GREY] * (len(shares) - 1), NEGATIVE]
    bars = {
        "type": "bar",
        "orientation": "h",
        "base": [each.low for each in ranges],
        "x": [each.high - each.low for each in ranges],
        "text": [f"{percent(each.low)} – {percent(each.high)}" for each in ranges],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": colours, "opacity": 0.35},
    }
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [each.value for each in ranges],
        "marker": {"color": colours, "size": 11},
    }
    axis = {
        "range": [0, 1.5 * max(each.high for each in ranges)],
        "tickformat": ".0%",
        "nticks": 6,
        "fixedrange": True,
    }
    layout = _rows(list(shares), bottom=26) | {"xaxis": _base()["xaxis"] | axis, "hovermode": False}
    return _figure([bars | {"y": places}, dots | {"y": places}], layout)


_BARE_AXIS = {
    "showgrid": False,
    "zeroline": False,
    "showticklabels": False,
    "fixedrange": True,
    "automargin": True,
}


@cache
def _base() -> Spec:
    return new_figure(showlegend=False, dragmode=False, margin_t=10).layout.to_plotly_json()


def _figure(traces: list[Spec], layout: Spec) -> go.Figure:
    return go.Figure({"data": traces, "layout": _base() | layout}, _validate=False)


def _ticks(names: list[str], longest: int) -> Spec:
    labels = [short_label(name, longest) for name in names]
    return {"showticklabels": True, "tickvals": list(range(len(names))), "ticktext": labels}


def _rows(names: list[str], top: int = 0, bottom: int = 0) -> Spec:
    axis = {"range": [len(names) - 0.5, -0.5], "ticklabelstandoff": 6, "tickfont": {"size": 14}}
    return {
        "height": _ROW * len(names) + 20 + top + bottom,
        "yaxis": _base()["yaxis"] | _BARE_AXIS | _ticks(names, _LONGEST_LABEL) | axis,
    }


def _labelled(values: list[int], labels: list[str], colour: str, lit: list[bool]) -> Spec:
    return {
        "x": values,
        "text": labels,
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": [faded(colour, 1 if each else 0.3) for each in lit]},
        "hoverinfo": "skip",
        **_NEVER_FADED,
    }


def _targets(points: list[str], hovers: list[str]) -> Spec:
    """Unseen bars across the whole plot, so that a hairline can be clicked too."""
    return {"customdata": points, "hovertext": hovers, "hoverinfo": "text", "marker": {"color": _UNSEEN}}


def _point(kind: Kind, **narrowed: str | None) -> str:
    return json.dumps([kind, narrowed])


def _hover(name: str, share: Estimate, count: int, t: Translator) -> str:
    ends = {"low": percent(share.low), "high": percent(share.high)}
    return f"{as_text(name[:80])}<br>{share_of(share.value, count, t)}<br>{t('findings.range', **ends)}"


def _is_lit(findings: Findings, group: Group) -> bool:
    return findings.selection.product in (None, group.name)


def _colour(findings: Findings) -> str:
    name = reviews.NEGATIVE if findings.selection.subject else findings.class_name
    return {reviews.NEGATIVE: NEGATIVE, reviews.POSITIVE: POSITIVE}.get(name, ACCENT)
