from dataclasses import replace

import numpy as np
import pytest

from lrcore.i18n import Translator
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.change import direction, moved_products, moved_subjects
from lrcore.reviews.findings.periods import Calendar, usual_unit
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.shares import Measure, estimated
from tests.reviews.findings.shops import FLAT, PRAISE, SLOW, evidence_for, scored_frame, shop

EN = Translator("en")


def claims(size, before, after, rated, runs):
    random, months = np.random.default_rng(0), np.arange(2 * size).reshape(2, size)
    files = (random.random(2 * size) < np.repeat([before, after], size) for _ in range(runs))
    measures = (Measure.known(each) if rated else estimated(evidence_for(each, random, 1)) for each in files)
    return np.array([direction(measure, *months) for measure in measures])


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize(("size", "share"), [(40, 0.1), (800, 0.05), (300, 0.5)])
def test_with_no_change_at_most_one_claim_in_twenty(size, share, rated):
    assert np.mean(claims(size, share, share, rated, 600) != 0) <= 0.05


@pytest.mark.parametrize("rated", [True, False])
def test_a_move_from_5_to_15_is_found(rated):
    assert np.mean(claims(800, 0.05, 0.15, rated, 100) == 1) >= 0.97


def test_a_move_shared_by_many_products_and_subjects_is_blamed_on_none():
    random, names, months = (
        np.random.default_rng(1),
        [str(n) for n in range(60)],
        np.arange(1600).reshape(2, -1),
    )
    blamed = []
    for _ in range(200):
        unhappy = random.random(1600) < np.repeat([0.05, 0.15], 800)
        products = moved_products(
            names, random.integers(0, 60, 1600), unhappy.astype(float), tuple(months), 1
        )
        subjects = moved_subjects(names, random.binomial(800, 0.02, (2, 60)), np.array([800, 800]), 1)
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
        (Selection(unit="week"), "better", "2026-03-23"),
    ],
)
def test_the_change_follows_the_selection(worsening, selection, verdict, after):
    change = find(Analysis(worsening), selection).change
    assert (change.verdict, change.after and change.after.name) == (verdict, after)


def test_less_praise_is_worse_too(worsening):
    assert find(Analysis(worsening, counting="positive")).change.verdict == "worse"


def test_a_month_without_ratings_is_not_called_worse_for_the_models_lean():
    random, unhappy = np.random.default_rng(2), np.arange(5000) < 250
    rated, unrated = Measure.known(unhappy), estimated(evidence_for(unhappy, random, lean=0.7))
    both = replace(
        rated, values=np.r_[rated.values, unrated.values], errors=np.r_[rated.errors, unrated.errors]
    )
    assert unrated.values.mean() > 0.07
    assert direction(both, np.arange(5000), np.arange(5000, 10_000)) == 0


@pytest.mark.parametrize(
    ("span", "each_day", "unit"),
    [(400, 1, "month"), (60, 30, "month"), (30, 30, "week"), (7, 50, "day"), (13, 6, "week")],
)
def test_the_usual_unit_suits_the_dates(span, each_day, unit):
    days = np.datetime64("2026-03-02") + np.arange(span).repeat(each_day).astype("m8[D]")
    assert usual_unit(days) == unit


def test_weeks_begin_on_monday_and_a_missing_date_is_in_none():
    calendar = Calendar.of(np.array(["2026-03-08", "NaT", "2026-03-09", "2026-03-02"], "M8[D]"), "week")
    assert (calendar.names, calendar.places.tolist()) == (["2026-03-02", "2026-03-09"], [0, 2, 1, 0])


def test_dates_that_could_be_read_two_ways_give_a_note_and_no_trend():
    findings = find(Analysis(scored_frame(shop((5, "杯子", "03/04/2025", 5, PRAISE)))))
    assert (findings.periods, say.change(findings, EN)) == ([], "")
    assert "03/04/2025" in EN.message(*findings.notes)
