import numpy as np
import pytest

from lrcore.corpus.builtin import builtin_reviews, starter_phrases
from lrcore.corpus.reviews import Reviews
from lrcore.sentiment import starter
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train
from lrcore.text.folding import fingerprints


@pytest.mark.parametrize(
    ("praise", "complaint"),
    [
        ("满意", "不满意"),
        ("不卡顿", "卡顿"),
        ("没让我失望", "让我失望"),
        ("没有异味", "有异味"),
        ("good", "not good"),
    ],
)
def test_negation_turns_the_verdict(praise, complaint):
    high, low = starter.judge([praise, complaint])
    assert low < 0.5 < high


def test_the_builtin_reviews_are_distinct():
    reviews = builtin_reviews()
    assert len(set(fingerprints(reviews.texts).tolist())) == len(reviews) > 17_000


def test_phrases_are_balanced_and_left_out_of_the_reported_accuracy():
    assert 0.45 < starter_phrases().labels.mean() < 0.55
    accuracy = starter.starter_model().card.accuracy
    rows_behind_it = accuracy.value * (1 - accuracy.value) * (2 * 1.96 / (accuracy.high - accuracy.low)) ** 2
    assert rows_behind_it == pytest.approx(len(builtin_reviews()), rel=0.01)


def test_the_starter_wins_on_a_small_file_and_is_not_tested_on_its_own_reviews(reviews):
    few = reviews.take(np.arange(150))
    assert starter.contest(train(few, Settings(cs=(10,))).best) is None
    disguised = Reviews([f"{text}嗯" for text in few.texts], few.labels)
    assert starter.contest(train(disguised, Settings(cs=(10,))).best).starter_wins
