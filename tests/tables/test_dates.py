import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.messages import InputError
from lrcore.tables.infer.dates import date_columns, read_days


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
    assert date_columns(frame, frame.columns) == ["采集时间", "下单时间", "comment-time"]
