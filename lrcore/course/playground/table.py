"""Points from the user's own table, whose columns are read as on the factors page."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lrcore.course.playground.points import LARGEST, Sample
from lrcore.course.toydata import Points
from lrcore.messages import InputError, Message
from lrcore.tables.column import GAP, MOST_LEVELS, Column, Overrule
from lrcore.tables.outcomes import possible_outcomes
from lrcore.tables.profile import Profile
from lrcore.tables.table import Layout, Table

MAX_ROWS = 800
MIN_PER_CLASS = 4


@dataclass(frozen=True, eq=False)
class OwnTable:
    """`axes` and `labels` name the columns that can be those, each with the likeliest first."""

    name: str
    rows: int
    layout: Layout
    columns: Profile
    axes: list[str]
    labels: list[str]


def survey(table: Table, overrules: Mapping[str, Overrule] | None = None) -> OwnTable:
    columns = Profile(table, overrules)
    axes = [name for name, column in columns.items() if _is_axis(column)]
    axes.sort(key=lambda name: len(columns[name].levels) == 2)
    has_label = any(len(column.levels) > 1 for column in columns.values())
    labels = [name for name in possible_outcomes(columns) if len(set(axes) - {name}) > 1] if has_label else []
    return OwnTable(table.name, len(table.frame), table.layout, columns, axes, labels)


def _is_axis(column: Column) -> bool:
    return column.is_informative and (column.is_number or set(column.levels) == {"0", "1"})


def require_drawable(table: OwnTable) -> None:
    if not table.labels:
        if fault := next(filter(None, (column.fault for column in table.columns.values())), None):
            raise InputError(fault.code, **fault.values)
        raise InputError("playground.needs_columns", most=MOST_LEVELS)


def sample_of(table: OwnTable, label: str, positive: str, across: str, up: str, seed: int) -> Sample:
    """`positive` against every other label. A quarter of each class is kept for testing."""
    levels, codes = table.columns[label].levels, table.columns[label].categories()
    X = np.column_stack([table.columns[name].measurements() for name in (across, up)])
    complete = (np.abs(X) <= LARGEST).all(axis=1) & (codes != GAP)
    X, y = X[complete], (codes[complete] == levels.index(positive)).astype(float)
    if min(np.sum(y == 0), np.sum(y == 1)) < MIN_PER_CLASS:
        raise InputError("playground.needs_rows", least=MIN_PER_CLASS)

    random, train, test = np.random.default_rng(seed), [], []
    for value in (0, 1):
        rows = random.permutation(np.flatnonzero(y == value))
        rows = rows[: max(MIN_PER_CLASS, len(rows) * MAX_ROWS // len(y))]
        test += list(rows[: len(rows) // 4])
        train += list(rows[len(rows) // 4 :])

    notes = [note for name in (label, across, up) for note in table.columns[name].notes]
    notes += filter(None, (column.fault for column in table.columns.values()))
    if not complete.all():
        notes.append(Message("playground.rows_skipped", rows=int(np.sum(~complete))))
    if len(train) + len(test) < len(y):
        notes.append(Message("playground.rows_sampled", used=len(train) + len(test), rows=len(y)))
    others = [level for level in levels if level != positive]
    classes = (others[0] if len(others) == 1 else f"≠ {positive}", positive)
    return Sample(Points(X[train], y[train]), Points(X[test], y[test]), (across, up), classes, tuple(notes))
