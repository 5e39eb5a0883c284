"""Tables to an Excel workbook, with nothing lost and no cell that would run as a formula.

XlsxWriter makes the workbook with its headings, and the rows are streamed into that. Given the rows itself,
it would either hold them all in memory or leave them in temporary files.
"""

import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from lrcore.messages import InputError, Message, Progress, no_progress
from lrcore.tables.names import unused_name
from lrcore.tables.write.excel_values import GENERAL, excel_values

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CELL = 32_767  # UTF-16 units, so an emoji counts twice
EXCEL_SHEET_NAME = 31
OFFICE_MARK = b"Logit Lab"  # ends the file until another program saves it again
CHUNK_CELLS = 500_000

_NOT_XML = "[\x00-\x08\x0b-\x1f\ufffe\uffff]"
# Excel spells a control character _x0001_, so text that looks like that has its _ spelled out too.
_SPECIAL = re.compile(f"{_NOT_XML}|[&<>]|_(?=x[0-9A-Fa-f]{{4}})")


@dataclass(frozen=True, eq=False)
class _Sheet:
    """`values` has, by place, the numbers and the format of each column that is not just text."""

    frame: pd.DataFrame
    values: dict[int, tuple[pd.Series, str]]

    def rows(self, first: int, count: int) -> "_Sheet":
        rows = slice(first, first + count)
        values = {place: (numbers.iloc[rows], shape) for place, (numbers, shape) in self.values.items()}
        return _Sheet(self.frame.iloc[rows], values)


def write_xlsx(sheets: Mapping[str, pd.DataFrame], file: BinaryIO, progress: Progress = no_progress) -> None:
    # Rows past Excel's last go on to further sheets.
    parts = [
        (name, sheet.rows(first, EXCEL_ROWS - 1))
        for name, sheet in zip(sheets, map(_fitted, sheets.values()), strict=True)
        for first in range(0, max(len(sheet.frame), 1), EXCEL_ROWS - 1)
    ]
    by_path = {f"xl/worksheets/sheet{number}.xml": part for number, (_, part) in enumerate(parts, 1)}
    total, done = sum(len(part.frame) for _, part in parts), 0
    with (
        _empty_workbook(parts) as empty,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as book,
    ):
        book.comment = OFFICE_MARK
        for path in empty.namelist():
            if (part := by_path.get(path)) is None or (frame := part.frame).empty:
                book.writestr(path, empty.read(path))
                continue
            top, end, rest = empty.read(path).decode().partition("</sheetData>")
            corner = xl_rowcol_to_cell(len(frame), frame.shape[1] - 1)
            # Some programs cannot open Zip64, so it is used only where a sheet might pass 2 GB.
            is_huge = 100 * frame.size + 5 * frame.memory_usage().sum() > zipfile.ZIP64_LIMIT
            with book.open(path, "w", force_zip64=bool(is_huge)) as sheet:
                sheet.write(re.sub(r'(?<=<dimension ref=")[^"]*', f"A1:{corner}", top, count=1).encode())
                for rows in _rows(part, _styles(top)):
                    progress(done / total, Message("writing.workbook"))
                    sheet.write("".join(rows).encode())
                    done += len(rows)
                sheet.write((end + rest).encode())


