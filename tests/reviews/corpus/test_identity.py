import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.reviews.corpus.dataset import Choices, prepare
from lrcore.tables.table import Table

NEW = -1
LONG = "盖子拧不紧，放在包里漏了一路，客服也不理人"


def dataset(**columns):
    frame = pd.DataFrame(columns).astype("str")
    return prepare(Table("export", frame), Choices(text="评论", count_copies=True))


def stacked(*frames):
    origins = np.arange(len(frames)).repeat([len(each) for each in frames])
    frame = pd.concat(frames, ignore_index=True).fillna("").astype("str").assign(file=origins.astype(str))
    return prepare(Table("exports", frame, origins=origins), Choices(text="评论", count_copies=True))


def match(old, new):
    """For each row of the new export, its row in the old one, or NEW."""
    known = len(old.texts)
    firsts = stacked(old.table.frame, new.table.frame).matching.firsts[known:]
    return np.where(firsts < known, firsts, NEW)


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
    assert match(as_csv, as_excel).tolist() == [0, 1, 2]


def test_ids_that_go_on_counting_tell_reviews_apart_and_row_numbers_do_not():
    old = dataset(id=[1, 2, 3], 评论=["好评", "好评", LONG])
    assert match(old, dataset(id=[3, 4], 评论=[LONG, "好评"])).tolist() == [2, NEW]
    assert match(old, dataset(id=[1], 评论=[LONG])).tolist() == [2]


def test_stock_phrases_in_separate_months_are_new_even_with_nothing_else_to_go_by():
    march, april = (dataset(评论=[*distinct_texts(n), "好评", "好评"]) for n in ([1, 2], [3, 4]))
    assert match(march, april).tolist() == [NEW] * 4
    assert match(march, march).tolist() == [0, 1, 2, 3]


@given(st.integers(0, 59), st.integers(1, 60), st.integers(0, 1000))
def test_overlapping_exports_match_exactly_on_their_overlap(start, stop, seed):
    random = np.random.default_rng(seed)
    texts = np.where(random.random(60) < 0.4, "好评", distinct_texts(range(60)))
    people, later = np.array([f"u{n}" for n in range(60)]), random.permutation(np.arange(start, 60))
    old, new = (dataset(评论=texts[rows], 买家=people[rows]) for rows in (np.arange(stop), later))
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
    assert match(old, new).tolist() == [0, 1]


def test_the_same_words_at_another_time_are_another_review():
    old = dataset(评论=[LONG], 评价时间=["2026-01-07 09:46:43"])
    new = dataset(评论=[LONG] * 3, 评价时间=["2026/1/7 9:46 PM", "2026/1/8 9:46 AM", "2026/1/7 9:46 AM"])
    assert match(old, new).tolist() == [NEW, NEW, 0]


def test_a_few_english_words_and_a_shops_placeholder_are_stock_phrases():
    placeholder = "The user didn't write a review, and has left just a rating."
    texts = ["Excellent"] * 2 + ["Great product, fast delivery!"] * 9 + [placeholder] * 3
    assert dataset(评论=texts, 评分=[5] * 14).counted.all()


@pytest.mark.parametrize("spell", ["{}星", "{}.0"])
def test_another_spelling_of_the_stars_does_not_make_a_review_new(spell):
    old, new = (
        dataset(评论=distinct_texts([1, 2]), 评分=each) for each in ([5, 1], map(spell.format, [5, 1]))
    )
    assert match(old, new).tolist() == [0, 1]


@pytest.mark.parametrize("spell", ["'{}", '="{}"'])
def test_an_order_number_guarded_against_excel_is_the_same_number(spell):
    old, new = (dataset(评论=["好评"], 订单号=[each]) for each in ("0071", spell.format("0071")))
    assert match(old, new).tolist() == [0]


