"""Marks for a table of answers: who answered what, and how each question went."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lrcore.course.worksheets.assignments import Assignment
from lrcore.course.worksheets.exercises import title_notes
from lrcore.course.worksheets.students import MOST_STUDENTS
from lrcore.course.worksheets.submissions import Submission, Submissions, read_answer
from lrcore.messages import InputError, Message, Progress, no_progress

# Against another title's key, a few counts and shares are still right by chance.
_LUCKY_SHARE = 0.25


@dataclass(frozen=True)
class Script:
    """One student's answers to the questions that were asked."""

    name: str
    given: list[str]
    key: list[float]
    right: list[bool]


@dataclass(frozen=True)
class Remark:
    """Something for the lecturer to look at."""

    why: Message
    number: str
    name: str
    place: int | None = None


@dataclass(frozen=True)
class Marks:
    submissions: Submissions
    students: Mapping[str, str]  # everyone who has a row in the mark sheet
    scripts: dict[str, Script]
    remarks: list[Remark]
    notes: list[Message]

    @cached_property
    def shares(self) -> list[float]:
        """Of the students who handed in, the share that got each question right."""
        rights = zip(*(script.right for script in self.scripts.values()), strict=True)
        return [sum(each) / len(each) for each in rights]

    @property
    def summary(self) -> Message:
        return Message(
            "marking.summary",
            kind=Message(f"marking.{self.submissions.assignment.name}"),
            count=len(self.scripts),
            mean=sum(self.shares),
            questions=len(self.shares),
        )


def is_right(given: float | None, answer: float, assignment: Assignment) -> bool:
    """A count must be exact. Any other answer may be a little off, or rounded to two decimals."""
    if given is None or isinstance(answer, int):
        return given == answer
    slack = assignment.slack + assignment.relative_slack * abs(answer)
    if abs(given - round(given, 2)) < 1e-9:
        slack = max(slack, 0.0055)  # 0.1246 is printed as 0.125, which a student rounds to 0.13
    return abs(given - answer) <= slack


def mark(
    submissions: Submissions, class_list: Mapping[str, str], title: str, progress: Progress = no_progress
) -> Marks:
    """Each student's last submission counts. Without a class list that fits, any student number is marked."""
    assignment, notes = submissions.assignment, list(submissions.notes)
    latest, remarks = _match(submissions.rows, class_list)
    if not latest:
        notes.append(Message("marking.other_class" if class_list else "marking.no_list"))
        class_list = {row.number: "" for row in submissions.rows if row.number}
        latest, remarks = _match(submissions.rows, class_list)
    if not latest:
        raise InputError("marking.nobody")
    if len(latest) > MOST_STUDENTS:
        raise InputError("marking.too_many", most=MOST_STUDENTS)

    scripts: dict[str, Script] = {}
    for number, name in class_list.items():
        if (row := latest.get(number)) is None:
            remarks.append(Remark(Message("marking.missing"), number, name))
            continue
        progress(len(scripts) / len(latest), Message("marking.working"))
        answers = dict(zip(assignment.questions, assignment.answers(number, title), strict=True))
        key, given = (
            [answers[question] for question in submissions.columns],
            list(map(read_answer, row.answers)),
        )
        right = [is_right(*pair, assignment) for pair in zip(given, key, strict=True)]
        scripts[number] = Script(name or row.name, row.answers, key, right)
        if unread := [
            cell[:30] for cell, value in zip(row.answers, given, strict=True) if cell and value is None
        ]:
            remarks.append(
                Remark(Message("marking.unread", cells=unread), number, name or row.name, row.place)
            )

    counts = [(sum(script.right), sum(map(bool, script.given))) for script in scripts.values()]
    if sum(right for right, _ in counts) < _LUCKY_SHARE * sum(given for _, given in counts):
        notes = [Message("marking.other_title"), *title_notes(title), *notes]
    else:
        remarks += [
            Remark(Message("marking.other_numbers"), number, script.name, latest[number].place)
            for (number, script), (right, given) in zip(scripts.items(), counts, strict=True)
            if given >= 5 and right < _LUCKY_SHARE * given
        ]
    return Marks(submissions, class_list, scripts, remarks, notes)


def _match(
    rows: list[Submission], class_list: Mapping[str, str]
) -> tuple[dict[str, Submission], list[Remark]]:
    # A spreadsheet turns 007 into 7.
    without_zeros = {number.lstrip("0"): number for number in class_list}
    names = {_name_key(name) for name in class_list.values() if name}
    latest: dict[str, Submission] = {}
    remarks = []
    for row in rows:
        number = row.number if row.number in class_list else without_zeros.get(row.number.lstrip("0"))
        if not (row.number and number):
            remarks.append(Remark(Message("marking.unmatched"), row.written, row.name, row.place))
            continue
        # A slip of one digit often gives a classmate's number, and must not cost the classmate their mark.
        owner = class_list[number]
        if owner and _name_key(row.name) in names - {_name_key(owner)}:
            remarks.append(
                Remark(Message("marking.other_name", owner=owner), row.written, row.name, row.place)
            )
            continue
        if earlier := latest.get(number):
            is_same = _name_key(earlier.name) == _name_key(row.name) or not (earlier.name and row.name)
            why = Message(
                "marking.repeat" if is_same else "marking.two_names", place=row.place, name=row.name
            )
            remarks.append(Remark(why, number, earlier.name or owner, earlier.place))
        latest[number] = row
    return latest, remarks


def _name_key(name: str) -> str:
    return "".join(name.casefold().split())
