"""Columns that measure nothing: identifiers and codes. A name counts only if the values agree."""

import re

import numpy as np
import pandas as pd

from lrcore.tables.column import Column
from lrcore.tables.names import plain_name

# A few whole numbers from 1 up, under one of these names alone, say which one.
_UNITS = (
    "store|shop|branch|outlet|site|region|district|zone|ward|team|warehouse|depot|plant|clinic|department|dept"
    "|vendor|supplier|filiale?|门店|店铺|网点|仓库|部门|地区|区域|班级|供应商"
)
_THINGS = (
    "order|row|case|serial|account|customer|client|member|employee|patient|invoice|ticket|policy|card|phone"
    f"|room|route|line|batch|lot|model|product|item|part|machine|agent|campaign|hospital|school|office|{_UNITS}"
)
_CODE = re.compile(
    rf"(?:.* )?(?:id|uid|uuid|sku|zip|zipcode|postcode|plz)|.*(?<! of) code|code|id .*"
    rf"|(?:.* )?(?:{_THINGS}) ?(?:id|code|no|nr|nbr|num|number)"
    r"|.*[\u3400-\u9fff]id|.*[编序单账帐学工卡证机院历例店型批货]号|.*(?:邮编|编码|代码|代号)"
)
# "Visit number" counts from 1. Numbers that start far higher under such a name are labels.
_NUMBERED = re.compile(r".+ (?:no|nr|nbr|number)|.*(?:nummer|号)")
_AMOUNT = re.compile(r"amount|revenue|sales|assets|value|price|gdp|bytes|额|收入|资产|市值|价")
_ROW_LABEL = re.compile(r"index|row|no|unnamed 0|")
# "Minutes on mobile" and "Said no" end the same way, so these names need values to match.
_MAYBE_CODE = re.compile(r"(?:.* )?(?:no|phone|mobile|tel)|.*(?:电话|手机)")
_SAMPLE = 200
_ROWS_FOR_A_LEVEL = 30


def is_code_name(name: str) -> bool:
    return bool(_CODE.fullmatch(plain_name(name)))


def is_code(column: Column) -> bool:
    """Whole numbers that name something, such as a store, and measure nothing."""
    if column.numbers is None or np.nanmax(column.numbers % 1, initial=0) > 0:
        return False
    name, cells = plain_name(re.sub(r"#$", " no", column.name)), _sample(column)
    lowest = 1 if re.fullmatch(f"(?:{_UNITS})号?", name) else 100 if _NUMBERED.fullmatch(name) else np.inf
    if (np.nan_to_num(column.numbers, nan=np.inf) >= lowest).all() and 0 < column.cells.nunique() <= 50:
        return True
    is_padded = cells.str.fullmatch(r"0\d{2,}").mean() > 0.8
    return bool(_CODE.fullmatch(name) or is_padded or (_same_length(cells, 11) and not _AMOUNT.search(name)))


def is_identifier(column: Column) -> bool:
    """A code with too many values to compare."""
    filled, name = int(column.cells.count()), plain_name(column.name)
    if 0 < len(column.levels) <= max(min(10, filled / 2), filled / _ROWS_FOR_A_LEVEL):
        return False
    if column.numbers is None:
        return any(pattern.fullmatch(name) for pattern in (_CODE, _ROW_LABEL, _MAYBE_CODE))
    if np.nanmax(column.numbers % 1) > 0:
        return False
    is_unique = column.cells.nunique() == filled
    # A short run such as 1 to 20 may be a dose. The reader calls a first column without a name "A".
    counts_rows = (np.diff(column.numbers) == 1).all() and (filled > 100 or column.name == "A")
    # The row numbers that pandas saves may have been filtered or shuffled.
    is_index = column.name == "A" and is_unique and filled > 50 and np.nanmax(column.numbers) < 5 * filled
    is_named = _MAYBE_CODE.fullmatch(name) and (
        _same_length(_sample(column), 7) or (is_unique and name.endswith("no"))
    )
    return bool(
        is_code(column) or counts_rows or is_index or is_named or (_ROW_LABEL.fullmatch(name) and is_unique)
    )


def _sample(column: Column) -> pd.Series:
    cells = column.cells.dropna()
    return cells.iloc[:: max(1, len(cells) // _SAMPLE)]


def _same_length(cells: pd.Series, shortest: int) -> bool:
    """Telephone and order numbers have one length, and large amounts do not."""
    digits = cells[cells.str.fullmatch(rf"\W?\d{{{shortest},}}")].str.len()
    return bool(len(digits) and digits.value_counts().iloc[0] > 0.8 * len(cells))
