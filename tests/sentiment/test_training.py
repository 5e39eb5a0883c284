from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.corpus.builtin import builtin_reviews
from lrcore.corpus.reviews import Reviews
from lrcore.corpus.splitting import deal_folds, distinct, hold_out
from lrcore.evaluation.curves import calibration
from lrcore.messages import InputError
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.rule import Rule
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train
from lrcore.sentiment.tuning import choose
from lrcore.text.folding import fingerprints

QUICK = Settings(cs=(1, 10), folds=3)


def test_the_model_beats_guessing_and_is_calibrated(training):
    fit = training.best
    assert fit.metrics.accuracy.low > fit.metrics.baseline + 0.15
    assert calibration(fit.out_of_fold.reviews.labels, fit.out_of_fold.probabilities[:, 1]).error < 0.04


def test_shuffled_labels_score_at_chance(reviews):
    shuffled = replace(reviews, labels=np.random.default_rng(0).permutation(reviews.labels))
    training = train(shuffled)
    assert training.best.metrics.accuracy.low < training.best.metrics.baseline
    assert max(candidate.f1 for candidate in training.candidates) < 0.54
    assert training.best.grade == "weak"


def test_held_out_rows_cannot_change_the_model(reviews, training):
    held = hold_out(reviews.labels, 0.2, seed=0)
    texts = [f"极好极好{row}" if held[row] else text for row, text in enumerate(reviews.texts)]
    other = train(replace(reviews, texts=texts), training.settings)
    assert other.model.card.accuracy != training.model.card.accuracy
    assert other.model.rule == training.model.rule
    np.testing.assert_array_equal(other.model.scorer.vocabulary.keys, training.model.scorer.vocabulary.keys)
    np.testing.assert_array_equal(other.model.scorer.weights, training.model.scorer.weights)


def test_near_repeats_never_lie_on_both_sides(reviews):
    few = reviews.take(np.arange(300))
    respelled = [" ".join(text.replace("，", "！")) + "。" for text in few.texts]
    training = train(Reviews([*few.texts, *respelled], np.tile(few.labels, 2)), QUICK)
    prints = fingerprints([*training.learned.texts, *training.held_out.texts])
    assert len(set(prints.tolist())) == len(prints) == 300


def test_a_disputed_text_follows_its_majority_or_goes():
    kept = distinct(Reviews(["好", "好!", "好。", "差", "差 "], np.array([0, 1, 1, 0, 1])))
    assert (kept.texts, kept.labels.tolist()) == (["好!"], [1])


@given(st.lists(st.integers(5, 40), min_size=2, max_size=5), st.floats(0.01, 0.5), st.integers(0, 9))
def test_every_class_is_in_every_part(sizes, share, seed):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    held = hold_out(labels, share, seed)
    folds = deal_folds(labels[~held], 5, seed)
    assert folds.max() >= 2
    for part in (labels[held], *(labels[~held][folds == fold] for fold in set(folds))):
        assert set(part) == set(labels)


def test_the_choice_is_the_best_calibrated_within_noise(training):
    def candidate(f1, log_loss):
        return replace(training.candidates[0], fold_f1=f1 + np.array([-0.01, 0.01]), log_loss=log_loss)

    far, near, best = candidate(0.88, 0.1), candidate(0.895, 0.2), candidate(0.9, 0.3)
    assert choose((far, near, best)) is near


def test_without_a_holdout_every_row_is_learned_and_cross_validated(reviews):
    training = train(reviews, replace(QUICK, holdout=0))
    assert (training.model.card.rows, training.model.card.held_out) == (len(reviews), False)
    assert training.best.metrics.accuracy.value == pytest.approx(training.best.candidate.f1, abs=0.01)


@pytest.mark.parametrize(("gap", "found", "false_alarms"), [(3.0, 0.8, 0.015), (1.0, 0.26, 0.05)])
def test_a_rare_class_is_favoured_until_found_or_until_false_alarms_mount(gap, found, false_alarms):
    labels = np.repeat([0, 1], [2_000, 98_000])
    evidence = np.random.default_rng(0).normal(size=len(labels)) + gap * labels
    p = Rule().probabilities(evidence[:, None] + 4)
    flagged = Rule().suited_to(labels, p).predictions(p) == 0
    assert flagged[labels == 0].mean() == pytest.approx(found, abs=0.03)
    assert flagged[labels == 1].mean() == pytest.approx(false_alarms, abs=0.005)


