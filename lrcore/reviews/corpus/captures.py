"""What rows are compared on, to tell whether they are captures of the same review.

Likes, the follow-up and the scraper's own columns change between captures, so they play no part.
"""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.reviews.corpus.rating_words import meaning
from lrcore.tables.infer.dates import export_days, read_times
from lrcore.tables.names import plain_name
from lrcore.text.folding import fingerprints

Codes = NDArray[np.int64]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]
MINUTES_A_DAY = 24 * 60
_PERSON = "用户|买家|顾客|客户|会员|住客|游客|user|buyer|customer|cus|member|guest|reviewer|author"
_NUMBER = "(?:编?号|(?:g?u|uu)?id|no|number|sn|key)"
_WHO = re.compile(
    rf"(?:{_PERSON}|评[论价][人者]|作者) ?(?:名称?|姓名|昵称|[账帐编]号|name|nick(?: ?name)?|id|no)?"
    rf"|.*(?:昵称|nick ?(?:name)?)|姓名|uid|(?:[主子]?订单|order) ?{_NUMBER}"
)
_REVIEW_ID = re.compile(
    rf"(?:评[论价]|点评|反馈|留言|review|comment|rate|rating|feedback|recommendation) ?{_NUMBER}"
)
_BARE_ID = re.compile(r"(?:[cr]|rp|gu|uu)?id|编号")
_NOBODY = r"(?i).*匿名.*|anonymous"
# A spreadsheet turns 007 into 7 and 5 into 5.0, and exports write '007 or ="007" to stop it.
_TRIMMINGS = r"""^['`="0]+|(?:\.0|")$"""
_ALWAYS_STOCK, _MAY_BE_STOCK = 6, 20  # characters, of which a word in Latin letters makes two
_SHORT_ID = 6  # characters
_MOST_CAPTURES = 3  # of one review in one export, and the most versions of its text


@dataclass(frozen=True, eq=False)
class Captures:
    """An entry for each row. Equal codes mean equal values, and 0 means that there is none.

    `fields` has `text`, `rating`, `product`, the `time_fields`, and `who …` for a customer or an order.
    """

    texts: NDArray[np.object_]
    origins: Rows
    fields: dict[str, Codes]
    ids: Codes  # the review's own
    is_stock: Mask  # words that many customers write, such as 好评
    frequency: NDArray[np.floating]  # grows with the number of rows that have the same text
    ids_are_named: bool = False  # their column is called `comment_id` or the like, and not just `id`

    def __getitem__(self, rows: Rows) -> "Captures":
        arrays = {
            name: getattr(self, name)[rows] for name in ("texts", "origins", "ids", "is_stock", "frequency")
        }
        return replace(self, fields={name: codes[rows] for name, codes in self.fields.items()}, **arrays)

    def __len__(self) -> int:
        return len(self.ids)

    def without(self, *names: str) -> "Captures":
        return replace(self, fields={name: codes for name, codes in self.fields.items() if name not in names})

    def keys(self, *without: str) -> Codes:
        used = (codes for name, codes in self.fields.items() if name not in without)
        return combined(np.zeros_like(self.ids), *used)

    def has(self, prefix: str) -> Mask:
        """The rows with a value in any field whose name starts so."""
        found = np.zeros(len(self), dtype=bool)
        for name, codes in self.fields.items():
            if name.startswith(prefix):
                found |= codes != 0
        return found

    @property
    def is_anonymous(self) -> Mask:
        """Neither a name nor a time of day tells such a row from another customer's."""
        return ~(self.has("who") | self.has("minute"))

    @property
    def is_look_alike(self) -> Mask:
        return self.is_stock & self.is_anonymous


def read_captures(
    frame: pd.DataFrame, texts: NDArray[np.object_], fields: dict[str, Codes], origins: Rows
) -> Captures:
    """The columns of customers, orders and ids are found here. `fields` has the others."""
    who = {f"who {name}": _id_codes(frame[name], origins) for name in _named(frame, _WHO)}
    _, firsts, places, counts = np.unique(fields["text"], True, True, True)
    is_stock = _stock_phrases(texts[firsts], places, origins)[places]
    captures = Captures(texts, origins, fields | who, 0 * origins, is_stock, counts[places] - 0.5)
    for name in (*_named(frame, _REVIEW_ID), *_named(frame, _BARE_ID)):
        is_named = bool(_REVIEW_ID.fullmatch(plain_name(name)))
        if (ids := _own_ids(frame[name], is_named, captures)).any():
            return replace(captures, ids=ids, ids_are_named=is_named)
    return captures


def may_repeat(frame: pd.DataFrame, texts: Codes) -> Mask:
    found = pd.Index(texts).duplicated(keep=False)
    for name in (*_named(frame, _REVIEW_ID), *_named(frame, _BARE_ID)):
        found = found | pd.Index(cell_codes(frame[name])).duplicated(keep=False)
    return found


def text_codes(texts: NDArray[np.object_]) -> Codes:
    codes, written = np.zeros(len(texts), np.int64), texts.astype(bool)
    codes[written] = fingerprints(texts[written].tolist()).view(np.int64)
    return codes


def rating_codes(cells: pd.Series, classes: NDArray[np.object_]) -> Codes:
    """Where some rows have stars and others words, such as 差评, only their classes can be compared."""
    places, values = pd.factorize(cells)
    meanings, is_rated = np.array([meaning(value) for value in values], object), classes.astype(bool)
    is_mixed = len({type(each) for each in meanings[np.unique(places[is_rated])]}) > 1
    return is_rated * (1 + (pd.factorize(classes)[0] if is_mixed else pd.factorize(meanings)[0][places]))


