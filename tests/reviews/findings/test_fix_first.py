import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import sparse

from lrcore.i18n import Translator
from lrcore.reviews.findings import advice
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.charts import clicked
from lrcore.reviews.findings.costs import costs, fit
from lrcore.reviews.findings.fault_charts import faults_figure
from lrcore.reviews.findings.lists import reviews_behind
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.sentences import doubts
from lrcore.reviews.report.summary import findings_json
from lrcore.reviews.report.workbook import findings_tables
from tests.reviews.findings.shops import PRAISE, scored_frame, shop
from tests.reviews.findings.simulated import Rated

EN = Translator("en")
LATE, LEAKS, BAD = "物流太慢了", "杯子漏水，没法用了，很失望", "太差了"
DAY = "2026-03-05"
# Slow delivery is stated three times as often as leaks, and mostly by happy customers.
SHOP = shop(
    (400, "杯子", DAY, 5, PRAISE),
    (400, "水壶", DAY, 5, PRAISE),
    (20, "水壶", DAY, 1, BAD),
    *[(44, name, DAY, 5, LATE) for name in ("杯子", "水壶")],
    (2, "水壶", DAY, 1, LATE),
    (27, "杯子", DAY, 1, LEAKS),
    (3, "杯子", DAY, 4, LEAKS),
)
# Two unhappy reviews of two look costlier than six of eight, but neither shows anything.
CHANCE = (6, "杯子", DAY, 1, LATE), (2, "杯子", DAY, 5, LATE), (2, "杯子", DAY, 1, LEAKS)


@pytest.fixture(scope="module")
def analysis():
    return Analysis(scored_frame(SHOP))


def test_the_fit_is_statsmodels_with_half_a_review_of_each_kind_added():
    stated, reviews, unhappy = Rated(effects=(0.4, 30, 2, 1.5, 0), together=0.5).draw(
        np.random.default_rng(0)
    )
    x = sm.add_constant(stated)
    counts = np.vstack([np.column_stack([unhappy, reviews - unhappy]), np.full((5, 2), 0.5)])
    reference = sm.GLM(counts, np.vstack([x, np.eye(6)[1:]]), sm.families.Binomial()).fit(tol=1e-12)
    beta, covariance = fit(sparse.csr_array(x), reviews, unhappy)
    assert beta == pytest.approx(reference.params, abs=1e-5)
    assert covariance == pytest.approx(reference.cov_params(), abs=1e-4)
    without = [
        reviews @ (reference.predict(x) - reference.predict(x * each)) for each in ~np.eye(6, dtype=bool)[1:]
    ]
    assert costs(sparse.csr_array(stated), reviews, unhappy).value == pytest.approx(without, abs=1e-3)


@pytest.mark.parametrize("made", [Rated(), Rated(base=0.47), Rated(effects=(0.4, 30, 2, 30, 0))])
def test_the_costs_are_unbiased_and_their_ranges_hold_the_truth(made):
    truth, (value, low, high) = made.true_costs(), made.estimates(60).swapaxes(0, 1)
    assert value.mean(axis=0) == pytest.approx(truth, abs=0.001)
    assert 0.91 <= np.mean((low <= truth) & (truth <= high)) <= 0.99
    assert np.mean(value.argmax(axis=1) == 1) >= 0.9


def test_two_faults_that_always_come_together_are_fitted():
    found = costs(sparse.csr_array([[0.0, 0], [1, 1]]), np.array([1000.0, 20]), np.array([30.0, 20]))
    assert found.value[0] == pytest.approx(found.value[1])
    assert (found.low < found.value).all()
    assert (found.value < 20).all()


def test_faults_are_ranked_by_cost_and_not_by_mentions(analysis):
    found = find(analysis)
    leaks, late = found.faults
    assert [(each.id, each.reviews, each.unhappy) for each in found.faults] == [
        ("leaks", 30, 27),
        ("late_delivery", 90, 2),
    ]
    # Without leaks, those 30 would be unhappy as often as the reviews that state no fault.
    assert leaks.gain.without.value == pytest.approx((22 + 30 * 20 / 820) / 940, abs=0.001)
    assert advice.cost(leaks, EN).startswith("Without this, 5.2% unhappy could fall to 2.5% at best")
    assert advice.cost(late, EN) == "It has no clear effect on the ratings."
    assert advice.where(found, leaks, EN) == "Clearly more common in 杯子 (30 of its 474)."
    assert not any(each.stands_out for each in late.groups)
    assert (leaks.quote.text, leaks.periods) == (LEAKS, {DAY: 30})


