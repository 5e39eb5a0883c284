"""Tables to an Excel workbook, with nothing lost and no cell that would run as a formula.

XlsxWriter makes the workbook with its headings, and the rows are streamed into that. Given the rows itself,
it would either hold them all in memory or leave them in temporary files.
"""

import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from lrcore.messages import InputError, Message, Progress, no_progress
from lrcore.tables.names import unused_name

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CELL = 32_767  # UTF-16 units, so an emoji counts twice
EXCEL_SHEET_NAME = 31
CHUNK_CELLS = 500_000

# Numbers that Excel shows exactly as written: no leading or trailing zero to drop, too short to round.
_PLAIN_NUMBER = r"|0|-?[1-9][0-9]{0,8}|-?(0|[1-9][0-9]{0,5})\.[0-9]{0,3}[1-9]"
_NOT_XML = "[\x00-\x08\x0b-\x1f\ufffe\uffff]"
# Excel spells a control character _x0001_, so text that looks like that has its _ spelled out too.
_SPECIAL = re.compile(f"{_NOT_XML}|[&<>]|_(?=x[0-9A-Fa-f]{{4}})")


def write_xlsx(sheets: Mapping[str, pd.DataFrame], file: BinaryIO, progress: Progress = no_progress) -> None:
    # Rows past Excel's last go on to further sheets.
    parts = [
        (name, frame.iloc[first : first + EXCEL_ROWS - 1])
        for name, frame in zip(sheets, map(_fitted, sheets.values()), strict=True)
        for first in range(0, max(len(frame), 1), EXCEL_ROWS - 1)
    ]
    frames = {f"xl/worksheets/sheet{number}.xml": frame for number, (_, frame) in enumerate(parts, 1)}
    total, done = sum(map(len, frames.values())), 0
    with (
        _empty_workbook(parts) as empty,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as book,
    ):
        for path in empty.namelist():
            if (frame := frames.get(path)) is None or frame.empty:
                book.writestr(path, empty.read(path))
                continue
            top, end, rest = empty.read(path).decode().partition("</sheetData>")
            corner = xl_rowcol_to_cell(len(frame), frame.shape[1] - 1)
            style = "".join(re.findall(r'<col [^>]*style="(\d+)"', top)[:1])
            # Some programs cannot open Zip64, so it is used only where a sheet might pass 2 GB.
            is_huge = 100 * frame.size + 5 * frame.memory_usage().sum() > zipfile.ZIP64_LIMIT
            with book.open(path, "w", force_zip64=bool(is_huge)) as sheet:
                sheet.write(re.sub(r'(?<=<dimension ref=")[^"]*', f"A1:{corner}", top, count=1).encode())
                for rows in _rows(frame, style):
                    progress(done / total, Message("writing.workbook"))
                    sheet.write("".join(rows).encode())
                    done += len(rows)
                sheet.write((end + rest).encode())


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


def _empty_workbook(parts: list[tuple[str, pd.DataFrame]]) -> zipfile.ZipFile:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, frame in parts:
            _add_sheet(book, name, frame)
    return zipfile.ZipFile(file)


def _add_sheet(book: Any, name: str, frame: pd.DataFrame) -> None:
    # Cells formatted as text stay text even after someone edits them.
    as_text = book.add_format({"num_format": "@"})
    heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
    allowed = re.sub(r"[\[\]:*?/\\']", " ", name)[: EXCEL_SHEET_NAME - len(" (99)")]
    sheet = book.add_worksheet(unused_name(allowed, [other.name for other in book.worksheets()]))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), max(frame.shape[1] - 1, 0))
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    for place, (title, column) in enumerate(frame.head(100).items()):
        # A Chinese character is two digits wide, and three bytes long.
        width = max((len(cell) + len(cell.encode())) // 2 for cell in map(str, [title, *column]))
        sheet.set_column(place, place, min(width + 4, 60), None if column.dtype == float else as_text)
        sheet.write_string(0, place, title, heading)


def _rows(frame: pd.DataFrame, text_style: str) -> Iterator[list[str]]:
    """The XML of each row, a chunk of rows at a time."""
    columns = [pa.array(column, from_pandas=True) for _, column in frame.items()]
    step = max(1, CHUNK_CELLS // len(columns))
    for start in range(0, len(frame), step):
        rows = pa.array(np.arange(start, min(start + step, len(frame))) + 2).cast(pa.string())
        cells = [
            _joined(f'<c r="{xl_col_to_name(place)}', rows, _content(column.slice(start, step), text_style))
            for place, column in enumerate(columns)
        ]
        yield _joined('<row r="', rows, '">', *cells, "</row>", nulls="replace").to_pylist()


def _content(column: pa.Array, text_style: str) -> pa.Array:
    """What follows each cell's address in the XML, or null for an empty cell."""
    text = column.cast(pa.string())
    if pa.types.is_floating(column.type):
        infinite = _joined('" t="inlineStr"><is><t>', text, "</t></is></c>")
        return pc.if_else(pc.is_inf(column), infinite, _joined('"><v>', text, "</v></c>"))
    if pc.any(pc.match_substring_regex(text, f"{_NOT_XML}|[&<>]|_x")).as_py():
        text = pa.array([_SPECIAL.sub(_escaped, cell) for cell in text.to_pylist()], pa.string())
    cells = _joined(f'" s="{text_style}" t="inlineStr"><is><t xml:space="preserve">', text, "</t></is></c>")
    return pc.if_else(pc.equal(text, ""), None, cells)


def _escaped(special: re.Match[str]) -> str:
    return html.escape(special[0]) if special[0] in "&<>" else f"_x{ord(special[0]):04X}_"


def _joined(*pieces: object, nulls: str = "emit_null") -> pa.Array:
    return pc.binary_join_element_wise(*pieces, "", null_handling=nulls)
