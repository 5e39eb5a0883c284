"""The report and the scored table. They are made from the store, so a tab holds on to no reviews for them."""

from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import Progress
from lrcore.reviews.findings.analysis import Selection
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import results
from lrcore.reviews.project.project import Project
from lrcore.reviews.report.handout import report_bytes
from lrcore.reviews.report.scored_table import scored_table
from lrcore.reviews.report.workbook import workbook
from lrcore.ui.downloads import download, download_table
from lrcore.ui.reviews.workspace import Workspace, project_name

_MANY_CELLS = 200_000


def offer_downloads(space: Workspace, selection: Selection, cells: int, t: Translator) -> None:
    project, name = space.project, project_name(space.project, t)
    for kind, suffix in (("report", "html"), ("slides", "pptx")):
        file = f"{name}-{t('score.report_name')}.{suffix}"
        report = partial(_report, project, selection, Path(file), t)
        download(t(f"score.{kind}"), file, report, kind, type="primary" if kind == "report" else "secondary")
    with st.popover(t("score.table"), key="tables"), st.container(horizontal=True):
        for kind, suffix in (("excel", "xlsx"), ("csv", "csv")):
            download_table(
                t(f"score.{kind}"),
                f"{name}-{t('score.table_name')}.{suffix}",
                partial(_sheets, project, selection, suffix, t),
                kind,
                inputs=(project, space.state.revision, selection),
                large=cells > _MANY_CELLS,
            )


def _report(project: Project, selection: Selection, file: Path, t: Translator) -> bytes:
    return report_bytes(find(results.analysis(project), selection), file, t)


def _sheets(
    project: Project, selection: Selection, suffix: str, t: Translator, progress: Progress
) -> dict[str, pd.DataFrame]:
    analysis = results.analysis(project)
    reasons = analysis.scored.reasons(progress)
    return (
        {"": scored_table(analysis, reasons, t)}
        if suffix == "csv"
        else workbook(analysis, reasons, t, selection)
    )
