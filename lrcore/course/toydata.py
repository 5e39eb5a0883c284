"""Seeded teaching data: points in a plane, each of class 0 or 1. Noise runs from 0 to 1."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from sklearn.datasets import make_classification

from lrcore.numerics.links import Array


class Points(NamedTuple):
    X: Array  # (points, features)
    y: Array


WORKED_EXAMPLE = Points(np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([0.0, 0.0, 1.0, 1.0]))


def make(name: str, size: int = 200, noise: float = 0.5, seed: int = 42) -> Points:
    """One of `NAMES`. With the defaults, "reference" is the set whose fit the lessons quote."""
    if name != "reference":
        return _SHAPES[name](_alternating(size), noise, np.random.default_rng(seed))
    gap = max(2 * (1 - noise), 0.05)
    X, y = make_classification(
        size, 2, n_redundant=0, n_clusters_per_class=1, class_sep=gap, random_state=seed
    )
    return Points(X, y.astype(float))


def unseen(name: str, size: int = 200, noise: float = 0.5, seed: int = 42, count: int = 200) -> Points:
    """`count` test points for the set that `make` gives for the same arguments."""
    y, random = _alternating(count), np.random.default_rng([seed, 1])
    if name != "reference":
        return _SHAPES[name](y, noise, random)
    # make_classification draws new clouds for each seed, so these come from clouds fitted to its points.
    seen, X = make(name, size, noise, seed), np.empty((count, 2))
    for label in (0, 1):
        cloud = seen.X[seen.y == label]
        X[y == label] = random.multivariate_normal(cloud.mean(axis=0), np.cov(cloud.T), np.sum(y == label))
    return Points(X, y)


def _alternating(count: int) -> Array:
    return np.arange(count, dtype=np.float64) % 2


def _scatter(y: Array, spread: float, random: Generator) -> Array:
    return random.normal(0, spread, (len(y), 2))


def _blobs(y: Array, noise: float, random: Generator) -> Points:
    return Points(np.outer(2 * y - 1, [1.0, 0.7]) + _scatter(y, 0.2 + 1.5 * noise, random), y)


def _moons(y: Array, noise: float, random: Generator) -> Points:
    angle = random.uniform(0, np.pi, len(y))
    arc = 1.5 * np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return Points((1 - 2 * y)[:, None] * arc + _scatter(y, 0.8 * noise, random), y)


def _circles(y: Array, noise: float, random: Generator) -> Points:
    angle = random.uniform(0, 2 * np.pi, len(y))
    ring = np.column_stack([np.cos(angle), np.sin(angle)]) * (2 - 1.2 * y)[:, None]
    return Points(ring + _scatter(y, 0.7 * noise, random), y)


def _xor(y: Array, noise: float, random: Generator) -> Points:
    side = np.arange(len(y)) // 2 % 2 * 2 - 1
    corners = 1.2 * np.column_stack([side, side * (2 * y - 1)])
    return Points(corners + _scatter(y, 0.2 + noise, random), y)


def _separable(y: Array, noise: float, random: Generator) -> Points:
    """Noise narrows the gap but never closes it."""
    across = (2 * y - 1) * (0.8 - 0.7 * noise + np.abs(random.normal(0, 0.8, len(y))))
    return Points(np.outer(across, [0.8, 0.6]) + np.outer(random.normal(0, 1, len(y)), [-0.6, 0.8]), y)


def _imbalanced(y: Array, noise: float, random: Generator) -> Points:
    return _blobs((np.arange(len(y)) % 10 == 1).astype(float), noise, random)


def _outliers(y: Array, noise: float, random: Generator) -> Points:
    """One point in twenty is of class 0, far out on class 1's side."""
    X = _blobs(y, 0.6 * noise, random).X
    X[::20] = np.array([4.5, -1.0]) + _scatter(y[::20], 0.3, random)
    return Points(X, y)


def _collinear(y: Array, noise: float, random: Generator) -> Points:
    shared = 2 * y - 1 + random.normal(0, 0.2 + 1.5 * noise, len(y))
    return Points(shared[:, None] + _scatter(y, 0.05, random), y)


def _unscaled(y: Array, noise: float, random: Generator) -> Points:
    return Points(_blobs(y, noise, random).X * [1, 30], y)


_SHAPES: dict[str, Callable[[Array, float, Generator], Points]] = {
    "blobs": _blobs,
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
    "separable": _separable,
    "imbalanced": _imbalanced,
    "outliers": _outliers,
    "collinear": _collinear,
    "unscaled": _unscaled,
}
NAMES = ("reference", *_SHAPES)
