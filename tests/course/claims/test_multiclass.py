import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lrcore.course.lessons import (
    multiclass,
)
from lrcore.numerics.features import with_intercept
from lrcore.numerics.multiclass import train_classes
from tests.course.claims.reading import labels, number


def test_regions_answer(topic):
    assert topic.after()["softmax"] > topic.after()["one_vs_rest"] + 0.05
    X, y = multiclass.clouds("row", 4, 0.7)
    in_middle = np.isin(y, (1, 2))
    paths = (train_classes(X, y, method, 0.4, multiclass.STEPS) for method in ("one_vs_rest", "softmax"))
    apart, together = ((with_intercept(X) @ path[-1]).argmax(axis=1) == y for path in paths)
    assert apart[in_middle].mean() < together[in_middle].mean() - 0.1


def test_shares_answer(topic):
    before, after = (list(map(labels, scene.panels)) for scene in (topic.asked(), topic.answered()))
    assert [number(new) - number(old) for old, new in zip(before[0], after[0], strict=True)] == [2] * 3
    assert (before[1] == after[1], before[2] == after[2]) == (False, True)


@given(arrays(float, (3, 4), elements=st.integers(-50, 50)))
def test_each_territory_is_where_its_class_wins(W):
    W = W + np.arange(4) / 7  # no two classes alike
    polygons = multiclass.territories(W, np.array([[-1.0, -1], [1, 1]]))
    areas = [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in (each.T for each in polygons)]
    assert sum(areas) == pytest.approx(4)
    for k, polygon in enumerate(polygons):
        scores = with_intercept(polygon) @ W
        assert scores[:, k] == pytest.approx(scores.max(axis=1))
