"""Cells to calendar days and times, however they are spelled. Day and month are never swapped on a guess."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.tables.infer.gaps import is_gap
from lrcore.tables.infer.recent_dates import NO_DAY, Days, days_ago, days_of, place_recent
from lrcore.tables.names import plain_name

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "januar februar märz april mai juni juli august sept oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)
_MONTHS = {name: number for names in _MONTH_NAMES for number, name in enumerate(names.split(), 1)}
_NAMED = rf"(?P<m>{'|'.join(_MONTHS)})\.?"
_D, _M, _YEAR = r"(?P<d>\d\d?)", r"(?P<m>\d\d?)", r"(?P<y>(?:19|20)\d\d)"
_NTH, _ANY_YEAR, _MARK = rf"{_D}(?:st|nd|rd|th|\.)?", r"(?P<y>\d{4}|\d\d)", r" ?[-/.] ?"
_WITH_YEAR = (
    rf"(?:^|\D){_YEAR} ?[-/.年] ?{_M} ?[-/.月] ?{_D}(?:\D|$)",
    rf"^{_YEAR}(?P<m>\d\d)(?P<d>\d\d)(?:\d{{4}}|\d{{6}}|[ t].*|\.0)?$",
    rf"^{_YEAR} ?[-/年] ?{_M} ?月?$",
    rf"^(?P<y>\d\d) ?年 ?{_M} ?月 ?{_D}",
    rf"\b{_NTH}[- ]?(?:de )?{_NAMED}[-, ]*(?:de )?{_ANY_YEAR}(?:[ ,]|$)",
    rf"\b{_NAMED} +{_NTH},? (?:[\d:]+ (?:\S+ )?)?{_YEAR}",
)
_WITHOUT_YEAR = (
    rf"^\D{{0,5}}{_M} ?月 ?{_D}(?: ?[日号號]| |$)",
    rf"^(?:[a-z]+[,:]? )?{_NTH}[- ]?{_NAMED}(?:,? \d\d?:.*)?$",
    rf"^(?:[a-z]+[,:]? )?{_NAMED}[- ]{_NTH}(?:,? \d\d?:.*)?$",
)
# A column of 01/02/03 is read in the one of these orders that fits the most cells.
_ORDERS = (
    rf"^{_D}{_MARK}{_M}{_MARK}{_ANY_YEAR}(?:\D|$)",
    rf"^{_M}{_MARK}{_D}{_MARK}{_ANY_YEAR}(?:\D|$)",
    rf"^(?P<y>\d\d){_MARK}{_M}{_MARK}{_D}(?:\D|$)",
)
_PLACE = r"[^\P{Han}个個天年月周岁歲次件人小分万元]\p{Han}{1,3}$"  # as in 12-03浙江, and unlike 3-5个月
_MONTH_FIRST, _DAY_FIRST = rf"^\D{{0,5}}{_M}[-/]{_D}(?: |$|{_PLACE})", rf"^{_D}[-/.]{_M}(?:\.|/|-)?(?: |$)"
_RUN_TOGETHER = r"^(\d\d?)(\d\d)((?:19|20)\d\d|\d\d)$"
_YEAR_MONTH = rf"^{_YEAR}(?P<m>\d\d)$"
_UNIX, _EXCEL = r"^1\d{9}(?:\d{3})?(?:\.\d+)?$", r"^[1-5]\d{4}(?:\.\d+)?$"
_SURELY_NO_DATE = r"^-?\d{1,4}(?:\.\d+)?$|.{61}"
_CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::[\d.]+)? ?(?:[ap]m ?)?"
    r"(?P<zone>(?:z\b|utc|gmt)?(?:(?P<ahead>[-+]\d\d?):?(?P<more>\d\d)?\b)?)"
)
_CHINA_AHEAD = 8 * 60  # minutes ahead of UTC
_EXCEL_1970 = 25_569
_LEAP_YEAR = 2000  # stands in for a missing year, so that 29 February is a day
_OLDEST = np.datetime64("1990-01-01")  # systems write 1900 or 1970 for "no date"

_DATE_NAME = re.compile(r"(?<!to )\b(?:date|dob|dt|fecha)\b|date ?time|stamp|datum|.+ (?:at|on)$|日期|年月")
_TIME_NAME = re.compile(
    r"时间|月份|time|date|creat|posted|publish|epoch|unix"
    r"|\b(?:ts?|at|gmt|day|week|month|period|when|added|written|reviewed|submitted)\b"
)
_EXPORT_NAME = re.compile(r"采集|抓取|爬取|导出|crawl|scrap|spider|fetch|captur|export")


def read_days(cells: pd.Series, exported: Days | None = None) -> Days:
    """NaT where a cell holds no date. Refuses a column that fits more than one order of day and month.

    Dates such as 12-03 and 昨天 are placed by the day on which each row was `exported`, or else by the
    column's other dates. So give the whole column of one file.
    """
    rows, distinct = pd.factorize(cells)
    texts = _plain(distinct)
    days = _first_fit(texts, (*_WITH_YEAR, _YEAR_MONTH), _counted(texts).astype("datetime64[D]"))
    rest = np.flatnonzero(np.isnat(days))
    best, *rivals = _best_orders(texts.take(rest))
    for rival in rivals:
        if (disputed := rest[(rival != best) & ~np.isnat(best)]).size:
            raise InputError("files.ambiguous_dates", column=cells.name, example=distinct[disputed[0]])
    days[rest] = best
    rest, days = rest[np.isnat(best)], np.where(days >= _OLDEST, days, NO_DAY)
    yearless, ago = np.full(len(days), NO_DAY), np.full(len(days), np.nan)
    yearless[rest], ago[rest] = _without_year(texts.take(rest)), days_ago(texts.take(rest))
    return place_recent(days[rows], yearless[rows], ago[rows], exported)


def read_times(cells: pd.Series, exported: Days | None = None) -> NDArray[np.datetime64]:
    """To the minute, as spreadsheets often drop the seconds. A cell without a time is at midnight.

    A time that names its zone is given as China's clock showed it, like Unix time, so that one instant is
    one value. Any other is left as it is written.
    """
    rows, distinct = pd.factorize(cells)
    texts = _plain(distinct)
    clock = pc.extract_regex(texts, _CLOCK)
    hour, minute, ahead, more = (_part(clock, name) for name in ("hour", "minute", "ahead", "more"))
    is_late = _matches(texts, r"\d ?pm\b|下午|晚上")
    hour = np.where(is_late | _matches(texts, r"\d ?am\b|上午|凌晨"), hour % 12 + 12 * is_late, hour)
    has_zone = _matches(pc.struct_field(clock, "zone"), ".")
    minutes = 60 * hour + minute + has_zone * (_CHINA_AHEAD - 60 * ahead - np.where(ahead < 0, -more, more))
    counted = _counted(texts)
    since_midnight = np.where(np.isnat(counted), minutes.astype("m8[m]"), counted - counted.astype("M8[D]"))
    return read_days(cells, exported) + since_midnight[rows]


def holds_dates(cells: pd.Series) -> bool:
    """2025-03-01 speaks for itself. 45717 and 3-5 could be an amount and a range, so they need a heading."""
    cells = cells.iloc[:: max(1, len(cells) // 200)].dropna()
    cells, name = cells[~cells.map(is_gap).astype(bool)], plain_name(str(cells.name))
    texts = _plain(cells)
    if cells.empty or _matches(texts, _SURELY_NO_DATE).mean() > 0.5:
        return False
    fits_an_order = ~np.isnat(_best_orders(texts)[0])
    is_plain = ~np.isnat(_first_fit(texts, _WITH_YEAR + _WITHOUT_YEAR)) | ~np.isnan(days_ago(texts))
    is_plain |= fits_an_order & _matches(texts, r"\d[-/]\d+[-/]\d|\.\d{4}")  # 1.2.10 is a version
    is_terse = fits_an_order | ~np.isnat(_without_year(texts))
    is_date = is_plain
    if _DATE_NAME.search(name) or _TIME_NAME.search(name):
        counted = _counted(texts).astype("datetime64[D]")
        is_recent = (counted >= np.datetime64("2000")) & (counted <= _next_year())
        is_date = is_plain | is_terse | ~np.isnat(_first_fit(texts, [_YEAR_MONTH]))
        is_date |= ~np.isnat(counted) if _DATE_NAME.search(name) else is_recent
    # Postcodes and ranges can look like 250301 or 03-15, but hardly a dozen of them without exception.
    elif cells.nunique() > 12 and (is_plain | (is_terse & _matches(texts, r"^\d\d\D?\d\d"))).all():
        return True
    return bool(is_date.mean() >= (0.95 if _matches(texts, r"^\d+(?:\.\d+)?$").all() else 0.5))


def export_days(frame: pd.DataFrame) -> Days | None:
    """The day on which each row was scraped or exported, if a column says so."""
    for name in frame.columns:
        if _EXPORT_NAME.search(plain_name(name)) and holds_dates(frame[name]):
            with suppress(InputError):
                return read_days(frame[name])
    return None


def _plain(cells: pd.Series | pd.Index) -> pa.Array:
    return pc.utf8_trim_whitespace(pc.utf8_lower(pc.utf8_normalize(pa.array(cells, pa.string()), "NFKC")))


def _next_year() -> np.datetime64:
    return np.datetime64("today") + np.timedelta64(366, "D")


def _best_orders(texts: pa.Array) -> list[Days]:
    """The readings that fit the most cells. Most readings of a day as a year would lie in the future."""
    texts = pc.if_else(
        _matches(texts, r"^\d{6}"), pc.replace_substring_regex(texts, _RUN_TOGETHER, r"\1/\2/\3"), texts
    )
    readings = [_spelled(texts, order) for order in _ORDERS]
    fits = [np.count_nonzero(reading <= _next_year()) for reading in readings]
    return [reading for reading, fit in zip(readings, fits, strict=True) if fit == max(fits)]


def _without_year(texts: pa.Array) -> Days:
    """12-03 has its month first, as in China. For 12/03, a cell such as 25/03 must show the order."""
    month_first, day_first = _spelled(texts, _MONTH_FIRST), _spelled(texts, _DAY_FIRST)
    day_first[_matches(texts, r"^\d+\.\d+$")] = NO_DAY
    lead = np.count_nonzero(np.isnat(day_first)) - np.count_nonzero(np.isnat(month_first))
    if lead == 0:
        month_first[_matches(texts, "/") & (month_first != day_first)] = NO_DAY
    return _first_fit(texts, _WITHOUT_YEAR, day_first if lead < 0 else month_first)


def _counted(texts: pa.Array) -> NDArray[np.datetime64]:
    """Unix time in seconds or milliseconds, and Excel's count of days."""
    is_count = pc.match_substring_regex(texts, f"{_UNIX}|{_EXCEL}")
    counts = pc.if_else(is_count, texts, None).cast(pa.float64()).to_numpy(zero_copy_only=False)
    unix = np.where(counts > 1e11, counts / 1000, counts) + 60 * _CHINA_AHEAD
    seconds = np.where(counts < 1e5, np.round((counts - _EXCEL_1970) * 86_400), unix)
    return np.floor(seconds / 60).astype("datetime64[m]")


