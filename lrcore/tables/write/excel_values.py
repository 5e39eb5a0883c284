"""Columns of text that Excel should hold as numbers or dates, with the format that shows them as written."""

import numpy as np
import pandas as pd

GENERAL = "General"
Values = tuple[pd.Series, str]  # NaN where a cell is empty or stays text, and the number format

_MOST_CELLS = 0.8  # so that a few such as 暂无 do not keep a column of dates or prices as text
_SAMPLE = 200
_EXACT_DIGITS = 15
_FIRST_DAY = pd.Timestamp("1900-03-01")  # Before it, Excel's calendar is a day out.
_DAY_ZERO = pd.Timestamp("1899-12-30")
# No leading zero to drop, and too short to be an order number.
_WHOLE = r"(?:0|[1-9][0-9]{0,8})"
_NUMBER = rf"-?{_WHOLE}(?:\.[0-9]+)?"
_GROUPED = r"-?[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}(?:\.[0-9]+)?"
_AMOUNT = rf"^(?P<before>[¥￥$€£]?)(?P<number>{_GROUPED}|{_NUMBER})(?P<after>[%元]?)$"
_DATE = r"[0-9]{4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,2}日?(?:[ T][0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?)?"


def excel_values(text: pd.Series) -> Values | None:
    filled = text[text != ""]
    if filled.str.fullmatch(_NUMBER).all():
        return _numbers(text)
    sample = filled.iloc[:: max(1, len(filled) // _SAMPLE)]
    if sample.str.fullmatch(_DATE).mean() >= _MOST_CELLS:
        return _dates(text)
    return _amounts(text) if sample.str.fullmatch(_AMOUNT).mean() >= _MOST_CELLS else None


def _numbers(text: pd.Series) -> Values | None:
    """1.10 beside 1.1 is a code, and beside 2.35 a price."""
    filled = text[text != ""]
    if (filled.str.count("[0-9]") > _EXACT_DIGITS + filled.str.match(r"-?0\.")).any() or (
        filled == "-0"
    ).any():
        return None
    numbers = text.mask(text == "").astype(float)
    if not filled.str.contains(r"\.[0-9]*0$").any():
        return numbers, GENERAL
    return (numbers, "0" + _decimals(filled)) if numbers.nunique() == filled.nunique() else None


def _dates(text: pd.Series) -> Values:
    """Only with the year first and no time zone, where nothing can be misread or lost."""
    plain = (
        text.where(text.str.fullmatch(_DATE)).str.replace("[/.年月]", "-", regex=True).str.replace("日", "")
    )
    plain = plain.str.replace(r"\b([0-9])\b", r"0\1", regex=True)
    moments = pd.to_datetime(plain, format="ISO8601", errors="coerce")
    days = (moments.where(moments >= _FIRST_DAY) - _DAY_ZERO) / pd.Timedelta(days=1)
    return days, "yyyy-mm-dd hh:mm:ss" if (days % 1 > 0).any() else "yyyy-mm-dd"


def _amounts(text: pd.Series) -> Values | None:
    """Of the column's commonest unit. A bare number among prices is one too, but not among percentages."""
    parts = text.str.extract(_AMOUNT)
    units = parts["before"] + "#" + parts["after"]
    is_grouped = parts["number"].str.contains(",").any()
    if (marked := units[units != "#"].dropna()).empty and not is_grouped:
        return None
    before, after = (marked.mode()[0] if len(marked) else "#").split("#")
    is_percent = after == "%"
    digits = parts["number"].where((units == f"{before}#{after}") | ((units == "#") & (not is_percent)))
    digits = digits.where(digits.str.count("[0-9]") <= _EXACT_DIGITS).str.replace(",", "")
    number = ("#,##0" if is_grouped else "0") + _decimals(digits.dropna())
    if is_percent and not before:
        return (digits + "e-2").astype(float), f"{number}%"
    return digits.astype(float), f'"{before}"{number}"{after}"'.replace('""', "")


def _decimals(numbers: pd.Series) -> str:
    most = np.max(numbers.str.replace(r"^[^.]*\.?", "", regex=True).str.len().to_numpy(), initial=0)
    return "." + "0" * int(most) if most else ""