@pytest.mark.parametrize(
    ("frame", "ranking"),
    [
        (SHOP.drop(columns="评分"), "no_ratings"),
        (SHOP[SHOP["评分"] == 1], "few_happy"),
        (SHOP.assign(评分=SHOP["评分"].clip(upper=3)), "few_happy"),
        (SHOP.drop(SHOP.index[SHOP["评分"] == 1][:-5]), "few_unhappy"),
        (SHOP.assign(日期=np.where(SHOP["评分"] == 1, "2025-01-05", DAY)), "uneven_export"),
        (shop((40, "杯子", DAY, 1, BAD), (20, "杯子", DAY, 5, PRAISE), *CHANCE), "unclear"),
    ],
)
def test_no_gain_is_promised_unless_the_ratings_show_one(frame, ranking):
    found = find(Analysis(scored_frame(frame)))
    unhappy = [each.unhappy for each in found.faults]
    assert (found.ranking, unhappy) == (ranking, sorted(unhappy, reverse=True))
    assert unhappy[0]
    assert not any(each.gain for each in found.faults)
    assert "could fall" not in " ".join(advice.fix_first(found, EN))


def test_a_verdict_is_not_told_as_a_rating(analysis):
    rated, unrated = find(analysis), find(Analysis(scored_frame(SHOP.drop(columns="评分"))))
    assert advice.count(rated.faults[0], EN) == "In 30 reviews, 27 unhappy."
    assert advice.count(unrated.faults[0], EN) == "In 90 reviews, of which 90 sound unhappy."


def test_a_rare_fault_is_not_called_harmless():
    found = find(Analysis(scored_frame(pd.concat([SHOP, shop((2, "杯子", "2026-03-06", 1, "电池不耐用"))]))))
    said = {each.reviews: advice.cost(each, EN) for each in found.faults}
    assert said[2] == "Too few reviews state it to tell what it costs."


def test_the_list_says_when_it_leaves_most_unhappy_reviews_unexplained(analysis):
    vague = shop((400, "杯子", DAY, 5, PRAISE), (90, "杯子", DAY, 1, BAD), (10, "杯子", DAY, 1, LEAKS))
    (said,) = doubts(find(Analysis(scored_frame(vague))), "subjects", EN)
    assert "In most of the unhappy reviews, no named fault" in said
    assert doubts(find(analysis), "subjects", EN) == []


def test_a_click_on_a_fault_gives_its_share_products_and_reviews(analysis):
    point = faults_figure(find(analysis), EN).layout.meta["targets"][0]["point"]
    selection, kind = clicked(point, Selection())
    found = find(analysis, selection)
    assert found.share.value == pytest.approx(30 / 940)
    assert found.groups[0].name == "杯子"
    assert [each.text for each in reviews_behind(analysis, selection, kind).page()] == [LEAKS] * 30
    assert [each.id for each in find(analysis, Selection(product="水壶")).faults] == ["late_delivery"]


def test_the_quote_is_from_an_unhappy_customer_and_fit_to_hand_on():
    texts = [
        (5, "很好用，就是杯子漏水，总体满意"),
        (1, "杯子漏水，打13800138000找我"),
        (1, "杯子漏水，真他妈差劲啊"),
        (1, "杯子漏水，艹你吗的破杯子"),
        (1, "这个杯子漏水杯子漏水你们不管吗？"),
        (1, "上个月给家里老人买的，等了三天才拿到手，今天早上才想起来打开看看，杯子漏水"),
        (1, LEAKS),
    ]
    found = find(Analysis(scored_frame(shop(*[(3, "杯子", DAY, *each) for each in texts]))))
    assert found.faults[0].quote.text == LEAKS


def test_the_json_and_the_workbook_keep_the_order(analysis):
    found = find(analysis)
    names = [advice.fault_name(each, EN) for each in found.faults]
    assert [each["name"] for each in json.loads(json.dumps(findings_json(found, EN)))["faults"]] == names
    assert findings_tables(found, EN)["Fix first"]["fault"].tolist() == names
