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
from lrcore.reviews.subjects.rules import Places, RuleFinder
from lrcore.reviews.subjects.trades import trade_mask
from lrcore.text.units import Units

FAULT_WORDS = DATA / "faults.toml"
_STATES, _SUGGESTS, _TOPICS, _UNLESS = _KINDS = ("states", "suggests", "topics", "unless")


@dataclass(frozen=True)
class Fault:
    id: str
    subject: str


@dataclass(frozen=True, eq=False)
class _Catalogue:
    """A sense is one list of rules: a row of `senses`, with `fault`, `kind` and `rules`, and of `trades`."""

    faults: tuple[Fault, ...]
    senses: pd.DataFrame
    trades: NDArray[np.bool_]
    deniers: str
    decoys: str


@dataclass(frozen=True)
class Candidates:
    """The senses that clauses hold. Whether they count depends on the tone and the trade."""

    clauses: Places
    senses: Places
    count: int  # of the clauses that were searched

    @property
    def states_fault(self) -> NDArray[np.bool_]:
        """Which clauses state a fault in so many words."""
        is_plain = (_catalogue().senses["kind"] == _STATES).to_numpy()
        return np.bincount(self.clauses, is_plain[self.senses], self.count) > 0

    def column(self, wanted: NDArray[np.bool_]) -> ExtensionArray:
        """The senses' numbers for the wanted clauses, as text: pandas cannot store a column of lists."""
        clauses, senses = (each[wanted[self.clauses]] for each in (self.clauses, self.senses))
        bounds = np.searchsorted(clauses, np.arange(self.count + 1))
        lists = pa.ListArray.from_arrays(bounds, pa.array(senses).cast(pa.string()))
        return pd.array(pc.binary_join(lists, " "), dtype="str")


def builtin_faults() -> tuple[Fault, ...]:
    return _catalogue().faults


def candidates_in(clauses: Units) -> Candidates:
    table, (finder, sense_of_rule) = _catalogue().senses, _finder()
    hits = finder.find(clauses)
    senses = sense_of_rule[hits.rules]
    kinds, faults = table["kind"].to_numpy()[senses], table["fault"].to_numpy()[senses]
    pairs = hits.rows * len(table) + faults
    # 没有信号 complains about its topic, so a denial matters only to the other kinds.
    holds = (~hits.is_denied | (kinds == _TOPICS)) & ~np.isin(pairs, pairs[kinds == _UNLESS])
    rows, senses = np.divmod(np.unique((hits.rows * len(table) + senses)[holds]), len(table))
    return Candidates(rows, senses, int(clauses.rows[-1]))


def faults_in(column: pd.Series, trades: Places) -> tuple[Places, Places]:
    """Each clause and fault, as places, from `Candidates.column` and the trade of each clause."""
    catalogue, holding = _catalogue(), np.flatnonzero(column != "")
    lists = pc.split_pattern(pa.array(column.take(holding), pa.large_string()), " ")
    clauses = holding[pc.list_parent_indices(lists).to_numpy()]
    senses = pc.list_flatten(lists).cast(pa.int64()).to_numpy()
    in_trade = catalogue.trades[senses, trades[clauses]]
    clauses, senses = clauses[in_trade], senses[in_trade]
    faults = catalogue.senses["fault"].to_numpy()[senses]
    is_topic = (catalogue.senses["kind"] == _TOPICS).to_numpy()[senses]
    subjects, names = pd.factorize(np.array([fault.subject for fault in catalogue.faults]))
    pairs = clauses * len(names) + subjects[faults]
    counts = ~is_topic | ~np.isin(pairs, pairs[~is_topic])
    return clauses[counts], faults[counts]


def denial_words() -> tuple[str, str]:
    """The words that deny a fault, and those that only look like a word of the catalogue."""
    return _catalogue().deniers, _catalogue().decoys


@cache
def _catalogue() -> _Catalogue:
    entries = tomllib.loads(FAULT_WORDS.read_text(encoding="utf-8"))
    words, senses, masks = entries.pop("words"), [], []
    shorthand = {name: ",".join(listed.split()) for name, listed in words.items()}
    for number, entry in enumerate(entries.values()):
        by_trade = {name: lists for name, lists in entry.items() if isinstance(lists, dict)}
        for trades, lists in [(entry.get("trades", "any"), entry), *by_trade.items()]:
            for kind in filter(lists.__contains__, _KINDS):
                rules = re.sub(r"@(\w+)", lambda name: shorthand[name[1]], lists[kind]).split()
                senses.append((number, kind, rules))
                masks.append(trade_mask(trades))
    faults = tuple(Fault(name, entry["subject"]) for name, entry in entries.items())
    table = pd.DataFrame(senses, columns=["fault", "kind", "rules"]).astype({"kind": object})
    return _Catalogue(faults, table, np.array(masks), words["deniers"], words["decoys"])


@cache
def _finder() -> tuple[RuleFinder, Places]:
    rules = _catalogue().senses["rules"].explode()
    return RuleFinder(rules.tolist(), *denial_words()), rules.index.to_numpy()
