"""Excel and OpenDocument workbooks, read by calamine."""

import io
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import cast

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lrcore.messages import InputError
from lrcore.tables.cells import cell_text
from lrcore.tables.limits import check_shape
from lrcore.tables.read.header import Row
from lrcore.tables.read.number_formats import Extras, as_shown, is_ods
from lrcore.tables.read.sheets import Sheet, read_sheets
from lrcore.tables.table import ReadOptions, Source, Table


def read_workbook(source: Source, options: ReadOptions) -> list[Table]:
    try:
        return read_sheets(source.name, _sheets(source), options)
    except PasswordError:
        raise InputError("files.password", name=source.name) from None
    except OverflowError:
        raise InputError("files.long_duration", name=source.name) from None
    except BaseException as error:
        # A panic in calamine's Rust arrives as a class that cannot be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise InputError("files.damaged", name=source.name) from None
        raise


def _sheets(source: Source) -> dict[str, Sheet]:
    sheets = {}
    content, extras = as_shown(source)
    knows_merged = not is_ods(content)
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        sheet = partial(book.get_sheet_by_name, load_merged_cells=knows_merged)
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and (cells := sheet(about.name)).height:
                check_shape(source.name, cells.height - 1, cells.width)
                extra = extras.get(about.name, Extras())
                if knows_merged:
                    extra.merged.extend(cells.merged_cell_ranges or ())
                rows = partial(_rows, cells, extra)
                sheets[about.name] = Sheet(
                    rows, cells.height * cells.width, about.visible == SheetVisibleEnum.Visible
                )
    return sheets


def _rows(cells: CalamineSheet, extras: Extras) -> Iterator[Row]:
    """A merged cell goes into each of its rows, but only into its first column, as a title should."""
    left = cells.start[1] if cells.start else 0
    starting = defaultdict(list)
    for (top, column), (bottom, _) in extras.merged:
        if bottom > top and 0 <= column - left < cells.width:
            starting[top].append((column - left, bottom))
    merged: list[tuple[int, int, str]] = []
    for number, values in enumerate(cast(Iterator[list[object]], cells.iter_rows(preserve_errors=True))):
        row = [value if type(value) is str else cell_text(value) for value in values]
        for column, text in extras.texts.get(number, {}).items():
            if 0 <= column - left < len(row):
                row[column - left] = text
        merged = [each for each in merged if each[1] >= number]
        merged += [(place, bottom, row[place]) for place, bottom in starting.get(number, ())]
        for place, _, text in merged:
            row[place] = text
        yield row
