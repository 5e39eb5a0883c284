import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bernoulli

from lrcore.course.fitting import moments
from lrcore.course.lessons import descent
from lrcore.numerics.links import sigmoid
from tests.course.claims.reading import labels, number


def test_loop_answer(topic):
    assert topic.before(rate=1.0)["steps"] < topic.before()["steps"]
    for steps in (100, 10_000):
        assert topic.answered(steps=steps).result.code.endswith("oscillating")


def test_chain_answer(topic):
    first, second, _ = (number(each.split(" = ")[1]) for each in labels(topic.answered().panels[0])[-3:])
    assert second < 0.01
    assert first * second == pytest.approx(-1, abs=0.01)
    assert number(*topic.answered().formulas[-1].values) == pytest.approx((sigmoid(-6.0) - 1) * 2, abs=1e-3)


def test_by_hand_answer(topic):
    topic.says(*(line.values["value"] for line in topic.answered().notes[-2:]), "0, 1, 0, 1")
    separable, mixed = (topic.answered(y=y).panels[1].marks[0].y for y in ("0, 0, 1, 1", "0, 1, 0, 1"))
    assert mixed[-1] - mixed[-5] < 0.001 < 0.1 < separable[-1] - separable[-5]


def test_library_answer(topic):
    weights = topic.answered().details.values
    assert np.all(np.abs(weights["their"]) < np.abs(weights["our"]))
    assert max(topic.before()["gap"], topic.after(same=True)["gap"]) < 0.01 < 0.1 < topic.after()["gap"]


@pytest.mark.parametrize(("rate", "stop"), [(0.001, "step_limit"), (1, "converged"), (10, "oscillating")])
def test_a_run_tells_how_it_ends_only_at_its_end(rate, stop):
    *before, last = descent.loop(rate, 1000, 1e-4, "random")
    assert last.result.code.endswith(stop)
    assert {scene.result.code for scene in before} == {"lesson_descent.loop_running"}


@given(st.floats(-3, 3), st.floats(-2, 2), st.sampled_from("01"))
def test_the_chains_product_is_the_slope_of_the_loss(w, x, label):
    ends = [-bernoulli.logpmf(int(label), sigmoid((w + shift) * x)) for shift in (-1e-5, 1e-5)]
    shown = descent.chain(4, w, x, label).formulas[-1].values[0]
    assert float(shown.replace("−", "-")) == pytest.approx(np.diff(ends)[0] / 2e-5, abs=6e-4)


@given(st.integers(0, 10_000))
def test_a_replay_runs_from_the_first_step_to_the_last(steps):
    shown = moments(steps)
    assert (shown[0], shown[-1]) == (0, steps)
