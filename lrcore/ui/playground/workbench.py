"""From the setup to its experiment, which is kept until a setting or the file changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar, cast

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.playground import points
from lrcore.playground.experiment import Experiment, carry_out
from lrcore.playground.setup import FILE, Setup
from lrcore.ui.controls import kept
from lrcore.ui.playground.address import open_setup
from lrcore.ui.text import notice
from lrcore.ui.upload import reading_controls, upload_state, upload_table

T = TypeVar("T")
KEY = "playground"


@dataclass(frozen=True)
class Columns:
    upload: int  # which of this tab's uploads they are columns of
    axes: tuple[str, str]
    label: str
    positive: str


def choose_file(t: Translator) -> None:
    """The uploader, then two columns and a label."""
    table, upload = upload_table(t, KEY), upload_state(KEY).attempts
    if table is None:
        return
    with st.expander(t("playground.reading")):
        reading_controls(t, KEY)

    def choose(role: str, options: list[str], likeliest: int = 0) -> str:
        key = f"{KEY}-{role}-{upload}"
        if st.session_state.get(key) not in options:
            st.session_state[key] = options[likeliest]
        return kept(st.selectbox, t(f"playground.column_{role}"), key=key, default="", options=options)

    try:
        axes, labels = _remembered("usable", upload, lambda: points.usable_columns(table.frame))
    except InputError as error:
        st.session_state[f"{KEY}-columns"] = error
        return
    label = choose("label", labels)
    positive = choose("positive", points.label_values(table.frame[label]), -1)
    across = choose("across", [name for name in axes if name != label])
    up = choose("up", [name for name in axes if name not in (label, across)])
    st.session_state[f"{KEY}-columns"] = Columns(upload, (across, up), label, positive)


def current_experiment(setup: Setup, t: Translator) -> Experiment:
    columns = st.session_state.get(f"{KEY}-columns") if setup.data == FILE else None
    if isinstance(columns, InputError):
        raise columns.with_traceback(None)
    if setup.data == FILE and columns is None:
        raise InputError("playground.needs_file")
    origin = (columns, setup.seed) if columns else (setup.data, setup.size, setup.noise, setup.seed)
    sample = _remembered("sample", origin, lambda: _sample(setup, columns))
    before: Experiment | None = st.session_state.get(f"{KEY}-experiment")
    if before and before.sample is sample and before.setup == setup:
        return before

    if before and before.sample is not sample and before.setup.edits == setup.edits:
        setup = replace(setup, edits="")  # they belong to the points that they were made on
    if columns and not (before and before.setup.data == FILE):
        setup = replace(setup, standardise=True)  # real columns seldom share a scale
    try:
        experiment = carry_out(setup, sample)
    except InputError as bad_edits:
        notice(bad_edits, t, st.toast)
        experiment = carry_out(replace(setup, edits=""), sample)
    open_setup(experiment.setup)
    st.session_state[f"{KEY}-experiment"] = experiment
    return experiment


def _sample(setup: Setup, columns: Columns | None) -> points.Sample:
    table = upload_state(KEY).table
    if columns and table:
        return points.from_table(table.frame, columns.axes, columns.label, columns.positive, setup.seed)
    return points.generated(setup)


def _remembered(name: str, source: object, make: Callable[[], T]) -> T:
    """The last thing made under this name, for as long as its source stays the same."""
    key = f"{KEY}-{name}"
    if key not in st.session_state or st.session_state[key][0] != source:
        st.session_state[key] = (source, make())
    return cast(T, st.session_state[key][1])
