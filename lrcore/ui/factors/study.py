"""A factor project at one revision, with its table. Its results are shared by all tabs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lrcore.evaluation.decisions import cheapest_threshold
from lrcore.factors.advice import Advice
from lrcore.factors.answer import Results, answer_to
from lrcore.factors.boxes import with_boxes
from lrcore.factors.choices import merged, renamed, still_valid
from lrcore.factors.interaction import Interaction, interaction
from lrcore.factors.naming import Label, labelled
from lrcore.factors.project import Choices, FactorProject, State, StoredTable, Threshold
from lrcore.factors.question import Question
from lrcore.factors.sample import SAMPLES
from lrcore.factors.scoring import ScoredTable, score_table
from lrcore.i18n import Translator, catalogue
from lrcore.messages import InputError
from lrcore.store import documents
from lrcore.store.document import Draft
from lrcore.tables.column import Column, Overrule
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table
from lrcore.ui.controls import Widget, stored_control
from lrcore.ui.jobs import Jobs, Recent, jobs
from lrcore.ui.text import refusal_deferred

_results = Recent(4)


@dataclass(frozen=True, eq=False)
class Study:
    project: FactorProject
    state: State
    sample: str | None  # its name, unless the table is the user's own
    t: Translator

    @property
    def jobs(self) -> Jobs:
        return _results.of(self.project.id)

    @cached_property
    def table(self) -> Table:
        if self.sample:
            return self.jobs.value("table", _sample_table, self.sample, self.t)
        return self.jobs.value("table", self.project.read, self.state.table)

    @property
    def second(self) -> Table | None:
        return self.jobs.value("second", self.project.read, self.state.second) if self.state.second else None

    @cached_property
    def choices(self) -> Choices:
        return self._translated(self.state.choices)

    @cached_property
    def overrules(self) -> dict[str, Overrule]:
        """Read with another header row, the table may have lost a column."""
        return {name: each for name, each in self.choices.overrules.items() if name in self.table.frame}

    @cached_property
    def profile(self) -> Profile:
        return self.jobs.value("profile", Profile.read, self.table, self.overrules)

    @cached_property
    def columns(self) -> Mapping[str, Column]:
        return self.jobs.value("columns", with_boxes, self.profile)

    @property
    def has_outcome(self) -> bool:
        return any(len(column.levels) > 1 for column in self.columns.values())

    @cached_property
    def question(self) -> Question:
        return still_valid(self.choices.question, self.columns)

    def answer(self) -> Results:
        answer = self.jobs.value("answer", answer_to, self.question, self.columns)
        return self.jobs.value("labelled", _labelled, answer, self.choices.labels)

    def interaction(self, answer: Results) -> Interaction | None:
        """It stays chosen while other factors are looked at."""
        first, second = self.choices.split_factor or self.shown_factor(answer), self.choices.split_by
        if second == first or not {first, second} <= answer.design.places.keys():
            return None
        return self.jobs.value(
            "interaction", interaction, answer.design, first, second, self.equation(answer)
        )

    def equation(self, answer: Results) -> int:
        """Of an unordered outcome's levels, the one that is predicted and ranked by."""
        outcome = answer.design.outcome
        return next((at for at in outcome.equations if outcome.compared_level(at) == self.choices.level), 0)

    def shown_factor(self, answer: Results) -> str:
        chosen = self.choices.factor
        return chosen if chosen in answer.design.places else answer.analysis.strongest_first[0]

    def scored(self, answer: Results, table: Table) -> ScoredTable:
        return self.jobs.value(
            "scored", score_table, answer.original.analysis, table, self.overrules, self.equation(answer)
        )

    def threshold(self, answer: Results) -> float:
        chosen = self.choices.threshold
        if chosen.way == "slider":
            return chosen.value
        return cheapest_threshold(*answer.held_out.event(), chosen.false_positive, chosen.false_negative)

    @contextmanager
    def changing(self) -> Iterator[Draft[State]]:
        if self.sample and not self.project.exists:
            with documents.locked(documents.SAMPLES):
                if not self.project.exists:
                    with documents.building(self.project, self.sample):
                        pass
        with self.project.changing() as draft:
            yield draft

    def change(self, **changes: Any) -> None:
        """For callbacks. Writes only what differs from this tab's values: another may have set the rest."""
        with refusal_deferred(), self.changing() as draft:
            shown, stored = self.choices, self._translated(draft.state.choices)
            if "question" in changes:
                shown = replace(shown, question=self.question)
                stored = replace(stored, question=still_valid(stored.question, self.columns))
            draft.update(choices=merged(shown, replace(shown, **changes), stored))

    def ask(self, question: Question) -> None:
        """A threshold belongs to the outcome that it was set for."""
        before = self.question
        if (question.target, list(question.positive)) == (before.target, list(before.positive)):
            self.change(question=question)
            return
        with refusal_deferred(), self.changing() as draft:
            stored = self._translated(draft.state.choices)
            draft.update(choices=replace(stored, question=question, threshold=Threshold()))

    def control(
        self, widget: Widget, label: str, name: str, value: Any, on_change: Callable[[Any], None], **look: Any
    ) -> None:
        stored_control(widget, label, value, f"factors-{name}", on_change, **look)

    def choice(self, widget: Widget, label: str, name: str, **look: Any) -> None:
        """A control for one field of the choices."""
        value = look.pop("value", getattr(self.choices, name))
        self.control(widget, label, name, value, lambda chosen: self.change(**{name: chosen}), **look)

    def _translated(self, choices: Choices) -> Choices:
        """A sample's choices may have been made in the other language."""
        if not self.sample:
            return choices
        words = catalogue("factor_samples").values()
        return renamed(choices, {word: entry[self.t.lang] for entry in words for word in entry.values()})


def already_read(project: FactorProject, name: str, stored: StoredTable | None, table: Table) -> None:
    """An upload was read in order to accept it. That reading serves as the "table" or the "second"."""
    _results.of(project.id).start(name, lambda *_: table, stored)


def forget(project: FactorProject) -> None:
    """Nothing of a deleted table stays in memory."""
    _results.drop(project.id)
    jobs().drop(*(name for name in list(jobs()) if name.startswith("download-factors-")))


def _labelled(answer: Results, labels: Mapping[str, Label]) -> Results:
    """Labels that clash are set aside, so that the page can still show where to change them."""
    try:
        return labelled(answer, labels, round_steps=True)
    except InputError as error:
        plain = labelled(answer, {}, round_steps=True)
        return replace(plain, warnings=[Advice(error.as_message()), *plain.warnings])


def _sample_table(name: str, t: Translator) -> Table:
    return SAMPLES[name](lambda word: t(f"factor_samples.{word}"))
