"""Finding reports of danger or illness, legal threats and rewards for praise, by their wording.

These are too rare to learn from a shop's ratings, so the wordings are written out in `alert_words.toml`.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lrcore.paths import DATA
from lrcore.text.folding import batches, fold
from lrcore.text.units import edges, joined
from lrcore.threads import in_threads

Urgent = Literal["safety", "health", "legal"]
URGENT: tuple[Urgent, ...] = get_args(Urgent)  # the gravest first
REWARD = "reward"
KINDS = (*URGENT, REWARD)
_NEAR, _NEAR_IN_ENGLISH = 18, 45  # characters
_BATCH = 4_000_000  # characters; RE2 builds its automata anew for each batch
_CLAUSE_END = re.compile(r"[,。;!?~…\n]|\.(?!\d)|(?<=[^ -~]) | (?=[^ -~])")


@dataclass(frozen=True)
class _Cue:
    kind: str
    words: re.Pattern[str]
    near: re.Pattern[str] | None = None
    unless: re.Pattern[str] | None = None
    not_about: re.Pattern[str] | None = None
    in_fiction: bool = False
    vague: bool = False


@dataclass(frozen=True)
class _Rules:
    cues: list[_Cue]
    denied: re.Pattern[str]
    imagined: re.Pattern[str]
    harmless: re.Pattern[str]
    fiction: re.Pattern[str]

    def applies(self, cue: _Cue, text: str) -> bool:
        """False if the review's subject gives the cue's words another meaning."""
        if cue.not_about and cue.not_about.search(text):
            return False
        return cue.in_fiction or not self.fiction.search(text)

    def clause_of(self, cue: _Cue, text: str, start: int, stop: int) -> tuple[int, int] | None:
        """The clause around the cue's words at `text[start:stop]`, or None if they raise nothing there."""
        reach = _NEAR_IN_ENGLISH if text[start:stop].isascii() else _NEAR
        left, right = max(0, start - reach), min(len(text), stop + reach)
        if cue.near and not cue.near.search(text, left, right):
            return None
        first = max((end.end() for end in _CLAUSE_END.finditer(text, left, start)), default=left)
        last = end.start() if (end := _CLAUSE_END.search(text, stop, right)) else right
        if cue.unless and cue.unless.search(text, first, last):
            return None
        if self.denied.search(text, first, start):
            return None
        # A threat is about the future, and often has an "if".
        is_event = cue.kind in ("safety", "health")
        if is_event and (self.imagined.search(text, first, start) or self.harmless.match(text, stop)):
            return None
        return first, last


def find_alerts(texts: Sequence[str]) -> pd.DataFrame:
    """`row`, `kind`, and the `start` and `stop` of the clause, in the order of the rows.

    A text has at most one of the URGENT kinds, the gravest, and may mention a REWARD as well.
    """
    found: dict[tuple[int, bool], tuple[int, str, int, int]] = {}
    done = 0
    for batch in batches(texts, _BATCH):
        for row, kind, start, stop in _hits(batch):
            found.setdefault((done + row, kind == REWARD), (done + row, kind, start, stop))
        done += len(batch)
    table = pd.DataFrame(sorted(found.values()), columns=["row", "kind", "start", "stop"])
    return table.astype({"row": np.intp, "kind": object, "start": np.intp, "stop": np.intp})


def _hits(texts: Sequence[str]) -> Iterator[tuple[int, str, int, int]]:
    """Cue by cue, so the gravest kind comes first."""
    rules, whole, bounds = _rules(), fold(joined(texts)), edges(texts).tolist()
    folded = [whole[start + 1 : stop] for start, stop in pairwise(bounds)]
    searched = pa.array(folded, pa.string())

    def rows_with(cue: _Cue) -> list[int]:
        # RE2 passes over most reviews quickly. With all cues in one pattern it is fifteen times slower.
        return np.flatnonzero(pc.match_substring_regex(searched, cue.words.pattern)).tolist()

    for cue, rows in zip(rules.cues, in_threads(rows_with, rules.cues), strict=True):
        for row in rows:
            text = folded[row]
            clauses = (rules.clause_of(cue, text, *match.span()) for match in cue.words.finditer(text))
            if (clause := next(filter(None, clauses), None)) and rules.applies(cue, text):
                yield row, cue.kind, *clause


@cache
def _rules() -> _Rules:
    written = tomllib.loads((DATA / "alert_words.toml").read_text(encoding="utf-8"))

    def compiled(pattern: str) -> re.Pattern[str]:
        pattern = re.sub(r"<(\w+)>", lambda name: written["lists"][name[1]], pattern)
        # As in RE2, a Chinese character is no part of an English word.
        return re.compile(fold(pattern.replace("\n", "")), re.ASCII)

    def cue_of(kind: str, fields: dict[str, Any]) -> _Cue:
        patterns = {name: compiled(value) for name, value in fields.items() if isinstance(value, str)}
        return _Cue(kind, **fields | patterns)

    cues = [cue_of(kind, fields) for kind in KINDS for fields in written[kind]]
    cues.sort(key=lambda cue: cue.vague)
    return _Rules(cues, **{name: compiled(pattern) for name, pattern in written["context"].items()})
