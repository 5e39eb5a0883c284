"""Finds many rules at once. A rule is a few words in order, with little between them: {屏幕,画面}~闪."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.reviews.subjects.phrases import PhraseFinder, expand
from lrcore.text.units import EDGE, Units

_LONGEST_GAP, _LONGEST_DENIAL_GAP = 6, 2  # units
_DECOY, _DENIER, _NOT_DENIER, _LATE_DENIER = range(4)
Places = NDArray[np.intp]


@dataclass(frozen=True)
class Hits:
    """In no order. `rules` are places in the list that was searched for."""

    rules: Places
    rows: Places
    is_denied: NDArray[np.bool_]


class Guards(NamedTuple):
    """Word lists that keep rules from misreading."""

    decoys: str  # No other word is found within one, or ends within one: 花洒 holds no 洒.
    deniers: str  # One of these, just before any word of a rule, turns the rule around.
    not_deniers: str  # These deny nothing that follows them: 不久.
    late_deniers: str  # So does one of these that follows the rule and ends the text: 色差不大.


class RuleFinder:
    def __init__(self, rules: Sequence[str], guards: Guards) -> None:
        # Each step of a rule is a list of words, here called a slot. Rules share equal slots.
        slots = {words: number for number, words in enumerate(guards)}
        steps = [[slots.setdefault(step, len(slots)) for step in rule.split("~")] for rule in rules]
        most = max(map(len, steps))
        self._steps = np.array([each + [-1] * (most - len(each)) for each in steps]).T
        words: dict[str, int] = {}
        pairs = {
            (words.setdefault(word, len(words)), n) for slot, n in slots.items() for word in expand(slot)
        }
        self._finder = PhraseFinder(list(words))
        word_numbers, slot_numbers = np.array(list(pairs)).T
        self._slots_of_word = _lookup(word_numbers, slot_numbers, len(words))
        self._is_decoy = np.isin(np.arange(len(words)), word_numbers[slot_numbers == _DECOY])
        self._rules_of_slot = _lookup(self._steps[0], np.arange(len(rules)), len(slots))

    def find(self, units: Units) -> Hits:
        slots, starts, stops = self._slots(units)
        keys, rows = slots * len(units) + starts, units.rows
        denied_from = _denied_from(slots, starts, stops, rows)
        at, rules = _joined(self._rules_of_slot, slots)
        is_denied, found = denied_from[starts[at]] > 0, []
        for step in self._steps[1:]:
            is_done = step[rules] < 0
            found.append((rules[is_done], at[is_done], is_denied[is_done]))
            at, rules, is_denied = at[~is_done], rules[~is_done], is_denied[~is_done]
            ends = stops[at]
            at = np.searchsorted(keys, step[rules] * len(units) + ends).clip(max=len(keys) - 1)
            gaps = starts[at] - ends
            near = (slots[at] == step[rules]) & (gaps >= 0) & (gaps <= _LONGEST_GAP)
            near &= rows[starts[at]] == rows[ends - 1]
            is_denied |= denied_from[starts[at]] > ends
            at, rules, is_denied = at[near], rules[near], is_denied[near]
        rules, at, is_denied = map(np.concatenate, zip(*found, (rules, at, is_denied), strict=True))
        late = starts[(slots == _LATE_DENIER) & (units.kinds[stops] == EDGE)]
        return Hits(rules, rows[starts[at]], is_denied | np.isin(stops[at], late))

    def _slots(self, units: Units) -> tuple[Places, Places, Places]:
        """Each slot that a word fills, and where the word starts and stops, sorted by slot and start."""
        matches = self._finder.find_all(units)
        starts, stops, is_decoy = matches.starts, matches.stops, self._is_decoy[matches.phrases]
        decoyed = _covered(starts, stops, is_decoy, len(units))
        real = np.flatnonzero(is_decoy | (stops > decoyed[starts]) & (stops >= decoyed[stops - 1]))
        real = real[np.argsort(starts[real], kind="stable")]
        # Turning the table of words by slots round sorts it by slot, and is quicker than a sort.
        by_slot = self._slots_of_word[matches.phrases[real]].tocsc()
        slots = np.arange(by_slot.shape[1]).repeat(np.diff(by_slot.indptr))
        return slots, starts[real][by_slot.indices], stops[real][by_slot.indices]


def _denied_from(slots: Places, starts: Places, stops: Places, rows: Places) -> Places:
    """For a word that starts at each unit, where the denier that bears on it stops, or 0."""
    ends = stops[slots == _DENIER]
    covered = _covered(starts, stops, slots == _NOT_DENIER, len(rows))[starts[slots == _DENIER]]
    last = np.zeros(len(rows), np.intp)
    last[ends[ends > covered]] = ends[ends > covered]
    last = np.maximum.accumulate(last)
    last *= (np.arange(len(rows)) - last <= _LONGEST_DENIAL_GAP) & (rows[last - 1] == rows)
    # The 不 of 不大 denies nothing further on, but it does deny 大.
    last[ends[ends < covered]] = ends[ends < covered]
    return last


def _covered(starts: Places, stops: Places, chosen: NDArray[np.bool_], size: int) -> Places:
    """For each unit, the farthest stop of the chosen words that start there or before."""
    farthest = np.zeros(size, np.intp)
    np.maximum.at(farthest, starts[chosen], stops[chosen])
    return np.maximum.accumulate(farthest)


def _lookup(keys: Places, values: Places, count: int) -> csr_array:
    return csr_array((np.ones(len(keys), dtype=bool), (keys, values)), shape=(count, values.max() + 1))


def _joined(lookup: csr_array, keys: Places) -> tuple[Places, Places]:
    """Every value of each key, beside the key's place."""
    found = lookup[keys]
    return np.arange(len(keys)).repeat(np.diff(found.indptr)), found.indices.astype(np.intp)
