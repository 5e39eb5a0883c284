import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bernoulli
from sklearn.metrics import log_loss

from lrcore.course.lessons import (
    loss,
)
from lrcore.numerics.links import sigmoid
from tests.course.claims.reading import labels


def test_likelihood_answer(topic):
    best, steep = loss.chances(np.array([loss.BEST_SLOPE, 4]))
    worse = steep < best
    assert (loss.HOURS[worse].tolist(), loss.PASSED[worse].tolist()) == ([4, 5], [1, 0])
    topic.says(4, 5, *np.array(labels(topic.answered().panels[0]))[worse])


def test_mistake_answer(topic):
    topic.says(*labels(topic.asked().panels[0]), *labels(topic.answered().panels[0]))
    assert topic.after()["cost"] == pytest.approx(2 * topic.before()["cost"])


def test_surfaces_answer(topic):
    stalled, near = topic.after(), topic.after(w=2, b=2)
    assert max(stalled["cross_entropy"], near["cross_entropy"], near["squared"]) < 0.1
    assert stalled["squared"] > 7
    dot = topic.answered().panels[1].marks[-1]
    p = sigmoid(dot.x * loss.SCALED.X + dot.y)
    assert np.median(p * (1 - p)) < 0.01
    topic.says("ŷ(1 − ŷ) is nearly 0")


@given(st.floats(-0.5, 4))
def test_likelihood_and_cross_entropy_share_their_optimum(w):
    now, best = (loss.likelihood(each).result.values for each in (w, loss.BEST_SLOPE))
    p = sigmoid(w * loss.CENTRED.X[:, 0])
    assert now["value"] == pytest.approx(bernoulli.pmf(loss.CENTRED.y, p).prod())
    assert now["loss"] == pytest.approx(log_loss(loss.CENTRED.y, p))
    assert now["value"] <= best["value"] + 1e-12
    assert now["loss"] >= best["loss"] - 1e-12
