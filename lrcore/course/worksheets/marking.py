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
    row: Submission
    key: list[float]
    right: list[bool]

    @property
    def counts(self) -> tuple[int, int]:
        """Of the right answers, and of all that were given."""
        return sum(self.right), sum(map(bool, self.row.answers))

    @property
    def is_guesswork(self) -> bool:
        right, given = self.counts
        return right < _LUCKY_SHARE * given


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
    notes = list(submissions.notes)
    by_student, remarks = _match(submissions.rows, class_list)
    if not by_student:
        notes.append(Message("marking.other_class" if class_list else "marking.no_list"))
        class_list = {row.number: "" for row in submissions.rows if row.number}
        by_student, remarks = _match(submissions.rows, class_list)
    if not by_student:
        raise InputError("marking.nobody")
    if len(by_student) > MOST_STUDENTS:
        raise InputError("marking.too_many", most=MOST_STUDENTS)

    scripts: dict[str, Script] = {}
    for number, rows in by_student.items():
        progress(len(scripts) / len(by_student), Message("marking.working"))
        scripts[number], more = _mark_student(submissions, rows, number, class_list[number], title)
        remarks += more
    right, given = (sum(counts) for counts in zip(*(each.counts for each in scripts.values()), strict=True))
    if right < _LUCKY_SHARE * given:
        notes = [Message("marking.other_title"), *title_notes(title), *notes]
    else:
        remarks += [
            Remark(Message("marking.other_numbers"), number, script.name, script.row.place)
            for number, script in scripts.items()
            if script.is_guesswork
        ]
    missing = ((number, name) for number, name in class_list.items() if number not in scripts)
    remarks += [Remark(Message("marking.missing"), *student) for student in missing]
    return Marks(submissions, class_list, scripts, remarks, notes)


def _match(
    rows: list[Submission], class_list: Mapping[str, str]
) -> tuple[dict[str, list[Submission]], list[Remark]]:
    """The rows of each student who has any, in the list's order, and the rows that are nobody's."""
    # A spreadsheet turns 007 into 7.
    without_zeros = {number.lstrip("0"): number for number in class_list}
    names = {_name_key(name) for name in class_list.values() if name}
    by_student: dict[str, list[Submission]] = {number: [] for number in class_list}
    remarks = []
    for row in rows:
        number = row.number if row.number in class_list else without_zeros.get(row.number.lstrip("0"))
        if not (row.number and number):
            remarks.append(Remark(Message("marking.unmatched"), row.written, row.name, row.place))
        # A slip of one digit often gives a classmate's number, and must not cost the classmate their mark.
        elif (owner := class_list[number]) and _name_key(row.name) in names - {_name_key(owner)}:
            why = Message("marking.other_name", owner=owner)
            remarks.append(Remark(why, row.written, row.name, row.place))
        else:
            by_student[number].append(row)
    return {number: own for number, own in by_student.items() if own}, remarks


def _mark_student(
    submissions: Submissions, rows: list[Submission], number: str, name: str, title: str
) -> tuple[Script, list[Remark]]:
    assignment = submissions.assignment
    answers = dict(zip(assignment.questions, assignment.answers(number, title), strict=True))
    key = [answers[question] for question in submissions.columns]

    def marked(row: Submission) -> Script:
        pairs = zip(map(read_answer, row.answers), key, strict=True)
        return Script(name or row.name, row, key, [is_right(*pair, assignment) for pair in pairs])

    # The list may have no names. Answers to other numbers, under another name, are then a classmate's slip.
    script, *earlier = map(marked, reversed(rows))
    remarks = []
    for other in earlier:
        is_slip = script.is_guesswork and not other.is_guesswork
        if is_slip and _name_key(other.row.name) != _name_key(script.row.name):
            why, script, other = "marking.slip", other, script
        else:
            why = "marking.repeat"
        remarks.append(Remark(Message(why, place=script.row.place), number, other.row.name, other.row.place))
    if unread := [cell[:30] for cell in script.row.answers if cell and read_answer(cell) is None]:
        remarks.append(Remark(Message("marking.unread", cells=unread), number, script.name, script.row.place))
    return script, remarks


def _name_key(name: str) -> str:
    return "".join(name.casefold().split())
