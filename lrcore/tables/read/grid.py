"""Rows of cells to a table, a batch at a time, so that only Arrow holds the whole file."""

import re
from collections.abc import Iterator
from itertools import chain, filterfalse, islice, zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter.utility import xl_col_to_name

from lrcore.messages import InputError, Message
from lrcore.tables.infer.gaps import EXCEL_ERRORS
from lrcore.tables.limits import check_shape
from lrcore.tables.names import unused_name
from lrcore.tables.read.header import SAMPLE_ROWS, Row, count_subheadings, is_filled, possible_name
from lrcore.tables.table import Layout, Table

_BATCH_ROWS = 5_000
_MOST_FOOTERS = 4
_PADDING = " \t\r\n\ufeff\u3000\xa0\x1a"
_FOOTER = re.compile(
    r"(?:[合总總][计計]|[汇匯][总總]|平均[值分]?|(?:grand )?totals?|sum)[:：]?"
    r"|(?:[合总總][计計][:：]?|共[计計]?) ?\d+ ?[条條行](?:[记紀記][录錄]|[评評][论論价價]|[数數][据據])?。?"
    r"|[导導]出(?:[时時][间間]|日期|人)[:：].*|```",
    re.IGNORECASE,
)


def build_table(name: str, rows: Iterator[Row], layout: Layout, is_guess: bool = False) -> Table:
    """Drop titles, empty rows, repeated headers and closing totals. Every other row is kept.

    Formats that have no header row give their column names as the first row.
    """
    top = list(islice(rows, 1 if layout.header_row is None else layout.header_row))
    header = [cell.strip(_PADDING) for cell in top.pop()] if top else []
    check_shape(name, 0, len(header))
    skipped = [row for row in top if is_filled(row)]
    if header and skipped:
        # Exports pasted one below another repeat their titles too.
        rows = filterfalse(skipped.__contains__, rows)
    first = list(islice(filter(is_filled, rows), SAMPLE_ROWS))
    if is_guess and not header and (cell := possible_name(first)):
        raise InputError("files.which_header", name=name, cell=cell)
    below = count_subheadings(header, first) if layout.header_row else 0
    skipped += first[:below]
    rows = chain(first[below:], rows)
    batches, count = [], 0
    while batch := list(islice(rows, _BATCH_ROWS)):
        check_shape(name, 0, max(map(len, batch)))
        batches.append(_without_filler(batch, header))
        count += batches[-1].num_rows
        check_shape(name, count, batches[-1].num_columns)
    if not count:
        raise InputError("files.no_rows", name=name)
    cells = pa.concat_tables(batches, promote_options="default")
    cells = pa.table([column.fill_null("") for column in cells.columns], cells.column_names)
    for _ in range(min(_MOST_FOOTERS, count - 1)):
        if not _is_footer(last := _row(cells, len(cells) - 1)):
            break
        skipped.append(last)
        cells = cells.slice(0, len(cells) - 1)
    lines = [" ".join(" ".join(row).split())[:40] for row in skipped[:5]]
    notes = (Message("files.skipped_lines", name=name, lines=lines),) if lines else ()
    frame = _frame(cells, header)
    return Table(name, frame, layout, (*notes, *_errors(name, frame)))


def _without_filler(batch: list[Row], header: Row) -> pa.Table:
    # The header goes in as a first row, to give every batch its width, and leaves as a repeat.
    columns = [pa.array(cells, pa.large_string()) for cells in zip_longest(header, *batch, fillvalue="")]
    empty, repeated = np.ones((2, len(batch) + 1), bool)
    for column in columns:
        trimmed = pc.utf8_trim(column, _PADDING)
        empty &= pc.equal(trimmed, "").to_numpy(zero_copy_only=False)
        repeated &= pc.equal(trimmed, trimmed[0]).to_numpy(zero_copy_only=False)
        if not (empty | repeated)[1:].any():
            break
    keep = ~(empty | repeated)
    table = pa.table(columns, [str(place) for place in range(len(columns))])
    return table.slice(1) if keep[1:].all() else table.filter(keep)


def _row(cells: pa.Table, place: int) -> Row:
    return [column[place].as_py() for column in cells.columns]


def _errors(name: str, frame: pd.DataFrame) -> list[Message]:
    found = {column: cells[cells.isin(EXCEL_ERRORS)] for column, cells in frame.items()}
    return [
        Message("files.error_cells", name=name, column=column, cell=cells.iloc[0], count=len(cells))
        for column, cells in found.items()
        if len(cells)
    ][:5]


def _is_footer(row: Row) -> bool:
    return bool(_FOOTER.fullmatch(next(filter(None, map(str.strip, row)), "")))


def _frame(cells: pa.Table, header: Row) -> pd.DataFrame:
    """A column without a name takes its spreadsheet letter, or goes if it is empty too."""
    names: dict[str, int] = {}
    for place, (cell, column) in enumerate(zip_longest(header, cells.columns, fillvalue="")):
        if cell or pc.any(pc.not_equal(column, "")).as_py():
            name = " ".join(cell.split()) or xl_col_to_name(place)
            names[unused_name(name, names) if name in names else name] = place
    frame: pd.DataFrame = cells.select(list(names.values())).to_pandas()
    return frame.set_axis(list(names), axis="columns")
