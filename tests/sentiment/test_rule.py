import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logit, softmax

from lrcore.evaluation.decisions import Decision, shown_probability
from lrcore.i18n import LANGUAGES, Translator
from lrcore.sentiment.card import Card, ClassScore
from lrcore.sentiment.predictions import Predictions
from lrcore.sentiment.rule import NO_VERDICT, ManyClassRule, TwoClassRule

SENTIMENT = ("negative", "positive")


def calibrated(counts, gap):
    """Two classes whose evidence is normal, `gap` standard deviations apart, and true probabilities."""
    labels = np.repeat([0, 1], counts)
    evidence = np.random.default_rng(0).normal(size=len(labels)) + gap * (labels - 0.5)
    p = TwoClassRule().probabilities(gap * evidence[:, None] + logit(labels.mean()))
    return Predictions(SENTIMENT, np.arange(len(labels), dtype=np.uint64), labels, p)


def suited(predictions):
    return TwoClassRule().suited_to(predictions.labels, predictions.probabilities)


@pytest.mark.parametrize("counts", [(2_000, 98_000), (98_000, 2_000)])
def test_a_rare_class_is_marked_to_check_while_verdicts_agree_with_their_probabilities(counts):
    predictions, rare = calibrated(counts, 3), np.argmin(counts)
    rule, p = suited(predictions), predictions.probabilities
    assert (rule.predictions(p) == p.argmax(axis=1)).all()
    assert predictions.metrics(rule).per_class[rare].recall < 0.65
    assert predictions.found(rule)[rare] == pytest.approx(0.8, abs=0.02)
    assert rule.doubtful(p).mean() < 0.03


def test_a_rare_class_among_many_is_marked_too():
    random, labels = np.random.default_rng(0), np.repeat([0, 1, 2], [200, 5000, 5000])
    evidence = random.normal(size=(len(labels), 3)) + 2 * np.eye(3)[labels]
    p = softmax(2 * evidence + np.log([200, 5000, 5000]), axis=1)
    rule = ManyClassRule().suited_to(labels, p)
    assert (rule.predictions(p) == p.argmax(axis=1)).all()
    assert (rule.predictions(p) == 0)[:200].mean() < 0.5
    assert Predictions(("a", "b", "c"), labels, labels, p).found(rule)[0] > 0.72
    assert rule.predictions(np.full((1, 3), np.nan)).tolist() == [NO_VERDICT]


@given(st.floats(0, 1))
def test_a_users_threshold_stays_and_lies_within_the_suggested_band(threshold):
    predictions = calibrated((30, 300), 2)
    decision = (
        TwoClassRule(Decision(threshold)).suited_to(predictions.labels, predictions.probabilities).decision
    )
    assert decision.threshold == threshold
    assert 0 <= decision.doubt_low <= threshold + 1e-4
    assert threshold - 1e-4 <= decision.doubt_high <= 1


def test_precision_and_recall_are_those_of_complaints():
    predictions = calibrated((100, 900), 2)
    metrics = predictions.metrics(TwoClassRule())
    assert (metrics.focus, metrics.recall.value) == (0, metrics.per_class[0].recall)
    missed = predictions.cell(TwoClassRule(), true=0, predicted=1)
    assert len(missed) == metrics.confusion[0, 1] > 0
    assert (np.diff(missed.probabilities[:, 1]) <= 0).all()


@pytest.mark.parametrize(
    ("counts", "gap", "grade"),
    [
        ((1000, 1000), 3.5, "good"),
        ((1000, 1000), 2, "fair"),
        ((200, 9800), 2.5, "screen"),
        ((1000, 1000), 0.5, "weak"),
        ((14, 586), 3, "unknown"),
        ((3, 3), 9, "unknown"),
    ],
)
def test_grades(counts, gap, grade):
    predictions = calibrated(counts, gap)
    card = Card(0, 1, 0, True).measured(predictions, suited(predictions))
    assert card.grade == grade
    assert all(Translator(lang).message(card.advice) for lang in LANGUAGES)


def test_a_model_whose_alarms_are_a_third_false_is_not_one_to_rely_on():
    scores = ClassScore(0.65, 0.9, 0.75, 100), ClassScore(0.99, 0.95, 0.97, 900)
    assert Card(0, 1, 0, True, per_class=scores).grade == "fair"


@pytest.mark.parametrize(
    ("rule", "figures"),
    [
        (TwoClassRule(), ["50%"]),
        (TwoClassRule(Decision(0.8, 0.25, 0.995)), ["80%", "25%", "99.5%"]),
        (ManyClassRule(sure=0.6), ["60%"]),
        (ManyClassRule(sure=0.6, alerts=(1, 0.125, 1)), ["60%", "12.5%"]),
        (ManyClassRule(sure=0.6, factors=(1, 2.5, 1)), ["60%", "2.5"]),
    ],
)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_rule_states_its_numbers(rule, figures, lang):
    classes = SENTIMENT if isinstance(rule, TwoClassRule) else ("negative", "neutral", "positive")
    sentence = Translator(lang).message(rule.statement(classes))
    assert all(figure in sentence for figure in figures)


def test_no_probability_is_shown_as_certain():
    shown = [shown_probability(p) for p in (0, 0.001, 0.1234, 0.999, 0.9996)]
    assert shown == ["< 0.1%", "0.1%", "12.3%", "99.9%", "> 99.9%"]
    assert shown_probability(0.996, decimals=0) == "> 99%"
