import datetime
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.messages import InputError
from lrcore.tables.infer.dates import holds_dates, read_days, read_times


def days(*cells):
    return read_days(pd.Series(cells, dtype="str", name="time")).astype(str).tolist()


def test_every_common_spelling_in_one_column():
    spellings = [
        *("2025-03-01 10:00", "2025/3/1", "2025.03.01", "2025年3月1日 下午3:05", "２０２５－０３－０１"),
        *("20250301", "20250301235959", "2025-03-01T23:30:00+08:00", " 2025-3-1\t", "25年3月1日"),
        *(
            "1740760200",
            "1740760200000",
            "45717",
            "45717.75",
            "2025-03",
            "2025年3月",
            "发表于 2025-03-01 北京",
        ),
        *("March 1, 2025", "Reviewed on 1 March 2025", "01-Mar-25", "Sat Mar 01 10:00:00 +0800 2025"),
    ]
    assert dict(zip(spellings, days(*spellings), strict=True)) == dict.fromkeys(spellings, "2025-03-01")


def test_what_is_no_date_stays_undated():
    assert set(days("", "3天前", "03-01", "2025-02-30", "0000-00-00", "5", "1970-01-01", "9999-12-31")) == {
        "NaT"
    }


def test_one_clear_cell_settles_the_order_of_day_and_month():
    assert days("01/02/2025", "25/02/2025 10:00") == ["2025-02-01", "2025-02-25"]
    assert days("01/02/2025", "2/25/2025") == ["2025-01-02", "2025-02-25"]
    assert days("24-02-01", "23-02-28", "24-12-31") == ["2024-02-01", "2023-02-28", "2024-12-31"]


def test_an_order_that_nothing_settles_is_not_guessed():
    with pytest.raises(InputError, match="01/02/2025"):
        days("02/02/2025", "01/02/2025")


@given(
    st.dates(datetime.date(2000, 1, 1), datetime.date(2030, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%Y/%m/%d %H:%M:%S", "%d %b %Y", "%B %d, %Y"]),
)
def test_a_formatted_date_reads_back(day, spelling):
    assert days(day.strftime(spelling)) == [day.isoformat()]


@given(st.lists(st.text("0123459-/.: +年月日天前昨tz", max_size=14) | st.text(max_size=4), max_size=6))
def test_any_text_gives_a_time_or_none_or_the_question(cells):
    column = pd.Series(cells, dtype="str", name="time")
    assert holds_dates(column) in (True, False)
    with suppress(InputError):
        assert len(read_times(column)) == len(cells)


def test_numbers_are_dates_only_under_a_heading_that_says_so():
    frame = pd.DataFrame(
        {
            "采集时间": ["2025-04-01"],
            "会员号": ["1740760200"],
            "价格": ["45000"],
            "下单时间": ["2025-02-01"],
            "comment-time": ["1740760200000"],
            "追评时间": [""],
        }
    )
    assert [name for name in frame if holds_dates(frame[name])] == ["采集时间", "下单时间", "comment-time"]


@pytest.mark.parametrize(
    ("cells", "placed"),
    [
        (["2024 年 12 月 12 日", "1 月 1 日", "2月9日 10:00"], ["2025-01-01", "2025-02-09"]),
        (["2024-10-31", "11-05", "12-03 08:15"], ["2024-11-05", "2024-12-03"]),
        (["2024-10-31", "11-05", "12-20", "01-04"], ["2024-11-05", "2024-12-20", "2025-01-04"]),
        (["2023-12-30", "Feb 29", "3 Jan"], ["2024-02-29", "2024-01-03"]),
        (["30/12/2024", "25/01", "03/02"], ["2025-01-25", "2025-02-03"]),
        (["2025-03-01", "3天前", "昨天 12:30", "5小时前"], ["2025-03-02", "2025-03-04", "2025-03-05"]),
        (["2024-12-30", "01-05", "2 days ago"], ["2025-01-05", "2025-01-06"]),
        (["2024-12-30", "01-05浙江", "三天前", "2日前", "昨天广东"], [f"2025-01-0{day}" for day in "5678"]),
        (["Posted: 30 December, 2024", "Posted: 5 January"], ["2025-01-05"]),
        (["2024-12-30", "1-5个月"], ["NaT"]),
        (["2024-12-30", "03/02"], ["NaT"]),
        (["2024-01-10", "09-01", "昨天"], ["NaT", "NaT"]),
        (["2025-03-01", "3个月前", "4.5"], ["NaT", "NaT"]),
    ],
)
def test_the_newest_dates_carry_on_from_the_others_or_stay_unread(cells, placed):
    assert days(*cells)[1:] == placed


def test_a_whole_year_without_its_number_stays_one_year():
    year = pd.date_range("2025-01-01", "2025-12-30", freq="5D")
    assert days("2024-12-12", *year.strftime("%m-%d"))[1:] == list(year.strftime("%Y-%m-%d"))


def test_in_a_sorted_file_a_date_without_a_year_lies_between_its_neighbours():
    assert days("2025-06-01", "3月5日", "2025-03-01", "2024-01-01")[1] == "2025-03-05"


def test_the_day_of_the_export_places_every_recent_date():
    cells = pd.Series(["12-03", "1月2日", "前天", "2020-05-05", ""], dtype="str")
    found = read_days(cells, np.full(5, np.datetime64("2025-01-10")))
    assert found.astype(str).tolist() == ["2024-12-03", "2025-01-02", "2025-01-08", "2020-05-05", "NaT"]


def test_one_instant_is_one_time_in_any_zone():
    spellings = [
        *("2026-01-14T02:24:18+08:00", "2026-01-13T18:24:18.250Z", "2026-01-13 13:24 -0500", "1768328658"),
        *("2026-01-13 23:54:18+05:30", "2026/1/14 上午2:24", "Jan 13, 2026 6:24 PM UTC", "46036.1002"),
        *("Wed Jan 14 02:24:18 +0800 2026", "2026-01-13 14:54 GMT-3:30", "2026-01-14 02:24"),
    ]
    times = read_times(pd.Series(spellings, dtype="str")).astype(str)
    assert dict(zip(spellings, times, strict=True)) == dict.fromkeys(spellings, "2026-01-14T02:24")


@pytest.mark.parametrize(
    ("name", "cells", "is_dates"),
    [
        ("a", ["1月1日", "昨天", "暂无"], True),
        ("评论时间", ["45717", "45790.5"], True),
        ("等待时间", ["12000", "45790"], False),
        ("years", ["1-2", "3-5", "6-10"], False),
        ("a", ["Market 1", "Market 2", "2 decks"], False),
        ("version", ["1.2.10", "1.3.11"], False),
        ("time", ["1.5", "12.03"], False),
    ],
)
def test_which_columns_hold_dates(name, cells, is_dates):
    assert holds_dates(pd.Series(cells, dtype="str", name=name)) == is_dates
