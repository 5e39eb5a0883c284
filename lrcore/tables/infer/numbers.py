"""Cells to numbers, as people type them: 1,200, 35%, ¥59.9, (80), 1.2万, $1.5M, 3,5."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_SAME_MONEY = {"¥": "元|块|rmb|cny", "$": r"us\$|usd|美元", "€": "euros?|eur|欧元", "£": "gbp|英镑"}
_MONEY = (
    "|".join(_SAME_MONEY.values())
    + r"|(?:hk|nt|nz|[acrs])?\p{Sc}|chf|jpy|[cs]ad|aud|kr\.?|zł|r[sp]\.?|[日港]元"
    + "|(?:hk|sg|nz|tw|vn)d|[sn][eo]k|dkk|pln|czk|huf|inr|idr|krw|brl|mxn|zar|aed|thb|myr|rm|kč|tl|円"
)
_UNITS = rf"{_MONEY}|%|岁|歲|天|个月|小时|分钟|秒|件|次|人|个|分|斤|公斤|克|米|厘米|公里|[km]?g|[kc]m|ml|°c"
_UNITS += "|平方?米|m2"
_MULTIPLES = {
    word: 10.0**power
    for power, words in {
        3: "k 千 thousand tsd",
        4: "w 万 萬",
        5: "lakh lakhs",
        6: "m mm mn mln mill mio mil million 百万 百萬",
        7: "千万 千萬 crore",
        8: "亿 億",
        9: "b bn bln mrd billion",
        12: "t tn trillion 万亿",
    }.items()
    for word in words.split()
}
_ALSO_UNITS = ("m", "mm", "w", "b", "t")  # metres, millimetres, watts, bytes, tonnes
_TYPED = (
    rf"^'?(?P<open>\(?)(?P<sign>[-+]?) ?(?P<before>{_MONEY}|) *(?P<late_sign>[-(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:e[-+]?\d+)?)(?:[.,]-)? ?"
    rf"(?P<multiple>|(?:{'|'.join(_MULTIPLES)})\.?) ?(?P<after>{_UNITS}|)(?P<close>[-)]?)$"
)
# Excel's accounting format: a dash beside the currency, or padded to line up with the cents.
_ACCOUNTING_ZERO = rf"^ *(?:(?:{_MONEY}) *[-–—]|[-–—] *(?:{_MONEY})|[-–—]  ) *$"
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_WITH_MARK = {
    ".": r"(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?(?:e[-+]?\d+)?",
    ",": r"(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?",
}
_OTHER_MARK = {".": ",", ",": "."}
_EITHER_WAY = r"[1-9]\d{0,2}[.,]\d{3}"


class NumberParts:
    """The distinct cells of a column, each taken apart into sign, digits, multiple and unit."""

    def __init__(self, distinct: Sequence[str] | pd.Index, counts: NDArray[np.intp]) -> None:
        self.cells, self.counts = pd.Series(distinct, dtype="str"), pd.Series(counts)
        texts = self.cells.str.normalize("NFKC").str.lower().str.replace("−", "-").str.replace("’", "'")
        self.is_dash = pd.Series(
            np.asarray(pc.match_substring_regex(pa.array(texts), _ACCOUNTING_ZERO), bool)
        )
        found = pc.extract_regex(pa.array(texts.mask(self.is_dash, "0").str.strip()), _TYPED)
        parts = pa.table(found.flatten(), [field.name for field in found.type]).to_pandas().fillna("")
        self.signs = (parts["open"] + parts["sign"] + parts["late_sign"] + parts["close"]).map(_SIGNS)
        self.digits, self.multiples = parts["digits"], parts["multiple"].str.rstrip(".")
        self.units = parts["before"].where(parts["before"] != "", parts["after"])
        for symbol, names in _SAME_MONEY.items():
            self.units = self.units.str.replace(f"^(?:{names})$", symbol, regex=True)
        self.is_money = pc.any(pc.match_substring_regex(pa.array(self.units), f"^(?:{_MONEY})$")).as_py()
        self._fits = {
            mark: self.digits.str.fullmatch(pattern) & (self.digits != "")
            for mark, pattern in _WITH_MARK.items()
        }
        self.is_doubtful = self.digits.str.fullmatch(_EITHER_WAY)

    @property
    def proven_mark(self) -> str | None:
        """The decimal mark, if some cells can be read in only one way."""
        point, comma = (int(self._fits[mark].sum()) for mark in ".,")
        return None if point == comma else "." if point > comma else ","

    def likeliest_mark(self, usual: str = ".") -> str:
        """1,754 alone could be either. The file's `usual` mark decides, unless the column shows otherwise."""
        doubtful = self.digits[self.is_doubtful & (self.multiples == "")]
        if self.proven_mark or doubtful.empty:
            return self.proven_mark or usual
        # Money has no third decimal, and beside 734, 1.782 is thousands.
        if self.is_money or self.digits.str.fullmatch(r"[1-9]\d\d").any():
            return "," if doubtful.str.contains(".", regex=False).mean() > 0.5 else "."
        return usual

    def numbers(self, mark: str) -> Numbers:
        """One finite float for each cell, or NaN. A cell in another unit than the column's is NaN."""
        plain = self.digits.str.replace(f"[{_OTHER_MARK[mark]}' ]", "", regex=True).str.replace(",", ".")
        numbers = pd.Series(_floats(plain.where(self._fits[mark]))) * self.signs.astype(float)
        is_unit = self.multiples.isin(self.suffixes_as_units(numbers))
        factors = self.multiples.mask(is_unit).map(_MULTIPLES).astype(float).fillna(1)
        numbers = numbers.where(factors == 1, (numbers * factors).round(6))
        units = self.units.mask(is_unit, self.multiples + self.units)
        if not (bare := units == "").all():
            usual = self.counts[~bare].groupby(units).sum().idxmax()
            numbers = numbers.where(bare | (units == usual))
            # Beside 35%, a spreadsheet's 0.4 is 40%.
            if usual == "%" and numbers[bare].abs().max() <= 1 < numbers[~bare].abs().max():
                numbers = numbers.mask(bare, numbers * 100)
        return np.where(np.isfinite(numbers), numbers, np.nan)

    def suffixes_as_units(self, written: pd.Series) -> tuple[str, ...]:
        """1.5m is millions beside $, 950k or 950,000. Alone, or beside 1.6, it is metres."""
        suffixes = set(self.multiples) - {""}
        if self.is_money or not suffixes & set(_ALSO_UNITS) or len(suffixes - {"mm"}) > 1:
            return ()
        suffixed = self.multiples != ""
        bare = written[~suffixed & (self.units == "") & (written != 0)].abs().median()
        if pd.isna(bare):
            return () if self.cells.str.contains(r"\d ?M$").any() else _ALSO_UNITS
        return (
            () if bare > written[suffixed].abs().median() * _MULTIPLES[suffixes.pop()] ** 0.5 else _ALSO_UNITS
        )