@pytest.mark.parametrize("column", ["商品名称", "用户昵称", "订单号"])
def test_a_column_that_the_next_export_writes_otherwise_is_left_out(column):
    def export(rows, mark):
        days = [f"2026-03-{1 + row // 2:02}" for row in rows]
        cells = [f"{mark}{row % 3}" for row in rows]
        return dataset(评论=distinct_texts(rows), 日期=days, **{column: cells})

    assert match(export(range(20), "甲"), export(range(10, 30), "乙")).tolist() == [
        *range(10, 20),
        *[NEW] * 10,
    ]


def test_a_stock_phrase_is_matched_to_the_one_in_its_place():
    a, b, c, d = distinct_texts(range(4))
    old, new = dataset(评论=["好评", a, b, "好评", c]), dataset(评论=[b, "好评", c, "好评", d])
    assert match(old, new).tolist() == [2, 3, 4, NEW, NEW]


def test_a_stock_phrase_on_a_shared_day_is_old_however_the_export_is_sorted():
    a, b, c = distinct_texts(range(3))
    old = dataset(评论=[a, "好评"], 日期=["2026-03-01"] * 2)
    new = dataset(评论=[a, b, "好评", c], 日期=["2026-03-01", "2026-03-02"] * 2)
    assert match(old, new).tolist() == [0, NEW, 1, NEW]


def test_a_phrase_that_is_common_in_one_month_is_new_in_the_next():
    phrase = "东西很好，物流很快"
    old, new = dataset(评论=[LONG, *[phrase] * 5]), dataset(评论=[phrase, *distinct_texts([1])])
    assert match(old, new).tolist() == [NEW, NEW]


def test_a_follow_up_written_on_to_the_review_does_not_make_it_new():
    old = dataset(评论=["很好用", "很好用"], 订单号=["A1", "A2"])
    new = dataset(评论=["很好用 追评：三天就坏了", "赠品一般"], 订单号=["A1", "A2"])
    assert match(old, new).tolist() == [0, NEW]


