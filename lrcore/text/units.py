"""A batch of texts as one array of units: a Chinese character, a mark, or a whole alphabetic word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lrcore.text.folding import code_points, fold_table, is_content

SPACE, MARK, CHARACTER, WORD, EDGE = range(5)
ALPHABETS_END = 0x0800  # Latin, Greek, Cyrillic, Hebrew and Arabic put spaces between words.
_APOSTROPHES = (ord("'"), ord("’"))
_ODD_CONSTANT = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Units:
    """An EDGE unit stands before each text and after the last. Places count in `joined(texts)`."""

    ids: NDArray[np.uint64]
    kinds: NDArray[np.uint8]
    starts: NDArray[np.intp]
    stops: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def rows(self) -> NDArray[np.intp]:
        """The text that each unit belongs to. An edge counts with the text after it."""
        return np.cumsum(self.kinds == EDGE) - 1

    @property
    def is_content(self) -> NDArray[np.bool_]:
        return (self.kinds == CHARACTER) | (self.kinds == WORD)

    def take(self, chosen: NDArray[np.bool_]) -> "Units":
        return Units(self.ids[chosen], self.kinds[chosen], self.starts[chosen], self.stops[chosen])

    def grouped(self, opens: NDArray[np.bool_]) -> "Units":
        """Longer units, a new one beginning wherever `opens` is true."""
        first = np.flatnonzero(opens)
        places = np.arange(len(self)) - first[np.cumsum(opens) - 1]
        ids = np.add.reduceat(mix(mix(self.ids) + places.astype(np.uint64)), first)
        kinds = np.maximum.reduceat(self.kinds, first)
        return Units(ids, kinds, self.starts[first], np.maximum.reduceat(self.stops, first))


def joined(texts: Sequence[str]) -> str:
    return "\n".join(["", *texts, ""])


def edges(texts: Sequence[str]) -> NDArray[np.intp]:
    """The place of the separator before each text, and of the last one."""
    return np.cumsum([0, *(len(text) + 1 for text in texts)])


def mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Scatter bits, so that sums of mixed values collide only by a 2⁻⁶⁴ chance."""
    mixed = values * _ODD_CONSTANT
    mixed ^= mixed >> np.uint64(29)
    mixed *= _ODD_CONSTANT
    return mixed


@cache
def _kind_table() -> NDArray[np.uint8]:
    kinds = np.where(is_content(), CHARACTER, MARK).astype(np.uint8)
    kinds[[point for point in range(ALPHABETS_END) if chr(point).isalnum()]] = WORD
    kinds[ord(" ")] = SPACE
    return kinds


def split(texts: Sequence[str]) -> Units:
    points = fold_table()[code_points(joined(texts))]
    kinds = _kind_table()[points]
    kinds[edges(texts)] = EDGE
    points[kinds == EDGE] = ord("\n")
    quotes = np.flatnonzero(np.isin(points, _APOSTROPHES))
    within_word = quotes[(kinds[quotes - 1] == WORD) & (kinds[quotes + 1] == WORD)]
    kinds[within_word], points[within_word] = WORD, _APOSTROPHES[0]

    continues = np.zeros(len(points), dtype=bool)
    continues[1:] = (kinds[1:] == kinds[:-1]) & ((kinds[1:] == WORD) | (kinds[1:] == SPACE))
    bounds = np.append(np.flatnonzero(~continues), len(points))
    starts, stops = bounds[:-1], bounds[1:]
    ids = points[starts].astype(np.uint64)

    # A word's id is its first letter plus a hash of each further letter and its place.
    letters = np.flatnonzero(continues & (kinds == WORD))
    owners = np.searchsorted(starts, letters) - 1
    np.add.at(ids, owners, mix(((letters - starts[owners]) << 21 | points[letters]).astype(np.uint64)))

    # Between Chinese characters a space is typed for a comma; anywhere else it says nothing.
    kinds = kinds[starts]
    spaces = np.flatnonzero(kinds == SPACE)
    commas = spaces[(kinds[spaces - 1] == CHARACTER) & (kinds[spaces + 1] == CHARACTER)]
    kinds[commas], ids[commas] = MARK, ord(",")
    keep = kinds != SPACE
    return Units(ids[keep], kinds[keep], starts[keep], stops[keep])


def ids_of(text: str) -> NDArray[np.uint64]:
    return split([text]).ids[1:-1]
