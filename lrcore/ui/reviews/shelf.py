"""The list of projects."""

from functools import partial

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reviews.project import samples, shelf
from lrcore.reviews.project.project import Project
from lrcore.ui.controls import shown
from lrcore.ui.downloads import download
from lrcore.ui.navigation import page
from lrcore.ui.reviews.workspace import PROJECT, REFUSAL, forget, project_name
from lrcore.ui.text import notice, plain


def project_row(entry: shelf.Entry, t: Translator) -> None:
    project, state = entry.project, entry.state
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"project-{project.id}"):
        with st.container(gap=None):
            _link(project, t)
            if entry.problem:
                notice(entry.problem, t, st.error)
            elif state:
                counts = {"files": len(state.holdings.batches), "models": len(state.models)}
                st.caption(t("projects.holds", changed=entry.changed, answers=len(state.answers), **counts))
        with st.popover(t("projects.rename"), type="tertiary", key=f"renaming-{project.id}"):
            rename = partial(_rename, project)
            shown(st.text_input, t("projects.name"), project.name, f"name-{project.id}", rename, width=320)
        if state:
            name, build = project.name + shelf.SUFFIX, partial(shelf.project_bytes, project)
            download(t("projects.save"), name, build, f"save-{project.id}", type="tertiary")
        with st.popover(t("projects.delete"), type="tertiary", key=f"deleting-{project.id}"):
            st.write(plain(t("projects.delete_warning", name=project.name)))
            label = t("projects.delete_now")
            st.button(label, key=f"delete-{project.id}", on_click=_delete, args=(project,), type="primary")


def sample_row(name: str, t: Translator) -> None:
    project = samples.location(name)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"project-{name}"):
        with st.container(gap=None):
            _link(project, t, "score" if name == samples.SHOP else "check")
            st.caption(t(f"projects.long_about_{name}"))
        if project.folder.exists():
            st.button(
                t("projects.reset"), key=f"reset-{name}", on_click=_delete, args=(project,), type="tertiary"
            )


def _link(project: Project, t: Translator, first_page: str = "score") -> None:
    label = f"**{plain(project_name(project, t))}** →"
    st.page_link(page(first_page, t), label=label, query_params={PROJECT: project.id})


def _rename(project: Project, name: str) -> None:
    try:
        shelf.rename(project, name)
    except InputError as error:
        st.session_state[REFUSAL] = error.as_message()


def _delete(project: Project) -> None:
    forget(project)
    shelf.delete(project)
