"""The table as it was read, and the answer as files to take away."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from lrcore.factors.answer import Results
from lrcore.factors.report.documents import Contents, report, workbook
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.ui.downloads import download, download_table
from lrcore.ui.factors.loading import read_again
from lrcore.ui.factors.predicting import LARGE, ROWS_SHOWN
from lrcore.ui.factors.study import Study
from lrcore.ui.reading import overrule_controls, reading_controls
from lrcore.ui.text import notice


def show_data(study: Study, t: Translator) -> None:
    doubts = [doubt for column in study.columns.values() for doubt in column.doubts]
    for note in (*study.table.notes, *doubts):
        notice(note, t, st.info)
    st.dataframe(study.table.frame.head(ROWS_SHOWN), hide_index=True, height=300)
    if stored := study.state.table:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            overrule_controls(study.profile, t, "factors-values", lambda new: study.change(overrules=new))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            again = partial(read_again, study, "table")
            reading_controls(study.table.layout, stored.options, t, "factors-table", again)
    else:
        st.caption(t(f"factors.about_{study.sample}"))


def offer_downloads(study: Study, answer: Results, t: Translator) -> None:
    """An interaction or a second table that was refused is left out here. Its own view says why."""
    shown = Contents(study.table, answer, study.choices.per_sd, equation=study.equation(answer))
    with suppress(InputError):
        shown = replace(shown, interaction=study.interaction(answer))
    with suppress(InputError):
        if second := study.second:
            shown = replace(shown, scored=study.scored(answer, second))

    def contents() -> Contents:
        return replace(shown, threshold=study.threshold(answer))

    name = t("factors.file_name", target=answer.design.outcome.column.name)
    with st.container(horizontal=True, width="content", gap="xsmall"):
        download_table(
            "Excel",
            f"{name}.xlsx",
            lambda _: workbook(contents(), t),
            "factors-excel",
            inputs=(answer, shown.per_sd, shown.interaction, shown.scored, study.choices.threshold),
            large=bool(shown.scored and shown.scored.table.frame.size > LARGE),
        )
        download(t("factors.report"), f"{name}.html", lambda: report(contents(), t), "factors-report")
