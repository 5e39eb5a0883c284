"""Since when: the periods in which the share, a fault or a product turned, and the faults that are new."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.change import Comparison, moved_products
from lrcore.reviews.findings.periods import FEWEST_REVIEWS, UNITS, Unit
from lrcore.reviews.findings.shares import Measure, Places
from lrcore.reviews.findings.trend import change_in, periods_of
from lrcore.reviews.findings.turning import Stretch, Timeline, turns_of_all, turns_of_each

FALSE_CLAIMS = {"share": 0.015, "fault": 0.02, "group": 0.015}  # one file in twenty, in all
_FEWEST_STATING = 5
_MOST_PERIODS = 120
_MOST_PRODUCTS = 500  # the smaller ones are taken as one
_MOST_TURNS = 20  # of the faults, and of the products
_DAYS_IN_A_BLOCK = 3  # where the periods are days


@dataclass(frozen=True)
class Turn:
    """`share` is that of the periods `first` to `last`, and `usual` that of all the others.

    `last` is None if the turn lasts. If `like_for_like`, both shares are at one mix of products.
    """

    of: Literal["share", "fault", "group"]
    key: str  # a fault's id or a product's name
    kind: Literal["rose", "fell", "new"]
    unit: Unit
    first: str
    last: str | None
    share: float
    usual: float
    like_for_like: bool
    groups: tuple[str, ...]  # that make most of it


def turns_in(analysis: Analysis, product: str | None, unit: Unit) -> list[Turn]:
    """The share's first, then the faults', then the products', each with the clearest first."""
    longer = UNITS[UNITS.index(unit) :: -1]
    unit = next((each for each in longer if len(analysis.calendars[each].names) <= _MOST_PERIODS), UNITS[0])
    selection = Selection(product, unit=unit)
    dated = analysis.selected(selection, analysis.measured & ~np.isnat(analysis.days))
    faults = _of_faults(_Search.of(analysis, selection, dated & ~analysis.scored.is_foreign))
    search = _Search.of(analysis, selection, dated)
    share = _of_share(search)
    return [*share, *faults, *_of_products(search, share)]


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
    def of(cls, analysis: Analysis, selection: Selection, chosen: np.ndarray) -> "_Search | None":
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

    def turn(
        self,
        of: Literal["share", "fault", "group"],
        key: str,
        measure: Measure,
        stretches: list[Stretch],
        among: Places | slice = slice(None),
    ) -> Turn | None:
        """An episode is preferred to a step only if it clearly began and clearly ended."""
        rows, periods = self.rows[among], self.timeline.periods[self.timeline.days[among]]
        names, products = self.analysis.products

        def against(others: np.ndarray, stretch: Stretch) -> Comparison:
            inside = (periods >= stretch.start) & (periods < stretch.stop)
            return Comparison.of(measure, rows[others & ~inside], rows[inside], products)

        stretch = stretches[0]
        if len(stretches) > 1 and stretch.stop < len(self.periods):
            sides = periods < stretch.start, periods >= stretch.stop
            stretch = stretch if all(against(side, stretch).direction for side in sides) else stretches[1]
        # This test also allows for the model's bias, where only some of the periods have ratings.
        compared = against(periods >= 0, stretch)
        if not compared.direction:
            return None
        inside = (periods >= stretch.start) & (periods < stretch.stop)
        plain = [measure.share(rows[each]).value for each in (~inside, inside)]
        usual, share = compared.shares.tolist() if compared.mix_matters else plain
        is_new = of == "fault" and not plain[0] and stretch.stop == len(self.periods)
        parts = moved_products(compared) if np.count_nonzero(compared.weights) > 1 else {}
        # A product may have no reviews at the ends of the stretch, and a new fault begins with its first.
        held = periods[inside & (measure.values[rows] > 0)] if is_new else periods[inside]
        return Turn(
            of,
            key,
            "new" if is_new else "rose" if compared.direction > 0 else "fell",
            self.selection.unit or self.analysis.usual_unit,
            self.periods[held.min()],
            self.periods[held.max()] if (periods >= stretch.stop).any() else None,
            plain[1] if is_new else share,
            usual,
            compared.mix_matters and not is_new,
            tuple(names[at] for at in parts) if sum(parts.values()) > 0.5 else (),
        )


def _of_share(search: _Search | None) -> list[Turn]:
    """It gives way to the headline's comparison of the latest two periods."""
    if not search:
        return []
    analysis, selection, measure = search.analysis, search.selection, search.analysis.measure
    values = sparse.csr_array(measure.values[search.rows][None])
    if not (found := turns_of_all(search.timeline, values, FALSE_CLAIMS["share"])):
        return []
    turn = search.turn("share", "", measure, found[0])
    change = change_in(analysis, selection, periods_of(analysis, selection))
    if turn and change.before and change.after:
        before, after = change.like_for_like or (change.before.share.value, change.after.share.value)
        is_clear, agrees = change.verdict != "unclear", (after > before) == (turn.kind == "rose")
        if turn.first == change.after.name and not (is_clear and agrees):
            return []
        if turn.first < change.after.name and turn.last is None and is_clear and not agrees:
            ended = Stretch(0, search.periods.index(turn.first), search.periods.index(change.after.name))
            turn = search.turn("share", "", measure, [ended])
    return [turn] if turn else []


def _of_faults(search: _Search | None) -> list[Turn]:
    if not search:
        return []
    analysis = search.analysis
    stated = analysis.stated[search.rows].T.tocsr()
    common = np.flatnonzero(stated.sum(axis=1) >= _FEWEST_STATING)
    found = turns_of_all(search.timeline, stated[common], FALSE_CLAIMS["fault"]) if len(common) else []
    turns = []
    for stretches in found[:_MOST_TURNS]:
        fault = analysis.edits.faults[common[stretches[0].series]].id
        measure = analysis.measure_of(Selection(fault=fault))[0]
        turns.append(search.turn("fault", fault, measure, stretches))
    return list(filter(None, turns))


def _of_products(search: _Search | None, whole: list[Turn]) -> list[Turn]:
    """A product that only moved with the whole shop is left out."""
    if not search or not search.timeline.products.any():
        return []
    timeline, measure, names = search.timeline, search.analysis.measure, search.analysis.products[0]
    large = np.flatnonzero(np.bincount(timeline.products)[:_MOST_PRODUCTS] >= 2 * FEWEST_REVIEWS)
    values = measure.values[search.rows]
    found = turns_of_each(timeline, values, large, FALSE_CLAIMS["group"]) if len(large) else []
    turns = []
    for stretches in found[:_MOST_TURNS]:
        number = large[stretches[0].series]
        own = np.flatnonzero(timeline.products == number)
        turns.append(search.turn("group", names[search.products[number]], measure, stretches, own))
    return [turn for turn in turns if turn and not any(_is_part_of(turn, each) for each in whole)]


def _is_part_of(turn: Turn, whole: Turn) -> bool:
    """It moved the same way at the same time, and not twice as far."""
    overlaps = turn.first <= (whole.last or turn.first) and whole.first <= (turn.last or whole.first)
    is_further = abs(turn.share - turn.usual) > 2 * abs(whole.share - whole.usual)
    return overlaps and turn.kind == whole.kind and turn.key not in whole.groups and not is_further
