"""Cells to numbers, as people type them: 1,200, 35%, ¥59.9, (80), 1.2万, 3,5."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_YUAN = "¥|元|块|rmb|cny"
_MONEY = rf"{_YUAN}|(?:us|hk|nt)?\$|€|£|usd|eur|美元"
_UNITS = rf"{_MONEY}|%|岁|歲|天|个月|小时|分钟|秒|件|次|人|个|分|斤|公斤|克|米|厘米|公里|[km]?g|[kcm]?m|ml|°c"
_MULTIPLES = {"": 1, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
_TYPED = (
    rf"^'?(?P<open>\(?)(?P<sign>[-+]?) ?(?P<before>{_MONEY}|) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:e[-+]?\d+)?) ?"
    rf"(?P<multiple>{'|'.join(_MULTIPLES)})(?P<after>{_UNITS}|)(?P<close>\)?)$"
)
_WITH_POINT = r"(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.\d*)?(?:e[-+]?\d+)?"
_WITH_COMMA = r"(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?"


def read_numbers(cells: pd.Series) -> Numbers:
    """One finite float for each string, or NaN. Units are dropped, so 35% is 35.

    The column decides as a whole whether its comma is a decimal mark, and which unit it is in.
    A cell in another unit is NaN.
    """
    texts = pa.array(cells, pa.large_string(), from_pandas=True)
    try:
        plain = pc.if_else(pc.equal(texts, ""), None, texts).cast(pa.float64())
        numbers = plain.to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        codes, distinct = pd.factorize(cells.fillna(""))
        numbers = _typed_numbers(pd.Series(distinct, dtype="str"), np.bincount(codes))[codes]
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _typed_numbers(distinct: pd.Series, counts: NDArray[np.intp]) -> Numbers:
    texts = distinct.str.normalize("NFKC").str.strip().str.lower().str.replace("−", "-")
    found = pc.extract_regex(pa.array(texts), _TYPED)
    parts = pa.table(found.flatten(), [field.name for field in found.type]).to_pandas().fillna("")
    sign = parts["open"] + parts["sign"] + parts["late_sign"] + parts["close"]
    signs = sign.map({"": 1, "+": 1, "-": -1, "()": -1})
    numbers = _magnitudes(parts["digits"]) * signs * parts["multiple"].map(_MULTIPLES)
    units = parts["before"].where(parts["before"] != "", parts["after"]).str.replace(_YUAN, "¥", regex=True)
    bare = units == ""
    if not bare.all():
        usual = pd.Series(counts)[~bare].groupby(units).sum().idxmax()
        numbers = numbers.where(bare | (units == usual))
        # Beside 35%, a spreadsheet's 0.4 is 40%.
        if usual == "%" and numbers[bare].abs().max() <= 1 < numbers[~bare].abs().max():
            numbers = numbers.mask(bare, numbers * 100)
    return numbers.to_numpy(np.float64)


def _magnitudes(digits: pd.Series) -> pd.Series:
    with_point, with_comma = digits.str.fullmatch(_WITH_POINT), digits.str.fullmatch(_WITH_COMMA)
    fits, grouping = (with_comma, "[.' ]") if with_comma.sum() > with_point.sum() else (with_point, "[,' ]")
    plain = digits.str.replace(grouping, "", regex=True).str.replace(",", ".").where(fits & (digits != ""))
    return pd.Series(pa.array(plain).cast(pa.float64()).to_numpy(zero_copy_only=False))
