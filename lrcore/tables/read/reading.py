"""Files of any supported kind to one table. The kind is told from the bytes, since names lie."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from lrcore.messages import InputError, Message
from lrcore.tables.limits import check_file_size, check_shape, check_unpacked_size
from lrcore.tables.names import unused_name
from lrcore.tables.read.archive import ZIP_START, unpack
from lrcore.tables.read.decoding import open_text, undecodable
from lrcore.tables.read.delimited import read_delimited
from lrcore.tables.read.json_records import JSON_START, read_json
from lrcore.tables.read.markup import MARKUP_START, markup_sheets
from lrcore.tables.read.sheets import read_sheets
from lrcore.tables.read.typed import PARQUET_START, SPSS_START, STATA_START, read_parquet, read_statistics
from lrcore.tables.read.workbook import read_workbook
from lrcore.tables.table import ReadOptions, Source, Table

SOURCE_COLUMN = "file"
_OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"%PDF", b"{\\rtf")


def read_table(sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> Table:
    """Several files or sheets are stacked by column name, and a last column says where each row is from."""
    tables: list[Table] = []
    empty: list[InputError] = []
    size = rows = 0
    for given in sources:
        check_file_size(given.name, len(given.content))
        found: list[Table] = []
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
            found += read
            rows += sum(len(table.frame) for table in read)
            check_shape(given.name, rows)
        tables += _without_enclosures(found) if found else []
    if not tables:
        raise empty[0]
    name = sources[0].name if len(sources) == 1 else f"{sources[0].name} +{len(sources) - 1}"
    frame, notes = (tables[0].frame, []) if len(tables) == 1 else _stack(name, tables)
    notes += [error.as_message() for error in empty]
    notes = [*(note for table in tables for note in table.notes), *notes]
    labels = {column: named for table in tables for column, named in table.value_labels.items()}
    sizes = [len(table.frame) for table in tables]
    origins = np.arange(len(sizes)).repeat(sizes) if len(sizes) > 1 else None
    return Table(name, frame, tables[0].layout, tuple(notes), labels, origins)


def _read(source: Source, options: ReadOptions) -> list[Table]:
    name, content = source.name, source.content
    if content.startswith((ZIP_START, _OLD_EXCEL_START)):
        return read_workbook(source, options)
    if PARQUET_START.match(content):
        return [read_parquet(source)]
    if SPSS_START.match(content) or STATA_START.match(content):
        return [read_statistics(source, options)]
    if content.startswith(_OTHER_FORMATS):
        raise InputError("files.not_a_table", name=name)
    with open_text(source, options.encoding) as text:
        try:
            start = text.read(4096).removeprefix("\ufeff")
            if JSON_START.match(start):
                return read_json(name, start + text.read(), options, text.encoding)
            if MARKUP_START.match(start):
                return read_sheets(name, markup_sheets(name, start + text.read()), options, text.encoding)
            text.seek(0)
            return [read_delimited(source, text, options)]
        except UnicodeError:
            raise undecodable(source, text.encoding) from None


def _without_enclosures(tables: list[Table]) -> list[Table]:
    """A zip may hold a note or a scraper's settings beside its tables."""
    main = max(tables, key=lambda table: table.frame.size)
    others = [
        table
        for table in tables
        if table.name.lower().endswith((".txt", ".json")) and not _are_alike(main, table)
    ]
    if not others:
        return tables
    first, *rest = (table for table in tables if table not in others)
    note = Message("files.not_read", name=main.name, others=[table.name for table in others[:10]])
    return [replace(first, notes=(*first.notes, note)), *rest]


def _are_alike(one: Table, other: Table) -> bool:
    names = [{name.casefold() for name in table.frame.columns} for table in (one, other)]
    return len(names[0] & names[1]) > min(map(len, names)) / 2


def _stack(name: str, tables: list[Table]) -> tuple[pd.DataFrame, list[Message]]:
    first = tables[0]
    columns = {column.casefold(): column for column in first.frame.columns}
    frames, notes = [], []
    for table in tables:
        names = [columns.setdefault(each.casefold(), each) for each in table.frame.columns]
        if len(set(names)) < len(names):  # two of its own columns differ only in case
            names = list(table.frame.columns)
        if not _are_alike(first, table):
            raise InputError("files.different_columns", first=first.name, other=table.name)
        if different := sorted(set(names) ^ set(first.frame.columns)):
            notes.append(Message("files.some_columns", first=first.name, other=table.name, columns=different))
        frames.append(table.frame.set_axis(names, axis="columns"))
    check_shape(name, sum(map(len, frames)), len(columns))
    frame = pd.concat(frames, ignore_index=True).fillna("")
    origins: list[str] = []
    for table in tables:
        origins.append(unused_name(table.name, origins))
    origin = pd.Series(origins, dtype="str").repeat(list(map(len, frames)))
    frame[unused_name(SOURCE_COLUMN, frame.columns)] = origin.array
    return frame, notes
