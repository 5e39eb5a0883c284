"""The columns of a table as numbers or categories. Whatever was in doubt is noted, and can be overruled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import InputError, Message
from lrcore.tables.cells import spell
from lrcore.tables.infer.gaps import GAPS, GAPS_AMONG_NUMBERS, gap_codes, is_region
from lrcore.tables.infer.numbers import Numbers, Spellings, plain_numbers, without_shared_unit
from lrcore.tables.table import Layout, Table

Mask = NDArray[np.bool_]
Kind = Literal["numbers", "decimal-point", "decimal-comma", "categories"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_MARKS = {"decimal-point": ".", "decimal-comma": ","}
_NUMBER_EARLY = r".{0,8}[0-9０-９].{0,30}$"
_INVISIBLE = "\0\u200b\u200e\u200f\ufeff"
_MOST_LISTED = 30


@dataclass(frozen=True)
class Overrule:
    """Whatever is None is guessed. `gaps` are all the cells that mean missing, besides the empty ones."""

    kind: Kind | None = None
    gaps: tuple[str, ...] | None = None


@dataclass(frozen=True, eq=False)
class Values:
    """A column: its `cells` trimmed, with NaN for gaps, and its `numbers` unless it holds categories."""

    name: str
    cells: pd.Series
    numbers: Numbers | None = None
    gaps: tuple[str, ...] = ()  # the cells that were taken for gaps
    notes: tuple[Message, ...] = ()  # what was decided where there was doubt
    fault: Message | None = None  # which cell keeps a column that is mostly numbers from being numbers
    labels: Mapping[str, str] = field(default_factory=dict)  # by code, in SPSS and Stata files

    @property
    def commonest(self) -> list[str]:
        return list(self.cells.value_counts().index[:_MOST_LISTED])


def read_values(table: Table, overrules: Mapping[str, Overrule] | None = None) -> dict[str, Values]:
    overrules = overrules or {}
    if unknown := [name for name in overrules if name not in table.frame.columns]:
        raise InputError("corpus.no_such_column", column=unknown[0], columns=list(table.frame.columns[:50]))
    mark = cache(partial(_decimal_mark, table))
    return {
        name: _Column(name, table, overrules.get(name, Overrule())).read(mark) for name in table.frame.columns
    }


def _decimal_mark(table: Table) -> str | None:
    """The one that the file's columns agree on, as far as they show it."""
    marks = set()
    for _, column in table.frame.iloc[:: max(1, len(table.frame) // 300)].items():
        cells = pd.Series(column.unique(), dtype="str")
        if cells.str.contains(r"\d[.,]\d").any() and not _are_tick_boxes(cells, table.layout):
            spellings = Spellings(pd.Index(cells), np.ones(len(cells), np.intp))
            if (spellings.digits != "").mean() > 0.5:
                marks.add(spellings.proven_mark)
    marks.discard(None)
    return marks.pop() if len(marks) == 1 else None


def _are_tick_boxes(cells: pd.Series, layout: Layout) -> bool:
    """In 1,2 and 2,3 no option comes twice, and the options after a comma also come first or alone."""
    if not cells.str.contains("[,，]").any():
        return False
    cells = cells.str.replace("，", ",")
    answers = cells[cells.str.fullmatch(r" *\d\d?(?:, ?\d\d?)* *")]
    if len(answers) < cells.str.contains(r"\d").sum() - 2 or not answers.str.contains(",").any():
        return False
    ticks = [[int(option) for option in answer.split(",")] for answer in answers]
    if max(map(len, ticks)) > 2:
        return True
    first, later = {each[0] for each in ticks}, {option for each in ticks for option in each[1:]}
    has_zero, repeats = (
        answers.str.contains(r",0|^ *0,").any(),
        any(len(set(each)) < len(each) for each in ticks),
    )
    if has_zero or repeats or later == {5} or max(later) > 2 * len(first | later):
        return False
    in_order = len(first) > 1 and all(each == sorted(each) for each in ticks)
    return len(later - first) <= 1 or (in_order and layout.separator in (",", None))


class _Column:
    """Works on the distinct cells, and spreads the result over the rows at the end."""

    def __init__(self, name: str, table: Table, overrule: Overrule) -> None:
        self.name, self.layout, self.overrule = name, table.layout, overrule
        self.labels = table.value_labels.get(name, {})
        self.rows, self.written = pd.factorize(table.frame[name].astype("str").fillna(""))
        self.written = self.written.str.strip(_INVISIBLE)
        self.counts = np.bincount(self.rows)
        self.cells = pd.Series(self.written, dtype="str").str.strip()
        self.notes: list[Message] = []

    def read(self, file_mark: Callable[[], str | None]) -> Values:
        kind, chosen = self.overrule.kind, self.overrule.gaps
        may_be_numbers = not self.labels and self.cells.str.match(_NUMBER_EARLY).mean() >= 0.1
        if kind == "categories" or not (kind or may_be_numbers):
            return self._categories()
        if not kind and _are_tick_boxes(self.cells, self.layout):
            self._note("values.tick_boxes", self.cells.str.contains("[,，]"))
            return self._categories()
        numbers, is_money = self._numbers(file_mark)
        is_gap = self._gaps(GAPS + GAPS_AMONG_NUMBERS) & np.isnan(numbers)
        if chosen is not None:
            codes = pd.to_numeric(list(chosen), errors="coerce")
            is_gap |= self.cells.isin(chosen).to_numpy() | np.isin(numbers, codes)
        numbers[is_gap] = np.nan
        is_word = np.isnan(numbers) & ~is_gap
        found, words = self.counts[~np.isnan(numbers)].sum(), self.counts[is_word].sum()
        # A few slips among measurements are gaps, but "3+" beside 0, 1 and 2 is a category.
        distinct = len(pd.unique(numbers[~np.isnan(numbers)]))
        if not kind and (not found or words > (0.2 if distinct > 10 else 0.02) * len(self.rows)):
            self.notes.clear()
            is_near = distinct > 10 and distinct > is_word.sum()
            return self._categories(self._about("values.not_a_number", is_word) if is_near else None)
        self._note("values.slips", is_word)
        if chosen is None and not is_money:
            is_code = np.isin(numbers, gap_codes(numbers, self.counts))
            for code in np.unique(numbers[is_code]):
                self._note("values.gap_code", numbers == code)
            numbers[is_code] = np.nan
        return self._values(np.isnan(numbers), numbers[self.rows])

    def _numbers(self, file_mark: Callable[[], str | None]) -> tuple[Numbers, bool]:
        """The number in each cell, and whether they are money."""
        codes = {label: code for code, label in self.labels.items()}
        written = self.written.map(lambda cell: codes.get(cell, cell)) if codes else self.written
        mark = _MARKS.get(self.overrule.kind or "")
        if mark != "," and (numbers := plain_numbers(written)) is not None:
            return numbers, False
        spellings = Spellings(written, self.counts)
        if (spellings.digits == "").all():
            spellings = Spellings(pd.Index(without_shared_unit(self.cells)), self.counts)
        # A workbook stores numbers as numbers, so 1.782 is in no doubt there. 1.780 was typed as text.
        is_typed_in = self.cells[spellings.is_doubtful].str.contains(r"[^\d.-]|0$").any()
        if self.layout.encoding is None and not is_typed_in:
            mark = mark or spellings.proven_mark or "."
        is_guess = not (mark or spellings.proven_mark) and spellings.is_doubtful.any()
        elsewhere = file_mark() if is_guess else None
        mark = mark or spellings.likeliest_mark(elsewhere, self.layout.separator == ";")
        numbers = spellings.numbers(mark)
        if is_guess and (mark == "," or not elsewhere):
            is_plain = (mark == ".") & ~self.cells.str.contains(",")
            self._note("values.read_as", spellings.is_doubtful & ~is_plain, numbers)
        self._note("values.read_as", spellings.multiples.str.fullmatch("[a-z]"), numbers)
        self._note("values.read_as", spellings.is_dash, numbers)
        return numbers, spellings.is_money

    def _categories(self, fault: Message | None = None) -> Values:
        if self.overrule.gaps is not None:
            return self._values(self.cells.isin(["", *self.overrule.gaps]).to_numpy(), fault=fault)
        is_gap, is_na = self._gaps(GAPS), (self.cells == "NA").to_numpy()
        if is_na.any() and is_region(self.name, self.cells[~is_gap]):
            is_gap &= ~is_na
            self._note("values.region", is_na)
        elif self.cells[~is_gap].str.fullmatch("[A-Z]{2,5}").any():
            self._note("values.gap", is_na)
        return self._values(is_gap, fault=fault)

    def _gaps(self, words: tuple[str, ...]) -> Mask:
        return self.cells.str.lower().isin(words).to_numpy(copy=True)

    def _values(self, is_gap: Mask, numbers: Numbers | None = None, fault: Message | None = None) -> Values:
        cells = self.cells.mask(is_gap).take(self.rows).reset_index(drop=True)
        gaps = tuple(filter(None, self.cells[is_gap].unique()))[:_MOST_LISTED]
        return Values(self.name, cells, numbers, gaps, tuple(self.notes), fault, self.labels)

    def _note(self, code: str, which: Mask | pd.Series, numbers: Numbers | None = None) -> None:
        which = np.asarray(which) & (True if numbers is None else ~np.isnan(numbers))
        if which.any():
            self.notes.append(self._about(code, which, numbers))

    def _about(self, code: str, which: Mask, numbers: Numbers | None = None) -> Message:
        """Quotes the commonest of those cells."""
        place = int(np.argmax(self.counts * which))
        cell = " ".join(self.cells[place].split())[:40]
        number = "" if numbers is None else spell(numbers[place])
        return Message(code, column=self.name, cell=cell, count=int(self.counts[which].sum()), number=number)
