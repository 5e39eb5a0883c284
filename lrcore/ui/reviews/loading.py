"""Getting files in: to start a project, or to add to one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from lrcore.i18n import Translator
from lrcore.projects import listing
from lrcore.reviews.project import batches, opening
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import Batch
from lrcore.store.document import Document
from lrcore.tables.table import NO_HEADER, NO_SEPARATOR, ReadOptions, Source
from lrcore.ui.navigation import page
from lrcore.ui.projects import go_to_project
from lrcore.ui.reviews.frame import address
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import notice, plain
from lrcore.ui.upload import outcome, submit, uploader

_ARRIVED = "batches-arrived"


def receive_files(t: Translator, into: Project | None = None) -> None:
    """An uploader and a box to paste into. Once the files are in, their findings are opened."""
    key = f"add-{into.id}" if into else "start"
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(key="add" if into else "start"):
            if sources := uploader(t, key):
                submit(key, sources)
        _paste_box(key, t)
    if stored := outcome(t, key, partial(_store, into)):
        project, st.session_state[_ARRIVED] = stored
        go_to_project(project)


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


def _store(
    into: Project | None, sources: Sequence[Source], options: ReadOptions
) -> tuple[Document[Any], Sequence[Batch]]:
    if saved := listing.open_if_saved(sources):
        return saved, ()
    uploads = batches.read_uploads(sources, options)
    if into:
        return into, batches.add(into, uploads)
    project = opening.start(uploads)
    return project, project.state().exports.batches


def _paste_box(key: str, t: Translator) -> None:
    def receive() -> None:
        text = st.session_state[f"{key}-pasted"]
        # Cells copied from a spreadsheet come with tabs; anything else is one review a line.
        how = ReadOptions("utf-8") if "\t" in text else ReadOptions("utf-8", NO_SEPARATOR, NO_HEADER)
        submit(key, [Source(t("load.pasted"), text.encode(errors="replace"))], how)

    with st.popover(t("load.paste")), st.form(f"{key}-paste", border=False, width=480):
        st.text_area(t("load.paste_label"), key=f"{key}-pasted", height=200)
        st.form_submit_button(t("load.use_pasted"), on_click=receive, type="primary")
