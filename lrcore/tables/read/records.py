"""Lines of text to rows of cells, where quoting may be right, absent or broken.

The csv module alone lets one stray quote swallow every row up to the next quote. Here a record counts as
quoted only if it is well formed. In a file with stray quotes, its lines must also not be rows themselves.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lrcore.tables.read.header import Row, shape

_LONGEST_QUOTED_CELL = 10_000_000
csv.field_size_limit(_LONGEST_QUOTED_CELL)


@dataclass(frozen=True)
class Dialect:
    """`shapes` are the usual shapes of each column, by which a line is recognised as a row."""

    separator: str
    quoted: bool = True
    spaced: bool = False
    stray_quotes: bool = False
    shapes: Sequence[set[str]] = ()

    def likeness(self, row: Row) -> int:
        return sum(shape(cell) in usual for cell, usual in zip(row, self.shapes, strict=False) if usual)


def has_stray_quotes(text: str, separator: str) -> bool:
    """Most writers of tab-separated text quote nothing, so there even a matching pair may be chance."""
    edge = rf"[^\r\n{re.escape(separator)}]"
    return separator == "\t" or '"' in re.sub(rf'(?<!{edge}) ?"(?:[^"]++|"")*+(?:"(?!{edge})|\Z)', "", text)


def records(text: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    lines = iter(text)
    if dialect.separator == " " and dialect.spaced:
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    for line in lines:
        if not dialect.quoted or '"' not in line:
            yield _split(line, dialect)
            continue
        taken = [line]
        while taken:
            del taken[:-1]
            row = _parse(_recording(taken, lines), dialect)
            if row is not None and not (
                len(taken) > 1 and dialect.stray_quotes and _are_rows(taken, dialect)
            ):
                yield row
                break
            if len(taken) == 1:
                yield _split_broken(taken[0], dialect)
                break
            # The last line taken may open a good record of its own, so it is tried again.
            for each in taken[:-1]:
                yield _parse([each], dialect) or _split_broken(each, dialect)


def _recording(taken: list[str], lines: Iterator[str]) -> Iterator[str]:
    yield taken[0]
    for line in lines:
        taken.append(line)
        yield line


def _parse(lines: Iterable[str], dialect: Dialect) -> Row | None:
    separator = dialect.separator or "\x1f"
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=dialect.spaced, strict=True))
    except csv.Error:
        return None


def _split(line: str, dialect: Dialect) -> Row:
    line = line.rstrip("\r\n")
    if not dialect.separator:
        return [line]
    if dialect.separator == " " and dialect.spaced:
        return [cell for cell in line.split(" ") if cell]
    cells = line.split(dialect.separator)
    return [cell.lstrip(" ") for cell in cells] if dialect.spaced else cells


def _split_broken(line: str, dialect: Dialect) -> Row:
    """Some writers quote every cell and forget to double the quotes inside."""
    line, joint = line.rstrip("\r\n"), f'"{dialect.separator}"'
    if dialect.separator and line.startswith('"') and line.endswith('"') and joint in line:
        return line[1:-1].split(joint)
    return _split(line, dialect)


def _are_rows(lines: list[str], dialect: Dialect) -> bool:
    typed = sum(map(bool, dialect.shapes))
    rows = [_split(line, dialect) for line in lines if line.strip()]
    whole = sum(len(row) >= len(dialect.shapes) > 1 and 2 * dialect.likeness(row) >= typed for row in rows)
    return whole > len(rows) / 2
