"""Which texts hold no opinion at all: a second, small logistic regression, beside the starter."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lrcore.corpus.builtin import builtin_files, builtin_reviews, no_opinion_phrases, starter_phrases
from lrcore.corpus.reviews import NO_OPINION, Reviews
from lrcore.sentiment.cache import cached
from lrcore.sentiment.learning import learn
from lrcore.sentiment.model import Model
from lrcore.sentiment.settings import Settings

LONGEST = 60
THRESHOLD = 0.5
SETTINGS = Settings(holdout=0, cs=(10,), folds=3)


def no_opinion(texts: Sequence[str]) -> NDArray[np.bool_]:
    """True for a text that neither praises nor complains: a statement, a question or filler."""
    short = np.flatnonzero(np.fromiter(map(len, texts), np.intp, len(texts)) <= LONGEST)
    found = np.zeros(len(texts), dtype=bool)
    found[short] = opinion_model().guesses([texts[row] for row in short.tolist()])[:, 1] >= THRESHOLD
    return found


def opinion_model() -> Model:
    return cached("opinion", builtin_files(), train_opinion)


def train_opinion() -> Model:
    real = [text for text in builtin_reviews().texts if len(text) <= LONGEST]
    opinions, others = [*real, *starter_phrases().texts], no_opinion_phrases()
    labels = np.repeat([0, 1], [len(opinions), len(others)])
    return learn(Reviews([*opinions, *others], labels, ("opinion", NO_OPINION)), SETTINGS).model
