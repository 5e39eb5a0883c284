"""Since when: the periods in which the share, a fault or a product turned, and the faults that are new."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from lrcore.reviews.findings.analysis import Analysis, Mask, Selection
from lrcore.reviews.findings.change import Comparison, moved_products
from lrcore.reviews.findings.periods import FEWEST_REVIEWS, UNITS, Unit
from lrcore.reviews.findings.shares import Measure, Places
from lrcore.reviews.findings.trend import change_in, periods_of
from lrcore.reviews.findings.turning import Stretch, Timeline, turns_of_all, turns_of_each

Series = Literal["share", "fault", "group"]
FALSE_CLAIMS = {"share": 0.015, "fault": 0.015, "launch": 0.005, "group": 0.015}  # one file in twenty
_FEWEST_STATING = 5
_MOST_PERIODS = 120
_MOST_PRODUCTS = 500  # the smaller ones are taken as one
_MOST_TURNS = 20  # of the faults, and of the products
_DAYS_IN_A_BLOCK = 3  # where the periods are days


@dataclass(frozen=True)
class Turn:
    """`share` is that of the periods `first` to `last`, and `usual` that of all the others.

    `last` is None if the turn lasts. The `basis` is "like_for_like" if both shares are at one mix of
    products, "mix" if only the total turned, and "launch" if a new fault came with a new product.
    """

    of: Series
    key: str  # a fault's id or a product's name
    kind: Literal["rose", "fell", "new"]
    unit: Unit
    first: str
    last: str | None
    share: float
    usual: float
    basis: Literal["plain", "like_for_like", "mix", "launch"]
    groups: tuple[str, ...]  # that make most of it


def turns_in(analysis: Analysis, product: str | None, unit: Unit) -> list[Turn]:
    """The share's first, then the faults', then the products', each with the clearest first."""
    longer = UNITS[UNITS.index(unit) :: -1]
    unit = next((each for each in longer if len(analysis.calendars[each].names) <= _MOST_PERIODS), UNITS[0])
    selection = Selection(product, unit=unit)
    dated = analysis.selected(selection, analysis.measured & ~np.isnat(analysis.days))
    if not (search := _Search.of(analysis, selection, dated)):
        return []
    faults, is_foreign = [], analysis.scored.is_foreign
    if searched := _Search.of(analysis, selection, dated & ~is_foreign) if is_foreign.any() else search:
        faults = _of_faults(searched, FALSE_CLAIMS["fault"])
        faults += _of_launches(searched, [each.key for each in faults])
    share = _of_share(search)
    return list(filter(None, [share or _of_mix(search), *faults, *_of_products(search, share)]))


@dataclass(frozen=True, eq=False)
class _Search:
    """The timeline's periods are those that hold one of `rows`, and its products are numbered by size."""

    analysis: Analysis
    selection: Selection
    rows: Places
    periods: list[str]
    products: Places  # their places among the file's
    timeline: Timeline

    @classmethod
    def of(cls, analysis: Analysis, selection: Selection, chosen: Mask) -> "_Search | None":
        rows, calendar = np.flatnonzero(chosen), analysis.calendar(selection)
        dates, firsts, days = np.unique(analysis.days[rows], return_index=True, return_inverse=True)
        held, periods = np.unique(calendar.places[rows[firsts]], return_inverse=True)
        if len(held) < 2 or len(rows) < 2 * FEWEST_REVIEWS:
            return None
        products = np.argsort(-np.bincount(analysis.products[1][rows]), kind="stable")
        numbers = np.argsort(products)[analysis.products[1][rows]].clip(max=_MOST_PRODUCTS)
        blocks = np.arange(len(dates)) // _DAYS_IN_A_BLOCK if selection.unit == "day" else periods
        names = [calendar.names[at] for at in held]
        return cls(analysis, selection, rows, names, products, Timeline(days, numbers, periods, blocks))

    @cached_property
    def pooled(self) -> "_Search":
        """As if all were one product."""
        return replace(self, timeline=replace(self.timeline, products=0 * self.timeline.products))

    @cached_property
    def row_periods(self) -> Places:
        return self.timeline.periods[self.timeline.days]

    def inside(self, stretch: Stretch) -> Mask:
        return (self.row_periods >= stretch.start) & (self.row_periods < stretch.stop)

    def compared(self, measure: Measure, stretch: Stretch, among: Mask) -> Comparison:
        """The stretch against the rest."""
        inside, products = self.inside(stretch), self.analysis.products[1]
        strata = products if self.timeline.products.any() else None
        return Comparison.of(measure, self.rows[among & ~inside], self.rows[among & inside], strata)

    def turn(
        self, of: Series, key: str, measure: Measure, stretches: list[Stretch], among: Mask | None = None
    ) -> Turn | None:
        """An episode is preferred to a step only if it clearly began and clearly ended."""
        periods, stretch = self.row_periods, stretches[0]
        among = periods >= 0 if among is None else among
        if len(stretches) > 1 and stretch.stop < len(self.periods):
            sides = periods < stretch.stop, periods >= stretch.start
            if not all(self.compared(measure, stretch, among & side).direction for side in sides):
                stretch = stretches[1]
        # This test also allows for the model's bias, where only some of the periods have ratings.
        compared = self.compared(measure, stretch, among)
        if not compared.direction:
            return None
        inside = among & self.inside(stretch)
        plain = [measure.share(self.rows[each]).value for each in (among & ~inside, inside)]
        lasts = not (among & (periods >= stretch.stop)).any()
        is_new = of == "fault" and lasts and not plain[0]
        is_adjusted = compared.mix_matters and not is_new
        usual, share = compared.shares.tolist() if is_adjusted else plain
        parts = moved_products(compared) if np.count_nonzero(compared.weights) > 1 else {}
        # A product may have no reviews at the ends of the stretch, and a new fault begins with its first.
        held = periods[inside & (measure.values[self.rows] > 0) if is_new else inside]
        return Turn(
            of=of,
            key=key,
            kind="new" if is_new else "rose" if compared.direction > 0 else "fell",
            unit=self.selection.unit or self.analysis.usual_unit,
            first=self.periods[held.min()],
            last=None if lasts else self.periods[held.max()],
            share=share,
            usual=usual,
            basis="like_for_like" if is_adjusted else "plain",
            groups=tuple(self.analysis.products[0][at] for at in parts) if sum(parts.values()) > 0.5 else (),
        )

    def stretch_of(self, turn: Turn) -> Stretch:
        return Stretch(
            0, self.periods.index(turn.first), self.periods.index(turn.last or self.periods[-1]) + 1
        )


