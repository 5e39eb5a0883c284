"""What each column of a table is: numbers, categories, or of no use as a factor."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.files.names import plain_name
from lrcore.files.numbers import Numbers, read_numbers
from lrcore.messages import InputError, Message

MOST_LEVELS = 50
GAP = -1
_GAPS = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "\\n", "?", "？", ".", "--", "—", "缺失", "空"))
# Among categories these are answers: a test that was negative, no discount.
_GAPS_AMONG_NUMBERS = (
    "-",
    "/",
    "none",
    "unknown",
    "missing",
    "无",
    "無",
    "未知",
    "不详",
    "#div/0!",
    "#value!",
)
_NO = ("0", "no", "n", "false", "none", "否", "无", "無")
_YES = ("1", "yes", "y", "true", "是", "有", "positive", "阳性", "malignant", "恶性")
_IDENTIFIER = re.compile(
    r"(?:.* )?(?:id|uid|uuid|no|phone|mobile|zip|postcode)|(?:order|row|case|serial|account) num(?:ber)?"
    r"|index|row|unnamed 0|.*[\u3400-\u9fff]id|.*[编序单账帐学工卡证机院历例]号|.*(?:电话|邮编)|"
)
_OUTCOME = re.compile(
    r"是否|结果|标签|诊断|\b(?:target|label|outcome|class|y|churn|survived|diagnosis|returned)\b"
)


@dataclass(frozen=True, eq=False)
class Column:
    """A column can be read as `numbers`, as `levels` (commonest first) with their `codes`, or both ways."""

    name: str
    numbers: Numbers | None = None
    levels: tuple[str, ...] = ()
    codes: NDArray[np.int8] | None = None
    unreadable: str = ""  # an example of a cell that is neither a number nor a gap
    unfit: Message | None = None  # why it is not a factor unless the user asks for it

    @property
    def is_usable(self) -> bool:
        return len(self.levels) > 1 or (self.numbers is not None and not self.levels)

    @property
    def is_number(self) -> bool:
        """Zeros and ones stand for no and yes."""
        return self.numbers is not None and set(self.levels) != {"0", "1"}

    @property
    def usual_reference(self) -> str:
        return next((level for level in self.levels if level.casefold() in _NO), self.levels[0])

    @property
    def usual_yes(self) -> str:
        """Without a word for it, the rarest value is most often the event of interest."""
        return next((level for level in self.levels if level.casefold() in _YES), self.levels[-1])

    def code_of(self, value: str) -> int:
        """The place in `levels` of a value as someone typed it."""
        spellings = [level.casefold() for level in self.levels]
        if self.numbers is not None:
            value = _spell(read_numbers(pd.Series([value], dtype="str"))[0]) or value
        if (wanted := value.strip().casefold()) not in spellings:
            raise InputError("corpus.no_such_value", column=self.name, value=value, values=self.levels)
        return spellings.index(wanted)


def read_columns(frame: pd.DataFrame) -> dict[str, Column]:
    columns = (_read(str(name), cells.astype("str").fillna("")) for name, cells in frame.items())
    return {column.name: column for column in columns}


def possible_outcomes(columns: dict[str, Column]) -> list[str]:
    """The likeliest first: two values, a telling name, and far to the right."""
    names = [name for name in reversed(columns) if len(columns[name].levels) > 1]
    if not names:
        raise InputError("factors.no_outcome")
    return sorted(
        names, key=lambda name: (len(columns[name].levels) > 2, not _OUTCOME.search(plain_name(name)))
    )


def _read(name: str, cells: pd.Series) -> Column:
    numbers = read_numbers(cells)
    is_number = ~np.isnan(numbers)
    words = cells[~is_number].str.strip()
    words = words[~words.str.lower().isin([*_GAPS, *_GAPS_AMONG_NUMBERS])]
    # A few slips among measurements are gaps, but "3+" beside 0, 1 and 2 is a category.
    tolerance = 0.2 if len(pd.unique(numbers[is_number])) > 10 else 0.02
    if is_number.any() and len(words) <= tolerance * len(cells):
        column = _with_levels(Column(name, numbers, unreadable=next(iter(words), "")), pd.Series(numbers))
        filled = int(is_number.sum())
    else:
        cells = cells.str.strip()
        cells = cells.mask(cells.str.lower().isin(_GAPS))
        spellings = (
            cells.value_counts().index.to_series() if cells.nunique() <= 4 * MOST_LEVELS else cells[:0]
        )
        if len(spellings):
            cells = cells.map(spellings.groupby(spellings.str.casefold()).transform("first"))
        column, filled = _with_levels(Column(name), cells), int(cells.count())
    return replace(column, unfit=_unfit(column, cells, filled))


def _with_levels(column: Column, values: pd.Series) -> Column:
    if values.nunique() > MOST_LEVELS:
        return column
    order = values.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    levels = tuple(order if column.numbers is None else map(_spell, order))
    return replace(column, levels=levels, codes=order.get_indexer(pd.Index(values)).astype(np.int8))


def _spell(number: float) -> str:
    return "" if np.isnan(number) else repr(float(number) + 0.0).removesuffix(".0")


def _unfit(column: Column, cells: pd.Series, filled: int) -> Message | None:
    if not filled:
        return Message("factors.empty")
    if len(column.levels) == 1:
        return Message("factors.constant")
    if _is_identifier(column, cells, filled):
        return Message("factors.identifier")
    if column.numbers is None and (not column.levels or len(column.levels) > max(filled / 2, 5)):
        return Message("factors.free_text")
    if filled < len(cells) / 2:
        return Message("factors.mostly_empty", share=1 - filled / len(cells))
    return None


def _is_identifier(column: Column, cells: pd.Series, filled: int) -> bool:
    if 0 < len(column.levels) <= min(10, filled / 2):
        return False
    is_named = bool(_IDENTIFIER.fullmatch(plain_name(column.name)))
    if column.numbers is None:
        return is_named
    if np.nanmax(column.numbers % 1) > 0:
        return False
    # A short run such as 1 to 20 may be a dose. The reader calls a first column without a name "A".
    counts_rows = (np.diff(column.numbers) == 1).all() and (filled > 100 or column.name == "A")
    return bool(is_named or counts_rows or cells.head(200).str.fullmatch(r"\W?\d{11,}|0\d{3,}").mean() > 0.8)