def cell_codes(cells: pd.Series) -> Codes:
    places, values = pd.factorize(cells.str.strip().str.replace(_TRIMMINGS, "", regex=True))
    return np.where(values.str.fullmatch(f"{_NOBODY}|")[places], 0, places + 1)


def time_fields(frame: pd.DataFrame, date: str | None, origins: Rows) -> dict[str, Codes]:
    """`day` and `minute` count from 1970. `minute` is 0 at midnight, as for a date without a time."""
    minutes, unread = np.zeros((2, len(frame)), np.int64)
    if date:
        exported = export_days(frame)
        for rows in map(np.asarray, frame.groupby(origins).indices.values()):
            cells = frame[date].take(rows)
            try:
                times = read_times(cells, None if exported is None else exported[rows])
                minutes[rows] = np.where(np.isnat(times), 0, times.astype(np.int64))
            except InputError:  # Dates that could be read two ways still tell reviews apart as written.
                unread[rows] = text_codes(cells.str.replace(r"[ T]\d\d?:.*", "", regex=True).to_numpy(object))
    day, minute = np.divmod(minutes, MINUTES_A_DAY)
    return {"day": day, "minute": np.where(minute, minutes, 0), "day as written": unread}


def combined(*parts: NDArray[np.integer]) -> Codes:
    """A hash of several columns of codes."""
    keys = np.zeros(len(parts[0]), np.uint64)
    for part in parts:
        keys = pd.util.hash_array(keys + part.astype(np.uint64) + np.uint64(1))
    return keys.view(np.int64)


def _stock_phrases(texts: NDArray[np.object_], places: Rows, origins: Rows) -> Mask:
    """Of each distinct text. `places` gives each row's text."""
    most = np.zeros(len(texts), np.int64)
    np.maximum.at(most, places, turns(origins * len(texts) + places) + 1)
    lengths = (
        pd.Series(texts, dtype="str").str.replace(r"[A-Za-z']+ ?", "xx", regex=True).str.len().to_numpy()
    )
    return lengths <= np.where(most > _MOST_CAPTURES, _MAY_BE_STOCK, _ALWAYS_STOCK)


def _own_ids(cells: pd.Series, is_named: bool, captures: Captures) -> Codes:
    """The column's codes, as far as they are the reviews' own ids.

    A name that says so is believed unless the rows deny it. A bare `id` may be the scraper's, so the rows
    must prove it. A value that stands on different reviews, as an order's or a product's does, is no id.
    """
    ids, text, day = _id_codes(cells, captures.origins), captures.fields["text"], captures.fields["day"]
    order = np.flatnonzero(ids)[np.argsort(ids[ids != 0], kind="stable")]
    repeated = np.flatnonzero(np.diff(ids[order]) == 0)
    before, after = order[repeated], order[repeated + 1]
    edited = text[before] != text[after]
    agrees, differs = _witnesses(captures[before], captures[after])
    # Short ids may be numbers that each export hands out afresh, and then other reviews move under them.
    is_short = cells.str.len().to_numpy()[after] < _SHORT_ID
    is_new_day = (day[before] != 0) & (day[after] != 0) & (abs(day[before] - day[after]) > 1)
    doubtful = edited & (differs | (~agrees & (is_new_day | is_short | (not is_named))))
    has_moved = doubtful & np.isin(text[after], text[before[edited]]) & ~captures.is_stock[after]
    pairs, doubts = (np.bincount(captures.origins[after], each) for each in (None, doubtful))
    is_denied = (doubts > np.maximum(2, pairs / 2)).any() or has_moved.sum() > max(2, doubtful.sum() / 2)
    is_proven = (~edited).sum() > edited.sum()
    if is_denied or not (is_named or is_proven):
        return 0 * ids
    in_one_export = captures.origins[before] == captures.origins[after]
    if is_named:
        is_other = differs & (in_one_export | is_short | ~is_proven)
    else:
        is_other = differs | in_one_export | is_new_day
    shared = ids[after[edited & is_other]]
    edits = np.bincount(ids[after[edited]], minlength=ids.max() + 1)
    return np.where(np.isin(ids, shared) | (edits[ids] > _MOST_CAPTURES), 0, ids)


def turns(keys: Codes) -> Codes:
    """How many equal keys come before each."""
    order = np.argsort(keys, kind="stable")
    found = np.empty(len(keys), np.int64)
    found[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return found


def _witnesses(one: Captures, other: Captures) -> tuple[Mask, Mask]:
    """Pair by pair: whether a customer or the day agrees, and whether a customer or the product differs."""
    agrees, differs = np.zeros((2, len(one)), dtype=bool)
    for name, codes in one.fields.items():
        known, same = (codes != 0) & (other.fields[name] != 0), codes == other.fields[name]
        if name.startswith(("who", "day")):
            agrees |= known & same
        if name.startswith(("who", "product")):
            differs |= known & ~same
    return agrees, differs


def _named(frame: pd.DataFrame, pattern: re.Pattern[str]) -> list[str]:
    return [name for name in frame.columns if pattern.fullmatch(plain_name(name))]


def _id_codes(cells: pd.Series, origins: Rows) -> Codes:
    """Excel keeps fifteen digits, so the long numbers of an export that went through it tell nothing."""
    samples = cells[cells != ""].groupby(origins[cells != ""]).head(20)
    rounded = samples.map(_is_rounded).astype(bool).groupby(origins[samples.index]).all()
    return np.where(np.isin(origins, rounded.index[rounded]), 0, cell_codes(cells))


def _is_rounded(cell: str) -> bool:
    if cell.isascii() and cell.isdecimal() and 16 < len(cell) < 40:
        return cell.endswith("00") or int(float(cell)) == int(cell)
    return bool(re.fullmatch(r"\d(?:\.\d+)?[eE]\+?\d\d", cell))
