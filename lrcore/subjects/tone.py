"""Logistic regression that tells whether a clause complains, praises or does neither."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from lrcore.corpus.builtin import starter_phrases
from lrcore.sentiment.terms import Recipe, Terms
from lrcore.sentiment.vocabulary import Vocabulary, learn_vocabulary

COMPLAINT, PRAISE, NEITHER = TONES = ("complaint", "praise", "neither")


def tone_probabilities(terms: Terms) -> NDArray[np.float64]:
    vocabulary, weights = _model()
    scores = vocabulary.count(terms, vocabulary.columns(terms)) @ weights
    odds = np.exp(np.column_stack([-scores, scores, np.full(len(scores), 1.5)]).clip(-30, 30))
    return odds / odds.sum(axis=1, keepdims=True)


@cache
def _model() -> tuple[Vocabulary, NDArray[np.float64]]:
    from sklearn.linear_model import LogisticRegression

    phrases = starter_phrases()
    vocabulary, counts = learn_vocabulary(phrases.texts, Recipe(), (), 100_000)
    return vocabulary, LogisticRegression(fit_intercept=False).fit(counts, phrases.labels).coef_[0]
