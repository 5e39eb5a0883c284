"""A review's way from words to a probability, in a small model of its own that waits for no other."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from lrcore.corpus.builtin import builtin_reviews, starter_phrases
from lrcore.corpus.reviews import Reviews
from lrcore.corpus.splitting import balanced_sample
from lrcore.numerics.links import sigmoid
from lrcore.text.words import Segmenter

Words = list[str]
LONGEST_REVIEW = 100
TRAINING_REVIEWS = 4000
TEST_REVIEWS = 2000
C = 3.0
_SEGMENTER = Segmenter()


@dataclass(frozen=True, eq=False)
class CutReviews:
    reviews: Reviews
    words: list[Words]


@dataclass(frozen=True)
class Term:
    word: str
    count: int
    idf: float
    value: float  # TF-IDF, with the review scaled to length 1
    weight: float

    @property
    def push(self) -> float:
        return self.value * self.weight


@dataclass(frozen=True)
class Journey:
    words: Words
    terms: list[Term]  # the words that the model knows, once each
    intercept: float

    @property
    def score(self) -> float:
        return self.intercept + sum(term.push for term in self.terms)

    @property
    def probability(self) -> float:
        return float(sigmoid(self.score))


def cut(texts: Sequence[str]) -> list[Words]:
    return [[word for word in _SEGMENTER.cut(text) if word.isalnum()] for text in texts]


def long_words(words: Words) -> Words:
    """What is left by scikit-learn's default token pattern."""
    return [word for word in words if len(word) > 1]


def word_model(terms: Callable[[Words], Words], most: int | None = None) -> Pipeline:
    """In a pipeline, the vectoriser can learn only from the rows that the model is fitted to."""
    return make_pipeline(
        TfidfVectorizer(analyzer=terms, max_features=most),
        LogisticRegression(C=C, solver="liblinear", dual=True, random_state=0),
    )


def tutorial_model() -> Pipeline:
    return word_model(long_words, 500)


@cache
def real_reviews() -> tuple[CutReviews, CutReviews]:
    """Short real reviews, half of each class: some to train on, and others to test."""
    everything = builtin_reviews()
    short = everything.take(np.flatnonzero([len(text) <= LONGEST_REVIEW for text in everything.texts]))
    rows = np.random.default_rng(0).permutation(
        balanced_sample(short.labels, TRAINING_REVIEWS + TEST_REVIEWS)
    )
    training, test = short.take(rows[:TRAINING_REVIEWS]), short.take(rows[TRAINING_REVIEWS:])
    return CutReviews(training, cut(training.texts)), CutReviews(test, cut(test.texts))


@cache
def reader(drop_short_words: bool) -> Pipeline:
    """The starter phrases teach it the few words that people type into a box."""
    real, phrases = real_reviews()[0], starter_phrases()
    labels = np.append(real.reviews.labels, phrases.labels)
    return word_model(long_words if drop_short_words else list).fit(real.words + cut(phrases.texts), labels)


def follow(text: str, drop_short_words: bool) -> Journey:
    vectoriser, model = reader(drop_short_words)
    words = cut([text])[0]
    values, columns, idf = vectoriser.transform([words]), vectoriser.vocabulary_, vectoriser.idf_
    terms = [
        Term(word, count, idf[column], values[0, column], model.coef_[0, column])
        for word, count in Counter(words).items()
        if (column := columns.get(word)) is not None
    ]
    return Journey(words, terms, float(model.intercept_[0]))
