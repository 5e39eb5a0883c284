"""The chance of a difference between two sets of reviews, where counts are small and days cluster."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import rel_entr, stdtr

from lrcore.reviews.findings.shares import Floats, Places

_DAYS_ASSUMED = 4  # degrees of freedom that are granted, so that a file with few dates can show something


def deviance(excess: Floats, reviews: Floats, part: Floats, rate: Floats) -> Floats:
    """The G statistic of a 2 × 2 table, with a continuity correction. Unlike z², it holds for rare faults.

    A `part` of the `reviews` has `excess` more cases than the `rate` of all would give it.
    """
    expected = [reviews * each * cases for each in (part, 1 - part) for cases in (rate, 1 - rate)]
    excess = np.sign(excess) * np.maximum(abs(excess) - 0.5, 0)
    excess = excess.clip(-np.minimum(expected[0], expected[3]), np.minimum(expected[1], expected[2]))
    cells = zip(expected, (1, -1, -1, 1), strict=True)
    return 2 * np.sum([rel_entr(each + sign * excess, each) for each, sign in cells], axis=0).clip(0)


def chance(statistic: Floats, freedom: Floats) -> Floats:
    """Two-sided, of a deviance that was divided by an estimated design effect."""
    return 2 * stdtr(freedom, -np.sqrt(statistic))


@dataclass(frozen=True, eq=False)
class Clustering:
    """How alike the reviews of one day are, for each series: one late lorry brings many complaints."""

    correlation: Floats
    freedom: Floats  # degrees, of that estimate

    @classmethod
    def of(cls, excess: Floats, variances: Floats, reviews: Floats, blocks: Places) -> "Clustering":
        """The arrays are (series, days). A day is compared only with the others of its block of days."""
        members = sparse.csr_array((np.ones(len(blocks)), (np.arange(len(blocks)), blocks)))

        def of_block(each: Floats) -> Floats:
            return (each @ members)[:, blocks]

        parts = reviews / np.maximum(of_block(reviews), 1)

        def scatter(each: Floats) -> Floats:
            """That is expected about the block's mean, from days with these variances."""
            return each * (1 - 2 * parts) + parts**2 * of_block(each)

        seen, alone = (excess - parts * of_block(excess)) ** 2, scatter(variances)
        together = scatter(variances * (reviews - 1)).sum(axis=1)
        with np.errstate(divide="ignore", invalid="ignore"):
            correlation = np.where(together > 1e-9, (seen - alone).sum(axis=1) / together, 0)
            freedom = alone.sum(axis=1) ** 2 / (alone * variances).sum(axis=1) + _DAYS_ASSUMED
        return cls(correlation.clip(0, 1), np.where(together > 1e-9, freedom, np.inf))

    def design_effect(self, day_size: Floats) -> Floats:
        """Kish's. `day_size` is the number of reviews on the average review's day, as (series, sets)."""
        return 1 + self.correlation[:, None] * (day_size - 1).clip(0)
