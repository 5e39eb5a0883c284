"""When two rows are the same review, within one export and across two.

Rows are compared on the first text and on whatever says who wrote it, when and about what. Columns that
change between captures, such as likes, the follow-up and the scraper's own time, play no part.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.corpus.cleaning import clean_column
from lrcore.corpus.spellings import meaning
from lrcore.files.dates import read_days, read_minutes
from lrcore.files.names import plain_name
from lrcore.files.reading import SOURCE_COLUMN
from lrcore.messages import InputError
from lrcore.text.folding import fingerprints

Keys = NDArray[np.uint64]
Mask = NDArray[np.bool_]
NEW, _EDGE = -1, -2
_PERSON = "用户|买家|顾客|客户|会员|住客|游客|user|buyer|customer|cus|member|guest|reviewer|author"
_WHO = re.compile(
    rf"(?:{_PERSON}|评[论价][人者]|作者) ?(?:名称?|姓名|昵称|[账帐编]号|name|nick(?: ?name)?|id|no)?"
    r"|.*(?:昵称|nick ?(?:name)?)|姓名|u?id|guid|编号"
    r"|(?:评[论价]|点评|[主子]?订单|review|comment|rate|order) ?(?:编?号|id|no|number|sn)"
)
_BARE_ID = ("id", "编号")
_NOBODY = r"(?i).*匿名.*|anonymous"
_ALWAYS_STOCK, _MAY_BE_STOCK = 6, 20  # characters, of which a word in Latin letters makes two
_WORD = r"[A-Za-z']+ ?"
_MOST_CAPTURES = 3
_FEWEST_REWRITTEN = 5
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
            and not (plain_name(name) in _BARE_ID and _numbers_the_rows(cells))
            and not _rounded_by_a_spreadsheet(cells)
        ]


@dataclass(frozen=True, eq=False)
class _Rows:
    """What some rows of an export are compared on. Each part has an entry for each row."""

    texts: pd.Series
    prints: Keys
    moments: pd.DataFrame
    details: pd.DataFrame  # the `group`, the `rating`, and a column `who …` for each that names someone

    @classmethod
    def of(cls, export: Export, who: list[str], rows: NDArray[np.intp], prints: Keys) -> "_Rows":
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
        return _hashed(self.named, *(cells for _, cells in (*self.moments.items(), *details.items())))

    @cached_property
    def keys(self) -> Keys:
        return _hashed(self.prints, self.setting)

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
    frame, prints = export.frame, _prints(export)
    rows = np.flatnonzero(pd.Index(prints).duplicated(keep=False))
    repeated = _Rows.of(export, export.who, rows, prints)
    # Stacked files that cover the same day overlap, so look-alikes are told apart within each file only.
    files = frame[SOURCE_COLUMN].array[rows] if export.date and SOURCE_COLUMN in frame else rows * 0
    alike = repeated.anonymous.any() and repeated.anonymous & repeated.stock
    turns = _turns(_hashed(repeated.keys, files)) * alike
    again = np.zeros(len(frame), dtype=bool)
    again[rows] = pd.Index(_hashed(repeated.keys, turns)).duplicated(keep="last")
    return again


def match(old: Export, new: Export) -> NDArray[np.intp]:
    """For each row of `new`, the row of `old` that holds the same review, or NEW. Both name columns alike."""
    ours, theirs = _comparable(old, new)
    found = np.full(len(theirs.keys), NEW)

    def pair(old_keys: Keys, keys: Keys, old_rows: Mask | bool = True, rows: Mask | bool = True) -> None:
        """One to one and in order, among the rows that are still free."""
        free = np.flatnonzero(old_rows & ~np.isin(np.arange(len(old_keys)), found))
        wanting = np.flatnonzero(rows & (found == NEW))
        known, sought = (_hashed(each, _turns(each)) for each in (old_keys[free], keys[wanting]))
        found[wanting] = _look_up(sought, known, free)

    stock = np.concatenate([each.prints[each.stock] for each in (ours, theirs)])
    old_alike, alike = (np.isin(each.prints, stock) & each.anonymous for each in (ours, theirs))
    pair(ours.keys, theirs.keys, rows=~alike)
    again = ~alike & (found == NEW)
    found[again] = _look_up(theirs.keys[again], ours.keys, np.arange(len(ours.keys)))

    # A bare 好评 is an old one only where the exports overlap, which the reviews around it show.
    shared = np.where(np.isin(np.arange(len(ours.keys)), found), np.arange(len(ours.keys)), NEW)
    old_sides, sides = _neighbours(shared, old_alike), _neighbours(found, alike)
    old_inside, inside = _inside(ours, shared, old_sides), _inside(theirs, found, sides)
    for old_side, side in ((0, 0), (1, 1), (0, 1), (1, 0)):
        beside = _hashed(ours.keys, old_sides[old_side]), _hashed(theirs.keys, sides[side])
        pair(*beside, rows=alike & (sides[side] >= 0))
    pair(ours.keys, theirs.keys, rows=inside)
    pair(ours.keys, theirs.keys, old_inside & ~old_alike.all())

    # Some shops write a follow-up on to the end of the review.
    is_only = ours.named & ~pd.Index(ours.setting).duplicated(keep=False) & (shared == NEW)
    rows = np.flatnonzero((found == NEW) & ~pd.Index(theirs.setting).duplicated(keep=False))
    places = _look_up(theirs.setting[rows], ours.setting[is_only], np.flatnonzero(is_only))
    for row, place in zip(rows[places >= 0], places[places >= 0], strict=True):
        shorter, longer = sorted((ours.texts[place], theirs.texts[row]), key=len)
        if shorter and longer.startswith(shorter):
            found[row] = place
    return found


def _comparable(old: Export, new: Export) -> tuple[_Rows, _Rows]:
    """Without what only one of them has, or what they write differently."""
    numbered = [name for name in old.frame if plain_name(str(name)) in _BARE_ID]
    old_who = old.who
    who = [name for name in new.who if name in old_who or name in numbered]
    ours, theirs = (_Rows.of(each, who, np.arange(len(each.frame)), _prints(each)) for each in (old, new))
    moments = [name for name in theirs.moments if name in ours.moments]
    ours, theirs = (replace(each, moments=each.moments[moments]) for each in (ours, theirs))
    changed = _rewritten(ours, theirs) if "day" in moments else []
    ours, theirs = (replace(each, details=each.details.drop(columns=changed)) for each in (ours, theirs))
    return ours, theirs


def _rewritten(ours: _Rows, theirs: _Rows) -> list[str]:
    """Such as renamed products, or names masked in another way.

    They show where most reviews of the shared days agree in their words and their time.
    """
    old_rows, rows = (
        np.flatnonzero(~pd.Index(each.prints).duplicated(keep=False)) for each in (ours, theirs)
    )
    rows = rows[np.isin(theirs.moments["day"].to_numpy()[rows], ours.moments["day"])]
    known, sought = (_hashed(each.prints, *each.moments.to_numpy().T) for each in (ours, theirs))
    places = _look_up(sought[rows], known[old_rows], old_rows)
    if 2 * (places >= 0).sum() <= len(rows):
        return []
    before, after = ours.details.take(places[places >= 0]), theirs.details.take(rows[places >= 0])
    return [
        name for name in after.columns if (before[name].array != after[name].array).sum() >= _FEWEST_REWRITTEN
    ]


def _neighbours(shared: NDArray[np.intp], alike: Mask) -> NDArray[np.intp]:
    """Of the nearest distinctive reviews above and below each row: the old row, NEW, or _EDGE."""
    distinctive = pd.Series(shared).mask(alike)
    return np.array([each.fillna(_EDGE) for each in (distinctive.ffill(), distinctive.bfill())], np.intp)


def _inside(rows: _Rows, shared: NDArray[np.intp], sides: NDArray[np.intp]) -> Mask:
    """With no unshared review on either side, or on a day that has shared ones."""
    inside = (sides != NEW).all(axis=0)
    if "day" in rows.moments:
        inside |= np.isin(rows.moments["day"], rows.moments["day"][shared >= 0])
    return inside


def _look_up(sought: Keys, known: Keys, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """The first of `rows` that has each key, or NEW."""
    distinct, firsts = np.unique(known, return_index=True)
    return np.append(rows[firsts], NEW)[pd.Index(distinct).get_indexer(pd.Index(sought))]


def _hashed(*parts: Any) -> Keys:
    hashes = pd.util.hash_pandas_object(pd.DataFrame(dict(enumerate(parts))), index=False)
    return np.asarray(hashes, np.uint64)


def _prints(export: Export) -> Keys:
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


def _turns(keys: Keys) -> NDArray[np.int64]:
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
