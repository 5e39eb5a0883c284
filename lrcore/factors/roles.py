"""Columns that measure nothing: identifiers, codes and dates. A name counts only if the values agree."""

import re

import numpy as np
import pandas as pd

from lrcore.files.dates import read_days
from lrcore.files.names import plain_name
from lrcore.files.values import Values
from lrcore.messages import InputError

_OUTCOME = re.compile(
    r"是否|结果|标签|诊断|\b(?:target|label|outcome|class|y|churn(?:ed)?|survived|diagnosis|returned)\b"
)
_THINGS = (
    "order|row|case|serial|account|customer|client|member|employee|patient|invoice|ticket|policy|card|phone"
    "|store|shop|branch|site|region|district|ward|room|team|route|line|batch|lot|model|product|item|part|machine"
)
_CODE = re.compile(
    rf"(?:.* )?(?:id|uid|uuid|sku|zip|zipcode|postcode)|.* code|code|id .*"
    rf"|(?:.* )?(?:{_THINGS}) ?(?:id|code|no|nr|nbr|num|number)"
    r"|.*[\u3400-\u9fff]id|.*[编序单账帐学工卡证机院历例店型批货]号|.*(?:邮编|编码|代码|代号)"
)
_AMOUNT = re.compile(r"amount|revenue|sales|assets|value|price|gdp|bytes|额|收入|资产|市值|价")
_ROW_LABEL = re.compile(r"index|row|no|unnamed 0|")
# "Minutes on mobile" and "Said no" end the same way, so these names need values to match.
_MAYBE_CODE = re.compile(r"(?:.* )?(?:no|phone|mobile|tel)|.*(?:电话|手机)")
_DATE = re.compile(r"\b(?:date|datetime|timestamp|dob|dt)\b|.+ (?:at|on)$|日期|年月|时间戳")
_TIME = re.compile(r"\b(?:time|day|month|period|week|created|ts)\b|时间|月份")
_YEAR_MONTH = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])"
_DAY = r"(?:0[1-9]|[12]\d|3[01])"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
_WITHOUT_YEAR = rf"(?:\d\d?月\d\d?[日号]|\d\d?[- ]{_MONTH}|{_MONTH}[- ]\d\d?)(?: .*)?"
_SAMPLE = 200
_ROWS_FOR_A_LEVEL = 30


def is_outcome_name(name: str) -> bool:
    return bool(_OUTCOME.search(plain_name(name)))


def is_code(values: Values) -> bool:
    """Whole numbers that name something, such as a store, and measure nothing."""
    if values.numbers is None or np.nanmax(values.numbers % 1, initial=0) > 0:
        return False
    name, cells = plain_name(values.name), _sample(values)
    is_padded = cells.str.fullmatch(r"0\d{2,}").mean() > 0.8
    return bool(_CODE.fullmatch(name) or is_padded or (_same_length(cells, 11) and not _AMOUNT.search(name)))


def is_identifier(values: Values, levels: int) -> bool:
    """A code with too many values to compare. `levels` is 0 if there are too many to list."""
    filled, name = int(values.cells.count()), plain_name(values.name)
    if 0 < levels <= max(min(10, filled / 2), filled / _ROWS_FOR_A_LEVEL):
        return False
    if values.numbers is None:
        return any(pattern.fullmatch(name) for pattern in (_CODE, _ROW_LABEL, _MAYBE_CODE))
    if np.nanmax(values.numbers % 1) > 0:
        return False
    is_unique = values.cells.nunique() == filled
    # A short run such as 1 to 20 may be a dose. The reader calls a first column without a name "A".
    counts_rows = (np.diff(values.numbers) == 1).all() and (filled > 100 or values.name == "A")
    is_named = _MAYBE_CODE.fullmatch(name) and (
        _same_length(_sample(values), 7) or (is_unique and name.endswith("no"))
    )
    return bool(is_code(values) or counts_rows or is_named or (_ROW_LABEL.fullmatch(name) and is_unique))


def is_date(values: Values) -> bool:
    cells, name = _sample(values).str.lower(), plain_name(values.name)
    if cells.empty:
        return False
    is_named, is_timely = bool(_DATE.search(name)), bool(_DATE.search(name) or _TIME.search(name))
    if values.numbers is not None:
        # 20250301 speaks for itself. 202503, Unix time and Excel's day count could be amounts.
        patterns = [
            rf"{_YEAR_MONTH}{_DAY}(?:\d{{4}}|\d{{6}})?",
            *([_YEAR_MONTH, r"1\d{9}(?:\d{3})?"] if is_timely else []),
            *([r"[2-5]\d{4}", rf"\d?\d?\d\d{_DAY}"] if is_named else []),
        ]
        return bool(cells.str.fullmatch(rf"(?:{'|'.join(patterns)})(?:\.\d+)?").mean() >= 0.95)
    patterns = [_WITHOUT_YEAR, *([r"\d\d?[-/]\d\d?(?: .*)?"] if is_named else [])]
    if cells.str.fullmatch("|".join(patterns)).mean() >= 0.8:
        return True
    # Versions such as 1.2.10 would pass for dates.
    if not is_timely and not cells.str.contains(r"\d{4}|[-/年]").mean() >= 0.8:
        return False
    try:
        return bool(np.mean(~np.isnat(read_days(cells))) >= 0.8)
    except InputError:  # dates, though the order of day and month is in doubt
        return True


def _sample(values: Values) -> pd.Series:
    cells = values.cells.dropna()
    return cells.iloc[:: max(1, len(cells) // _SAMPLE)]


def _same_length(cells: pd.Series, shortest: int) -> bool:
    """Telephone and order numbers have one length, and large amounts do not."""
    digits = cells[cells.str.fullmatch(rf"\W?\d{{{shortest},}}")].str.len()
    return bool(len(digits) and digits.value_counts().iloc[0] > 0.8 * len(cells))