def shop(rows, **columns):
    """Reviews by customers of their own, two a day."""
    rows = np.asarray(rows)
    days = (np.datetime64("2025-01-01") + rows // 2).astype(str)
    usual = {"评论": distinct_texts(rows), "评分": "5", "日期": days, "用户": [f"u{row}" for row in rows]}
    return pd.DataFrame({name: cells for name, cells in (usual | columns).items() if cells is not None})


def numbers(count, seed):
    return np.random.default_rng(seed).integers(10**9, 10**10, count)


BARE = {"日期": None, "用户": None}


@pytest.mark.parametrize("own", [None, "comment_id", "id"])
@pytest.mark.parametrize("name", ["_id", "uuid", "序号", "编号"])
def test_a_scrapers_row_id_does_not_make_a_review_new(name, own):
    rows = np.r_[:40, :10]
    frame = shop(rows, **{name: numbers(50, 0)}, **({own: 7_000_000 + rows} if own else {}))
    assert stacked(frame).counted.sum() == stacked(frame[:40], frame[40:]).counted.sum() == 40


def test_an_id_that_the_scraper_makes_afresh_does_not_part_two_exports():
    old, new = (shop(range(start, start + 40), review_id=numbers(40, start)) for start in (0, 20))
    assert stacked(old, new).counted.sum() == 60


@pytest.mark.parametrize("others", [{}, BARE, {"用户": None}])
@pytest.mark.parametrize("name", ["评价ID", "reviewId", "评论编号", "id"])
def test_a_reviews_own_id_settles_it_and_the_later_capture_wins(name, others):
    old = shop(range(40), **{name: numbers(40, 0)}, **others)
    old.loc[:2, "评论"] = "此用户没有填写评价。"
    new = old.copy()
    new.loc[:9, ["评论", "评分"]] = [[f"{LONG}，第{n}天了", "1"] for n in range(10)]
    both = stacked(old, new.sample(frac=1, random_state=0))
    assert (both.counted.sum(), both.repeats, both.changed) == (40, 40, 10)
    assert both.usable == {"positive": 30, "negative": 10}
    assert (both.ratings[both.counted] == "negative").sum() == 10


def test_two_ids_are_two_reviews_though_all_else_agrees():
    frame = shop([1, 1], comment_id=numbers(2, 0))
    assert stacked(frame).counted.all()
    assert stacked(frame[:1], frame[1:]).counted.all()


@pytest.mark.parametrize("others", [{}, BARE])
@pytest.mark.parametrize("name", ["id", "review_id"])
def test_numbers_that_start_afresh_in_each_export_merge_nothing(name, others):
    def numbered(rows):
        return shop(rows, **{name: range(1, len(rows) + 1)}, **others)

    assert stacked(numbered(np.r_[:40]), numbered(np.r_[100:140])).counted.sum() == 80
    assert stacked(numbered(np.r_[:40]), numbered(np.r_[:30, 99, 30:40])).counted.sum() == 41


@pytest.mark.parametrize("name", ["订单号", "user_id", "product_id", "id", "comment_id"])
@pytest.mark.parametrize("size", [2, 20])
def test_an_id_that_different_reviews_share_merges_nothing(name, size):
    frame = shop(range(40), **{name: 7_000_000 + np.arange(40) // size})
    assert stacked(frame).counted.sum() == stacked(frame[:30], frame[10:]).counted.sum() == 40


@pytest.mark.parametrize(("zone", "other"), [("+08:00", "Z"), ("", "")])
def test_one_instant_in_two_time_zones_is_one_review(zone, other):
    times = np.datetime64("2025-03-01T03:07") + np.arange(30) * np.timedelta64(307, "m")
    old = shop(range(30), 日期=[f"{each}:00{zone}" for each in times])
    new = shop(range(30), 日期=[f"{each}:00{other}" for each in times - np.timedelta64(8, "h")])
    assert stacked(old, new).counted.sum() == 30


def test_an_export_that_is_plainly_the_earlier_one_does_not_win():
    later, earlier = shop(range(20, 100), 评分="1"), shop(range(40))
    both = stacked(later, earlier)
    assert (both.ratings[both.counted] == "negative").sum() == 80
    captured = pd.concat(
        [shop(range(9), 评分="1", 采集时间="2025-06-02"), shop(range(9), 采集时间="2025-05-01")]
    )
    assert set((one := stacked(captured)).ratings[one.counted]) == {"negative"}


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_year_of_overlapping_exports_with_only_text_and_stars_is_counted_closely_and_says_so(shuffled):
    random = np.random.default_rng(0)
    year = shop(range(2120), **BARE)
    is_stock = random.random(len(year)) < 0.3
    year.loc[is_stock, "评论"] = random.choice(
        ["好评", "好评", "不错", "很好", "还行", "喜欢"], is_stock.sum()
    )
    weeks = [year[start : start + 80] for start in range(0, 2080, 40)]
    found = stacked(*(week.sample(frac=1, random_state=random) if shuffled else week for week in weeks))
    assert found.counted.sum() == pytest.approx(len(year), rel=0.01 if shuffled else 0)
    assert "corpus.by_words" in [note.code for note in found.notes]


def test_an_own_id_outlasts_a_new_nickname_and_a_customers_id_does_not_pass_for_one():
    old = shop(range(40), comment_id=numbers(40, 0))
    new = old.assign(用户="新" + old["用户"], 评论=old["评论"].mask(old.index < 5, LONG + old["用户"]))
    assert stacked(old, new).counted.sum() == 40
    returning = shop(np.r_[5:40, 100:105], 用户=None, id=np.roll(numbers(40, 0), -5))
    assert stacked(shop(range(40), 用户=None, id=numbers(40, 0)), returning).counted.sum() == 45


def test_stars_given_as_words_in_a_later_export_are_no_change():
    both = stacked(shop(range(9), 评分=[1, 2, 5] * 3), shop(range(9), 评分="差评"))
    assert (both.counted.sum(), both.changed) == (9, 3)
