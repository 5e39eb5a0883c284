import pytest

from lrcore.address import read_query, write_query

DEFAULTS = {"rate": 0.5, "size": 200, "on": False, "names": ["a"], "text": ""}
LIMITS = {
    "rate": {"options": (1e-4, 0.5, 1.0)},
    "size": {"min_value": 20, "max_value": 500, "step": 10},
    "names": {"options": ("a", "b")},
    "text": {"max_chars": 3},
}


def test_settings_come_back_from_their_shortest_query():
    changed = {"rate": 1e-4, "on": True, "names": ["b", "a"], "text": "不满意"}
    query = write_query(DEFAULTS | changed, DEFAULTS)
    assert query == {"rate": "0.0001", "on": "1", "names": "b,a", "text": "不满意"}
    assert read_query(query, DEFAULTS, LIMITS) == (changed, [])


def test_a_number_may_be_written_otherwise_and_a_long_text_is_cut():
    query = {"rate": "1.0", "size": "25", "text": "abcdef", "lang": "zh"}
    assert read_query(query, DEFAULTS, LIMITS) == ({"rate": 1.0, "size": 25, "text": "abc"}, [])


@pytest.mark.parametrize(
    ("key", "text"), [("rate", "2"), ("rate", "nan"), ("size", "501"), ("on", "yes"), ("names", "a,c")]
)
def test_a_value_that_cannot_be_used_is_named(key, text):
    assert read_query({key: text}, DEFAULTS, LIMITS) == ({}, [key])
