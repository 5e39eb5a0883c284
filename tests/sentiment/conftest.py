import numpy as np
import pytest

from lrcore.corpus.builtin import builtin_reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train


@pytest.fixture(scope="session")
def reviews():
    whole = builtin_reviews()
    short = np.flatnonzero([len(text) < 80 for text in whole.texts])
    return whole.take(np.random.default_rng(0).choice(short, 2500, replace=False))


@pytest.fixture(scope="session", params=["default", "classic"])
def training(request, reviews):
    return train(reviews, Settings(recipe=request.param))


@pytest.fixture(scope="session")
def model(training):
    return training.model


@pytest.fixture(scope="session")
def three_classes(reviews):
    """Negative, positive, and anything that speaks of a room."""
    labels = np.where(["房间" in text for text in reviews.texts], 2, reviews.labels)
    return type(reviews)(reviews.texts, labels, ("bad", "good", "room"))
