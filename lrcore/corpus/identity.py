"""When two rows are the same review, within one export and across two.

Rows are compared on the first text and on whatever says who wrote it, when and about what. Columns that
change between captures, such as likes, the follow-up and the scraper's own time, play no part.
"""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.files.dates import read_days, read_minutes
from lrcore.files.names import plain_name
from lrcore.files.reading import SOURCE_COLUMN
from lrcore.messages import InputError
from lrcore.text.folding import fingerprints

NEW = -1
_PERSON = "用户|买家|顾客|客户|会员|住客|游客|user|buyer|customer|cus|member|guest|reviewer|author"
_WHO = re.compile(
    rf"(?:{_PERSON}|评[论价][人者]|作者) ?(?:名称?|姓名|昵称|[账帐编]号|name|nick(?: ?name)?|id|no)?"
    r"|.*(?:昵称|nick ?(?:name)?)|姓名|u?id|guid|编号"
    r"|(?:评[论价]|点评|[主子]?订单|review|comment|rate|order) ?(?:编?号|id|no|number|sn)"
)
_BARE_ID = ("id", "编号")
_NOBODY = r"(?i).*匿名.*|anonymous"
_ALWAYS_STOCK, _MAY_BE_STOCK = 6, 20  # characters
_MOST_CAPTURES = 3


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
            and not (plain_name(name) in _BARE_ID and _numbers_the_rows(cells))
            and not _rounded_by_a_spreadsheet(cells)
        ]


def captured_again(export: Export) -> NDArray[np.bool_]:
    """The rows that repeat a review in another row. Of each review, the last capture is the one kept."""
    frame, prints = export.frame, _prints(export)
    rows = np.flatnonzero(pd.Index(prints).duplicated(keep=False))
    keys, alike = _keys(export, export.who, prints[rows], rows, _moments(export, rows))
    # Stacked files that cover the same day overlap, so look-alikes are told apart within each file only.
    files = frame[SOURCE_COLUMN].array[rows] if export.date and SOURCE_COLUMN in frame else rows * 0
    turns = pd.DataFrame({"key": keys, "file": files}).groupby(["key", "file"]).cumcount().to_numpy()
    again = np.zeros(len(frame), dtype=bool)
    again[rows] = pd.DataFrame({"key": keys, "turn": turns * alike}).duplicated(keep="last")
    return again


def match(old: Export, new: Export) -> NDArray[np.intp]:
    """For each row of `new`, the row of `old` that holds the same review, or NEW. Both name columns alike."""
    numbered = [name for name in old.frame if plain_name(str(name)) in _BARE_ID]
    who = [name for name in new.who if name in old.who or name in numbered]
    old_rows, new_rows = np.arange(len(old.frame)), np.arange(len(new.frame))
    old_moments, moments = _moments(old, old_rows), _moments(new, new_rows)
    shared = [name for name in moments if name in old_moments]
    old_keys, _ = _keys(old, who, _prints(old), old_rows, old_moments[shared])
    keys, alike = _keys(new, who, _prints(new), new_rows, moments[shared])
    known = pd.MultiIndex.from_arrays([old_keys, _turns(old_keys)])
    first = known.get_indexer(pd.MultiIndex.from_arrays([keys, np.zeros(len(keys), np.int64)]))
    # A bare 好评 is an old one only where the exports overlap, which the reviews around it show.
    around = pd.Series(first >= 0, dtype=float).mask(alike)
    rows = np.flatnonzero(~alike | (around.ffill() == 1) | (around.bfill() == 1) | alike.all())
    found = np.full(len(keys), NEW)
    found[rows] = known.get_indexer(pd.MultiIndex.from_arrays([keys[rows], _turns(keys[rows])]))
    return np.where((found == NEW) & ~alike, first, found)


def _prints(export: Export) -> NDArray[np.uint64]:
    places, texts = pd.factorize(export.frame[export.text])
    return fingerprints(texts.tolist())[places]


def _keys(
    export: Export, who: list[str], prints: NDArray[np.uint64], rows: NDArray[np.intp], moments: pd.DataFrame
) -> tuple[NDArray[np.uint64], NDArray[np.bool_]]:
    """A key for each row, and whether two rows with that key may still be different customers' reviews."""

    def cells(name: str | None) -> pd.Series:
        written = export.frame[name].iloc[rows] if name else pd.Series("", range(len(rows)), dtype="str")
        # A spreadsheet turns 007 into 7, and 5 into 5.0.
        return written.str.strip().str.replace(r"^0+|\.0$", "", regex=True).reset_index(drop=True)

    people = {f"who {place}": cells(name) for place, name in enumerate(who)}
    named = np.zeros(len(rows), dtype=bool)
    for column in people.values():
        named |= ((column != "") & ~column.str.fullmatch(_NOBODY)).to_numpy()
    parts = {"text": prints, "group": cells(export.group), **moments, **people}
    parts["rating"] = cells(export.label).mask(named, "")  # A customer may change the stars later.
    keys = pd.util.hash_pandas_object(pd.DataFrame(parts), index=False).to_numpy().astype(np.uint64)

    lengths = cells(export.text).str.len().to_numpy()
    places = pd.factorize(prints)[0]
    is_common = np.bincount(places)[places] > _MOST_CAPTURES
    is_stock = (lengths <= _ALWAYS_STOCK) | (is_common & (lengths <= _MAY_BE_STOCK))
    is_timed = moments["minute"].to_numpy() > 0 if "minute" in moments else False
    return keys, is_stock & ~(named | is_timed)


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


def _turns(keys: NDArray[np.uint64]) -> NDArray[np.int64]:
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
