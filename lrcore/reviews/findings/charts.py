"""Pictures of the findings. `clicked` says what a click on any of their targets asks for."""

import json
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

import numpy as np

from lrcore.charts.svg import WIDTH, Svg, text_width
from lrcore.charts.theme import ACCENT, GREY, NEGATIVE, POSITIVE
from lrcore.evaluation.metrics import Estimate
from lrcore.i18n import Translator
from lrcore.reviews.findings.analysis import Selection
from lrcore.reviews.findings.lists import Kind
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.findings.sentences import (
    counted_name,
    group_name,
    percent,
    share_of,
    subject_name,
    told_apart,
)
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.sentiment import reviews

GROUPS_A_PAGE = 12
MOST_SUBJECTS = 12
_ROW = 28
_SMALL = 12  # type
_LONGEST_LABEL = 18
_TEMPERING_REVIEWS = 10
_GRID = {"stroke": GREY, "stroke_opacity": 0.25}
# The list that a side opens, its colour, and where it starts and how far it reaches across the plot.
_SIDES: tuple[tuple[Kind, str, float, float], ...] = (
    ("complaints", NEGATIVE, 0, 0.58),
    ("praise", POSITIVE, 0.62, 0.38),
)


def clicked(point: str, selection: Selection) -> tuple[Selection, Kind]:
    """The selection narrowed to a point, and the kind of list that is behind it."""
    kind, narrowed = json.loads(point)
    selection = replace(selection, **narrowed)
    # With a subject selected, every share is that of the complaints about it.
    return selection, "complaints" if selection.subject and kind == "unhappy" else kind


def subjects_figure(findings: Findings, t: Translator, most: int | None = MOST_SUBJECTS) -> Svg:
    """Complaints beside praise. Each side has its own scale, or praise would dwarf the complaints."""
    selected, leading = findings.selection.subject, findings.subjects[:most]
    subjects = [each for each in findings.subjects if each in leading or each.id in (selected, OTHER)]
    names = [subject_name(findings, each.id, t) for each in subjects]
    svg, left, tops = _rows(names, t("findings.problems"), above=24)
    for kind, colour, start, reach in _SIDES:
        x, room = left + start * (WIDTH - left), reach * (WIDTH - left)
        svg.text(t(f"findings.{kind}"), x, 10, fill=colour)
        # "Other" is a mixed bag: it is grey, and cut off where it would squeeze the named subjects.
        longest = max([1, *(getattr(each, kind) for each in leading if each.id != OTHER)])
        for subject, name, y in zip(subjects, names, tops, strict=True):
            if count := getattr(subject, kind):
                length = (room - 55) * min(count / longest, 1)
                fill = GREY if subject.id == OTHER else colour
                opacity = 1.0 if selected in (None, subject.id) else 0.3
                svg.box(x, y + 3, length, _ROW - 6, fill=fill, fill_opacity=opacity)
                if count > longest:
                    svg.text("//", x + 0.9 * length, y + _ROW / 2, size=20, fill="white")
                svg.text(f"{count:,}", x + length + 5, y + _ROW / 2, size=_SMALL)
                tip = t(f"findings.hover_{kind}", name=name, count=count)
                edge = x if start else 0
                svg.target(_point(kind, subject=subject.id), tip, (edge, y, x + room - edge, _ROW))
    return svg


def groups_figure(findings: Findings, t: Translator, first: int = 0) -> Svg:
    """A page of the ranked products, each as its share and range. Those that stand out are in colour."""
    groups = findings.groups[first : first + GROUPS_A_PAGE]
    names = [group_name(each.name, t) for each in groups]
    labels = [share_of(each.share.value, each.reviews, t) for each in groups]
    svg, left, tops = _rows(names, counted_name(findings, t), below=24)
    top, right = max([0.01, *(each.share.high for each in groups)]), WIDTH - text_width(labels, 13) - 20
    place = _share_axis(svg, top, left + 6, right, _ROW * len(groups))
    for group, name, label, y in zip(groups, names, labels, tops, strict=True):
        _range(svg, group.share, place, y, _colour(findings) if group.stands_out else GREY)
        svg.text(label, right + 16, y + _ROW / 2, size=13)
        tip, is_lit = _tip(name, group.share, group.reviews, t), group.name == findings.selection.product
        svg.target(_point("unhappy", product=group.name), tip, (0, y, WIDTH, _ROW), is_lit)
    return svg


