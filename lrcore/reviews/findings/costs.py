"""What each fault costs: the unhappy ratings that would go if it went, and the other faults stayed.

    P(unhappy | x) = σ(x·β)        x is a 1, then a 1 for each fault that the review states
    cost of fault j = Σ σ(x·β) − σ(x·β − βⱼ), over the reviews that state it

This is the attributable number of Greenland and Drescher (1993). Reviews that state the same faults are one
row of `stated`, which is (patterns, faults), so the fit's size does not follow the file's.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, log_expit, logit

from lrcore.evaluation.metrics import Z_95
from lrcore.reviews.findings.shares import Floats

_SETTLED = 1e-6
_MOST_STEPS = 100
_LONGEST_STEP = 4  # in log-odds


@dataclass(frozen=True, eq=False)
class Costs:
    """In reviews, with 95% limits. Below 0, a fault's reviews are happier than others like them."""

    value: Floats
    low: Floats
    high: Floats


def costs(stated: sparse.csr_array, reviews: Floats, unhappy: Floats) -> Costs:
    """`reviews` and `unhappy` count each pattern's. Some reviews must be unhappy, and some not."""
    x = sparse.hstack([np.ones((len(reviews), 1)), stated], format="csr")
    beta, covariance = fit(x, reviews, unhappy)
    rows, faults = stated.nonzero()
    z, weights = (x @ beta)[rows], reviews[rows]
    with_it, without = expit(z), expit(z - beta[1 + faults])

    def total(each: Floats) -> Floats:
        return np.bincount(faults, weights * each, stated.shape[1]).astype(float)

    value = total(with_it - without)
    # The delta method for β, and the chance in how many reviews state the fault.
    slopes = weights * (with_it * (1 - with_it) - without * (1 - without))
    gradients = (sparse.csr_array((slopes, (faults, rows)), stated.shape[::-1]) @ x).toarray()
    np.fill_diagonal(gradients[:, 1:], total(with_it * (1 - with_it)))
    variance = ((gradients @ covariance) * gradients).sum(axis=1)
    variance += total((with_it - without) ** 2) - value**2 / reviews.sum()
    # A small count is skewed. As in Wilson's interval, the variance is that at each limit, not at the value.
    moments = [
        total(with_it * (1 - without) ** power + (1 - with_it) * (-without) ** power) for power in (2, 3)
    ]
    lean = Z_95**2 / 2 * moments[1] / np.maximum(moments[0], 1e-12)
    radius = np.sqrt(Z_95**2 * variance.clip(0) + lean**2)
    return Costs(value, value + lean - radius, value + lean + radius)


def fit(x: sparse.csr_array, reviews: Floats, unhappy: Floats) -> tuple[Floats, Floats]:
    """β and its covariance, by Newton's method.

    Each fault is given one more review, half unhappy and without the intercept: the log-F(1, 1) prior of
    Greenland and Mansournia (2015). So β is finite for a fault that only unhappy reviews state, and two
    faults that always come together can be fitted.
    """
    count = x.shape[1] - 1
    beta = np.append(logit(unhappy.sum() / reviews.sum()), np.zeros(count))
    x = sparse.vstack([x, sparse.eye_array(count, count + 1, k=1)], format="csr")
    reviews, unhappy = np.append(reviews, np.ones(count)), np.append(unhappy, np.full(count, 0.5))
    across = x.T.tocsr()

    def likelihood(beta: Floats) -> float:
        z = x @ beta
        return float(unhappy @ z + reviews @ log_expit(-z))

    for _ in range(_MOST_STEPS):
        chances = expit(x @ beta)
        information = (across.multiply(reviews * chances * (1 - chances)) @ x).toarray()
        step = np.linalg.solve(information, across @ (unhappy - reviews * chances))
        # From a low base rate a full step overshoots, to where the likelihood is flat.
        step, reached = step / max(1, abs(step).max() / _LONGEST_STEP), likelihood(beta)
        while abs(step).max() > _SETTLED and likelihood(beta + step) < reached:
            step = step / 2
        beta = beta + step
        if abs(step).max() <= _SETTLED:
            break
    return beta, np.linalg.inv(information)
