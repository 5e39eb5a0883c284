"""The commonest phrases among complaints that fit no subject, to offer as new subjects."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lrcore.reviews.subjects.builtin import OTHER, subject_words
from lrcore.reviews.subjects.patterns import tone_words
from lrcore.text.folding import fold
from lrcore.text.words import QuickSegmenter

_FEWEST_REVIEWS = 2
_MOST_CLAUSES = 50_000
_MOST_COMPARED = 5_000
_TIMES_AS_COMMON = 2
_EXAMPLE_LENGTH = 14
_WORD = re.compile(r"[a-z][a-z']{2,}|[一-鿿]{2,}")


@dataclass(frozen=True)
class Suggestion:
    phrase: str  # as the example spells it
    reviews: int  # whose unexplained complaints hold it
    example: str


def suggestions(mentions: pd.DataFrame, texts: Sequence[str], most: int = 8) -> list[Suggestion]:
    """Commonest first. Of very many complaints, an even sample is read and its counts are scaled up.

    Verdicts such as 垃圾 are left out, and so are words that the other reviews use as often, such as the
    product's own name.
    """
    other = mentions[mentions["subject"] == OTHER]
    step = len(other) // _MOST_CLAUSES + 1
    places = other.loc[other["row"] % step == 0, ["row", "start", "stop"]].to_numpy().tolist()
    lists = tone_words() | {"fault": [], "vague": subject_words()["nothing"]["vague"]}
    dull = {fold(word) for words in lists.values() for word in words}
    segmenter = QuickSegmenter()
    clauses_with: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for row, start, stop in places:
        for word in filter(_WORD.fullmatch, segmenter.cut(texts[row][start:stop])):
            clauses_with[word].setdefault(row, texts[row][start:stop])

    rest = np.setdiff1d(np.arange(len(texts)), other["row"])
    compared = [fold(texts[row]) for row in rest[:: len(rest) // _MOST_COMPARED + 1]]
    read = len({row for row, _, _ in places})
    offered: list[Suggestion] = []
    for word, clauses in sorted(clauses_with.items(), key=lambda item: -len(item[1])):
        if len(clauses) < _FEWEST_REVIEWS or len(offered) == most:
            break
        if _is_dull(word, dull):
            continue
        elsewhere = sum(word in text for text in compared) / max(len(compared), 1)
        if len(clauses) / read >= _TIMES_AS_COMMON * elsewhere:
            example = min(clauses.values(), key=lambda clause: abs(len(clause) - _EXAMPLE_LENGTH))
            start = fold(example).index(word)
            offered.append(Suggestion(example[start : start + len(word)], step * len(clauses), example))
    return offered


def _is_dull(word: str, dull: set[str]) -> bool:
    """Also when it is made of dull parts, as 太差 and 很失望 are."""
    return word in dull or any(word[:cut] in dull and word[cut:] in dull for cut in range(1, len(word)))
