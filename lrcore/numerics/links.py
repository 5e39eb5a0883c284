"""From a score z, any real number, to a probability, and back."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def softplus(z: ArrayLike) -> Array:
    """log(1 + eᶻ), finite for any z."""
    return np.logaddexp(0.0, z)


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ), written as eᶻ / (1 + eᶻ) below zero so that nothing overflows."""
    return np.exp(np.minimum(z, 0.0)) / (1 + np.exp(-np.abs(z)))


def logit(p: ArrayLike) -> Array:
    """The log-odds, log(p / (1 − p)): the inverse of σ."""
    return np.log(p) - np.log1p(np.negative(p))
