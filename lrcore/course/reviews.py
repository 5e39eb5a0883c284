"""Real reviews that come with the product, and the small word models that the lessons fit to them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from lrcore.charts.theme import GREY
from lrcore.course.class_set import class_set
from lrcore.course.drawing import MODEL, boxes, curve, guide, rows
from lrcore.course.lesson import common
from lrcore.course.scene import Axis, Label, Mark, Panel, Text
from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.sentiment.builtin import builtin_reviews
from lrcore.sentiment.splitting import balanced_sample
from lrcore.text.words import Segmenter

Words = list[str]
LONGEST_REVIEW = 100
TRAINING_REVIEWS = 4000
C = 3.0
_SEGMENTER = Segmenter()


class CutReviews(NamedTuple):
    texts: Sequence[str]
    labels: NDArray[np.intp]
    tokens: list[Words]  # with the punctuation
    words: list[Words]


def cut_reviews(texts: Sequence[str], labels: NDArray[np.intp]) -> CutReviews:
    tokens = list(map(_SEGMENTER.cut, texts))
    return CutReviews(texts, labels, tokens, [list(filter(str.isalnum, each)) for each in tokens])


def cut(text: str) -> Words:
    return list(filter(str.isalnum, _SEGMENTER.cut(text)))


@cache
def real_reviews() -> tuple[CutReviews, CutReviews]:
    """Short real reviews to train on, half of each class, and the class set to test on."""
    everything, test = builtin_reviews(), class_set()
    tested = set(test.texts)
    usable = [len(text) <= LONGEST_REVIEW and text not in tested for text in everything.texts]
    short = everything.take(np.flatnonzero(usable))
    training = short.take(
        np.random.default_rng(0).permutation(balanced_sample(short.labels, TRAINING_REVIEWS))
    )
    return cut_reviews(training.texts, training.labels), cut_reviews(test.texts, test.labels)


def word_model(terms: Callable[[Words], Words], most: int | None = None) -> Pipeline:
    """In a pipeline, the vectoriser can learn only from the rows that the model is fitted to."""
    return make_pipeline(
        TfidfVectorizer(analyzer=terms, max_features=most),
        LogisticRegression(C=C, solver="liblinear", dual=True, random_state=0),
    )


def marked(said: NDArray) -> Estimate:
    """The accuracy of these answers to the test reviews."""
    return proportion(np.sum(said == real_reviews()[1].labels), len(said))


def accuracy_bars(scores: Mapping[Text, Estimate], *extras: Mark, first_real: int = 0) -> Panel:
    """Accuracies with their 95% intervals. The last bar stands out.

    The line for guessing holds only for the test reviews, whose bars begin at `first_real`.
    """
    marks: list[Mark] = []
    for row, score in enumerate(scores.values()):
        colour = MODEL if row == len(scores) - 1 else GREY
        marks.append(boxes((0, score.value), (row - 0.35, row + 0.35), colour, fill=0.45))
        marks.append(curve([score.low, score.high], [row, row], colour, width=4))
        marks.append(Label(0.02, row, f"{score.value:.1%}", size=24, anchor="start", bold=True))
    names = rows(list(scores))
    commonest = np.bincount(class_set().labels).max() / len(class_set().labels)
    marks.append(guide([commonest] * 2, [names.low, first_real - 0.6], name=common("always_complaint")))
    return Panel(Axis(0, 1.02, common("accuracy"), "percent"), names, [*marks, *extras])
