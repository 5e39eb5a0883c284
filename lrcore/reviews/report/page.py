"""The report on a scored file: one A4 page, and below it tables that do not print."""

from pathlib import Path

import numpy as np

from lrcore.i18n import Translator
from lrcore.reports.page import render
from lrcore.reviews.findings import advice
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.alerts import act_today
from lrcore.reviews.findings.charts import periods_figure
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.report import brief
from lrcore.reviews.report.workbook import findings_tables
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.sentiment.reviews import NEGATIVE

_GROUPS, _SUBJECTS_OF_A_GROUP, _TURNS = 3, 2, 2
_ROOM_FOR_A_NAME = 30
_MOST_PERIODS = 60
_MOST_DETAIL = 200  # rows


def review_report(findings: Findings, t: Translator) -> str:
    labels = say.group_labels(findings, t, _ROOM_FOR_A_NAME)
    groups = [
        (each, labels[each.name], _main_complaints(findings, at, t))
        for at, each in enumerate(findings.groups[:_GROUPS])
        if each.stands_out
    ]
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
        turns=brief.other_turns(findings, t)[:_TURNS],
        is_unhappy=findings.class_name == NEGATIVE and not findings.selection.is_of_complaints,
        trend=len(findings.periods) > 1 and periods_figure(findings, t, 125, _MOST_PERIODS),
        groups=groups,
        tables=findings_tables(findings, t),
        most_detail=_MOST_DETAIL,
    )


def _main_complaints(findings: Findings, group: int, t: Translator) -> str:
    counts = findings.cells[group] * [each.id != OTHER for each in findings.subjects]
    places = [place for place in np.argsort(-counts, kind="stable")[:_SUBJECTS_OF_A_GROUP] if counts[place]]
    return t.join([f"{say.spoken(findings.subjects[place].name, t)} {counts[place]:,}" for place in places])
