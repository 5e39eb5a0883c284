"""A factor as the model sees it: a number or a category, and the terms that it becomes.

A factor's `values` are floats: the number itself, or the place of a category's level. NaN is a gap.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrcore.factors.scales import listed_codes
from lrcore.numerics.links import Array
from lrcore.tables.column import GAP, NOT_GIVEN, NOT_TICKED, TICKED, Column

JOINED_BY = " / "


@dataclass(frozen=True)
class Term:
    """One coefficient: a number, or one `level` against a `reference`."""

    name: str
    factor: str
    level: str | None = None
    reference: str | None = None
    outcome_level: str | None = None  # of an unordered outcome, against the outcome's reference


@dataclass(frozen=True, eq=False)
class Number:
    """Where gaps are kept, they stand at the median and get a term of their own, which compares with it."""

    column: Column
    values: Array
    counts: Array
    keeps_gaps: bool
    step: float = 1.0  # the rise that its effect is given for

    @property
    def given(self) -> tuple[Array, Array]:
        """The values that are not gaps, and their counts."""
        rows = ~np.isnan(self.values) if self.keeps_gaps else slice(None)
        return self.values[rows], self.counts[rows]

    @cached_property
    def median(self) -> float:
        return float(quantiles(*self.given, [0.5])[0])

    @cached_property
    def spread(self) -> float:
        return mean_and_spread(*self.given)[1]

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def terms(self) -> list[Term]:
        terms = [Term(self.name, self.name)]
        if self.keeps_gaps:
            terms.append(Term(f"{self.name}={NOT_GIVEN}", self.name, NOT_GIVEN, f"{self.median:.10g}"))
        return terms

    def encode(self, values: Array) -> Array:
        if not self.keeps_gaps:
            return values[:, None]
        return np.column_stack([np.where(np.isnan(values), self.median, values), np.isnan(values)])

    def compared(self, term: Term) -> tuple[float, float]:
        """The values that a term with a level compares: its reference, then its level."""
        return self.median, np.nan


@dataclass(frozen=True, eq=False)
class Category:
    """The first of `levels` is the reference. `places` says where each of the column's levels went."""

    column: Column
    values: Array
    levels: tuple[str, ...]
    places: Array

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def terms(self) -> list[Term]:
        return [
            Term(
                self.name if self.levels in (("0", "1"), (NOT_TICKED, TICKED)) else f"{self.name}={level}",
                self.name,
                level,
                self.levels[0],
            )
            for level in self.levels[1:]
        ]

    @property
    def reference(self) -> list[str]:
        """The column's levels that make up the reference."""
        return [level for level, place in zip(self.column.levels, self.places, strict=True) if place == 0]

    def encode(self, values: Array) -> Array:
        return values[:, None] == np.arange(1, len(self.levels))

    def compared(self, term: Term) -> tuple[float, float]:
        return 0, self.levels.index(str(term.level))


Factor = Number | Category


def number(column: Column, rows: NDArray[np.intp], counts: Array) -> Number:
    values = column.measurements()[rows]
    return Number(column, values, counts, bool(np.isnan(values).any()))


def category(column: Column, rows: NDArray[np.intp], counts: Array, reference: Sequence[int]) -> Category:
    """`reference` has codes of the column. Levels that are in none of `rows` get no place."""
    codes = column.categories()[rows]
    present = np.flatnonzero(np.bincount(codes[codes != GAP], counts[codes != GAP])).tolist()
    others = [code for code in listed_codes(column) if code in present and code not in reference]
    places = np.full(len(column.levels), np.nan)
    places[list(reference)] = 0
    places[others] = np.arange(1, len(others) + 1)
    base = JOINED_BY.join(column.levels[code] for code in reference)
    return Category(column, places[codes], (base, *(column.levels[code] for code in others)), places)


def quantiles(values: Array, counts: Array, shares: Sequence[float] | Array) -> Array:
    """Values that occur in the table. Weights need a sort, so they are given only where they differ."""
    return np.quantile(values, shares, weights=counts if np.ptp(counts) else None, method="inverted_cdf")


def mean_and_spread(values: Array, counts: Array) -> tuple[float, float]:
    mean = counts @ values / counts.sum()
    return float(mean), float(np.sqrt(counts @ (values - mean) ** 2 / (counts.sum() - 1)))
