"""Which level of the outcome each row has, and how many cases it stands for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrcore.factors.boxes import Box
from lrcore.factors.coding import JOINED_BY
from lrcore.factors.counts import read_weights
from lrcore.factors.question import Kind, Question
from lrcore.factors.scales import MOST_LEVELS, known_order, proposed_kind
from lrcore.messages import InputError
from lrcore.numerics.links import Array
from lrcore.tables.column import BLANK, GAP, Column
from lrcore.tables.names import plain_name
from lrcore.tables.outcomes import possible_outcomes

_SEX = re.compile(r"性别|\b(?:sex|gender)\b")
_SEXES = re.compile(r"\W*\w?\W*(?:[男女][性生士]?|(?:fe)?male|(?:wo)?m[ae]n)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Outcome:
    """`values` has the column's values in each level: no then yes, or the lowest or reference first.

    `y` numbers each row's level. It is GAP for a gap, and for a value that is in no level.
    """

    kind: Kind
    column: Column
    values: tuple[tuple[str, ...], ...]
    y: NDArray[np.int8]
    counts: Array
    weights: Column | None
    derived: tuple[str, ...]  # columns that are worked out from the counts

    @property
    def levels(self) -> list[str]:
        return [JOINED_BY.join(values) for values in self.values]

    @property
    def shown_levels(self) -> range:
        """Those that get a curve or a column. With two levels, yes says it all."""
        return range(self.kind == "binary", len(self.values))

    @property
    def known(self) -> NDArray[np.bool_]:
        return (self.y != GAP) & (self.counts > 0)

    @property
    def unused(self) -> list[str]:
        return [value for value in self.column.levels if not any(value in each for each in self.values)]

    @cached_property
    def events(self) -> list[list[int]]:
        """For each equation, which is one set of odds ratios, the levels whose chance is reported with it.

        An ordered outcome's odds ratios hold at every cut. The one that parts the cases most evenly is used.
        """
        levels = list(range(len(self.values)))
        if self.kind != "ordered":
            return [[level] for level in levels[1:]]
        below = np.bincount(self.y[self.known], self.counts[self.known], len(levels)).cumsum()
        return [levels[1 + np.abs(below[:-1] - below[-1] / 2).argmin() :]]

    @property
    def equations(self) -> range:
        return range(len(self.events))

    def compared_level(self, equation: int) -> str | None:
        """The level that an equation compares with the reference, if there are several."""
        return self.levels[equation + 1] if self.kind == "unordered" else None


def likeliest_outcome(columns: Mapping[str, Column]) -> str:
    """In a survey, sex is often the only column with two values, and seldom the outcome."""
    names = sorted(possible_outcomes(columns), key=lambda name: isinstance(columns[name], Box))
    others = (name for name in names if columns[name].is_informative and not _is_sex(columns[name]))
    scales = (
        name for name in others if len(columns[name].levels) == 2 or proposed_kind(columns[name]) != "binary"
    )
    return next(scales, names[0]) if _is_sex(columns[names[0]]) else names[0]


def _is_sex(column: Column) -> bool:
    return bool(_SEX.search(plain_name(column.name))) or all(map(_SEXES.fullmatch, column.levels))


def read_outcome(columns: Mapping[str, Column], question: Question) -> Outcome:
    column = columns[question.target]
    if column.missing.all():
        raise InputError("factor_advice.empty_outcome", column=column.name)
    if question.kind == "binary":
        yes = _codes(column, question.positive)
        if len(yes) == len(column.levels):
            # Such as the reason for a return: whatever is written means yes.
            column = column.keeping_gaps(BLANK)
        groups = [[code for code in range(len(column.levels)) if code not in yes], yes]
    else:
        groups = [[code] for code in _levels(column, question)]
    level_of = np.full(len(column.levels) + 1, GAP, np.int8)
    for level, codes in enumerate(groups):
        level_of[codes] = level
    weights = read_weights(columns, question)
    return Outcome(
        "binary" if len(groups) == 2 else question.kind,
        column,
        values=tuple(tuple(column.levels[code] for code in codes) for codes in groups),
        y=level_of[column.categories()],
        counts=weights.counts,
        weights=weights.column,
        derived=weights.derived,
    )


def usual_levels(column: Column, kind: Kind, reference: str | None = None) -> list[str]:
    """Where nothing tells the order, they are listed as a person would sort them."""
    listed = [column.levels[code] for code in sorted(range(len(column.levels)), key=column.listing_order)]
    if kind == "ordered":
        return known_order(column) or listed
    return list(dict.fromkeys([reference or column.usual_reference, *listed]))


def _levels(column: Column, question: Question) -> list[int]:
    column.categories()  # refuses a column of measurements
    codes = _codes(column, question.levels)
    if question.kind == "unordered" and len(codes) < 2:
        codes = _codes(column, usual_levels(column, "unordered", *(column.levels[code] for code in codes)))
    elif not codes:
        if len(column.levels) > 2 and not known_order(column):
            raise InputError(
                "factor_outcomes.no_order", column=column.name, values=column.levels[:MOST_LEVELS]
            )
        codes = _codes(column, usual_levels(column, "ordered"))
    if not 2 <= len(codes) <= MOST_LEVELS:
        raise InputError(
            "factor_outcomes.level_count", column=column.name, count=len(codes), most=MOST_LEVELS
        )
    return codes


def _codes(column: Column, values: Sequence[str]) -> list[int]:
    return list(dict.fromkeys(map(column.code_of, values)))
