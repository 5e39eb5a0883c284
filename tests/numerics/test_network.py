import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.metrics import log_loss

from lrcore.numerics.links import sigmoid
from lrcore.numerics.network import backward, forward


@pytest.mark.parametrize("seed", range(3))
def test_backpropagation_matches_finite_differences(seed):
    random = np.random.default_rng(seed)
    X, y, weights = random.normal(size=(20, 3)), np.arange(20.0) % 2, random.normal(size=11)

    def split(flat):
        return flat[:8].reshape(4, 2), flat[8:]

    expected = approx_fprime(weights, lambda flat: log_loss(y, sigmoid(forward(X, *split(flat))[1])))
    assert np.append(*backward(X, y, *split(weights))) == pytest.approx(expected, abs=1e-6)
