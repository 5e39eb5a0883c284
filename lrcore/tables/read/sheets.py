"""Choosing among the sheets of a workbook, whatever its format."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from lrcore.messages import InputError, Message
from lrcore.tables.names import is_review_name
from lrcore.tables.read.grid import build_table
from lrcore.tables.read.header import SAMPLE_ROWS, Row, find_header, is_filled
from lrcore.tables.table import Layout, ReadOptions, Table


@dataclass(frozen=True)
class Sheet:
    rows: Callable[[], Iterator[Row]]
    size: int  # in cells
    is_visible: bool = True


@dataclass(frozen=True)
class _Top:
    """What the first rows of a sheet show."""

    header_row: int
    header: Row
    has_rows: bool
    has_reviews: bool


def read_sheets(
    name: str, sheets: Mapping[str, Sheet], options: ReadOptions, encoding: str | None = None
) -> list[Table]:
    """A table for each sheet that is asked for, or else for the main sheet and those with its columns."""
    if not sheets:
        raise InputError("files.no_rows", name=name)
    tops = {title: _top(sheet, options.header_row) for title, sheet in sheets.items()}
    chosen = options.sheets or _main_sheets(sheets, tops)
    if missing := [title for title in chosen if title not in sheets]:
        raise InputError("files.no_such_sheet", name=name, sheet=missing[0], sheets=list(sheets))
    tables = [
        build_table(
            name if len(chosen) == 1 else f"{name} / {title}",
            sheets[title].rows(),
            Layout(tops[title].header_row, encoding, sheets=chosen, all_sheets=tuple(sheets)),
            is_guess=options.header_row is None,
        )
        for title in chosen
    ]
    if not options.sheets and (others := [title for title in sheets if title not in chosen]):
        note = Message("files.other_sheets", name=name, read=chosen, others=others)
        tables[0] = replace(tables[0], notes=(*tables[0].notes, note))
    return tables


def _top(sheet: Sheet, header_row: int | None) -> _Top:
    sample = list(islice(sheet.rows(), SAMPLE_ROWS + (header_row or 0)))
    number = find_header(sample) if header_row is None else header_row
    header, body = [cell.strip() for row in sample[number - 1 : number] for cell in row], sample[number:]
    # A summary sheet may have a column called 评价 too, but holds only short words in it.
    named = [place for place, name in enumerate(header) if is_review_name(name)]
    has_reviews = any(len(row[place]) > 4 for row in body for place in named if place < len(row))
    return _Top(number, header, any(map(is_filled, body)), has_reviews)


def _main_sheets(sheets: Mapping[str, Sheet], tops: Mapping[str, _Top]) -> tuple[str, ...]:
    def merit(title: str) -> tuple[bool, bool, bool, int]:
        return tops[title].has_rows, sheets[title].is_visible, tops[title].has_reviews, sheets[title].size

    main = max(sheets, key=merit)
    return tuple(
        title
        for title, top in tops.items()
        if title == main
        or (sheets[title].is_visible and top.has_rows and top.header == tops[main].header != [])
    )
