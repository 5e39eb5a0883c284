"""Renaming, merging, hiding and adding subjects."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from lrcore.i18n import Translator
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.lists import ReviewList
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.findings.scoring import Scored
from lrcore.reviews.findings.sentences import spoken
from lrcore.reviews.project.project import Project
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.reviews.subjects.edits import Edits, subject_name
from lrcore.reviews.subjects.suggestions import Suggestion, suggestions
from lrcore.ui.controls import Widget, session_control, stored_control
from lrcore.ui.reviews.lists import review_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_ALONE = ""


def choose_subject(space: Workspace, findings: Findings, t: Translator) -> str:
    """Those that occur, then those that the analyst has added, hidden or merged."""
    edits, counts = space.state.edits, {each.id: each.complaints for each in findings.subjects}
    edited = [*(each.id for each in edits.added), *edits.hidden, *dict(edits.merged)]
    key = _chosen_key(space)
    # The choice is noted at once, since an edit changes the order of the menu.
    if st.session_state.get(key) not in edits.subjects:
        st.session_state[key] = next(iter([*counts, *edited, OTHER]))
    chosen: str = st.session_state[key]
    options = list(dict.fromkeys([*counts, *edited, chosen, OTHER]))

    def label(subject: str) -> str:
        name, parent = _name(subject, edits, t), edits.counted_under(subject)
        if subject in edits.hidden:
            return t("subject_editor.is_hidden", name=name)
        if parent != subject:
            return t("subject_editor.is_merged", name=name, into=_name(parent, edits, t))
        return t("subject_editor.with_count", name=name, count=counts.get(subject, 0))

    about = t("subject_editor.subject")
    return session_control(st.selectbox, about, key=key, default=chosen, options=options, format_func=label)


def edit_subject(space: Workspace, findings: Findings, subject: str, t: Translator) -> None:
    edits, edit = space.state.edits, partial(space.do, Project.edit_subjects)

    def ask(widget: Widget, name: str, value: object, change: Callable[[Any], None], **look: Any) -> None:
        stored_control(widget, t(f"subject_editor.{name}"), value, f"{name}-{subject}", change, **look)

    def rename(name: str) -> None:
        edit(lambda now: now.rename(subject, name) if name.strip() else now.unrename(subject))

    def merge(into: str) -> None:
        edit(lambda now: now.unmerge(subject) if into == _ALONE else now.merge(subject, into))

    def hide(hidden: bool) -> None:
        edit(lambda now: now.hide(subject) if hidden else now.unhide(subject))

    def reword(words: str) -> None:
        edit(lambda now: now.reword(subject, words))

    added = next((each for each in edits.added if each.id == subject), None)
    with st.container(horizontal=True):
        ask(st.text_input, "name", _name(subject, edits, t), rename)
        if subject != OTHER:
            parent = dict(edits.merged).get(subject, _ALONE)
            others = [each.id for each in findings.subjects if each.id not in (subject, OTHER)]
            ask(
                st.selectbox,
                "merge",
                parent,
                merge,
                options=list(dict.fromkeys([_ALONE, *others, parent])),
                format_func=lambda each: _name(each, edits, t) if each else t("subject_editor.alone"),
            )
    if added:
        ask(st.text_input, "words", t.join(added.words), reword)
    with st.container(horizontal=True, vertical_alignment="center"):
        ask(st.toggle, "hide", subject in edits.hidden, hide)
        if added:
            remove = partial(edit, lambda now: now.remove(subject))
            st.button(t("subject_editor.remove"), f"remove-{subject}", on_click=remove, type="tertiary")


def add_subject(space: Workspace, scored: Scored, t: Translator) -> None:
    edits = space.state.edits

    def add(name: str, words: str, *boxes: str) -> None:
        """The boxes are emptied only once the subject has been accepted."""
        if space.attempt(Project.edit_subjects, lambda now: now.add(name.strip() or words, words or name)):
            st.session_state[_chosen_key(space)] = space.project.state().edits.added[-1].id
            st.session_state.update(dict.fromkeys(boxes, ""))

    def add_typed() -> None:
        add(st.session_state["new-name"], st.session_state["new-words"], "new-name", "new-words")

    with st.form("new-subject", border=False).container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("subject_editor.new"), key="new-name", width=130)
        st.text_input(t("subject_editor.words"), key="new-words", placeholder=t("subject_editor.example"))
        st.form_submit_button(t("subject_editor.add"), key="add-subject", on_click=add_typed)
    if offered := space.jobs.value("suggestions", _suggestions, scored, edits):
        st.caption(t("subject_editor.suggested"))
        with st.container(horizontal=True, gap="xsmall"):
            for each in offered:
                label = f"\\+ {plain(each.phrase)} :gray[{each.reviews:,}]"
                take = partial(add, each.phrase, each.phrase)
                st.button(label, f"suggested-{each.phrase}", on_click=take, help=plain(each.example))


def matching_reviews(space: Workspace, analysis: Analysis, subject: str, t: Translator) -> None:
    """Every review that speaks of the subject, complaints first. For a hidden one, those that it hides."""
    edits = analysis.edits
    if is_hidden := edits.is_hidden(subject):
        apart = edits.unmerge(subject).unhide(subject)
        analysis = space.jobs.value("hidden subject", Analysis, analysis.scored, analysis.answers, apart)
    listed = analysis.edits.counted_under(subject)
    about = t(f"subject_editor.{'hidden' if is_hidden else 'matching'}", name=_name(listed, edits, t))
    remarks = analysis.mentioning(listed)
    review_list(space, ReviewList(analysis, remarks.rows, remarks), t, "matching", about)


def _chosen_key(space: Workspace) -> str:
    return f"subject-{space.project.id}"


def _name(subject: str, edits: Edits, t: Translator) -> str:
    return spoken(subject_name(subject, edits), t)


def _suggestions(scored: Scored, edits: Edits) -> list[Suggestion]:
    return suggestions(scored.mentions(edits), scored.dataset.texts)
