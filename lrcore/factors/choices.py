"""Carrying the user's choices over to a newer, translated or reread table, and joining two tabs' changes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import is_dataclass, replace
from typing import Any

import msgspec

from lrcore.factors.coding import JOINED_BY
from lrcore.factors.counts import holds_counts, read_weights
from lrcore.factors.design import as_asked
from lrcore.factors.outcome import likeliest_outcome, usual_levels
from lrcore.factors.project import Choices
from lrcore.factors.question import NO_WEIGHTS, Kind, Question
from lrcore.factors.scales import proposed_kind
from lrcore.messages import InputError, Message
from lrcore.tables.column import GAP, Column
from lrcore.tables.outcomes import possible_outcomes

_ABSENT = object()


def renamed(choices: Choices, names: Mapping[str, str]) -> Choices:
    """With other names for columns and values, as a sample has in another language."""

    def rename(value: Any) -> Any:
        if isinstance(value, dict):
            return {rename(key): rename(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return list(map(rename, value))
        if isinstance(value, str):
            return JOINED_BY.join(names.get(part, part) for part in value.split(JOINED_BY))
        return value

    return msgspec.convert(rename(msgspec.to_builtins(choices)), Choices)


def merged(before: Any, mine: Any, theirs: Any) -> Any:
    """Two changes to one record, joined field by field. Where both changed the same value, `mine` holds."""
    if mine == before or theirs == before:
        return theirs if mine == before else mine
    sides = before, mine, theirs
    if all(map(is_dataclass, sides)):
        return replace(mine, **merged(*map(vars, sides)))
    if not all(isinstance(each, Mapping) for each in sides):
        return mine
    values = {key: merged(*(each.get(key, _ABSENT) for each in sides)) for key in {**theirs, **mine}}
    return {key: value for key, value in values.items() if value is not _ABSENT}


def first_question(columns: Mapping[str, Column], target: str | None = None) -> Question:
    target = target or likeliest_outcome(columns)
    column = columns[target]
    return of_kind(Question(target, [column.usual_yes]), proposed_kind(column), column)


def of_kind(question: Question, kind: Kind, outcome: Column) -> Question:
    """The levels are written out, so that the page can show them and a newer table cannot move them."""
    return replace(question, kind=kind, levels=[] if kind == "binary" else usual_levels(outcome, kind))


def still_valid(question: Question | None, columns: Mapping[str, Column]) -> Question:
    """As much of the question as still fits a table that is newer, or is now read another way."""
    if question is None or question.target not in possible_outcomes(columns):
        return first_question(columns)
    outcome = columns[question.target]
    usable = [name for name, column in columns.items() if column.is_usable and name != question.target]
    counts = [name for name in usable if name == question.weights and holds_counts(columns[name])]
    question = replace(
        question,
        positive=_respelled(question.positive, outcome) or [outcome.usual_yes],
        levels=question.levels and _respelled(question.levels, outcome),
        factors=question.factors and [name for name in question.factors if name in usable],
        grouped=[name for name in question.grouped if name in usable and columns[name].numbers is not None],
        keep_gaps=[name for name in question.keep_gaps if name in usable],
        weights=question.weights if question.weights in (*counts, NO_WEIGHTS) else None,
    )
    references = {}
    for name, chosen in question.references.items():
        with suppress(InputError, KeyError):
            column = as_asked(columns[name], question, read_weights(columns, question).counts)
            references[name] = _respelled(chosen, column)
    return replace(question, references=references)


def lost_references(stored: Question | None, valid: Question) -> list[Message]:
    """The chosen references that the table no longer has."""
    return [
        Message("factor_advice.moved_reference", factor=name, levels=list(levels))
        for name, levels in (stored.references if stored else {}).items()
        if levels and name in valid.references and not valid.references[name]
    ]


def _respelled(values: Sequence[str], column: Column) -> list[str]:
    """Those that the column still has, as it now spells them."""
    return list(dict.fromkeys(column.levels[code] for code in column.codes_of(values) if code != GAP))
