"""The standardised matrix that is fitted, and which of its terms say the same thing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrcore.factors.likelihood import gram
from lrcore.factors.outcome import Outcome
from lrcore.numerics.links import Array

MOST_TERMS = 200
MOST_CELLS = 60_000_000
_NOTHING_NEW = 1e-9


@dataclass(frozen=True, eq=False)
class Matrix:
    """`x` is (rows, 1 + terms): ones, then each term less its `mean`, divided by its `spread`."""

    x: Array
    counts: Array
    mean: Array
    spread: Array

    @cached_property
    def correlation(self) -> Array:
        return gram(self.x, self.counts)[1:, 1:] / (self.counts.sum() - 1)

    def scaled(self, values: Array, terms: Sequence[int] | slice = slice(None)) -> Array:
        """Values of these terms in their own units, as they would stand in `x`."""
        return (values - self.mean[terms]) / self.spread[terms]

    def only(self, terms: Sequence[int]) -> "Matrix":
        places = list(terms)
        x = self.x[:, [0, *(place + 1 for place in places)]]
        return Matrix(x, self.counts, self.mean[places], self.spread[places])

    def redundant(self, groups: Sequence[Sequence[int]]) -> dict[int, list[int]]:
        """Each group of terms that is determined, even in part, by earlier groups; with those groups."""
        kept: list[int] = []
        found: dict[int, list[int]] = {}
        for place, own in enumerate(groups):
            shared = self.correlation[np.ix_(kept, own)]
            weights = np.linalg.solve(self.correlation[np.ix_(kept, kept)], shared)
            variances, directions = np.linalg.eigh(self.correlation[np.ix_(own, own)] - shared.T @ weights)
            if variances[0] > _NOTHING_NEW:
                kept += own
                continue
            used = np.abs(weights @ directions[:, variances <= _NOTHING_NEW]).max(axis=1) > 1e-4
            sources = set(np.array(kept)[used].tolist())
            found[place] = [other for other in range(place) if sources.intersection(groups[other])]
        return found

    def independent_terms(self) -> list[int]:
        redundant = self.redundant([[term] for term in range(len(self.mean))])
        return [term for term in range(len(self.mean)) if term not in redundant]

    def inflation(self, groups: Sequence[Sequence[int]]) -> list[float]:
        """Each group's VIF. For several terms it is Fox and Monette's generalised VIF, per term."""
        matrices = (self.correlation, np.linalg.inv(self.correlation))
        return [
            float(np.exp(sum(np.linalg.slogdet(each[np.ix_(own, own)])[1] for each in matrices) / len(own)))
            for own in groups
        ]


def most_terms(counts: Array, outcome: Outcome) -> int:
    """An unordered outcome has an odds ratio for each term in each equation."""
    ratios = min(MOST_TERMS, int(counts.sum()) - len(outcome.levels), MOST_CELLS // len(counts))
    return ratios // len(outcome.equations)


def standardised(blocks: Sequence[Array], counts: Array) -> Matrix:
    """`blocks` are (rows, terms) arrays, set side by side."""
    x = np.ones((len(counts), 1 + sum(block.shape[1] for block in blocks)), order="F")
    terms = np.concatenate(blocks, axis=1, out=x[:, 1:])
    varies = np.ptp(terms, axis=0) > 0
    mean = counts @ terms / counts.sum()
    terms -= mean
    spread = np.sqrt(np.einsum("i,ij,ij->j", counts, terms, terms) / (counts.sum() - 1))
    terms /= np.where(varies, spread, np.inf)
    return Matrix(x, counts, mean, spread)
