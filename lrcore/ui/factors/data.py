"""The table as it was read."""

from functools import partial

import streamlit as st

from lrcore.i18n import Translator
from lrcore.ui.factors.loading import read_again
from lrcore.ui.factors.predicting import ROWS_SHOWN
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
