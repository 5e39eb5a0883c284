from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.reviews.corpus.dataset import Choices, prepare
from lrcore.reviews.corpus.overlap import NEW, match
from lrcore.tables.table import Table

LONG = "盖子拧不紧，放在包里漏了一路，客服也不理人"


def dataset(**columns):
    frame = pd.DataFrame(columns).astype("str")
    return prepare(Table("export", frame), Choices(text="评论"))


def distinct_texts(numbers):
    return [f"第{number}次买这个杯子了，保温效果还是和以前一样好" for number in numbers]


@pytest.mark.parametrize(
    "others",
    [{}, {"用户": [f"u{n}" for n in range(50)]}, {"昵称": ["匿名用户"] * 50}, {"日期": ["2025-03-01"] * 50}],
)
def test_fifty_customers_who_wrote_the_same_count_fifty_times(others):
    assert dataset(评论=["好评"] * 50, **others).counted.sum() == 50


def test_a_review_captured_twice_counts_once_whatever_the_scraper_added():
    twice = dataset(
        id=[1, 2, 3, 4, 5],
        评论=[LONG, "好评", LONG, "好评", LONG],
        用户=["甲", "乙", "甲", "乙", "丙"],
        点赞数=[0, 0, 3, 1, 0],
    )
    assert twice.counted.tolist() == [False, False, True, True, True]
    assert dataset(评论=[LONG, LONG, "好"]).counted.tolist() == [False, True, True]


def test_a_row_without_words_counts_only_if_it_is_rated():
    rows = dataset(评论=["", "此用户未填写评价内容", "", "很好"], 评分=["1", "5", "", ""])
    assert rows.counted.tolist() == [True, True, False, True]


def test_a_spreadsheet_does_not_make_a_review_new():
    texts = ["好评", "好评", LONG]
    as_csv = dataset(
        评论=texts,
        订单号=[f"0202503010000012345{n}" for n in range(3)],
        评分=[5, 5, 1],
        时间=["2025-03-01 09:05:33", "2025-03-02 10:00:01", "2025-03-02 10:00:01"],
    )
    as_excel = dataset(
        评论=texts,
        订单号=["2.02503E+18"] * 3,
        评分=[5.0, 5.0, 1.0],
        时间=["2025/3/1 9:05", "2025/3/2 10:00", "2025/3/2 10:00"],
    )
    assert match(as_csv.export, as_excel.export).tolist() == [0, 1, 2]


def test_ids_that_go_on_counting_tell_reviews_apart_and_row_numbers_do_not():
    old = dataset(id=[1, 2, 3], 评论=["好评", "好评", LONG]).export
    assert match(old, dataset(id=[3, 4], 评论=[LONG, "好评"]).export).tolist() == [2, NEW]
    assert match(old, dataset(id=[1], 评论=[LONG]).export).tolist() == [2]


def test_stock_phrases_in_separate_months_are_new_even_with_nothing_else_to_go_by():
    march, april = (dataset(评论=[*distinct_texts(n), "好评", "好评"]).export for n in ([1, 2], [3, 4]))
    assert match(march, april).tolist() == [NEW] * 4
    assert match(march, march).tolist() == [0, 1, 2, 3]


@given(st.integers(0, 59), st.integers(1, 60), st.integers(0, 1000))
def test_overlapping_exports_match_exactly_on_their_overlap(start, stop, seed):
    random = np.random.default_rng(seed)
    texts = np.where(random.random(60) < 0.4, "好评", distinct_texts(range(60)))
    people, later = np.array([f"u{n}" for n in range(60)]), random.permutation(np.arange(start, 60))
    old, new = (dataset(评论=texts[rows], 买家=people[rows]).export for rows in (np.arange(stop), later))
    assert match(old, new).tolist() == np.where(later < stop, later, NEW).tolist()


