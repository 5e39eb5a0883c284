from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from lrcore.sentiment import training as entry
from lrcore.sentiment.builtin import builtin_reviews
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.learning import learn
from lrcore.sentiment.memory import overlapping, recognised, text_hashes
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.scorer import weighted_sum
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.storage import model_bytes, read_model
from lrcore.sentiment.teaching import teach
from lrcore.sentiment.training import refit, train

QUICK = Settings(cs=(1, 10), folds=3)


def accuracy(model, reviews):
    return (model.guesses(reviews.texts).argmax(axis=1) == reviews.labels).mean()


@pytest.fixture(scope="module")
def shop():
    frame = pd.read_csv(SAMPLE_SHOP).dropna(subset="评价内容").query("评分 != 3").head(600)
    return Reviews(frame["评价内容"].tolist(), (frame["评分"] > 3).to_numpy(np.intp))


def test_a_hundred_reviews_keep_the_starters_accuracy_and_many_add_to_it(reviews, small_starter):
    few, many, test = (reviews.take(np.arange(*ends)) for ends in ((100,), (1500,), (1500, 2500)))
    untrained = accuracy(small_starter, test)
    assert accuracy(learn(few, QUICK).model, test) < untrained - 0.05
    assert accuracy(learn(few, QUICK, small_starter).model, test) > untrained - 0.01
    assert accuracy(learn(many, QUICK, small_starter).model, test) > untrained + 0.005


def test_a_starter_that_is_wrong_about_these_labels_is_dropped(reviews, small_starter):
    model = learn(replace(reviews, labels=1 - reviews.labels), QUICK, small_starter).model
    assert (model.origin, len(model.scorer.parts)) == ("alone", 1)
    assert model.card.accuracy.value > 0.7


@pytest.mark.parametrize("since", ["", " 追评：又用了几天。"])
def test_what_the_starter_memorised_is_in_no_choice_and_no_figure(reviews, since):
    long = reviews.take(np.flatnonzero([len(text) > 30 for text in reviews.texts])[:1200])
    noise = replace(long, labels=np.random.default_rng(0).integers(2, size=len(long)))
    memoriser = learn(noise.take(np.arange(500)), Settings(cs=(1000,), folds=2)).model
    assert accuracy(memoriser, noise.take(np.arange(500))) > 0.95

    training = learn(replace(noise, texts=[text + since for text in noise.texts]), QUICK, memoriser)
    evaluation = training.evaluation
    assert evaluation.starter_learned[:500].mean() > 0.99
    assert len(evaluation.predictions(evaluation.best)) < 705
    assert max(evaluation.starter_f1, *(each.f1 for each in evaluation.candidates)) < 0.57
    assert training.model.card.accuracy.low < 0.52


def test_a_small_file_that_the_starter_knows_is_learned_alone_and_tested_whole(reviews):
    training = train(reviews.take(np.arange(300)), QUICK)
    assert (training.model.origin, training.evaluation.starter_f1) == ("alone", None)
    assert len(training.evaluation.predictions(training.evaluation.best)) == 300


def test_a_large_file_that_the_starter_knows_gets_one_that_does_not(reviews, small_starter, monkeypatch):
    monkeypatch.setattr(entry, "_WORTH_ANOTHER_STARTER", 300)
    monkeypatch.setattr(entry, "train_starter", lambda progress, without: small_starter)
    few = reviews.take(np.arange(300))
    training = train(few, QUICK)
    assert (training.model.origin, training.evaluation.starter_learned.any()) == ("on_starter", False)
    again = refit(few, training.evaluation, training.evaluation.best)
    assert model_bytes(again) == model_bytes(training.model)


def test_the_default_builds_on_the_starter_and_the_file_needs_nothing_else(shop):
    training = train(shop, QUICK)
    model = read_model(model_bytes(training.model))
    assert (model.origin, model.is_starter, starter_model().is_starter) == ("on_starter", False, True)
    assert model.has_learned([shop.texts[0], builtin_reviews().texts[0], "从没见过"]).tolist() == [1, 1, 0]
    assert explain(model, "酒店隔音太差").verdict == 0
    assert train(shop, replace(QUICK, use_starter=False)).model.origin == "alone"

    evaluation = training.evaluation
    assert model_bytes(refit(shop, evaluation, evaluation.best)) == model_bytes(model)
    (other,) = set(evaluation.candidates) - {evaluation.best}
    assert refit(shop, evaluation, other).card == evaluation.card(other, evaluation.suggested_rule(other))


