"""The share of reviews in a class, with a 95% range that allows for the model's error.

Each review gets a value whose mean, over any set of reviews, estimates that set's share: 1 or 0 where the
class is known, and the model's adjusted score elsewhere. So products and periods add up to the whole.
docs/findings.md gives the method.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaincinv, expit, logit

from lrcore.evaluation.metrics import Z_95, Estimate, wilson_interval

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

_ALPHA = 0.05  # as for the 95% range


@dataclass(frozen=True)
class ShareConstants:
    """`python -m benchmarks.constants` derives these from real exports, and says how."""

    # The starter leans one way or the other on each trade, and EM magnifies a lean. So its chances are
    # sharpened towards 0 and 1, and the base rate has less say in them.
    starter_sharpness: float = 3.0
    starter_base_rate_weight: float = 0.6
    # The standard error that the model adds to a share has a part for any review, and two that grow with
    # its doubt: with the words that it has never seen, and as one class's mistakes outnumber the other's.
    error_floor: float = 0.015
    error_from_novelty: float = 4.0
    error_from_imbalance: float = 0.3
    lowest_rate: float = 0.017  # of any real export; no base rate is taken to be nearer to 0 or 1
    usual_evidence: float = 2.5  # of a review for its own class; one is added to each class of a file
    smallest_gap: float = 0.27  # between the classes' mean scores
    model_as_ratings: float = 10  # the rated reviews of a class that tell as much about it as the model does
    error_left: float = 0.8  # after any number of ratings, as a part of the model's own
    usual_reviews: float = 5  # added to each product before it is ranked


CONSTANTS = ShareConstants()


@dataclass(frozen=True, eq=False)
class Shares:
    """An entry for each group of reviews."""

    reviews: Places
    effective_n: Floats  # the number of rated reviews that would tell as much
    value: Floats
    low: Floats
    high: Floats

    def __getitem__(self, group: int) -> Estimate:
        return Estimate(float(self.value[group]), float(self.low[group]), float(self.high[group]))

    def ranking(self, overall: float) -> Places:
        """The groups that have reviews, by the share that each is surely above.

        A few usual reviews are added to each, so that one complaint in one review is not the worst of all.
        """
        hits = self.effective_n * self.value + CONSTANTS.usual_reviews * overall
        least = betaincinv(hits + 1e-9, self.effective_n + CONSTANTS.usual_reviews - hits + 1e-9, _ALPHA / 2)
        order = np.lexsort((-self.reviews, -least))
        return order[self.reviews[order] > 0]

    def stand_out(self, overall: float) -> NDArray[np.bool_]:
        """Clearly above `overall`, allowing for the number of groups as Benjamini and Hochberg (1995) do."""
        hits = self.effective_n * self.value
        luck = betainc(hits + 1e-9, self.effective_n - hits + 1, overall)
        ordered = np.sort(luck[self.reviews > 0])
        passing = ordered[ordered <= _ALPHA * np.arange(1, len(ordered) + 1) / len(ordered)]
        return (luck <= passing.max(initial=-1)) & (self.low > overall)


@dataclass(frozen=True, eq=False)
class Measure:
    """An entry for each review. `errors` do not average out: they are the size of the model's bias.

    No share is put below the mean of `floors`, which are 1 for a review that is known to be in the class.
    Checked answers shrink the bias to `bias_left` times its size. `checked_weights` sum to 1 over the reviews
    that they were drawn from.
    """

    values: Floats
    errors: Floats
    floors: Floats
    checked_weights: Floats | None = None
    bias_left: float = 1.0

    @classmethod
    def known(cls, belongs: NDArray[np.bool_]) -> "Measure":
        return cls(belongs.astype(float), np.zeros(len(belongs)), belongs.astype(float))

    def with_part(self, rows: Places, part: "Measure") -> "Measure":
        """`part` has an entry for each of `rows`, and takes their place."""

        def joined(whole: Floats, own: Floats) -> Floats:
            whole = whole.copy()
            whole[rows] = own
            return whole

        weights = part.checked_weights
        return Measure(
            joined(self.values, part.values),
            joined(self.errors, part.errors),
            joined(self.floors, part.floors),
            None if weights is None else joined(np.zeros(len(self.values)), weights),
            part.bias_left,
        )

    def with_answers(self, is_answered: NDArray[np.bool_], belongs: NDArray[np.bool_]) -> "Measure":
        """Reviews that the analyst chose to read are no sample, but those found in the class are there."""
        return replace(self, floors=np.where(is_answered, belongs, self.floors))

    def share(self, rows: Places) -> Estimate:
        return self.shares(rows, np.zeros(len(rows), np.intp), 1)[0]

    def shares(self, rows: Places, groups: Places, count: int) -> Shares:
        """`groups` holds a number below `count` for each of `rows`."""
        reviews = np.bincount(groups, minlength=count)
        values, errors, floors = self.values[rows], self.errors[rows], self.floors[rows]

        def mean(each: Floats | NDArray[np.bool_]) -> Floats:
            return np.bincount(groups, each, count) / np.maximum(reviews, 1)

        value, bias = mean(values).clip(mean(floors), 1), mean(errors)
        if self.checked_weights is not None:
            # One product may be misread in its own way, which answers about the whole cannot show.
            part = errors / np.maximum(bias * reviews, 1e-12)[groups]
            unchecked = 1 - np.bincount(groups, np.minimum(part, self.checked_weights[rows]), count)
            bias = bias * np.sqrt(self.bias_left**2 + unchecked**2 * max(1 - self.bias_left**2, 0))
        # Values vary more than true 0s and 1s would, by the model's chance mistakes.
        noise = mean(values * (values - 1)).clip(0)
        from_model = Z_95 * np.sqrt(bias**2 + noise / np.maximum(reviews, 1))
        low, high = wilson_interval(value, reviews)
        low, high = value - np.hypot(value - low, from_model), value + np.hypot(high - value, from_model)
        low = np.maximum(low, wilson_interval(mean(floors == 1), reviews)[0])
        overall = np.clip(
            reviews @ value / max(len(rows), 1), CONSTANTS.lowest_rate, 1 - CONSTANTS.lowest_rate
        )
        variance = overall * (1 - overall)
        effective_n = reviews * variance / (variance + reviews @ noise / max(len(rows), 1))
        return Shares(reviews, effective_n, value, low.clip(0, value), high.clip(value, 1))


def posteriors(evidence: Floats, of_starter: bool = False, constants: ShareConstants = CONSTANTS) -> Floats:
    """Each review's chance of being in the class, at the base rate that best explains them all.

    `evidence` is the log of the likelihood ratio. This is the fixed point of the EM of Saerens, Latinne and
    Decaestecker (2002), found by bisection. Left to itself, it can settle on a base rate of 0 and explain
    away the angriest review, so the base rate is bounded.
    """
    sharpness, weight = (
        (constants.starter_sharpness, constants.starter_base_rate_weight) if of_starter else (1, 1)
    )
    low, high = logit(constants.lowest_rate), -logit(constants.lowest_rate)
    for _ in range(18):
        middle = (low + high) / 2
        chances = expit(sharpness * (evidence + weight * middle))
        is_too_low = (chances.sum() + 0.5) / (len(chances) + 1) > expit(middle)
        low, high = (middle, high) if is_too_low else (low, middle)
    return chances


def estimated(
    evidence: Floats,
    novelty: float = 0.0,
    rated: tuple[Floats, NDArray[np.bool_]] | None = None,
    of_starter: bool = False,
    constants: ShareConstants = CONSTANTS,
) -> Measure:
    """From the model. `rated` is the evidence, and the truth, of like reviews that it has not learned.
    `novelty` is the share of these reviews' words that the model has never seen.

    A group's mean posterior is drawn towards the whole file's. So the values are scores, stretched until
    they average 0 outside the class and 1 inside it. Without `rated`, their mean is the posteriors' mean.
    """
    if not len(evidence):
        return Measure(evidence, evidence, evidence)
    rate = float(posteriors(evidence, of_starter, constants).mean())
    scores, means, shift = expected_scores(evidence, rate, constants)
    error_left = 1.0
    if rated is not None:
        seen, belongs = expit(rated[0] + shift), rated[1]
        counts = np.bincount(belongs, minlength=2) + constants.model_as_ratings
        means = (np.bincount(belongs, seen, 2) + constants.model_as_ratings * means) / counts
        model_part = float(np.dot([1 - rate, rate], constants.model_as_ratings / counts))
        error_left = max(model_part**0.5, constants.error_left)
    gap = max(means[1] - means[0], constants.smallest_gap)
    doubts = scores * (1 - scores) / gap
    growth = constants.error_from_novelty * novelty * doubts.mean()
    errors = constants.error_floor + (growth + constants.error_from_imbalance * abs(2 * rate - 1)) * doubts
    values = rate + (scores - means @ [1 - rate, rate]) / gap
    return Measure(values, error_left * errors, expit(evidence + logit(constants.lowest_rate)))


def expected_scores(evidence: Floats, rate: float, constants: ShareConstants) -> tuple[Floats, Floats, float]:
    """The scores, the means that the model expects of them outside and inside the class, and their shift.

    They take log-odds halfway between the file's and even, so that neither class's mistakes drown the other.
    """
    shift = float(logit(np.clip(rate, constants.lowest_rate, 1 - constants.lowest_rate)) / 2)
    scores, chances = expit(evidence + shift), expit(evidence + 2 * shift)
    weights, usual = (
        np.array([1 - chances, chances]),
        expit(shift + constants.usual_evidence * np.array([-1, 1])),
    )
    means = (weights @ scores + usual) / (weights.sum(axis=1) + 1)
    return scores, means + scores.mean() - means @ [1 - rate, rate], shift
