"""A table to CSV or Excel, with nothing lost and no cell that a spreadsheet would run as a formula."""

import codecs
import io
import math
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.csv
import xlsxwriter

from lrcore.messages import InputError, Message, Progress, no_progress

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CELL = 32_767  # UTF-16 units, so an emoji counts twice
EXCEL_SHEET_NAME = 31
CHUNK_ROWS = 20_000

_FORMULA_START = r"\s*[=+\-@＝＋－＠]"
_HARMLESS = r"-|[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?%?"
# Numbers that Excel shows exactly as written: no leading or trailing zero to drop, too short to round.
_PLAIN_NUMBER = r"|0|-?[1-9][0-9]{0,8}|-?(0|[1-9][0-9]{0,5})\.[0-9]{0,3}[1-9]"


def csv_bytes(frame: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    write_csv(frame, file)
    return file.getvalue()


def xlsx_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """Built wholly in memory, since the dashboard keeps users' data off the disk."""
    file = io.BytesIO()
    _write_workbook(sheets, file, {"in_memory": True}, no_progress)
    return file.getvalue()


def write_csv(frame: pd.DataFrame, file: BinaryIO) -> None:
    # Without the byte order mark, Excel reads UTF-8 as the system's code page.
    file.write(codecs.BOM_UTF8)
    header = _defused(pd.Series(frame.columns)).tolist()
    for start in range(0, max(len(frame), 1), CHUNK_ROWS):
        chunk = frame.iloc[start : start + CHUNK_ROWS]
        columns = [pa.array(_defused(column), from_pandas=True) for _, column in chunk.items()]
        options = pyarrow.csv.WriteOptions(include_header=start == 0, eol="\r\n")
        pyarrow.csv.write_csv(pa.table(columns, names=header), file, options)


def write_xlsx(sheets: Mapping[str, pd.DataFrame], file: BinaryIO, progress: Progress = no_progress) -> None:
    """Holds one row in memory at a time; the rest waits in a private folder that is then removed."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _write_workbook(sheets, file, {"constant_memory": True, "tmpdir": folder}, progress)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    require_writable(path)
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def require_writable(path: Path, protected: Iterable[Path] = ()) -> None:
    """Refuse, before any long work, a path that cannot be written or is one of the `protected` files."""
    if any(_same_file(path, other) for other in protected):
        raise InputError("writing.would_overwrite", name=str(path))
    if path.exists() and not path.is_file():
        raise InputError("writing.not_a_file", name=str(path))
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():
            path.open("r+b").close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or else `name (2)`, `name (3)`… Excel takes names that differ only in case for the same."""
    used = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in used:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def safe_file_name(name: str) -> str:
    """Users' words as a name that every system accepts. A long one keeps its end, which says what it is."""
    allowed = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*%;]', " ", name).split()).strip(". ")
    return allowed if len(allowed) <= 60 else f"{allowed[:40]}…{allowed[-19:]}"


def _same_file(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def _defused(column: pd.Series) -> pd.Series:
    """CSV has no cell types, so an apostrophe goes before text that would be run as a formula."""
    if pd.api.types.is_numeric_dtype(column):
        return column
    text = column.astype("str")
    risky = text.str.match(_FORMULA_START) & ~text.str.fullmatch(_HARMLESS)
    return text.mask(risky, "'" + text) if risky.any() else text


def _write_workbook(
    sheets: Mapping[str, pd.DataFrame], file: BinaryIO, options: dict[str, object], progress: Progress
) -> None:
    book = xlsxwriter.Workbook(file, options | {"use_zip64": True})
    # Cells formatted as text stay text even after someone edits them.
    as_text = book.add_format({"num_format": "@"})
    heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
    total, done = sum(map(len, sheets.values())), 0
    for name, whole in sheets.items():
        frame = _fitted(whole)
        # Rows past Excel's last go on to further sheets.
        for first in range(0, max(len(frame), 1), EXCEL_ROWS - 1):
            part = frame.iloc[first : first + EXCEL_ROWS - 1]
            sheet = _new_sheet(book, name, part, heading)
            for start in range(0, len(part), CHUNK_ROWS):
                progress((done + start) / total, Message("writing.workbook"))
                _write_rows(sheet, part.iloc[start : start + CHUNK_ROWS], start + 1, as_text)
            done += len(part)
    book.close()


def _fitted(frame: pd.DataFrame) -> pd.DataFrame:
    """Columns of plain numbers as numbers, and text too long for one cell continued in the next column."""
    names: list[str] = []
    columns = []
    for name, column in frame.items():
        for place, piece in enumerate(_excel_columns(column)):
            names.append(unused_name(str(name), [*map(str, frame.columns), *names]) if place else str(name))
            columns.append(piece)
    if len(columns) > EXCEL_COLUMNS or any(len(name) > EXCEL_CELL // 2 for name in names):
        raise InputError("writing.too_wide", limit=EXCEL_COLUMNS)
    return pd.DataFrame(dict(enumerate(columns)), copy=False).set_axis(names, axis="columns")


def _excel_columns(column: pd.Series) -> list[pd.Series]:
    if pd.api.types.is_numeric_dtype(column):
        return [column.astype(float)]
    text = column.astype("str").fillna("")
    if text.str.fullmatch(_PLAIN_NUMBER).all():
        return [text.mask(text == "").astype(float)]
    width = EXCEL_CELL // 2
    long = text[text.str.len() > width]
    if all(len(cell.encode("utf-16-le")) <= 2 * EXCEL_CELL for cell in long):
        return [text]
    return [text.str.slice(start, start + width) for start in range(0, long.str.len().max(), width)]


def _new_sheet(book: Any, name: str, frame: pd.DataFrame, heading: object) -> Any:
    allowed = re.sub(r"[\[\]:*?/\\']", " ", name)[: EXCEL_SHEET_NAME - len(" (99)")]
    sheet = book.add_worksheet(unused_name(allowed, [other.name for other in book.worksheets()]))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), max(frame.shape[1] - 1, 0))
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    for place, (title, column) in enumerate(frame.head(100).items()):
        # A Chinese character is two digits wide, and three bytes long.
        width = max((len(cell) + len(cell.encode())) // 2 for cell in map(str, [title, *column]))
        sheet.set_column(place, place, min(width + 4, 60))
        sheet.write_string(0, place, title, heading)
    return sheet


def _write_rows(sheet: Any, chunk: pd.DataFrame, first_row: int, as_text: object) -> None:
    for row, cells in enumerate(
        zip(*(column.tolist() for _, column in chunk.items()), strict=True), first_row
    ):
        for place, cell in enumerate(cells):
            if isinstance(cell, str):
                if cell:
                    sheet.write_string(row, place, cell, as_text)
            elif math.isfinite(cell):
                sheet.write_number(row, place, cell)
            elif math.isinf(cell):
                sheet.write_string(row, place, str(cell), as_text)
