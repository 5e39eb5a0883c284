"""Which cells stand for a missing value."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.tables.cells import cell_text
from lrcore.tables.infer.numbers import Numbers

EXCEL_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!")
GAPS = (
    *("", "na", "n/a", "nan", "<na>", "null", "\\n", "?", "？", ".", "--", "—"),
    *("缺失", "空", "(空)", "(跳过)"),
    *map(str.lower, EXCEL_ERRORS),
)
# Among categories these are answers: a test that was negative, no discount.
GAPS_AMONG_NUMBERS = ("-", "–", "/", "none", "unknown", "missing", "无", "無", "未知", "不详", "暂无", "暫無")

_HIGH_CODE = re.compile(r"9*[89]|9+[67]|9{2,}\.9+|7{2,}|8{2,}")
_LOW_CODE = re.compile(r"-(?:[1-9]|9+[0-9]|9{2,}\.9+|6{2,}|7{2,}|8{2,})")
_WORLD_REGION = re.compile(r"emea|apac|lat ?am|eu|europe|asia.*|africa|oceania|south america", re.IGNORECASE)


def is_gap(cell: str) -> bool:
    """Whether a cell stands for nothing, where a number, a date or a rating is expected."""
    return cell.strip().lower() in GAPS + GAPS_AMONG_NUMBERS


def gap_codes(numbers: Numbers, counts: NDArray[np.intp]) -> list[float]:
    """Numbers such as -3, 99 or 9999 that stand alone, far outside the rest of their column."""
    seen = pd.Series(counts).groupby(numbers).sum()
    values = seen.index.to_numpy()
    low = _run(values, _LOW_CODE)
    high = _run(values[::-1], _HIGH_CODE)
    # The codes nearest to the rest may be true values: 9 on a scale up to 9, with 99 for no answer.
    for top in range(high, -1, -1):
        for bottom in range(low, -1, -1):
            rest = seen.iloc[bottom : len(seen) - top]
            if (
                len(rest) >= 2
                and (not top or _is_far_above(seen.iloc[-top:], rest))
                and (not bottom or _is_far_below(seen.iloc[:bottom], rest))
            ):
                return [*values[:bottom], *values[len(values) - top :]]
    return []


def is_region(others: pd.Series) -> bool:
    """Whether NA is a value like the others: North America beside regions, Namibia beside codes."""
    are_codes = others.str.fullmatch("[A-Z]{2,4}") & ~others.isin(("YES", "NO", "TRUE", "POS", "NEG", "LOW"))
    return bool(others.str.fullmatch(_WORLD_REGION).any() or are_codes.mean() > 0.8)


def _run(values: Numbers, code: re.Pattern[str]) -> int:
    """How many of the first values look like codes."""
    return next(
        (at for at, value in enumerate(values[:9]) if not code.fullmatch(cell_text(value))),
        min(9, len(values)),
    )


def _is_far_above(codes: pd.Series, rest: pd.Series) -> bool:
    values = rest.index.to_numpy()
    code, distance = codes.index[0], codes.index[0] - values[-1]
    # Beside an unbroken scale, a jump stands out. Beside 10, 20 and 30, 99 is only the next value.
    if np.median(np.diff(values)) > 1 or (code < 10 and (values % 1).any()):
        return bool(code >= 10 * np.abs(values).max())
    return bool(distance >= max(3, (values[-1] - values[0]) * (1 if codes.sum() > 1 else 3)))


def _is_far_below(codes: pd.Series, rest: pd.Series) -> bool:
    values = rest.index.to_numpy()
    distance = values[0] - codes.index[-1]
    if values[0] < 0:
        return bool(codes.index[-1] < -9 and distance >= values[-1] - values[0])
    # -2, -1, 1, 2 is a scale without a middle.
    if distance < 2 or np.array_equal(-codes.index[::-1], values[values > 0]):
        return False
    return bool(distance >= 2 * np.median(np.diff(values)) or codes.max() >= 3)
