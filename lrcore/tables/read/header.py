"""Finding the row of column names among titles, export details and data."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile, zip_longest

from lrcore.tables.infer.gaps import is_gap
from lrcore.tables.names import LONGEST_NAME, is_known_name
from lrcore.tables.table import NO_HEADER

Row = list[str]
SAMPLE_ROWS = 300
NUMBER = "0"
_LAST_HEADER_ROW = 30
_FIGURES = re.compile(r"[-+¥￥$]?\.?\d[\d.,:/ T+-]*(?:[eE][-+]?\d+)?[%Z]?")
_SENTENCE = re.compile(r"[，。！!；…]")
_IDENTIFIER = re.compile(r"[A-Za-z]\w*", re.ASCII)
_UNIT = re.compile(r"[(（\[].{0,20}[)）\]]|[-:]*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_QUALTRICS_ID = '{"ImportId":'
_HAN = re.compile(r"[\u3400-\u9fff]")


def shape(cell: str) -> str:
    """A cell with each number, date or time reduced to 0, so that `star4` and `star5` are alike."""
    return _FIGURES.sub(NUMBER, cell.strip()[:LONGEST_NAME])


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row))


def usual_shapes(rows: Sequence[Row]) -> list[set[str]]:
    """For each column of numbers or categories, the shapes that its cells take; for free text, none."""
    distinct = dict.fromkeys(tuple(row) for row in rows if is_filled(row))
    shapes = []
    for column in zip_longest(*distinct, fillvalue=""):
        counts = Counter(filter(None, map(shape, column)))
        # A name that is merged over two header rows comes twice, and is no category.
        if len(column) > 10:
            twice = {shape(upper) for upper, lower in pairwise(column[:5]) if upper == lower}
            counts.subtract(each for each in twice if counts[each] == 2)
        usual = {each for each, count in counts.items() if count > 1 or each == NUMBER}
        covered = sum(counts[each] for each in usual)
        shapes.append(usual if covered >= 0.5 * counts.total() else set())
    return shapes


def find_header(rows: Sequence[Row]) -> int:
    """The number of the header row, from 1, or NO_HEADER if the data starts without one."""
    filled = [(number, row) for number, row in enumerate(rows, 1) if is_filled(row)]
    if not filled:
        return NO_HEADER
    columns = Counter(place for _, row in filled for place, cell in enumerate(row) if cell.strip())
    width = sum(count > len(filled) / 2 for count in columns.values())
    if max(len(row) for _, row in filled) == 1 or len(columns) == 1:
        return _header_of_one_column(filled)
    shapes = usual_shapes(rows)
    best, best_score, data_seen = NO_HEADER, 0, False
    for number, row in filled[:_LAST_HEADER_ROW]:
        cells = [(cell.strip(), usual) for cell, usual in zip(row, shapes, strict=False) if cell.strip()]
        below = [other for later, other in filled if later > number]
        if not data_seen and (_counts_columns(row, shapes) or _survey_rows(row, below)):
            return number
        years = [] if data_seen else _years_as_names(row, below)
        known = sum(is_known_name(cell) for cell, _ in cells)
        values = sum(_is_value(cell, usual) for cell, usual in cells) - len(years)
        odd = sum(bool(usual) and not _is_value(cell, usual) and not is_gap(cell) for cell, usual in cells)
        odd += len(years) if len(years) > 1 else sum(years)
        prose = sum(bool(_SENTENCE.search(cell)) or len(cell) > LONGEST_NAME for cell, _ in cells)
        # Below the first row of data, only unmistakable names can still be the header.
        if data_seen:
            is_header = known >= 2 and not values and not prose
        else:
            stands_out = odd > values + prose or not (any(shapes) or prose)
            is_header = known > values or (stands_out and len(cells) > max(1, width / 2))
        score = 2 * known + len(cells) - values
        if is_header and score > best_score:
            best, best_score = number, score
        data_seen |= not is_header and values > 0 and len(cells) >= width
    return best


def possible_name(rows: Sequence[Row]) -> str | None:
    """For a table that seems to have no header: a cell of its first row that may be a name after all."""
    first, *below = rows or [[]]
    if len(below) < 5:
        return None
    for place in _number_columns(below):
        if place < len(first) and not is_gap(first[place]) and NUMBER not in shape(first[place]):
            return first[place][:40]
    numbers = [cell for cell in first if shape(cell) == NUMBER]
    return numbers[0] if len(numbers) == len(_years_as_names(first, below)) == 1 else None


def count_subheadings(header: Row, below: Sequence[Row]) -> int:
    """Rows between header and data: units, a rule of dashes, the names again, or a survey's questions."""
    if len(header) < 2 or len(below) < 2:
        return 0
    if count := _survey_rows(header, below):
        return count
    first = [cell.strip() for cell in below[0]]
    if len(first) > 1 and (all(map(_UNIT.fullmatch, first)) or all(map(is_known_name, first))):
        return 1
    # Otherwise only words above the columns of numbers show it: above all of them, or above nothing else.
    places = _number_columns(below[1:]) if len(below) > 5 else []
    words = {place: cell for place, cell in enumerate(first) if not is_gap(cell) and shape(cell) != NUMBER}
    above = {cell for place, cell in words.items() if place in places and not cell[0].isdigit()}
    is_alone = words.keys() <= set(places) and NUMBER not in map(shape, first)
    return int(len(above) == len(places) > 1 or (bool(above) and is_alone))


