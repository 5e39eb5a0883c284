"""Of a review's captures the latest wins. What it lacks, such as a follow-up, comes from an earlier one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import Message
from lrcore.reviews.corpus.captures import (
    Captures,
    Codes,
    Mask,
    Rows,
    cell_codes,
    may_repeat,
    read_captures,
    time_fields,
)
from lrcore.reviews.corpus.identity import same_reviews
from lrcore.tables.infer.dates import Days, export_days
from lrcore.tables.table import Table

PARTS = ("text", "follow_up", "label")
_CLEARLY_EARLIER = 7  # days


@dataclass(frozen=True)
class Tally:
    """What became of some rows. `by_words` were taken for repeats with no id, customer or date to go by."""

    rows: int = 0
    new: int = 0
    repeats: int = 0  # of a row in the same export
    changed: int = 0  # reviews whose stars, text or follow-up a later capture changed
    by_words: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(vars(self)[name] + count for name, count in vars(other).items()))

    @property
    def known(self) -> int:
        """Reviews that an earlier export held."""
        return self.rows - self.new - self.repeats

    @property
    def account(self) -> Message:
        account = Message("corpus.tally", rows=self.rows, new=self.new, known=self.known)
        for name in ("repeats", "changed"):
            if count := getattr(self, name):
                account = Message(f"corpus.tally_{name}", before=account, count=count)
        return account

    @property
    def warnings(self) -> tuple[Message, ...]:
        return (Message("corpus.by_words", count=self.by_words),) if self.by_words else ()


@dataclass(frozen=True, eq=False)
class Matching:
    """For each row: the first and the latest row of its review, and the row that gives each of its parts."""

    firsts: Rows
    latest: Rows
    sources: Mapping[str, Rows]
    tallies: tuple[Tally, ...]  # one for each export

    @classmethod
    def settled(cls, count: int, tallies: tuple[Tally, ...]) -> "Matching":
        """Of a table that has one row for each review."""
        rows = np.arange(count)
        return cls(rows, rows, dict.fromkeys(PARTS, rows), tallies)

    @cached_property
    def is_latest(self) -> Mask:
        return self.latest == np.arange(len(self.latest))


def match(
    table: Table, texts: NDArray[np.object_], parts: Mapping[str, Codes], date: str | None, group: str | None
) -> Matching:
    """`parts` holds the codes of what a customer may change, with 0 where a capture has none."""
    frame, count = table.frame, len(texts)
    # Of a single export, only the few rows with a repeated text or id need comparing.
    rows = np.flatnonzero(may_repeat(frame, parts["text"])) if table.origins is None else np.arange(count)
    if not len(rows):
        return Matching.settled(count, (Tally(count, count),))
    origins = 0 * rows if table.origins is None else table.origins
    frame = frame if len(rows) == count else frame.take(rows).reset_index(drop=True)
    parts = {name: codes[rows] for name, codes in parts.items()}
    fields = {"text": parts["text"], "rating": parts["label"]} | time_fields(frame, date, origins)
    fields["product"] = cell_codes(frame[group]) if group else 0 * origins
    found = _latest_captures(read_captures(frame, texts[rows], fields, origins), parts, export_days(frame))

    def in_table(places: Rows) -> Rows:
        every = np.arange(count)
        every[rows] = rows[places]
        return every

    sources = {name: in_table(places) for name, places in found.sources.items()}
    tallies = (found.tallies[0] + Tally(count - len(rows), count - len(rows)), *found.tallies[1:])
    return Matching(in_table(found.firsts), in_table(found.latest), sources, tallies)


def _latest_captures(captures: Captures, parts: Mapping[str, Codes], exported: Days | None) -> Matching:
    firsts, rows, origins = same_reviews(captures), np.arange(len(captures)), captures.origins
    order = np.lexsort((_capture_order(captures, exported), firsts))
    is_first, sources, has_changed = np.diff(firsts[order], prepend=-1) != 0, {}, np.zeros(len(rows), bool)
    last = np.searchsorted(firsts[order], firsts, "right") - 1
    for name, codes in parts.items():
        source = order[np.maximum.accumulate(rows * (is_first | (codes[order] != 0)))]
        has_changed[order] |= ~is_first & (np.diff(codes[source], prepend=0) != 0)
        sources[name] = source[last]
    pairs = pd.Index(firsts * (origins[-1] + 1) + origins)
    is_repeat, is_new = pairs.duplicated(), firsts == rows
    changed = np.flatnonzero(has_changed)[~pairs[has_changed].duplicated()]
    is_bare = captures.is_anonymous & ~captures.has("day") & (captures.ids == 0)
    counts = (
        np.bincount(origins[each], minlength=origins[-1] + 1).tolist()
        for each in (rows, is_new, is_repeat, changed, is_bare & ~is_new & ~is_repeat)
    )
    return Matching(firsts, order[last], sources, tuple(map(Tally, *counts)))


def _capture_order(captures: Captures, exported: Days | None) -> Codes:
    """The scraper's own dates, or else the exports' order. One that begins and ends earlier is earlier."""
    if exported is not None and not np.isnat(exported).any():
        return exported.astype(np.int64)
    days = pd.Series(captures.fields["day"]).replace(0, np.nan).groupby(captures.origins)
    starts, ends = days.min().to_numpy(), days.max().to_numpy()
    order: list[int] = []
    for export in range(len(starts)):
        is_later = (starts[order] > starts[export]) & (ends[order] > ends[export] + _CLEARLY_EARLIER)
        order.insert(int(np.append(is_later, True).argmax()), export)
    return np.argsort(order)[captures.origins]
