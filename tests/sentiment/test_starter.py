import pytest

from lrcore.sentiment import starter
from lrcore.sentiment.builtin import builtin_reviews, no_opinion_phrases, starter_phrases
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
    assert starter.starter_model().card.tested == pytest.approx(len(builtin_reviews()) / 10, rel=0.1)


def test_a_benchmark_can_keep_its_reviews_out():
    kept_out = [*builtin_reviews().texts[1000:-1000], starter_phrases().texts[0], no_opinion_phrases()[0]]
    said = set()
    model = starter.train_starter(lambda _, doing: said.add(doing.code), without=kept_out)
    assert said == {"training.another_starter"}
    assert not model.has_learned(kept_out).any()
    assert starter.starter_model().has_learned(kept_out).all()
    assert len(model.scorer.vocabulary.keys) < len(starter.starter_model().scorer.vocabulary.keys) / 1.5
