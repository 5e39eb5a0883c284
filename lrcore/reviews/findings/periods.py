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
_SHORTEST_SPAN = {"month": 45, "week": 14, "day": 0}  # days


@dataclass(frozen=True, eq=False)
class Calendar:
    """The periods that hold a review, in order. A review without a date has the place after the last."""

    names: list[str]  # 2026-03 for a month, and the first day for a week
    places: Places

    @classmethod
    def of(cls, days: Days, unit: Unit) -> "Calendar":
        if unit == "week":
            monday = np.datetime64("1970-01-05")
            days = days - (days - monday).astype(np.int64) % 7 * np.timedelta64(1, "D")
        starts, places = np.unique(days.astype("M8[M]") if unit == "month" else days, return_inverse=True)
        return cls(starts[~np.isnat(starts)].astype(str).tolist(), places)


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
    if len(distinct) == len(np.unique(distinct.astype("M8[M]"))) > 1:
        return "month"
    span = np.ptp(np.quantile(days.astype(np.int64), [0.01, 0.99]))
    place = next(place for place, unit in enumerate(UNITS) if span >= _SHORTEST_SPAN[unit])
    filled = (
        unit
        for unit in UNITS[place::-1]
        if (~are_thin(np.bincount(Calendar.of(days, unit).places))).sum() > 1
    )
    return next(filled, UNITS[place])