def _survey_rows(header: Row, below: Sequence[Row]) -> int:
    """Under its names, Qualtrics puts the questions and then, in a CSV, a row of its own ids."""
    for count, row in enumerate(below[:2], 1):
        if any(cell.startswith(_QUALTRICS_ID) for cell in row) and sum(map(bool, header)) >= sum(
            map(bool, row)
        ):
            return count
    pairs = set(zip(header, below[0], strict=False)) if below else set()
    return int(bool(pairs & {("StartDate", "Start Date"), ("ResponseId", "Response ID")}))


def _number_columns(rows: Sequence[Row]) -> list[int]:
    columns = enumerate(zip_longest(*rows[:50], fillvalue=""))
    return [
        place for place, cells in columns if {shape(cell) for cell in cells if not is_gap(cell)} == {NUMBER}
    ]


def _years_as_names(row: Row, below: Sequence[Row]) -> list[bool]:
    """For each year above a column of other things, whether it also lies outside that column's range."""
    found = []
    for place, cell in enumerate(row):
        if _YEAR.fullmatch(cell.strip()):
            cells = [other[place].strip() for other in below if place < len(other)]
            numbers = [float(each) for each in cells if re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", each)]
            if sum(1900 <= number < 2100 for number in numbers) < len(cells) / 2:
                found.append(not numbers or not min(numbers) / 2 <= int(cell) <= 2 * max(numbers))
    return found


def _is_value(cell: str, usual: set[str]) -> bool:
    return shape(cell) == NUMBER or (shape(cell) in usual and not is_known_name(cell))


def _counts_columns(row: Row, shapes: list[set[str]]) -> bool:
    """pandas names columns 0, 1, 2… when it has no names."""
    names = row[1:] if not row[0] else row
    return names == [str(place) for place in range(len(names))] and len(row) > 1 and not all(shapes)


def _header_of_one_column(filled: list[tuple[int, Row]]) -> int:
    lines = [(number, "".join(row).strip()) for number, row in filled]
    top = takewhile(lambda each: not _SENTENCE.search(each[1]), lines[:3])
    named = [number for number, line in top if is_known_name(line)]
    if named:
        return named[-1]
    (number, first), rest = lines[0], [line for _, line in lines[1:]]
    above_numbers = shape(first) != NUMBER and {shape(line) for line in rest} == {NUMBER}
    code_above_chinese = _IDENTIFIER.fullmatch(first) and "_" in first and any(map(_HAN.search, rest))
    return number if above_numbers or code_above_chinese else NO_HEADER
