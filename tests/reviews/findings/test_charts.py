import numpy as np
import pandas as pd
import pytest

from lrcore.charts.theme import LETTER
from lrcore.i18n import Translator
from lrcore.reviews.findings import charts
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.lists import reviews_behind
from lrcore.reviews.findings.record import find
from lrcore.reviews.report.page import review_report
from tests.reviews.findings.shops import FLAT, PRAISE, SLOW, scored_frame, shop

EN, ALL, MONTHLY = Translator("en"), Selection(), Selection(unit="month")


def analysed(*parts):
    return Analysis(scored_frame(shop(*parts)))


def points(figure):
    return [each["point"] for each in figure.layout.meta["targets"]]


@pytest.fixture(scope="module")
def analysis():
    return analysed(
        (50, "杯子", "2026-01-05", 5, PRAISE),
        (4, "杯子", "2026-01-06", 1, SLOW),
        (30, "水壶", "2026-02-21", 5, PRAISE),
        (9, "水壶", "2026-02-22", 2, FLAT),
        (1, "水壶", "2026-02-23", 1, SLOW),
    )


def test_every_point_opens_as_many_reviews_as_it_shows(analysis):
    findings = find(analysis, MONTHLY)

    def opened(figure):
        return [len(reviews_behind(analysis, *charts.clicked(point, ALL))) for point in points(figure)]

    for figure in (charts.subjects_figure(findings, EN), charts.heat_figure(findings, EN)):
        numbers = [int(text) for trace in figure.data for text in trace.text or () if text]
        assert opened(figure) == numbers != []
    assert opened(charts.groups_figure(findings, EN)) == [10, 4]
    assert opened(charts.periods_figure(findings, EN)) == [4, 10]
    point = points(charts.groups_figure(findings, EN))[0]
    assert charts.clicked(point, Selection(subject="delivery"))[1] == "complaints"


def test_praise_and_complaints_share_one_scale(analysis):
    complaints, praise = charts.subjects_figure(find(analysis), EN).data
    assert (complaints.x, praise.x) == ((9, 5), (80,))
    assert complaints.base + max(complaints.x) < praise.base


def test_every_product_is_on_some_page():
    findings = find(analysed(*[(3, f"款{n}", "", 1, SLOW) for n in range(66)]))
    pages = [charts.heat_figure(findings, EN, first) for first in range(0, 66, charts.GROUPS_A_PAGE)]
    assert len({charts.clicked(point, ALL)[0].product for page in pages for point in points(page)}) == 66


def test_long_names_that_differ_in_the_middle_are_told_apart():
    kinds = ("红色大号", "红色小号", "蓝色大号")
    names = [f"【官方旗舰店】新款不锈钢保温杯家用便携{kind}男女通用送礼佳品全国包邮" for kind in kinds]
    findings = find(analysed(*[(20, name, "", 1, SLOW) for name in names], (200, "水壶", "", 5, PRAISE)))
    for figure in (charts.groups_figure, charts.heat_figure):
        labels = figure(findings, EN).layout.yaxis.ticktext
        assert [sum(kind in label for label in labels) for kind in kinds] == [1, 1, 1]
    printed = review_report(findings, EN).split('class="detail"')[0]
    assert all(kind in printed for kind in kinds)


@pytest.mark.parametrize("days", [2, 4, 9, 13, 200])
def test_the_trends_dates_end_at_the_latest_and_do_not_collide_in_a_narrow_window(days):
    dates = pd.date_range("2026-01-01", periods=days).strftime("%Y-%m-%d")
    findings = find(analysed(*[(2, "杯子", date, 5, PRAISE) for date in dates]), Selection(unit="day"))
    axis = charts.periods_figure(findings, EN).layout.xaxis
    assert axis.ticktext[0] == dates[-1]
    assert np.abs(np.diff(axis.tickvals)).min() * 340 / days > LETTER * len(dates[0])


def test_the_trends_line_stops_at_a_thin_period_which_stands_above_the_axis_that_it_exceeds():
    full = [(200, "杯子", f"2026-0{month}-05", 5, PRAISE) for month in (1, 2, 4)]
    findings = find(analysed(*full, (2, "杯子", "2026-03-05", 1, SLOW)), MONTHLY)
    figure = charts.periods_figure(findings, EN)
    _, line, dots, _ = figure.data
    assert line.x == (0, 1, None, 3, None)
    ticks = dict(zip(figure.layout.yaxis.tickvals, figure.layout.yaxis.ticktext, strict=True))
    assert (ticks[dots.y[2]], dots.marker.symbol[2]) == ("&gt; 2%", "triangle-up")
    assert "100.0%" in figure.layout.meta["targets"][2]["tip"]
