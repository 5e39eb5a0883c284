"""Everything that the user has chosen on the factors page, as one record that the desk keeps."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from lrcore.evaluation.decisions import cheapest_threshold
from lrcore.factors.coding import JOINED_BY
from lrcore.factors.columns import GAP, Columns, possible_outcomes
from lrcore.factors.design import as_asked
from lrcore.factors.outcome import holds_counts
from lrcore.factors.question import NO_WEIGHTS, Question
from lrcore.factors.validation import HeldOut
from lrcore.messages import InputError
from lrcore.tables.infer.values import Overrule


@dataclass(frozen=True)
class Threshold:
    way: str = "slider"  # or costs
    value: float = 0.5
    false_positive: float = 1.0
    false_negative: float = 1.0

    def on(self, held_out: Callable[[], HeldOut]) -> float:
        if self.way == "slider":
            return self.value
        cases = held_out()
        return cheapest_threshold(cases.y, cases.probabilities, self.false_positive, self.false_negative)


@dataclass(frozen=True)
class Preferences:
    columns: list[str] = field(default_factory=list)  # of the table that they were made for
    question: Question | None = None  # None until the user changes the guess
    overrules: dict[str, Overrule] = field(default_factory=dict)
    threshold: Threshold = Threshold()
    per_sd: bool = True
    view: str = "ratios"
    factor: str | None = None  # whose curve is shown
    split_by: str | None = None  # the second factor of an interaction
    predicting: str = "case"  # or table
    case: dict[str, float | str] = field(default_factory=dict)


def renamed(choices: Preferences, names: Mapping[str, str]) -> Preferences:
    """With other names for columns and values, as a sample has in another language."""

    def rename(value: Any) -> Any:
        if isinstance(value, dict):
            return {rename(key): rename(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return list(map(rename, value))
        if isinstance(value, str):
            return JOINED_BY.join(names.get(part, part) for part in value.split(JOINED_BY))
        return value

    return msgspec.convert(rename(msgspec.to_builtins(choices)), Preferences)


def first_question(columns: Columns, target: str | None = None) -> Question:
    target = target or possible_outcomes(columns)[0]
    return Question(target, [columns[target].usual_yes])


def still_valid(question: Question | None, columns: Columns) -> Question:
    """As much of the question as still fits a table that is newer, or is now read another way."""
    if question is None or question.target not in possible_outcomes(columns):
        return first_question(columns)
    outcome = columns[question.target]
    usable = [name for name, column in columns.items() if column.is_usable and name != question.target]
    counts = [name for name in usable if name == question.weights and holds_counts(columns[name])]
    positive = [outcome.levels[code] for code in outcome.codes_of(question.positive) if code != GAP]
    question = Question(
        question.target,
        list(dict.fromkeys(positive)) or [outcome.usual_yes],
        question.factors and [name for name in question.factors if name in usable],
        question.references,
        [name for name in question.grouped if name in usable and columns[name].numbers is not None],
        [name for name in question.keep_gaps if name in usable],
        question.weights if question.weights in (*counts, NO_WEIGHTS) else None,
    )
    references = {}
    for name, levels in question.references.items():
        with suppress(InputError, KeyError):
            column = as_asked(columns[name], question)
            references[name] = [level for level in levels if level in column.levels]
    return replace(question, references=references)
