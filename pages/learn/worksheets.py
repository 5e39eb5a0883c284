"""Printable worksheets, seeded by student number, with a key."""

import streamlit as st

from lrcore.course.worksheets.printing import answer_key, worksheets
from lrcore.course.worksheets.students import as_pasted, read_class_list
from lrcore.ui.controls import session_control
from lrcore.ui.downloads import download, download_table
from lrcore.ui.language import translator
from lrcore.ui.text import notice, refusals_shown
from lrcore.ui.upload import receive

t = translator()
controls, preview = st.columns([1, 2], gap="large")
with controls, refusals_shown(t):
    st.title(t("nav.worksheets"))
    st.caption(t("worksheets.about"))
    # The file goes into the box, where a row that was skipped can be mended.
    if uploaded := receive(t, "worksheets", as_pasted):
        st.session_state["worksheets-students"], notes = uploaded
        for note in notes:
            notice(note, t, st.info)
    typed = session_control(
        st.text_area,
        t("worksheets.students"),
        key="worksheets-students",
        default="2024001-2024045",
        height=150,
    )
    st.caption(t("worksheets.students_help"))
    title = session_control(
        st.text_input,
        t("worksheets.title"),
        key="worksheets-title",
        default="",
        placeholder=t("worksheets.heading"),
        help=t("worksheets.title_help"),
    )
    class_list = read_class_list(typed)
    students = class_list.students
    st.subheader(t("worksheets.count", count=len(students)))
    for note in class_list.notes:
        notice(note, t)
    download(
        t("worksheets.download"),
        "worksheets.html",
        lambda: worksheets(students, title, t),
        "sheets",
        type="primary",
        width="stretch",
    )
    download_table(
        t("worksheets.download_key"),
        "worksheets-key.csv",
        lambda _: {"": answer_key(students, title, t)},
        "key",
        width="stretch",
    )
    st.caption(t("worksheets.how_to_print"))
    number = next(iter(students))
    preview.iframe(worksheets({number: students[number]}, title, t), height=640)
