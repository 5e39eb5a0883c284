import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.corpus.dataset import Choices, prepare
from lrcore.corpus.identity import NEW, match
from lrcore.files.table import Table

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