def _fitted(frame: pd.DataFrame) -> _Sheet:
    """Numbers and dates as such, and text too long for one cell continued in the next column."""
    names: list[str] = []
    columns: list[pd.Series] = []
    values = {}
    for name, column in frame.items():
        if pd.api.types.is_numeric_dtype(column):
            values[len(columns)], pieces = (column.astype(float), GENERAL), [column]
        else:
            pieces = _pieces(column.astype("str").fillna(""))
            if len(pieces) == 1 and (found := excel_values(pieces[0])):
                values[len(columns)] = found
        for place, piece in enumerate(pieces):
            names.append(unused_name(str(name), [*map(str, frame.columns), *names]) if place else str(name))
            columns.append(piece)
    if len(columns) > EXCEL_COLUMNS or any(len(name) > EXCEL_CELL // 2 for name in names):
        raise InputError("writing.too_wide", limit=EXCEL_COLUMNS)
    return _Sheet(pd.DataFrame(dict(enumerate(columns)), copy=False).set_axis(names, axis="columns"), values)


def _pieces(text: pd.Series) -> list[pd.Series]:
    width = EXCEL_CELL // 2
    long = text[text.str.len() > width]
    if all(len(cell.encode("utf-16-le")) <= 2 * EXCEL_CELL for cell in long):
        return [text]
    return [text.str.slice(start, start + width) for start in range(0, long.str.len().max(), width)]


def _empty_workbook(parts: list[tuple[str, _Sheet]]) -> zipfile.ZipFile:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, part in parts:
            _add_sheet(book, name, part)
    return zipfile.ZipFile(file)


def _add_sheet(book: Any, name: str, part: _Sheet) -> None:
    frame = part.frame
    heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
    allowed = re.sub(r"[\[\]:*?/\\']", " ", name)[: EXCEL_SHEET_NAME - len(" (99)")]
    sheet = book.add_worksheet(unused_name(allowed, [other.name for other in book.worksheets()]))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), max(frame.shape[1] - 1, 0))
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    for place, (title, column) in enumerate(frame.head(100).items()):
        # A Chinese character is two digits wide, and three bytes long.
        width = max((len(cell) + len(cell.encode())) // 2 for cell in map(str, [title, *column]))
        # Cells formatted as text stay text even after someone edits them.
        shape = part.values[place][1] if place in part.values else "@"
        sheet.set_column(
            place, place, min(max(width, len(shape)) + 4, 60), book.add_format({"num_format": shape})
        )
        sheet.write_string(0, place, title, heading)


def _styles(top: str) -> dict[int, str]:
    """By place, the style that XlsxWriter gave a column. A cell does not inherit it."""
    spans = re.findall(r'<col min="(\d+)" max="(\d+)"[^>]*style="(\d+)"', top)
    return {place: style for first, last, style in spans for place in range(int(first) - 1, int(last))}


def _rows(part: _Sheet, styles: dict[int, str]) -> Iterator[list[str]]:
    """The XML of each row, a chunk of rows at a time."""
    step = max(1, CHUNK_CELLS // part.frame.shape[1])
    for start in range(0, len(part.frame), step):
        chunk, cells = part.rows(start, step), []
        rows = pa.array(np.arange(len(chunk.frame)) + start + 2).cast(pa.string())
        for place, (_, column) in enumerate(chunk.frame.items()):
            content = _content(column, chunk.values[place][0] if place in chunk.values else None)
            cells.append(
                _joined(f'<c r="{xl_col_to_name(place)}', rows, f'" s="{styles.get(place, 0)}"', content)
            )
        yield _joined('<row r="', rows, '">', *cells, "</row>", nulls="replace").to_pylist()


def _content(column: pd.Series, numbers: pd.Series | None) -> pa.Array:
    """What follows each cell's style in the XML, or null for an empty cell."""
    if numbers is None:
        return _text(column)
    is_number = np.isfinite(numbers.to_numpy())
    values = _joined("><v>", pa.array(numbers.to_numpy()).cast(pa.string()), "</v></c>")
    return values if is_number.all() else pc.if_else(is_number, values, _text(column))


def _text(column: pd.Series) -> pa.Array:
    text = pa.array(column, from_pandas=True).cast(pa.string()).fill_null("")
    if pc.any(pc.match_substring_regex(text, f"{_NOT_XML}|[&<>]|_x")).as_py():
        text = pa.array([_SPECIAL.sub(_escaped, cell) for cell in text.to_pylist()], pa.string())
    cells = _joined(' t="inlineStr"><is><t xml:space="preserve">', text, "</t></is></c>")
    return pc.if_else(pc.equal(text, ""), None, cells)


def _escaped(special: re.Match[str]) -> str:
    return html.escape(special[0]) if special[0] in "&<>" else f"_x{ord(special[0]):04X}_"


def _joined(*pieces: object, nulls: str = "emit_null") -> pa.Array:
    return pc.binary_join_element_wise(*pieces, "", null_handling=nulls)
