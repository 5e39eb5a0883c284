"""Factors that say the same thing, judged from the terms' correlation matrix."""

from collections.abc import Sequence

import numpy as np

from lrcore.numerics.links import Array

HIGH_VIF = 5
_NOTHING_NEW = 1e-9


def correlations(scaled: Array) -> Array:
    """Of a standardised matrix, without its column of ones."""
    return (scaled.T @ scaled)[1:, 1:] / (len(scaled) - 1)


def redundant_terms(correlation: Array) -> dict[int, list[int]]:
    """Each term that earlier terms determine exactly, with those terms."""
    kept: list[int] = []
    redundant = {}
    for place in range(len(correlation)):
        weights = np.linalg.solve(correlation[np.ix_(kept, kept)], correlation[kept, place])
        if correlation[place, place] - weights @ correlation[kept, place] > _NOTHING_NEW:
            kept.append(place)
        else:
            redundant[place] = [
                other for other, weight in zip(kept, weights, strict=True) if abs(weight) > 1e-4
            ]
    return redundant


def inflation(correlation: Array, factors: Sequence[str]) -> dict[str, float]:
    """Each factor's VIF, given the factor of each term.

    A category's is Fox and Monette's generalised VIF for each of its terms, whatever its reference level.
    """
    inverse = np.linalg.inv(correlation)
    vifs = {}
    for factor in dict.fromkeys(factors):
        own = [place for place, each in enumerate(factors) if each == factor]
        volumes = [np.linalg.slogdet(matrix[np.ix_(own, own)])[1] for matrix in (correlation, inverse)]
        vifs[factor] = float(np.exp(sum(volumes) / len(own)))
    return vifs
