"""Derives each of ShareConstants from real exports. Any kind can be left out, to test the result on it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from scipy.stats import norm

from benchmarks.share_files import Shop, outcomes, whole
from lrcore.evaluation.metrics import Z_95
from lrcore.reviews.findings.shares import Floats, Places, ShareConstants, expected_scores, posteriors

SHARPNESSES, WEIGHTS = (1.0, 2.0, 3.0, 4.0), (0.4, 0.6, 0.8, 1.0)
ERRORS = np.array(list(product((0.01, 0.015, 0.02, 0.025), (2, 3, 4, 5, 6, 7), (0, 0.1, 0.2, 0.3))))
ERROR_NAMES = ("error_floor", "error_from_novelty", "error_from_imbalance")
ERRORS_LEFT = (0.2, 0.4, 0.6, 0.8, 1.0)
COVERAGE = 0.9


def derived(shops: Sequence[Shop]) -> ShareConstants:
    """Those that bear on a file without ratings."""
    lowest_rate = round(float(min(shop.unhappy.mean() for shop in shops)), 3)
    sharpenings = [ShareConstants(*each, lowest_rate=lowest_rate) for each in product(SHARPNESSES, WEIGHTS)]
    constants = min(sharpenings, key=lambda each: sum(_error(shop, each) for shop in shops))

    # For each kind and class: the mean and the variance of the scores, and the mean that the model expects.
    means, variances, expected = np.array([_class_scores(shop, constants) for shop in shops]).transpose(
        1, 0, 2
    )
    signed = [np.where(shop.unhappy, 1, -1) * shop.evidence for shop in shops]
    model_variance = ((means - expected) ** 2).mean()
    constants = replace(
        constants,
        usual_evidence=round(float(np.median([each.mean() for each in signed])), 1),
        smallest_gap=round(float(np.diff(means).min()), 2),
        # As many ratings as make the variance of their mean score that of the model's expectation.
        model_as_ratings=round(float(variances.mean() / model_variance)),
    )

    # The least errors whose 90% range holds the truth for nine kinds in ten, whole and at each share.
    results = np.array([_ranges(shop, replace(constants, model_as_ratings=0)) for shop in shops])
    held, width = results[..., 1].mean(axis=0), np.log(results[..., 2]).mean(axis=(0, 2))
    best = ERRORS[np.lexsort((width, -held.min(axis=1).clip(max=COVERAGE)))[0]]
    return replace(constants, **dict(zip(ERROR_NAMES, best.tolist(), strict=True)))


def error_left(shops: Sequence[Shop], constants: ShareConstants) -> float:
    """The least that keeps the range true although those who give no rating write differently.

    As a stand-in for that, the longer a review is, the likelier it keeps its rating.
    """

    def holds(shop: Shop, left: float) -> float:
        by_length = np.argsort([len(text) for text in shop.texts], kind="stable")
        is_rated = np.random.default_rng(0).random(len(by_length)) < np.linspace(0, 1, len(by_length))
        unrated, rated = by_length[~is_rated], by_length[is_rated]
        found = whole(shop.measure(unrated, replace(constants, error_left=left), rated))
        return found.low <= shop.unhappy[unrated].mean() <= found.high

    return max(ERRORS_LEFT, key=lambda left: min(np.mean([holds(shop, left) for shop in shops]), COVERAGE))


def usual_reviews(unhappy: Floats, reviews: Floats) -> int:
    """The strength of the beta distribution that products' true shares follow, by the method of moments."""
    shares = unhappy / reviews
    variance = shares.mean() * (1 - shares.mean())
    return round(float(variance / (shares.var(ddof=1) - (shares * (1 - shares) / (reviews - 1)).mean()) - 1))


@cache
def files(shop: Shop) -> list[Places]:
    return shop.files(np.random.default_rng(0))


@cache
def _error(shop: Shop, constants: ShareConstants) -> float:
    """Of the whole export, plus the mean of those of its other files."""
    errors = [
        abs(posteriors(shop.evidence[rows], True, constants).mean() - shop.unhappy[rows].mean())
        for rows in files(shop)
    ]
    return float(errors[0] + np.mean(errors[1:]))


def _class_scores(shop: Shop, constants: ShareConstants) -> list[list[float]]:
    rate = posteriors(shop.evidence, True, constants).mean()
    scores, expected, _ = expected_scores(shop.evidence, rate, constants)
    sides = [scores[~shop.unhappy], scores[shop.unhappy]]
    return [[side.mean() for side in sides], [side.var() for side in sides], expected.tolist()]


@cache
def _ranges(shop: Shop, constants: ShareConstants) -> Floats:
    """For each of ERRORS, the outcomes of 90% ranges. A review's error is linear in the three."""
    units = [
        replace(constants, **{each: float(each == name) for each in ERROR_NAMES}) for name in ERROR_NAMES
    ]
    found = []
    for rows in files(shop):
        measures = [shop.measure(rows, unit) for unit in units]
        errors = norm.ppf((1 + COVERAGE) / 2) / Z_95 * ERRORS @ [each.errors for each in measures]
        estimates = (whole(replace(measures[0], errors=each)) for each in errors)
        found.append(outcomes(estimates, [shop.unhappy[rows].mean()] * len(ERRORS)))
    return np.swapaxes(found, 0, 1)
