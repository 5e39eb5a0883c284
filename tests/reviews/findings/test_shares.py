import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.stats import binomtest

from lrcore.reviews.findings.shares import Measure, estimated, posteriors
from tests.reviews.findings.shops import evidence_for

NOVELTY = 0.15  # as in shop reviews


def whole(measure):
    return measure.share(np.arange(len(measure.values)))


def counted(*groups):
    """Each group is (hits, reviews)."""
    belongs = np.concatenate([np.arange(reviews) < hits for hits, reviews in groups])
    places = np.arange(len(groups)).repeat([reviews for _, reviews in groups])
    return Measure.known(belongs).shares(np.arange(len(places)), places, len(groups)), belongs.mean()


@pytest.mark.parametrize(("hits", "reviews"), [(0, 7), (3, 5), (70, 3000), (9, 9)])
def test_ratings_give_their_own_share_and_wilsons_range(hits, reviews):
    found, expected = counted((hits, reviews))[0][0], binomtest(hits, reviews).proportion_ci(method="wilson")
    assert (found.value, found.low, found.high) == pytest.approx((hits / reviews, *expected), abs=1e-9)


def test_the_base_rate_is_the_most_likely_one():
    random = np.random.default_rng(0)
    evidence = evidence_for(random.random(20_000) < 0.07, random)
    best = minimize_scalar(lambda rate: -np.log(rate * np.exp(evidence) + 1 - rate).sum(), bounds=(0, 1))
    assert posteriors(evidence).mean() == pytest.approx(best.x, abs=1e-4)


@pytest.mark.parametrize("truth", [0.02, 0.1, 0.3])
def test_a_model_that_leans_still_gives_a_range_that_holds_the_truth(truth):
    random, unhappy = np.random.default_rng(1), np.arange(2000) < truth * 2000
    files = [evidence_for(unhappy, random, lean=random.normal(0, 0.35)) for _ in range(60)]
    found = [whole(estimated(evidence, NOVELTY)) for evidence in files]
    error = np.mean([abs(each.value - truth) for each in found])
    assert error < min(0.02, np.mean([abs((evidence > 0).mean() - truth) for evidence in files]) / 1.5)
    assert np.mean([each.low <= truth <= each.high for each in found]) >= 0.9
    assert np.mean([each.high - each.low for each in found]) < 0.15


def test_a_bad_product_is_not_drawn_towards_the_rest_and_the_products_add_up():
    random, groups = np.random.default_rng(2), np.repeat([0, 1], [18_000, 2000])
    measure = estimated(evidence_for(random.random(20_000) < np.where(groups, 0.4, 0.02), random))
    shares = measure.shares(np.arange(20_000), groups, 2)
    np.testing.assert_allclose(shares.value, [0.02, 0.4], rtol=0.06, atol=0.003)
    assert shares.value @ shares.reviews / 20_000 == pytest.approx(whole(measure).value)


def test_ratings_on_like_reviews_take_out_the_models_lean():
    random, unhappy, rated = np.random.default_rng(3), np.arange(4000) < 200, np.arange(2000) < 600
    evidence = evidence_for(unhappy, random, lean=1.5)
    alone, helped = (
        whole(estimated(evidence, NOVELTY)),
        whole(estimated(evidence, NOVELTY, (evidence_for(rated, random, 1.5), rated))),
    )
    assert alone.value > 0.1
    assert helped.value == pytest.approx(0.05, abs=0.015)
    assert helped.high - helped.low < 0.8 * (alone.high - alone.low)


def test_a_model_that_knows_nothing_says_so_in_its_range():
    found = whole(estimated(np.random.default_rng(4).normal(0, 0.05, 2000), NOVELTY))
    assert found.high - found.low > 0.5


@given(st.lists(st.floats(-25, 25), min_size=1, max_size=40))
def test_any_evidence_gives_an_ordered_range(evidence):
    found = whole(estimated(np.array(evidence)))
    assert 0 <= found.low <= found.value <= found.high <= 1


def test_few_reviews_do_not_outrank_many():
    shares, overall = counted((3, 5), (36, 79), (1, 1), (0, 0), (50, 900))
    assert shares.ranking(overall).tolist() == [1, 0, 4, 2]


def test_among_many_like_products_none_stands_out_but_a_bad_one_does():
    random, alarms = np.random.default_rng(5), []
    for _ in range(100):
        sizes = random.integers(1, 80, 66)
        shares, overall = counted(*zip(random.binomial(sizes, 0.04), sizes, strict=True), (30, 150))
        *alike, bad = shares.stand_out(overall)
        alarms.append(any(alike))
        assert bad
    assert np.mean(alarms) <= 0.05
