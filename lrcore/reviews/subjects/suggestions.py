"""Things that customers keep complaining about, and that no fault names yet, to offer as new faults."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import pandas as pd

from lrcore.reviews.subjects.builtin import subject_words
from lrcore.reviews.subjects.patterns import tone_words
from lrcore.reviews.subjects.tone import COMPLAINT
from lrcore.reviews.subjects.trades import trade_words
from lrcore.text.folding import fold
from lrcore.text.words import QuickSegmenter

_FEWEST_REVIEWS = 3
_LEAST_SHARE = 0.002  # of the reviews that complain
_LEAST_UNEXPLAINED = 0.25  # of the clauses that hold the word
_MOST_CLAUSES = 100_000
_VERDICT_WITHIN = 4  # characters
_LONGEST_CLAUSE = 60
_EXAMPLE_LENGTH = 14
_ENGLISH_NOUN = re.compile(r"\b(?:the|my|its) ([a-z]{3,}) (?:is|are|was|were|does|doesn't|won't|keeps)\b")


@dataclass(frozen=True)
class Suggestion:
    phrase: str  # as the example spells it
    reviews: int  # whose complaints hold it and name no fault
    example: str
    subject: str  # the commonest among those complaints


def suggestions(
    clauses: pd.DataFrame, mentions: pd.DataFrame, texts: Sequence[str], most: int = 6
) -> list[Suggestion]:
    """Commonest first. Of very many reviews, an even sample is read and its counts are scaled up.

    Only nouns are offered, and only those that are often found fault with, in no named way. That leaves out
    verdicts, the product's own name and whatever the catalogue already covers.
    """
    step = len(clauses) // _MOST_CLAUSES + 1
    complaints = mentions[(mentions["tone"] == COMPLAINT) & (mentions["row"] % step == 0)]
    has_fault = complaints.groupby(["row", "start"])["fault"].transform("count") > 0
    unexplained = complaints[~has_fault].drop_duplicates(["row", "start"])
    segmenter = QuickSegmenter()
    holding: defaultdict[str, dict[int, tuple[str, str]]] = defaultdict(dict)
    for row, clause, subject in zip(
        unexplained["row"], _written(unexplained, texts), unexplained["subject"], strict=True
    ):
        if len(clause) <= _LONGEST_CLAUSE:
            nouns = {*_judged_nouns(list(segmenter.cut(clause))), *_ENGLISH_NOUN.findall(fold(clause))}
            for noun in sorted(nouns - _known_words()):
                holding[noun].setdefault(row, (clause, subject))

    everything = fold("\n".join(_written(clauses[clauses["row"] % step == 0], texts)))
    fewest = max(_FEWEST_REVIEWS, _LEAST_SHARE * complaints["row"].nunique())
    offered: list[Suggestion] = []
    for noun, found in sorted(holding.items(), key=lambda item: -len(item[1])):
        if len(found) < fewest or len(offered) == most:
            break
        if len(found) >= _LEAST_UNEXPLAINED * everything.count(noun):
            written, subjects = zip(*found.values(), strict=True)
            example = min(written, key=lambda clause: abs(len(clause) - _EXAMPLE_LENGTH))
            start, subject = fold(example).index(noun), Counter(subjects).most_common(1)[0][0]
            offered.append(
                Suggestion(example[start : start + len(noun)], step * len(found), example, subject)
            )
    return offered


def _written(clauses: pd.DataFrame, texts: Sequence[str]) -> Iterator[str]:
    return (
        texts[row][start:stop] for row, start, stop in clauses[["row", "start", "stop"]].to_numpy().tolist()
    )


def _judged_nouns(words: list[str]) -> Iterator[str]:
    """Those that a verdict follows, as in 盖子太松. The dictionary also calls 极差 a noun."""
    for place, word in enumerate(words):
        is_thing = word in _nouns() and not _verdict().search(word)
        if is_thing and _verdict().search("".join(words[place + 1 :])[:_VERDICT_WITHIN]):
            yield word


@cache
def _verdict() -> re.Pattern[str]:
    lists = tone_words()
    kinds = ("not", "bad", "fault", "very", "too", "a_bit", "often")
    return re.compile("|".join(re.escape(word) for kind in kinds for word in lists[kind]))


@cache
def _nouns() -> frozenset[str]:
    """The common nouns of jieba's dictionary. Each line has a word, its frequency and its part of speech."""
    dictionary = (files("jieba") / "dict.txt").read_text(encoding="utf-8")
    # It takes many a word such as 盖子 for a person's name.
    return frozenset(re.findall(r"^[一-鿿]{2,4}(?= \d+ n\r?$|(?<=子) \d+ nr)", dictionary, re.MULTILINE))


@cache
def _known_words() -> frozenset[str]:
    """Verdicts, the subjects' own words, kinds of product, and words that name nothing to put right."""
    of_subjects = [
        words for lists in subject_words().values() for name, words in lists.items() if name != "weak"
    ]
    lists = [*tone_words().values(), *trade_words().values(), *of_subjects]
    return frozenset(fold(word) for words in lists for word in words)
