"""Renaming, merging, hiding and adding subjects and faults."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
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
from lrcore.reviews.subjects.edits import AddedFault, Edits, target_name
from lrcore.reviews.subjects.suggestions import Suggestion, suggestions
from lrcore.text.shortening import shortened
from lrcore.ui.controls import Widget, session_control, stored_control
from lrcore.ui.reviews.lists import review_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_ALONE = ""
_MOST_EXCLUSIONS_LISTED = 50  # the latest; undoing one brings an earlier one into view
_CLAUSE_ROOM = 40


def choose_subject(space: Workspace, findings: Findings, t: Translator) -> str:
    """The id of a subject or a fault: those that occur, then those that were added, hidden or merged."""
    edits, counts = space.state.edits, {each.id: each.complaints for each in findings.subjects}
    counts |= {each.id: each.reviews for each in sorted(findings.faults, key=lambda each: -each.reviews)}
    edited = [*(each.id for each in edits.own), *edits.hidden, *dict(edits.merged)]
    edited += [each.target for each in edits.exclusions]
    subject_of = {fault.id: edits.counted_under(fault.subject) for fault in edits.all_faults}
    key = _chosen_key(space)
    # The choice is noted at once, since an edit changes the order of the menu.
    if st.session_state.get(key) not in (*edits.subjects, *subject_of):
        st.session_state[key] = next(iter([*counts, *edited, OTHER]))
    chosen: str = st.session_state[key]
    faults_of: dict[str, list[str]] = {}
    for each in dict.fromkeys([*counts, *edited, chosen, OTHER]):
        faults_of.setdefault(subject_of.get(each, each), []).extend([each] * (each in subject_of))
    options = [each for subject, faults in faults_of.items() for each in (subject, *faults)]

    def label(target: str) -> str:
        name, parent = "↳ " * (target in subject_of) + _name(target, edits, t), edits.counted_under(target)
        if target in edits.hidden:
            return t("subject_editor.is_hidden", name=name)
        if parent != target:
            return t("subject_editor.is_merged", name=name, into=_name(parent, edits, t))
        return t("subject_editor.with_count", name=name, count=counts.get(target, 0))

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

    def limit(only: bool) -> None:
        edit(lambda now: now.limit_to_complaints(subject, only))

    added = next((each for each in edits.own if each.id == subject), None)
    with st.container(horizontal=True):
        ask(st.text_input, "name", _name(subject, edits, t), rename)
        if subject != OTHER and subject in edits.subjects:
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
        if isinstance(added, AddedFault):
            ask(st.toggle, "complaints_only", added.complaints_only, limit)
        if added:
            remove = partial(edit, lambda now: now.remove(subject))
            st.button(t("subject_editor.remove"), f"remove-{subject}", on_click=remove, type="tertiary")
    _offer_to_include(space, subject, t)


def add_subject(space: Workspace, scored: Scored, t: Translator) -> None:
    edits = space.state.edits

    def add(name: str, words: str, under: str, complaints_only: bool = False) -> bool:
        def change(now: Edits) -> Edits:
            return (
                now.add(name, words)
                if under == _ALONE
                else now.add_fault(name, words, under, complaints_only)
            )

        if is_added := space.attempt(Project.edit_subjects, change):
            now = space.project.state().edits
            st.session_state[_chosen_key(space)] = (now.added if under == _ALONE else now.added_faults)[-1].id
        return is_added

    def add_typed() -> None:
        """The boxes are emptied only once their words have been accepted."""
        name, words, under = (st.session_state[f"new-{box}"] for box in ("name", "words", "under"))
        if add(name.strip() or words, words or name, under):
            st.session_state.update({"new-name": "", "new-words": ""})

    def add_suggested(each: Suggestion) -> None:
        add(each.phrase, each.phrase, each.subject, complaints_only=True)

    def place(under: str) -> str:
        return (
            t("subject_editor.as_fault", name=_name(under, edits, t))
            if under
            else t("subject_editor.as_subject")
        )

    occurring = scored.mentions(edits)["subject"].value_counts(sort=True)
    places = list(dict.fromkeys([OTHER, _ALONE, *occurring.index[occurring > 0]]))
    # Assigned again, or the menu would keep its old label after a change of language.
    under = st.session_state.get("new-under")
    st.session_state["new-under"] = under if under in places else OTHER
    with st.form("new-subject", border=False):
        with st.container(horizontal=True):
            st.text_input(t("subject_editor.new"), key="new-name")
            st.text_input(t("subject_editor.words"), key="new-words", placeholder=t("subject_editor.example"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox(t("subject_editor.as_what"), places, format_func=place, key="new-under")
            st.form_submit_button(t("subject_editor.add"), key="add-subject", on_click=add_typed)
    if offered := space.jobs.value("suggestions", _suggestions, scored, edits):
        st.caption(t("subject_editor.suggested"))
        with st.container(horizontal=True, gap="xsmall"):
            for each in offered:
                label = f"\\+ {plain(each.phrase)} :gray[{each.reviews:,}]"
                st.button(label, f"suggested-{each.phrase}", plain(each.example), add_suggested, (each,))


def matching_reviews(space: Workspace, analysis: Analysis, target: str, t: Translator) -> None:
    """The reviews that state a fault, or speak of a subject. For a hidden one, those that it hides."""
    edits = analysis.edits
    subject = next((fault.subject for fault in edits.all_faults if fault.id == target), target)
    if is_hidden := edits.is_hidden(target) or edits.is_hidden(subject):
        apart = edits.unmerge(subject).unhide(subject).unhide(target)
        analysis = space.jobs.value("hidden subject", Analysis, analysis.scored, analysis.answers, apart)
    listed, is_fault = analysis.edits.counted_under(target), target != subject
    wording = "hidden" if is_hidden else "stating" if is_fault else "matching"
    about = t(f"subject_editor.{wording}", name=_name(listed, edits, t))
    remarks = analysis.stating(listed) if is_fault else analysis.mentioning(listed)
    review_list(
        space,
        ReviewList(analysis, remarks.rows, remarks),
        t,
        "matching",
        about,
        target=None if is_hidden else listed,
    )


def _offer_to_include(space: Workspace, target: str, t: Translator) -> None:
    excluded = [each for each in space.state.edits.exclusions if each.target == target]
    if not excluded:
        return
    with st.expander(t("subject_editor.excluded", count=len(excluded))):
        for each in reversed(excluded[-_MOST_EXCLUSIONS_LISTED:]):
            with st.container(
                horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
            ):
                st.text(shortened(each.clause, _CLAUSE_ROOM))
                undo = partial(space.do, Project.edit_subjects, methodcaller("include", each))
                st.button(f"↶ {t('teach.undo')}", f"include-{hash(each)}", on_click=undo, type="tertiary")


def _chosen_key(space: Workspace) -> str:
    return f"subject-{space.project.id}"


def _name(subject: str, edits: Edits, t: Translator) -> str:
    return spoken(target_name(subject, edits), t)


def _suggestions(scored: Scored, edits: Edits) -> list[Suggestion]:
    return (
        []
        if scored.clauses is None
        else suggestions(scored.clauses, scored.mentions(edits), scored.dataset.texts)
    )