def test_complaints_are_found_when_they_are_two_in_a_hundred():
    whole = builtin_reviews()
    negative, positive = (
        np.random.default_rng(0).permutation(np.flatnonzero(whole.labels == k)) for k in (0, 1)
    )
    fit = train(whole.take(np.r_[negative[:100], positive[:4900]]), Settings(folds=3)).best
    model = fit.model
    assert fit.candidate.f1 == pytest.approx(fit.out_of_fold.metrics(model.rule).macro_f1, abs=0.01)
    p = model.guesses(whole.take(np.r_[negative[100:1100], positive[4900:5900]]).texts)
    flagged = model.rule.predictions(p) == 0
    assert flagged[:1000].mean() > 0.3
    assert flagged[1000:].mean() < 0.08


@pytest.mark.parametrize("penalty", ["l1", "elastic"])
def test_l1_drops_most_terms(reviews, penalty):
    fit = train(reviews, replace(QUICK, penalty=penalty, cs=(1, 3))).best
    assert (fit.candidate.weights == 0).mean() > 0.7
    assert fit.metrics.accuracy.value > 0.7


def test_the_search_tries_every_penalty(reviews):
    training = train(reviews.take(np.arange(400)), replace(QUICK, penalty="search"))
    assert {each.l1_ratio for each in training.candidates} == {0, 0.5, 1}


@pytest.mark.parametrize(
    "options", [{}, {"one_vs_rest": True}, {"balance_classes": True, "recipe": "classic"}]
)
def test_three_classes(three_classes, options):
    fit = train(three_classes, replace(QUICK, **options)).best
    np.testing.assert_allclose(fit.test.probabilities.sum(axis=1), 1)
    assert fit.metrics.macro_f1 > 0.75
    explanation = explain(fit.model, "房间很大")
    assert explanation.verdict == 2
    assert sum(piece.push for piece in explanation.pieces) + explanation.intercept == pytest.approx(
        explanation.score
    )


@pytest.mark.parametrize("recipe", ["default", "classic"])
def test_english_trains_and_explains_in_words(recipe):
    things = ("phone", "shirt", "hotel", "book", "café", "lamp", "desk", "bag")
    ways = {
        "is great": 1,
        "works well": 1,
        "is lovely": 1,
        "is awful": 0,
        "broke quickly": 0,
        "isn't great": 0,
    }
    texts = [f"{who} {thing} {way}" for way in ways for thing in things for who in ("The", "My", "This")]
    model = train(Reviews(texts, np.repeat(list(ways.values()), 24)), Settings(recipe=recipe)).model
    explanation = explain(model, "Our CAFÉ isn't great")
    assert [piece.text for piece in explanation.pieces] == ["Our", " ", "CAFÉ", " ", "isn't great"]
    assert (explanation.verdict, explain(model, "LOVELY!").verdict) == (0, 1)


@pytest.mark.parametrize(
    ("texts", "labels", "code"),
    [
        ([f"好{n}" for n in range(20)], [1] * 20, "training.too_few"),
        (["好", "差"] * 10, [1, 0] * 10, "training.too_few"),
        ([chr(0x4E10 + n) for n in range(20)], [1, 0] * 10, "training.nothing_in_common"),
    ],
)
def test_what_is_missing_is_named(texts, labels, code):
    with pytest.raises(InputError, match=code):
        train(Reviews(texts, np.array(labels)))


@given(st.lists(st.text("好差不很，a ", max_size=6), min_size=12, max_size=30, unique=True))
def test_any_small_file_trains_or_is_refused(texts):
    try:
        model = train(Reviews(texts, np.arange(len(texts)) % 2), QUICK).model
    except InputError:
        return
    assert np.isfinite(model.guesses(texts)).all()
