"""Formats whose columns have names and types of their own: Parquet, SPSS and Stata."""

import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pyarrow as pa

from lrcore.messages import InputError
from lrcore.tables.cells import cell_text
from lrcore.tables.limits import MAX_CELLS, MAX_ROWS, check_shape, check_unpacked_size
from lrcore.tables.read.decoding import open_text
from lrcore.tables.read.grid import build_table
from lrcore.tables.read.header import Row
from lrcore.tables.table import Layout, ReadOptions, Source, Table

PARQUET_START = re.compile(rb"PAR1[\x00-\x1f]")
SPSS_START = re.compile(rb"\$FL[23]")
STATA_START = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01")
# SPSS ends its record 7.3 with a code page. Old versions wrote 2 or 3 there, for "ASCII", in any language.
_NAMES_ITS_ENCODING = {
    "sav": re.compile(rb"\x07\0{3}\x03\0{3}\x04\0{3}\x08\0{3}.{28}(?![\x02\x03]\0{3})", re.DOTALL),
    "dta": re.compile(rb"\A<stata_dta><header><release>(?!117)"),
}
_READSTAT = Path(__file__).with_name("readstat.py")


def read_parquet(source: Source) -> Table:
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(source.content))
        about = file.metadata
        check_shape(source.name, about.num_rows, about.num_columns)
        check_unpacked_size(
            source.name, sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        )
        header = _flat(file.schema_arrow.empty_table()).column_names
        rows = (row for batch in file.iter_batches(5_000) for row in _rows(_flat(pa.table(batch))))
        return build_table(source.name, chain([header], rows), Layout(None))
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise InputError("files.damaged", name=source.name) from None


def read_statistics(source: Source, options: ReadOptions) -> Table:
    """Declared missing values become empty cells. A column whose every code has a label holds the labels."""
    kind = "sav" if SPSS_START.match(source.content) else "dta"
    # Old versions of both did not record the encoding. Latin-1 hands over the bytes as they are.
    is_raw = bool(options.encoding) or not _NAMES_ITS_ENCODING[kind].search(source.content)
    command = [sys.executable, "-P", str(_READSTAT), kind, "latin1" * is_raw, str(MAX_ROWS), str(MAX_CELLS)]
    child = subprocess.run(command, input=source.content, capture_output=True)
    if child.returncode:
        raise InputError("files.damaged", name=source.name)
    columns, value_labels, types = pickle.loads(child.stdout)
    check_shape(source.name, max(map(len, columns.values())), len(columns))
    for name in (name for name in columns if types[name] == "float"):
        with suppress(pa.ArrowException):  # Stata keeps dates as floats too
            columns[name] = _as_typed(pa.array(columns[name], pa.float32())).to_pylist()
    cells = {name: list(map(cell_text, values)) for name, values in columns.items()}
    labels = {
        name: {cell_text(code): label for code, label in named.items()}
        for name, named in value_labels.items()
        if set(cells[name]) <= {"", *map(cell_text, named)}
    }
    raw = dict.fromkeys(chain(cells, *cells.values(), *map(dict.values, labels.values()))) if is_raw else ()
    encoding, decoded = _decoded(source.name, [text for text in raw if not text.isascii()], options)
    labels = {
        decoded.get(name, name): {
            decoded.get(code, code): decoded.get(label, label) for code, label in named.items()
        }
        for name, named in labels.items()
    }
    for name, column in cells.items():
        heading, *texts = (decoded.get(cell, cell) for cell in (name, *column))
        cells[name] = [heading, *(labels.get(heading, {}).get(text, text) for text in texts)]
    table = build_table(source.name, map(list, zip(*cells.values(), strict=True)), Layout(None, encoding))
    return replace(table, value_labels=labels)


def _decoded(name: str, texts: list[str], options: ReadOptions) -> tuple[str | None, dict[str, str]]:
    """The encoding of texts that were read as Latin-1, and what each of them really says."""
    if not texts:
        return None, {}
    with open_text(Source(name, "\n".join(texts).encode("latin1")), options.encoding) as file:
        return file.encoding, {text: text.encode("latin1").decode(file.encoding, "replace") for text in texts}


def _flat(table: pa.Table) -> pa.Table:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table.select(
        [at for at, name in enumerate(table.column_names) if not name.startswith("__index_level_")]
    )


def _rows(table: pa.Table) -> Iterator[Row]:
    return map(
        list, zip(*(map(cell_text, _as_typed(each).to_pylist()) for each in table.columns), strict=True)
    )


def _as_typed(column: pa.Array) -> pa.Array:
    """By way of text, a 32-bit 0.1 stays 0.1 and does not become 0.10000000149."""
    return column.cast(pa.string()).cast(pa.float64()) if column.type == pa.float32() else column
