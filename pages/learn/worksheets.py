"""Worksheets and a lab, seeded by student number, with their keys and their marking."""

import streamlit as st

from lrcore.course.worksheets.assignments import LAB, WORKSHEETS, answer_key
from lrcore.course.worksheets.exercises import title_notes
from lrcore.course.worksheets.notebooks import write_notebooks
from lrcore.course.worksheets.printing import worksheets
from lrcore.course.worksheets.students import as_pasted, read_class_list
from lrcore.ui.controls import session_control
from lrcore.ui.downloads import download, download_large, download_table
from lrcore.ui.language import translator
from lrcore.ui.marking import show_marking
from lrcore.ui.text import notice, refusals_shown
from lrcore.ui.upload import receive

t = translator()
controls, main = st.columns([1, 2], gap="large")
with main:
    task = session_control(
        st.segmented_control,
        t("nav.worksheets"),
        key="worksheets-task",
        default="worksheets",
        options=("worksheets", "lab", "mark"),
        format_func=lambda name: t(f"marking.{name}"),
        required=True,
        label_visibility="collapsed",
    )
students: dict[str, str] = {}
with controls, refusals_shown(t):
    st.title(t("nav.worksheets"))
    st.caption(t("worksheets.about"))
    box = st.container()
    st.caption(t("worksheets.students_help"))
    # The file goes into the box, where a row that was skipped can be mended.
    if uploaded := receive(t, "worksheets", as_pasted):
        st.session_state["worksheets-students"], notes = uploaded
        for note in notes:
            notice(note, t, st.info)
    typed = session_control(
        box.text_area,
        t("worksheets.students"),
        key="worksheets-students",
        default="2024001-2024045",
        height=110,
    )
    title = session_control(
        st.text_input,
        t("worksheets.title"),
        key="worksheets-title",
        default="",
        placeholder=t("worksheets.title_example"),
        help=t("worksheets.title_help"),
    )
    # Answers can be marked without a class list.
    if typed.strip() or task != "mark":
        class_list = read_class_list(typed)
        students = class_list.students
        st.subheader(t("worksheets.count", count=len(students)))
        for note in (*class_list.notes, *(title_notes(title) if task == "worksheets" else ())):
            notice(note, t)

with main:
    if task == "mark":
        show_marking(students, title, t)
    elif students:
        assignment, (number, name) = LAB if task == "lab" else WORKSHEETS, next(iter(students.items()))
        with st.container(horizontal=True):
            if assignment is LAB:
                download_large(
                    t("lab.download"),
                    "lab.zip",
                    lambda file, progress: write_notebooks(students, title, t, file, progress),
                    "notebooks",
                    (students, title, t),
                    type="primary",
                )
            else:
                download(
                    t("worksheets.download"),
                    "worksheets.html",
                    lambda: worksheets(students, title, t),
                    "sheets",
                    type="primary",
                )
            download_table(
                t("worksheets.download_key"),
                f"{assignment.name}-key.csv",
                lambda _: {"": answer_key(students, title, t, assignment)},
                "key",
            )
        if assignment is LAB:
            st.caption(t("lab.how_to_hand_out"))
            st.markdown(t("lab.preview"))
            answers = answer_key({number: name}, title, t, LAB).iloc[0, 2:]
            st.code("\n".join(f"{heading}:  {answer:g}" for heading, answer in answers.items()), None)
        else:
            st.caption(t("worksheets.how_to_print"))
            st.iframe(worksheets({number: name}, title, t), height=640)
