"""The commonest phrases among complaints that fit no subject, to offer as new subjects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from lrcore.subjects.builtin import OTHER
from lrcore.text.folding import fold


@dataclass(frozen=True)
class Suggestion:
    phrase: str
    reviews: int  # whose unexplained complaints hold it
    example: str


def suggestions(mentions: pd.DataFrame, texts: Sequence[str], most: int = 8) -> list[Suggestion]:
    other = mentions[mentions["subject"] == OTHER]
    counts = Counter(
        fold(texts[row][start:stop]) for row, start, stop in other[["row", "start", "stop"]].to_numpy()
    )
    return [Suggestion(phrase, count, phrase) for phrase, count in counts.most_common(most) if count > 1]
