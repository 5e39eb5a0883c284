"""Worksheets to print, a page for each student, and the lecturer's key."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from lrcore.course.worksheets.exercises import exercises
from lrcore.i18n import Translator
from lrcore.reports.page import render

DECIMALS = 3


def worksheets(students: Mapping[str, str], title: str, t: Translator) -> str:
    """`students` has the names by student number."""
    sheets = [(number, name, *exercises(number, title)) for number, name in students.items()]
    return render(
        Path(__file__).with_name("worksheets.html"),
        t,
        title.strip() or t("worksheets.heading"),
        sheets=sheets,
    )


def answer_key(students: Mapping[str, str], title: str, t: Translator) -> pd.DataFrame:
    rows = []
    for number, name in students.items():
        row: dict[str, object] = {t("worksheets.number"): number, t("worksheets.name"): name}
        for place, exercise in enumerate(exercises(number, title), 1):
            for key, answer in exercise.answers().items():
                row[f"{place}. {t(f'worksheets.{key}')}"] = round(answer, DECIMALS)
        rows.append(row)
    return pd.DataFrame(rows)
