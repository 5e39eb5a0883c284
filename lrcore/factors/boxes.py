"""A question with tick boxes, exported as one column (`A┋B`), becomes a column for each box."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.tables.column import GAP, MOST_LEVELS, NOT_TICKED, TICKED, Column
from lrcore.tables.infer.spellings import normalise
from lrcore.tables.names import unused_name

_CERTAIN = "┋"  # 问卷星 writes it, and nothing else does
_SEPARATORS = (_CERTAIN, "[;；]", r"\|", "[,，]", "、")
_WRITTEN_IN = re.compile("〖.*?〗", re.DOTALL)  # the text beside "other"
_ROWS_AT_A_GLANCE = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class Box(Column):
    heading: str  # of the column that it comes from
    option: str
    separator: str

    def ticks(self, cells: pd.Series) -> NDArray[np.int8]:
        """The codes for cells of the question's column, in this table or another."""
        rows, distinct = pd.factorize(cells)
        ticked = [normalise(self.option) in _options(cell, self.separator) for cell in distinct]
        return np.array([*ticked, GAP], np.int8)[rows]


def with_boxes(columns: Mapping[str, Column]) -> Mapping[str, Column]:
    """The boxes follow their question, which stays."""
    if any(isinstance(column, Box) for column in columns.values()):
        return columns
    found: dict[str, Column] = {}
    for name, column in columns.items():
        found[name] = column
        if separator := _separator(column):
            found |= {box.name: box for box in _boxes(column, separator, [*columns, *found])}
    return found


def boxes_of(columns: Mapping[str, Column], name: str) -> list[str]:
    return [each.name for each in columns.values() if isinstance(each, Box) and each.heading == name]


def opened(columns: Mapping[str, Column], names: Iterable[str], whole: Iterable[str] = ()) -> list[str]:
    """With each question's boxes in place of its name, unless it is to stay `whole`."""
    return [each for name in names for each in (name not in whole and boxes_of(columns, name)) or [name]]


def _separator(column: Column) -> str | None:
    """Any other than the certain one must join a few options in more ways than there are options."""
    if column.numbers is not None or column.type == "date":
        return None
    cells = column.cells.iloc[:: max(1, len(column.cells) // _ROWS_AT_A_GLANCE)].dropna().drop_duplicates()
    for separator in _SEPARATORS:
        if not cells.str.contains(separator).any():
            continue
        answers = [list(_options(cell, separator)) for cell in cells]
        options = {option for answer in answers for option in answer}
        # In "red, large" no word stands both first and later.
        moves = {each[0] for each in answers if each} & {option for each in answers for option in each[1:]}
        ways = len(set(map(frozenset, answers)))
        is_likely = moves and ways > len(options)
        if separator == "[,，]" and all(map(str.isdigit, options)):
            # The reader tells 1,2 from a decimal. A few combinations of numbers are as well left as levels.
            is_likely = ways > 2 * len(options) and any(
                note.code == "values.tick_boxes" for note in column.notes
            )
        if len(options) <= MOST_LEVELS and (separator == _CERTAIN or is_likely):
            return separator
    return None


def _boxes(column: Column, separator: str, taken: Sequence[str]) -> list[Box]:
    rows, distinct = pd.factorize(column.cells)
    answers = [_options(cell, separator) for cell in distinct]
    spelled = {word: option for answer in reversed(answers) for word, option in answer.items()}
    counts = Counter[str]()
    for answer, count in zip(answers, np.bincount(rows[rows != GAP]).tolist(), strict=True):
        counts.update(dict.fromkeys(answer, count))
    levels, boxes = (NOT_TICKED, TICKED), []
    for word, _ in counts.most_common(MOST_LEVELS):
        codes = np.array([*(word in answer for answer in answers), GAP], np.int8)[rows]
        boxes.append(
            Box(
                unused_name(f"{column.name}: {spelled[word]}", taken),
                pd.Series(pd.Categorical.from_codes(codes.astype(int), pd.Index(levels))),
                gaps=column.gaps,
                type="category",
                levels=levels,
                codes=codes,
                spellings={NOT_TICKED: 0, TICKED: 1, "0": 0, "1": 1},
                heading=column.name,
                option=spelled[word],
                separator=separator,
            )
        )
    return boxes


def _options(cell: str, separator: str) -> dict[str, str]:
    """Each as it is written, by its normal spelling."""
    options = (option.strip() for option in re.split(separator, _WRITTEN_IN.sub("", cell)))
    return {normalise(option): option for option in options if option}
