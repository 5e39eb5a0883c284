"""Finds many phrases at once in a batch of units, whatever their script, width or letter case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.text.units import EDGE, Units, mix, split


@dataclass(frozen=True)
class Matches:
    """Places count units; `phrases` are places in the list that was searched for."""

    phrases: NDArray[np.intp]
    starts: NDArray[np.intp]
    stops: NDArray[np.intp]


class PhraseFinder:
    """A trie with a hash table for each depth, walked from every unit at the same time."""

    def __init__(self, phrases: Sequence[str]) -> None:
        units = split(phrases)
        edges = np.flatnonzero(units.kinds == EDGE)
        lengths = np.diff(edges) - 1
        keys = np.zeros(len(phrases), dtype=np.uint64)
        self._levels: list[tuple[pd.Index, NDArray[np.intp]]] = []
        for depth in range(1, lengths.max(initial=0) + 1):
            going = np.flatnonzero(lengths >= depth)
            keys[going] = mix(keys[going]) + units.ids[edges[going] + depth]
            nodes, prefixes = pd.factorize(keys[going])
            ending = np.full(len(prefixes), -1)
            ends_here = lengths[going] == depth
            ending[nodes[ends_here]] = going[ends_here]
            index = pd.Index(prefixes)
            index.get_indexer(index[:1])  # Builds the hash table now, before threads race to do it.
            self._levels.append((index, ending))

    def find_all(self, units: Units) -> Matches:
        """Also those that overlap, the shortest first."""
        parts = [(np.zeros(0, np.intp),) * 3]
        starts, keys = np.arange(len(units)), units.ids
        for depth, (prefixes, ending) in enumerate(self._levels, 1):
            nodes = prefixes.get_indexer(pd.Index(keys, copy=False))
            alive = np.flatnonzero(nodes >= 0)
            starts, found = starts[alive], ending[nodes[alive]]
            whole = starts[found >= 0]
            parts.append((found[found >= 0], whole, whole + depth))
            keys = mix(keys[alive]) + units.ids[starts + depth]
        return Matches(*map(np.concatenate, zip(*parts, strict=True)))

    def find(self, units: Units) -> Matches:
        """In reading order. Of overlapping phrases the first and longest wins: 质量太差 holds no 量太."""
        every = self.find_all(units)
        longest = np.full(len(units), -1)
        np.maximum.at(longest, every.starts, np.arange(len(every.starts)))
        starts = np.flatnonzero(longest >= 0)
        phrases, stops = np.zeros((2, len(units)), dtype=np.intp)
        phrases[starts], stops[starts] = every.phrases[longest[starts]], every.stops[longest[starts]]
        reach = np.maximum.accumulate(stops[starts])
        starts = starts[np.diff(reach, prepend=0) > 0]
        # In a chain of phrases that overlap, every second one gives way to the one before.
        order = np.arange(len(starts))
        is_clear = starts >= np.append(0, stops[starts[:-1]])[: len(starts)]
        starts = starts[(order - np.maximum.accumulate(order * is_clear)) % 2 == 0]
        return Matches(phrases[starts], starts, stops[starts])


def expand(written: str) -> list[str]:
    """A built-in word list. Spaces part words, _ stands for a space, and {a,b}c is short for ac and bc."""
    words = []
    for pattern in written.split():
        choices = [part.split(",") for part in re.split("[{}]", pattern)]
        words += ["".join(parts).replace("_", " ") for parts in product(*choices)]
    return words
