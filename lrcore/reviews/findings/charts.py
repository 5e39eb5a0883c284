"""Pictures of the findings. `clicked` says what a click on any of their targets asks for."""

import json
from dataclasses import replace
from itertools import groupby

import numpy as np
import plotly.graph_objects as go

from lrcore.charts.targets import Target, around, with_targets
from lrcore.charts.theme import (
    ACCENT,
    GREY,
    LETTER,
    NEGATIVE,
    POSITIVE,
    add_cells,
    faded,
    named_axis,
    new_figure,
)
from lrcore.evaluation.metrics import Estimate
from lrcore.i18n import Translator
from lrcore.reviews.findings.analysis import Selection
from lrcore.reviews.findings.chart_parts import LABEL_ROOM, PLOT, narrowest, point_for, rows_figure
from lrcore.reviews.findings.lists import Kind
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.findings.sentences import (
    counted_name,
    group_labels,
    group_name,
    percent,
    share_of,
    subject_name,
)
from lrcore.reviews.findings.trend import Period
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.sentiment import reviews
from lrcore.text.shortening import shortened, width

GROUPS_A_PAGE = 12
MOST_SUBJECTS = 12
_COLUMN_ROOM, _TIP_ROOM = 14, 160
_TEMPERING_REVIEWS = 10
# Heights in a trend, where 1 is the top of its axis: a share beyond it, and the foot and top of the bars.
_OFF_AXIS, _FOOT, _BUSIEST = 1.18, -0.4, -0.15


def clicked(point: str, selection: Selection) -> tuple[Selection, Kind]:
    """The selection narrowed to a point, and the kind of list that is behind it."""
    kind, narrowed = json.loads(point)
    selection = replace(selection, **({"fault": None} if "subject" in narrowed else {}) | narrowed)
    return selection, "complaints" if selection.is_of_complaints and kind == "unhappy" else kind


def subjects_figure(findings: Findings, t: Translator, most: int | None = MOST_SUBJECTS) -> go.Figure:
    """Complaints beside praise, on one scale."""
    selected, leading = findings.selection.subject, findings.subjects[:most]
    subjects = [each for each in findings.subjects if each in leading or each.id in (selected, OTHER)]
    names = [subject_name(findings, each.id, t) for each in subjects]
    # "Other" is a mixed bag: it is grey, and cut off where it would squeeze the named subjects.
    named = [each for each in subjects if each.id != OTHER] or subjects
    complaints = max([1, *(each.complaints for each in named)])
    praise = max([1, *(each.praise for each in named)])
    gap = 0.2 * (complaints + praise)  # for the counts, and no less for a side than for its heading
    middle = max(complaints, gap) + gap
    end = middle + max(praise, gap)
    sides: tuple[tuple[Kind, str, float, float], ...] = (
        ("complaints", NEGATIVE, 0, middle - gap),
        ("praise", POSITIVE, middle, end - middle),
    )
    heading = {"y": -1, "xanchor": "left", "showarrow": False}
    figure = rows_figure(
        names,
        {"visible": False, "range": [0, end]},
        margin={"t": 0, "b": 4, "r": 58},
        above=1,
        annotations=[
            heading | {"text": t(f"findings.{kind}"), "x": start, "font": {"color": colour, "size": 14}}
            for kind, colour, start, _ in sides
        ],
    )
    targets = []
    for kind, colour, start, longest in sides:
        rows = [row for row, each in enumerate(subjects) if getattr(each, kind)]
        counts, ids = [getattr(subjects[row], kind) for row in rows], [subjects[row].id for row in rows]
        colours = [faded(GREY if id == OTHER else colour, 1 if selected in (None, id) else 0.3) for id in ids]
        figure.add_bar(
            base=start,
            x=[min(count, longest) for count in counts],
            y=rows,
            width=0.78,
            orientation="h",
            marker={"color": colours},
            text=[f"{'▸ ' * (count > longest)}{count:,}" for count in counts],
            textposition="outside",
            cliponaxis=False,
        )
        for row, count, id in zip(rows, counts, ids, strict=True):
            tip = t(f"findings.hover_{kind}", name=names[row], count=count)
            across = (middle, None) if start else (None, middle)
            targets.append(Target(point_for(kind, subject=id), tip, across, around(row)))
    return with_targets(figure, targets, t("findings.problems"), narrowest(names))


def groups_figure(findings: Findings, t: Translator, first: int = 0) -> go.Figure:
    """A page of the ranked products, each as its share and range. Those that stand out are in colour."""
    groups = findings.groups[first : first + GROUPS_A_PAGE]
    labels = group_labels(findings, t, LABEL_ROOM)
    names = [labels[each.name] for each in groups]
    figure = _ranges(
        names,
        [each.share for each in groups],
        [_colour(findings) if each.stands_out else GREY for each in groups],
        [share_of(each.share.value, each.reviews, t) for each in groups],
    )
    targets = [
        Target(
            point_for("unhappy", product=group.name),
            _tip(group_name(group.name, t), group.share, group.reviews, t),
            y=around(row),
            selected=group.name == findings.selection.product,
        )
        for row, group in enumerate(groups)
    ]
    return with_targets(figure, targets, counted_name(findings, t), narrowest(names))


