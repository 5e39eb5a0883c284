import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from lrcore.course import toydata

recipes = st.tuples(st.integers(20, 500), st.floats(0, 1), st.integers(0, 9999))


@given(st.sampled_from(toydata.NAMES), recipes)
def test_every_set_is_repeatable_and_has_both_classes(name, recipe):
    (X, y), unseen = toydata.make(name, *recipe), toydata.unseen(name, *recipe)
    assert X.shape == (recipe[0], 2)
    assert np.array_equal(X, toydata.make(name, *recipe).X)
    assert set(y) == set(unseen.y) == {0, 1}
    assert np.isfinite([*X, *unseen.X]).all()
    assert not {*map(tuple, X)} & {*map(tuple, unseen.X)}


@given(recipes)
def test_a_line_always_splits_the_separable_set(recipe):
    X, y = toydata.make("separable", *recipe)
    margins = (2 * y - 1)[:, None] * np.column_stack([np.ones(len(y)), X])
    assert linprog(np.zeros(3), -margins, -np.ones(len(y)), bounds=(None, None)).success


@pytest.mark.parametrize(("name", "degree"), [("xor", 2), ("circles", 2), ("moons", 3)])
def test_curved_sets_need_a_curve(name, degree):
    (X, y), unseen = toydata.make(name, noise=0.2), toydata.unseen(name, noise=0.2)

    def score(degree):
        expand = PolynomialFeatures(degree).fit_transform
        return LogisticRegression().fit(expand(X), y).score(expand(unseen.X), unseen.y)

    assert score(1) < 0.92 < 0.96 < score(degree)


def test_awkward_sets_have_the_fault_that_names_them():
    assert toydata.make("imbalanced").y.mean() == 0.1
    assert np.corrcoef(toydata.make("collinear").X.T)[0, 1] > 0.99
    narrow, wide = toydata.make("unscaled").X.std(axis=0)
    assert wide > 20 * narrow
    X, y = toydata.make("outliers")
    assert np.sum(X[y == 0, 0] > X[y == 1, 0].max()) == 10
