import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.text.clauses import split_clauses
from lrcore.text.folding import code_points, fold, is_content

REVIEWS = st.lists(st.text("好差但是就很屏幕，。、 ？\n1.aB😀\ud83d") | st.text(), max_size=6)


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("很好，很快！！！喜欢。。。", ["很好", "很快", "喜欢"]),
        ("质量好 物流快\n追评：坏了", ["质量好", "物流快", "追评：坏了"]),
        ("屏幕很漂亮但是没信号", ["屏幕很漂亮", "但是没信号"]),
        ("好吃就是太慢", ["好吃", "就是太慢"]),
        ("质量不错物流太慢", ["质量不错", "物流太慢"]),
        ("不但便宜而且不过敏", ["不但便宜而且不过敏"]),
        ("这就是我想要的", ["这就是我想要的"]),
        ("很好的包装也很结实", ["很好的包装也很结实"]),
        ("物流、包装都很好", ["物流、包装都很好"]),
        ("物流太慢了、包装也破了", ["物流太慢了", "包装也破了"]),
        ("花了1,299.5元，5.5寸", ["花了1,299.5元", "5.5寸"]),
        ("发票呢？？快点", ["发票呢？", "快点"]),
        ("螢幕很好，不過太貴", ["螢幕很好", "不過太貴"]),
        ("Nice buttons BUT slow and the lid leaks.", ["Nice buttons", "BUT slow", "and the lid leaks"]),
        ("买的 iPhone 15 很好", ["买的 iPhone 15 很好"]),
        ("", []),
        (" ！。、 ", []),
    ],
)
def test_clauses_are_cut_where_a_reader_would_pause(text, clauses):
    assert split_clauses([text]).written([text]) == clauses


def test_a_clause_carries_on_only_after_a_comma_or_space():
    clauses = split_clauses(["物流，太慢。包装 很好，但是太贵", "很好"])
    assert clauses.carries_on.tolist() == [False, True, False, True, False, False]


@given(REVIEWS)
def test_every_letter_lies_in_exactly_one_clause(texts):
    clauses = split_clauses(texts)
    for row, text in enumerate(texts):
        covered = np.zeros(len(text), dtype=int)
        for start, stop in np.column_stack([clauses.starts, clauses.stops])[clauses.rows == row]:
            assert 0 <= start < stop <= len(text)
            covered[start:stop] += 1
        assert (covered[is_content()[code_points(fold(text))]] == 1).all()


@given(REVIEWS)
def test_a_text_is_cut_the_same_whatever_stands_beside_it(texts):
    alone = [clause for text in texts for clause in split_clauses([text]).written([text])]
    assert split_clauses(texts).written(texts) == alone
