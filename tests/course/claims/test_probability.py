import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats.contingency import odds_ratio
from sklearn.linear_model import LinearRegression

from lrcore.course.lessons import (
    probability,
)
from lrcore.numerics.links import sigmoid


def test_line_answer(topic):
    near, far = topic.before(), topic.after()
    assert far["logistic"] == pytest.approx(near["logistic"], abs=0.01)
    assert near["line_wrong"] == near["curve_wrong"] == far["curve_wrong"] == 1
    hours, passed = np.vstack([probability.CLASS.X, [60]]), np.append(probability.CLASS.y, 1)
    line = LinearRegression().fit(hours, passed)
    assert line.predict([[far["linear"]]]) == pytest.approx(0.5)
    assert np.sum((line.predict(hours) >= 0.5) != passed) == far["line_wrong"] == 1 + 4
    assert near["linear"] < topic.topic.defaults["far"]
    [ringed] = [mark for mark in topic.answered().panels[1].marks if getattr(mark, "symbol", "") == "ring"]
    assert ringed.y.tolist() == [1] * 4


def test_sigmoid_answer(topic):
    assert topic.answered(b=1.0).panels[0].marks[1].y == pytest.approx(sigmoid(1.0))


def test_hard_answer(topic):
    before, after = topic.before(), topic.after()
    assert after["wrong"] == before["wrong"]
    assert after["loss"] < before["loss"]


def test_odds_answer(topic):
    for p, shown in ((50, topic.before()), (95, topic.after())):
        topic.says(p, f"{100 * shown['after'] - p:.1f}")
    assert topic.before()["ratio"] == topic.after()["ratio"]

    def gaps(scene):
        """The drawn length of the step on each ruler: log-odds, odds, probability."""
        return np.array([np.ptp(mark.x) for mark in scene.panels[0].marks if getattr(mark, "width", 0) == 10])

    assert gaps(topic.answered()) / gaps(topic.asked()) == pytest.approx([1, 19, 2.5 / 16.8], rel=0.02)


def test_counts_answer(topic):
    coupon, _, plain, _, _ = map(int, map(float, topic.answered().formulas[0].values))
    topic.says(topic.after()["ratio"], plain // 10, 10 - plain // 10, coupon // 10, 10 - coupon // 10)
    assert topic.after()["times"] == topic.after(coupon=10, plain=5)["times"] == 2
    assert topic.after(coupon=10, plain=5)["ratio"] == pytest.approx(2, abs=0.15)


@given(st.integers(5, 95), st.integers(5, 95))
def test_the_fitted_weight_is_the_tables_odds_ratio(coupon, plain):
    shown = probability.counts(coupon, plain).result.values
    expected = odds_ratio([[coupon, 100 - coupon], [plain, 100 - plain]], kind="sample").statistic
    assert [shown["ratio"], shown["fitted"]] == pytest.approx([expected] * 2)