def test_the_final_model_scores_new_reviews_as_the_evaluation_said(reviews, small_starter):
    rare = np.flatnonzero((reviews.labels == 1) | (np.arange(len(reviews)) % 5 == 0))
    learned, new = reviews.take(rare[:1000]), reviews.take(rare[1000:])
    model = learn(learned, QUICK, replace(small_starter, prior=(0.2, 0.8))).model
    assert model.guesses(new.texts)[:, 1].mean() == pytest.approx(new.labels.mean(), abs=0.03)


def test_a_weighted_sum_is_exact(reviews, small_starter):
    scorers = [learn(reviews.take(np.arange(200)), QUICK).model.scorer, small_starter.scorer]
    one, other = (scorer.scores(reviews.texts)[0] for scorer in scorers)
    together = weighted_sum(scorers, [0.7, 0.4], np.array([-1.5])).scores(reviews.texts)[0]
    np.testing.assert_allclose(together, 0.7 * one + 0.4 * other - 1.5, atol=1e-5)


def test_passages_are_recognised_within_a_text_and_never_across_two():
    text = "这家酒店的位置很好，离地铁站只有五分钟。"
    asked = [f"早餐一般。{text}下次再来", "好！", "好的", "", text[:7], text[7:], text[3:]]
    assert recognised(text_hashes([text, "好"]), asked).tolist() == [True, True] + [False] * 5
    assert overlapping([text, "好", "差"], [text[3:], "好"]).tolist() == [True, True, False]


def test_an_english_passage_is_a_sentence_and_not_three_words():
    text = "Good value for money, and the staff at the front desk could not have been kinder"
    asked = [f"Update: {text}. Still true", "Not good value for money at all", "好" * 20]
    assert recognised(text_hashes([text, "good value for money"]), asked).tolist() == [True, False, False]
    assert overlapping(asked, [text]).tolist() == [True, False, False]


def test_the_curve_of_learned_reviews_rises_with_c_where_complaints_are_rare(reviews, small_starter):
    rare = np.r_[np.flatnonzero(reviews.labels == 0)[:15], np.flatnonzero(reviews.labels == 1)[:700]]
    curve = [
        each.training_f1
        for each in learn(reviews.take(rare), Settings(), small_starter).evaluation.candidates
    ]
    assert curve == sorted(curve)
    assert curve[-1] > 0.99


@pytest.mark.parametrize(("count", "only"), [(1, 0), (1, 1), (5, 0), (20, 1), (20, None), (100, None)])
def test_a_few_answers_teach_without_harm(reviews, small_starter, count, only):
    rows = np.arange(1000) if only is None else np.flatnonzero(reviews.labels == only)
    answers, test = reviews.take(rows[:count]), reviews.take(np.arange(1000, 2500))
    taught = read_model(model_bytes(teach(small_starter, answers)))
    before, after = (
        model.guesses(answers.texts)[range(count), answers.labels] for model in (small_starter, taught)
    )
    assert after.mean() > before.mean()
    assert accuracy(taught, test) > accuracy(small_starter, test) - 0.01
    assert (taught.is_starter, taught.card.answers) == (True, count)
    assert taught.has_learned(answers.texts).all()
    explanation = explain(taught, answers.texts[0])
    pushes = sum(piece.push for piece in explanation.pieces)
    assert pushes + explanation.intercept == pytest.approx(explanation.score)


def test_answers_of_one_class_move_the_prior_as_far_as_the_scores(reviews, small_starter):
    praise = reviews.take(np.flatnonzero(reviews.labels == 1))
    taught, new = teach(small_starter, praise.take(np.arange(200))), praise.texts[200:]
    rise = (taught.scorer.scores(new)[0] - small_starter.scorer.scores(new)[0]).mean()
    odds = [model.prior[1] / model.prior[0] for model in (small_starter, taught)]
    assert rise > 0.3
    assert np.log(odds[1] / odds[0]) == pytest.approx(rise, rel=0.15)


def test_answers_are_matched_to_classes_by_name(three_classes):
    model = learn(replace(three_classes, classes=("positive", "negative", "room")), QUICK).model
    taught = teach(model, Reviews(["封面有折痕"], np.array([0])))
    assert taught.guesses(["封面有折痕"])[0, 1] > model.guesses(["封面有折痕"])[0, 1] + 0.05
    useless = [Reviews([], np.zeros(0, int)), Reviews(["好"], np.array([0]), ("a", "b"))]
    assert all(teach(model, answers) is model for answers in useless)
