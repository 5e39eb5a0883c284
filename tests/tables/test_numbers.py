import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.tables.infer.numbers import read_numbers

NAN = math.nan


def read(cells):
    return read_numbers(pd.Series(cells, dtype="str"))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1", "-2.5", "", "1e3", ".5"], [1, -2.5, NAN, 1000, 0.5]),
        (["1,200", "1,234,567.5", " 7 ", "1 200"], [1200, 1234567.5, 7, 1200]),
        (["35%", "2.5 %", "１２％", "40"], [35, 2.5, 12, 40]),
        (["35%", "0.4", "0"], [35, 40, 0]),
        (["¥59.9", "￥1,200", "8元", "-¥3", "¥-4", "RMB 5", "6"], [59.9, 1200, 8, -3, -4, 5, 6]),
        (["(80)", "−3", "+2", "(80", "'12"], [-80, -3, 2, NAN, 12]),
        (["1.2万", "3亿元", "15"], [12_000, 3e8, 15]),
        (["3,5", "1.200,75", "1,200"], [3.5, 1200.75, 1.2]),
        (["1.5", "2.25", "1,2"], [1.5, 2.25, NAN]),
        (["2kg", "3 kg", "500g"], [2, 3, NAN]),
        (["nan", "inf", "1e999"], [NAN] * 3),
        (["2024-01-05", "1.2.3", "3班", "10-20", "-", "%", "12:30", None], [NAN] * 8),
        ([], []),
    ],
)
def test_typed_numbers(cells, numbers):
    np.testing.assert_allclose(read(cells), numbers)


@given(st.lists(st.integers(-(10**12), 10**12)), st.sampled_from(["{:,.2f}", "¥{:.2f}", "{:,.2f} 元", "{}%"]))
def test_formatted_numbers_come_back(cents, spelling):
    numbers = [each / 100 for each in cents]
    assert read([spelling.format(each) for each in numbers]).tolist() == numbers


@given(st.lists(st.text("0123456789.,e-+%¥万() '٣", max_size=7) | st.text(max_size=4)))
def test_any_text_gives_a_finite_number_or_nan(cells):
    numbers = read(cells)
    assert len(numbers) == len(cells)
    assert not np.isinf(numbers).any()
