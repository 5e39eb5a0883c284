"""The order of the kinds of word in a clause, as features: 一点都不卡 reads "at all, not, fault".

A few thousand clauses cannot teach every word in every construction. With these features, the tone model
learns each construction once, for all the words of a kind.
"""

import tomllib
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.paths import DATA
from lrcore.reviews.subjects.phrases import PhraseFinder, expand
from lrcore.text.units import EDGE, Units

TONE_WORDS = DATA / "tone_words.toml"
_EDGE, _GAP = 0, 1  # A gap is any run of words that are of no kind.
_FARTHEST = 8
_NEGATORS = ("not", "not_very", "cannot")
_VERDICTS = ("good", "bad", "fault", "large", "small", "measure")
_LONGEST_BETWEEN = 2


def tone_words() -> dict[str, list[str]]:
    lists = tomllib.loads(TONE_WORDS.read_text(encoding="utf-8"))
    return {kind: expand(written) for kind, written in lists.items()}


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


def holds(found: csr_array, kinds: Sequence[str]) -> NDArray[np.bool_]:
    """Which rows of `patterns` hold a word of any of these kinds."""
    return found[:, [_number(kind) for kind in kinds]].sum(axis=1) > 0


def _number(kind: str) -> int:
    return _lists()[0].index(kind)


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
    kinds, starts = kinds[kept], places[kept]
    return np.cumsum(kinds == _EDGE) - 1, _with_negation(kinds, np.diff(starts, append=len(units)))


def _with_negation(kinds: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """A verdict after a negator is of a kind of its own, even with a word between: 不好, 没觉得好."""
    negators = np.isin(kinds, [_number(kind) for kind in _NEGATORS])
    between = np.isin(kinds, [_GAP, _number("very"), _number("too")]) & (lengths <= _LONGEST_BETWEEN)
    negated = np.roll(negators, 1) | np.roll(between, 1) & np.roll(negators, 2)
    for verdict in _VERDICTS:
        kinds[negated & (kinds == _number(verdict))] = _number(f"not {verdict}")
    return kinds


@cache
def _lists() -> tuple[list[str], PhraseFinder, NDArray[np.intp]]:
    """The kinds' names, a finder of their words, and the number of each word's kind."""
    lists = tone_words()
    names = list(dict.fromkeys(["edge", "nothing", *lists, *(f"not {verdict}" for verdict in _VERDICTS)]))
    kinds = {word: names.index(name) for name, words in lists.items() for word in words}
    return names, PhraseFinder(list(kinds)), np.array(list(kinds.values()))
