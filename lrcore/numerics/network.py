"""One hidden layer in front of a logistic regression: H = σ(XW), then ŷ = σ(Hv).

X: (m, n).  W: (n + 1, hidden).  v: (hidden + 1,).  Intercepts come first in both.
"""

import numpy as np

from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import Array, sigmoid


def forward(X: Array, W: Array, v: Array) -> tuple[Array, Array]:
    """The hidden neurons' outputs, and the last neuron's score."""
    H = sigmoid(with_intercept(X) @ W)
    return H, with_intercept(H) @ v


def backward(X: Array, y: Array, W: Array, v: Array) -> tuple[Array, Array]:
    """The gradients of the mean cross-entropy. The chain rule passes the error ŷ − y back to each neuron."""
    H, z = forward(X, W, v)
    error = (sigmoid(z) - y) / len(y)
    hidden_error = np.outer(error, v[1:]) * H * (1 - H)
    return with_intercept(X).T @ hidden_error, with_intercept(H).T @ error


def train_network(
    X: Array, y: Array, hidden: int, rate: float, steps: int, seed: int
) -> list[tuple[Array, Array]]:
    """Gradient descent from a random start: from zero, all hidden neurons would stay alike."""
    random = np.random.default_rng(seed)
    path = [(random.normal(size=(X.shape[1] + 1, hidden)), random.normal(size=hidden + 1))]
    for _ in range(steps):
        W, v = path[-1]
        slope_W, slope_v = backward(X, y, W, v)
        path.append((W - rate * slope_W, v - rate * slope_v))
    return path
