import io
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lrcore.corpus.dataset import prepare
from lrcore.files.excel_writer import xlsx_bytes
from lrcore.files.table import Table
from lrcore.i18n import Translator
from lrcore.insights.scoring import score
from lrcore.insights.summary import summarise
from lrcore.reports.reviews import account, by_rating, review_report
from lrcore.reports.scored_table import scored_table
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.training import train

EN = Translator("en")
ROWS = [
    ("007", "杯子", "2025-03-01", "5", "质量很好，非常满意"),
    ("008", "杯子", "2025-03-01", "1", "质量太差了，很失望"),
    ("009", "杯子", "2025/3/2", "1", "质量太差了 很失望！"),
    ("010", "水壶", "2025年3月2日", "1", "质量太差了，很失望"),
    ("011", "水壶", "", "1", "=客服态度太差"),
    ("012", "水壶", "2025-03-02", "5", "此用户未填写评价内容"),
    ("013", "水壶", "2025-03-02", "5", ""),
    ("014", "水壶", "2025-03-02", "5", "龘靐"),
]


def scored(rows=ROWS, columns=("订单号", "商品", "日期", "评分", "评论内容"), name="export.csv"):
    return score(
        prepare(Table(name, pd.DataFrame(rows, columns=list(columns), dtype="str"))), starter_model()
    )


def test_every_row_comes_out_whole_and_says_why_it_has_no_score():
    result = scored()
    table = scored_table(result, result.reasons(), EN)
    assert [tuple(row[:5]) for row in table.to_numpy()] == ROWS
    assert table["prediction"].tolist() == ["positive", *["negative"] * 4, "", "", ""]
    assert table["probability"].isna().tolist() == [False] * 5 + [True] * 3
    assert table["note"].tolist()[2:] == [
        "repeat",
        "repeat",
        "",
        "shop's placeholder",
        "no text",
        "no known words",
    ]
    assert "失望 (-" in table["reasons"][1]

    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"a": table}))).active
    assert (sheet["A2"].value, sheet["E6"].value, sheet["E6"].data_type) == ("007", "=客服态度太差", "s")


def test_probability_is_that_of_the_positive_class_wherever_it_stands(three_classes):
    named = replace(three_classes, classes=("negative", "positive", "room"))
    table = scored_table(score(scored().dataset, train(named, Settings(cs=(1,), folds=2)).model), None, EN)
    np.testing.assert_array_equal(table["probability"], table["probability: positive"])


def test_a_column_of_the_users_is_never_overwritten():
    table = scored_table(scored(columns=("Probability", "商品", "日期", "评分", "评论内容")), None, EN)
    assert table["Probability"][0] == "007"
    assert table["probability (2)"][0] > 0.5


def test_repeats_count_once_overall_and_once_within_each_group():
    result = scored()
    assert (result.likeliest_group, result.date_columns) == ("商品", ["日期"])
    summary = summarise(result, "商品", "日期")
    assert summary.overall.value == pytest.approx(2 / 3)
    assert [(each.name, each.reviews, each.share.value) for each in summary.groups] == [
        ("水壶", 2, 1),
        ("杯子", 2, 0.5),
    ]
    assert [(each.name, each.reviews) for each in summary.periods] == [("2025-03-01", 2), ("2025-03-02", 1)]
    assert "3 are counted, 2 are repeats, and 3 have nothing" in account(summary, EN)
    assert "50.0% of the 4" in by_rating(summary, EN)
    assert [each.name for each in result.themes(0, ("商品", "杯子")).subjects] == ["质量"]


@pytest.mark.parametrize(("gap", "second", "count"), [(2, "2024-02-01", 24), (30, "2024-04-01", 8)])
def test_two_years_are_shown_by_month_or_with_few_reviews_by_quarter(gap, second, count):
    days = np.arange("2024-01-01", "2025-12-31", np.timedelta64(gap, "D"), dtype="datetime64[D]")
    periods = scored([("1", "a", str(day), "5", f"很好{day}") for day in days]).over_time("日期", 0)
    assert [each.name for each in periods[:2]] == ["2024-01-01", second]
    assert len(periods) == count


def test_dates_that_could_be_read_two_ways_give_a_note_and_no_chart():
    summary = summarise(scored([(*row[:2], "03/04/2025", *row[3:]) for row in ROWS]), None, "日期")
    assert (summary.periods, [note.code for note in summary.notes]) == ([], ["summary.ambiguous_dates"])


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_markup_stays_text_in_the_report(lang):
    markup = "</script><marquee onstart=x>"
    rows = [(row[0], markup + row[1], *row[2:]) for row in ROWS]
    result = scored(rows, ("订单号", markup, "日期", "评分", "评论内容"), markup)
    report = review_report(summarise(result, markup, "日期"), Translator(lang))
    assert "<marquee" not in report
    assert "\\u003cmarquee" not in report
    assert "&lt;marquee" in report
