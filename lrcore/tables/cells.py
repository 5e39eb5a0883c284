"""A stored value to the text that a CSV of the same table would hold."""

import datetime
import math
from decimal import Decimal

from python_calamine import CellError


def cell_text(value: object) -> str:
    """5 and not 5.0, never 2.5e+17, and no more digits or fractions of a second than Excel shows."""
    match value:
        case str():
            return value
        case CellError():
            return value.value
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            if not math.isfinite(value):
                return "" if math.isnan(value) else str(value)
            text = repr(float(value) + 0.0).removesuffix(".0") if value.is_integer() else f"{value:.15g}"
            return f"{Decimal(text):f}" if "e" in text else text
        case datetime.datetime() if value.microsecond and value.year < datetime.MAXYEAR:
            return str((value + datetime.timedelta(seconds=0.5)).replace(microsecond=0))
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case bytes():
            return value.decode(errors="replace")
        case list() | tuple():
            return ", ".join(filter(None, map(cell_text, value)))
        case dict():
            return cell_text(list(value.values()))
    return str(value)


def percent_text(share: float) -> str:
    return f"{cell_text(float(f'{share * 100:.15g}'))}%"
