"""Renaming, merging, hiding and adding subjects."""

from functools import partial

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
from lrcore.ui.controls import stored_control
from lrcore.ui.reviews.lists import review_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_CHOSEN = "chosen-subject"
_ALONE = ""


def choose_subject(findings: Findings, edits: Edits, t: Translator) -> str:
    """Those that occur, then those that the analyst has added, hidden or merged."""
    counts = {each.id: each.complaints for each in findings.subjects}
    edited = [*(each.id for each in edits.added), *edits.hidden, *dict(edits.merged)]
    options = list(dict.fromkeys([*counts, *edited, OTHER]))

    def label(subject: str) -> str:
        name, parent = _name(subject, edits, t), edits.counted_under(subject)
        if subject in edits.hidden:
            return t("subject_editor.is_hidden", name=name)
        if parent != subject:
            return t("subject_editor.is_merged", name=name, into=_name(parent, edits, t))
        return t("subject_editor.with_count", name=name, count=counts.get(subject, 0))

    chosen = st.session_state.get(_CHOSEN)
    chosen = chosen if chosen in options else options[0]
    stored_control(
        st.selectbox,
        t("subject_editor.subject"),
        chosen,
        "subject",
        _choose,
        options=options,
        format_func=label,
    )
    return str(chosen)


def edit_subject(space: Workspace, findings: Findings, subject: str, t: Translator) -> None:
    edits, edit = space.state.edits, partial(space.do, Project.edit_subjects)
    taken = [_name(each, edits, t) for each in edits.subjects if each != subject]

    def rename(name: str) -> None:
        edit(lambda now: now.rename(subject, name, taken) if name.strip() else now.unrename(subject))

    def merge(into: str) -> None:
        edit(lambda now: now.unmerge(subject) if into == _ALONE else now.merge(subject, into))

    def hide(hidden: bool) -> None:
        edit(lambda now: now.hide(subject) if hidden else now.unhide(subject))

    def reword(words: str) -> None:
        edit(lambda now: now.reword(subject, words))

    added = next((each for each in edits.added if each.id == subject), None)
    with st.container(horizontal=True):
        stored_control(
            st.text_input, t("subject_editor.name"), _name(subject, edits, t), "subject-name", rename
        )
        if subject != OTHER:
            parent = dict(edits.merged).get(subject, _ALONE)
            others = [each.id for each in findings.subjects if each.id not in (subject, OTHER)]
            stored_control(
                st.selectbox,
                t("subject_editor.merge"),
                parent,
                "subject-merge",
                merge,
                options=list(dict.fromkeys([_ALONE, *others, parent])),
                format_func=lambda each: _name(each, edits, t) if each else t("subject_editor.alone"),
            )
    if added:
        stored_control(st.text_input, t("subject_editor.words"), t.join(added.words), "subject-words", reword)
    with st.container(horizontal=True, vertical_alignment="center"):
        stored_control(st.toggle, t("subject_editor.hide"), subject in edits.hidden, "subject-hide", hide)
        if added:
            remove = partial(edit, lambda now: now.remove(subject))
            st.button(t("subject_editor.remove"), key="subject-remove", on_click=remove, type="tertiary")


def add_subject(space: Workspace, scored: Scored, t: Translator) -> None:
    edits = space.state.edits
    taken = [_name(each, edits, t) for each in edits.subjects]

    def add(name: str, words: str) -> None:
        space.do(Project.edit_subjects, lambda now: now.add(name.strip() or words, words or name, taken))
        if len(added := space.project.state().edits.added) > len(edits.added):
            _choose(added[-1].id)

    form = st.form("new-subject", clear_on_submit=True, border=False)
    with form.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("subject_editor.new"), key="new-name", width=130)
        st.text_input(t("subject_editor.words"), key="new-words", placeholder=t("subject_editor.example"))
        st.form_submit_button(
            t("subject_editor.add"),
            key="add-subject",
            on_click=lambda: add(st.session_state["new-name"], st.session_state["new-words"]),
        )
    if offered := space.jobs.value("suggestions", _suggestions, scored, edits):
        st.caption(t("subject_editor.suggested"))
        with st.container(horizontal=True, gap="xsmall"):
            for place, each in enumerate(offered):
                label = f"\\+ {plain(each.phrase)} :gray[{each.reviews:,}]"
                arguments = (each.phrase, each.phrase)
                st.button(
                    label, key=f"suggested-{place}", on_click=add, args=arguments, help=plain(each.example)
                )


def matching_reviews(space: Workspace, analysis: Analysis, subject: str, t: Translator) -> None:
    """Every review that speaks of the subject, complaints first."""
    edits = analysis.edits
    remarks = analysis.mentioning(edits.counted_under(subject))
    st.markdown(
        f"**{plain(t('subject_editor.matching', name=_name(edits.counted_under(subject), edits, t)))}**"
    )
    review_list(space, ReviewList(analysis, remarks.rows, remarks), t, "matching", subject)


def _choose(subject: str) -> None:
    st.session_state[_CHOSEN] = subject


def _name(subject: str, edits: Edits, t: Translator) -> str:
    return spoken(subject_name(subject, edits), t)


def _suggestions(scored: Scored, edits: Edits) -> list[Suggestion]:
    return suggestions(scored.mentions(edits), scored.dataset.texts)
