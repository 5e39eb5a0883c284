"""A second table, scored with the fitted model: who is likely to leave?"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from lrcore.factors.analysis import Regression
from lrcore.factors.coding import Category, Factor, Number
from lrcore.factors.groups import group_codes
from lrcore.factors.what_if import contribution
from lrcore.messages import InputError, Message
from lrcore.numerics.links import Array
from lrcore.tables.column import GAP, Column, Overrule
from lrcore.tables.infer.spellings import matching
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class ScoredTable:
    """A factor that is unknown in a row counts as average there. With none known, the probability is NaN."""

    table: Table
    probabilities: Array
    notes: dict[int, list[Message]]  # by row

    @property
    def likeliest_first(self) -> NDArray[np.intp]:
        return np.argsort(-self.probabilities, kind="stable")


def score_table(
    analysis: Regression, table: Table, overrules: Mapping[str, Overrule] | None = None
) -> ScoredTable:
    """`overrules` are those of the first table."""
    scores = np.full(len(table.frame), analysis.model.best.beta[0])
    any_known = np.zeros(len(scores), bool)
    notes: dict[int, list[Message]] = defaultdict(list)
    for factor, name in zip(analysis.design.factors, _matching_names(analysis, table), strict=True):
        own = replace(table, frame=table.frame[[name]])
        values, known, remarks = _read(factor, own, (overrules or {}).get(factor.name, Overrule()))
        scores[known] += contribution(analysis, factor, values[known])
        any_known |= known
        for row, remark in remarks.items():
            notes[row].append(remark)
    return ScoredTable(table, np.where(any_known, expit(scores), np.nan), dict(notes))


def _matching_names(analysis: Regression, table: Table) -> list[str]:
    names = [matching(name, table.frame.columns) for name in analysis.design.places]
    if absent := [name for name in names if name not in table.frame.columns]:
        raise InputError("factors.columns_absent", name=table.name, columns=absent)
    return names


def _read(
    factor: Factor, table: Table, overrule: Overrule
) -> tuple[Array, NDArray[np.bool_], dict[int, Message]]:
    """The factor's value in each row, whether the model knows it, and remarks by row."""
    column, cells = factor.column, table.frame.iloc[:, 0].astype("str").fillna("").str.strip()
    is_gap = cells.isin(["", *column.gaps]).to_numpy()

    def remarks(code: str, rows: NDArray[np.bool_], **values: object) -> dict[int, Message]:
        said = {
            cell: Message(code, factor=factor.name, cell=cell[:40], **values) for cell in cells[rows].unique()
        }
        return dict(zip(np.flatnonzero(rows).tolist(), map(said.__getitem__, cells[rows]), strict=True))

    found: dict[int, Message] = {}
    if isinstance(factor, Number):
        values = _numbers(column, table, cells, overrule)
        known = ~np.isnan(values) | (factor.keeps_gaps & is_gap)
        low, high = np.nanmin(factor.values), np.nanmax(factor.values)
        found = remarks("factors.note_outside", (values < low) | (values > high), low=low, high=high)
    else:
        codes = _codes(factor, cells.mask(is_gap, ""), lambda: _numbers(column, table, cells, overrule))
        values = np.where(codes == GAP, np.nan, factor.places[codes])
        known = ~np.isnan(values)
    strange = "factors.note_not_a_number" if isinstance(factor, Number) else "factors.note_unseen"
    return (
        values,
        known,
        found | remarks("factors.note_gap", ~known & is_gap) | remarks(strange, ~known & ~is_gap),
    )


def _codes(factor: Category, cells: pd.Series, numbers: Callable[[], Array]) -> NDArray[np.int8]:
    rows, distinct = pd.factorize(cells)
    codes = factor.column.codes_of(distinct.tolist())[rows]
    if factor.column.edges is None:
        return codes
    return np.where(codes == GAP, group_codes(numbers(), factor.column.edges), codes)


def _numbers(column: Column, table: Table, cells: pd.Series, overrule: Overrule) -> Array:
    """A cell that is also in the first table is read as it was there: a short table gives fewer clues."""
    [name] = table.frame.columns
    second = Profile(table, {name: Overrule(overrule.kind or "numbers", column.gaps)})[name]
    first = pd.Series(column.measurements(), column.cells)
    same = cells.map(first[~first.index.duplicated()]).to_numpy(float)
    return np.where(np.isnan(same), second.measurements(), same)
