import pandas as pd
import pytest

from lrcore.reviews.corpus.rating_words import is_missing
from lrcore.tables import profile
from lrcore.tables.profile import Profile
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import Source, Table
from tests.tables.builders import delimited

ROWS = range(400)


def profile_of(**columns):
    return Profile(Table("t.csv", pd.DataFrame(columns).astype("str")))


@pytest.mark.parametrize(
    ("name", "cell", "kind"),
    [
        ("price", lambda row: f"¥{row % 90}.5", "number"),
        ("channel", lambda row: ("app", "web")[row % 2], "category"),
        ("门店编号", lambda row: 101 + row % 3, "category"),
        ("verified", lambda row: "Yes" if row % 25 else "", "category"),
        ("country", lambda row: "CN" if row else "", "constant"),
        ("评论时间", lambda row: 45717 + row % 30, "date"),
        ("when", lambda row: f"1月{row % 30 + 1}日", "date"),
        ("订单号", lambda row: 7 * row, "identifier"),
        ("评论", lambda row: "很好" + "啊" * row, "text"),
        ("notes", lambda row: "NA", "empty"),
    ],
)
def test_the_type_of_a_column(name, cell, kind):
    columns = profile_of(**{name: list(map(cell, ROWS))})
    assert (columns[name].type, columns.holds_dates(name)) == (kind, kind == "date")


@pytest.mark.parametrize("gap", ["缺失", "暂无", "N/A", "#DIV/0!", "(空)", "—"])
def test_numbers_and_ratings_have_the_same_gaps(gap):
    column = profile_of(stars=["1", "5", gap])["stars"]
    assert (column.missing.tolist(), column.notes, is_missing(gap)) == ([False, False, True], (), True)


def test_only_the_columns_that_are_asked_for_are_read(monkeypatch):
    read, real = [], profile.read_values
    monkeypatch.setattr(profile, "read_values", lambda *given: read.append(given[1]) or real(*given))
    columns = profile_of(day=["2025-03-01"], stars=["5"], text=["好"])
    assert ("text" in columns, columns.holds_dates("day"), columns == profile_of(a=[1])) == (
        True,
        True,
        False,
    )
    assert columns["stars"] is columns["stars"]
    assert read == ["stars"]


def test_each_stacked_file_has_its_own_order_and_its_own_day_of_export():
    files = {
        "a.csv": [["25/02/2025", "2025-03-01"], ["01/02/2025", "2025-03-01"], ["昨天", "2025-03-01"]],
        "b.csv": [["02/25/2025", "2025-04-01"], ["01/02/2025", "2025-04-01"], ["昨天", "2025-04-01"]],
    }
    table = read_table(
        [Source(name, delimited([["时间", "采集时间"], *rows])) for name, rows in files.items()]
    )
    assert Profile(table).days("时间").astype(str).tolist() == [
        *("2025-02-25", "2025-02-01", "2025-02-28", "2025-02-25", "2025-01-02", "2025-03-31")
    ]
