"""The trade that each review is from. It settles words such as 味道, which is taste in a restaurant
and smell in a hotel."""

import tomllib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lrcore.paths import DATA
from lrcore.reviews.subjects.phrases import PhraseFinder, expand
from lrcore.text.units import Units

TRADE_WORDS = DATA / "trade_words.toml"
# The first stands for goods of any other kind, and is assumed where nothing gives a hint.
TRADES = (
    "shops", "electronics", "appliances", "clothes", "cosmetics", "groceries", "books",
    "takeaway", "restaurants", "hotels", "apps",
)  # fmt: skip
_GROUPS = {
    "any": TRADES,
    "goods": TRADES[:7],
    "devices": ("electronics", "appliances"),
    "meals": ("takeaway", "restaurants"),
    "food": ("groceries", "takeaway", "restaurants"),
    "venues": ("restaurants", "hotels"),
}
_ODDS_PER_HINT = 10.0
_LONGEST_LEAD = 3  # in hints, of one trade over another; a long digression is still one digression
_MOST_SAMPLED = 5_000
_ROUNDS = 30


def trade_mask(names: str) -> NDArray[np.bool_]:
    """Which of TRADES are among these trades and groups of trades, which are parted by spaces."""
    mask = np.zeros(len(TRADES), dtype=bool)
    for name in names.split():
        mask[[TRADES.index(trade) for trade in _GROUPS.get(name, (name,))]] = True
    return mask


def as_hints(masks: NDArray[np.bool_]) -> NDArray[np.uint16]:
    """A bit for each trade."""
    return (masks @ (1 << np.arange(len(TRADES)))).astype(np.uint16)


def trade_words() -> dict[str, list[str]]:
    lists = tomllib.loads(TRADE_WORDS.read_text(encoding="utf-8"))
    return {names: expand(written) for names, written in lists.items()}


def hints_in(clauses: Units) -> NDArray[np.uint16]:
    """For each clause, a bit for each trade that all its hints point to, or else that any does."""
    finder, bits_of_word = _words()
    matches = finder.find(clauses)
    rows, bits = clauses.rows[matches.starts], bits_of_word[matches.phrases]
    by_any = np.zeros(clauses.rows[-1], dtype=np.uint16)
    np.bitwise_or.at(by_any, rows, bits)
    by_all = by_any.copy()
    np.bitwise_and.at(by_all, rows[bits > 0], bits[bits > 0])
    return np.where(by_all > 0, by_all, by_any)


def trades_of(hints: NDArray[np.uint16], reviews: NDArray[np.integer], count: int) -> NDArray[np.intp]:
    """The place in TRADES of each of `count` reviews, from its own hints and the trades of the others.

    The file is taken as a mixture of trades, whose shares are found by expectation-maximisation. So a hotel
    guest who speaks of food stays a hotel guest, while a shop that sells both nuts and shampoo has both.
    """
    hinted = np.flatnonzero(hints)
    hints, reviews = hints[hinted], reviews[hinted]
    counts = [np.bincount(reviews[hints & (1 << bit) > 0], minlength=count) for bit in range(len(TRADES))]
    behind = (np.max(counts, axis=0) - counts).T.clip(max=_LONGEST_LEAD)
    odds = (_ODDS_PER_HINT ** -np.arange(_LONGEST_LEAD + 1))[behind]
    sample, shares = odds[:: count // _MOST_SAMPLED + 1], np.ones(len(TRADES))
    for _ in range(_ROUNDS):
        shares = shares * ((1 / (sample @ shares)) @ sample) / max(len(sample), 1)
    return (odds * shares).round(12).argmax(axis=1)


@cache
def _words() -> tuple[PhraseFinder, NDArray[np.uint16]]:
    bits: dict[str, int] = {}
    for names, words in trade_words().items():
        own = 0 if names == "nothing" else int(as_hints(trade_mask(names)))
        bits |= dict.fromkeys(words, own)
    return PhraseFinder(list(bits)), np.array(list(bits.values()), np.uint16)
