"""Finds many rules at once. A rule is a few words in order, with little between them: {屏幕,画面}~闪."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.reviews.subjects.phrases import PhraseFinder, expand
from lrcore.text.units import Units

LONGEST_GAP = 6  # units
Places = NDArray[np.intp]


@dataclass(frozen=True)
class Hits:
    """In no order. `rules` are places in the list that was searched for."""

    rules: Places
    rows: Places
    is_denied: NDArray[np.bool_]


class RuleFinder:
    """`deniers` turn a rule around if they stand just before one of its words.

    Nothing is found within one of the `decoys`: 花洒 holds no 洒, and 不久 no 不.
    """

    def __init__(self, rules: Sequence[str], deniers: str, decoys: str, denial_gap: int = 2) -> None:
        # Each step of a rule is a list of words, here called a slot. Rules share equal slots.
        slots = {decoys: 0, deniers: 1}
        steps = [[slots.setdefault(step, len(slots)) for step in rule.split("~")] for rule in rules]
        most = max(map(len, steps))
        self._steps = np.array([each + [-1] * (most - len(each)) for each in steps]).T
        words: dict[str, int] = {}
        pairs = {
            (words.setdefault(word, len(words)), n) for slot, n in slots.items() for word in expand(slot)
        }
        self._finder, self._denial_gap = PhraseFinder(list(words)), denial_gap
        self._slots_of_word = _lookup(*np.array(list(pairs)).T, len(words))
        self._rules_of_slot = _lookup(self._steps[0], np.arange(len(rules)), len(slots))

    def find(self, units: Units) -> Hits:
        slots, starts, stops = self._slots(units)
        size, rows = len(units), units.rows
        keys = slots * size + starts
        # For each unit, where the last denier before it ends, if that is in the same text.
        denier_stops = np.zeros(size, np.intp)
        denier_stops[stops[slots == 1]] = stops[slots == 1]
        denier_stops = np.maximum.accumulate(denier_stops)
        follows_denier = (np.arange(size) - denier_stops <= self._denial_gap) & (denier_stops > 0)
        follows_denier &= rows[denier_stops - 1] == rows

        at, rules = _joined(self._rules_of_slot, slots)
        is_denied, found = follows_denier[starts[at]], []
        for step in self._steps[1:]:
            is_done = step[rules] < 0
            found.append((rules[is_done], rows[starts[at[is_done]]], is_denied[is_done]))
            at, rules, is_denied = at[~is_done], rules[~is_done], is_denied[~is_done]
            ends = stops[at]
            at = np.searchsorted(keys, step[rules] * size + ends).clip(max=len(keys) - 1)
            gaps = starts[at] - ends
            near = (slots[at] == step[rules]) & (gaps >= 0) & (gaps <= LONGEST_GAP)
            near &= rows[starts[at]] == rows[ends - 1]
            is_denied |= follows_denier[starts[at]] & (denier_stops[starts[at]] > ends)
            at, rules, is_denied = at[near], rules[near], is_denied[near]
        found.append((rules, rows[starts[at]], is_denied))
        return Hits(*map(np.concatenate, zip(*found, strict=True)))

    def _slots(self, units: Units) -> tuple[Places, Places, Places]:
        """Each slot that a word fills, and where the word starts and stops, sorted by slot and start."""
        matches = self._finder.find_all(units)
        at, slots = _joined(self._slots_of_word, matches.phrases)
        starts, stops = matches.starts[at], matches.stops[at]
        decoy_stops = np.zeros(len(units), np.intp)
        np.maximum.at(decoy_stops, starts[slots == 0], stops[slots == 0])
        real = np.flatnonzero(stops > np.maximum.accumulate(decoy_stops)[starts])
        order = real[np.argsort(slots[real] * len(units) + starts[real], kind="stable")]
        return slots[order], starts[order], stops[order]


def _lookup(keys: Places, values: Places, count: int) -> csr_array:
    return csr_array((np.ones(len(keys), dtype=bool), (keys, values)), shape=(count, values.max() + 1))


def _joined(lookup: csr_array, keys: Places) -> tuple[Places, Places]:
    """Every value of each key, beside the key's place."""
    found = lookup[keys]
    return np.arange(len(keys)).repeat(np.diff(found.indptr)), found.indices.astype(np.intp)
