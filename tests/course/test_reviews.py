"""The topics that learn from real reviews."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.course import reviews
from lrcore.course.lessons import beyond, decisions, regularisation, text
from lrcore.messages import InputError


def chance(review, drop=False):
    return float(text.journey(review, drop).formulas[-1].values[0])


def accuracies(scene):
    return [float(mark.text[:-1]) / 100 for mark in scene.panels[0].marks if hasattr(mark, "text")]


def test_no_test_review_is_trained_on():
    training, test = reviews.real_reviews()
    assert not set(training.texts) & set(test.texts)
    assert (len(training.words), len(test.words)) == (reviews.TRAINING_REVIEWS, reviews.TEST_REVIEWS)


@given(st.lists(st.sampled_from(["房间", "不", "满意", "差", "，", " ", "Good", "😀", "龘"]), max_size=12))
def test_the_shown_sum_is_the_models_probability(pieces):
    review = "干净，" + "".join(pieces)
    expected = text.reader(False).predict_proba([reviews.cut(review)])[0, 1]
    assert chance(review) == pytest.approx(expected, abs=5e-4)


def test_each_number_is_count_times_rarity_scaled_to_length_one():
    terms = text.known_terms(reviews.cut("很好很好，房间不干净"), False)
    raw = np.array([term.times * term.idf for term in terms])
    assert [term.value for term in terms] == pytest.approx(raw / np.linalg.norm(raw))


def test_not_satisfied_is_a_complaint_until_one_character_words_are_dropped():
    assert chance("不满意") < 0.35 < 0.8 < chance("满意")
    assert chance("不满意", drop=True) == chance("满意", drop=True) > 0.5


@pytest.mark.parametrize("review", ["", "龘靐 ![](xyzzy)"])
def test_a_review_without_a_known_word_gets_no_verdict(review):
    scene = text.journey(review, False)
    assert (scene.panels, scene.result.code) == ((), "lesson_text.unknown")


def test_templates_score_high_and_fail_on_real_reviews():
    few, many = text.mirage(200, 0), text.mirage(800, 0)
    repeats, distinct, real = accuracies(few)
    assert few.result.values["leaked"] > 0.8
    assert repeats >= 0.95 > distinct > 0.65 > real
    assert accuracies(many)[0] == 1
    assert accuracies(many)[2] < 0.65


def test_better_features_gain_as_much_as_sixteen_times_the_reviews():
    few, scores = text.ladder(250), text.ladder(reviews.TRAINING_REVIEWS)
    assert scores["tutorial"].value < scores["short"].value < scores["all"].value
    assert scores["default"].low > scores["tutorial"].high
    assert few["default"].value == pytest.approx(scores["tutorial"].value, abs=0.025)


def test_l1_keeps_a_few_dozen_words_for_about_five_points_and_l2_keeps_all():
    weak, strong, l2 = (
        regularisation.words(*each).result.values for each in ((3.0, False), (0.3, False), (0.3, True))
    )
    assert 24 <= strong["kept"] <= 72 < weak["kept"]
    assert weak["accuracy"] - strong["accuracy"] == pytest.approx(0.05, abs=0.015)
    assert l2["kept"] == l2["count"]


def test_a_lower_threshold_makes_more_mistakes_and_a_smaller_bill():
    usual, lower = (decisions.costs(threshold, 50, 10).result.values for threshold in (0.5, 0.2))
    assert lower["total"] == 50 * lower["missed"] + 10 * lower["alarms"] < usual["total"]
    assert lower["missed"] + lower["alarms"] > usual["missed"] + usual["alarms"]


def test_two_hidden_neurons_solve_xor_from_most_starts_but_not_all():
    scores = [beyond.hidden(seed)[-1].result.values["accuracy"] for seed in (0, 5)]
    assert scores[0] > 0.95 > 0.75 > scores[1]


def test_opposites_are_neighbours():
    assert "小" in beyond.vectors("大").result.values["nearest"]
    with pytest.raises(InputError, match="unknown_word"):
        beyond.vectors("龘")


def test_fifty_numbers_come_within_a_few_points_of_tf_idf():
    scores = beyond.feature_scores(50)
    assert 0 < scores["tfidf"].value - scores["vectors"].value < 0.05


def test_at_temperature_one_the_next_word_has_its_share_of_the_counts():
    pairs = [pair for tokens in reviews.real_reviews()[0].tokens for pair in pairwise(tokens)]
    after = [second for first, second in pairs if first == "非常" and second.isalnum()]
    cold, usual, hot = (beyond.next_word("非常", each).result.values for each in (0.1, 1.0, 3.0))
    assert usual["p"] == pytest.approx(after.count(usual["word"]) / len(after))
    assert cold["word"] == usual["word"] == hot["word"]
    assert cold["p"] > 0.9 > usual["p"] > hot["p"]


@pytest.mark.parametrize("prompt", ["", "，", "龘"])
def test_a_prompt_that_nothing_follows_is_refused(prompt):
    with pytest.raises(InputError, match="unknown_context"):
        beyond.next_word(prompt, 1.0)
