"""Excel workbooks."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lrcore.files.grid import build_table
from lrcore.files.header import SAMPLE_ROWS, Row, find_header
from lrcore.files.limits import check_shape
from lrcore.files.names import is_review_name
from lrcore.files.table import Layout, ReadOptions, Source, Table
from lrcore.messages import InputError, Message


@dataclass(frozen=True)
class _Sheet:
    cells: CalamineSheet
    is_visible: bool
    header_row: int
    header: Row
    has_reviews: bool

    @property
    def has_rows(self) -> bool:
        return self.cells.total_height >= self.header_row


def read_workbook(source: Source, options: ReadOptions) -> list[Table]:
    """A table for each sheet that is asked for, or else for the main sheet and those with its columns."""
    try:
        return _read(source, options)
    except PasswordError:
        raise InputError("files.password", name=source.name) from None
    except BaseException as error:
        # A panic in calamine's Rust arrives as a class that cannot be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise InputError("files.damaged", name=source.name) from None
        raise


def _read(source: Source, options: ReadOptions) -> list[Table]:
    sheets = _sheets(source, options.header_row)
    if not sheets:
        raise InputError("files.no_rows", name=source.name)
    chosen = options.sheets or _main_sheets(sheets)
    if missing := [name for name in chosen if name not in sheets]:
        raise InputError("files.no_such_sheet", name=source.name, sheet=missing[0], sheets=list(sheets))
    tables = []
    for name in chosen:
        layout = Layout(sheets[name].header_row, sheets=chosen, all_sheets=tuple(sheets))
        title = source.name if len(chosen) == 1 else f"{source.name} / {name}"
        tables.append(build_table(title, _rows(sheets[name].cells), layout))
    if not options.sheets and (others := [name for name in sheets if name not in chosen]):
        note = Message("files.other_sheets", name=source.name, read=chosen, others=others)
        tables[0] = replace(tables[0], notes=(*tables[0].notes, note))
    return tables


def _sheets(source: Source, header_row: int | None) -> dict[str, _Sheet]:
    sheets = {}
    with CalamineWorkbook.from_filelike(io.BytesIO(source.content)) as book:
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and (cells := book.get_sheet_by_name(about.name)).height:
                check_shape(source.name, cells.height - 1, cells.width)
                sample = list(islice(_rows(cells), SAMPLE_ROWS))
                number = find_header(sample) if header_row is None else header_row
                header = [cell.strip() for row in sample[number - 1 : number] for cell in row]
                is_visible = about.visible == SheetVisibleEnum.Visible
                sheets[about.name] = _Sheet(
                    cells, is_visible, number, header, _has_reviews(header, sample[number:])
                )
    return sheets


def _has_reviews(header: Row, body: list[Row]) -> bool:
    """A summary sheet may have a column called 评价 too, but holds only short words in it."""
    return any(
        len(row[place]) > 4 for place, name in enumerate(header) if is_review_name(name) for row in body
    )


def _main_sheets(sheets: dict[str, _Sheet]) -> tuple[str, ...]:
    def merit(sheet: _Sheet) -> tuple[bool, bool, bool, int]:
        return sheet.has_rows, sheet.is_visible, sheet.has_reviews, sheet.cells.height * sheet.cells.width

    main = max(sheets.values(), key=merit)
    return tuple(
        name
        for name, sheet in sheets.items()
        if sheet is main or (sheet.is_visible and sheet.has_rows and sheet.header == main.header != [])
    )


def _rows(cells: CalamineSheet) -> Iterator[Row]:
    for row in cells.iter_rows():
        yield [cell if type(cell) is str else _spell(cell) for cell in row]


def _spell(cell: object) -> str:
    """As Excel shows it, without its number format: 5 and not 5.0, and never 2.5e+17."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return f"{Decimal(text):f}" if "e" in text else text
    return str(cell)
