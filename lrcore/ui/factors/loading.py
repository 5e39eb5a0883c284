"""Which project the factors page shows, and getting its table and its second table in."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import streamlit as st

from lrcore.factors.project import SAMPLE, Choices, FactorProject, State, put_table, sample_project, start
from lrcore.factors.sample import SAMPLES
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.projects import listing
from lrcore.projects.migration import migrate
from lrcore.store import documents
from lrcore.store.document import Document
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source, Table
from lrcore.ui.access import browser_id
from lrcore.ui.controls import stored_control
from lrcore.ui.factors.study import Study, already_read, forget
from lrcore.ui.navigation import PROJECT, page
from lrcore.ui.preferences import preferences, set_preferences
from lrcore.ui.projects import delete_button, go_to_project
from lrcore.ui.text import notice, plain, refusal_deferred, show_deferred_refusal
from lrcore.ui.upload import outcome, receive, submit

Field = Literal["table", "second"]  # of the state, and of the study
_IN_TAB = "factors-project"
_FIRST_SAMPLE = SAMPLE + next(iter(SAMPLES))


def choose_study(t: Translator) -> Study:
    """Draws the uploader, and the project's name or the samples. Stops the page if there is no table."""
    migrate()
    id_ = _wanted()
    if project := receive(t, "factors-table", partial(_start, id_)):
        go_to_project(project)
    show_deferred_refusal(t)
    try:
        study = _open(id_, t)
    except InputError as error:
        notice(error, t, st.error)
        _sample_pills(None, t)
        st.page_link(page("projects", t), label=f"{t('factors.all_projects')} →")
        st.stop()
    _remember(id_)
    if study.sample:
        _sample_pills(study.sample, t)
    else:
        _heading(study, t)
    return study


def receive_second(study: Study, t: Translator) -> None:
    if receive(t, "factors-second", partial(_store, study, "second")):
        st.rerun()


def can_be_read(study: Study, field: Field, t: Translator) -> bool:
    """If not, says why. The reader may have a question about a file that an earlier version guessed at."""
    key = f"factors-{field}-{study.project.id}"
    if outcome(t, key, partial(_store, study, field)):
        st.rerun()
    try:
        getattr(study, field)
    except InputError as error:
        if f"{key}-attempt" not in st.session_state:  # Else the upload control is asking already.
            notice(error, t, st.error)
            again = partial(read_again, study, field, getattr(study.state, field).options)
            st.button(t("factors.read_again"), f"{key}-again", on_click=again)
        return False
    return True


def remove_second(study: Study) -> None:
    with refusal_deferred():
        study.project.update(second=None)
        forget(study.project)


def read_again(study: Study, field: Field, options: ReadOptions) -> None:
    """For callbacks. Options that cannot read the table change nothing."""
    with refusal_deferred():
        sources = study.project.sources(getattr(study.state, field))
        submit(f"factors-{field}-{study.project.id}", sources, options)


def _wanted() -> str:
    """The project in the address, or else this tab's, or this browser's last, or else the first sample."""
    if asked := st.query_params.get(PROJECT):
        return asked
    last: str = st.session_state.get(_IN_TAB) or preferences().factor_project
    with suppress(InputError):
        return last if _sample_name(last) else documents.with_id(FactorProject, last).id
    return _FIRST_SAMPLE


def _sample_name(id_: str) -> str | None:
    return next((name for name in SAMPLES if id_ == SAMPLE + name), None)


def _open(id_: str, t: Translator) -> Study:
    sample = _sample_name(id_)
    project = sample_project(sample, browser_id()) if sample else documents.with_id(FactorProject, id_)
    return Study(project, project.state() if project.exists else State(), sample, t)


def _remember(id_: str) -> None:
    if st.session_state.get(_IN_TAB) != id_:
        st.session_state[_IN_TAB] = id_
        # A browser without the key has no list, so a look at a sample must not lose it its own table.
        last = preferences().factor_project
        if last != id_ and not (_sample_name(id_) and _is_own(last)):
            set_preferences(factor_project=id_)
    if id_ != _FIRST_SAMPLE and st.query_params.get(PROJECT) != id_:
        st.query_params[PROJECT] = id_


def _is_own(id_: str) -> bool:
    return any(each.id == id_ for each in documents.listed())


def _start(last_id: str, sources: Sequence[Source], options: ReadOptions) -> Document[Any]:
    if saved := listing.open_if_saved(sources):
        return saved
    table = read_table(sources, options)
    project = start(sources, options, _inherited(last_id, table))
    already_read(project, "table", project.state().table, table)
    return project


def _inherited(last_id: str, table: Table) -> Choices:
    with suppress(InputError):
        last = documents.with_id(FactorProject, last_id)
        if (state := last.state()).table and state.choices != Choices():
            return state.choices.carried_over(last.read(state.table).frame.columns, table.frame.columns)
    return Choices()


def _store(study: Study, field: Field, sources: Sequence[Source], options: ReadOptions) -> Table:
    table = read_table(sources, options)
    with study.changing() as draft:
        stored = put_table(draft, sources, options)
        draft.update(**{field: stored})
    already_read(study.project, field, stored, table)
    return table


def _sample_pills(name: str | None, t: Translator) -> None:
    stored_control(
        st.pills,
        t("factors.sample"),
        name,
        "factors-sample",
        lambda chosen: st.query_params.update({PROJECT: SAMPLE + chosen}),
        options=list(SAMPLES),
        format_func=lambda each: t(f"factor_samples.{each}"),
        required=True,
        help=name and t(f"factors.about_{name}"),
    )


def _heading(study: Study, t: Translator) -> None:
    is_readable = can_be_read(study, "table", t)
    with st.container(gap=None):
        if is_readable:
            st.caption(plain(t("factors.project", name=study.project.name, rows=len(study.table.frame))))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.page_link(page("projects", t), label=f"{t('factors.all_projects')} →")
            delete_button(study.project, t)
    if not is_readable:
        st.stop()
