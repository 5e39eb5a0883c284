"""The three exercises. Each draws its numbers, and works out its answers."""

import math
from dataclasses import dataclass
from random import Random

from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import Message

# Sheets without a title once had these headings. Typed as a title, they give other numbers than none does.
_FORMER_HEADINGS = ("logistic regression by hand", "逻辑回归手算练习")


def whole(random: Random, low: int, high: int) -> int:
    # Only `random()` is promised to stay the same in every Python, and a key must match last year's print.
    return low + int(random.random() * (high - low + 1))


def _distinct(random: Random, options: range, count: int) -> list[int]:
    return sorted(sorted(options, key=lambda _: random.random())[:count])


@dataclass(frozen=True)
class GradientStep:
    x: list[int]
    y: list[int]
    w: float
    b: float
    rate: float

    @classmethod
    def draw(cls, random: Random) -> "GradientStep":
        y = [0, whole(random, 0, 1), 1]
        w, b = whole(random, 1, 9) / 10, -whole(random, 1, 12) / 10
        return cls(_distinct(random, range(-2, 6), 3), y, w, b, whole(random, 2, 9) / 10)

    def answers(self) -> dict[str, float]:
        p = [1 / (1 + math.exp(-(self.w * x + self.b))) for x in self.x]
        errors = [said - true for said, true in zip(p, self.y, strict=True)]
        slope_w = sum(error * x for error, x in zip(errors, self.x, strict=True)) / len(p)
        slope_b = sum(errors) / len(p)
        return {
            **{f"p{point}": value for point, value in enumerate(p, 1)},
            "slope_w": slope_w,
            "slope_b": slope_b,
            "new_w": self.w - self.rate * slope_w,
            "new_b": self.b - self.rate * slope_b,
        }


@dataclass(frozen=True)
class OddsRatio:
    attended: tuple[int, int]  # passed, failed
    absent: tuple[int, int]
    chance: float  # of one more student, without the tutorial

    @classmethod
    def draw(cls, random: Random) -> "OddsRatio":
        attended = (whole(random, 40, 75), whole(random, 10, 20))
        absent = (whole(random, 18, 39), whole(random, 25, 45))
        return cls(attended, absent, whole(random, 2, 9) * 5 / 100)

    def answers(self) -> dict[str, float]:
        attended, absent = (passed / failed for passed, failed in (self.attended, self.absent))
        ratio = attended / absent
        odds = ratio * self.chance / (1 - self.chance)
        return {
            "odds_attended": attended,
            "odds_absent": absent,
            "odds_ratio": ratio,
            "weight": math.log(ratio),
            "new_chance": odds / (1 + odds),
        }


@dataclass(frozen=True)
class Confusion:
    p: list[float]
    y: list[int]
    threshold: float

    @classmethod
    def draw(cls, random: Random) -> "Confusion":
        """No cell is empty, no score ties with the threshold, and precision differs from recall."""
        while True:
            p = [percent / 100 for percent in _distinct(random, range(3, 98, 2), 12)]
            drawn = cls(p, [int(random.random() < each) for each in p], whole(random, 3, 7) / 10)
            hits, false_alarms, misses, rest = drawn.counts()
            if min(hits, false_alarms, misses, rest) and false_alarms != misses:
                return drawn

    def counts(self) -> list[int]:
        pairs = [(p >= self.threshold, y) for p, y in zip(self.p, self.y, strict=True)]
        return [pairs.count(cell) for cell in ((True, 1), (True, 0), (False, 1), (False, 0))]

    def answers(self) -> dict[str, float]:
        tp, fp, fn, tn = self.counts()
        return {
            "tn": tn,
            "fp": fp,
            "fn": fn,
            "tp": tp,
            "accuracy": (tp + tn) / len(self.p),
            "precision": tp / (tp + fp),
            "recall": tp / (tp + fn),
            "f1": 2 * tp / (2 * tp + fp + fn),
        }


def seed(student: str, title: str) -> str:
    """Another title gives other numbers. What is printed in place of no title, typed out, is still none."""
    defaults = (Translator(lang)(key) for lang in LANGUAGES for key in ("worksheets.heading", "lab.heading"))
    return f"{student}\n{'' if _plain(title) in map(_plain, defaults) else _plain(title)}"


def title_notes(title: str) -> list[Message]:
    return [Message("worksheets.former_heading")] if _plain(title) in _FORMER_HEADINGS else []


def _plain(title: str) -> str:
    return " ".join(title.split()).casefold()


def exercises(student: str, title: str) -> tuple[GradientStep | OddsRatio | Confusion, ...]:
    random = Random(seed(student, title))
    return GradientStep.draw(random), OddsRatio.draw(random), Confusion.draw(random)
