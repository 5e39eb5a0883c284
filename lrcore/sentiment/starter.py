"""The starter model: trained on first use from the built-in reviews and phrases, then kept in the cache."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lrcore.corpus.builtin import builtin_files, builtin_reviews, starter_phrases
from lrcore.corpus.reviews import Reviews
from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.cache import cached
from lrcore.sentiment.learning import learn
from lrcore.sentiment.model import Model
from lrcore.sentiment.settings import Settings
from lrcore.text.folding import fingerprints

SETTINGS = Settings(holdout=0, cs=(10,), folds=3)


def starter_model(progress: Progress = no_progress) -> Model:
    return cached("starter", builtin_files(), lambda: train_starter(progress))


def judge(texts: Sequence[str]) -> NDArray[np.float64]:
    return starter_model().probabilities(texts)[:, 1]


def train_starter(progress: Progress = no_progress, without: Sequence[str] = ()) -> Model:
    """A benchmark passes its test reviews as `without`, so that none of them is learned."""
    real, phrases = builtin_reviews(), starter_phrases()
    both = Reviews([*real.texts, *phrases.texts], np.concatenate([real.labels, phrases.labels]))
    both = both.take(np.flatnonzero(~np.isin(fingerprints(both.texts), fingerprints(without))))
    training = learn(both, SETTINGS, None, lambda share, _: progress(share, Message("training.starter")))
    model, tested = training.model, training.evaluation.test(training.evaluation.best)
    # The phrases are model-written, so they are left out of the accuracy that the model reports.
    tested = tested.take(~np.isin(tested.fingerprints, fingerprints(phrases.texts)))
    return replace(model, card=model.card.measured(tested, model.rule), origin="starter")
