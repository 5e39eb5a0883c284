from dataclasses import replace

import numpy as np
import pytest
from statsmodels.stats.contingency_tables import StratifiedTable

from lrcore.i18n import Translator
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.change import Comparison, moved_products, moved_subjects
from lrcore.reviews.findings.periods import Calendar, usual_unit
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.shares import Measure, estimated
from tests.reviews.findings.shops import FLAT, PRAISE, SLOW, evidence_for, scored_frame, shop

EN = Translator("en")


def claims(size, before, after, rated, runs):
    random, months = np.random.default_rng(0), np.arange(2 * size).reshape(2, size)
    files = (random.random(2 * size) < np.repeat([before, after], size) for _ in range(runs))
    measures = (Measure.known(each) if rated else estimated(evidence_for(each, random, 1)) for each in files)
    return np.array([Comparison.of(measure, *months).direction for measure in measures])


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize(("size", "share"), [(40, 0.1), (800, 0.05), (300, 0.5)])
def test_with_no_change_at_most_one_claim_in_twenty(size, share, rated):
    assert np.mean(claims(size, share, share, rated, 600) != 0) <= 0.05


@pytest.mark.parametrize("rated", [True, False])
def test_a_move_from_5_to_15_is_found(rated):
    assert np.mean(claims(800, 0.05, 0.15, rated, 100) == 1) >= 0.97


def shifting(random, size, products, rise):
    """Two months in which the worse products come to sell more. `rise` is added to every product's share."""
    shares, sales = np.linspace(0.03, 0.4, products), np.linspace(1, 4, products)
    sold = np.concatenate(
        [random.choice(products, size, p=each / each.sum()) for each in (sales[::-1], sales)]
    )
    unhappy = random.random(2 * size) < shares[sold] + np.repeat([0, rise], size)
    return Comparison.of(Measure.known(unhappy), *np.arange(2 * size).reshape(2, size), sold)


@pytest.mark.parametrize("products", [1, 2, 12])
def test_the_test_is_cochran_mantel_and_haenszels(products):
    compared = shifting(np.random.default_rng(products), 600, products, 0.08)
    tables = np.stack([compared.sums, compared.reviews - compared.sums], axis=1)
    assert compared.z**2 == pytest.approx(StratifiedTable(tables).test_null_odds(correction=True).statistic)


@pytest.mark.parametrize(("size", "products"), [(800, 2), (800, 60), (100, 10)])
def test_a_shift_between_products_is_claimed_at_most_once_in_twenty(size, products):
    random = np.random.default_rng(0)
    runs = [shifting(random, size, products, 0) for _ in range(400)]
    assert np.mean([each.direction != 0 for each in runs]) <= 0.05
    assert np.mean([each.pooled.direction != 0 for each in runs]) > 0.15


@pytest.mark.parametrize("products", [2, 60])
def test_a_rise_of_ten_points_in_every_product_is_found(products):
    random = np.random.default_rng(0)
    assert np.mean([shifting(random, 800, products, 0.1).direction == 1 for _ in range(200)]) >= 0.9


def test_no_change_is_claimed_between_estimates_below_zero():
    values = np.random.default_rng(0).normal(np.repeat([-0.1, -0.02], 2000), 0.1)
    assert (
        Comparison.of(
            Measure(values, np.full(4000, 0.02), np.zeros(4000)), *np.arange(4000).reshape(2, -1)
        ).direction
        == 0
    )


def test_a_move_shared_by_many_products_and_subjects_is_blamed_on_none():
    random, months, blamed = np.random.default_rng(1), np.arange(1600).reshape(2, -1), []
    for _ in range(200):
        unhappy = Measure.known(random.random(1600) < np.repeat([0.05, 0.15], 800))
        products = moved_products(Comparison.of(unhappy, *months, random.integers(0, 60, 1600)))
        subjects = moved_subjects(np.full((2, 1), 800.0), random.binomial(800, 0.02, (20, 2, 1)), 1)
        blamed.append([bool(products), bool(subjects)])
    assert (np.mean(blamed, axis=0) <= 0.05).all()


