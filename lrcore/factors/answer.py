"""A question about a table, and everything that is found out about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lrcore.factors import advice, checks
from lrcore.factors.advice import Advice
from lrcore.factors.analysis import Regression, analyse
from lrcore.factors.design import Design, build_design
from lrcore.factors.model import ChiSquare
from lrcore.factors.question import Question
from lrcore.factors.selection import Selection, select, selected_design
from lrcore.factors.validation import HeldOut, cross_validate
from lrcore.messages import Message
from lrcore.tables.column import Column


@dataclass(frozen=True, eq=False)
class Results:
    analysis: Regression
    straightness: dict[str, ChiSquare]
    nonlinear: list[str]  # the numbers whose effect is clearly not straight
    misleading: list[str]  # those of them that no straight line sums up
    parallel_lines: checks.ParallelLines | None
    warnings: list[Advice]
    decisions: list[Advice]
    candidates: Regression  # of all factors, before any selection
    selection: Selection | None
    unlabelled: "Results | None" = None

    @property
    def original(self) -> "Results":
        """With the table's own names, which questions and second tables use."""
        return self.unlabelled or self

    def column_name(self, factor: str) -> str:
        """The table's name for a factor that may bear a label."""
        places = self.candidates.design.places, self.original.candidates.design.places
        return dict(zip(*places, strict=True))[factor]

    @property
    def design(self) -> Design:
        return self.analysis.design

    @property
    def not_parallel(self) -> list[str]:
        return self.parallel_lines.suspects if self.parallel_lines else []

    @property
    def reading_notes(self) -> list[Message]:
        """How doubtful cells were read, in the columns that are used."""
        outcome, factors = self.design.outcome, self.candidates.design.factors
        columns = (outcome.column, outcome.weights, *(factor.column for factor in factors))
        return [note for column in columns if column for note in column.notes]

    @cached_property
    def held_out(self) -> HeldOut:
        return cross_validate(self.candidates.design, self.selection)


def answer_to(question: Question, columns: Mapping[str, Column]) -> Results:
    design, selection = build_design(columns, question), None
    analysis = candidates = analyse(design)
    if question.selection != "none":
        selection = select(design, question.selection, question.selection_p)
        analysis = analyse(selected_design(design, selection))
    straightness = checks.straightness(analysis)
    nonlinear = checks.nonlinear(straightness)
    misleading = [
        name for name in nonlinear if checks.is_misleading(straightness[name], _line(analysis, name))
    ]
    parallel = checks.parallel_lines(analysis)
    warnings = advice.warnings(analysis, design, question, misleading, parallel.suspects if parallel else [])
    decisions = advice.decisions(design, question)
    return Results(
        analysis, straightness, nonlinear, misleading, parallel, warnings, decisions, candidates, selection
    )


def _line(analysis: Regression, name: str) -> ChiSquare:
    return analysis.model.wald_test(analysis.design.places[name][:1])
