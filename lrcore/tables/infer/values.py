"""The cells of a column to numbers or words, and gaps. Whatever was in doubt is noted."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import Message
from lrcore.tables.cells import cell_text
from lrcore.tables.column import MOST_LISTED, Column, Overrule
from lrcore.tables.infer.gaps import GAPS, GAPS_AMONG_NUMBERS, gap_codes, is_region
from lrcore.tables.infer.numbers import NumberParts, Numbers, plain_numbers, without_shared_unit
from lrcore.tables.infer.spellings import NO, YES, normalise
from lrcore.tables.names import plain_name
from lrcore.tables.table import Layout, Table

Mask = NDArray[np.bool_]
_MARKS = {"decimal-point": ".", "decimal-comma": ","}
_NUMBER_EARLY = r".{0,8}[0-9０-９].{0,30}$"
_INVISIBLE = "\0\u200b\u200e\u200f\ufeff"
_PRICE_NAME = re.compile(r"\b(?:price|fee|cost|fare)\b|价格|[单售原定票房]价|费用?$")
_LARGEST_NUMBER = 1e100  # beyond this size, or below its inverse, a variance would overflow or vanish


def read_values(table: Table, name: str, overrule: Overrule, file_mark: Callable[[], str | None]) -> Column:
    return _Reader(name, table, overrule).read(file_mark)


def file_decimal_mark(table: Table) -> str | None:
    """The one that the file's columns agree on, as far as they show it."""
    marks = set()
    for _, column in table.frame.iloc[:: max(1, len(table.frame) // 300)].items():
        cells = pd.Series(column.unique(), dtype="str")
        if cells.str.contains(r"\d[.,]\d").any() and not _are_tick_boxes(cells, table.layout):
            parts = NumberParts(pd.Index(cells), np.ones(len(cells), np.intp))
            if (parts.digits != "").mean() > 0.5:
                marks.add(parts.proven_mark)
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


class _Reader:
    """Works on the distinct cells, and spreads the result over the rows at the end."""

    def __init__(self, name: str, table: Table, overrule: Overrule) -> None:
        self.name, self.layout, self.overrule = name, table.layout, overrule
        self.labels = table.value_labels.get(name, {})
        self.rows, self.written = pd.factorize(table.frame[name].astype("str").fillna(""))
        self.written = self.written.str.strip(_INVISIBLE)
        self.counts = np.bincount(self.rows)
        self.cells = pd.Series(self.written, dtype="str").str.strip()
        self.notes: list[Message] = []

    def read(self, file_mark: Callable[[], str | None]) -> Column:
        kind, chosen = self.overrule.kind, self.overrule.gaps
        may_be_numbers = not self.labels and self.cells.str.match(_NUMBER_EARLY).mean() >= 0.1
        if kind in ("categories", "as-written") or not (kind or may_be_numbers):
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
        # A stray Yes among ones and zeros is an answer too.
        is_yes_no = distinct <= 2 and np.isin(numbers[~np.isnan(numbers)], (0, 1)).all()
        has_answers = is_yes_no and any(normalise(cell) in YES + NO for cell in self.cells[np.isnan(numbers)])
        if not kind and (
            has_answers or not found or words > (0.2 if distinct > 10 else 0.02) * len(self.rows)
        ):
            self.notes.clear()
            is_near = distinct > 10 and distinct > is_word.sum()
            return self._categories(self._about("values.not_a_number", is_word) if is_near else None)
        self._note("values.slips", is_word)
        if chosen is None and not is_money:
            is_code = np.isin(numbers, gap_codes(numbers, self.counts))
            if _PRICE_NAME.search(plain_name(self.name)):  # 99 and 999 are usual prices
                is_code &= (numbers < 0) | (numbers > 100 * np.nanmedian(numbers))
            for code in np.unique(numbers[is_code]):
                self._note("values.gap_code", numbers == code)
            numbers[is_code] = np.nan
        numbers[np.abs(numbers) > _LARGEST_NUMBER] = np.nan
        numbers[np.abs(numbers) < 1 / _LARGEST_NUMBER] = 0
        return self._column(np.isnan(numbers), numbers[self.rows])

    def _numbers(self, file_mark: Callable[[], str | None]) -> tuple[Numbers, bool]:
        """The number in each cell, and whether they are money."""
        codes = {label: code for code, label in self.labels.items()}
        written = self.written.map(lambda cell: codes.get(cell, cell)) if codes else self.written
        mark = _MARKS.get(self.overrule.kind or "")
        if mark != "," and (numbers := plain_numbers(written)) is not None:
            return numbers, False
        parts = NumberParts(written, self.counts)
        if (parts.digits == "").all():
            parts = NumberParts(pd.Index(without_shared_unit(self.cells)), self.counts)
        # A workbook stores numbers as numbers, so 1.782 is in no doubt there. 1.780 was typed as text.
        is_typed_in = self.cells[parts.is_doubtful].str.contains(r"[^\d.-]|0$").any()
        if self.layout.encoding is None and not is_typed_in:
            mark = mark or parts.proven_mark or "."
        is_guess = not (mark or parts.proven_mark) and parts.is_doubtful.any()
        elsewhere = file_mark() if is_guess else None
        mark = mark or parts.likeliest_mark(elsewhere or ("," if self.layout.separator == ";" else "."))
        numbers = parts.numbers(mark)
        if is_guess and not mark == elsewhere == ".":
            is_plain = (mark == ".") & ~self.cells.str.contains(",")
            self._note("values.read_as", parts.is_doubtful & ~is_plain, numbers)
        self._note("values.read_as", parts.multiples.str.fullmatch("[a-z]"), numbers)
        self._note("values.read_as", parts.is_dash, numbers)
        return numbers, parts.is_money

    def _categories(self, fault: Message | None = None) -> Column:
        if self.overrule.gaps is not None:
            return self._column(self.cells.isin(["", *self.overrule.gaps]).to_numpy(), fault=fault)
        is_gap, is_na = self._gaps(GAPS), (self.cells == "NA").to_numpy()
        if is_na.any() and is_region(self.cells[~is_gap]):
            is_gap &= ~is_na
            self._note("values.region", is_na)
        elif self.cells[~is_gap].str.fullmatch("[A-Z]{2,5}").any():
            self._note("values.gap", is_na)
        return self._column(is_gap, fault=fault)

    def _gaps(self, words: tuple[str, ...]) -> Mask:
        return self.cells.str.lower().isin(words).to_numpy(copy=True)

    def _column(self, is_gap: Mask, numbers: Numbers | None = None, fault: Message | None = None) -> Column:
        cells = self.cells.mask(is_gap).take(self.rows).reset_index(drop=True)
        commonest = self.cells[is_gap].iloc[np.argsort(-self.counts[is_gap], kind="stable")]
        gaps = tuple(filter(None, commonest.unique()))[:MOST_LISTED]
        return Column(self.name, cells, numbers, gaps, tuple(self.notes), fault, self.labels)

    def _note(self, code: str, which: Mask | pd.Series, numbers: Numbers | None = None) -> None:
        which = np.asarray(which) & (True if numbers is None else ~np.isnan(numbers))
        if which.any():
            self.notes.append(self._about(code, which, numbers))

    def _about(self, code: str, which: Mask, numbers: Numbers | None = None) -> Message:
        """Quotes the commonest of those cells."""
        place = int(np.argmax(self.counts * which))
        cell = " ".join(self.cells[place].split())[:40]
        number = "" if numbers is None else cell_text(numbers[place])
        return Message(code, column=self.name, cell=cell, count=int(self.counts[which].sum()), number=number)
