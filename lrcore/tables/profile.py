"""What each column of a table is. Reviews, factors and the playground choose their roles from this."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial

import numpy as np
import pandas as pd

from lrcore.messages import InputError
from lrcore.tables.column import BLANK, Column, ColumnType, Overrule
from lrcore.tables.infer.dates import Days, export_days, holds_dates, read_days
from lrcore.tables.infer.identifiers import is_code, is_code_name, is_identifier
from lrcore.tables.infer.levels import with_levels
from lrcore.tables.infer.recent_dates import NO_DAY
from lrcore.tables.infer.values import file_decimal_mark, read_values
from lrcore.tables.table import Table

_SAMPLE_ROWS, _SAMPLE_RUN = 400, 20
_FEWEST_UNMARKED = 10


class Profile(Mapping[str, Column]):
    """A column is read when it is first asked for, so a large table costs only what is used of it."""

    # Mapping would compare every column, and so read them all.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, table: Table, overrules: Mapping[str, Overrule] | None = None) -> None:
        self.table, self.overrules = table, dict(overrules or {})
        self._columns: dict[str, Column] = {}
        self._decimal_mark = cache(partial(file_decimal_mark, table))
        if unknown := [name for name in self.overrules if name not in self]:
            raise InputError("corpus.no_such_column", column=unknown[0], columns=list(self)[:50])

    @classmethod
    def read(cls, table: Table, overrules: Mapping[str, Overrule] | None = None) -> "Profile":
        """With every column read now, as a background job should leave it."""
        profile = cls(table, overrules)
        list(profile.values())
        return profile

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            overrule = self.overrules.get(name, Overrule())
            column = with_levels(read_values(self.table, name, overrule, self._decimal_mark), overrule)
            self._columns[name] = _typed(column, overrule, self.holds_dates(name))
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.table.frame.columns)

    def __len__(self) -> int:
        return self.table.frame.shape[1]

    def __contains__(self, name: object) -> bool:
        return name in self.table.frame.columns

    @cached_property
    def sample(self) -> pd.DataFrame:
        """Runs of rows from all over the table. Picking single rows would make Arrow join its chunks."""
        frame = self.table.frame
        starts = range(0, len(frame), max(_SAMPLE_RUN, len(frame) * _SAMPLE_RUN // _SAMPLE_ROWS))
        return pd.concat([frame.iloc[start : start + _SAMPLE_RUN] for start in starts])

    def holds_dates(self, name: str) -> bool:
        return not is_code_name(name) and holds_dates(self.sample[name])

    def days(self, name: str) -> Days:
        """Each file may have its own order of day and month. One that leaves it open follows the rest."""
        cells, exported = self.table.frame[name], export_days(self.table.frame.drop(columns=name))
        together = cache(partial(read_days, cells, exported))
        if self.table.origins is None:
            return together()
        days = np.full(len(cells), NO_DAY)
        for rows in map(np.asarray, cells.groupby(self.table.origins).indices.values()):
            try:
                days[rows] = read_days(cells.take(rows), None if exported is None else exported[rows])
            except InputError:
                days[rows] = together()[rows]
        return days


def _typed(column: Column, overrule: Overrule, has_dates: bool) -> Column:
    if column.is_number and not overrule.kind and (has_dates or (column.levels and is_code(column))):
        column = replace(column, is_number=False)
    return replace(column, type="date" if has_dates and not overrule.kind else _type(column))


def _type(column: Column) -> ColumnType:
    filled, blanks = int((~column.missing).sum()), column.cells.isna()
    if not filled:
        return "empty"
    # One value and a stray blank or two is a constant. With more blanks, it is a mark.
    is_stray = BLANK in column.levels and blanks.sum() < min(_FEWEST_UNMARKED, 0.05 * len(blanks))
    if len(column.levels) == 1 or is_stray:
        return "constant"
    if is_identifier(column):
        return "identifier"
    if column.numbers is None and (not column.levels or len(column.levels) > max(filled / 2, 5)):
        return "text"
    return "number" if column.is_number else "category"
