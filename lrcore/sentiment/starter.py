"""The starter model: trained on first use from the built-in reviews and phrases, then kept in the cache."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from lrcore.corpus.builtin import builtin_files, builtin_reviews, starter_phrases
from lrcore.corpus.reviews import NEGATIVE, POSITIVE, Reviews
from lrcore.evaluation.metrics import Metrics
from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.cache import cached
from lrcore.sentiment.model import Model
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import Evidence, Fit, train
from lrcore.text.folding import fingerprints

SETTINGS = Settings(holdout=0, cs=(10,), folds=3)
_FEWEST_UNSEEN = 0.5
_loaded: list[Model] = []


@dataclass(frozen=True)
class Contest:
    """A trained model and the starter, on the same reviews, which neither has learned from."""

    own: Metrics
    starter: Metrics

    @property
    def starter_wins(self) -> bool:
        return mean_recall(self.starter) >= mean_recall(self.own)


def mean_recall(metrics: Metrics) -> float:
    """Complaints count as much as praise, however few they are."""
    return fmean(score.recall for score in metrics.per_class if score.support)


def starter_model(progress: Progress = no_progress) -> Model:
    model = cached("starter", builtin_files(), lambda: train_starter(progress))
    _loaded[:] = [model]
    return model


def is_starter(model: Model) -> bool:
    return model in _loaded


def judge(texts: Sequence[str]) -> NDArray[np.float64]:
    return starter_model().probabilities(texts)[:, 1]


def train_starter(progress: Progress = no_progress, without: Sequence[str] = ()) -> Model:
    """A benchmark passes its test reviews as `without`, so that none of them is learned."""
    real, phrases = builtin_reviews(), starter_phrases()
    both = Reviews([*real.texts, *phrases.texts], np.concatenate([real.labels, phrases.labels]))
    both = both.take(np.flatnonzero(~np.isin(fingerprints(both.texts), fingerprints(without))))
    fit = train(both, SETTINGS, lambda share, _: progress(share, Message("training.starter"))).best
    # The phrases are model-written, so they are left out of the accuracy that the model reports.
    written = set(phrases.texts)
    evidence = fit.test.take(np.flatnonzero([text not in written for text in fit.test.reviews.texts]))
    return replace(fit.model, card=fit.model.card.measured(evidence.metrics(fit.model.rule)))


def contest(fit: Fit) -> Contest | None:
    """None if the classes are not the starter's, or if it has learned from most of the test reviews."""
    if fit.model.classes != (NEGATIVE, POSITIVE):
        return None
    unseen = new_to_starter(fit.test.reviews.texts)
    if unseen.mean() < _FEWEST_UNSEEN:
        return None
    own, starter = fit.test.take(np.flatnonzero(unseen)), starter_model()
    theirs = Evidence(own.reviews, starter.guesses(own.reviews.texts))
    return Contest(own.metrics(fit.model.rule), theirs.metrics(starter.rule))


def new_to_starter(texts: Sequence[str]) -> NDArray[np.bool_]:
    return ~np.isin(fingerprints(texts), _learned())


@cache
def _learned() -> NDArray[np.uint64]:
    return fingerprints([*builtin_reviews().texts, *starter_phrases().texts])
