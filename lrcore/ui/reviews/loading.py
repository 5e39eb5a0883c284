"""From an uploaded table to reviews: the guesses, each open to change, and the account of every row."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from lrcore.corpus.dataset import NO_COLUMN, USABLE, Choices, Dataset, prepare
from lrcore.corpus.ratings import UNRATED
from lrcore.corpus.reviews import NEGATIVE, NEUTRAL, POSITIVE
from lrcore.files.table import NO_HEADER, NO_SEPARATOR, ReadOptions, Source, Table
from lrcore.i18n import Translator
from lrcore.sentiment.starter import judge
from lrcore.ui.jobs import Jobs
from lrcore.ui.reviews.lists import MOST_LISTED, review_list
from lrcore.ui.text import notice, refusals_shown
from lrcore.ui.upload import upload_state

OTHER_FILE = "scoring"  # the key of step 5's upload
_ONE_LINE = 22
_SWAPPED = {POSITIVE: NEGATIVE, NEGATIVE: POSITIVE}


@dataclass
class Intake:
    """A table, the user's corrections to the guesses, and the last dataset that could be made of them."""

    key: str
    table: Table | None = None
    choices: Choices = field(default_factory=Choices)
    dataset: Dataset | None = None
    changes: int = 0
    jobs: Jobs = field(default_factory=Jobs)

    def read(self, table: Table | None, t: Translator) -> Dataset | None:
        if table is not self.table:
            self.table, self.choices = table, Choices()
            self.changes += 1
        if table is None:
            self.dataset = None
            self.jobs.clear()
            return None
        with refusals_shown(t):
            self.dataset = self.jobs.value("dataset", prepare, table, self.choices, judge)
            for note in self.dataset.notes:
                notice(note, t)
        return self.dataset

    def change(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)
        self.changes += 1

    def column_box(self, role: str, t: Translator) -> None:
        """`role` is text, follow_up or label."""
        if self.table is None:
            return
        understood = self.dataset is not None and self.dataset.table is self.table
        guess = getattr(self.dataset, f"{role}_column") or NO_COLUMN if understood else None
        current = guess if getattr(self.choices, role) is None else getattr(self.choices, role)
        options = [NO_COLUMN] * (role != "text") + list(self.table.frame.columns)
        key = f"{self.key}-{role}-{self.changes}-{t.lang}"
        forgotten = {"classes": None} if role == "label" else {}
        st.selectbox(
            t(f"corpus.{role}"),
            options,
            index=options.index(current) if current in options else None,
            format_func=lambda name: name or t("corpus.none"),
            placeholder=t("load.choose"),
            key=key,
            on_change=lambda: self.change(**{role: st.session_state[key]}, **forgotten),
        )


def intake(key: str) -> Intake:
    found: Intake = st.session_state.setdefault(f"{key}-intake", Intake(key))
    return found


def paste_box(key: str, t: Translator) -> None:
    def receive() -> None:
        text = st.session_state[f"{key}-pasted"]
        # Cells copied from a spreadsheet come with tabs; anything else is one review a line.
        how = ReadOptions("utf-8") if "\t" in text else ReadOptions("utf-8", NO_SEPARATOR, NO_HEADER)
        source = Source(t("load.pasted"), text.encode(errors="replace"))
        upload_state(key).ask([source], how)

    # A new key closes the popover once its text is read.
    popover = st.popover(t("load.paste"), key=f"{key}-paste-{upload_state(key).attempts}")
    with popover, st.form(f"{key}-paste", border=False, width=480):
        st.text_area(t("load.paste_label"), key=f"{key}-pasted", height=200)
        st.form_submit_button(t("load.use_pasted"), on_click=receive, type="primary")


def rating_editor(source: Intake, dataset: Dataset, t: Translator) -> None:
    if dataset.scheme is None:
        return
    meaning = dict(dataset.scheme.classes)
    st.caption(t(f"corpus.scheme_{dataset.scheme.kind}") + " " + t("load.edit_ratings"))
    choices = {t("load.set_aside"): UNRATED}
    choices |= {t.class_name(name): name for name in (POSITIVE, NEUTRAL, NEGATIVE, *meaning.values()) if name}
    shown = {name: label for label, name in choices.items()}
    frame = source.jobs.value("examples", _rating_examples, dataset).reindex(list(meaning))
    frame.insert(0, "meaning", [shown.get(name, name) for name in meaning.values()])
    key = f"ratings-{source.changes}-{t.lang}"

    def edit() -> None:
        edits = st.session_state[key]["edited_rows"].items()
        source.change(classes=meaning | {frame.index[row]: choices[cells["meaning"]] for row, cells in edits})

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
            st.button(t("load.swap"), on_click=lambda: source.change(classes=swapped))
        own = {value: value if name else UNRATED for value, name in meaning.items()}
        if own != meaning:
            st.button(t("load.own_classes"), on_click=lambda: source.change(classes=own))
        if source.choices.classes:
            st.button(t("load.undo"), on_click=lambda: source.change(classes=None))
        if NEUTRAL in meaning.values():
            keep = source.choices.keep_neutral
            st.toggle(t("load.keep_neutral"), keep, on_change=lambda: source.change(keep_neutral=not keep))


def rows_behind(dataset: Dataset, bar: int, t: Translator) -> None:
    """The rows that one bar of the account counts."""
    classes = list(dataset.usable or [USABLE])
    name = [*classes, *dataset.set_aside][bar]
    if bar < len(classes) and dataset.reviews is not None:
        rows = dataset.review_rows[dataset.reviews.labels == dataset.reviews.classes.index(name)]
        st.text(t("load.rows_of", name=t.class_name(name)))
    else:
        rows = np.flatnonzero(dataset.status == name)
        st.text(t("load.rows_of", name=t(f"corpus.{name}")))
    listed = dataset.table.frame.iloc[rows[:MOST_LISTED]]
    cells = zip(rows[:MOST_LISTED].tolist(), listed[dataset.text_column], strict=True)
    ratings = (
        {t("load.value"): list(map(t.class_name, listed[dataset.label_column]))}
        if dataset.label_column
        else {}
    )
    review_list([dataset.texts[row] or cell for row, cell in cells], ratings, len(rows), t)


def _rating_examples(dataset: Dataset) -> pd.DataFrame:
    """For each rating, its rows and the review that best fits one line."""
    texts = pd.Series(dataset.texts, dtype=object)
    ratings = dataset.table.frame[dataset.label_column].str.strip().to_numpy()
    misfit = (texts.str.len() - _ONE_LINE).abs().where(texts != "", np.inf).groupby(ratings)
    return pd.DataFrame({"rows": misfit.size(), "example": misfit.idxmin().map(texts).str.slice(0, 200)})
