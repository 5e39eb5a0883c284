"""From columns and the user's question to the matrix that is fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lrcore.factors.columns import GAP, Column
from lrcore.messages import InputError, Message
from lrcore.numerics.links import Array

MOST_TERMS = 200
MOST_CELLS = 60_000_000
FEWEST_OF_EACH = 2
_LARGEST_NUMBER = 1e100


@dataclass(frozen=True)
class Question:
    """`factors` of None means every column that is fit to be one. A number with a reference is a category."""

    target: str
    positive: str
    factors: Sequence[str] | None = None
    references: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Term:
    """One coefficient: a number, or one `level` of a category against its `reference`."""

    name: str
    factor: str
    level: str | None = None
    reference: str | None = None


@dataclass(frozen=True, eq=False)
class Design:
    """`x` has a row for each complete row of the table, and a column for each term."""

    target: str
    positive: str
    negative: str | None  # None if several values count as no
    x: Array
    y: NDArray[np.bool_]
    terms: tuple[Term, ...]
    table_rows: int
    gaps: dict[str, Message]  # by column, the rows lost to it
    left_out: dict[str, Message]


def build_design(columns: dict[str, Column], question: Question) -> Design:
    for name in (question.target, *(question.factors or ()), *question.references):
        if name not in columns:
            raise InputError("corpus.no_such_column", column=name, columns=list(columns))
    outcome = columns[question.target]
    codes = _codes(outcome)
    yes = outcome.code_of(question.positive)
    factors, left_out = _choose(columns, question)
    values = {
        column.name: _numbers(column)
        if column.is_number and column.name not in question.references
        else _codes(column)
        for column in factors
    }
    missing = {
        name: np.isnan(cells) if cells.dtype == float else cells == GAP
        for name, cells in {outcome.name: codes, **values}.items()
    }
    complete = ~np.logical_or.reduce(list(missing.values()))
    y = codes[complete] == yes
    if min(y.sum(), (~y).sum()) < FEWEST_OF_EACH:
        counts = {"yes": int(y.sum()), "no": int((~y).sum()), "lost": int((~complete).sum())}
        raise InputError("factors.too_few", value=outcome.levels[yes], least=FEWEST_OF_EACH, **counts)

    terms: dict[Term, NDArray] = {}
    for column in factors:
        cells = values[column.name][complete]
        if cells.min() == cells.max():
            left_out[column.name] = Message("factors.constant")
        elif cells.dtype == float:
            terms[Term(column.name, column.name)] = cells
        else:
            terms |= _indicators(column, cells, question.references.get(column.name))
        _check_size(len(y), len(terms))
    if not terms:
        raise InputError("factors.no_factors")
    x = np.array(list(terms.values()), np.float64).T
    gaps = {name: _gap(columns[name], int(rows.sum())) for name, rows in missing.items() if rows.any()}
    no = outcome.levels[1 - yes] if len(outcome.levels) == 2 else None
    return Design(outcome.name, outcome.levels[yes], no, x, y, tuple(terms), len(codes), gaps, left_out)


def _choose(columns: dict[str, Column], question: Question) -> tuple[list[Column], dict[str, Message]]:
    factors, left_out = [], {}
    for name, column in columns.items():
        if name == question.target:
            continue
        if not column.unfit if question.factors is None else name in question.factors and column.is_usable:
            factors.append(column)
        elif column.unfit:
            left_out[name] = column.unfit
    return factors, left_out


def _codes(column: Column) -> NDArray:
    if column.codes is None:
        raise InputError("factors.too_many_values", column=column.name)
    return column.codes


def _numbers(column: Column) -> NDArray:
    """Beyond these sizes a variance would overflow or vanish."""
    numbers = np.asarray(column.numbers)
    size = np.abs(numbers)
    return np.where(size > _LARGEST_NUMBER, np.nan, np.where(size < 1 / _LARGEST_NUMBER, 0, numbers))


def _indicators(column: Column, codes: NDArray, reference: str | None) -> dict[Term, NDArray]:
    present = np.flatnonzero(np.bincount(codes))
    base = column.code_of(reference or column.usual_reference)
    if base not in present:
        base = present[0]
    others = {column.levels[code]: code for code in present if code != base}
    terms = {}
    for level in sorted(others, key=lambda level: (len(level), level)):
        name = column.name if (column.levels[base], *others) == ("0", "1") else f"{column.name}={level}"
        terms[Term(name, column.name, level, column.levels[base])] = codes == others[level]
    return terms


def _check_size(rows: int, terms: int) -> None:
    if terms > (limit := min(MOST_TERMS, rows - 2, MOST_CELLS // rows)):
        raise InputError("factors.too_many_terms", rows=rows, limit=limit)


def _gap(column: Column, rows: int) -> Message:
    if column.unreadable:
        return Message("factors.gap_unreadable", rows=rows, example=column.unreadable[:30])
    return Message("factors.gap", rows=rows)
