"""Worksheets to print, a page for each student."""

from collections.abc import Mapping
from pathlib import Path

from lrcore.course.worksheets.exercises import exercises
from lrcore.i18n import Translator
from lrcore.reports.page import render


def worksheets(students: Mapping[str, str], title: str, t: Translator) -> str:
    """`students` has the names by student number."""
    sheets = [(number, name, *exercises(number, title)) for number, name in students.items()]
    return render(
        Path(__file__).with_name("worksheets.html"),
        t,
        title.strip() or t("worksheets.heading"),
        sheets=sheets,
    )