def _of_share(search: _Search) -> Turn | None:
    """It gives way to the headline's comparison of the latest two periods."""
    if not (turn := _share_turn(search)):
        return None
    change = change_in(search.analysis, search.selection, periods_of(search.analysis, search.selection))
    if not (change.before and change.after):
        return turn
    before, after = change.like_for_like or (change.before.share.value, change.after.share.value)
    is_clear, agrees = change.verdict != "unclear", (after > before) == (turn.kind == "rose")
    if turn.first == change.after.name:
        return turn if is_clear and agrees else None
    if turn.first < change.after.name and turn.last is None and is_clear and not agrees:
        ended = replace(search.stretch_of(turn), stop=search.periods.index(change.after.name))
        return search.turn("share", "", search.analysis.measure, [ended])
    return turn


def _share_turn(search: _Search) -> Turn | None:
    measure = search.analysis.measure
    found = turns_of_all(
        search.timeline, sparse.csr_array(measure.values[search.rows][None]), FALSE_CLAIMS["share"]
    )
    return search.turn("share", "", measure, found[0]) if found else None


def _of_mix(search: _Search) -> Turn | None:
    """The trend shows a turn that the products do not. Unexplained, it would be taken for a real one."""
    if not search.timeline.products.any() or not (turn := _of_share(search.pooled)):
        return None
    compared = search.compared(search.analysis.measure, search.stretch_of(turn), search.row_periods >= 0)
    return replace(turn, basis="mix") if compared.mix_matters or not compared.overlaps else None


def _of_faults(search: _Search, level: float, leaving: Collection[str] = ()) -> list[Turn]:
    analysis, ids = search.analysis, [each.id for each in search.analysis.edits.faults]
    stated = analysis.stated[search.rows].T.tocsr()
    common = np.flatnonzero((stated.sum(axis=1) >= _FEWEST_STATING) & ~np.isin(ids, list(leaving)))
    turns = []
    for stretches in (
        turns_of_all(search.timeline, stated[common], level)[:_MOST_TURNS] if len(common) else ()
    ):
        fault = ids[common[stretches[0].series]]
        turns.append(search.turn("fault", fault, analysis.measure_of(Selection(fault=fault))[0], stretches))
    return list(filter(None, turns))


def _of_launches(search: _Search, known: Collection[str]) -> list[Turn]:
    """New faults that came with a new product, which has no past to be compared with."""
    if not search.timeline.products.any():
        return []
    (names, products), turns = search.analysis.products, []
    for turn in _of_faults(search.pooled, FALSE_CLAIMS["launch"], known):
        before = search.rows[search.row_periods < search.periods.index(turn.first)]
        counts = np.bincount(products[np.intersect1d(search.analysis.stating(turn.key).rows, search.rows)])
        place = counts.argmax()
        is_launched = np.count_nonzero(products[before] == place) < FEWEST_REVIEWS
        if turn.kind == "new" and is_launched and 2 * counts[place] > counts.sum():
            turns.append(replace(turn, basis="launch", groups=(names[place],)))
    return turns


def _of_products(search: _Search, whole: Turn | None) -> list[Turn]:
    """A product that only moved with the whole shop is left out."""
    if not search.timeline.products.any():
        return []
    timeline, measure, names = search.timeline, search.analysis.measure, search.analysis.products[0]
    large = np.flatnonzero(np.bincount(timeline.products)[:_MOST_PRODUCTS] >= 2 * FEWEST_REVIEWS)
    values = measure.values[search.rows]
    found = turns_of_each(timeline, values, large, FALSE_CLAIMS["group"]) if len(large) else []
    turns = []
    for stretches in found[:_MOST_TURNS]:
        number = large[stretches[0].series]
        own = timeline.products == number
        turns.append(search.turn("group", names[search.products[number]], measure, stretches, own))
    return [turn for turn in turns if turn and not (whole and _is_part_of(turn, whole))]


def _is_part_of(turn: Turn, whole: Turn) -> bool:
    """It moved the same way at the same time, and not twice as far."""
    overlaps = turn.first <= (whole.last or turn.first) and whole.first <= (turn.last or whole.first)
    is_further = abs(turn.share - turn.usual) > 2 * abs(whole.share - whole.usual)
    return overlaps and turn.kind == whole.kind and turn.key not in whole.groups and not is_further
