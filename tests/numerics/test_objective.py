import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from lrcore.course import toydata
from lrcore.numerics.features import mean_and_spread, polynomial
from lrcore.numerics.links import logit, sigmoid, softplus
from lrcore.numerics.losses import LOSSES
from lrcore.numerics.objective import Objective
from lrcore.numerics.penalties import Penalty, soft_threshold

X, Y = toydata.make("imbalanced", 40)
weights = st.lists(st.floats(-3, 3), min_size=3, max_size=3).map(np.array)


@given(st.floats(-700, 700))
def test_links_match_scipy(z):
    assert sigmoid(z) == pytest.approx(special.expit(z), rel=1e-12, abs=0)
    assert softplus(z) == pytest.approx(-special.log_expit(-z), rel=1e-12, abs=0)
    assert sigmoid(-z) == pytest.approx(1 - sigmoid(z))


@given(st.floats(-15, 15))
def test_logit_undoes_the_sigmoid(z):
    assert logit(sigmoid(z)) == pytest.approx(z, abs=1e-8)


@given(weights, st.booleans())
def test_losses_match_scikit_learn(w, balanced):
    p = special.expit(w[0] + X @ w[1:])
    shares = compute_sample_weight("balanced" if balanced else None, Y)
    for name, reference in (("cross_entropy", log_loss), ("squared", mean_squared_error)):
        expected = reference(Y, p, sample_weight=shares)
        assert Objective(X, Y, name, balanced=balanced).value(w) == pytest.approx(expected)


@given(weights, st.sampled_from(list(LOSSES)), st.sampled_from([0.0, 7.0]), st.booleans())
def test_gradient_and_hessian_match_finite_differences(w, loss, strength, balanced):
    objective = Objective(X, Y, loss, Penalty(strength), balanced)

    def slopes(function):
        return np.array([(function(w + nudge) - function(w - nudge)) / 2e-5 for nudge in 1e-5 * np.eye(3)])

    np.testing.assert_allclose(objective.gradient(w), slopes(objective.value), atol=1e-7)
    np.testing.assert_allclose(objective.hessian(w), slopes(objective.gradient), atol=1e-7)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("score", [-1000.0, 1000.0])
def test_everything_is_finite_at_extreme_scores(loss, score):
    objective, w = Objective(np.ones((2, 1)), np.array([0, 1]), loss), np.array([0, score])
    assert objective.value(w) == {"cross_entropy": 500, "squared": 0.5}[loss]
    assert np.isfinite(objective.gradient(w)).all()
    assert np.isfinite(objective.hessian(w)).all()


def test_the_penalty_spares_the_intercept():
    objective, w = Objective(X, Y, penalty=Penalty(8, 0.25)), np.array([100.0, -3, 4])
    assert objective.value(w) - objective.data_loss(w) == pytest.approx(8 / 40 * (0.25 * 7 + 0.75 * 25 / 2))


def test_batch_gradients_average_to_the_whole_gradient():
    objective, w = Objective(X, Y, penalty=Penalty(2), balanced=True), np.array([0.5, -1, 2])
    batches = [objective.gradient(w, rows) for rows in np.arange(40).reshape(5, 8)]
    np.testing.assert_allclose(np.mean(batches, axis=0), objective.gradient(w))


@given(weights, st.floats(0, 3))
def test_soft_threshold_is_the_textbook_formula(w, amount):
    np.testing.assert_allclose(soft_threshold(w, amount), np.sign(w) * np.maximum(np.abs(w) - amount, 0))


@pytest.mark.parametrize("degree", [1, 2, 6])
def test_features_match_scikit_learn(degree):
    terms = polynomial(X, degree)
    np.testing.assert_allclose(terms, PolynomialFeatures(degree, include_bias=False).fit_transform(X))
    terms[:, 0] = 3
    mean, spread = mean_and_spread(terms)
    np.testing.assert_allclose((terms - mean) / spread, StandardScaler().fit_transform(terms), atol=1e-12)
