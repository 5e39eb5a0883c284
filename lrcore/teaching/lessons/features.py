"""What better features gain on real reviews, one change at a time."""

from functools import cache
from itertools import pairwise

import numpy as np

from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train
from lrcore.teaching.lessons.text import Words, real_reviews, tutorial_model, word_model


def with_pairs(words: Words) -> Words:
    return words + [" ".join(pair) for pair in pairwise(words)]


@cache
def ladder(count: int) -> dict[str, Estimate]:
    """Each recipe's accuracy on the same test reviews, after learning from the same `count` others."""
    training, test = real_reviews()
    learned = training.reviews.take(np.arange(count))
    models = {
        "tutorial": tutorial_model(),
        "short": word_model(list, 500),
        "all": word_model(list),
        "pairs": word_model(with_pairs),
    }
    answers = {
        name: model.fit(training.words[:count], learned.labels).predict(test.words)
        for name, model in models.items()
    }
    default = train(learned, Settings(holdout=0, cs=(1, 10, 100), folds=3, use_starter=False)).model
    answers["default"] = default.guesses(test.reviews.texts).argmax(axis=1)
    return {
        name: proportion(np.sum(said == test.reviews.labels), len(said)) for name, said in answers.items()
    }
