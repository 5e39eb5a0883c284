"""A class list as people type or paste it."""

import re
import unicodedata

from lrcore.messages import InputError

MOST_STUDENTS = 2000
_NUMBER = re.compile(r"[A-Z]*[-_]?[0-9][A-Z0-9./_-]*", re.IGNORECASE)
_RANGE = re.compile(r"([A-Z]*)([0-9]{1,30})-\1?([0-9]{1,30})")
_ROW_NUMBER = re.compile(r"[0-9]{1,3}\.?")
_NUMBER_HEADING = re.compile(
    r"学号|學號|学生编号|考号|(student|matric\w*)[ _]?(number|no\.?|id)|id", re.IGNORECASE
)
_NAME_HEADING = re.compile(r"(学生)?姓名|名字|.*name", re.IGNORECASE)


def read_students(text: str) -> dict[str, str]:
    """Names by student number. A line holds numbers and ranges, or one student's number and name."""
    students: dict[str, str] = {}
    for line in _under_headings(unicodedata.normalize("NFKC", text).splitlines()):
        dashed = re.sub(r"(?<=[0-9]) *[-–—~至到] *(?=[A-Za-z0-9])", "-", line)
        words = re.findall(r"[^\s,;、]+", dashed)
        numbers = [word.upper().removesuffix(".0") for word in words if _NUMBER.fullmatch(word)]
        name = " ".join(word for word in words if not _NUMBER.fullmatch(word))
        if name or "\t" in line:
            if len(numbers) > 1 and _ROW_NUMBER.fullmatch(numbers[0]):
                del numbers[0]
            if len(numbers) > 1:
                raise InputError("worksheets.which_number", line=" ".join(words))
        else:
            numbers = [number for each in numbers for number in _spread(each)]
        for number in numbers:
            if name and students.get(number) not in (None, "", name):
                raise InputError("worksheets.twice", number=number, names=[students[number], name])
            students[number] = name or students.get(number, "")
        if len(students) > MOST_STUDENTS:
            raise InputError("worksheets.too_many", most=MOST_STUDENTS)
    if not students:
        raise InputError("worksheets.no_students")
    return students


def _under_headings(lines: list[str]) -> list[str]:
    """Of a table whose headings say where the student numbers are, only those and the names."""
    rows = [[cell.strip() for cell in re.split("\t" if "\t" in line else "[,;]", line)] for line in lines]
    for start, headings in enumerate(rows):
        numbers = [place for place, heading in enumerate(headings) if _NUMBER_HEADING.fullmatch(heading)]
        if numbers and len(headings) > 1:
            # A bare "ID" gives way to a heading that says more.
            number = min(numbers, key=lambda place: headings[place].lower() == "id")
            wanted = [
                number,
                *(place for place, each in enumerate(headings) if _NAME_HEADING.fullmatch(each)),
            ]
            return [
                "".join(f"{row[place]}\t" for place in wanted if place < len(row)) if len(row) > 1 else row[0]
                for row in rows[start + 1 :]
            ]
    return lines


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
