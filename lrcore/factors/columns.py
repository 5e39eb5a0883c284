"""What each column of a table is: numbers, categories, or of no use as a factor."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.factors.roles import is_code, is_date, is_identifier, is_outcome_name
from lrcore.factors.spellings import NO, YES, spelling, synonyms
from lrcore.messages import InputError, Message
from lrcore.tables.cells import spell
from lrcore.tables.infer.numbers import Numbers, read_numbers
from lrcore.tables.infer.values import Overrule, Values, read_values
from lrcore.tables.table import Table

MOST_LEVELS = 50
GAP = -1
# Levels that no cell spells. They are translated when they are shown.
BLANK = "(blank)"
NOT_GIVEN = "(not given)"
_EVENTS = {*YES, "positive", "阳性", "malignant", "恶性"}
_ABSENCES = {*NO, "none", BLANK} - {"f"}  # F is more often female
_LARGEST_NUMBER = 1e100


@dataclass(frozen=True, eq=False)
class Column:
    """A column can be read as `numbers`, as `levels` (commonest first) with their `codes`, or both ways."""

    values: Values
    is_number: bool = False
    levels: tuple[str, ...] = ()
    codes: NDArray[np.int8] | None = None
    spellings: Mapping[str, int] = field(default_factory=dict)  # the code for each way to write a level
    edges: Numbers | None = None  # where the levels are groups of numbers
    unfit: Message | None = None  # why it is not a factor unless the user asks for it

    @property
    def name(self) -> str:
        return self.values.name

    @cached_property
    def numbers(self) -> Numbers | None:
        """Beyond these sizes a variance would overflow or vanish."""
        if (numbers := self.values.numbers) is None:
            return None
        size = np.abs(numbers)
        is_huge, is_tiny = size > _LARGEST_NUMBER, (size > 0) & (size < 1 / _LARGEST_NUMBER)
        return np.select([is_huge, is_tiny], [np.nan, 0], numbers) if (is_huge | is_tiny).any() else numbers

    @property
    def is_usable(self) -> bool:
        return len(self.levels) > 1 or (self.is_number and not self.levels)

    @property
    def missing(self) -> NDArray[np.bool_]:
        if self.codes is not None:
            return self.codes == GAP
        return self.values.cells.isna().to_numpy() if self.numbers is None else np.isnan(self.numbers)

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
            raise self._refusal("factors.not_numbers")
        return self.numbers

    def categories(self) -> NDArray[np.int8]:
        if self.codes is None:
            raise self._refusal("factors.too_many_values")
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
        codes = (
            self.spellings.get(
                spelling(cell), GAP if np.isnan(number) else self.spellings.get(spell(number), GAP)
            )
            for cell, number in zip(cells, numbers, strict=True)
        )
        return np.fromiter(codes, np.int8)

    def code_of(self, value: str) -> int:
        self.categories()
        if (code := int(self.codes_of([value])[0])) == GAP:
            raise InputError("corpus.no_such_value", column=self.name, value=value, values=self.levels)
        return code

    def written_as(self, level: str) -> list[str]:
        """The cells that make up a level, commonest first."""
        cells = self.values.cells[self.categories() == self.levels.index(level)]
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
        return next((level for level in self.levels if spelling(level) in words), None)

    def _refusal(self, code: str) -> InputError:
        if fault := self.values.fault:
            return InputError(fault.code, **fault.values)
        return InputError(code, column=self.name, cell=next(iter(self.values.commonest), "")[:40])


Columns = Mapping[str, Column]


def read_columns(table: Table, overrules: Mapping[str, Overrule] | None = None) -> dict[str, Column]:
    overrules = dict(overrules or {})
    read = read_values(table, overrules)
    if mixed := [name for name in read if name not in overrules and _has_words_for_digits(read[name])]:
        as_words = dict.fromkeys(mixed, Overrule("categories"))
        read |= read_values(replace(table, frame=table.frame[mixed]), as_words)
    return {name: _column(values, overrules.get(name, Overrule())) for name, values in read.items()}


def possible_outcomes(columns: Columns) -> list[str]:
    """The likeliest first: two values, a telling name, and far to the right."""
    names = [name for name in reversed(list(columns)) if len(columns[name].levels) > 1]
    if not names:
        raise InputError("factors.no_outcome")

    def doubts(name: str) -> tuple[bool, ...]:
        column = columns[name]
        return bool(column.unfit), len(column.levels) > 2, not is_outcome_name(name), BLANK in column.levels

    return sorted(names, key=doubts)


def _has_words_for_digits(values: Values) -> bool:
    """A stray Yes among ones and zeros is an answer, not a slip."""
    if values.numbers is None or not any(spelling(cell) in YES + NO for cell in values.gaps):
        return False
    return bool(np.isin(values.numbers[~np.isnan(values.numbers)], (0, 1)).all())


def _column(values: Values, overrule: Overrule) -> Column:
    column = _of_words(values) if values.numbers is None else _of_numbers(values)
    if len(column.levels) == 1:
        column = column.keeping_gaps(BLANK)
    has_dates = is_date(values)
    if column.is_number and not overrule.kind and (has_dates or (column.levels and is_code(values))):
        column = replace(column, is_number=False)
    return replace(column, unfit=Message("factors.dates") if has_dates else _unfit(column))


def _of_numbers(values: Values) -> Column:
    column = Column(values, is_number=True)
    rows, distinct = pd.factorize(column.measurements(), sort=True)
    if len(distinct) > MOST_LEVELS:
        return column
    levels, codes = _commonest_first(list(map(spell, distinct)), rows)
    spellings = {level: code for code, level in enumerate(levels)}
    # Zeros and ones stand for no and yes.
    if is_yes_no := set(levels) in ({"0", "1"}, {"1"}):
        spellings |= {word: spellings[digit] for digit in levels for word in (YES if digit == "1" else NO)}
    return Column(values, not is_yes_no, levels, codes, _with_labels(spellings, values))


def _of_words(values: Values) -> Column:
    rows, distinct = pd.factorize(values.cells)
    if len(distinct) > 4 * MOST_LEVELS:
        return Column(values)
    counts = Counter(dict(zip(distinct, np.bincount(rows[rows != GAP]).tolist(), strict=True)))
    spelled: Counter[str] = Counter()
    for cell, count in counts.items():
        spelled[spelling(cell)] += count
    usual = synonyms(spelled, values.cells.hasnans)
    answers = {cell: usual.get(word := spelling(cell), word) for cell in counts}
    # A level is named by its commonest spelling, which comes last here and so prevails.
    names = {answers[cell]: cell for cell, _ in reversed(counts.most_common())}
    if len(names) > MOST_LEVELS:
        return Column(values)
    listed = sorted(names.values())
    places = np.array([*(listed.index(names[answers[cell]]) for cell in distinct), GAP])
    levels, codes = _commonest_first(listed, places[rows])
    spellings = {answers[level]: code for code, level in enumerate(levels)}
    spellings |= {word: spellings[answer] for word, answer in usual.items() if answer in spellings}
    return Column(values, False, levels, codes, _with_labels(spellings, values))


def _commonest_first(
    levels: Sequence[str], rows: NDArray[np.intp]
) -> tuple[tuple[str, ...], NDArray[np.int8]]:
    """`rows` has each row's place in `levels`, or GAP. Returns both in the new order."""
    order = np.argsort(-np.bincount(rows[rows != GAP]), kind="stable")
    return tuple(levels[place] for place in order), np.append(np.argsort(order), GAP).astype(np.int8)[rows]


