"""Students' answers, from the table that a survey form exports."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lrcore.course.worksheets.assignments import LAB, WORKSHEETS, Assignment, Question
from lrcore.course.worksheets.students import NUMBER_WORDS, student_number
from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError, Message
from lrcore.tables.infer.dates import read_times
from lrcore.tables.infer.gaps import is_gap
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source

# What 问卷星, Microsoft Forms and Google Forms add by themselves.
_ADDED = re.compile(
    r"(?:points|feedback)\b.*|(?:分数|得分|反馈) ?- .*|.*\[(?:score|feedback|得分|分数|反馈)\]"
    r"|id|序号|编号|(?:total )?(?:score|points)|总分数?|得分|分数|所用时间|.*ip(?:地址)?"
)
_TIME = re.compile(r"提交(?:答卷)?时间|完成时间|结束答题时间|时间戳记?|completion time|timestamp")
_NAME = re.compile(r"姓名|名字|\bname\b")
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_ANSWER = re.compile(rf"(?:.*[=≈:]|约)? ?([-+]?) ?({_DECIMAL})(?: ?/ ?({_DECIMAL}))? ?(%?)[条个]?\.?")
_SIGNS = str.maketrans("−–—,。⁄", "---../")


@dataclass(frozen=True)
class Submission:
    place: int  # among the table's answers, from 1
    written: str  # the student number as it was typed
    number: str  # empty if that is no student number
    name: str
    answers: list[str]


@dataclass(frozen=True, eq=False)
class Submissions:
    assignment: Assignment
    columns: dict[Question, str]  # of the questions that the form asked
    rows: list[Submission]  # earliest first
    notes: list[Message]


def read_submissions(sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> Submissions:
    table = read_table(sources, options)
    frame, notes = table.frame, list(table.notes)
    plain = {column: _plain(column) for column in frame.columns if not _ADDED.fullmatch(_plain(column))}
    number = _number_column(frame, plain, table.name)
    # Microsoft Forms has a Name column of its own, which is empty unless students sign in.
    names = [column for column, text in plain.items() if _NAME.search(text) and column != number]
    name = next((column for column in reversed(names) if frame[column].str.strip().any()), None)
    others = {column: text for column, text in plain.items() if column not in (number, *names)}
    assignment, columns, more = _question_columns(frame, others, table.name)

    rows = [
        Submission(
            place,
            row[number].strip(),
            student_number(row[number]),
            "" if name is None or is_gap(row[name]) else " ".join(row[name].split()),
            ["" if is_gap(row[column]) else row[column].strip() for column in columns.values()],
        )
        for place, row in enumerate(frame.to_dict("records"), 1)
    ]
    ordered = (rows[place] for place in _by_time(frame, plain))
    return Submissions(
        assignment, columns, [row for row in ordered if row.written or any(row.answers)], notes + more
    )


def read_answer(cell: str) -> float | None:
    """One number as a student types it: 0.667, 0,667, 66.7%, 2/3 or w = −0.5. No answer has thousands."""
    if not (found := _ANSWER.fullmatch(_plain(cell[:100]).translate(_SIGNS))):
        return None
    sign, number, divisor, percent = found.groups()
    if not (below := float(divisor or 1) * (100 if percent else 1)):
        return None
    return float(sign + number) / below


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _number_column(frame: pd.DataFrame, plain: dict[str, str], file: str) -> str:
    found = [column for column, text in plain.items() if NUMBER_WORDS.search(text)]
    if not found:
        raise InputError("marking.no_number_column", name=file, columns=list(frame.columns)[:30])
    counts = [sum(bool(student_number(cell)) for cell in frame[column]) for column in found]
    return found[counts.index(max(counts))]


def _question_columns(
    frame: pd.DataFrame, plain: dict[str, str], file: str
) -> tuple[Assignment, dict[Question, str], list[Message]]:
    """By their headings, or else by their order, if there is a column of numbers for every question."""
    numeric = [column for column in plain if _holds_numbers(frame[column])]
    readings = [(each, _claims(each, plain)) for each in (LAB, WORKSHEETS)]
    assignment, claims = max(readings, key=lambda reading: len(reading[1]))
    unclaimed = [column for column in numeric if not any(column in each for each in claims.values())]
    is_clear = all(len(columns) == 1 for columns in claims.values())
    for each, claimed in readings if unclaimed or not is_clear else ():
        in_order = dict(zip(each.questions, numeric, strict=False))
        agrees = all(in_order.get(key) in columns for key, columns in claimed.items())
        # Part of the worksheets may have as many answers as the lab.
        if len(numeric) == len(each.questions) and agrees and len(claimed) == len(claims):
            return each, in_order, [Message("marking.by_order", first=numeric[0], last=numeric[-1])]
    if twice := next((columns for columns in claims.values() if len(columns) > 1), None):
        raise InputError("marking.same_question", columns=twice[:5])
    if not claims:
        counts = {"lab": len(LAB.questions), "sheets": len(WORKSHEETS.questions)}
        raise InputError("marking.no_questions", name=file, count=len(numeric), **counts)
    columns = {question: claims[question][0] for question in assignment.questions if question in claims}
    return assignment, columns, [Message("marking.unused", columns=unclaimed[:20])] if unclaimed else []


def _holds_numbers(cells: pd.Series) -> bool:
    given = [read_answer(cell) for cell in cells if not is_gap(cell)]
    # A time of day ends in a number too, and a telephone number is no answer.
    sure = [each for each in given if each is not None and abs(each) < 10_000]
    return 2 * len(sure) > len(given) and not cells.str.contains(r"\d:\d\d").any()


def _claims(assignment: Assignment, plain: dict[str, str]) -> dict[Question, list[str]]:
    """The columns that name each question. Where a heading holds several names, the longest counts."""
    names = {
        _plain(name): question
        for question in assignment.questions
        for name in (question.code, *(Translator(lang)(question.text) for lang in LANGUAGES))
        if name
    }
    claims: dict[Question, list[str]] = {}
    for column, text in plain.items():
        held = [name for name in names if re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z0-9])", text)]
        if held:
            claims.setdefault(names[max(held, key=len)], []).append(column)
    return claims


def _by_time(frame: pd.DataFrame, plain: dict[str, str]) -> list[int]:
    """The rows' places, earliest first. Without times that can be read, a form lists them in that order."""
    places = np.arange(len(frame))
    for column in (column for column, text in plain.items() if _TIME.fullmatch(text)):
        with suppress(InputError):
            times = read_times(frame[column])
            # Times are read to the minute. Within one, the cell's seconds decide, and then the row.
            seconds = frame[column].str.extract(r"\d:\d\d:(\d\d)")[0].fillna("0").astype(int)
            places = np.lexsort((seconds, times))
    return places.tolist()
