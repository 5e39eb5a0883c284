"""The report on a scored file: one A4 page, and below it tables that do not print."""

from pathlib import Path

import numpy as np

from lrcore.i18n import Translator
from lrcore.reports.page import render
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.charts import periods_figure
from lrcore.reviews.findings.quotes import Quote
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.report.workbook import findings_tables
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.sentiment.reviews import NEGATIVE

_PROBLEMS, _GROUPS, _SUBJECTS_OF_A_GROUP = 3, 3, 2
_ROOM_FOR_A_QUOTE = 100  # characters: three lines of Chinese
_ROOM_FOR_A_NAME = 30
_MOST_PERIODS = 60
_MOST_DETAIL = 200  # rows


def review_report(findings: Findings, t: Translator) -> str:
    named = [
        each for each in findings.subjects if each.quote and findings.selection.subject in (None, each.id)
    ]
    problems = [each for each in named if each.id != OTHER] or named
    groups = findings.groups[:_GROUPS]
    labels = say.group_labels(findings, t, _ROOM_FOR_A_NAME)
    return render(
        Path(__file__).with_name("reviews.html"),
        t,
        t("findings.report_title"),
        say.source(findings, t),
        findings=findings,
        say=say,
        is_unhappy=findings.class_name == NEGATIVE and not findings.selection.subject,
        trend=len(findings.periods) > 1 and periods_figure(findings, t, 140, _MOST_PERIODS),
        problems=[(each, _around(each.quote)) for each in problems[:_PROBLEMS] if each.quote],
        groups=[
            (each, labels[each.name], _main_complaints(findings, at, t)) for at, each in enumerate(groups)
        ],
        tables=findings_tables(findings, t),
        most_detail=_MOST_DETAIL,
    )


def _around(quote: Quote) -> tuple[str, str, str]:
    """Before, in and after the clause. Only a review that would not fit the page is cut."""
    first = max(0, min(quote.start - _ROOM_FOR_A_QUOTE // 3, len(quote.text) - _ROOM_FOR_A_QUOTE))
    last = first + _ROOM_FOR_A_QUOTE
    stop = min(quote.stop, last)
    before, after = "…" * (first > 0) + quote.text[first : quote.start], quote.text[stop:last]
    return before, quote.text[quote.start : stop], after + "…" * (last < len(quote.text))


def _main_complaints(findings: Findings, group: int, t: Translator) -> str:
    counts = findings.cells[group] * [each.id != OTHER for each in findings.subjects]
    places = [place for place in np.argsort(-counts, kind="stable")[:_SUBJECTS_OF_A_GROUP] if counts[place]]
    return t.join([f"{say.spoken(findings.subjects[place].name, t)} {counts[place]:,}" for place in places])
