import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

from lrcore.course.lessons import (
    decisions,
)
from lrcore.messages import Message
from tests.course.claims.reading import labels, number


def test_threshold_answer(topic):
    (tn, fp), (fn, tp) = decisions.exam().counts(topic.topic.answer["threshold"])
    assert tp / (tp + fn) >= 0.99
    topic.says(fp, fp + tn)
    # No threshold reaches that recall with under half of the healthy alarmed.
    every = [decisions.exam().counts(cut) for cut in decisions.THRESHOLD.options]
    assert all(fp > tn for (tn, fp), (fn, tp) in every if tp / (tp + fn) >= 0.99)


def test_rare_answer(topic):
    assert topic.after() == {"accuracy": 0.99, "found": 0, "rare": 10}
    topic.says(0)


def test_costs_answer(topic):
    usual, lower = topic.before(), topic.after()
    assert lower["total"] == 50 * lower["missed"] + 10 * lower["alarms"] < usual["total"]
    assert lower["missed"] + lower["alarms"] > usual["missed"] + usual["alarms"]
    scene = topic.asked()
    assert scene.panels[0].spoiler
    assert scene.formulas[0].spoiler
    assert scene.panels[0].marks[1].x == pytest.approx(number(scene.formulas[0].values[-1]), abs=0.1)
    praise, complaints = decisions.complaint_counts()[0].sum(axis=1)
    assert (round(praise + complaints, -2), complaints > praise) == (1500, True)


def test_roc_answer(topic):
    assert topic.before(threshold=0.1)["area"] == topic.before()["area"] > topic.after()["area"] + 0.1
    test = decisions.exam()
    pairs = np.greater.outer(test.p[test.points.y == 1], test.p[test.points.y == 0])
    assert topic.before()["area"] == pytest.approx(pairs.mean())


def test_weights_answer(topic):
    plain, weighted = np.reshape(labels(topic.answered().panels[1]), (2, 3))
    topic.says(plain[2], weighted[2])
    assert number(weighted[0]) < number(plain[0])
    assert np.mean(decisions.exam("imbalanced").points.y) == 1 / (1 + 9)


def test_doubt_answer(topic):
    band = topic.after()
    assert band["share"] == pytest.approx(1 / 3, abs=0.02)
    assert band["mistakes"] > 0.7
    topic.says(f"{band['after']:.0%}", f"{band['before']:.0%}")


@given(st.floats(0, 1))
def test_the_confusion_matrix_is_scikit_learns(threshold):
    test = decisions.exam()
    assert test.counts(threshold).tolist() == confusion_matrix(test.points.y, test.p >= threshold).tolist()


def test_precision_is_undefined_when_nothing_is_called_one():
    _, top, bottom, value = decisions.threshold(1.0).formulas[1].values
    assert (top, bottom) == ("0", "0 + 0")
    assert isinstance(value, Message)
