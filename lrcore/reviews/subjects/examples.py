"""What the tone model learns from. All of it is model-written and model-labelled."""

import csv
from collections.abc import Iterator

import numpy as np
import pandas as pd

from lrcore.paths import DATA
from lrcore.reviews.subjects.patterns import TONE_WORDS, tone_words
from lrcore.sentiment.builtin import NO_OPINIONS, PHRASES, no_opinion_phrases, starter_phrases
from lrcore.text.clauses import split_clauses

CLAUSES = DATA / "clauses.csv"
FILES = (CLAUSES, PHRASES, NO_OPINIONS, TONE_WORDS)
_LESSER_WEIGHT = 0.2
_FRAMES = {
    ("good", "praise"): (("很{}", "东西挺{}", "但是还算{}"), ("{}", "it is {}", "but really {}")),
    ("good", "complaint"): (("不{}", "但是这个不{}", "东西不太{}", "不过不{}"), ("not {}", "it isn't {}")),
    ("bad", "complaint"): (("{}", "东西{}", "但是{}"), ("{}", "they were {}", "but it was {}")),
    ("fault", "complaint"): (("{}", "老是{}", "但是有{}", "东西{}"), ("{}", "it was {}", "but {}")),
    ("fault", "praise"): (("没有{}", "也不{}", "但是不会{}"), ("no {}", "never {}", "it wasn't {}")),
}


def examples() -> pd.DataFrame:
    """Each clause's `text`, `tone` and `weight`. Those that were written as clauses weigh most."""
    with CLAUSES.open(encoding="utf-8", newline="") as file:
        rows = [(row["text"], row["tone"], 1.0) for row in csv.DictReader(file)]
    rows += [(text, tone, _LESSER_WEIGHT) for text, tone in (*_from_starter(), *_from_word_lists())]
    return pd.DataFrame(rows, columns=["text", "tone", "weight"]).drop_duplicates("text")


def _from_starter() -> Iterator[tuple[str, str]]:
    """A longer phrase's label does not hold for each of its clauses, so those are left out."""
    phrases, plain = starter_phrases(), no_opinion_phrases()
    for row in np.flatnonzero(np.bincount(split_clauses(phrases.texts).rows) == 1).tolist():
        yield phrases.texts[row], "praise" if phrases.labels[row] else "complaint"
    for clause in split_clauses(plain).written(plain):
        yield clause, "neither"


def _from_word_lists() -> Iterator[tuple[str, str]]:
    """Each verdict in a plain frame, so that a few odd clauses do not overturn its sense."""
    lists = tone_words()
    for (kind, tone), (chinese, english) in _FRAMES.items():
        for number, word in enumerate(word for word in lists[kind] if word[0] not in "不没无"):
            frames = english if word.isascii() else chinese
            yield frames[number % len(frames)].format(word), tone
