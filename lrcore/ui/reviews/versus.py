"""This project's complaints beside another's."""

from typing import get_args

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import Progress
from lrcore.projects import listing
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.fault_charts import versus_figure
from lrcore.reviews.findings.versus import Level, Versus, compare
from lrcore.reviews.project import opening, results
from lrcore.reviews.project.project import Project
from lrcore.reviews.report.versus import heading, verdicts, versus_sheets
from lrcore.ui.access import has_key
from lrcore.ui.charts import chart
from lrcore.ui.controls import session_control
from lrcore.ui.downloads import download_table
from lrcore.ui.reviews.workspace import Workspace, project_name
from lrcore.ui.text import plain, refusals_shown


def versus(space: Workspace, t: Translator) -> None:
    if not has_key():
        st.caption(t("projects.needs_key"))
        return
    others = {
        entry.project.id: entry.project.name
        for entry in listing.entries()
        if entry.kind == Project.kind and entry.project.id != space.project.id
    }
    if not others:
        st.caption(t("versus.no_others"))
        return
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        chosen = session_control(
            st.selectbox,
            t("versus.choose"),
            key=f"versus-{space.project.id}",
            default="",
            options=list(others),
            format_func=others.__getitem__,
            placeholder=t("versus.choose"),
            label_visibility="collapsed",
            width=240,
        )
    if chosen not in others:
        return
    with refusals_shown(t):
        other, names = opening.with_id(chosen), (project_name(space.project, t), others[chosen])
        inputs = (space.analysis(), other, other.state().revision, names)
        found = space.jobs.start("versus", _compared, *inputs).result()
        with controls:
            level: Level = session_control(
                st.segmented_control,
                t("versus.unit"),
                key="versus-level",
                default="subject",
                options=get_args(Level),
                format_func=lambda level: t(f"versus.by_{level}"),
                required=True,
                label_visibility="collapsed",
            )
            file_name = f"{names[0]}-{t('versus.title')}.xlsx"
            download_table("Excel", file_name, lambda _: versus_sheets(found, t), "versus-excel")
        _show(found, level, t)


def _show(found: Versus, level: Level, t: Translator) -> None:
    if found.obstacle:
        st.warning(plain(verdicts(found, t)[0]))
    elif all(each.verdict == "unclear" for each in found.differences if each.level == level):
        st.markdown(t("versus.no_difference"))
    for caution in found.cautions:
        st.markdown(f":small[:orange[:material/warning:] {plain(t.message(caution))}]")
    if any(each.level == level for each in found.differences):
        st.markdown(f"**{t('versus.unit')}**", help=t("versus.method"))
        chart(versus_figure(found, t, level), "versus")
    st.caption(plain(heading(found, t)))


def _compared(
    ours: Analysis, other: Project, revision: int, names: tuple[str, str], progress: Progress
) -> Versus:
    """`revision` is among the inputs so that a change to the other project is seen."""
    return compare(ours, results.analysis(other, progress), names)
