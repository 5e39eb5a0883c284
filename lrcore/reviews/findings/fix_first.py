"""Each fault's count, products, trend and quote, in the order in which to fix them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse
from scipy.special import betainc

from lrcore.evaluation.metrics import Estimate
from lrcore.messages import Message
from lrcore.reviews.findings.analysis import Analysis, Mask, Selection
from lrcore.reviews.findings.costs import costs
from lrcore.reviews.findings.quotes import Quote, fault_quote
from lrcore.reviews.findings.remarks import Remarks
from lrcore.reviews.findings.shares import Places
from lrcore.reviews.findings.since import Turn, turns_in
from lrcore.reviews.subjects.edits import fault_name
from lrcore.sentiment.reviews import NEGATIVE

# What the order rests on: the cost in ratings, or else why it is the number of unhappy reviews.
Ranking = Literal["cost", "no_ratings", "few_unhappy", "few_happy", "uneven_export", "unclear"]
FEWEST_HAPPY = 0.05  # of the ratings; with fewer, the export is one of bad reviews
_FEWEST_OF_A_KIND = 10  # unhappy ratings, and happy ones
_FEWEST_UNHAPPY = 3  # that state a fault, for a gain to be promised
_STANDS_OUT = 0.01  # the chance that any product of a fault does by luck


@dataclass(frozen=True)
class Gain:
    """The unhappy share, and what would be left of it without the fault."""

    now: float
    without: Estimate
    is_clear: bool


@dataclass(frozen=True)
class FaultGroup:
    name: str
    reviews: int  # that state the fault
    searched: int
    stands_out: bool


@dataclass(frozen=True)
class Fault:
    """Counts are of the reviews that state it."""

    id: str
    name: Message | str
    subject: str
    reviews: int
    unhappy: int
    unrated: int  # whose text alone says whether they are unhappy
    gain: Gain | None
    groups: tuple[FaultGroup, ...]  # those that stand out first, and then by their counts
    periods: dict[str, int]  # of the reviews that are behind the trend
    turn: Turn | None
    quote: Quote | None


def faults_in(analysis: Analysis, selection: Selection) -> tuple[list[Fault], Ranking]:
    """Of the selected product and period."""
    chosen = analysis.selected(selection, analysis.scored.dataset.counted)
    catalogue = analysis.edits.faults
    stated = analysis.faults.take(chosen[analysis.faults.rows])
    reviews = np.bincount(stated.subjects, minlength=len(catalogue))
    unhappy = np.bincount(stated.subjects, analysis.is_unhappy[stated.rows], len(catalogue)).astype(int)
    unrated = np.bincount(stated.subjects[~analysis.scored.is_rated[stated.rows]], minlength=len(catalogue))
    ranking = _ranking(analysis, chosen)
    gains = _gains(analysis, chosen) if ranking == "cost" and reviews.any() else {}
    if gains and not any(each.is_clear for each in gains.values()):
        # The order of the gains would be luck.
        ranking, gains = "unclear", {}

    def rank(place: int) -> tuple[float, int, int]:
        gain = gains.get(place)
        return gain.without.value - gain.now if gain else 0, -unhappy[place], -reviews[place]

    groups, periods = _groups(analysis, chosen, stated), _periods(analysis, selection, stated)
    turns = analysis.remembered(turns_in, selection.product, selection.unit)
    turned = {turn.key: turn for turn in turns if turn.of == "fault"}
    faults, quoted = [], set[str]()
    for place in sorted(np.flatnonzero(reviews).tolist(), key=rank):
        quote, id = fault_quote(analysis, stated.take(stated.subjects == place), quoted), catalogue[place].id
        quoted.add(quote.text if quote else "")
        faults.append(
            Fault(
                id=id,
                name=fault_name(id, analysis.edits),
                subject=catalogue[place].subject,
                reviews=int(reviews[place]),
                unhappy=int(unhappy[place]),
                unrated=int(unrated[place]),
                gain=gains.get(place),
                groups=groups.get(place, ()),
                periods=periods.get(place, {}),
                turn=turned.get(id),
                quote=quote,
            )
        )
    return faults, ranking


def _ranking(analysis: Analysis, chosen: Mask) -> Ranking:
    scored, measured = analysis.scored, chosen & analysis.measured
    if not scored.is_sentiment or 2 * np.count_nonzero(chosen & scored.is_rated) <= np.count_nonzero(chosen):
        return "no_ratings"
    rows = measured & scored.is_rated & ~scored.is_foreign
    unhappy, happy = (np.count_nonzero(rows & each) for each in (analysis.is_unhappy, analysis.well_rated))
    if min(unhappy, happy) >= _FEWEST_OF_A_KIND and happy >= FEWEST_HAPPY * np.count_nonzero(rows):
        return "cost"
    if (chosen & analysis.outside_coverage).any():
        return "uneven_export"
    return "few_unhappy" if unhappy <= happy else "few_happy"


def _gains(analysis: Analysis, chosen: Mask) -> dict[int, Gain]:
    """The part of the unhappy ratings that a fault costs is taken to hold for the unrated reviews too."""
    scored, measured = analysis.scored, chosen & analysis.measured
    rated, (patterns, stated) = measured & scored.is_rated, analysis.remembered(_patterns)
    rows = np.flatnonzero(rated & ~scored.is_foreign)
    reviews = np.bincount(patterns[rows], minlength=stated.shape[0]).astype(float)
    unhappy = np.bincount(patterns[rows], analysis.is_unhappy[rows], len(reviews)).astype(float)
    held, places = np.flatnonzero(reviews), np.flatnonzero(reviews @ stated)
    if not len(places):
        return {}
    found = costs(stated[held][:, places], reviews[held], unhappy[held])
    total = np.count_nonzero(rated & analysis.is_unhappy)
    is_counted = analysis.class_name == NEGATIVE
    now = analysis.measure.share(np.flatnonzero(measured)).value if is_counted else total / rated.sum()
    left = now * (1 - (np.array([found.value, found.high, found.low]) / total).clip(0, 1))
    is_clear = (found.low > 0) & ((unhappy @ stated)[places] >= _FEWEST_UNHAPPY)
    return {
        place: Gain(float(now), Estimate(*without), clear)
        for place, without, clear in zip(places.tolist(), left.T.tolist(), is_clear.tolist(), strict=True)
    }


def _patterns(analysis: Analysis) -> tuple[Places, sparse.csr_array]:
    """Each row's place among the distinct rows of `stated`, and those rows."""
    # Different sets of faults have different sums of random numbers.
    sums = analysis.stated @ np.random.default_rng(0).random(analysis.stated.shape[1])
    _, firsts, places = np.unique(sums, return_index=True, return_inverse=True)
    return places, analysis.stated[firsts]