@pytest.fixture(scope="module")
def worsening():
    steady = [
        (count, product, f"2026-0{month}-{day}", stars, text)
        for month in (1, 2, 3)
        for product, day in (("杯子", 3), ("水壶", 12), ("台灯", 25))
        for count, stars, text in ((95, 5, PRAISE), (5, 1, FLAT))
    ]
    extra = [
        (40, "水壶", "2026-03-20", 1, SLOW),
        (2, "杯子", "2026-04-01", 1, FLAT),
        (1, "杯子", "", 5, PRAISE),
    ]
    return scored_frame(shop(*steady, *extra))


def test_the_latest_full_month_is_compared_and_its_causes_named(worsening):
    findings = find(Analysis(worsening))
    assert [(each.name, each.reviews, each.thin) for each in findings.periods][2:] == [
        ("2026-03", 340, False),
        ("2026-04", 2, True),
    ]
    assert findings.highest_share < 0.3
    assert say.change(findings, EN) == (
        "Worse: 16.2% in 2026-03, against 5.0% in 2026-02. More complaints about: delivery."
        " The change comes mostly from 水壶."
    )


@pytest.mark.parametrize(
    ("selection", "verdict", "after"),
    [
        (Selection(product="杯子"), "unclear", "2026-03"),
        (Selection(subject="delivery"), "worse", "2026-03"),
        (Selection(subject="battery"), "unclear", "2026-03"),
        (Selection(period="2026-02"), "unclear", "2026-02"),
        (Selection(period="2026-01"), "unclear", None),
        (Selection(period="2026-04"), "unclear", None),
        (Selection(unit="week"), "unclear", "2026-03-23"),
    ],
)
def test_the_change_follows_the_selection(worsening, selection, verdict, after):
    change = find(Analysis(worsening), selection).change
    assert (change.verdict, change.after and change.after.name) == (verdict, after)


def test_less_praise_is_worse_too(worsening):
    assert find(Analysis(worsening, counting="positive")).change.verdict == "worse"


def test_a_month_without_ratings_is_not_called_worse_for_the_models_lean():
    random, unhappy = np.random.default_rng(2), np.arange(5000) < 250
    rated, unrated = Measure.known(unhappy), estimated(evidence_for(unhappy, random, lean=0.7), 0.15)
    both = replace(
        rated, values=np.r_[rated.values, unrated.values], errors=np.r_[rated.errors, unrated.errors]
    )
    assert unrated.values.mean() > 0.07
    assert Comparison.of(both, np.arange(5000), np.arange(5000, 10_000)).direction == 0


@pytest.mark.parametrize(
    ("span", "each_day", "unit"),
    [(400, 1, "month"), (60, 30, "month"), (30, 30, "week"), (7, 50, "day"), (13, 6, "week")],
)
def test_the_usual_unit_suits_the_dates(span, each_day, unit):
    days = np.datetime64("2026-03-02") + np.arange(span).repeat(each_day).astype("m8[D]")
    assert usual_unit(days) == unit


def test_weeks_begin_on_monday_and_a_missing_date_is_in_none():
    calendar = Calendar.of(
        np.array(["2026-03-08", "NaT", "2026-03-09", "2026-03-02"], "M8[D]"), "week", np.ones(4, bool)
    )
    assert (calendar.names, calendar.places.tolist()) == (["2026-03-02", "2026-03-09"], [0, 2, 1, 0])


def test_dates_that_could_be_read_two_ways_give_a_note_and_no_trend():
    findings = find(Analysis(scored_frame(shop((5, "杯子", "03/04/2025", 5, PRAISE)))))
    assert (findings.periods, say.change(findings, EN)) == ([], "")
    assert "03/04/2025" in EN.message(*findings.notes)
