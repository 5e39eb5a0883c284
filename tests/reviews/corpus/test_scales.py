import pandas as pd
import pytest

from lrcore.messages import InputError
from lrcore.reviews.corpus.dataset import prepare
from lrcore.sentiment.starter import judge
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import Source

ANGRY, GLAD = "质量太差了，用了{}天就坏了，非常失望", "质量很好，用了{}天非常满意，值得推荐"


def export(bad=(), good=(), name="a.csv"):
    """Twelve angry reviews for each bad mark, and twelve glad ones for each good mark."""
    rows = [(text, mark) for marks, text in ((bad, ANGRY), (good, GLAD)) for mark in marks] * 12
    rows = [(text.format(f"{ord(name[0])}{row}"), mark) for row, (text, mark) in enumerate(rows)]
    return Source(name, pd.DataFrame(rows, columns=["评价内容", "评分"]).to_csv(index=False).encode())


def read(*sources):
    return prepare(read_table(sources), judge=judge)


@pytest.mark.parametrize(
    "marks",
    [
        [1],
        [2],
        ["1.0"],
        ["1星"],
        ["一星"],
        ["★"],
        ["差评"],
        [1, 2],
        [1, 2, 3, 4],
        [1.5, 2.5, 4.5],
        [0.5, 1],
        [10],
        [10, 20],
        [10] * 11 + [20],
    ],
)
def test_an_export_of_bad_reviews_alone(marks):
    assert set(read(export(bad=marks)).ratings) == {"negative"}


@pytest.mark.parametrize("marks", [[5], [4, 5], ["好评"], [10], [9, 10], [50], [100]])
def test_an_export_of_good_reviews_alone(marks):
    assert set(read(export(good=marks)).ratings) == {"positive"}


def test_no_stars_beside_one_star_is_no_rating():
    assert read(export(bad=[0, 1])).scheme.classes == {"0": "", "1": "negative"}


def test_ten_to_fifty_is_shown_as_stars():
    scheme = read(export([10, 20], [40, 50])).scheme
    assert (scheme.display("10"), scheme.display(""), scheme.is_five_stars) == ("1", "", True)
    assert read(export([2], [10])).scheme.display("10") == "10"


FIVE, TEN = ([1, 2], [4, 5] * 9), ([1, 2, 4], [8, 10])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIVE, TEN),
        (TEN, FIVE),
        (FIVE, ([], [10])),
        (FIVE, ([1, 2, 3, 4], [])),
        (FIVE, ([2, 4], [])),
        (([1, 2, 3, 4], []), FIVE),
        (([1], [5]), ([1], [10])),
        (([], [10]), ([], [5])),
        (FIVE, ([10], [50])),
    ],
)
def test_exports_on_two_scales_are_refused(first, second):
    with pytest.raises(InputError) as refusal:
        read(export(*first), export(*second, name="b.csv"))
    assert (refusal.value.code, refusal.value.values["name"]) == ("corpus.other_scale", "b.csv")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIVE, ([1], [])),
        (([1], []), ([], [5])),
        (([], [5]), ([1, 2], [])),
        (TEN, ([1, 2, 3, 4], [])),
        (([1, 2, 3, 4], []), ([], [10])),
        (([10], []), ([], [50])),
    ],
)
def test_the_good_and_the_bad_reviews_may_come_apart(first, second):
    found = read(export(*first), export(*second, name="b.csv"))
    assert found.ratings.tolist() == ["negative" if "失望" in text else "positive" for text in found.texts]


def test_a_good_and_a_bad_product_are_not_taken_for_ratings():
    rows = [(text.format(day), name) for day in range(30) for text, name in ((ANGRY, "水壶"), (GLAD, "杯子"))]
    found = read(
        Source("a.csv", pd.DataFrame(rows, columns=["评价内容", "商品"]).to_csv(index=False).encode())
    )
    assert (found.label_column, found.group_column) == (None, "商品")
