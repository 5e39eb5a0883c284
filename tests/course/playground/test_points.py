import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.course.playground.points import MAX_EDITS, edited
from lrcore.course.playground.table import MAX_ROWS, require_drawable, sample_of, survey
from lrcore.course.toydata import Points
from lrcore.messages import InputError
from lrcore.tables.table import Table

THREE = Points(np.array([[0.0, 1], [2, 3], [4, 5]]), np.array([0.0, 1, 1]))


def students(rows=40):
    return pd.DataFrame(
        {
            "id": [str(row) for row in range(rows)],
            "name": [f"学生{row}" for row in range(rows)],
            "hours": [str(row * 7 % 23) for row in range(rows)],
            "fee": [f"¥{1000 + row * 37 % 101:,}" for row in range(rows)],
            "grade": ["ABC"[row % 3] for row in range(rows)],
            "passed": ["是" if row % 4 else "否" for row in range(rows)],
        }
    )


def surveyed(frame):
    return survey(Table("marks.csv", frame))


def test_edits_apply_in_order():
    X, y = edited(THREE, "1~1.5_-2_0~0")
    assert (X.tolist(), y.tolist()) == ([[4, 5], [1.5, -2]], [1, 0])


@pytest.mark.parametrize(
    "edits",
    [
        "0",
        "3",
        "-1",
        "~",
        "1_2",
        "1_2_3",
        "nan_0_1",
        "1e99_0_1",
        "0~0~0",
        "~".join(["0_0_1"] * (MAX_EDITS + 1)),
    ],
    ids=lambda edits: edits[:10],
)
def test_bad_edits_are_refused(edits):
    with pytest.raises(InputError):
        edited(THREE, edits)


@given(st.text("0125_~.-e", max_size=12))
def test_any_edits_give_two_classes_or_a_refusal(edits):
    try:
        outcome = set(edited(THREE, edits).y)
    except InputError as error:
        outcome = error.code
    assert outcome in ({0, 1}, "app.bad_link")


def test_the_likeliest_columns_come_first():
    table = surveyed(students())
    assert (table.axes, table.labels[:2]) == (["hours", "fee"], ["passed", "grade"])


def test_a_table_without_two_columns_of_numbers_is_refused():
    with pytest.raises(InputError, match="needs_columns"):
        require_drawable(surveyed(students()[["id", "name", "hours", "passed"]]))


def test_every_complete_row_is_used_once():
    frame = students()
    frame.loc[0, "hours"], frame.loc[1, "passed"] = "n/a", " "
    sample = sample_of(surveyed(frame), "passed", "是", "hours", "fee", seed=1)
    used = np.vstack([np.column_stack(sample.train), np.column_stack(sample.test)])
    expected = [[row * 7 % 23, 1000 + row * 37 % 101, row % 4 > 0] for row in range(2, 40)]
    assert sorted(used.tolist()) == sorted(expected)
    assert (sample.classes, set(sample.test.y)) == (("否", "是"), {0, 1})
    assert sample.notes[-1].values == {"rows": 2}


def test_a_long_table_is_sampled_in_proportion():
    sample = sample_of(surveyed(students(6000)), "grade", "B", "hours", "fee", seed=1)
    assert len(sample.train.y) + len(sample.test.y) == pytest.approx(MAX_ROWS, abs=1)
    assert sample.train.y.mean() == pytest.approx(1 / 3, abs=0.01)
    assert (sample.classes, sample.notes[-1].code) == (("≠ B", "B"), "playground.rows_sampled")


def test_a_class_with_too_few_rows_is_refused():
    with pytest.raises(InputError, match="needs_rows"):
        sample_of(surveyed(students(12)), "passed", "是", "hours", "fee", seed=1)
