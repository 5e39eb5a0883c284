"""Carrying a project's column choices over to its next export."""

from dataclasses import replace
from typing import Any

from lrcore.messages import InputError, Message
from lrcore.reviews.corpus.dataset import Choices, Dataset, prepare
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE
from lrcore.sentiment.starter import judge
from lrcore.tables.names import plain_name, unused_name
from lrcore.tables.table import Table

ROLES = ("text", "follow_up", "label", "date", "group")


def read_alone(table: Table, choices: Choices) -> Dataset:
    try:
        return prepare(table, choices, judge)
    except InputError as error:
        raise InputError("project.in_file", name=table.name, problem=error.as_message()) from None


def read_like(known: Dataset, table: Table, choices: Choices) -> Dataset:
    """The new file under the project's column names, even where it calls its review or rating otherwise."""
    ours = {plain_name(name): name for name in known.table.frame.columns}
    names = {name: name for name in table.frame.columns}
    for name in names:
        if (same := ours.get(plain_name(name), name)) not in names.values():
            names[name] = same
    theirs = {new: old for old, new in names.items()}
    wanted = {role: getattr(known.choices, role) for role in ROLES} | {
        role: name for role in ROLES if (name := getattr(known, f"{role}_column"))
    }
    given: dict[str, Any] = {
        role: getattr(choices, role) or (name and theirs.get(name)) for role, name in wanted.items()
    }
    meaning = choices if choices.positive else replace(known.choices, positive=None)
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


def changed_choices(known: Dataset, table: Table, choices: Choices) -> dict[str, Any]:
    """Naming another of the project's columns, though the file has the usual one, changes the choice."""
    ours, theirs = ({plain_name(name): name for name in each.frame.columns} for each in (known.table, table))
    changes: dict[str, Any] = {
        name: True for name in ("keep_neutral", "count_copies") if getattr(choices, name)
    }
    for role in ROLES:
        named, usual = getattr(choices, role), getattr(known, f"{role}_column")
        column = named and ours.get(plain_name(named))
        if column not in (None, usual) and (not usual or plain_name(usual) in theirs):
            changes[role] = column
    # For a file with other reviews, new meanings would silently turn the earlier ratings round.
    if choices.positive and ("label" in changes or _is_repeated(known, table)):
        changes |= {"positive": choices.positive, "classes": None}
    return changes


def _is_repeated(known: Dataset, table: Table) -> bool:
    texts = table.frame.get(known.text_column)
    return texts is not None and bool(texts.isin(known.table.frame[known.text_column]).all())


def pinned(dataset: Dataset) -> Choices:
    """A column that was found stays chosen. One that was not is looked for again in later exports."""
    found = {role: name for role in ROLES if (name := getattr(dataset, f"{role}_column"))}
    return replace(dataset.choices, **found)


def with_new_columns(chosen: Choices, new: Dataset, given: Choices) -> Choices:
    """A column named for a role that the project has not yet filled."""
    roles = [role for role in ROLES if getattr(given, role) and not getattr(chosen, role)]
    chosen = replace(chosen, **{role: getattr(new, f"{role}_column") for role in roles})
    return replace(chosen, positive=given.positive, classes=None) if "label" in roles else chosen


def require_one_scale(together: Dataset, parts: tuple[Dataset, Dataset]) -> None:
    """Stars out of five beside marks out of ten, or beside 0 and 1, would turn praise into complaints."""
    for part in parts:
        if part.scheme and together.scheme and not (part is parts[1] and together.choices.positive):
            for value, meaning in part.scheme.classes.items():
                if {meaning, together.scheme.classes.get(value)} == {NEGATIVE, POSITIVE}:
                    raise InputError("project.other_scale", name=parts[1].table.name, value=value)
