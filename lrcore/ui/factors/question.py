"""The table in use on the factors page, and the controls that put a question to it."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import streamlit as st

from lrcore.factors.analysis import Analysis, analyse
from lrcore.factors.columns import Column, possible_outcomes, read_columns
from lrcore.factors.design import Question, build_design
from lrcore.factors.sample import sample_table
from lrcore.factors.validation import held_out_probabilities
from lrcore.files.table import Table
from lrcore.i18n import Translator
from lrcore.numerics.links import Array
from lrcore.ui.controls import kept
from lrcore.ui.text import notice, plain
from lrcore.ui.upload import forget_upload, reading_controls, upload_state, upload_table

KEY = "factors"


@dataclass
class Answer:
    question: Question
    analysis: Analysis

    @cached_property
    def held_out(self) -> Array:
        return held_out_probabilities(self.analysis.design)


@dataclass
class Study:
    """Choices are kept under `key` as places, so that they outlive the translation of the sample's names."""

    table: Table
    columns: dict[str, Column]
    key: str = field(default_factory=lambda: f"{KEY}-{uuid.uuid4().hex}")
    last: Answer | None = None
    threshold: float = 0.5

    def answer(self, question: Question, t: Translator) -> Answer:
        if self.last is None or self.last.question != question:
            with st.spinner(t("factors.fitting"), show_time=True):
                self.last = Answer(question, analyse(build_design(self.columns, question)))
        return self.last

    def place(self, name: str) -> int:
        return list(self.columns).index(name)


def choose_table(t: Translator) -> Study:
    table = upload_table(t, KEY)
    if table is None:
        st.caption(t("factors.sample_about"))
        if (name := f"{KEY}-sample-{t.lang}") not in st.session_state:
            sample = sample_table(lambda word: t(f"factors.sample_{word}"))
            st.session_state[name] = Study(sample, read_columns(sample.frame), f"{KEY}-sample")
    else:
        st.caption(plain(t("corpus.rows_read", name=table.name, rows=len(table.frame))))
        if (name := f"{KEY}-study") not in st.session_state or st.session_state[name].table is not table:
            with st.spinner(t("upload.reading")):
                st.session_state[name] = Study(table, read_columns(table.frame))
    study: Study = st.session_state[name]
    return study


def ask_question(study: Study, t: Translator) -> Question:
    columns = list(study.columns.values())

    def column_name(place: int) -> str:
        return columns[place].name

    outcomes = list(map(study.place, possible_outcomes(study.columns)))
    left, right = st.columns(2, gap="xsmall")
    target = kept(
        left.selectbox,
        t("factors.target"),
        key=f"{study.key}-target",
        default=outcomes[0],
        options=outcomes,
        format_func=column_name,
    )
    key, outcome = f"{study.key}-{target}", columns[target]
    with right:
        positive = _level(t("factors.positive"), outcome.levels, outcome.usual_yes, f"{key}-positive")
    usable = [place for place, column in enumerate(columns) if column.is_usable and place != target]
    chosen = kept(
        st.multiselect,
        t("factors.factors"),
        key=f"{key}-factors",
        default=[place for place in usable if not columns[place].unfit],
        options=usable,
        format_func=column_name,
        placeholder=t("factors.choose"),
        select_all=False,
        wrap=True,
    )
    references = _references(study, sorted(chosen), t)
    return Question(outcome.name, positive, [columns[place].name for place in chosen], references)


def show_table(study: Study, t: Translator) -> None:
    for note in study.table.notes:
        notice(note, t, st.info)
    st.dataframe(study.table.frame.head(200), hide_index=True)
    if study.table is upload_state(KEY).table:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            reading_controls(t, KEY)
        st.button(t("factors.back_to_sample"), on_click=_forget_upload)


def _forget_upload() -> None:
    forget_upload(KEY)
    del st.session_state[f"{KEY}-study"]


def _references(study: Study, chosen: list[int], t: Translator) -> dict[str, str]:
    columns = list(study.columns.values())
    with_levels = [place for place in chosen if columns[place].levels]
    if not with_levels:
        return {}
    with st.expander(t("factors.categories")):
        codes: list[int] = []
        if any(columns[place].is_number for place in with_levels):
            codes = kept(
                st.multiselect,
                t("factors.codes"),
                key=f"{study.key}-codes",
                default=[],
                options=[place for place, column in enumerate(columns) if column.is_number and column.levels],
                format_func=lambda place: columns[place].name,
                placeholder=t("factors.choose"),
                select_all=False,
                wrap=True,
            )
        return {
            column.name: _level(
                plain(t("factors.reference", factor=column.name)),
                column.levels,
                column.usual_reference,
                f"{study.key}-reference-{place}",
            )
            for place in with_levels
            if not (column := columns[place]).is_number or place in codes
        }


def _level(label: str, levels: Sequence[str], default: str, key: str) -> str:
    places = range(len(levels))
    return levels[
        kept(
            st.selectbox,
            label,
            key=key,
            default=levels.index(default),
            options=places,
            format_func=levels.__getitem__,
        )
    ]
