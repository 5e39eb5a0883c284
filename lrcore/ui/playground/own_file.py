"""The uploader, then a label and two columns of the user's own table."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from lrcore.course.playground.points import Sample
from lrcore.course.playground.table import OwnTable, require_drawable, sample_of, survey
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import Message
from lrcore.tables.column import Overrule
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source
from lrcore.ui.jobs import jobs
from lrcore.ui.playground.address import COLUMNS, change, setting, value
from lrcore.ui.reading import overrule_controls, reading_controls
from lrcore.ui.text import notice, plain, refusals_shown
from lrcore.ui.upload import receive, submit

KEY = "playground"
OPENED = f"{KEY}-opened"  # the last files that could be read, their options and their table


def choose(t: Translator) -> Sample | None:
    table = _table(t)
    if table is None:
        return None
    with refusals_shown(t):
        require_drawable(table)
        _settle_columns(table, t)
        for role in COLUMNS:
            options = _options(table, role, {each: value(each) for each in COLUMNS})
            setting(
                st.selectbox,
                t(f"playground.column_{role}"),
                role,
                options=options,
                format_func=lambda name: translated(name, t),
            )
        sample = jobs().value(f"{KEY}-sample", sample_of, table, *map(value, COLUMNS), value("seed"))
        for note in sample.notes:
            notice(note, t, st.caption)
        return sample
    return None


def _table(t: Translator) -> OwnTable | None:
    if opened := receive(t, KEY, _read):
        st.session_state[OPENED] = opened
    if OPENED not in st.session_state:
        return None
    sources, options, table = st.session_state[OPENED]

    def overrule(overrules: Mapping[str, Overrule]) -> None:
        st.session_state[OPENED] = sources, options, survey(table.columns.table, overrules)

    st.caption(plain(t("corpus.rows_read", name=table.name, rows=table.rows)))
    with st.expander(t("playground.reading")):
        reading_controls(table.layout, options, t, KEY, partial(submit, KEY, sources))
        overrule_controls(table.columns, t, f"{KEY}-values", overrule)
    return table


def _read(sources: Sequence[Source], options: ReadOptions) -> tuple[Sequence[Source], ReadOptions, OwnTable]:
    return sources, options, survey(read_table(sources, options))


def _options(table: OwnTable, role: str, chosen: dict[str, str]) -> list[str]:
    """What `role` may be after the choices before it, with the likeliest first."""
    if role == "label":
        return table.labels
    if role == "positive":
        column = table.columns[chosen["label"]]
        return list(dict.fromkeys((column.usual_yes, *column.levels)))
    taken = (chosen["label"], chosen["across"] if role == "up" else "")
    return [name for name in table.axes if name not in taken]


def _settle_columns(table: OwnTable, t: Translator) -> None:
    """The columns in the address, as far as they can be had, and otherwise the likeliest."""
    asked, chosen = {role: value(role) for role in COLUMNS}, dict[str, str]()
    for role in COLUMNS:
        options = _options(table, role, chosen)
        chosen[role] = asked[role] if asked[role] in options else options[0]
    names = [asked[role] for role in ("label", "across", "up")]
    if missing := [name for name in names if name and name not in table.columns]:
        notice(Message("playground.other_columns", names=missing), t, st.toast)
    if not any(asked.values()):
        change(standardise=True)  # real columns seldom share a scale
        if value("edits"):
            notice(Message("playground.other_points"), t, st.toast)
    change(file=table.name, **chosen)
