"""Finding reports of danger or illness, legal threats and rewards for praise, by their wording.

These are too rare to learn from a shop's ratings, so the wordings are written out in `alert_words.toml`.
"""

import re
import tomllib
from collections import ChainMap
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
_PACK = 800  # characters of pattern
_SHORT = 150  # characters; in a longer review, bare roots meet by chance
_BATCH = 4_000_000  # characters; RE2 builds its automata anew for each batch
_PATTERNS = ("words", "near", "also", "unless", "not_about")
_CLAUSE_END = re.compile(r"[,。;!?~…\n]|\.(?!\d)|(?<=[^ -~]) | (?=[^ -~])")


@dataclass(frozen=True)
class _Cue:
    kind: str
    words: re.Pattern[str]
    near: re.Pattern[str] | None = None
    also: re.Pattern[str] | None = None
    unless: re.Pattern[str] | None = None
    not_about: re.Pattern[str] | None = None
    among: Literal["all", "english", "complaints"] = "all"
    in_fiction: bool = False
    vague: bool = False


@dataclass(frozen=True)
class _Rules:
    cues: list[_Cue]
    denied: re.Pattern[str]
    imagined: re.Pattern[str]
    harmless: re.Pattern[str]
    fiction: re.Pattern[str]
    praise: re.Pattern[str]
    turn: re.Pattern[str]

    def groups(self, texts: pa.Array) -> dict[str, tuple[np.ndarray, pa.Array]]:
        """The rows and texts that each value of a cue's `among` stands for."""
        is_content = _has(texts, self.praise.pattern) & ~_has(texts, self.turn.pattern)
        masks = {
            "all": np.ones(len(texts), bool),
            "english": _has(texts, "[a-z]{3}"),
            "complaints": ~is_content & (pc.utf8_length(texts).to_numpy() <= _SHORT),
        }
        return {name: (np.flatnonzero(mask), texts.filter(mask)) for name, mask in masks.items()}

    def applies(self, cue: _Cue, text: str) -> bool:
        """False if the review's subject gives the cue's words another meaning."""
        if cue.not_about and cue.not_about.search(text):
            return False
        return cue.in_fiction or not self.fiction.search(text)

    def clause_of(self, cue: _Cue, text: str, start: int, stop: int) -> tuple[int, int] | None:
        """The clause around the cue's words at `text[start:stop]`, or None if they raise nothing there."""
        reach = _NEAR_IN_ENGLISH if text[start:stop].isascii() else _NEAR
        left, right = max(0, start - reach), min(len(text), stop + reach)
        if any(needed and not needed.search(text, left, right) for needed in (cue.near, cue.also)):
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
    groups = rules.groups(pa.array(folded, pa.string()))

    def rows_with(pack: list[_Cue]) -> dict[_Cue, list[int]]:
        rows, searched = groups[pack[0].among]
        if len(pack) > 1:
            has_any = _has(searched, "|".join(cue.words.pattern for cue in pack))
            rows, searched = rows[has_any], searched.filter(has_any)
        return {cue: rows[_has(searched, cue.words.pattern)].tolist() for cue in pack}

    rows_of = ChainMap(*in_threads(rows_with, _packs(rules.cues)))
    for cue in rules.cues:
        for row in rows_of[cue]:
            text = folded[row]
            clauses = (rules.clause_of(cue, text, *match.span()) for match in cue.words.finditer(text))
            if (clause := next(filter(None, clauses), None)) and rules.applies(cue, text):
                yield row, cue.kind, *clause


def _packs(cues: list[_Cue]) -> list[list[_Cue]]:
    """Short cues share one pass of RE2. With all cues in one pattern it is fifteen times slower."""
    packs: list[list[_Cue]] = []
    for cue in sorted(cues, key=lambda cue: (cue.among, len(cue.words.pattern))):
        joint = [*packs[-1], cue] if packs and packs[-1][0].among == cue.among else []
        if joint and sum(len(each.words.pattern) for each in joint) <= _PACK:
            packs[-1] = joint
        else:
            packs.append([cue])
    return packs


def _has(texts: pa.Array, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(texts, pattern), bool)


@cache
def _rules() -> _Rules:
    written = tomllib.loads((DATA / "alert_words.toml").read_text(encoding="utf-8"))

    def compiled(pattern: str) -> re.Pattern[str]:
        pattern = re.sub(r"<(\w+)>", lambda name: written["lists"][name[1]], pattern)
        # As in RE2, a Chinese character is no part of an English word.
        return re.compile(fold(pattern.replace("\n", "")), re.ASCII)

    def cue_of(kind: str, fields: dict[str, Any]) -> _Cue:
        patterns: dict[str, Any] = {name: compiled(fields[name]) for name in _PATTERNS if name in fields}
        return _Cue(kind, **fields | patterns)

    cues = [cue_of(kind, fields) for kind in KINDS for fields in written[kind]]
    cues.sort(key=lambda cue: cue.vague)
    return _Rules(cues, **{name: compiled(pattern) for name, pattern in written["context"].items()})
