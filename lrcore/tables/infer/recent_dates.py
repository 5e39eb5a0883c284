"""Placing the newest reviews, which shops show with no year (12-03) or by their age (昨天, 3天前)."""

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

Days = NDArray[np.datetime64]
NO_DAY = np.datetime64("NaT", "D")

_NAMED_AGES = {
    r"刚刚|剛剛|今[天日]|today|just now": 0,
    r"(?:\d+|半|an?) ?(?:秒|分钟|分鐘|个?小时|個?小時|(?:second|min(?:ute)?|hour)s? )(?:前|ago)": 0,
    r"昨[天日]|yesterday|a day ago": 1,
    r"前天|[两兩二]天前": 2,
    r"一天前": 1,
    **{f"{numeral}天前": age for age, numeral in enumerate("三四五六七", 3)},
}
_LONGEST_PAUSE = 92  # days


def days_of(year: NDArray[np.int64], month: NDArray[np.int64], day: NDArray[np.int64]) -> Days:
    """NaT where the calendar has no such day."""
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    return np.where((month >= 1) & (month <= 12) & (days.astype(months.dtype) == months), days, NO_DAY)


def days_ago(texts: pa.Array) -> NDArray[np.float64]:
    """NaN for anything else. "3 months ago" is too rough for a chart by the week or month."""
    cells = pd.Series(texts, dtype="str").str.replace(r"^(?:发[布表]于|编辑于) ?", "", regex=True)
    ages = np.full(len(cells), np.nan)
    counted = np.flatnonzero(cells.str.match(r"[0-9]{1,3} ?(?:[天日]前|days? ago)"))
    ages[counted] = cells.iloc[counted].str.extract("([0-9]+)")[0].astype(float)
    for words, age in _NAMED_AGES.items():
        ages[cells.str.match(rf"(?:{words})(?: |[0-9]+:|[一-龥]{{2,4}}$|$)").to_numpy()] = age
    return ages


def place_recent(days: Days, yearless: Days, ages: NDArray[np.float64], exported: Days | None) -> Days:
    """`days`, with the rows that have only a month and day, or an age, filled in where the file allows."""
    has_age, lacks_year = ~np.isnan(ages), ~np.isnat(yearless)
    if not (has_age.any() or lacks_year.any()):
        return days
    if exported is not None and not np.isnat(exported).all():
        same_year = _in_year(yearless, exported)
        placed = np.where(same_year <= exported, same_year, _in_year(yearless, exported, -1))
        placed = np.where(has_age, exported - ages.astype("timedelta64[D]"), placed)
        return np.where(has_age | lacks_year, placed, days)
    if np.isnat(days).all():
        return days
    days = np.where(lacks_year, _between_neighbours(days, yearless), days)
    if (rest := lacks_year & np.isnat(days)).any():
        days[rest] = _after(days[~np.isnat(days)], yearless[rest])
    # Ages take over where dates end, so the oldest of them follows the last date.
    if has_age.any() and not np.isnat(days[lacks_year]).any():
        days[has_age] = np.nanmax(days) + (np.nanmax(ages) + 1 - ages[has_age]).astype("timedelta64[D]")
    return days


def _between_neighbours(days: Days, yearless: Days) -> Days:
    """In a file that is in order of date, a row between two dated ones lies between their days."""
    dated = pd.Series(days).dropna()
    if not (dated.is_monotonic_increasing or dated.is_monotonic_decreasing):
        return np.full(len(days), NO_DAY)
    above, below = (
        each.to_numpy("datetime64[D]") for each in (pd.Series(days).ffill(), pd.Series(days).bfill())
    )
    placed = _next_after(yearless, np.minimum(above, below))
    return np.where(placed <= np.maximum(above, below), placed, NO_DAY)


def _after(dated: Days, yearless: Days) -> Days:
    """Most shops leave out the current year, and some that of the last few months, across New Year.

    Either reading must carry on from the other dates without a long pause, and must not reach the future.
    """
    latest = dated.max(keepdims=True)
    following = _next_after(yearless, latest)
    longest = max(_LONGEST_PAUSE, 2 * _longest_pause(np.unique(dated)[-20:]))
    for placed in (_in_year(yearless, np.fmax.reduce(following, keepdims=True)), following):
        known = np.append(placed[~np.isnat(placed)], latest)
        if _longest_pause(known) <= longest and known.max() <= np.datetime64("today") + np.timedelta64(
            1, "D"
        ):
            return placed
    return np.full(len(yearless), NO_DAY)


def _longest_pause(days: Days) -> int:
    return int(np.diff(np.unique(days).astype(np.int64)).max(initial=0))


def _next_after(yearless: Days, start: Days) -> Days:
    same_year = _in_year(yearless, start)
    return np.where(same_year >= start, same_year, _in_year(yearless, start, 1))


def _in_year(yearless: Days, of: Days, years_later: int = 0) -> Days:
    months = yearless.astype("datetime64[M]")
    year = np.where(np.isnat(of), 0, of.astype("datetime64[Y]").astype(np.int64)) + 1970 + years_later
    day = np.where(np.isnat(yearless), 0, (yearless - months).astype(np.int64)) + 1
    placed = days_of(year, months.astype(np.int64) % 12 + 1, day)
    return np.where(np.isnat(yearless) | np.isnat(of), NO_DAY, placed)
