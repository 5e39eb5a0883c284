"""Days to months, weeks or days, and which periods have enough reviews to speak for themselves."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lrcore.reviews.findings.shares import Places
from lrcore.tables.infer.dates import Days

Unit = Literal["month", "week", "day"]
UNITS: tuple[Unit, ...] = ("month", "week", "day")
FEWEST_REVIEWS = 30
_OF_USUAL_VOLUME = 0.2
_OF_USUAL_DAYS = 0.25
_MOST_OF_A_PERIOD = 0.75
_SHORTEST_MONTH = 28
_LENGTHS: dict[Unit, tuple[int, Literal["M", "D"]]] = {"month": (1, "M"), "week": (7, "D"), "day": (1, "D")}
_SHORTEST_SPAN = {"month": 45, "week": 14, "day": 0}  # days


@dataclass(frozen=True, eq=False)
class Calendar:
    """The periods that hold a review, in order. A review without a date has the place after the last."""

    names: list[str]  # 2026-03 for a month, and the first day for a week
    places: Places
    are_brief: NDArray[np.bool_]  # with reviews on far fewer days than the others, however many
    parts: dict[int, tuple[str, str]]  # the first and last day, where the file begins or ends well inside one

    @classmethod
    def of(cls, days: Days, unit: Unit, covered: NDArray[np.bool_]) -> "Calendar":
        """Only the `covered` rows say how much of a period the file holds."""
        starts, places = np.unique(_starts(days, unit), return_inverse=True)
        starts, seen = starts[~np.isnat(starts)], np.unique(days[covered & ~np.isnat(days)])
        owners = np.searchsorted(starts, _starts(seen, unit))
        counts = np.bincount(owners, minlength=len(starts))
        reviews = np.bincount(places[covered], minlength=len(starts) + 1)[: len(starts)]
        usual = np.quantile(counts[full], 0.5, method="higher") if (full := ~are_thin(reviews)).any() else 0
        parts = {}
        # With one date to a period, the dates name the periods and not days in them.
        for place in {owners[0], owners[-1]} if usual > 1 else ():
            begins = starts[place].astype("M8[D]")
            ends = (starts[place] + np.timedelta64(*_LENGTHS[unit])).astype("M8[D]") - np.timedelta64(1, "D")
            first, last = max(begins, seen[0]), min(ends, seen[-1])
            if last - first < _MOST_OF_A_PERIOD * (ends - begins):
                parts[int(place)] = str(first), str(last)
        return cls(starts.astype(str).tolist(), places, counts < _OF_USUAL_DAYS * usual, parts)


def _starts(days: Days, unit: Unit) -> Days:
    if unit == "week":
        monday = np.datetime64("1970-01-05")
        return days - (days - monday).astype(np.int64) % 7 * np.timedelta64(1, "D")
    return days.astype("M8[M]") if unit == "month" else days


def are_thin(reviews: Places) -> NDArray[np.bool_]:
    """Too few reviews in themselves, or beside the other periods, as in a month that has just begun."""
    full = reviews[reviews >= FEWEST_REVIEWS]
    return reviews < max(FEWEST_REVIEWS, _OF_USUAL_VOLUME * np.median(full) if len(full) else 0)


def usual_unit(days: Days) -> Unit:
    """The longest unit that the dates span well. If its periods are thin, a longer one that fills two."""
    days = days[~np.isnat(days)]
    if not len(days):
        return "month"
    distinct = np.unique(days)
    is_one_a_month = len(distinct) == len(np.unique(distinct.astype("M8[M]")))
    if is_one_a_month and np.ptp(distinct.astype(np.int64)) >= _SHORTEST_MONTH:
        return "month"
    span = np.ptp(np.quantile(days.astype(np.int64), [0.01, 0.99]))
    place = next(place for place, unit in enumerate(UNITS) if span >= _SHORTEST_SPAN[unit])
    filled = (
        unit
        for unit in UNITS[place::-1]
        if (~are_thin(np.unique(_starts(days, unit), return_counts=True)[1])).sum() > 1
    )
    return next(filled, UNITS[place])
