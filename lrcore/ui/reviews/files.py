"""A project's files and columns: the guesses, each open to change, and the account of every row."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from lrcore.i18n import Translator
from lrcore.reviews.corpus.dataset import NO_COLUMN, USABLE, Dataset
from lrcore.reviews.corpus.ratings import UNRATED
from lrcore.reviews.project import batches
from lrcore.reviews.project.records import Batch
from lrcore.sentiment.reviews import NEGATIVE, NEUTRAL, POSITIVE
from lrcore.tables.table import ReadOptions
from lrcore.ui.controls import stored_control
from lrcore.ui.reading import reading_controls
from lrcore.ui.reviews.lists import rows_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import notice, plain

_ONE_LINE = 22
_SWAPPED = {POSITIVE: NEGATIVE, NEGATIVE: POSITIVE}


def batch_row(space: Workspace, batch: Batch, t: Translator) -> None:
    def read_again(options: ReadOptions) -> None:
        space.do(batches.read_again, batch.number, options)

    def remove() -> None:
        space.do(batches.remove, batch.number)

    with st.container(horizontal=True, vertical_alignment="center", key=f"batch-{batch.number}"):
        account = f"{t.message(batch.account)} · {batch.added.astimezone():%Y-%m-%d %H:%M}"
        st.markdown(f"**{plain(batch.name)}** &nbsp; :gray[{plain(account)}]", width="stretch")
        with st.popover(t("load.reading"), type="tertiary"):
            reading_controls(batch.layout, batch.options, t, f"reading-{batch.number}", read_again)
        if len(space.state.exports.batches) > 1:
            with st.popover(t("load.remove"), type="tertiary", key=f"removing-{batch.number}"):
                st.write(t("load.remove_warning"))
                st.button(t("load.remove"), key=f"remove-{batch.number}", on_click=remove, type="primary")
    for note in batch.notes:
        notice(note.message, t, st.caption)


def column_box(space: Workspace, dataset: Dataset, role: str, t: Translator) -> None:
    stored_control(
        st.selectbox,
        t(f"corpus.{role}"),
        getattr(dataset, f"{role}_column") or NO_COLUMN,
        f"column-{role}",
        lambda name: space.do(batches.choose, **{role: name}),
        options=[NO_COLUMN] * (role != "text") + list(dataset.table.frame.columns),
        format_func=lambda name: name or t("corpus.none"),
    )


def rating_editor(space: Workspace, dataset: Dataset, t: Translator) -> None:
    if dataset.scheme is None:
        return
    meaning = dict(dataset.scheme.classes)
    st.caption(t(f"corpus.scheme_{dataset.scheme.kind}") + " " + t("load.edit_ratings"))
    choices = {t("load.set_aside"): UNRATED}
    choices |= {t.class_name(name): name for name in (POSITIVE, NEUTRAL, NEGATIVE, *meaning.values()) if name}
    labels = {name: label for label, name in choices.items()}
    frame = space.jobs.value("examples", _rating_examples, dataset).reindex(list(meaning))
    frame.insert(0, "meaning", [labels.get(name, name) for name in meaning.values()])
    key = f"ratings-{space.state.revision}-{t.lang}"

    def choose(**changes: Any) -> None:
        space.do(batches.choose, **changes)

    def edit() -> None:
        edits = st.session_state[key]["edited_rows"].items()
        # Another tab may have changed other values since this one was drawn.
        stored = space.project.state().exports.choices.classes or {}
        choose(
            classes=meaning
            | dict(stored)
            | {list(meaning)[row]: choices[cells["meaning"]] for row, cells in edits}
        )

    st.data_editor(
        frame.reset_index(names="value"),
        key=key,
        on_change=edit,
        hide_index=True,
        disabled=["value", "rows", "example"],
        column_config={
            "value": t("load.value"),
            "meaning": st.column_config.SelectboxColumn(
                t("load.meaning"), options=list(choices), required=True
            ),
            "rows": t("evaluation.support"),
            "example": st.column_config.Column(t("load.example"), width="large"),
        },
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if {POSITIVE, NEGATIVE} & set(meaning.values()):
            swapped = {value: _SWAPPED.get(name, name) for value, name in meaning.items()}
            st.button(t("load.swap"), on_click=lambda: choose(classes=swapped))
        own = {value: value if name else UNRATED for value, name in meaning.items()}
        if own != meaning:
            st.button(t("load.own_classes"), on_click=lambda: choose(classes=own))
        if dataset.choices.classes:
            st.button(t("load.undo"), on_click=lambda: choose(classes=None))
        if NEUTRAL in meaning.values():
            keeps = dataset.choices.keep_neutral
            stored_control(
                st.toggle, t("load.keep_neutral"), keeps, "keep-neutral", lambda on: choose(keep_neutral=on)
            )


def rows_behind(space: Workspace, dataset: Dataset, bar: int, t: Translator) -> None:
    """The rows that one bar of the account counts."""
    classes = list(dataset.usable or [USABLE])
    name = [*classes, *dataset.set_aside][bar]
    if bar < len(classes) and dataset.reviews is not None:
        rows = dataset.review_rows[dataset.reviews.labels == dataset.reviews.classes.index(name)]
        about = t.class_name(name)
    else:
        rows = np.flatnonzero(dataset.status == name)
        about = t(f"corpus.{name}")
    rows_list(space, rows, t, "rows", about)


def _rating_examples(dataset: Dataset) -> pd.DataFrame:
    """For each rating, its rows and the review that best fits one line."""
    texts = pd.Series(dataset.texts, dtype=object)
    ratings = dataset.table.frame[dataset.label_column].str.strip().to_numpy()
    misfit = (texts.str.len() - _ONE_LINE).abs().where(texts != "", np.inf).groupby(ratings)
    return pd.DataFrame({"rows": misfit.size(), "example": misfit.idxmin().map(texts).str.slice(0, 200)})
