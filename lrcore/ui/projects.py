"""Projects of every kind in a list: opening, renaming, saving and deleting one."""

from datetime import datetime
from functools import lru_cache, partial
from typing import Any, NoReturn

import streamlit as st

from lrcore.factors.project import SAMPLE, FactorProject
from lrcore.i18n import Translator
from lrcore.messages import InputError, Message
from lrcore.projects import listing
from lrcore.reviews.project import samples
from lrcore.reviews.project.project import Project
from lrcore.store import documents
from lrcore.store.document import Document
from lrcore.text.shortening import shortened
from lrcore.ui.controls import stored_control
from lrcore.ui.downloads import download
from lrcore.ui.factors import study
from lrcore.ui.navigation import PROJECT, page
from lrcore.ui.reviews import workspace
from lrcore.ui.text import notice, plain, refusal_deferred


def go_to_project(project: Document[Any]) -> NoReturn:
    st.switch_page(page(_first_page(project), Translator("en")), query_params={PROJECT: project.id})


def project_row(entry: listing.Entry, t: Translator) -> None:
    project = entry.project
    problem = entry.problem or _damage(project, entry.changed)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"project-{project.id}"):
        with st.container(gap=None):
            _link(project.name, _first_page(project), project.id, t)
            if problem:
                notice(problem, t, st.error)
            else:
                st.caption(plain(_contents(entry, t)))
        with st.popover(t("projects.rename"), type="tertiary", key=f"renaming-{project.id}"):
            rename = partial(_rename, project)
            stored_control(
                st.text_input, t("projects.name"), project.name, f"name-{project.id}", rename, width=320
            )
        if not problem:
            name = project.name + documents.SUFFIX
            download(t("projects.save"), name, project.file_bytes, f"save-{project.id}", type="tertiary")
        delete_button(project, t)


def delete_button(project: Document[Any], t: Translator) -> None:
    with st.popover(t("projects.delete"), type="tertiary", key=f"deleting-{project.id}"):
        st.write(plain(t("projects.delete_warning", name=project.name)))
        label = t("projects.delete_now")
        st.button(label, key=f"delete-{project.id}", on_click=_delete, args=(project,), type="primary")


def review_sample_row(name: str, t: Translator) -> None:
    first_page = "score" if name == samples.SHOP else "check"
    title, about = t(f"projects.{name}"), t(f"projects.long_about_{name}")
    _sample_row(samples.location(name), name, first_page, title, about, t)


def factor_sample_row(project: FactorProject, name: str, t: Translator) -> None:
    title = t("projects.factor_sample", name=t(f"factor_samples.{name}"))
    _sample_row(project, SAMPLE + name, "factors", title, t(f"projects.long_about_{name}"), t)


def _sample_row(
    project: Document[Any], id_: str, first_page: str, title: str, about: str, t: Translator
) -> None:
    with st.container(
        border=True, horizontal=True, vertical_alignment="center", height="stretch", key=f"project-{id_}"
    ):
        with st.container(gap=None):
            _link(title, first_page, id_, t)
            st.caption(about)
        if project.exists:
            st.button(t("projects.reset"), f"reset-{id_}", on_click=_delete, args=(project,), type="tertiary")


def _contents(entry: listing.Entry, t: Translator) -> str:
    files = shortened(t.join(entry.files), 80)
    return t(f"projects.holds_{entry.kind}", changed=entry.changed, files=files)


@lru_cache(256)
def _damage(project: Document[Any], changed: datetime) -> Message | None:
    """Found before Save is offered, as a download that fails cannot say why. Once for each change."""
    try:
        with project.reading() as draft:
            for part in draft.state.parts:
                draft.get(part)
    except InputError as error:
        return error.as_message()
    return None


def _first_page(project: Document[Any]) -> str:
    return "factors" if isinstance(project, FactorProject) else "score"


def _link(name: str, first_page: str, id_: str, t: Translator) -> None:
    st.page_link(page(first_page, t), label=f"**{plain(name)}** →", query_params={PROJECT: id_})


def _rename(project: Document[Any], name: str) -> None:
    with refusal_deferred():
        documents.rename(project, name)


def _delete(project: Document[Any]) -> None:
    workspace.forget(Project(project.folder))
    study.forget(FactorProject(project.folder))
    with refusal_deferred():
        documents.delete(project)
        if st.query_params.get(PROJECT) == project.id:
            del st.query_params[PROJECT]
