"""Marks as tables, for the page and for the workbook."""

import pandas as pd

from lrcore.course.worksheets.assignments import DECIMALS
from lrcore.course.worksheets.marking import Marks, Remark
from lrcore.i18n import Translator


def marks_table(marks: Marks, t: Translator) -> pd.DataFrame:
    """A student who handed in nothing has empty cells, which is not the same as no right answer."""
    headings = [question.heading(t) for question in marks.submissions.columns]
    scores = {
        number: [sum(script.right), *map(int, script.right)] for number, script in marks.scripts.items()
    }
    total = t("marking.total", questions=len(headings))
    frame = pd.DataFrame.from_dict(scores, "index", columns=[total, *headings]).reindex(list(marks.students))
    names = {**marks.students, **{number: script.name for number, script in marks.scripts.items()}}
    frame.insert(0, t("worksheets.name"), list(names.values()))
    return frame.reset_index(names=t("worksheets.number"))


def questions_table(marks: Marks, t: Translator) -> pd.DataFrame:
    columns = marks.submissions.columns
    return pd.DataFrame(
        {
            t("marking.question"): [question.heading(t) for question in columns],
            t("marking.share"): [f"{share:.0%}" for share in marks.shares],
            t("marking.column"): list(columns.values()),
        }
    )


def remarks_table(remarks: list[Remark], t: Translator) -> pd.DataFrame:
    rows = [(each.number, each.name, t.message(each.why), each.place) for each in remarks]
    headings = [t("worksheets.number"), t("worksheets.name"), t("marking.remark"), t("marking.place")]
    return pd.DataFrame(rows, columns=headings).astype({headings[-1]: "Int64"})


def mark_sheets(marks: Marks, t: Translator) -> dict[str, pd.DataFrame]:
    wrong = [
        (number, script.name, question.heading(t), given, round(answer, DECIMALS))
        for number, script in marks.scripts.items()
        for question, given, answer, right in zip(
            marks.submissions.columns, script.row.answers, script.key, script.right, strict=True
        )
        if not right
    ]
    keys = ("worksheets.number", "worksheets.name", "marking.question", "marking.given", "marking.key")
    whole_class = [Remark(note, "", "") for note in marks.notes]
    return {
        t("marking.marks"): marks_table(marks, t),
        t("marking.questions"): questions_table(marks, t),
        t("marking.remarks"): remarks_table(whole_class + marks.remarks, t),
        t("marking.wrong"): pd.DataFrame(wrong, columns=list(map(t, keys))),
    }
