"""Getting files in: to start a project, or to add to one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError, Message
from lrcore.reviews.project import batches, shelf
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import Batch
from lrcore.tables.table import NO_HEADER, NO_SEPARATOR, ReadOptions, Source
from lrcore.ui.navigation import page
from lrcore.ui.reading import is_question, retry_controls
from lrcore.ui.reviews.frame import address
from lrcore.ui.reviews.workspace import PROJECT, Workspace, remember
from lrcore.ui.text import notice, plain
from lrcore.ui.upload import uploader

_ARRIVED = "batches-arrived"


@dataclass(frozen=True)
class Attempt:
    """Files to read. Once refused, they are kept only if an answer from the user might open them."""

    sources: Sequence[Source]
    options: ReadOptions = ReadOptions()
    refusal: Message | None = None


def receive_files(t: Translator, into: Project | None = None) -> None:
    """An uploader and a box to paste into. Once the files are in, their findings are opened."""
    key = f"add-{into.id}" if into else "start"
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(key="add" if into else "start"):
            if sources := uploader(t, key):
                st.session_state[key] = Attempt(sources)
        _paste_box(key, t)
    if (attempt := st.session_state.get(key)) and not attempt.refusal:
        with st.spinner(t("upload.reading"), show_time=True):
            attempt = _try(attempt, into, key)
    if attempt:

        def retry(options: ReadOptions) -> None:
            st.session_state[key] = Attempt(st.session_state[key].sources, options)

        retry_controls(attempt.refusal, attempt.options, t, key, retry)


def announce_arrivals(space: Workspace, t: Translator) -> None:
    """Once, on the page that follows an upload."""
    arrived: Sequence[Batch] = st.session_state.pop(_ARRIVED, ())
    if arrived:
        said = [t("project.in_file", name=each.name, problem=t.message(each.account)) for each in arrived]
        with st.container(horizontal=True, vertical_alignment="center", key="arrived"):
            st.markdown(f":green[:material/check_circle: {plain(' · '.join(said))}]", width="content")
            st.page_link(page("load", t), label=t("load.see_columns"), query_params=address(space))
        for note in (note for each in arrived for note in each.notes):
            notice(note.message, t)


def _try(attempt: Attempt, into: Project | None, key: str) -> Attempt:
    # Dropped first, so that a click during a long reading cannot add the files a second time.
    del st.session_state[key]
    try:
        _open(*_store(attempt, into))
    except InputError as error:
        refused = Attempt(attempt.sources if is_question(error) else (), attempt.options, error.as_message())
    st.session_state[key] = refused
    return refused


def _store(attempt: Attempt, into: Project | None) -> tuple[Project, Sequence[Batch]]:
    if any(map(shelf.is_project_file, attempt.sources)):
        return [shelf.open_file(source) for source in attempt.sources][-1], ()
    uploads = batches.read_uploads(attempt.sources, attempt.options)
    if into:
        return into, batches.add(into, uploads)
    project = shelf.start(uploads)
    return project, project.state().holdings.batches


def _open(project: Project, arrived: Sequence[Batch]) -> NoReturn:
    remember(project)
    st.session_state[_ARRIVED] = arrived
    st.switch_page(page("score", Translator("en")), query_params={PROJECT: project.id})


def _paste_box(key: str, t: Translator) -> None:
    def receive() -> None:
        text = st.session_state[f"{key}-pasted"]
        # Cells copied from a spreadsheet come with tabs; anything else is one review a line.
        how = ReadOptions("utf-8") if "\t" in text else ReadOptions("utf-8", NO_SEPARATOR, NO_HEADER)
        st.session_state[key] = Attempt([Source(t("load.pasted"), text.encode(errors="replace"))], how)

    with st.popover(t("load.paste")), st.form(f"{key}-paste", border=False, width=480):
        st.text_area(t("load.paste_label"), key=f"{key}-pasted", height=200)
        st.form_submit_button(t("load.use_pasted"), on_click=receive, type="primary")
