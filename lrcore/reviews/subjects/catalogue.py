"""The built-in faults: what exactly is wrong, in words that someone can act on.

data/faults.toml explains the kinds of rule.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from lrcore.paths import DATA
from lrcore.reviews.subjects.rules import Guards, Places, RuleFinder
from lrcore.reviews.subjects.trades import as_hints, trade_mask
from lrcore.text.units import Units

FAULT_WORDS = DATA / "faults.toml"
_LISTS = ("states", "suggests", "topics", "unless")
_STATES, _SUGGESTS, _TOPICS, _UNLESS, _HEDGES = range(5)
# For each kind, how likely the clause must be to complain. A fault stated as a plain fact sounds neutral.
LEAST_STRENGTHS = np.array([0.01, 0.25, 0.5, 0.01, 1])
_LONGEST_WITH_TOPIC = 18  # units; a longer clause may well complain about something else


@dataclass(frozen=True)
class Fault:
    id: str
    subject: str


@dataclass(frozen=True, eq=False)
class _Catalogue:
    """A sense is one list of rules. From `fault_of` on, the fields have an entry for each sense."""

    faults: tuple[Fault, ...]
    guards: Guards
    fault_of: Places
    kinds: Places
    trades: NDArray[np.bool_]
    rules: list[list[str]]


def builtin_faults() -> tuple[Fault, ...]:
    return _catalogue().faults


def guards() -> Guards:
    return _catalogue().guards


def senses_in(clauses: Units, strengths: NDArray[np.floating]) -> ExtensionArray:
    """The numbers of the senses that each clause holds, as text, since pandas cannot store a column of lists.

    `strengths` are the probabilities that the clauses complain. Which senses count depends on the trade.
    """
    kinds, (finder, sense_of_rule) = _catalogue().kinds, _finder()
    is_searched = strengths > LEAST_STRENGTHS.min()
    searched = clauses.take(np.append(is_searched, True)[clauses.rows])
    hits = finder.find(searched)
    rows, senses = np.flatnonzero(is_searched)[hits.rows], sense_of_rule[hits.rules]
    kind = kinds[senses]
    is_hedged = np.bincount(rows, kind == _HEDGES, len(strengths))[rows] > 0
    holds = strengths[rows] > LEAST_STRENGTHS[kind].clip(min=0.5 * is_hedged)
    holds &= ~hits.is_denied | (kind == _TOPICS) | (kind == _UNLESS)
    holds &= (kind != _TOPICS) | (np.bincount(searched.rows)[hits.rows] <= _LONGEST_WITH_TOPIC)
    rows, senses = np.divmod(np.unique((rows * len(kinds) + senses)[holds]), len(kinds))
    bounds = np.searchsorted(rows, np.arange(len(strengths) + 1))
    lists = pa.ListArray.from_arrays(bounds, pa.array(senses).cast(pa.string()))
    return pd.array(pc.binary_join(lists, " "), dtype="str")


def faults_in(column: pd.Series, trades: Places) -> tuple[Places, Places]:
    """Each clause and fault, as places, from `senses_in` and the trade of each clause."""
    catalogue, (clauses, senses) = _catalogue(), _unpacked(column)
    in_trade = catalogue.trades[senses, trades[clauses]]
    clauses, faults, kinds = (
        clauses[in_trade],
        catalogue.fault_of[senses[in_trade]],
        catalogue.kinds[senses[in_trade]],
    )
    subjects, _ = pd.factorize(np.array([fault.subject for fault in catalogue.faults]))
    by_fault, by_subject = (clauses * len(subjects) + each for each in (faults, subjects[faults]))
    counts = ~np.isin(by_fault, by_fault[kinds == _UNLESS])
    counts &= (kinds != _TOPICS) | ~np.isin(by_subject, by_subject[counts & (kinds != _TOPICS)])
    return clauses[counts], faults[counts]


def stated_in(column: pd.Series) -> NDArray[np.uint16]:
    """For each clause, a bit for each trade in which it would state a fault in so many words."""
    catalogue, (clauses, senses) = _catalogue(), _unpacked(column)
    bits = np.zeros(len(column), np.uint16)
    np.bitwise_or.at(bits, clauses, (as_hints(catalogue.trades) * (catalogue.kinds == _STATES))[senses])
    return bits


def _unpacked(column: pd.Series) -> tuple[Places, Places]:
    holding = np.flatnonzero(column != "")
    lists = pc.split_pattern(pa.array(column.take(holding), pa.large_string()), " ")
    return holding[pc.list_parent_indices(lists).to_numpy()], pc.list_flatten(lists).cast(
        pa.int64()
    ).to_numpy()


@cache
def _catalogue() -> _Catalogue:
    entries = tomllib.loads(FAULT_WORDS.read_text(encoding="utf-8"))
    words = entries.pop("words")
    shorthand = {name: ",".join(listed.split()) for name, listed in words.items()}
    senses = [(-1, _HEDGES, trade_mask("any"), words["hedges"])]
    for number, entry in enumerate(entries.values()):
        by_trade = {name: lists for name, lists in entry.items() if isinstance(lists, dict)}
        for trades, lists in [(entry.get("trades", "any"), entry), *by_trade.items()]:
            senses += [
                (number, k, trade_mask(trades), lists[name]) for k, name in enumerate(_LISTS) if name in lists
            ]
    fault_of, kinds, masks, written = zip(*senses, strict=True)
    return _Catalogue(
        tuple(Fault(name, entry["subject"]) for name, entry in entries.items()),
        Guards(*map(words.get, Guards._fields)),
        np.array(fault_of),
        np.array(kinds),
        np.array(masks),
        [re.sub(r"@(\w+)", lambda name: shorthand[name[1]], each).split() for each in written],
    )


@cache
def _finder() -> tuple[RuleFinder, Places]:
    """And the sense of each rule."""
    lists = _catalogue().rules
    senses = np.arange(len(lists)).repeat([len(rules) for rules in lists])
    return RuleFinder([rule for rules in lists for rule in rules], guards()), senses
