import numpy as np
import pytest
from scipy.stats import chi2_contingency

from lrcore.i18n import Translator
from lrcore.reviews.findings import advice
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.significance import deviance
from tests.reviews.findings.shops import PRAISE, scored_frame, shop
from tests.reviews.findings.simulated import Dated

EN, ZH = Translator("en"), Translator("zh")
BAD, LEAKS = "太差了", "杯子漏水"


def months(product, unhappy, reviews=100, text=BAD):
    """The parts of a shop with so many unhappy reviews in each month."""
    sizes = np.broadcast_to(reviews, len(unhappy))
    return [
        (count, product, f"2026-{month:02}-05", stars, words)
        for month, (bad, size) in enumerate(zip(unhappy, sizes, strict=True), 1)
        for count, stars, words in ((bad, 1, text), (size - bad, 5, PRAISE))
    ]


def found_in(*parts, **selected):
    return find(Analysis(scored_frame(shop(*parts))), Selection(**selected))


def turns(found):
    return [(each.of, each.key, each.kind, each.first, each.last) for each in found.turns]


def test_the_deviance_is_the_g_test():
    reference = chi2_contingency([[9, 191], [5, 795]], lambda_="log-likelihood").statistic
    assert deviance(9 - 0.2 * 14, 1000, 0.2, 0.014) == pytest.approx(reference)


def test_steady_shops_seldom_get_a_turn_though_days_cluster_and_the_mix_shifts():
    assert Dated(1500, 6, faults=20, wobble=0.8, shift=True).claims(100) <= 0.05


def test_an_old_jump_is_named():
    found = found_in(*months("杯子", [11, 11, 11, 63, 63, 63]))
    assert found.change.verdict == "unclear"
    assert advice.turns(found, EN) == [
        "The unhappy share has been higher since 2026-04: 63.0% of reviews, against 11.0% before."
    ]


def test_a_bad_month_that_is_over_is_not_said_to_last():
    found = found_in(*months("杯子", [10, 10, 50, 10, 10, 10]))
    assert turns(found) == [("share", "", "rose", "2026-03", "2026-03")]
    assert "was higher in 2026-03" in advice.turns(found, EN)[0]


def test_a_turn_never_contradicts_the_headline():
    recovering = found_in(*months("杯子", [10, 10, 10, 70, 70, 70, 52]))
    assert (recovering.change.verdict, turns(recovering)) == (
        "better",
        [("share", "", "rose", "2026-04", "2026-06")],
    )
    latest = found_in(*months("杯子", [10, 10, 10, 50]))
    assert (latest.change.verdict, advice.turns(latest, EN)) == ("worse", [])


def test_a_new_fault_and_the_product_that_turned_are_named():
    parts = [
        *months("杯子", [0, 0, 0, 0, 20, 20], text=LEAKS),
        *months("水壶", [10] * 6),
        *months("锅", [10] * 6),
    ]
    found = found_in(*parts)
    assert {("fault", "leaks", "new", "2026-05", None), ("group", "杯子", "rose", "2026-05", None)} <= set(
        turns(found)
    )
    assert advice.since(found, found.faults[0], EN).startswith("This is new since 2026-05")
    assert "2026-05 起新出现" in advice.since(found, found.faults[0], ZH)
    assert not found_in(*parts, product="水壶").turns


def test_products_that_only_moved_with_the_shop_are_not_named():
    found = found_in(*(part for name in "甲乙丙" for part in months(name, [10, 10, 40, 40])))
    assert [(each.of, each.groups) for each in found.turns] == [("share", ())]


def test_a_shift_in_sales_is_called_that():
    found = found_in(
        *months("好", [9, 9, 1, 1], [180, 180, 20, 20]), *months("差", [10, 10, 90, 90], [20, 20, 180, 180])
    )
    assert [each.basis for each in found.turns] == ["mix"]
    assert advice.turns(found, EN)[0].endswith("Product for product, no turn is clear.")


def test_a_fault_that_came_with_a_new_product_is_new():
    found = found_in(
        *months("水壶", [15] * 5), *months("杯子", [0, 0, 0, 15, 15], [0, 0, 0, 100, 100], LEAKS)
    )
    assert [(each.kind, each.first, each.basis, each.groups) for each in found.turns] == [
        ("new", "2026-04", "launch", ("杯子",))
    ]


def test_months_that_hold_only_the_bad_reviews_are_no_turn():
    found = found_in(*months("杯子", [40, 40, 40, 40, 40, 40], [40, 40, 40, 400, 400, 400], LEAKS))
    assert ([each.code for each in found.doubts], found.turns) == (["uneven_export"], [])
