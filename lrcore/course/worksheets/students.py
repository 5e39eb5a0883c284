"""A class list, from a file or as people type or paste it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lrcore.messages import InputError, Message
from lrcore.tables.read.header import Row
from lrcore.tables.read.reading import read_table
from lrcore.tables.read.records import Dialect, records
from lrcore.tables.table import NO_HEADER, ReadOptions, Source

MOST_STUDENTS = 2000
_MOST_QUOTED = 10
_NUMBER = re.compile(r"[A-Z]*[-_]?[0-9][A-Z0-9./_-]*", re.IGNORECASE)
_RANGE = re.compile(r"([A-Z]*)([0-9]{1,30})-\1?([0-9]{1,30})")
_IN_THOUSANDS = re.compile(r"[0-9]{1,3}(?:(?:[, ][0-9]{3})+|(?:\.[0-9]{3}){2,})")  # a spreadsheet's doing
_ROW_NUMBER = re.compile(r"[0-9]{1,3}\.?")
NUMBER_WORDS = re.compile(r"学号|學號|学生编号|考号|(student|matric\w*)[ _]?(number|no\.?|id)", re.IGNORECASE)
_NUMBER_HEADING = re.compile(f"{NUMBER_WORDS.pattern}|id", re.IGNORECASE)
_NAME_HEADING = re.compile(r"(学生)?姓名|名字|.*name", re.IGNORECASE)
_TOTAL = re.compile(r"[\s,;]*(?:共|[合总總][计計]|总?人数|total\b|count\b)", re.IGNORECASE)
# Titles and totals hold numbers too: 2024 级名单, 共 2 人, Total 2, 日期: 2024-09-01.
_TITLE_OR_TOTAL = re.compile(
    rf"(?!.*[0-9]{{5}})(?:{_TOTAL.pattern}|[^0-9]+:"
    r"|[^0-9]*[0-9][-0-9]* ?(?:[人名位级級届]|学?年[级度春秋 ]|班(?:\W|名单|$)|students?\b))",
    re.IGNORECASE,
)
_NUMBER_TOUCHES_NAME = re.compile(r"(?<=[0-9])(?=[\u3400-\u9fff])|(?<=[\u3400-\u9fff])(?=[A-Za-z]*[0-9])")


@dataclass(frozen=True)
class ClassList:
    students: dict[str, str]  # names by student number
    skipped: list[str]  # the lines that name no student

    @property
    def notes(self) -> list[Message]:
        lines = [line[:40] for line in self.skipped[:_MOST_QUOTED]]
        return [Message("worksheets.skipped", count=len(self.skipped), lines=lines)] if lines else []


def as_pasted(sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> tuple[str, list[Message]]:
    """The files as they would be pasted from a spreadsheet, headings and all, and the reader's notes."""
    how = replace(options, header_row=NO_HEADER)
    tables = [read_table([source], how) for source in sources]
    rows = (row for table in tables for row in table.frame.to_numpy())
    text = "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
    return text, [note for table in tables for note in table.notes]


def read_class_list(text: str) -> ClassList:
    """A line holds numbers and ranges, or one student's number and name."""
    students: dict[str, str] = {}
    skipped: list[str] = []
    places: list[int] = []
    for line in filter(str.strip, unicodedata.normalize("NFKC", text).splitlines()):
        separator = next((each for each in "\t;" if each in line), ",")
        row = [cell.strip() for cell in next(records([line], Dialect(separator, spaced=separator != "\t")))]
        if headed := _headed_places(row):
            places = headed
            continue
        if places and len(row) > 1:
            number, *names = (row[place] if place < len(row) else "" for place in places)
            numbers = [] if _TOTAL.match(line) else _numbers([_without_thousands(number)])
            name = " ".join(filter(None, names))
        else:
            numbers, name = _numbers_and_name(row, is_table=separator == "\t")
        if not numbers:
            skipped += [" ".join(" ".join(row).split())] if any(row) else []
            continue
        for number in numbers:
            if name and students.get(number) not in (None, "", name):
                raise InputError("worksheets.twice", number=number, names=[students[number], name])
            students[number] = name or students.get(number, "")
        if len(students) > MOST_STUDENTS:
            raise InputError("worksheets.too_many", most=MOST_STUDENTS)
    if skipped and not students:
        raise InputError("worksheets.none_numbered", line=skipped[0][:40])
    if not students:
        raise InputError("worksheets.no_students")
    return ClassList(students, skipped)


def student_number(cell: str) -> str:
    """The one student number in a cell, written as the class list writes it, or else nothing."""
    text = _without_thousands(unicodedata.normalize("NFKC", cell).strip().strip("'"))
    numbers = _numbers(_NUMBER_TOUCHES_NAME.sub(" ", text).split())
    return numbers[0] if len(numbers) == 1 else ""


def _without_thousands(number: str) -> str:
    return re.sub("[,. ]", "", number) if _IN_THOUSANDS.fullmatch(number) else number


def _headed_places(row: Row) -> list[int]:
    """If the row holds headings: where the student number is, and then the parts of the name."""
    numbers = [place for place, cell in enumerate(row) if _NUMBER_HEADING.fullmatch(cell)]
    # A bare "ID" gives way to a heading that says more.
    best = sorted(numbers, key=lambda place: row[place].lower() == "id")[:1]
    return best and best + [place for place, cell in enumerate(row) if _NAME_HEADING.fullmatch(cell)]


def _numbers_and_name(row: Row, is_table: bool) -> tuple[list[str], str]:
    line = re.sub(r"(?<=[0-9]) *[-–—~至到] *(?=[A-Za-z0-9])", "-", " ".join(row))
    line = re.sub(r"、|;|,(?=\S)", " ", line)
    if _TITLE_OR_TOTAL.match(line):
        return [], ""
    words = line.split()
    # 2024001张三, perhaps after a row number. Beside a student number, 计科2101 stays one word.
    if all(map(_ROW_NUMBER.fullmatch, _numbers(words))) and (
        re.search("[0-9]{4}", line) or not _numbers(words)
    ):
        words = _NUMBER_TOUCHES_NAME.sub(" ", line).split()
    numbers, name = _numbers(words), " ".join(word for word in words if not _numbers([word]))
    if not (name or is_table):
        return [number for each in numbers for number in _spread(each)], ""
    if len(numbers) > 1 and _ROW_NUMBER.fullmatch(numbers[0]):
        del numbers[0]
    if len(numbers) > 1:
        raise InputError("worksheets.which_number", line=" ".join(words))
    return numbers, name.strip(",")


def _numbers(words: list[str]) -> list[str]:
    trimmed = (word.strip(",") for word in words)
    return [word.upper().removesuffix(".0") for word in trimmed if _NUMBER.fullmatch(word)]


def _spread(word: str) -> list[str]:
    """001-045 is a range, but 2024-001 and 21-0345 are one number each."""
    if not (match := _RANGE.fullmatch(word)):
        return [word]
    letters, first, last = match.groups()
    if int(last) <= int(first) or last != str(int(last)).zfill(len(first)):
        return [word]
    if int(last) - int(first) >= MOST_STUDENTS:
        raise InputError("worksheets.too_many", most=MOST_STUDENTS)
    return [letters + str(number).zfill(len(first)) for number in range(int(first), int(last) + 1)]
