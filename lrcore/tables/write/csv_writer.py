"""A table to CSV, with no cell that a spreadsheet would run as a formula."""

import codecs
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from lrcore.messages import Message, Progress, no_progress

CHUNK_ROWS = 20_000
# Spelled out, because pandas matches `\s` with Python's slow engine.
_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))
_FORMULA_START = f"[{_SPACES}]*[-=+@＝＋－＠]"
_HARMLESS = r"-|[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?%?"


def write_csv(frame: pd.DataFrame, file: BinaryIO, progress: Progress = no_progress) -> None:
    # Without the byte order mark, Excel reads UTF-8 as the system's code page.
    file.write(codecs.BOM_UTF8)
    header = _defused(pd.Series(frame.columns)).tolist()
    for start in range(0, max(len(frame), 1), CHUNK_ROWS):
        progress(start / max(len(frame), 1), Message("writing.table"))
        chunk = frame.iloc[start : start + CHUNK_ROWS]
        columns = [pa.array(_defused(column), from_pandas=True) for _, column in chunk.items()]
        options = pyarrow.csv.WriteOptions(include_header=start == 0, eol="\r\n")
        pyarrow.csv.write_csv(pa.table(columns, names=header), file, options)


def _defused(column: pd.Series) -> pd.Series:
    """CSV has no cell types, so an apostrophe goes before text that would be run as a formula."""
    if pd.api.types.is_numeric_dtype(column):
        return column
    text = column.astype("str")
    if not (risky := text.str.match(_FORMULA_START)).any():
        return text
    return text.mask(risky & ~text.str.fullmatch(_HARMLESS), "'" + text)