def _groups(analysis: Analysis, chosen: Mask, stated: Remarks) -> dict[int, tuple[FaultGroup, ...]]:
    names, products = analysis.products
    if not names:
        return {}
    searched = chosen & ~analysis.scored.is_foreign
    faults, places, counts = _counts(stated, products)
    # A product stands out only among the reviews that every rating covers, as in the shares.
    even = stated.take(analysis.measured[stated.rows])
    sizes = np.bincount(products[searched & analysis.measured], minlength=len(names))
    shape = len(analysis.edits.faults), len(names)
    table = sparse.csr_array((np.ones(len(even.rows)), (even.subjects, products[even.rows])), shape)
    hits = table[faults, places] if len(faults) else np.zeros(0)
    luck = betainc(hits + 1e-9, sizes[places] - hits + 1, table.sum(axis=1)[faults] / max(sizes.sum(), 1))
    stands_out = (luck * np.count_nonzero(sizes) < _STANDS_OUT) & (hits >= _FEWEST_UNHAPPY)
    order, sizes = np.lexsort((-counts, ~stands_out)), np.bincount(products[searched], minlength=len(names))
    groups: dict[int, list[FaultGroup]] = {}
    for fault, place, count, is_above in zip(
        *(each[order].tolist() for each in (faults, places, counts, stands_out)), strict=True
    ):
        groups.setdefault(fault, []).append(FaultGroup(names[place], count, int(sizes[place]), is_above))
    return {fault: tuple(each) for fault, each in groups.items()}


def _periods(analysis: Analysis, selection: Selection, stated: Remarks) -> dict[int, dict[str, int]]:
    calendar, periods = analysis.calendar(selection), dict[int, dict[str, int]]()
    dated = stated.take(analysis.measured[stated.rows] & ~np.isnat(analysis.days[stated.rows]))
    for fault, place, count in zip(*(each.tolist() for each in _counts(dated, calendar.places)), strict=True):
        periods.setdefault(fault, {})[calendar.names[place]] = count
    return periods


def _counts(stated: Remarks, places: Places) -> tuple[Places, Places, Places]:
    """The pairs of a fault and a place that occur, and how often. `places` has one for every row."""
    width = places.max(initial=0) + 1
    pairs, counts = np.unique(stated.subjects * width + places[stated.rows], return_counts=True)
    return *np.divmod(pairs, width), counts