@pytest.mark.parametrize(
    "respelled",
    [
        ["2026/1/2 0:05", "2026/1/7 21:46"],
        ["02/01/2026 00:05:56", "07/01/2026 21:46:43"],
        ["1/2/2026 12:05 AM", "1/7/2026 9:46 PM"],
        ["2026年1月2日 上午12:05", "2026年1月7日 下午9:46"],
        ["46024.0041203704", "46029.9074421296"],
        ["1767283556000", "1767793603000"],
        ["2026-01-02", "2026-01-07"],
    ],
)
def test_another_spelling_of_the_date_does_not_make_a_review_new(respelled):
    texts = distinct_texts([1, 2])
    old = dataset(评论=texts, 评价时间=["2026-01-02 00:05:56", "2026-01-07 21:46:43"])
    new = dataset(评论=texts, 评价时间=respelled)
    assert new.date_column
    assert match(old.export, new.export).tolist() == [0, 1]


def test_the_same_words_at_another_time_are_another_review():
    old = dataset(评论=[LONG], 评价时间=["2026-01-07 09:46:43"])
    new = dataset(评论=[LONG] * 3, 评价时间=["2026/1/7 9:46 PM", "2026/1/8 9:46 AM", "2026/1/7 9:46 AM"])
    assert match(old.export, new.export).tolist() == [NEW, NEW, 0]


def test_a_few_english_words_and_a_shops_placeholder_are_stock_phrases():
    placeholder = "The user didn't write a review, and has left just a rating."
    texts = ["Excellent"] * 2 + ["Great product, fast delivery!"] * 9 + [placeholder] * 3
    assert dataset(评论=texts, 评分=[5] * 14).counted.all()


@pytest.mark.parametrize("spell", ["{}星", "{}.0"])
def test_another_spelling_of_the_stars_does_not_make_a_review_new(spell):
    old, new = (
        dataset(评论=distinct_texts([1, 2]), 评分=each) for each in ([5, 1], map(spell.format, [5, 1]))
    )
    assert match(old.export, new.export).tolist() == [0, 1]


@pytest.mark.parametrize("spell", ["'{}", '="{}"'])
def test_an_order_number_guarded_against_excel_is_the_same_number(spell):
    old, new = (dataset(评论=["好评"], 订单号=[each]).export for each in ("0071", spell.format("0071")))
    assert match(old, new).tolist() == [0]


@pytest.mark.parametrize("column", ["商品名称", "用户昵称", "订单号"])
def test_a_column_that_the_next_export_writes_otherwise_is_left_out(column):
    def export(rows, mark):
        days = [f"2026-03-{1 + row // 2:02}" for row in rows]
        cells = [f"{mark}{row % 3}" for row in rows]
        found = dataset(评论=distinct_texts(rows), 日期=days, **{column: cells}).export
        return replace(found, group=column if column == "商品名称" else None)

    assert match(export(range(20), "甲"), export(range(10, 30), "乙")).tolist() == [
        *range(10, 20),
        *[NEW] * 10,
    ]


def test_a_stock_phrase_is_matched_to_the_one_in_its_place():
    a, b, c, d = distinct_texts(range(4))
    old, new = dataset(评论=["好评", a, b, "好评", c]), dataset(评论=[b, "好评", c, "好评", d])
    assert match(old.export, new.export).tolist() == [2, 3, 4, NEW, NEW]


def test_a_stock_phrase_on_a_shared_day_is_old_however_the_export_is_sorted():
    a, b, c = distinct_texts(range(3))
    old = dataset(评论=[a, "好评"], 日期=["2026-03-01"] * 2)
    new = dataset(评论=[a, b, "好评", c], 日期=["2026-03-01", "2026-03-02"] * 2)
    assert match(old.export, new.export).tolist() == [0, NEW, 1, NEW]


def test_a_phrase_that_is_common_in_one_month_is_new_in_the_next():
    phrase = "东西很好，物流很快"
    old, new = dataset(评论=[LONG, *[phrase] * 5]), dataset(评论=[phrase, *distinct_texts([1])])
    assert match(old.export, new.export).tolist() == [NEW, NEW]


def test_a_follow_up_written_on_to_the_review_does_not_make_it_new():
    old = dataset(评论=["很好用", "很好用"], 订单号=["A1", "A2"])
    new = dataset(评论=["很好用 追评：三天就坏了", "赠品一般"], 订单号=["A1", "A2"])
    assert match(old.export, new.export).tolist() == [0, NEW]
