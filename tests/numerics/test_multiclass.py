import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import special
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import sigmoid
from lrcore.numerics.multiclass import one_vs_rest, softmax, train_classes
from lrcore.numerics.penalties import Penalty

X, y = make_blobs([50, 40, 30], centers=[[0, 1], [1, -0.5], [-1, -0.5]], random_state=0)
PENALTIES = [Penalty(), Penalty(2, 0), Penalty(2, 0.5), Penalty(2, 1)]
SCORES = arrays(float, (4, 3), elements=st.floats(-1000, 1000))


def library(penalty):
    c = 1 / penalty.strength if penalty.strength else np.inf
    return LogisticRegression(
        C=c, l1_ratio=penalty.l1_ratio, solver="saga", tol=1e-10, max_iter=20_000, random_state=0
    )


@pytest.mark.parametrize("penalty", PENALTIES)
def test_softmax_matches_scikit_learn(penalty):
    W = train_classes(X, y, "softmax", 1.0, 1500, penalty)[-1]
    model = library(penalty).fit(X, y)
    assert np.abs(W - np.vstack([model.intercept_, model.coef_.T])).max() < 1e-4
    assert np.abs(softmax(with_intercept(X) @ W) - model.predict_proba(X)).max() < 1e-4


@pytest.mark.parametrize("penalty", PENALTIES)
def test_one_vs_rest_matches_scikit_learn(penalty):
    W = train_classes(X, y, "one_vs_rest", 1.0, 1500, penalty)[-1]
    model = OneVsRestClassifier(library(penalty)).fit(X, y)
    expected = np.column_stack([np.append(each.intercept_, each.coef_) for each in model.estimators_])
    assert np.abs(W - expected).max() < 1e-4
    assert np.abs(one_vs_rest(with_intercept(X) @ W) - model.predict_proba(X)).max() < 1e-4


@given(SCORES)
def test_probabilities_add_up_to_one_at_any_score(Z):
    assert softmax(Z) == pytest.approx(special.softmax(Z, axis=1))
    assert one_vs_rest(Z).sum(axis=1) == pytest.approx(1)


@given(SCORES)
def test_softmax_of_two_classes_is_the_sigmoid(Z):
    assert softmax(Z[:, :2])[:, 1] == pytest.approx(sigmoid(Z[:, 1] - Z[:, 0]))
