"""Files of any supported kind to one table. The kind is told from the bytes, since names lie."""

import re
from collections.abc import Sequence

import pandas as pd

from lrcore.files.archive import ZIP_START, unpack
from lrcore.files.decoding import open_text, undecodable
from lrcore.files.delimited import read_delimited
from lrcore.files.grid import build_table
from lrcore.files.header import SAMPLE_ROWS, find_header
from lrcore.files.limits import check_file_size, check_shape, check_unpacked_size
from lrcore.files.markup import is_markup, markup_rows
from lrcore.files.names import unused_name
from lrcore.files.table import Layout, ReadOptions, Source, Table
from lrcore.files.workbook import read_workbook
from lrcore.messages import InputError, Message

SOURCE_COLUMN = "file"
_OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"
_OTHER_FORMAT = re.compile(rb'%PDF|\{\\rtf|(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


def read_table(sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> Table:
    """Several files or sheets are stacked by column name, and a last column says where each row is from."""
    tables: list[Table] = []
    empty: list[InputError] = []
    size = rows = 0
    for given in sources:
        check_file_size(given.name, len(given.content))
        for source in unpack(given):
            size += len(source.content)
            check_unpacked_size(given.name, size)
            try:
                read = _read(source, options)
            except InputError as error:
                # A month without reviews should not stop the other eleven.
                if error.code != "files.no_rows":
                    raise
                empty.append(error)
                continue
            tables += read
            rows += sum(len(table.frame) for table in read)
            check_shape(given.name, rows)
    if not tables:
        raise empty[0]
    name = sources[0].name if len(sources) == 1 else f"{sources[0].name} +{len(sources) - 1}"
    frame, notes = (tables[0].frame, []) if len(tables) == 1 else _stack(name, tables)
    notes += [error.as_message() for error in empty]
    return Table(name, frame, tables[0].layout, (*(note for each in tables for note in each.notes), *notes))


def _read(source: Source, options: ReadOptions) -> list[Table]:
    if source.content.startswith((ZIP_START, _OLD_EXCEL_START)):
        return read_workbook(source, options)
    if _OTHER_FORMAT.match(source.content):
        raise InputError("files.not_a_table", name=source.name)
    with open_text(source, options.encoding) as text:
        try:
            if not is_markup(source.content):
                return [read_delimited(source, text, options)]
            rows = markup_rows(text)
        except UnicodeError:
            raise undecodable(source, text.encoding) from None
    if not rows:
        raise InputError("files.not_a_table", name=source.name)
    header_row = find_header(rows[:SAMPLE_ROWS]) if options.header_row is None else options.header_row
    return [build_table(source.name, iter(rows), Layout(header_row, text.encoding))]


def _stack(name: str, tables: list[Table]) -> tuple[pd.DataFrame, list[Message]]:
    first = tables[0]
    columns = {column.casefold(): column for column in first.frame.columns}
    frames, notes = [], []
    for table in tables:
        names = [columns.setdefault(each.casefold(), each) for each in table.frame.columns]
        if len(set(names)) < len(names):  # two of its own columns differ only in case
            names = list(table.frame.columns)
        shared = set(names) & set(first.frame.columns)
        if len(shared) <= min(len(names), first.frame.shape[1]) / 2:
            raise InputError("files.different_columns", first=first.name, other=table.name)
        if different := sorted(set(names) ^ set(first.frame.columns)):
            notes.append(Message("files.some_columns", first=first.name, other=table.name, columns=different))
        frames.append(table.frame.set_axis(names, axis="columns"))
    check_shape(name, sum(map(len, frames)), len(columns))
    frame = pd.concat(frames, ignore_index=True).fillna("")
    origin = pd.Series([table.name for table in tables], dtype="str").repeat(list(map(len, frames)))
    frame[unused_name(SOURCE_COLUMN, frame.columns)] = origin.array
    return frame, notes
