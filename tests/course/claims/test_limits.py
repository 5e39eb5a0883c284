from itertools import product

import numpy as np
import pytest

from lrcore.course.lessons import (
    limits,
)
from lrcore.numerics.links import sigmoid
from tests.course.claims.reading import labels, number


@pytest.mark.parametrize("data", ["circles", "xor"])
def test_curves_answer(topic, data):
    line, bent, wild = topic.before(data=data), topic.before(data=data, degree=2), topic.after(data=data)
    assert line["unseen"] < 0.6 < wild["unseen"] < bent["unseen"]
    assert wild["training"] > bent["training"]


def test_outliers_answer(topic):
    assert topic.before()["after"] < topic.before()["before"] - 0.05
    without, pulled = topic.answered().panels[0].marks[-2:]
    assert pulled.x == pytest.approx(without.x, abs=1e-3)
    topic.says(f"{sigmoid(limits.CLEAN_WEIGHTS @ [1, -10, -1]):.0f}")


def test_collinear_answer(topic):
    assert topic.before()["one"] > 3 * max(topic.before()["both"], topic.after()["one"])
    free, penalised = (limits.refits(0.99, each)[1] for each in (False, True))
    assert free.min() < 0 < penalised.min()
    assert np.abs(np.diff(penalised)).mean() < np.abs(np.diff(free)).mean() / 4


def test_neuron_answer(topic):
    def outputs(scene):
        """For the inputs 00, 10, 11 and 01."""
        return [number(each) >= 0.5 for each in labels(scene.panels[1])]

    assert outputs(topic.asked()) == [False, False, True, False]
    assert outputs(topic.answered()) == [False, True, True, True]
    for w1, w2, b in product((-6, -2, 2, 6), repeat=3):
        assert outputs(topic.asked(w1=w1, w2=w2, b=b)) != [False, True, False, True]
