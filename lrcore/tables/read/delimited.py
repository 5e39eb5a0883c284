"""CSV, TSV and plain lines."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from lrcore.messages import InputError, Message
from lrcore.tables.limits import MAX_ROWS, check_shape
from lrcore.tables.names import is_review_name
from lrcore.tables.read.grid import build_table
from lrcore.tables.read.header import NUMBER, Row, shape
from lrcore.tables.read.records import records
from lrcore.tables.read.sniffing import Structure, sniff
from lrcore.tables.table import Layout, ReadOptions, Source, Table

_SAMPLE_CHARACTERS = 200_000
_LINES_THAT_ARE_NOT_ROWS = 1_000
_QUOTED = re.compile(rb'"[^"]*"')


def read_delimited(source: Source, text: io.TextIOWrapper, options: ReadOptions) -> Table:
    _refuse_too_many_lines(source)
    head = text.readlines(_SAMPLE_CHARACTERS)
    if head:
        head[0] = head[0].removeprefix("\ufeff")
    structure = sniff(source.name, head, options)
    layout = Layout(structure.header_row, text.encoding, structure.dialect.separator)
    rejoined: list[int] = []
    rows = _fitted(source.name, records(chain(head, text), structure.dialect), structure, rejoined)
    table = build_table(source.name, rows, layout, is_guess=options.header_row is None)
    if not rejoined:
        return table
    note = Message("files.rejoined", name=source.name, count=len(rejoined), row=rejoined[0])
    return replace(table, notes=(*table.notes, note))


def _refuse_too_many_lines(source: Source) -> None:
    """Refuse at once what surely has too many rows. The exact count comes while reading."""
    lines = source.content.count(b"\n")
    if lines > MAX_ROWS:
        check_shape(source.name, lines // 10)
        # In UTF-16, which has zero bytes, half of a character can look like a line break.
        if b"\0" not in source.content:
            unquoted = _QUOTED.sub(b"_", source.content)
            blank = 2 * (unquoted.count(b"\n\n") + unquoted.count(b"\n\r\n"))
            check_shape(source.name, unquoted.count(b"\n") - blank - _LINES_THAT_ARE_NOT_ROWS)


def _fitted(name: str, rows: Iterator[Row], structure: Structure, rejoined: list[int]) -> Iterator[Row]:
    """A row with too many cells has unquoted separators in its text, which is put together again."""
    width, dialect = structure.width, structure.dialect
    places = _text_places(structure)
    for number, row in enumerate(rows, 1):
        if structure.has_row_names and row == structure.header[1:]:
            yield structure.header
        elif dialect.separator == " " and 1 < len(row) < width and number > structure.header_row:
            # Between spaces, nothing shows which cell is missing.
            raise InputError("files.ragged", name=name, row=number, found=len(row), expected=width)
        elif len(row) <= width or number <= structure.header_row:
            yield row
        elif not any(map(str.strip, row[width:])):
            yield row[:width]
        elif places:
            rejoined.append(number)
            ways = [_joined(row, place, width, dialect.separator) for place in places]
            yield ways[0] if len(ways) == 1 else max(ways, key=dialect.likeness)
        else:
            raise InputError("files.ragged", name=name, row=number, found=len(row), expected=width)


def _joined(row: Row, place: int, width: int, separator: str) -> Row:
    stop = place + len(row) - width + 1
    return [*row[:place], separator.join(row[place:stop]), *row[stop:]]


def _text_places(structure: Structure) -> list[int]:
    """The columns that could hold free text, likeliest first."""
    exact = [row for row in structure.body if len(row) == structure.width]
    letters = [
        sum(len(row[place]) for row in exact or structure.body if place < len(row) and _has_words(row[place]))
        for place in range(structure.width)
    ]
    named = {place for place, name in enumerate(structure.header) if is_review_name(name)}
    places = [
        place
        for place, usual in enumerate(structure.dialect.shapes)
        if not usual and (letters[place] or place in named)
    ]
    return sorted(places or named, key=lambda place: (place not in named, -letters[place]))[:3]


def _has_words(cell: str) -> bool:
    return shape(cell) not in (NUMBER, "")
