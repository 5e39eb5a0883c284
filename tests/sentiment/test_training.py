import itertools
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.evaluation.curves import calibration
from lrcore.messages import InputError
from lrcore.sentiment import ridge
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.learning import learn
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.settings import Settings
from lrcore.text.folding import fingerprints

QUICK = Settings(cs=(1, 10), folds=3)


def test_the_model_beats_guessing_and_is_calibrated(training):
    evaluation = training.evaluation
    metrics = evaluation.test(evaluation.best).metrics(training.model.rule)
    assert training.model.card.accuracy == metrics.accuracy
    assert metrics.accuracy.low > metrics.baseline + 0.15
    unseen = evaluation.predictions(evaluation.best)
    assert calibration(unseen.labels, unseen.probabilities[:, 1]).error < 0.04
    assert training.model.prior[1] == pytest.approx(unseen.probabilities[:, 1].mean(), abs=0.02)


def test_the_curve_shows_too_little_and_too_much_learning(training):
    least, *_, most = training.evaluation.candidates
    best = training.evaluation.best
    assert least.c < best.c < most.c
    assert least.f1 < best.f1
    assert least.alone_f1 < best.alone_f1 - 0.01
    assert most.training_f1 > most.f1 + 0.1


def test_shuffled_labels_score_at_chance(reviews):
    training = learn(
        replace(reviews, labels=np.random.default_rng(0).permutation(reviews.labels)), Settings()
    )
    assert training.model.card.accuracy.low < 0.52
    assert max(candidate.f1 for candidate in training.evaluation.candidates) < 0.54
    assert training.model.card.grade == "weak"


def test_held_out_labels_change_no_choice_and_no_score(reviews, small_starter):
    first = learn(reviews, QUICK, small_starter)
    held = first.evaluation.held_out
    second = learn(replace(reviews, labels=reviews.labels ^ held), QUICK, small_starter)
    assert second.model.rule == first.model.rule
    assert second.model.card.accuracy.value == pytest.approx(1 - first.model.card.accuracy.value)
    for one, other in zip(first.evaluation.candidates, second.evaluation.candidates, strict=True):
        assert (one.fold_f1, one.calibration) == (other.fold_f1, other.calibration)
        np.testing.assert_array_equal(one.scores, other.scores)


def test_the_held_out_reviews_are_learned_after_the_test(reviews, training):
    model, held = training.model, reviews.take(np.flatnonzero(training.evaluation.held_out))
    assert model.card.rows == len(reviews)
    assert model.has_learned(held.texts).all()
    assert (model.guesses(held.texts).argmax(axis=1) == held.labels).mean() > model.card.accuracy.high + 0.03


def test_near_repeats_never_lie_on_both_sides(reviews):
    few = reviews.take(np.arange(300))
    respelled = [" ".join(text.replace("，", "！")) + "。" for text in few.texts]
    evaluation = learn(Reviews([*few.texts, *respelled], np.tile(few.labels, 2)), QUICK).evaluation
    assert evaluation.fingerprints.tolist() == fingerprints(few.texts).tolist()


def test_the_choice_is_the_best_calibrated_within_noise(training):
    def candidate(f1, log_loss):
        return replace(training.evaluation.best, fold_f1=(f1 - 0.01, f1 + 0.01), log_loss=log_loss)

    far, near, highest = candidate(0.88, 0.1), candidate(0.895, 0.2), candidate(0.9, 0.3)
    assert replace(training.evaluation, candidates=(far, near, highest)).best is near


def test_without_a_holdout_every_row_is_cross_validated(reviews):
    training = learn(reviews, replace(QUICK, holdout=0))
    card = training.model.card
    assert (card.rows, card.tested, card.held_out) == (len(reviews), len(reviews), False)
    assert card.accuracy.value == pytest.approx(training.evaluation.best.f1, abs=0.01)


@pytest.mark.parametrize("penalty", ["l1", "elastic"])
def test_l1_drops_most_terms(reviews, penalty):
    model = learn(reviews, replace(QUICK, penalty=penalty, cs=(1, 3))).model
    (part,) = model.scorer.parts
    assert (part.weights[part.sizes > 0] == 0).mean() > 0.7
    assert model.card.accuracy.value > 0.7


def test_the_search_tries_every_penalty(reviews):
    evaluation = learn(reviews.take(np.arange(400)), replace(QUICK, penalty="search")).evaluation
    assert {(each.c, each.l1_ratio) for each in evaluation.candidates} == {
        *itertools.product((1, 10), (0, 0.5, 1))
    }
    assert evaluation.candidate(1, 0).training_f1 > evaluation.candidate(1, 1).training_f1 + 0.1


@pytest.mark.parametrize(
    "options", [{}, {"one_vs_rest": True}, {"balance_classes": True, "recipe": "classic"}]
)
def test_three_classes(three_classes, options):
    training = learn(three_classes, replace(QUICK, **options))
    test = training.evaluation.test(training.evaluation.best)
    np.testing.assert_allclose(test.probabilities.sum(axis=1), 1)
    assert test.metrics(training.model.rule).macro_f1 > 0.75
    shares = (
        np.full(3, 1 / 3) if "balance_classes" in options else three_classes.counts() / len(three_classes)
    )
    np.testing.assert_allclose(training.model.prior, shares, atol=0.02)
    explanation = explain(training.model, "房间很大")
    assert explanation.verdict == 2
    pushes = sum(piece.push for piece in explanation.pieces)
    assert pushes + explanation.intercept == pytest.approx(explanation.score)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, RuntimeError])
@pytest.mark.parametrize("during", ["training.fitting", "training.refitting"])
def test_a_stop_ends_fits_that_would_never_end(reviews, monkeypatch, stop, during):
    threads, heard = threading.active_count(), []

    def progress(share, doing):
        assert threading.current_thread() is threading.main_thread()
        heard.append(doing.code)
        if heard.count(during) == 2:
            raise stop

    step = ridge._Search.step
    endless = lambda: during == "training.fitting" or during in heard  # noqa: E731
    monkeypatch.setattr(ridge._Search, "step", lambda search, c: 1.0 if endless() else step(search, c))
    monkeypatch.setattr(ridge, "_MOST_STEPS", 10**8)
    with pytest.raises(stop):
        learn(reviews.take(np.arange(200)), QUICK, None, progress)
    assert threading.active_count() == threads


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
    model = learn(Reviews(texts, np.repeat(list(ways.values()), 24)), Settings(recipe=recipe)).model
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
        learn(Reviews(texts, np.array(labels)), QUICK)


@given(st.lists(st.text("好差不很，a ", max_size=6), min_size=12, max_size=30, unique=True))
def test_any_small_file_trains_or_is_refused(texts):
    try:
        model = learn(Reviews(texts, np.arange(len(texts)) % 2), QUICK).model
    except InputError:
        return
    assert np.isfinite(model.guesses(texts)).all()


@pytest.mark.parametrize("cs", [(), (1, 0), (np.inf,), (np.nan,)])
def test_impossible_values_of_c_are_refused(cs):
    with pytest.raises(InputError, match="bad_cs"):
        Settings(cs=cs)
