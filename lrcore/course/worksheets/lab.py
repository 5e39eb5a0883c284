"""The lab's numbers for one student, and the answers that a correct notebook prints."""

from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer

from lrcore.course.class_set import class_set
from lrcore.course.reviews import Words, cut
from lrcore.course.worksheets.exercises import seed, whole

LEARNED_REVIEWS = 800
FEWEST_USES = 3  # of a word, for it to get a weight
WORDS = ("不错", "不", "没有", "好", "喜欢", "太", "差", "很")


@cache
def class_reviews() -> tuple[list[Words], NDArray[np.intp]]:
    return list(map(cut, class_set().texts)), class_set().labels


def held_out() -> int:
    """The first third of the class set, as on the screen of four views."""
    return len(class_set()) // 3


@dataclass(frozen=True)
class Lab:
    z: float
    X: list[list[float]]
    y: list[int]
    w: list[float]
    b: float
    rate: float
    steps: int
    first_review: int
    review_rate: float
    review_steps: int
    word: str

    @classmethod
    def draw(cls, student: str, title: str) -> "Lab":
        random = Random(f"lab\n{seed(student, title)}")
        y = [0, 1] * 4
        return cls(
            z=whole(random, 20, 250) * (-1) ** whole(random, 0, 1) / 100,
            X=[[(whole(random, -20, 20) + 12 * label) / 10 for _ in range(2)] for label in y],
            y=y,
            w=[-whole(random, 1, 9) / 10, whole(random, 1, 9) / 10],
            b=whole(random, 3, 12) / 10,
            rate=whole(random, 1, 5) / 10,
            steps=whole(random, 10, 40),
            first_review=whole(random, held_out(), len(class_set()) - LEARNED_REVIEWS),
            review_rate=whole(random, 5, 20) / 10,
            review_steps=10 * whole(random, 10, 30),
            word=WORDS[whole(random, 0, len(WORDS) - 1)],
        )

    def answers(self) -> dict[str, float]:
        X, y, w = np.array(self.X), np.array(self.y), np.array(self.w)
        errors = expit(X @ w + self.b) - y
        new_w, new_b = _descend(X, y, w, self.b, self.rate, self.steps)
        return {
            "sigmoid": float(expit(self.z)),
            "first_loss": _loss(X @ w + self.b, y),
            "slope_w": float(np.mean(errors * X[:, 0])),
            "slope_b": float(np.mean(errors)),
            "last_w": float(new_w[0]),
            "last_b": new_b,
            "last_loss": _loss(X @ new_w + new_b, y),
        } | self._review_answers()

    def _review_answers(self) -> dict[str, float]:
        reviews, labels = class_reviews()
        learned, held = slice(self.first_review, self.first_review + LEARNED_REVIEWS), slice(held_out())
        counter = CountVectorizer(analyzer=list, binary=True, min_df=FEWEST_USES, dtype=float)
        X, y = counter.fit_transform(reviews[learned]), labels[learned]
        w, b = _descend(X, y, np.zeros(X.shape[1]), 0, self.review_rate, self.review_steps)
        return {
            "review_loss": _loss(X @ w + b, y),
            "reviews_right": int(np.sum((counter.transform(reviews[held]) @ w + b >= 0) == labels[held])),
            "word_weight": float(w[counter.vocabulary_[self.word]]),
        }


def _loss(z: NDArray, y: NDArray) -> float:
    return float(np.mean(np.logaddexp(0, z) - y * z))


def _descend(
    X: NDArray | csr_matrix, y: NDArray, w: NDArray, b: float, rate: float, steps: int
) -> tuple[NDArray, float]:
    """Exactly `steps` steps, with none of the early stops of `numerics`: the loop that a student writes."""
    transposed = X.T
    for _ in range(steps):
        errors = (expit(X @ w + b) - y) / len(y)
        w, b = w - rate * (transposed @ errors), b - rate * float(errors.sum())
    return w, b