def heat_figure(findings: Findings, t: Translator, first: int = 0) -> Svg:
    """The same page of products, by subject. A cell counts complaints; its colour is their share."""
    selected, occurs = findings.selection.subject, findings.cells.sum(axis=0)
    columns = [
        place
        for place, each in enumerate(findings.subjects)
        if each.id == selected or (occurs[place] and place < MOST_SUBJECTS and each.id != OTHER)
    ]
    groups, counts = findings.groups[first : first + GROUPS_A_PAGE], findings.cells[:, columns]
    depth = counts / (np.array([each.reviews for each in findings.groups])[:, None] + _TEMPERING_REVIEWS)
    depth = depth / (depth.max(initial=0) or 1)
    subjects = [findings.subjects[place].id for place in columns]
    names = told_apart([subject_name(findings, each, t) for each in subjects], 16)
    slanted = text_width(names, 13)  # They rise at 40°.
    above = 20 + 0.65 * slanted
    svg, left, tops = _rows([group_name(each.name, t) for each in groups], t("findings.complaints"), above)
    width = min(70, (WIDTH - left - 0.7 * slanted) / max(len(columns), 1))
    for column, (subject, name) in enumerate(zip(subjects, names, strict=True)):
        x = left + column * width
        svg.text(
            name, 0, 0, size=13, transform=f"translate({x + width / 2 - 4:.0f} {above - 8:.0f}) rotate(-40)"
        )
        for row, (group, y) in enumerate(zip(groups, tops, strict=True), first):
            count, cell = int(counts[row, column]), (x, y, width - 2, _ROW - 2)
            colour = NEGATIVE if count and selected in (None, subject) else GREY
            svg.box(*cell, rx=3, fill=colour, fill_opacity=0.1 + 0.8 * depth[row, column])
            if count:
                shown = f"{count // 1000}k" if count >= 1000 else str(count)
                svg.text(shown, x + width / 2 - 1, y + _ROW / 2 - 1, "middle", _SMALL)
                share = t(
                    "findings.hover_cell",
                    count=count,
                    reviews=group.reviews,
                    share=percent(count / group.reviews),
                )
                tip = f"{group_name(group.name, t)[:80]} · {name} · {share}"
                svg.target(_point("complaints", product=group.name, subject=subject), tip, cell)
    return svg


def periods_figure(findings: Findings, t: Translator, height: int = 240, most: int = 0) -> Svg:
    """The share and its range above, the number of reviews below. Thin periods are grey."""
    periods, selection, colour = findings.periods[-most:], findings.selection, _colour(findings)
    svg = Svg(height, f"{t('findings.trend')} · {counted_name(findings, t)}")
    top, busiest = findings.highest_share, max([1, *(each.reviews for each in periods)])
    left, floor, base = 54, 0.76 * (height - 20), height - 20
    step, bars = (WIDTH - left) / max(len(periods), 1), base - floor - 12
    middles = [left + (place + 0.5) * step for place in range(len(periods))]

    def y(share: float) -> float:
        return floor - (floor - 8) * min(share / top, 1)

    for share in (0, top / 2, top):
        svg.add("line", x1=left, x2=WIDTH, y1=y(share), y2=y(share), **_GRID)
        svg.text(f"{share:.0%}", left - 6, y(share), "end", _SMALL)
    svg.text(f"{busiest:,}", left - 6, base - bars + 3, "end", _SMALL, fill=GREY)
    # The line stops at thin periods: across them it would show a trend that nobody measured.
    for thin, run in groupby(zip(middles, periods, strict=True), lambda pair: pair[1].thin):
        if not thin:
            _line_and_band(svg, [(x, each.share) for x, each in run], y, colour)
    _dates(svg, middles, [each.name for each in periods], base + 11)
    for x, each in zip(middles, periods, strict=True):
        look = {"fill": "none", "stroke": GREY} if each.thin else {"fill": colour}
        svg.add("circle", cx=x, cy=y(each.share.value), r=min(3.5, 1 + step / 4), **look)
        width, tall = min(0.7 * step, 40), 1 + bars * each.reviews / busiest
        svg.box(x - width / 2, base - tall, width, tall, fill=GREY, fill_opacity=0.25 if each.thin else 0.55)
        tip = _tip(each.name, each.share, each.reviews, t) + each.thin * f" · {t('findings.thin')}"
        point = _point("unhappy", period=each.name, unit=selection.unit)
        svg.target(point, tip, (x - step / 2, 0, step, height), each.name == selection.period)
    return svg


