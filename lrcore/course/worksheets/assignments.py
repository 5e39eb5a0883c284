"""The two kinds of homework: their questions, each student's answers, and the lecturer's key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from lrcore.course.worksheets.exercises import exercises
from lrcore.course.worksheets.lab import Lab
from lrcore.i18n import Translator

DECIMALS = 3


@dataclass(frozen=True)
class Question:
    text: str  # the key of its label
    number: str  # stands before the label in a key or a mark sheet
    code: str = ""  # a short name that a form may use in place of the label

    def heading(self, t: Translator) -> str:
        return f"{self.number} {t(self.text)}"


@dataclass(frozen=True)
class Assignment:
    """An answer may be off by `slack`, plus `relative_slack` of its size."""

    name: str
    questions: tuple[Question, ...]
    answers: Callable[[str, str], list[float]]  # from a student number and a title; counts are of type int
    slack: float
    relative_slack: float = 0


WORKSHEETS = Assignment(
    "worksheets",
    tuple(
        Question(f"worksheets.{key}", f"{place}.", key if key in ("tn", "fp", "fn", "tp") else "")
        for place, exercise in enumerate(exercises("", ""), 1)
        for key in exercise.answers()
    ),
    lambda student, title: [each for part in exercises(student, title) for each in part.answers().values()],
    # By hand, every step is rounded to three decimals and the next one starts from that.
    slack=0.003,
    relative_slack=0.002,
)
_LAB_KEYS = (
    *("sigmoid", "first_loss", "slope_w", "slope_b", "last_w", "last_b", "last_loss"),
    *("review_loss", "reviews_right", "word_weight"),
)
LAB = Assignment(
    "lab",
    tuple(Question(f"lab.{key}", f"A{place}", f"A{place}") for place, key in enumerate(_LAB_KEYS, 1)),
    lambda student, title: list(map(Lab.draw(student, title).answers().__getitem__, _LAB_KEYS)),
    slack=0.001,
)


def answer_key(
    students: Mapping[str, str], title: str, t: Translator, assignment: Assignment = WORKSHEETS
) -> pd.DataFrame:
    """`students` has the names by student number."""
    rows = [
        [number, name, *(round(answer, DECIMALS) for answer in assignment.answers(number, title))]
        for number, name in students.items()
    ]
    headings = [question.heading(t) for question in assignment.questions]
    return pd.DataFrame(rows, columns=[t("worksheets.number"), t("worksheets.name"), *headings])
