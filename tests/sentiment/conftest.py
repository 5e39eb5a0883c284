from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from lrcore.sentiment.builtin import builtin_reviews
from lrcore.sentiment.learning import learn
from lrcore.sentiment.memory import overlapping
from lrcore.sentiment.settings import Settings


@pytest.fixture(scope="session")
def reviews():
    whole = builtin_reviews()
    short = np.flatnonzero([len(text) < 80 for text in whole.texts])
    return whole.take(np.random.default_rng(0).choice(short, 2500, replace=False))


@pytest.fixture(scope="session")
def small_starter(reviews):
    """A quick stand-in for the starter, to which `reviews` are new."""
    whole = builtin_reviews()
    others = whole.take(np.flatnonzero(~overlapping(whole.texts, reviews.texts))[1::3])
    return replace(learn(others, Settings(holdout=0, cs=(10,), folds=2)).model, origin="starter")


@pytest.fixture(scope="session")
def trained(reviews, small_starter):
    """pytest keeps only a fixture's latest parameter, and would train all three again for each file."""

    @cache
    def train(kind):
        if kind == "on_starter":
            return learn(reviews, Settings(), small_starter)
        return learn(reviews, Settings(recipe=kind))

    return train


@pytest.fixture(scope="session", params=["default", "classic", "on_starter"])
def training(request, trained):
    return trained(request.param)


@pytest.fixture(scope="session")
def model(training):
    return training.model


@pytest.fixture(scope="session")
def three_classes(reviews):
    """Negative, positive, and anything that speaks of a room."""
    labels = np.where(["房间" in text for text in reviews.texts], 2, reviews.labels)
    return type(reviews)(reviews.texts, labels, ("bad", "good", "room"))
