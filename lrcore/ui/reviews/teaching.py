"""One review at a time to check, what the answers show, and teaching them to the model."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from lrcore.evaluation.metrics import Estimate
from lrcore.i18n import Translator
from lrcore.messages import Progress
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.charts import ranges_figure
from lrcore.reviews.findings.checking import LABELS
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.scoring import Scored
from lrcore.reviews.project import answers, models, results
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import Exports, StoredModel
from lrcore.tables.read.reading import read_table
from lrcore.ui.charts import chart
from lrcore.ui.downloads import download_table
from lrcore.ui.reviews.lists import rows_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain, refusals_shown
from lrcore.ui.upload import receive

_DRAWN_TOGETHER = 10
_IN_A_TABLE = 100


def next_review(space: Workspace, scored: Scored, t: Translator) -> None:
    """Neither the rating nor the model's verdict is shown, so that they cannot sway the answer."""
    draws = list(space.state.waiting) or answers.upcoming(scored, space.state, _DRAWN_TOGETHER)
    with st.container(border=True, key="review-card", height=250):
        st.text(
            scored.dataset.texts[scored.rows_of([draws[0].id])[0]] if draws else t("project.nothing_to_ask")
        )
    with st.container(horizontal=True, key="answers"):
        for number, label in enumerate(LABELS if draws else (), 1):
            answer = partial(space.do, answers.answer_first, draws, label)
            # Each review has buttons of its own, so a press can only answer the review that was on screen.
            key = f"answer-{label}-{draws[0].id}"
            st.button(t(f"teach.{label}"), key, on_click=answer, shortcut=str(number), width="stretch")
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        undo, can_undo = partial(space.do, answers.undo_last), any(each.draw for each in space.state.answers)
        st.button(
            t("teach.undo"), "undo", on_click=undo, shortcut="Z", disabled=not can_undo, type="tertiary"
        )
        with st.popover(t("teach.in_excel"), type="tertiary"), st.container(width=420):
            _in_excel(space, scored.dataset, t)
    st.caption(t("teach.how"))


def progress_so_far(space: Workspace, analysis: Analysis, t: Translator) -> None:
    findings = find(analysis)
    is_estimated = len(analysis.scored.estimated_rows) and not findings.is_empty
    st.subheader(say.agreement(findings, t) or t("teach.begin" if is_estimated else "teach.optional"))
    if is_estimated:
        unchecked = space.jobs.value("unchecked", _unchecked, analysis.scored, analysis.counting)
        ranges = {t("teach.before"): unchecked} | (
            {t("teach.after"): findings.share} if analysis.is_checked else {}
        )
        st.write(plain(say.headline(findings, t)))
        chart(ranges_figure(ranges, t), "ranges")
    else:
        st.write(t("teach.all_rated"))
    st.caption(plain(say.verdict_trust(findings, t)))


def learning(space: Workspace, scored: Scored, t: Translator) -> None:
    stored, usable = space.state.model, len(models.lessons(space.state, scored.dataset))
    with st.container(horizontal=True, vertical_alignment="center"):
        if usable:
            label, teach = t("teach.learn", count=usable), partial(space.begin, models.teach)
            st.button(label, "learn", on_click=teach, type="primary", disabled=bool(space.work))
        if stored and stored.origin == "taught":
            undo = partial(space.do, models.delete, stored.number)
            st.button(t("teach.unlearn"), "unlearn", on_click=undo, type="tertiary")
    if others := len(space.state.answers) - usable:
        st.caption(t("teach.not_learned", count=others))
    if stored and stored.origin == "taught":
        earlier = space.state.model_numbered(stored.replaced)
        inputs = (space.project, space.state.exports, scored.dataset, earlier)
        before = space.jobs.start("earlier verdicts", _verdicts, *inputs).result()
        rows = np.flatnonzero(before != scored.verdicts)
        st.write(t("teach.changed", answers=stored.answers, count=len(rows)))
        names = {each: t("teach.was", name=say.verdict_name(each, t)) for each in set(before[rows])}
        if len(rows):
            rows_list(
                space,
                rows,
                t,
                "changed",
                t("teach.whose_verdict_changed"),
                notes=[names[each] for each in before[rows]],
            )


def _in_excel(space: Workspace, dataset: Dataset, t: Translator) -> None:
    st.caption(t("teach.excel_how"))
    name, build = f"{space.project.name}-{t('teach.file')}.xlsx", partial(_table, space.project, t)
    download_table(t("teach.ask", count=_IN_A_TABLE), name, build, "ask")
    if table := receive(t, "answers", read_table):
        with refusals_shown(t):
            answers.answer(space.project, answers.read_answers(table, dataset))
            st.rerun()


def _table(project: Project, t: Translator, progress: Progress) -> dict[str, pd.DataFrame]:
    return {t("scoring.sheet"): answers.ask(project, results.analysis(project, progress).scored, _IN_A_TABLE)}


def _unchecked(scored: Scored, counting: str | None) -> Estimate:
    analysis = Analysis(scored, counting=counting)
    return analysis.measure.share(np.flatnonzero(analysis.measured))


def _verdicts(
    project: Project, exports: Exports, dataset: Dataset, stored: StoredModel | None, progress: Progress
) -> np.ndarray:
    return results.scored(
        project, exports, dataset, stored, results.model(project, stored), progress
    ).verdicts
