"""Cells to calendar days, however the dates are spelled. Day and month are never swapped on a guess."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.tables.names import plain_name

Days = NDArray[np.datetime64]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED = rf"(?P<m>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_GAP = r" ?[-/.] ?"
_SPELLINGS = (
    rf"(?:^|\D){_YEAR} ?[-/.年] ?(?P<m>\d\d?) ?[-/.月] ?(?P<d>\d\d?)(?:\D|$)",
    rf"^{_YEAR}(?P<m>\d\d)(?P<d>\d\d)(?:\d{{4}}|\d{{6}}|[ t].*|\.0)?$",
    rf"^{_YEAR} ?[-/年] ?(?P<m>\d\d?)月?(?P<d>)$",
    r"^(?P<y>\d\d)年(?P<m>\d\d?)月(?P<d>\d\d?)",
    rf"\b(?P<d>\d\d?)(?:st|nd|rd|th)?[- ]{_NAMED}[-, ]+(?P<y>\d{{4}}|\d\d)(?:[ ,]|$)",
    rf"\b{_NAMED} +(?P<d>\d\d?)(?:st|nd|rd|th)?,? (?:[\d:]+ (?:\S+ )?)?{_YEAR}",
)
# A column of 01/02/03 is read in the one of these orders that fits the most cells.
_ORDERS = (
    rf"^(?P<d>\d\d?){_GAP}(?P<m>\d\d?){_GAP}(?P<y>\d{{4}}|\d\d)(?:\D|$)",
    rf"^(?P<m>\d\d?){_GAP}(?P<d>\d\d?){_GAP}(?P<y>\d{{4}}|\d\d)(?:\D|$)",
    rf"^(?P<y>\d\d){_GAP}(?P<m>\d\d?){_GAP}(?P<d>\d\d?)(?:\D|$)",
)
_CHINA_OFFSET = 8 * 3600  # Unix times carry no zone; the shops' own day is meant
_DAY = 86_400
_EXCEL_1970 = 25_569

_TIME_HEADING = re.compile(
    r"时间|日期|月份|time|date|day|month|creat|posted|publish|stamp|epoch|unix"
    r"|\b(?:ts?|at|dt|gmt|when|added|written|reviewed|submitted)\b"
)


def read_days(cells: pd.Series) -> Days:
    """NaT where a cell holds no date. Refuses a column that fits more than one order of day and month."""
    codes, distinct = pd.factorize(cells)
    texts = pc.utf8_trim_whitespace(pc.utf8_lower(pc.utf8_normalize(pa.array(distinct, pa.string()), "NFKC")))
    days = _counted_days(texts)
    for spelling in _SPELLINGS:
        missing = np.flatnonzero(np.isnat(days))
        days[missing] = _spelled_days(texts.take(missing), spelling)
    missing = np.flatnonzero(np.isnat(days))
    readings = [_spelled_days(texts.take(missing), order) for order in _ORDERS]
    # No review is from the future, which rules out most readings of a day as a year.
    fits = [
        np.count_nonzero(reading <= np.datetime64("today") + np.timedelta64(366, "D")) for reading in readings
    ]
    best, *rivals = (reading for reading, fit in zip(readings, fits, strict=True) if fit == max(fits))
    for rival in rivals:
        if (disputed := missing[(rival != best) & ~np.isnat(best)]).size:
            raise InputError("files.ambiguous_dates", column=cells.name, example=distinct[disputed[0]])
    days[missing] = best
    return days[codes]


def read_minutes(cells: pd.Series) -> NDArray[np.int64]:
    """The minute of the day, or 0 where a cell has no time. Spreadsheets often drop the seconds."""
    codes, distinct = pd.factorize(cells)
    texts = pd.Series(distinct, dtype="str").str.strip().str.lower()
    parts = texts.str.extract(r"([0-9]{1,2}):([0-9]{2})|^(1[0-9]{9})|^[345][0-9]{4}(\.[0-9]+)$").astype(float)
    hour, minute, unix, fraction = (parts[place] for place in range(4))
    hour = hour.mask(texts.str.contains("am|上午"), hour % 12).mask(
        texts.str.contains("pm|下午"), hour % 12 + 12
    )
    counted = ((unix + _CHINA_OFFSET) % _DAY).fillna((fraction * _DAY).round()) // 60
    return (60 * hour + minute).fillna(counted).fillna(0).to_numpy().astype(np.int64)[codes]


def date_columns(frame: pd.DataFrame, columns: Iterable[str]) -> list[str]:
    """Those of `columns` that hold dates."""
    sample = frame.iloc[:: max(1, len(frame) // 200)]
    return [name for name in columns if _holds_dates(sample[name][sample[name] != ""])]


def _holds_dates(cells: pd.Series) -> bool:
    # A bare number is more often an order or a price.
    bare = cells.str.fullmatch(r"[\d.]+") & ~cells.str.fullmatch(r"20\d{6}|\d+\.\d+\.\d+")
    if cells.empty or (bare.any() and not _TIME_HEADING.search(plain_name(str(cells.name)))):
        return False
    try:
        return bool(np.mean(~np.isnat(read_days(cells))) >= 0.5)
    except InputError:
        return True


def _counted_days(texts: pa.Array) -> Days:
    """Unix time in seconds or milliseconds, and Excel's count of days."""
    is_count = pc.match_substring_regex(texts, r"^(1\d{9}|1\d{12}|[345]\d{4})(\.\d+)?$")
    counts = pc.if_else(is_count, texts, None).cast(pa.float64()).to_numpy(zero_copy_only=False)
    seconds = np.where(counts > 1e11, counts / 1000, counts) + _CHINA_OFFSET
    return np.floor(np.where(counts < 1e5, counts - _EXCEL_1970, seconds / _DAY)).astype("datetime64[D]")


def _spelled_days(texts: pa.Array, spelling: str) -> Days:
    found = pc.extract_regex(texts, spelling)
    parts = {name: pc.struct_field(found, name) for name in "ymd"}
    named = pc.add(pc.index_in(parts["m"], pa.array(_MONTHS)), 1).cast(pa.string())
    parts["m"] = pc.coalesce(named, parts["m"])
    parts["d"] = pc.replace_substring_regex(parts["d"], "^$", "1")
    year, month, day = (parts[name].cast(pa.int64()).fill_null(0).to_numpy() for name in "ymd")
    year = np.where(year < 100, year + 2000, year)
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    real = (
        (month >= 1) & (month <= 12) & (year >= 1990) & (year < 2100) & (days.astype(months.dtype) == months)
    )
    return np.where(real, days, np.datetime64("NaT", "D"))