def heat_figure(
    overview: Findings, t: Translator, first: int = 0, selection: Selection = Selection()
) -> go.Figure:
    """A page of products, by subject. A cell counts complaints; its colour is their share.

    `overview` has no product or subject selected, so that a click on a cell moves no row and no column.
    """
    occurs = overview.cells.sum(axis=0)
    places = [
        place
        for place, each in enumerate(overview.subjects)
        if each.id == selection.subject or (occurs[place] and place < MOST_SUBJECTS and each.id != OTHER)
    ]
    page, counts = slice(first, first + GROUPS_A_PAGE), overview.cells[:, places]
    depth = counts / (np.array([each.searched for each in overview.groups])[:, None] + _TEMPERING_REVIEWS)
    depth, counts, groups = depth[page] / (depth.max(initial=0) or 1), counts[page], overview.groups[page]
    ids = [overview.subjects[place].id for place in places]
    labels = group_labels(overview, t, LABEL_ROOM)
    names, products = [subject_name(overview, id, t) for id in ids], [labels[each.name] for each in groups]
    slanted = LETTER * min(max(map(width, names), default=0), _COLUMN_ROOM)
    across = {"side": "top", "tickangle": -50, "range": [-0.5, max(len(ids), 5) - 0.5]}
    # The sine and cosine of the slant.
    margin = {"t": round(20 + 0.77 * slanted), "b": 4, "r": round(0.64 * slanted)}
    figure = rows_figure(products, named_axis(names, _COLUMN_ROOM) | across, margin)

    rows, columns = np.indices(counts.shape).reshape(2, -1).tolist()
    colours, texts, targets = [], [], []
    for row, column in zip(rows, columns, strict=True):
        count, group, id = int(counts[row, column]), groups[row], ids[column]
        colour = NEGATIVE if count and selection.subject in (None, id) else GREY
        colours.append(faded(colour, 0.1 + 0.8 * depth[row, column]))
        texts.append(f"{count // 1000}k" if count >= 1000 else str(count or ""))
        if count:
            share = percent(count / group.searched)
            tally = t("findings.hover_cell", count=count, reviews=group.searched, share=share)
            tip = f"{shortened(group_name(group.name, t), _TIP_ROOM)} · {names[column]} · {tally}"
            point = point_for("complaints", product=group.name, subject=id)
            is_selected = (group.name, id) == (selection.product, selection.subject)
            targets.append(Target(point, tip, around(column), around(row), is_selected))
    add_cells(figure, columns, rows, colours)
    figure.add_scatter(x=columns, y=rows, text=texts, mode="text", textfont={"size": 12})
    return with_targets(figure, targets, t("findings.complaints"), narrowest(products))


