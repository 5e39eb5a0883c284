import pandas as pd
import pytest

from lrcore.reviews.corpus.columns import guess_date, guess_group, guess_text
from lrcore.reviews.corpus.dataset import prepare
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table
from tests.tables.builders import HEADER, ROWS, delimited, read

SPREAD = [f"2025-{month:02}-15" for month in range(1, 13)]
ONE_DAY = [f"2026-01-05 10:{minute:02}" for minute in range(12)]


def profile(**columns):
    return Profile(Table("export.csv", pd.DataFrame(columns, dtype="str")))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"入库时间": SPREAD, "时间": SPREAD}, "时间"),
        ({"評論採集時間": SPREAD, "日期": SPREAD}, "日期"),
        ({"stamp": ONE_DAY, "when": SPREAD}, "when"),
        ({"create_time": ONE_DAY, "date": SPREAD}, "date"),
        ({"下单时间": SPREAD, "评价时间": ONE_DAY}, "评价时间"),
        ({"updated_at": SPREAD, "created_at": SPREAD}, "created_at"),
        ({"publishedAt": [str(1740760200000 + 10**9 * step) for step in range(12)]}, "publishedAt"),
        ({"t": [str(1740760200 + 10**6 * step) for step in range(12)]}, "t"),
        ({"collect_date": ONE_DAY}, None),
    ],
)
def test_the_date_is_the_reviews_own(columns, expected):
    assert guess_date(profile(**columns), ()) == expected


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ip_location", "product_id", "product_name"], "product_name"),
        (["用户名称", "商品价格", "店铺名称", "商品名称"], "商品名称"),
        (["IP屬地", "飯店名稱"], "飯店名稱"),
        (["user.name", "hotelName"], "hotelName"),
        (["region_name", "channel_name", "sku_name"], "sku_name"),
        (["location", "cat"], "cat"),
        (["feedback", "variation"], "variation"),
        (["Tag", "AppID"], "AppID"),
        (["Guest name", "Property"], "Property"),
        (["买家", "货号"], "货号"),
        (["ip_location", "user_name", "会员等级"], None),
    ],
)
def test_reviews_are_compared_by_what_was_reviewed(names, expected):
    assert guess_group(profile(**{name: ["a", "b"] * 4 for name in names}), ()) == expected


@pytest.mark.parametrize(
    ("cells", "is_product"),
    [
        (["['早餐', '隔音']", "['早餐']", "[]"], False),
        (["早餐,隔音", "早餐", "隔音", "位置,早餐"], False),
        (["wifi|pool", "pool|gym", "gym|wifi", "wifi|gym"], False),
        (["红色,大号", "红色,小号", "蓝色,大号", "蓝色,小号"], True),
        (["Black", "White", "Black Dot", "White Dot", "Black Plus"], True),
        (["[官方]保温杯", "[官方]水壶"], True),
    ],
)
def test_lists_of_tags_are_not_products(cells, is_product):
    assert guess_group(profile(category=cells * 4), ()) == ("category" if is_product else None)


@pytest.mark.parametrize("name", ["評語", "留言內容", "顧客意見", "點評"])
def test_traditional_names_count_as_much_as_simplified_ones(name):
    blurbs = [f"這款保溫杯很好用，是通勤的好選擇，也適合旅行，第{number}批" for number in range(len(ROWS))]
    assert guess_text(profile(文案=blurbs, **{name: [text for text, _ in ROWS]})) == name


def added(follow_ups):
    rows = [[*row, later] for row, later in zip(ROWS, follow_ups, strict=True)]
    texts = prepare(read(delimited([[*HEADER, "追评"], *rows]))).texts
    return [text.removeprefix(first).strip() for text, (first, _) in zip(texts, ROWS, strict=True)]


@pytest.mark.parametrize(
    "fillers",
    [
        ["NO_MESSAGE"] * 23,
        ["该买家还没来得及补充"] * 23,
        ["EMPTY", "N.A."] * 11 + [""],
        [""] * 11 + ["nil"] * 12,
    ],
)
def test_what_fills_the_follow_up_column_is_not_added(fillers):
    assert added(["用了一周就坏了", "还是很好", *fillers]) == ["用了一周就坏了", "还是很好", *[""] * 23]


def test_a_follow_up_that_several_customers_wrote_is_kept():
    follow_ups = ["好用", "", "", "", "好用"] * 5
    assert added(follow_ups) == follow_ups
