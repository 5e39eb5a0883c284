"""The table in use on the factors page, with the user's choices for it. Both are kept on the desk."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import streamlit as st

from lrcore.factors.answer import Results, answer_to
from lrcore.factors.columns import Columns, read_columns
from lrcore.factors.interaction import Interaction, interaction
from lrcore.factors.question import Question
from lrcore.factors.sample import SAMPLES
from lrcore.factors.scoring import ScoredTable, score_table
from lrcore.i18n import Translator, catalogue
from lrcore.tables.table import Table
from lrcore.ui.controls import Widget, shown
from lrcore.ui.desk import desk
from lrcore.ui.factors.choices import Preferences, Threshold, renamed, still_valid
from lrcore.ui.factors.stored import StoredTable
from lrcore.ui.jobs import jobs
from lrcore.ui.text import plain, refusals_shown

FIRST, SECOND = StoredTable("factors-table"), StoredTable("factors-second")
OWN = "own"
_SAMPLE = "factors-sample"


@dataclass(frozen=True, eq=False)
class Study:
    source: str  # OWN, or the name of a sample
    table: Table
    columns: Columns
    choices: Preferences
    t: Translator

    @property
    def has_outcome(self) -> bool:
        return any(len(column.levels) > 1 for column in self.columns.values())

    @cached_property
    def question(self) -> Question:
        return still_valid(self.choices.question, self.columns)

    def answer(self) -> Results:
        return jobs().value("factors-answer", answer_to, self.question, self.columns)

    def interaction(self, answer: Results) -> Interaction | None:
        first, second = self.shown_factor(answer), self.choices.split_by
        if second == first or second not in answer.design.places:
            return None
        return jobs().value("factors-interaction", interaction, answer.design, first, second)

    def shown_factor(self, answer: Results) -> str:
        chosen = self.choices.factor
        return chosen if chosen in answer.design.places else answer.analysis.strongest_first[0]

    def scored(self, answer: Results, table: Table) -> ScoredTable:
        return jobs().value("factors-scored", score_table, answer.analysis, table, self.choices.overrules)

    def change(self, **changes: Any) -> None:
        """Starts from the desk, where another tab may have changed something else."""
        desk().put(_entry(self.source), replace(_choices(self.source, self.table, self.t), **changes))

    def ask(self, question: Question) -> None:
        """A threshold belongs to the outcome that it was set for."""
        before = self.question
        is_same = (question.target, list(question.positive)) == (before.target, list(before.positive))
        self.change(question=question, **({} if is_same else {"threshold": Threshold()}))

    def control(
        self, widget: Widget, label: str, name: str, value: Any, on_change: Callable[[Any], None], **look: Any
    ) -> None:
        shown(widget, label, value, f"factors-{name}", on_change, **look)

    def choice(self, widget: Widget, label: str, name: str, **look: Any) -> None:
        """A control for one field of the choices."""
        value = look.pop("value", getattr(self.choices, name))
        self.control(widget, label, name, value, lambda chosen: self.change(**{name: chosen}), **look)


def choose_table(t: Translator) -> Study:
    FIRST.receive(t)
    table = None
    if FIRST.label:
        about = st.container(gap=None)
        with about, refusals_shown(t):
            if table := FIRST.table():
                st.caption(plain(t("factors.kept", name=table.name, rows=len(table.frame))))
        about.button(t("factors.remove"), icon=":material/delete:", type="tertiary", on_click=_remove)
    source = OWN if table else _choose_sample(t)
    table = table or jobs().value(_SAMPLE, _sample, source, t)
    choices = _choices(source, table, t)
    columns = jobs().value("factors-columns", read_columns, table, choices.overrules)
    return Study(source, table, columns, choices, t)


def _choose_sample(t: Translator) -> str:
    name = desk().get(_SAMPLE, str, next(iter(SAMPLES)))
    shown(
        st.pills,
        t("factors.sample"),
        name,
        _SAMPLE,
        lambda chosen: desk().put(_SAMPLE, chosen),
        options=list(SAMPLES),
        format_func=lambda each: t(f"factor_samples.{each}"),
        required=True,
        help=t(f"factors.about_{name}"),
    )
    return name


def _sample(name: str, t: Translator) -> Table:
    return SAMPLES[name](lambda word: t(f"factor_samples.{word}"))


def _entry(source: str) -> str:
    return f"factors-choices-{source}"


def _choices(source: str, table: Table, t: Translator) -> Preferences:
    """A newer table with the same columns takes over the choices. Any other starts afresh."""
    choices, columns = desk().get(_entry(source), Preferences, Preferences()), list(table.frame.columns)
    if source != OWN:
        words = catalogue("factor_samples").values()
        choices = renamed(choices, {word: entry[t.lang] for entry in words for word in entry.values()})
    if set(choices.columns) == set(columns):
        return choices
    return Preferences(columns, per_sd=choices.per_sd, view=choices.view)


def _remove() -> None:
    """The choices hold names and values from the table, and the jobs hold all of it."""
    FIRST.remove()
    SECOND.remove()
    desk().drop(_entry(OWN))
    jobs().drop(*(name for name in list(jobs()) if name.startswith(("factors-", "download-factors-"))))
