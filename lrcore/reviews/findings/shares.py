"""The share of reviews in a class, with a 95% range that allows for the model's error.

Each review gets a value whose mean, over any set of reviews, estimates that set's share: 1 or 0 where the
class is known, and the model's adjusted score elsewhere. So products and periods add up to the whole.
docs/findings.md gives the method.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaincinv, expit, logit

from lrcore.evaluation.metrics import Z_95, Estimate

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

# The standard error that the model adds to a share, on a kind of shop that it has not seen: a part for any
# review, and a part that grows with its doubt. `benchmarks.shares --fit` chooses both.
ERROR_FLOOR = 0.015
ERROR_FROM_DOUBT = 0.18
_BALANCED_ENOUGH = 0.15
# What a usual model scores inside and outside the class. It steadies files of a few reviews.
_USUAL_INSIDE, _USUAL_OUTSIDE, _USUAL_REVIEWS = 0.75, 0.1, 3
_SMALLEST_GAP = 0.1
_MODEL_IS_WORTH = np.array([100, 20])  # rated reviews outside and inside the class
_LEAST_ERROR_LEFT = 0.4  # since those who give no rating may write differently
_LEAST_SPREAD = 0.02
_TEMPERING_REVIEWS = 10
_FALSE_DISCOVERIES = 0.05


@dataclass(frozen=True, eq=False)
class Shares:
    """An entry for each group of reviews."""

    reviews: Places
    worth: Floats  # the number of rated reviews that would tell as much
    value: Floats
    low: Floats
    high: Floats

    def __getitem__(self, group: int) -> Estimate:
        return Estimate(float(self.value[group]), float(self.low[group]), float(self.high[group]))

    def ranking(self, overall: float) -> Places:
        """The groups that have reviews, by the share that each surely reaches.

        A few usual reviews are added to each, so that one complaint in one review is not the worst of all.
        """
        hits = self.worth * self.value + _TEMPERING_REVIEWS * overall
        least = betaincinv(hits + 1e-9, self.worth + _TEMPERING_REVIEWS - hits + 1e-9, 0.025)
        order = np.lexsort((-self.reviews, -least))
        return order[self.reviews[order] > 0]

    def stand_out(self, overall: float) -> NDArray[np.bool_]:
        """Clearly above `overall`, allowing for the number of groups as Benjamini and Hochberg (1995) do."""
        hits = self.worth * self.value
        luck = betainc(hits + 1e-9, self.worth - hits + 1, overall)
        ordered = np.sort(luck[self.reviews > 0])
        passing = ordered[ordered <= _FALSE_DISCOVERIES * np.arange(1, len(ordered) + 1) / len(ordered)]
        return (luck <= passing.max(initial=-1)) & (self.low > overall)


@dataclass(frozen=True, eq=False)
class Measure:
    """An entry for each review. `errors` do not average out: they are the size of the model's bias.

    Checked answers shrink that bias to `bias_left` times its size, where they reach. `reach` sums to 1 over
    the reviews that they were drawn from.
    """

    values: Floats
    errors: Floats
    reach: Floats | None = None
    bias_left: float = 1.0

    @classmethod
    def known(cls, belongs: NDArray[np.bool_]) -> "Measure":
        return cls(belongs.astype(float), np.zeros(len(belongs)))

    def share(self, rows: Places) -> Estimate:
        return self.shares(rows, np.zeros(len(rows), np.intp), 1)[0]

    def shares(self, rows: Places, groups: Places, count: int) -> Shares:
        """`groups` holds a number below `count` for each of `rows`."""
        reviews, values, errors = np.bincount(groups, minlength=count), self.values[rows], self.errors[rows]

        def mean(each: Floats) -> Floats:
            return np.bincount(groups, each, count) / np.maximum(reviews, 1)

        known = mean(values * (errors == 0))
        value, bias = mean(values).clip(known, 1), mean(errors)
        if self.reach is not None:
            # One product may be misread in its own way, which answers about the whole cannot show.
            part = errors / np.maximum(bias * reviews, 1e-12)[groups]
            unreached = 1 - np.bincount(groups, np.minimum(part, self.reach[rows]), count)
            bias = bias * np.sqrt(self.bias_left**2 + unreached**2 * max(1 - self.bias_left**2, 0))
        # Values vary more than true 0s and 1s would, by the model's chance mistakes.
        noise = mean(values * (values - 1)).clip(0)
        from_model = Z_95 * np.sqrt(bias**2 + noise / np.maximum(reviews, 1))
        below, above = _wilson_margins(value, reviews)
        low, high = value - np.hypot(below, from_model), value + np.hypot(above, from_model)
        low = np.maximum(low, known - _wilson_margins(known, reviews)[0])
        overall = reviews @ value / max(len(rows), 1)
        spread = max(overall * (1 - overall), _LEAST_SPREAD)
        worth = reviews * spread / (spread + reviews @ noise / max(len(rows), 1))
        return Shares(reviews, worth, value, low.clip(0, value), high.clip(value, 1))


def posteriors(evidence: Floats) -> Floats:
    """Each review's chance of being in the class, at the base rate that best explains them all.

    `evidence` is the log of the likelihood ratio. This is the fixed point of the EM of Saerens, Latinne and
    Decaestecker (2002), found by bisection, with half a review on each side to keep it off 0 and 1.
    """
    low, high = -16.0, 16.0
    for _ in range(20):
        middle = (low + high) / 2
        chances = expit(evidence + middle)
        is_too_low = (chances.sum() + 0.5) / (len(chances) + 1) > expit(middle)
        low, high = (middle, high) if is_too_low else (low, middle)
    return chances


def estimated(evidence: Floats, rated: tuple[Floats, NDArray[np.bool_]] | None = None) -> Measure:
    """From the model. `rated` is the evidence, and the truth, of like reviews that it has not learned.

    A group's mean posterior is drawn towards the whole file's. So the values are scores, stretched until
    they average 0 outside the class and 1 inside it. Without `rated`, their mean is the posteriors' mean.
    """
    if not len(evidence):
        return Measure(evidence, evidence)
    chances = posteriors(evidence)
    rate = chances.mean()
    shift = logit(np.clip(rate, _BALANCED_ENOUGH, 1 - _BALANCED_ENOUGH))
    scores = expit(evidence + shift)
    inside, outside = (
        (weights @ scores + _USUAL_REVIEWS * usual) / (weights.sum() + _USUAL_REVIEWS)
        for weights, usual in ((chances, _USUAL_INSIDE), (1 - chances, _USUAL_OUTSIDE))
    )
    gap = max(inside - outside, _SMALLEST_GAP)
    outside, error_left = scores.mean() - rate * gap, 1.0
    if rated is not None:
        seen, belongs = expit(rated[0] + shift), rated[1]
        counts = np.bincount(belongs, minlength=2) + _MODEL_IS_WORTH
        outside, inside = (
            np.bincount(belongs, seen, 2) + _MODEL_IS_WORTH * [outside, outside + gap]
        ) / counts
        gap = max(inside - outside, _SMALLEST_GAP)
        error_left = max(np.sqrt([1 - rate, rate] @ (_MODEL_IS_WORTH / counts)), _LEAST_ERROR_LEFT)
    errors = ERROR_FLOOR + ERROR_FROM_DOUBT * scores * (1 - scores) / gap
    return Measure((scores - outside) / gap, error_left * errors)


def _wilson_margins(value: Floats, reviews: Places) -> tuple[Floats, Floats]:
    pull = Z_95**2 / np.maximum(reviews, 1e-9)
    centre = (value + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return value - (centre - reach), centre + reach - value
