"""What every review page begins with: the other pages, the project and model in use, and work in progress."""

from collections.abc import Iterable

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError, Message
from lrcore.reviews.project import samples
from lrcore.reviews.project.records import model_name
from lrcore.text.shortening import shortened
from lrcore.ui.navigation import PROJECT, SECTIONS, page
from lrcore.ui.reviews.workspace import Workspace, project_name, workspace
from lrcore.ui.text import notice, plain, refusals_shown, show_deferred_refusal


def begin_page(t: Translator, sample: str = samples.SHOP) -> Workspace:
    """`sample` is shown to a browser that has no project yet."""
    with st.container(gap="xsmall"):
        try:
            space = workspace(sample)
        except InputError as error:
            notice(error, t, st.error)
            go_to("projects", t("nav.projects"), t)
            st.stop()
        with st.container(horizontal=True, key="steps"):
            for name in SECTIONS["reviews"]:
                st.page_link(page(name, t), query_params=address(space))
        _names(space, t)
        show_deferred_refusal(t)
        if space.work:
            _work(space, t)
    return space


def address(space: Workspace) -> dict[str, str]:
    return {PROJECT: space.project.id}


def go_to(name: str, label: str, t: Translator, query: dict[str, str] | None = None) -> None:
    """The page's main way onward."""
    with st.container(key=f"onward-{name}", width="content"):
        st.page_link(page(name, t), label=f"{label} →", query_params=query)


def show_notes(notes: Iterable[Message], t: Translator) -> None:
    """Overlapping exports are ordinary, and each file's own line counts its repeats."""
    for note in notes:
        if not note.code.startswith("corpus.repeats"):
            notice(note, t)


def _names(space: Workspace, t: Translator) -> None:
    name, model = project_name(space.project, t), t.message(model_name(space.state.model))
    about = t(f"projects.about_{space.project.id}") if space.is_sample else ""
    line = t("projects.in_use", name=plain(shortened(name, 90)), model=plain(shortened(model, 120)))
    with st.container(horizontal=True, vertical_alignment="center", key="in-use"):
        st.markdown(f"{line} · :orange[{about}]" if about else line, width="content")
        if space.is_sample:
            st.page_link(page("projects", t), label=f"**{t('projects.load_own')} →**")


def _work(space: Workspace, t: Translator) -> None:
    if (job := space.work) and not job.is_running:
        space.stop()
        with refusals_shown(t):
            job.result()
            st.rerun()
    else:
        _watch(space, t)


@st.fragment(run_every=0.4)
def _watch(space: Workspace, t: Translator) -> None:
    if not (job := space.work) or not job.is_running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(job.share, 1.0), plain(t.message(job.doing)))
        st.button(t("projects.stop"), key="stop", on_click=space.stop)
