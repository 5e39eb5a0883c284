"""The report on a scored file: one A4 page, and below it tables that do not print."""

import math
from pathlib import Path
from typing import get_args

import numpy as np

from lrcore.i18n import Translator
from lrcore.reports.page import render
from lrcore.reviews.findings import advice
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.alerts import act_today
from lrcore.reviews.findings.charts import periods_figure
from lrcore.reviews.findings.doubts import Figure
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.report import brief
from lrcore.reviews.report.workbook import findings_tables
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.sentiment.reviews import NEGATIVE
from lrcore.text.shortening import width

_GROUPS, _SUBJECTS_OF_A_GROUP, _TURNS = 3, 2, 2
_ROOM_FOR_A_NAME = 30
_MOST_PERIODS = 60
_MOST_DETAIL = 200  # rows
_PAGE, _LINE = 930, 21  # pixels: A4 below the title, less a margin for other typefaces; a line of text


def review_report(findings: Findings, t: Translator) -> str:
    labels = say.group_labels(findings, t, _ROOM_FOR_A_NAME)
    groups = [
        (each, labels[each.name], _main_complaints(findings, at, t))
        for at, each in enumerate(findings.groups[:_GROUPS])
        if any(group.stands_out for group in findings.groups)
    ]
    urgent, problems = brief.urgent_reviews(findings, t), brief.problems(findings, t)
    turns, has_trend = brief.other_turns(findings, t)[:_TURNS], len(findings.periods) > 1
    # Roughly, in pixels: the headings, figures and notes, and then what only some reports have.
    fixed = 330 + 165 * has_trend + 45 * (len(urgent) + bool(urgent)) + 27 * (len(groups) + 2)
    beside_names = [text for each in problems for text in (each.cost, each.details, "".join(each.quote))]
    across = [say.change(findings, t), *turns, *map(t.message, findings.notes)]
    across += [each for figure in get_args(Figure) for each in say.doubts(findings, figure, t)]
    return render(
        Path(__file__).with_name("reviews.html"),
        t,
        t("findings.report_title"),
        say.scope(findings, t),
        findings=findings,
        say=say,
        brief=brief,
        act_today=act_today(findings.alerts, t),
        ranking=advice.ranking(findings, t),
        urgent=urgent,
        problems=problems,
        turns=turns,
        zoom=_zoom(fixed, [(text, 74) for text in beside_names] + [(text, 96) for text in across]),
        is_unhappy=findings.class_name == NEGATIVE and not findings.selection.is_of_complaints,
        trend=has_trend and periods_figure(findings, t, 125, _MOST_PERIODS),
        groups=groups,
        tables=findings_tables(findings, t),
        most_detail=_MOST_DETAIL,
    )


def _zoom(fixed: int, paragraphs: list[tuple[str, int]]) -> int:
    """The percentage at which the page fits A4. Each paragraph comes with the letters that its line holds."""

    def height(scale: float) -> float:
        lines = sum(math.ceil(width(text) * scale / room) for text, room in paragraphs)
        return scale * (fixed + _LINE * lines)

    return next((zoom for zoom in range(100, 50, -2) if height(zoom / 100) <= _PAGE), 50)


def _main_complaints(findings: Findings, group: int, t: Translator) -> str:
    counts = findings.cells[group] * [each.id != OTHER for each in findings.subjects]
    places = [place for place in np.argsort(-counts, kind="stable")[:_SUBJECTS_OF_A_GROUP] if counts[place]]
    return t.join([f"{say.spoken(findings.subjects[place].name, t)} {counts[place]:,}" for place in places])
