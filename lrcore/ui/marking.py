"""The marking half of the homework page: a table of answers in, a mark sheet out."""

from collections.abc import Mapping

import streamlit as st

from lrcore.course.worksheets.assignments import LAB, WORKSHEETS
from lrcore.course.worksheets.mark_sheet import mark_sheets, marks_table, questions_table, remarks_table
from lrcore.course.worksheets.marking import Marks, mark
from lrcore.course.worksheets.submissions import read_submissions
from lrcore.i18n import Translator
from lrcore.ui.downloads import download_table
from lrcore.ui.jobs import jobs
from lrcore.ui.text import notice, refusals_shown
from lrcore.ui.upload import outcome, submit, uploader

_SUBMISSIONS = "marking-submissions"


def show_marking(students: Mapping[str, str], title: str, t: Translator) -> None:
    about = st.empty()
    if sources := uploader(t, "marking"):
        # The last table's marks must not stand under a refusal of this one.
        st.session_state.pop(_SUBMISSIONS, None)
        submit("marking", sources)
    if read := outcome(t, "marking", read_submissions):
        st.session_state[_SUBMISSIONS] = read
    if submissions := st.session_state.get(_SUBMISSIONS):
        with refusals_shown(t):
            _show(jobs().start("marking", mark, submissions, students, title).result(), t)
        return
    about.caption(t("marking.about"))
    st.markdown(f"**{t('marking.form')}**")
    st.caption(t("marking.form_help"))
    for column, assignment in zip(st.columns(2), (WORKSHEETS, LAB), strict=True):
        headings = [question.heading(t) for question in assignment.questions]
        column.caption(t(f"marking.{assignment.name}"))
        column.code("\n".join([t("worksheets.number"), t("worksheets.name"), *headings]), None, height=280)


def _show(marks: Marks, t: Translator) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{t.message(marks.summary)}**")
        download_table(
            t("marking.download"), "marks.xlsx", lambda _: mark_sheets(marks, t), "marks", type="primary"
        )
    for note in marks.notes:
        notice(note, t)
    remarks = f"{t('marking.remarks')} ({len(marks.remarks)})"
    questions, students, to_check = st.tabs([t("marking.questions"), t("marking.marks"), remarks])
    share = t("marking.share")
    questions.dataframe(
        questions_table(marks, t).assign(**{share: [100 * each for each in marks.shares]}),
        hide_index=True,
        row_height=28,
        column_config={
            share: st.column_config.ProgressColumn(format="%.0f%%", max_value=100, width="medium")
        },
    )
    students.dataframe(marks_table(marks, t), hide_index=True, row_height=28, placeholder="")
    to_check.dataframe(remarks_table(marks.remarks, t), hide_index=True, row_height=28, placeholder="")