def periods_figure(findings: Findings, t: Translator, height: int = 240, most: int = 0) -> go.Figure:
    """The share and its range above, the number of reviews below. Thin periods are grey."""
    periods, selection, colour = findings.periods[-most:], findings.selection, _colour(findings)
    top, busiest = findings.highest_share, max([1, *(each.reviews for each in periods)])
    is_off = [each.share.value > top for each in periods]
    ticks = {_BUSIEST * top: f"{busiest:,}"} | {share: f"{share:.0%}" for share in (0, top / 2, top)}
    if any(is_off):
        ticks[_OFF_AXIS * top] = f"&gt; {top:.0%}"
    date_width = LETTER * max([1, *(len(each.name) for each in periods)]) + 8
    # As many dates as fit, starting from the latest.
    dated = list(range(len(periods) - 1, -1, -(len(periods) * date_width // PLOT + 1)))
    figure = new_figure(
        height=height,
        margin={"t": 4, "b": 22, "r": date_width // 2},
        xaxis=named_axis([each.name for each in periods], LABEL_ROOM)
        | {"tickvals": dated, "ticktext": [periods[place].name for place in dated], "tickangle": 0},
        yaxis={
            "tickvals": list(ticks),
            "ticktext": list(ticks.values()),
            "range": [_FOOT * top, max(ticks) + 0.08 * top],
            "ticklabelstandoff": 4,
            "tickfont": {"size": 13 if height > 200 else 10},
        },
        showlegend=False,
    )
    _add_turn(figure, findings, periods, max(ticks), colour)
    _add_line_and_band(figure, periods, colour)
    figure.add_scatter(
        y=[_OFF_AXIS * top if off else each.share.value for each, off in zip(periods, is_off, strict=True)],
        x=list(range(len(periods))),
        mode="markers",
        marker={
            "color": [GREY if each.thin else colour for each in periods],
            "symbol": [
                "triangle-up" if off else "circle-open" if each.thin else "circle"
                for each, off in zip(periods, is_off, strict=True)
            ],
            "size": min(8, 2 + 300 / max(len(periods), 1)),
        },
    )
    figure.add_bar(
        base=_FOOT * top,
        x=list(range(len(periods))),
        y=[(_BUSIEST - _FOOT) * top * max(each.reviews / busiest, 0.03) for each in periods],
        width=min(0.7, 0.07 * len(periods)),
        marker={"color": [faded(GREY, 0.25 if each.thin else 0.55) for each in periods]},
    )
    targets = [
        Target(
            point_for("unhappy", period=each.name, unit=selection.unit),
            _tip(each.name, each.share, each.reviews, t) + each.thin * f" · {t('findings.thin')}",
            x=around(place),
            selected=each.name == selection.period,
        )
        for place, each in enumerate(periods)
    ]
    return with_targets(figure, targets, f"{t('findings.trend')} · {counted_name(findings, t)}", PLOT + 70)


def ranges_figure(shares: dict[str, Estimate], t: Translator) -> go.Figure:
    """Named ranges on one axis, the last in colour: how checking has narrowed the first."""
    labels = [f"{percent(each.low)} – {percent(each.high)}" for each in shares.values()]
    figure = _ranges(list(shares), list(shares.values()), [*[GREY] * (len(shares) - 1), NEGATIVE], labels)
    return with_targets(figure, [], t("findings.range_label"))


def _ranges(names: list[str], shares: list[Estimate], colours: list[str], labels: list[str]) -> go.Figure:
    top, rows = 1.03 * max([0.01, *(each.high for each in shares)]), list(range(len(names)))
    step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.2, 0.25) if top <= 4.5 * step)
    xaxis = {"range": [-0.03 * top, top], "dtick": step, "tickformat": ".0%", "tickangle": 0}
    figure = rows_figure(
        names, xaxis, {"t": 2, "b": 24, "r": LETTER * max(map(width, labels), default=0) + 14}
    )
    figure.add_bar(
        base=[each.low for each in shares],
        x=[each.high - each.low for each in shares],
        y=rows,
        width=0.36,
        orientation="h",
        marker={"color": [faded(colour, 0.3) for colour in colours]},
    )
    dots = {"color": colours, "size": 11}
    figure.add_scatter(x=[each.value for each in shares], y=rows, mode="markers", marker=dots)
    beside = {"mode": "text", "textposition": "middle right", "cliponaxis": False}
    return figure.add_scatter(x=[top] * len(rows), y=rows, text=labels, **beside)


def _add_turn(figure: go.Figure, findings: Findings, periods: list[Period], top: float, colour: str) -> None:
    """Shades the periods in which this very line stood apart."""
    selection = findings.selection
    own = ("fault", selection.fault) if selection.is_of_complaints else ("share", "")
    for turn in (each for each in findings.turns if (each.of, each.key, each.unit) == (*own, selection.unit)):
        colour = GREY if turn.basis == "mix" else colour
        places = [
            at for at, each in enumerate(periods) if turn.first <= each.name <= (turn.last or each.name)
        ]
        if places:
            box = {"x0": places[0] - 0.5, "x1": places[-1] + 0.5, "y0": 0, "y1": top}
            figure.add_shape(
                type="rect", fillcolor=faded(colour, 0.08), line={"width": 0}, layer="below", **box
            )


def _add_line_and_band(figure: go.Figure, periods: list[Period], colour: str) -> None:
    """They stop at thin periods: across those they would show a trend that nobody measured."""
    line: list[tuple[float | None, float | None]] = []
    band: list[tuple[float | None, float | None]] = []
    for thin, run in groupby(enumerate(periods), lambda pair: pair[1].thin):
        if not thin:
            shares: list[tuple[float, Estimate]] = [(place, each.share) for place, each in run]
            line += [*((x, each.value) for x, each in shares), (None, None)]
            # The band runs a little past its ends, so that a lone period's range is seen too.
            shares = [(shares[0][0] - 0.08, shares[0][1]), *shares, (shares[-1][0] + 0.08, shares[-1][1])]
            band += [(x, each.high) for x, each in shares]
            band += [*((x, each.low) for x, each in reversed(shares)), (None, None)]
    if line:
        (band_x, band_y), (x, y) = zip(*band, strict=True), zip(*line, strict=True)
        figure.add_scatter(x=band_x, y=band_y, mode="none", fill="toself", fillcolor=faded(colour, 0.18))
        figure.add_scatter(x=x, y=y, mode="lines", line={"color": colour, "width": 2})


def _tip(name: str, share: Estimate, count: int, t: Translator) -> str:
    ends = t("findings.range", low=percent(share.low), high=percent(share.high))
    return f"{shortened(name, _TIP_ROOM)} · {share_of(share.value, count, t)} · {ends}"


def _colour(findings: Findings) -> str:
    name = reviews.NEGATIVE if findings.selection.is_of_complaints else findings.class_name
    return {reviews.NEGATIVE: NEGATIVE, reviews.POSITIVE: POSITIVE}.get(name, ACCENT)
