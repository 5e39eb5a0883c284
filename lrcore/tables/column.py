"""A column of a table once it is read: its type, its values, its doubts, and the user's overrule."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import InputError, Message
from lrcore.tables.cells import cell_text
from lrcore.tables.infer.numbers import Numbers, read_numbers
from lrcore.tables.infer.spellings import NO, YES, normalise

ColumnType = Literal["number", "category", "date", "identifier", "text", "constant", "empty"]
Kind = Literal["numbers", "decimal-point", "decimal-comma", "categories", "as-written"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_LEVELS = 50
MOST_LISTED = 30
GAP = -1
# Levels that no cell spells. They are translated when they are shown.
BLANK = "(blank)"
NOT_GIVEN = "(not given)"
TICKED, NOT_TICKED = "(ticked)", "(not ticked)"
_EVENTS = {*YES, "positive", "阳性", "malignant", "恶性"}
_ABSENCES = {*NO, "none", BLANK} - {"f"}  # F is more often female


@dataclass(frozen=True)
class Overrule:
    """Whatever is None is guessed. `gaps` are all the cells that mean missing, besides the empty ones."""

    kind: Kind | None = None
    gaps: tuple[str, ...] | None = None


@dataclass(frozen=True, eq=False)
class Column:
    """It can be read as `numbers`, as `levels` (commonest first) with their `codes`, or both ways."""

    name: str
    cells: pd.Series  # trimmed, with NaN for gaps
    numbers: Numbers | None = None
    gaps: tuple[str, ...] = ()  # the cells that were taken for gaps, commonest first
    notes: tuple[Message, ...] = ()  # what was decided where there was doubt
    fault: Message | None = None  # which cell keeps a column that is mostly numbers from being numbers
    labels: Mapping[str, str] = field(default_factory=dict)  # by code, in SPSS and Stata files
    type: ColumnType = "text"
    is_number: bool = False  # whether the numbers are used, and not the levels
    levels: tuple[str, ...] = ()
    codes: NDArray[np.int8] | None = None
    spellings: Mapping[str, int] = field(default_factory=dict)  # the code for each way to write a level
    edges: Numbers | None = None  # where the levels are groups of numbers

    @property
    def doubts(self) -> tuple[Message, ...]:
        return (*self.notes, self.fault) if self.fault else self.notes

    @property
    def commonest(self) -> list[str]:
        return list(self.cells.value_counts().index[:MOST_LISTED])

    @property
    def is_informative(self) -> bool:
        """Whether a model should use it unasked."""
        return self.type in ("number", "category") and not self.fault and self.missing.mean() <= 0.5

    @property
    def is_usable(self) -> bool:
        return len(self.levels) > 1 or (self.is_number and not self.levels)

    @property
    def missing(self) -> NDArray[np.bool_]:
        if self.codes is not None:
            return self.codes == GAP
        return self.cells.isna().to_numpy() if self.numbers is None else np.isnan(self.numbers)

    @property
    def usual_reference(self) -> str:
        return self.levels[0] if self.edges is not None else self._first_of(_ABSENCES) or self.levels[0]

    @property
    def usual_yes(self) -> str:
        """Without a word for it, the rarest value is most often the event of interest."""
        others = [level for level in self.levels if level != self._first_of(_ABSENCES)] or self.levels
        return self._first_of(_EVENTS) or others[-1]

    def measurements(self) -> Numbers:
        if self.numbers is None:
            raise self._refusal("values.not_numbers")
        return self.numbers

    def categories(self) -> NDArray[np.int8]:
        if self.codes is None:
            raise self._refusal("values.too_many_values")
        return self.codes

    def as_category(self) -> "Column":
        return replace(self, is_number=False, codes=self.categories())

    def keeping_gaps(self, level: str) -> "Column":
        """With the gaps, if there are any, as a level of this name."""
        if not self.missing.any():
            return self
        code = self.spellings.get(level, len(self.levels))
        return replace(
            self,
            is_number=False,
            levels=(*self.levels, level)[: max(code + 1, len(self.levels))],
            codes=np.where(self.missing, code, self.categories()).astype(np.int8),
            spellings={**self.spellings, level: code, "": code},
        )

    def codes_of(self, cells: Sequence[str]) -> NDArray[np.int8]:
        """The place in `levels` of values as someone typed them, or GAP."""
        as_numbers = self.numbers is not None and self.edges is None
        numbers = read_numbers(pd.Series(cells, dtype="str")) if as_numbers else np.full(len(cells), np.nan)
        ways = (
            (cell, normalise(cell)) if np.isnan(number) else (cell, normalise(cell), cell_text(number))
            for cell, number in zip(cells, numbers, strict=True)
        )
        codes = (next((self.spellings[way] for way in each if way in self.spellings), GAP) for each in ways)
        return np.fromiter(codes, np.int8)

    def code_of(self, value: str) -> int:
        self.categories()
        if (code := int(self.codes_of([value])[0])) == GAP:
            raise InputError("corpus.no_such_value", column=self.name, value=value, values=self.levels)
        return code

    def written_as(self, level: str) -> list[str]:
        """The cells that make up a level, commonest first."""
        cells = self.cells[self.categories() == self.levels.index(level)]
        return list(cells.value_counts().index) or [level]

    def listing_order(self, code: int) -> tuple[object, ...]:
        """As a person would sort the levels: 2 before 10, and the gaps last."""
        level = self.levels[code]
        if level in (BLANK, NOT_GIVEN):
            return (1,)
        if self.numbers is not None:
            return 0, code if self.edges is not None else float(level)
        pieces = re.split(r"(\d{1,15})", level.casefold())
        return 0, [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]

    def _first_of(self, words: set[str]) -> str | None:
        return next((level for level in self.levels if normalise(level) in words), None)

    def _refusal(self, code: str) -> InputError:
        if self.fault:
            return InputError(self.fault.code, **self.fault.values)
        return InputError(code, column=self.name, cell=next(iter(self.commonest), "")[:40])
