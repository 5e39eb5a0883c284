"""A second table, scored with the fitted model: who is likely to leave?"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.factors.analysis import Regression
from lrcore.factors.boxes import Box
from lrcore.factors.coding import Factor, Number
from lrcore.factors.groups import group_codes
from lrcore.factors.what_if import contribution
from lrcore.messages import InputError, Message
from lrcore.numerics.links import Array
from lrcore.tables.column import BLANK, GAP, Column, Overrule
from lrcore.tables.infer.gaps import GAPS, GAPS_AMONG_NUMBERS
from lrcore.tables.infer.spellings import NO, matching, normalise
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class ScoredTable:
    """A factor that is unknown in a row counts as average there. With none known, the probability is NaN."""

    table: Table
    by_level: Array  # (rows, levels)
    equation: int
    probabilities: Array  # of that equation's event
    notes: dict[int, list[Message]]  # by row

    @property
    def likeliest_first(self) -> NDArray[np.intp]:
        return np.argsort(-self.probabilities, kind="stable")


def score_table(
    analysis: Regression, table: Table, overrules: Mapping[str, Overrule] | None = None, equation: int = 0
) -> ScoredTable:
    """`overrules` are those of the first table."""
    scores = np.tile(analysis.model.weights[:, :1], len(table.frame))
    any_known = np.zeros(len(table.frame), bool)
    notes: dict[int, list[Message]] = defaultdict(list)
    for factor, name in zip(analysis.design.factors, _matching_names(analysis, table), strict=True):
        own = replace(table, frame=table.frame[[name]])
        values, known, remarks = _read(factor, own, (overrules or {}).get(factor.name, Overrule()))
        scores[:, known] += contribution(analysis, factor, values[known])
        any_known |= known
        for row, remark in remarks:
            notes[row].append(remark)
    by_level = np.where(any_known, analysis.model.likelihood.chances(scores), np.nan).T
    event = by_level[:, analysis.design.outcome.events[equation]].sum(axis=1)
    return ScoredTable(table, by_level, equation, event, dict(notes))


def _matching_names(analysis: Regression, table: Table) -> list[str]:
    columns = [factor.column for factor in analysis.design.factors]
    names = [
        matching(each.heading if isinstance(each, Box) else each.name, table.frame.columns)
        for each in columns
    ]
    if absent := [name for name in dict.fromkeys(names) if name not in table.frame.columns]:
        raise InputError("factor_advice.columns_absent", name=table.name, columns=absent)
    return names


def _read(
    factor: Factor, table: Table, overrule: Overrule
) -> tuple[Array, NDArray[np.bool_], list[tuple[int, Message]]]:
    """The factor's value in each row, whether the model knows it, and remarks with their rows."""
    column, cells = factor.column, table.frame.iloc[:, 0].astype("str").fillna("").str.strip()
    is_gap = _gaps(column, cells)
    remarks: list[tuple[int, Message]] = []

    def remark(name: str, rows: NDArray[np.bool_], **values: object) -> None:
        code = f"factor_predict.note_{name}"
        said = {
            cell: Message(code, factor=factor.name, cell=cell[:40], **values) for cell in cells[rows].unique()
        }
        remarks.extend(zip(np.flatnonzero(rows).tolist(), map(said.__getitem__, cells[rows]), strict=True))

    numbers = np.full(len(cells), np.nan)
    if isinstance(factor, Number) or column.edges is not None:
        numbers, is_rescaled = _numbers(column, table, cells, overrule)
        seen = factor.values if isinstance(factor, Number) else column.measurements()
        low, high = np.nanmin(seen), np.nanmax(seen)
        remark("rescaled", is_rescaled, example=column.commonest[0])
        remark("outside", (numbers < low) | (numbers > high), low=low, high=high)
    if isinstance(factor, Number):
        values, known = numbers, ~np.isnan(numbers) | (factor.keeps_gaps & is_gap)
    else:
        codes = _codes(column, cells.mask(is_gap), numbers)
        values = np.where(codes == GAP, np.nan, factor.places[codes])
        known = ~np.isnan(values)
    remark("gap", ~known & is_gap)
    remark("not_a_number" if isinstance(factor, Number) else "unseen", ~known & ~is_gap)
    return values, known, remarks


def _gaps(column: Column, cells: pd.Series) -> NDArray[np.bool_]:
    """The first table's gaps, and any usual word for one that was not a value there."""
    words = GAPS if column.numbers is None else GAPS + GAPS_AMONG_NUMBERS
    usual = [word for word in words if not word or normalise(word) not in column.spellings]
    return (cells.isin(column.gaps) | cells.str.lower().isin(usual)).to_numpy()


def _codes(column: Column, cells: pd.Series, numbers: Array) -> NDArray[np.int8]:
    if isinstance(column, Box):
        return np.where(cells.isna(), column.spellings.get("", GAP), column.ticks(cells))
    rows, distinct = pd.factorize(cells.fillna(""))
    codes = column.codes_of(distinct.tolist())
    if BLANK in column.levels:  # Where a mark says yes and a blank says no, so does the word.
        codes[(codes == GAP) & distinct.map(normalise).isin(NO)] = column.levels.index(BLANK)
    if column.edges is None:
        return codes[rows]
    return np.where(codes[rows] == GAP, group_codes(numbers, column.edges), codes[rows])


def _numbers(
    column: Column, table: Table, cells: pd.Series, overrule: Overrule
) -> tuple[Array, NDArray[np.bool_]]:
    """A cell that is also in the first table is read as it was there: a short table gives fewer clues.

    Also which cells were turned from fractions into percentages, or back.
    """
    [name] = table.frame.columns
    second = Profile(table, {name: Overrule(overrule.kind or "numbers", column.gaps)})[name].measurements()
    first = pd.Series(column.measurements(), column.cells)
    same = cells.map(first[~first.index.duplicated()]).to_numpy(float)
    scales = np.where(np.isnan(same) & ~np.isnan(second), _scales(column, cells, second), 1)
    return np.where(
        np.isnan(same), (second * scales).round(12) if (scales != 1).any() else second, same
    ), scales != 1


def _scales(column: Column, cells: pd.Series, numbers: Array) -> Array:
    """A spreadsheet stores 39% as 0.39. Where only one table writes the sign, the nearer reading is taken."""
    had_sign = column.commonest[0].endswith(("%", "％"))
    differs = (cells.str.endswith(("%", "％")).to_numpy() != had_sign) & (np.abs(numbers) > 0)
    seen = np.abs(column.measurements())
    if not differs.any():
        return np.ones(len(cells))
    ratio, scale = np.median(seen[seen > 0]) / np.median(np.abs(numbers[differs])), 100 if had_sign else 0.01
    return np.where(differs & (abs(np.log(ratio / scale)) < abs(np.log(ratio))), scale, 1.0)