def ranges_figure(shares: dict[str, Estimate], t: Translator) -> Svg:
    """Named ranges on one axis, the last in colour: how checking has narrowed the first."""
    svg, left, tops = _rows(list(shares), t("findings.range_label"), below=24)
    top = max([0.01, *(each.high for each in shares.values())])
    place = _share_axis(svg, top, left + 6, WIDTH - 130, _ROW * len(shares))
    for share, y in zip(shares.values(), tops, strict=True):
        _range(svg, share, place, y, NEGATIVE if y == tops[-1] else GREY)
        svg.text(f"{percent(share.low)} – {percent(share.high)}", place(share.high) + 10, y + _ROW / 2)
    return svg


def _rows(names: list[str], title: str, above: float = 0, below: float = 0) -> tuple[Svg, float, list[float]]:
    """A picture with a row for each name; where the names end, and where each row begins."""
    labels = told_apart(names, _LONGEST_LABEL)
    svg, left = Svg(above + _ROW * len(names) + below, title), text_width(labels) + 12
    tops = [above + _ROW * row for row in range(len(names))]
    for label, y in zip(labels, tops, strict=True):
        svg.text(label, left - 8, y + _ROW / 2, "end")
    return svg, left, tops


def _share_axis(svg: Svg, top: float, left: float, right: float, bottom: float) -> Callable[[float], float]:
    """Draws the grid, and gives the place of a share on it."""

    def place(share: float) -> float:
        return left + (right - left) * share / top

    step = next(step for step in (1, 2, 5, 10, 20) if 100 * top <= 5.5 * step)
    for tick in range(0, int(100 * top) + 1, step):
        svg.add("line", x1=place(tick / 100), x2=place(tick / 100), y1=0, y2=bottom, **_GRID)
        svg.text(f"{tick}%", place(tick / 100), bottom + 12, "middle", _SMALL)
    return place


def _range(svg: Svg, share: Estimate, place: Callable[[float], float], y: float, colour: str) -> None:
    low, middle = place(share.low), y + _ROW / 2
    svg.box(low, middle - 5, place(share.high) - low, 10, fill=colour, fill_opacity=0.3)
    svg.add("circle", cx=place(share.value), cy=middle, r=5.5, fill=colour)


def _line_and_band(
    svg: Svg, shares: list[tuple[float, Estimate]], y: Callable[[float], float], colour: str
) -> None:
    """The band has an outline, so that a lone period's range is seen too."""
    band = [(x, y(each.high)) for x, each in shares] + [(x, y(each.low)) for x, each in reversed(shares)]
    svg.path(
        "polygon", band, fill=colour, stroke=colour, stroke_width=3, stroke_linejoin="round", opacity=0.18
    )
    svg.path(
        "polyline", [(x, y(each.value)) for x, each in shares], fill="none", stroke=colour, stroke_width=2
    )


def _dates(svg: Svg, middles: list[float], names: list[str], y: float) -> None:
    """As many as fit, starting from the latest."""
    room, last = text_width(names, _SMALL) + 8, float("inf")
    for middle, name in zip(reversed(middles), reversed(names), strict=True):
        if (x := min(middle, WIDTH - room / 2)) <= last - room:
            svg.text(name, x, y, "middle", _SMALL)
            last = x


def _point(kind: Kind, **narrowed: str | None) -> str:
    return json.dumps([kind, narrowed])


def _tip(name: str, share: Estimate, count: int, t: Translator) -> str:
    ends = t("findings.range", low=percent(share.low), high=percent(share.high))
    return f"{name[:80]} · {share_of(share.value, count, t)} · {ends}"


def _colour(findings: Findings) -> str:
    name = reviews.NEGATIVE if findings.selection.subject else findings.class_name
    return {reviews.NEGATIVE: NEGATIVE, reviews.POSITIVE: POSITIVE}.get(name, ACCENT)
