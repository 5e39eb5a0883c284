"""The share in each period, and the latest against the one before."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.reviews.findings.analysis import Analysis, Mask, Selection
from lrcore.reviews.findings.change import Comparison, moved_products, moved_subjects
from lrcore.reviews.findings.periods import are_thin
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.sentiment.reviews import POSITIVE


@dataclass(frozen=True)
class Period:
    name: str
    reviews: int
    share: Estimate
    thin: bool
    part: tuple[str, str] | None = None  # the first and last day, if the file covers much less than all of it


@dataclass(frozen=True)
class Change:
    """The periods are None if there are not two with enough reviews. `subjects` holds ids.

    If `mix_shifted`, the periods' own shares mislead. `like_for_like` then has both at one mix of products,
    unless too few products are in both.
    """

    verdict: Literal["better", "worse", "unclear"] = "unclear"
    before: Period | None = None
    after: Period | None = None
    subjects: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    mix_shifted: bool = False
    like_for_like: tuple[float, float] | None = None


Pair = tuple[Period, Period]


def periods_of(analysis: Analysis, selection: Selection) -> list[Period]:
    measure, measured = analysis.measure_of(selection)
    calendar, rows = analysis.calendar(selection), np.flatnonzero(measured & analysis.of_product(selection))
    shares = measure.shares(rows, calendar.places[rows], len(calendar.names) + 1)
    reviews = shares.reviews[:-1]
    thin = are_thin(reviews) | calendar.are_brief
    return [
        Period(calendar.names[at], int(reviews[at]), shares[at], bool(thin[at]), calendar.parts.get(at))
        for at in np.flatnonzero(reviews).tolist()
    ]


def change_in(analysis: Analysis, selection: Selection, periods: list[Period]) -> Change:
    """The selected period, or else the latest with enough reviews, against the one before."""
    if not (pair := _to_compare(periods, selection)):
        return Change()
    masks = _rows_of(analysis, selection, pair)
    compared = _compared(analysis, selection, masks)
    change = _with_mix(Change("unclear", *pair), compared)
    if not (sign := compared.direction):
        return change
    is_worse = (sign > 0) != (not selection.is_of_complaints and analysis.class_name == POSITIVE)
    return replace(
        change,
        verdict="worse" if is_worse else "better",
        subjects=() if selection.is_of_complaints else _subjects(analysis, masks, 1 if is_worse else -1),
        groups=_products(analysis, selection, compared, pair),
    )


def _to_compare(periods: list[Period], selection: Selection) -> Pair | None:
    full = [each for each in periods if not each.thin and each.name <= (selection.period or each.name)]
    return (full[-2], full[-1]) if len(full) > 1 and selection.period in (None, full[-1].name) else None


def _rows_of(analysis: Analysis, selection: Selection, pair: Pair) -> list[Mask]:
    measured = analysis.measure_of(selection)[1]
    return [analysis.selected(replace(selection, period=each.name), measured) for each in pair]


def _compared(analysis: Analysis, selection: Selection, masks: list[Mask]) -> Comparison:
    before, after = map(np.flatnonzero, masks)
    return Comparison.of(analysis.measure_of(selection)[0], before, after, analysis.products[1])


def _with_mix(change: Change, compared: Comparison) -> Change:
    if not compared.direction:
        if not compared.pooled.direction:
            return change
        if not compared.overlaps:
            return replace(change, mix_shifted=True)
    if not compared.mix_matters:
        return change
    before, after = compared.shares.tolist()
    return replace(change, mix_shifted=True, like_for_like=(before, after))


def _subjects(analysis: Analysis, masks: list[Mask], sign: int) -> tuple[str, ...]:
    complaints, ids, products = analysis.complaints, analysis.edits.shown, analysis.products[1]
    masks, count = [mask & ~analysis.scored.is_foreign for mask in masks], products.max() + 1
    cells = complaints.subjects * count + products[complaints.rows]
    reviews = np.array([np.bincount(products[mask], minlength=count) for mask in masks], float)
    counts = np.array([np.bincount(cells, mask[complaints.rows], len(ids) * count) for mask in masks], float)
    counts = counts.reshape(2, len(ids), count).swapaxes(0, 1)
    counts[[each == OTHER for each in ids]] = 0
    return tuple(ids[place] for place in moved_subjects(reviews, counts, sign))


def _products(analysis: Analysis, selection: Selection, compared: Comparison, pair: Pair) -> tuple[str, ...]:
    """Named only if they make most of the move, and selecting each one shows the same change."""

    def is_borne_out(name: str) -> bool:
        own = replace(selection, product=name)
        if [each.name for each in _to_compare(periods_of(analysis, own), own) or ()] != [
            each.name for each in pair
        ]:
            return False
        return _compared(analysis, own, _rows_of(analysis, own, pair)).direction == compared.direction

    if np.count_nonzero(compared.weights) < 2:
        return ()
    names = analysis.products[0]
    parts = {names[at]: part for at, part in moved_products(compared).items() if is_borne_out(names[at])}
    return tuple(parts) if sum(parts.values()) > 0.5 else ()
