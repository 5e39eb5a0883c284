import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.figures.lessons.text import accuracy_bars
from lrcore.i18n import Translator
from lrcore.teaching.lessons import text
from lrcore.teaching.lessons.features import ladder
from lrcore.teaching.lessons.templates import three_scores


@given(st.lists(st.sampled_from(["房间", "不", "满意", "差", "，", " ", "Good", "😀", "龘"]), max_size=12))
def test_the_shown_sum_is_the_models_probability(pieces):
    journey = text.follow("".join(pieces), False)
    assert journey.probability == pytest.approx(text.reader(False).predict_proba([journey.words])[0, 1])


def test_the_scores_are_legible_whatever_is_behind_the_bars():
    bars = accuracy_bars(three_scores(200, 0).accuracies, Translator("en")).data[0]
    assert bars.textfont.color == "white"
    assert not any("rgba" in colour for colour in bars.marker.color)


def test_each_number_is_count_times_rarity_scaled_to_length_one():
    terms = text.follow("很好很好，房间干净", False).terms
    raw = [term.count * term.idf for term in terms]
    length = sum(each**2 for each in raw) ** 0.5
    assert [term.value for term in terms] == pytest.approx([each / length for each in raw])


def test_dropping_one_character_words_hides_a_negation():
    def both(drop):
        return [text.follow(review, drop).probability for review in ("满意", "不满意")]

    assert both(False)[0] > both(False)[1] + 0.1
    assert both(True)[0] == both(True)[1]


def test_no_test_review_is_trained_on():
    training, test = text.real_reviews()
    assert not set(training.reviews.texts) & set(test.reviews.texts)
    assert (len(training.words), len(test.words)) == (text.TRAINING_REVIEWS, text.TEST_REVIEWS)


def test_templates_score_high_and_fail_on_real_reviews():
    scores = three_scores(200, 0)
    repeats, distinct, real = (each.value for each in scores.accuracies.values())
    assert scores.leaked > 0.8
    assert repeats >= 0.95 > distinct > 0.65 > real


def test_more_templates_reach_a_perfect_score_and_nothing_else():
    accuracies = three_scores(800, 0).accuracies
    assert accuracies["repeats"].value == 1
    assert accuracies["real"].value < 0.65


def test_better_features_gain_more_than_chance_would():
    scores = ladder(text.TRAINING_REVIEWS)
    assert scores["tutorial"].value < scores["short"].value < scores["all"].value
    assert scores["default"].low > scores["tutorial"].high
