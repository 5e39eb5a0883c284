"""The order of the kinds of word in a clause, as features: 一点都不卡 reads "at all, not, fault".

A few thousand clauses cannot teach every word in every construction. With these features, the tone model
learns each construction once, for all the words of a kind.
"""

import tomllib
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.paths import DATA
from lrcore.subjects.phrases import PhraseFinder, expand
from lrcore.text.units import EDGE, Units

TONE_WORDS = DATA / "tone_words.toml"
_EDGE, _GAP = 0, 1  # A gap is any run of words that are of no kind.
_FARTHEST = 8


def kind_column(kind: str) -> int:
    """The column that tells whether a clause holds a word of this kind."""
    return _lists()[0].index(kind)


def patterns(units: Units) -> csr_array:
    """A row for each text, with a one for each pattern in it.

    The patterns are single kinds, runs of two and of three, and pairs in their order with anything between.
    """
    rows, kinds = _sequence(units)
    count = len(_lists()[0])
    twos = kinds[:-1] * count + kinds[1:]
    threes = twos[:-1] * count + kinds[2:]
    within = kinds[1:-1] != _EDGE
    is_word = kinds > _GAP
    word_rows, words = rows[is_word], kinds[is_word]
    cells = [
        word_rows << 32 | words,
        rows[:-1] << 32 | count + twos,
        (rows[:-2] << 32 | count + count**2 + threes)[within],
    ]
    first_pair = count + count**2 + count**3
    for step in range(1, _FARTHEST + 1):
        first = np.flatnonzero(word_rows[:-step] == word_rows[step:])
        cells.append(word_rows[first] << 32 | first_pair + words[first] * count + words[first + step])
    found = np.sort(np.concatenate(cells))
    found = found[np.diff(found, prepend=-1) > 0]
    bounds = np.searchsorted(found, np.arange(rows[-1] + 1) << 32).astype(np.int32)
    matrix = (np.ones(len(found), np.float32), found.astype(np.int32), bounds)
    return csr_array(matrix, shape=(rows[-1], first_pair + count**2))


def _sequence(units: Units) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The row and the kind of each word, gap and edge."""
    _, finder, kind_of = _lists()
    matches = finder.find(units)
    kinds = np.where(units.kinds == EDGE, _EDGE, _GAP)
    kinds[matches.starts] = kind_of[matches.phrases]
    reach = np.zeros(len(units), dtype=np.intp)
    reach[matches.starts] = matches.stops
    places = np.flatnonzero((reach > 0) | (np.maximum.accumulate(reach) <= np.arange(len(units))))
    kinds = kinds[places]
    kept = (kinds != _GAP) | (np.roll(kinds, 1) != _GAP)
    return np.cumsum(kinds[kept] == _EDGE) - 1, kinds[kept]


@cache
def _lists() -> tuple[list[str], PhraseFinder, NDArray[np.intp]]:
    lists = tomllib.loads(TONE_WORDS.read_text(encoding="utf-8"))
    names = list(dict.fromkeys(["edge", "nothing", *lists]))
    kinds = {word: names.index(name) for name, written in lists.items() for word in expand(written)}
    return names, PhraseFinder(list(kinds)), np.array(list(kinds.values()))