def read_numbers(cells: pd.Series) -> Numbers:
    """One finite float for each string, or NaN. Units are dropped, so 35% is 35."""
    if (numbers := plain_numbers(cells)) is not None:
        return numbers
    codes, distinct = pd.factorize(cells.fillna(""))
    parts = NumberParts(distinct, np.bincount(codes))
    return parts.numbers(parts.likeliest_mark())[codes]


def without_shared_unit(cells: pd.Series) -> pd.Series:
    """A word that follows every one of many different numbers is their unit: 35 kWh, 1 year, 12 years."""
    parts = cells.str.extract(r"^([-\d., ]*\d) ([^\W\d][^\s\d]*?)s?\.?$")
    is_shared = parts[1].nunique() == 1 and 10 < parts[1].count() == cells.str.contains(r"\d").sum()
    return parts[0].fillna(cells) if is_shared else cells


def plain_numbers(cells: pd.Series | pd.Index) -> Numbers | None:
    """The quick way, for a column in which every cell is empty or a bare number that reads only one way."""
    texts = pa.array(cells, pa.large_string(), from_pandas=True)
    try:
        numbers = np.array(pc.if_else(pc.equal(texts, ""), None, texts).cast(pa.float64()), float)
    except pa.ArrowInvalid:
        return None
    has_point = texts.filter(pc.match_substring(texts, "."))
    if pc.all(pc.match_substring_regex(has_point, f"^[-+]?{_EITHER_WAY}$")).as_py():
        return None
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _floats(texts: pd.Series) -> Numbers:
    return np.asarray(pa.array(texts, from_pandas=True).cast(pa.float64()).to_numpy(zero_copy_only=False))
