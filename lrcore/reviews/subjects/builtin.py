"""The built-in subjects, and the words by which a clause is known to be about one."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lrcore.paths import DATA
from lrcore.reviews.subjects.phrases import PhraseFinder, expand
from lrcore.text.units import Units

SUBJECT_WORDS = DATA / "subject_words.toml"
OTHER = "other"
SUBJECTS = (
    "delivery", "packaging", "price", "service", "smell", "authenticity", "freshness", "quality", "damage",
    "size", "not as described", "wrong or missing items", "gifts", "appearance", "material", "comfort",
    "effect", "irritation", "ease of use", "features", "battery", "lag", "screen", "signal", "sound",
    "camera", "overheating", "taste", "portion", "cleanliness", "noise", "location", "facilities",
    "breakfast",
)  # fmt: skip
Sets = NDArray[np.uint64]  # Sets of subjects, each as one integer: see `bits`.


@dataclass(frozen=True)
class _Either:
    """Words that mean `first` beside one set of subjects, and `second` beside another."""

    first: str
    beside_first: tuple[str, ...]
    second: str
    beside_second: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.first} or {self.second}"


_FOOD = ("food", "taste", "breakfast")
_DEVICES = ("battery", "lag", "screen", "signal", "sound", "camera")
_GOODS = ("smell", "effect", "irritation", "material", "comfort")
_NOT_FOOD = (*_GOODS, *_DEVICES, "hotel")
_AMBIGUOUS = (
    _Either("taste", _FOOD, "smell", _NOT_FOOD),
    _Either("taste", _FOOD, "effect", _NOT_FOOD),
    _Either("taste", _FOOD, "material", _NOT_FOOD),
    _Either("freshness", (*_FOOD, "freshness"), "quality", _NOT_FOOD),
    _Either("facilities", ("hotel", "location"), "quality", ("delivery", "packaging", "ease of use")),
    _Either("sound", _DEVICES, "noise", ("noise", "effect", "hotel")),
    _Either("lag", _DEVICES, "delivery", (*_FOOD, *_GOODS, "freshness", "size")),
)
_BITS = (*SUBJECTS, *(either.name for either in _AMBIGUOUS), "food", "hotel")
_LISTS = ("words", "weak", "hints")


def bits(*subjects: str) -> np.uint64:
    return np.uint64(sum(1 << _BITS.index(subject) for subject in set(subjects)))


def subject_words() -> dict[str, dict[str, list[str]]]:
    """Each subject's word lists, by their names."""
    subjects = tomllib.loads(SUBJECT_WORDS.read_text(encoding="utf-8"))
    return {subject: {name: expand(lists[name]) for name in lists} for subject, lists in subjects.items()}


def subjects_in(clauses: Units) -> Sets:
    """What each clause names. Words that may mean two subjects have a bit of their own, until `settled`."""
    finder, sets_of_word = _words()
    matches, rows = finder.find(clauses), clauses.rows
    found = np.zeros((rows[-1], len(_LISTS)), dtype=np.uint64)
    np.bitwise_or.at(found, rows[matches.starts], sets_of_word[matches.phrases])
    sure, weak, hints = found.T
    return np.where(sure > 0, sure, weak) | hints


def settled(sets: Sets, reviews: NDArray[np.integer]) -> Sets:
    """味道 is taste in a review about food, and smell in one about shampoo.

    Where a review gives no hint, the other reviews decide.
    """
    result = sets.copy()
    for either in _AMBIGUOUS:
        votes = (sets & bits(*either.beside_first) > 0).astype(np.int8) - (
            sets & bits(*either.beside_second) > 0
        )
        places = np.flatnonzero(sets & bits(either.name))
        own = np.bincount(reviews, votes)[reviews[places]]
        is_first = np.where(own != 0, own, votes.sum()) > 0
        result[places] |= np.where(is_first, bits(either.first), bits(either.second))
    return result


@cache
def _words() -> tuple[PhraseFinder, Sets]:
    """For each word, the subjects in whose `words`, `weak` and `hints` it stands."""
    sets: defaultdict[str, Sets] = defaultdict(lambda: np.zeros(len(_LISTS), np.uint64))
    for subject, lists in subject_words().items():
        own = bits() if subject == "nothing" else bits(subject)
        for column, name in enumerate(_LISTS):
            for word in lists.get(name, []):
                sets[word][column] |= own
    return PhraseFinder(list(sets)), np.array(list(sets.values()))
