"""When two rows are the same review.

Rows are compared on the first text and on whatever says who wrote it, when and about what. Columns that
change between captures, such as likes, the follow-up and the scraper's own time, play no part.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.reviews.corpus.cleaning import clean_column
from lrcore.reviews.corpus.spellings import meaning
from lrcore.tables.infer.dates import read_days, read_minutes
from lrcore.tables.names import plain_name
from lrcore.tables.read.reading import SOURCE_COLUMN
from lrcore.text.folding import fingerprints

Keys = NDArray[np.uint64]
Mask = NDArray[np.bool_]
_PERSON = "用户|买家|顾客|客户|会员|住客|游客|user|buyer|customer|cus|member|guest|reviewer|author"
_WHO = re.compile(
    rf"(?:{_PERSON}|评[论价][人者]|作者) ?(?:名称?|姓名|昵称|[账帐编]号|name|nick(?: ?name)?|id|no)?"
    r"|.*(?:昵称|nick ?(?:name)?)|姓名|u?id|guid|编号"
    r"|(?:评[论价]|点评|[主子]?订单|review|comment|rate|order) ?(?:编?号|id|no|number|sn)"
)
BARE_ID = ("id", "编号")
_NOBODY = r"(?i).*匿名.*|anonymous"
_ALWAYS_STOCK, _MAY_BE_STOCK = 6, 20  # characters, of which a word in Latin letters makes two
_WORD = r"[A-Za-z']+ ?"
_MOST_CAPTURES = 3
# A spreadsheet turns 007 into 7 and 5 into 5.0, and exports write '007 or ="007" to stop it.
_TRIMMINGS = r"""^['`="0]+|(?:\.0|")$"""


@dataclass(frozen=True, eq=False)
class Export:
    """A table, and which of its columns hold the review, its rating, its date and its product."""

    frame: pd.DataFrame
    text: str
    label: str | None
    date: str | None
    group: str | None

    @property
    def who(self) -> list[str]:
        """The columns that name the customer, the order or the review itself."""
        return [
            name
            for name, cells in self.frame.items()
            if isinstance(name, str)
            and name != self.text
            and _WHO.fullmatch(plain_name(name))
            and not (plain_name(name) in BARE_ID and _numbers_the_rows(cells))
            and not _rounded_by_a_spreadsheet(cells)
        ]


@dataclass(frozen=True, eq=False)
class Rows:
    """What some rows of an export are compared on. Each part has an entry for each row."""

    texts: pd.Series
    prints: Keys
    moments: pd.DataFrame
    details: pd.DataFrame  # the `group`, the `rating`, and a column `who …` for each that names someone

    @classmethod
    def of(cls, export: Export, who: list[str], rows: NDArray[np.intp], prints: Keys) -> "Rows":
        def cells(name: str | None) -> pd.Series:
            written = export.frame[name].iloc[rows] if name else pd.Series("", range(len(rows)), dtype="str")
            return written.str.strip().reset_index(drop=True)

        columns = {"group": export.group} | {f"who {name}": name for name in who}
        details = {
            part: cells(name).str.replace(_TRIMMINGS, "", regex=True) for part, name in columns.items()
        }
        places, spellings = pd.factorize(cells(export.label))
        details["rating"] = pd.Series(pd.array([str(meaning(each)) for each in spellings], "str")[places])
        return cls(cells(export.text), prints[rows], _moments(export, rows), pd.DataFrame(details))

    @cached_property
    def named(self) -> Mask:
        named = np.zeros(len(self.prints), dtype=bool)
        for _, column in self.details.filter(like="who ").items():
            named |= ((column != "") & ~column.str.fullmatch(_NOBODY)).to_numpy()
        return named

    @cached_property
    def setting(self) -> Keys:
        """Everything but the text."""
        details = self.details.copy()
        if "rating" in details:
            details["rating"] = details["rating"].mask(self.named, "")  # A customer may change the stars.
        return hashed(self.named, *(cells for _, cells in (*self.moments.items(), *details.items())))

    @cached_property
    def keys(self) -> Keys:
        return hashed(self.prints, self.setting)

    @cached_property
    def stock(self) -> Mask:
        """Words that many customers write."""
        _, firsts, places, counts = np.unique(self.prints, True, True, True)
        texts = self.texts.take(firsts)
        lengths = texts.str.replace(_WORD, "xx", regex=True).str.len().to_numpy()
        longest = np.where(counts > _MOST_CAPTURES, _MAY_BE_STOCK, _ALWAYS_STOCK)
        return ((lengths <= longest) | clean_column(texts)[1])[places]

    @cached_property
    def anonymous(self) -> Mask:
        """Neither a name nor a time of day tells such a row from another customer's."""
        return ~(self.named | (self.moments["minute"].to_numpy() > 0 if "minute" in self.moments else False))


def captured_again(export: Export) -> Mask:
    """The rows that repeat a review in another row. Of each review, the last capture is the one kept."""
    frame, prints = export.frame, text_prints(export)
    rows = np.flatnonzero(pd.Index(prints).duplicated(keep=False))
    repeated = Rows.of(export, export.who, rows, prints)
    # Stacked files that cover the same day overlap, so look-alikes are told apart within each file only.
    files = frame[SOURCE_COLUMN].array[rows] if export.date and SOURCE_COLUMN in frame else rows * 0
    alike = repeated.anonymous.any() and repeated.anonymous & repeated.stock
    turns = turns_of(hashed(repeated.keys, files)) * alike
    again = np.zeros(len(frame), dtype=bool)
    again[rows] = pd.Index(hashed(repeated.keys, turns)).duplicated(keep="last")
    return again


def hashed(*parts: Any) -> Keys:
    hashes = pd.util.hash_pandas_object(pd.DataFrame(dict(enumerate(parts))), index=False)
    return np.asarray(hashes, np.uint64)


def text_prints(export: Export) -> Keys:
    places, texts = pd.factorize(export.frame[export.text])
    return fingerprints(texts.tolist())[places]


def _moments(export: Export, rows: NDArray[np.intp]) -> pd.DataFrame:
    """What the date column tells: the `day`, or its `spelling` where that is ambiguous, and any `minute`."""
    moments = pd.DataFrame(index=range(len(rows)))
    if export.date:
        cells = export.frame[export.date].iloc[rows].reset_index(drop=True)
        try:
            moments["day"] = read_days(cells).astype(np.int64)
        except InputError:
            moments["spelling"] = cells.str.replace(r"[ T]\d\d?:.*", "", regex=True)
        if (minutes := read_minutes(cells)).any():
            moments["minute"] = minutes
    return moments


def turns_of(keys: Keys) -> NDArray[np.int64]:
    return pd.Series(keys).groupby(keys).cumcount().to_numpy().astype(np.int64)


def _numbers_the_rows(cells: pd.Series) -> bool:
    first = cells.head(20).tolist()
    return any(first == [str(start + row) for row in range(len(first))] for start in (0, 1))


def _rounded_by_a_spreadsheet(cells: pd.Series) -> bool:
    """Excel keeps fifteen digits, so a long order number that went through it tells nothing apart."""

    def is_rounded(cell: str) -> bool:
        if cell.isascii() and cell.isdecimal() and 16 < len(cell) < 40:
            return cell.endswith("00") or int(float(cell)) == int(cell)
        return bool(re.fullmatch(r"\d(?:\.\d+)?[eE]\+?\d\d", cell))

    return all(map(is_rounded, cells.head(20).tolist()))
