"""Guessing a text file's separator, header and width from its first lines.

General sniffers split a file of one review a line at its commas. Here a separator needs evidence:
column names, a column of numbers or categories, or the same count on every line.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from lrcore.tables.infer.gaps import is_gap
from lrcore.tables.limits import MAX_COLUMNS
from lrcore.tables.names import is_known_name, is_review_name
from lrcore.tables.read.header import NUMBER, SAMPLE_ROWS, Row, find_header, is_filled, shape, usual_shapes
from lrcore.tables.read.records import Dialect, has_stray_quotes, records
from lrcore.tables.table import NO_HEADER, NO_SEPARATOR, ReadOptions

SEPARATORS = ("\t", ";", "|", ",", "，", " ")
_ALSO_IN_PROSE = ("，", " ")
ROW_NAMES = "row"
_ROW_NUMBER = re.compile(r"id$|no\.?$|index|[号號]|^$", re.IGNORECASE)
_ALIGNED = re.compile(r"^ *[-\d.]+ {2,}\S")
_VERDICTS = re.compile("[好中差][评評]|[正负]面|pos(?:itive)?|neg(?:ative)?")


@dataclass(frozen=True)
class Structure:
    """`body` is a sample of the rows below the header, each `width` cells wide or more or less."""

    dialect: Dialect
    header_row: int
    header: Row
    body: list[Row]
    width: int
    has_row_names: bool = False


def sniff(name: str, lines: list[str], options: ReadOptions) -> Structure:
    is_csv = name.lower().endswith(".csv")
    if options.separator:
        return _structure(lines, options.separator, options.header_row)
    if options.separator is None:
        present = [each for each in SEPARATORS if any(each in line for line in lines)]
        candidates = [_structure(lines, separator, options.header_row) for separator in present]
        if tables := [candidate for candidate in candidates if _is_table(candidate, is_csv)]:
            # A comma inside a quoted name does not outweigh a grid of numbers between spaces.
            if any(_number_count(each) >= 3 and _regularity(each) == 1 for each in tables):
                tables = list(filter(_number_count, tables))
            return max(tables, key=_merit)
    single = _structure(lines, NO_SEPARATOR, options.header_row)
    # In a plain list of reviews a quote is just a character.
    return replace(single, dialect=Dialect(NO_SEPARATOR, quoted=is_csv or bool(single.header)))


def _structure(lines: list[str], separator: str, header_row: int | None) -> Structure:
    first = next((line for line in lines if separator in line), "")
    spaced = separator == " " or first.count(separator + " ") == first.count(separator) > 0
    dialect = Dialect(separator, spaced=spaced and separator not in ("\t", NO_SEPARATOR))
    rows = _sample(lines, dialect)
    # Several spaces line columns up, unless the rows come out even only if they enclose empty cells.
    if separator == " " and not _are_even(rows) and _are_even(exact := _sample(lines, Dialect(" "))):
        dialect, rows = Dialect(" "), exact
    if header_row is None:
        header_row = find_header(rows)
    header = rows[header_row - 1] if NO_HEADER < header_row <= len(rows) else []
    body = [list(row) for row in dict.fromkeys(map(tuple, rows[header_row:])) if is_filled(list(row))]
    if has_row_names := _has_row_names(header, body, separator):
        header = [ROW_NAMES, *header]
    width = len(header) or _width_without_header(body, separator)
    shapes = usual_shapes([row for row in body if len(row) == width]) or [set()] * width
    dialect = replace(dialect, shapes=shapes, stray_quotes=has_stray_quotes("".join(lines), separator))
    return Structure(dialect, header_row, header, body, width, has_row_names)


def _sample(lines: list[str], dialect: Dialect) -> list[Row]:
    return [row[: MAX_COLUMNS + 1] for row in islice(records(lines, dialect), SAMPLE_ROWS)]


def _are_even(rows: list[Row]) -> bool:
    return len({len(row) for row in rows if is_filled(row)}) == 1


def _has_row_names(header: Row, body: list[Row], separator: str) -> bool:
    """R gives the first column no name, so every row is one cell longer than the header."""
    rows = body[:-1] if len(body) > 20 else body  # the sample may end in the middle of a row
    if not header or len(rows) < 2 or any(len(row) != len(header) + 1 for row in rows):
        return False
    names = [row[0] for row in rows]
    if len(set(names)) < len(names) or not any(row[-1].strip() for row in rows):
        return False
    # The other explanation is that each review holds exactly one unquoted separator.
    if separator == "\t" or (_ROW_NUMBER.search(header[0]) and all(NUMBER in shape(row[1]) for row in rows)):
        return len(header) > 1 or all(map(str.isdigit, names))
    if all(map(str.isdigit, names)):
        return not (_ROW_NUMBER.search(header[0]) and any(map(is_review_name, header)))
    return len(header) > 1 and not any(map(is_review_name, header))


def _width_without_header(body: list[Row], separator: str) -> int:
    """If rows differ in length, the text holds separators: it lies between the columns of values."""
    if not body:
        return 1
    width, count = Counter(map(len, body)).most_common(1)[0]
    # Sentences have the same number of spaces only by chance, which hardly lasts for ten rows.
    is_grid = separator == " " and count == len(body) >= 10
    if is_grid or (count >= 0.9 * len(body) and separator not in _ALSO_IN_PROSE):
        return width
    leading, trailing = _value_columns(body, separator), _value_columns([r[::-1] for r in body], separator)
    return min(width, leading + 1 + trailing) if leading + trailing else width


def _value_columns(body: list[Row], separator: str) -> int:
    """How many columns, from the left, hold numbers or categories."""

    def holds_values(place: int) -> bool:
        counts = Counter(shape(row[place]).lower() for row in body if len(row) > max(place, 1))
        values = sum(
            count
            for each, count in counts.items()
            if each == NUMBER
            or (each and is_gap(each) and NUMBER in counts)
            or _VERDICTS.fullmatch(each)
            or (count > 1 and len(each) <= 12 and NUMBER in each and len(body) >= 4)
            or (count > 2 and len(counts) <= len(body) / 4 and separator not in _ALSO_IN_PROSE)
        )
        return values >= 0.8 * len(body)

    return len(list(takewhile(holds_values, range(max(map(len, body), default=0)))))


def _names(structure: Structure) -> int:
    return sum(map(is_known_name, structure.header)) if structure.width > 1 else 0


def _number_count(structure: Structure) -> int:
    return sum(NUMBER in usual for usual in structure.dialect.shapes)


def _regularity(structure: Structure) -> float:
    return sum(len(row) == structure.width for row in structure.body) / max(1, len(structure.body))


def _is_table(structure: Structure, is_csv: bool) -> bool:
    separator, body = structure.dialect.separator, structure.body
    if structure.width < 2:
        return False
    is_split = sum(len(row) > 1 for row in body) >= len(body) / 2
    if _value_columns(body, separator) or _value_columns([row[::-1] for row in body], separator):
        return True
    names = _names(structure)
    if separator in _ALSO_IN_PROSE:
        has_numbers = _number_count(structure) > 0
        return (names >= 2 and is_split) or (has_numbers and len(body) >= 10 and _regularity(structure) == 1)
    if names >= 2 or (is_split and (names or separator == "\t")):
        return True
    # Ten sentences can each have one comma by chance, but hardly two, or a semicolon.
    is_beyond_chance = len(body) >= 10 and (structure.width > 2 or separator != ",")
    return _regularity(structure) >= 0.95 and (is_beyond_chance or (is_csv and bool(structure.header)))


def _merit(structure: Structure) -> tuple[bool, bool, bool, bool, int]:
    numeric = _number_count(structure)
    # Numbers lined up with spaces are columns of their own, even if a tab follows them.
    is_aligned = all(_ALIGNED.search(row[0]) for row in structure.body)
    is_usual = structure.dialect.separator not in _ALSO_IN_PROSE and not is_aligned
    return is_usual, _names(structure) > 0, _regularity(structure) >= 0.9, structure.header_row == 1, numeric
