"""The built-in subjects, and the words by which a clause is known to be about one."""

import tomllib
from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrcore.paths import DATA
from lrcore.reviews.subjects.phrases import PhraseFinder, expand
from lrcore.reviews.subjects.rules import Places
from lrcore.reviews.subjects.trades import TRADES, trade_mask
from lrcore.text.units import Units

SUBJECT_WORDS = DATA / "subject_words.toml"
OTHER = "other"
SUBJECTS = (
    "delivery", "packaging", "price", "service", "smell", "authenticity", "freshness", "quality", "damage",
    "size", "not as described", "wrong or missing items", "gifts", "appearance", "material", "comfort",
    "effect", "irritation", "ease of use", "features", "battery", "lag", "screen", "signal", "sound",
    "camera", "overheating", "taste", "portion", "cleanliness", "noise", "location", "facilities",
    "breakfast", "installation", "returns and warranty", "invoices", "choice", "waiting", "booking",
    "atmosphere", "servers", "bugs", "account", "adverts", "gameplay", "other players", "content",
    "updates", "graphics",
)  # fmt: skip
Sets = NDArray[np.uint64]  # Sets of the word file's sections, each as one integer: see `bits`.
_LISTS = ("words", "weak")


def bits(*sections: str) -> np.uint64:
    return np.uint64(sum(1 << list(_sections()).index(section) for section in set(sections)))


def subject_words() -> dict[str, dict[str, list[str]]]:
    """Each section's word lists, by their names."""
    return {
        section: {name: expand(written) for name, written in lists.items() if name != "means"}
        for section, lists in _sections().items()
    }


def sections_in(clauses: Units) -> Sets:
    """The sections whose words each clause holds. Which subject a section means depends on the trade."""
    finder, sets_of_word = _words()
    matches, rows = finder.find(clauses), clauses.rows
    found = np.zeros((rows[-1], len(_LISTS)), dtype=np.uint64)
    np.bitwise_or.at(found, rows[matches.starts], sets_of_word[matches.phrases])
    sure, weak = found.T
    return np.where(sure > 0, sure, weak)


def subjects_in(sets: Sets, trades: Places) -> tuple[Places, Places]:
    """Each clause and subject, as places, from `sections_in` and the trade of each clause."""
    named = np.flatnonzero(sets)
    sets = sets[named]
    holding = [named[sets & np.uint64(1 << bit) > 0] for bit in range(len(_meanings()))]
    subjects = np.concatenate([means[trades[at]] for means, at in zip(_meanings(), holding, strict=True)])
    return np.concatenate(holding)[subjects >= 0], subjects[subjects >= 0]


@cache
def _sections() -> dict[str, dict[str, Any]]:
    return tomllib.loads(SUBJECT_WORDS.read_text(encoding="utf-8"))


@cache
def _meanings() -> Places:
    """For each section and trade, a place in SUBJECTS or -1."""
    table = np.empty((len(_sections()), len(TRADES)), np.intp)
    for means, (section, lists) in zip(table, _sections().items(), strict=True):
        for trades, subject in [("any", section), *lists.get("means", {}).items()]:
            means[trade_mask(trades)] = SUBJECTS.index(subject) if subject in SUBJECTS else -1
    return table


@cache
def _words() -> tuple[PhraseFinder, Sets]:
    """For each word, the sections in whose `words` and `weak` it stands."""
    sets: defaultdict[str, Sets] = defaultdict(lambda: np.zeros(len(_LISTS), np.uint64))
    for section, lists in subject_words().items():
        own = bits() if section == "nothing" else bits(section)
        for column, name in enumerate(_LISTS):
            for word in lists.get(name, []):
                sets[word][column] |= own
    return PhraseFinder(list(sets)), np.array(list(sets.values()))
