import pytest

from lrcore.corpus.builtin import builtin_reviews, starter_phrases
from lrcore.sentiment import starter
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
