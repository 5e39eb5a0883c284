"""The built-in subjects, and the words by which a clause is known to be about one."""

import tomllib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lrcore.paths import DATA
from lrcore.subjects.phrases import PhraseFinder
from lrcore.text.units import Units

WORDS = DATA / "subject_words.toml"
OTHER = "other"
# A set of subjects is stored as one integer, in which subject i is bit i.
SUBJECTS = (
    "delivery", "packaging", "price", "service", "smell", "authenticity", "freshness", "quality", "damage",
    "size", "not as described", "wrong or missing items", "gifts", "appearance", "material", "comfort",
    "effect", "irritation", "ease of use", "battery", "lag", "screen", "signal", "sound", "camera",
    "overheating", "taste", "portion", "cleanliness", "noise", "location", "facilities", "breakfast",
)  # fmt: skip


def bit(subject: str) -> np.uint64:
    return np.uint64(1 << SUBJECTS.index(subject))


def subjects_in(units: Units) -> NDArray[np.uint64]:
    """The set of subjects that each text of the batch names."""
    finder, bits = _words()
    matches, rows = finder.find(units), units.rows
    found = np.zeros(rows[-1], dtype=np.uint64)
    np.bitwise_or.at(found, rows[matches.starts], bits[matches.phrases])
    return found


@cache
def _words() -> tuple[PhraseFinder, NDArray[np.uint64]]:
    bits: dict[str, int] = {}
    for subject, words in tomllib.loads(WORDS.read_text(encoding="utf-8")).items():
        for word in words.split():
            bits[word] = bits.get(word, 0) | int(bit(subject))
    return PhraseFinder([word.replace("_", " ") for word in bits]), np.array([*bits.values()], np.uint64)
