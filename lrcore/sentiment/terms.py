"""The terms in a batch of texts: the one routine behind training, scoring and explanation.

A term is known by a 64-bit hash, its key, so no model holds any text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lrcore.text.negation import negated
from lrcore.text.units import EDGE, Units, mix, split
from lrcore.text.words import Segmenter

RecipeName = Literal["default", "classic"]
RECIPES: tuple[RecipeName, ...] = ("default", "classic")
NO_TERM = 0
LONGEST = 3


@dataclass(frozen=True)
class Terms:
    """`keys[n, i]` is the term of n + 1 units that begins at unit i, or NO_TERM."""

    units: Units
    keys: NDArray[np.uint64]
    negated: NDArray[np.bool_]


@dataclass(frozen=True)
class Recipe:
    """default: which runs of one to three units occur. classic: how often each jieba word occurs."""

    name: RecipeName = "default"
    user_words: tuple[str, ...] = ()

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter(self.user_words)

    @property
    def is_classic(self) -> bool:
        return self.name == "classic"

    def terms(self, texts: Sequence[str], units: Units | None = None) -> Terms:
        """`units` are the texts' own, if the caller has split them already."""
        units = split(texts) if units is None else units
        if not self.is_classic:
            return Terms(units, _runs(units), negated(units))
        words = units.grouped(self.segmenter.openings(texts, units))
        keys = np.where(words.is_content, words.ids, NO_TERM)
        return Terms(words, keys[None], np.zeros(len(words), dtype=bool))


def word_keys(words: Sequence[str]) -> NDArray[np.uint64]:
    """The classic recipe's key for each of these words."""
    units = split(words)
    is_edge = units.kinds == EDGE
    whole = units.grouped(is_edge | np.roll(is_edge, 1))
    return whole.ids[whole.is_content]


def _runs(units: Units) -> NDArray[np.uint64]:
    """A run may begin or end with an edge, which tells how a review opens and closes, but not cross one."""
    keys = np.zeros((LONGEST, len(units)), dtype=np.uint64)
    keys[0] = mix(units.ids)
    for n in range(1, LONGEST):
        keys[n, :-n] = mix(keys[n - 1, :-n]) + keys[0, n:]
    edges = np.flatnonzero(units.kinds == EDGE)
    keys[0, edges] = NO_TERM
    keys[2, edges - 1] = NO_TERM
    return keys