def _first_fit(texts: pa.Array, spellings: Sequence[str], known: Days | None = None) -> Days:
    days = np.full(len(texts), NO_DAY) if known is None else known
    for spelling in spellings:
        if (rest := np.flatnonzero(np.isnat(days))).size:
            days[rest] = _spelled(texts.take(rest), spelling)
    return days


def _spelled(texts: pa.Array, spelling: str) -> Days:
    found = pc.extract_regex(texts, spelling)
    if found.null_count == len(found):
        return np.full(len(texts), NO_DAY)
    year = _part(found, "y") if "<y>" in spelling else np.full(len(texts), _LEAP_YEAR)
    day = _part(found, "d") if "<d>" in spelling else np.ones(len(texts), int)
    if _NAMED in spelling:
        places = pc.index_in(pc.struct_field(found, "m"), pa.array(list(_MONTHS)))
        month = pa.array(list(_MONTHS.values())).take(places).fill_null(0).to_numpy()
    else:
        month = _part(found, "m")
    year = np.where(year < 100, year + np.where(year < 69, 2000, 1900), year)
    return np.where((year >= 1900) & (year < 2100), days_of(year, month, day), NO_DAY)


def _part(found: pa.Array, name: str) -> NDArray[np.int64]:
    digits = pc.utf8_ltrim(pc.struct_field(found, name), "+")
    return np.asarray(pc.if_else(pc.equal(digits, ""), None, digits).cast(pa.int64()).fill_null(0))


def _matches(texts: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(texts, pattern).fill_null(False))
