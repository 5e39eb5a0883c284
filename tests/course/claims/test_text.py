import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.course import reviews
from lrcore.course.class_set import class_set
from lrcore.course.lessons import (
    text,
)
from tests.course.claims.reading import accuracies, number


def chance(review, drop=False):
    return number(*text.journey(review, drop).formulas[-1].values)


def test_journey_answer(topic):
    assert chance("不满意") < 0.35 < 0.8 < chance("满意")
    assert number(*topic.answered().formulas[-1].values) == chance("满意", drop=True) > 0.5


def test_mirage_answer(topic):
    (repeats, distinct, real), many = accuracies(topic.asked()), accuracies(topic.answered())
    assert topic.before()["leaked"] > 0.8
    assert many[0] == 1 > repeats >= 0.95 > distinct > real
    topic.says(f"{real:.0%}", f"{many[2]:.0%}")
    assert real - np.mean(class_set().labels == 0) < 0.08
    assert topic.after()["unreadable"] == topic.before()["unreadable"]


def test_features_answer(topic):
    many, few = accuracies(topic.asked()), accuracies(topic.answered())
    assert many == sorted(many)
    assert few[-1] == pytest.approx(many[0], abs=0.02)
    assert topic.answered().panels[0].marks[-1].x == pytest.approx(many[0], abs=0.001)
    topic.says(f"{topic.topic.defaults['reviews']:,}")


def test_mistakes_are_counted_on_the_class_set_which_is_never_trained_on():
    training, test = reviews.real_reviews()
    assert (test.texts, test.labels.tolist()) == (class_set().texts, class_set().labels.tolist())
    assert not set(training.texts) & set(test.texts)
    assert len(training.words) == 2 * training.labels.sum() == reviews.TRAINING_REVIEWS


@given(st.lists(st.sampled_from(["房间", "不", "满意", "差", "，", " ", "Good", "😀", "龘"]), max_size=12))
def test_the_shown_sum_is_the_models_probability(pieces):
    review = "干净，" + "".join(pieces)
    expected = text.reader(False).predict_proba([reviews.cut(review)])[0, 1]
    assert chance(review) == pytest.approx(expected, abs=5e-4)


def test_each_number_is_count_times_rarity_scaled_to_length_one():
    terms = text.known_terms(reviews.cut("很好很好，房间不干净"), False)
    raw = np.array([term.times * term.idf for term in terms])
    assert [term.value for term in terms] == pytest.approx(raw / np.linalg.norm(raw))


@pytest.mark.parametrize("review", ["", "龘靐 ![](xyzzy)"])
def test_a_review_without_a_known_word_gets_no_verdict(review):
    scene = text.journey(review, False)
    assert (scene.panels, scene.result.code) == ((), "lesson_text.unknown")
