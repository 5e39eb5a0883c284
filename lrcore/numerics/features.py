"""From measurements to the columns that the model weighs."""

import numpy as np

from lrcore.numerics.links import Array


def with_intercept(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def powers(degree: int) -> list[tuple[int, int]]:
    """The exponents of x₁ and x₂ in each term: x₁, x₂, x₁², x₁x₂, x₂², …"""
    return [(total - j, j) for total in range(1, degree + 1) for j in range(total + 1)]


def polynomial(X: Array, degree: int) -> Array:
    return np.column_stack([X[:, 0] ** i * X[:, 1] ** j for i, j in powers(degree)])


def mean_and_spread(X: Array) -> tuple[Array, Array]:
    """To standardise is to take (X − mean) / spread. A constant column is only centred."""
    return X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)