def _with_labels(spellings: dict[str, int], values: Values) -> dict[str, int]:
    """A value of an SPSS or Stata file goes by its code and by its label."""
    labels = {code: spelling(label) for code, label in values.labels.items()}
    if values.numbers is not None:
        return spellings | {label: spellings[code] for code, label in labels.items() if code in spellings}
    codes = {
        code: label for code, label in labels.items() if label in spellings and code not in labels.values()
    }
    return spellings | {code: spellings[label] for code, label in codes.items()}


def _unfit(column: Column) -> Message | None:
    gaps = float(column.missing.mean())
    filled = int((~column.missing).sum())
    if not filled:
        return Message("factors.empty")
    if fault := column.values.fault:
        return Message("factors.spoilt", cell=fault.values["cell"], rows=fault.values["count"])
    # One value and a few blanks is a constant with gaps. With many blanks, it is a mark.
    if len(column.levels) == 1 or (BLANK in column.levels and column.values.cells.isna().mean() < 0.05):
        return Message("factors.constant")
    if is_identifier(column.values, len(column.levels)):
        return Message("factors.identifier")
    if column.numbers is None and (not column.levels or len(column.levels) > max(filled / 2, 5)):
        return Message("factors.free_text")
    if gaps > 0.5:
        return Message("factors.mostly_empty", share=gaps)
    return None
