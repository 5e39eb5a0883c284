"""Carrying a project's column choices over to its next export."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from lrcore.messages import InputError, Message
from lrcore.reviews.corpus.dataset import NO_COLUMN, Choices, Dataset, prepare
from lrcore.sentiment.starter import judge
from lrcore.tables.names import plain_name, unused_name
from lrcore.tables.table import Table

ROLES = ("text", "follow_up", "label", "date", "group")


def read_alone(table: Table, choices: Choices) -> Dataset:
    try:
        return prepare(table, choices, judge)
    except InputError as error:
        raise InputError("project.in_file", name=table.name, problem=error.as_message()) from None


def read_like(known: Sequence[str], chosen: Choices, table: Table, choices: Choices) -> Dataset:
    """The new file under the project's `known` column names, even where it calls its review otherwise."""
    ours = {plain_name(name): name for name in known}
    names = {name: name for name in table.frame.columns}
    for name in names:
        if (same := ours.get(plain_name(name), name)) not in names.values():
            names[name] = same
    theirs = {new: old for old, new in names.items()}
    wanted = {role: getattr(chosen, role) for role in ROLES}
    given: dict[str, Any] = {
        role: getattr(choices, role) or (name and theirs.get(name)) for role, name in wanted.items()
    }
    meaning = choices if choices.positive else replace(chosen, positive=None)
    new, notes = read_alone(table, replace(meaning, **given)), []
    for role, name in wanted.items():
        found = getattr(new, f"{role}_column")
        if name and found and names[found] != name:
            if name in theirs:
                names[theirs[name]] = unused_name(name, [*theirs, *ours.values()])
            names[found] = name
            notes.append(Message("project.read_as", theirs=found, ours=name))
    columns: dict[str, Any] = {f"{role}_column": names.get(getattr(new, f"{role}_column")) for role in ROLES}
    renamed = replace(table, frame=table.frame.rename(columns=names), notes=(*table.notes, *notes))
    return replace(new, table=renamed, **columns)


def changed_choices(known: pd.DataFrame, chosen: Choices, table: Table, choices: Choices) -> dict[str, Any]:
    """Naming another of the project's columns, though the file has the usual one, changes the choice."""
    ours, theirs = ({plain_name(name): name for name in each.columns} for each in (known, table.frame))
    changes: dict[str, Any] = {
        name: True for name in ("keep_neutral", "count_copies") if getattr(choices, name)
    }
    for role in ROLES:
        named, usual = getattr(choices, role), getattr(chosen, role) or None
        column = named and ours.get(plain_name(named))
        if column not in (None, usual) and (not usual or plain_name(usual) in theirs):
            changes[role] = column
    # For a file with other reviews, new meanings would silently turn the earlier ratings round.
    if choices.positive and ("label" in changes or _is_repeated(known, table, chosen.text)):
        changes |= {"positive": choices.positive, "classes": None}
    return changes


def _is_repeated(known: pd.DataFrame, table: Table, text: str | None) -> bool:
    return text in table.frame and bool(table.frame[text].isin(known[text]).all())


def pinned(dataset: Dataset) -> Choices:
    """A column that was found stays chosen. One that was not is looked for again in later exports."""
    found = {role: name for role in ROLES if (name := getattr(dataset, f"{role}_column"))}
    return replace(dataset.choices, **found)


def with_new_columns(chosen: Choices, new: Dataset, given: Choices) -> Choices:
    """A column that was named, or found, for a role that the project has not yet filled."""
    named = [role for role in ROLES if getattr(given, role) and not getattr(chosen, role)]
    roles = [role for role in ROLES if role in named or getattr(chosen, role) is None]
    chosen = replace(chosen, **{role: getattr(new, f"{role}_column") for role in roles})
    return replace(chosen, positive=given.positive, classes=None) if "label" in named else chosen


def still_there(chosen: Choices, frame: pd.DataFrame) -> Choices:
    """The only export that had a chosen column may have been removed."""
    gone: dict[str, Any] = {
        role: None for role in ROLES if getattr(chosen, role) not in (NO_COLUMN, *frame.columns)
    }
    if "label" in gone and chosen.label:
        gone["positive"] = None
    return replace(chosen, **gone)
