from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.i18n import Translator
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.starter import starter_model
from lrcore.ui.reviews.live_box import LONGEST_TEXT, reading, rounded_to_add_up

EN = Translator("en")
WORDS = ["物流", "很快", "但是", "不满意", "的", "了", "，", "客服", "好", " ", "ok", "龘"]


@given(st.lists(st.floats(-20, 20), min_size=1, max_size=200).map(np.array))
def test_rounding_keeps_the_total_and_moves_no_number_far(values):
    rounded = rounded_to_add_up(values)
    assert abs(rounded.sum() - values.sum()) <= 0.005 + 1e-9
    assert np.abs(rounded - values).max() <= 0.01 + 1e-9


@given(st.lists(st.sampled_from(WORDS), max_size=60).map(lambda words: "".join(["质量", *words])))
def test_the_numbers_shown_add_up_to_the_score_shown(text):
    shown = reading(starter_model(), text, EN)
    numbers = [entry[-1] for entry in (*shown["pieces"], *shown["others"]) if entry[-1] is not None]
    assert sum(round(100 * number) for number in numbers) == round(100 * shown["total"][1])
    assert shown["total"][1] == pytest.approx(explain(starter_model(), text).score, abs=0.00501)


def test_only_the_starter_says_no_opinion_and_the_probability_stays():
    shown = reading(starter_model(), "这是一本书", Translator("zh"))
    assert (shown["verdict"], shown["side"], shown["percent"][-1]) == ("无明确态度", "grey", "%")
    assert reading(replace(starter_model(), origin="alone"), "这是一本书", EN)["verdict"] != "no opinion"


@pytest.mark.parametrize(
    ("text", "said"), [(" ", "Waiting"), ("龘", "No known words"), ("好" * (LONGEST_TEXT + 1), "Longer than")]
)
def test_a_text_that_cannot_be_read_gets_a_reason_and_no_number(text, said):
    shown = reading(starter_model(), text, EN)
    assert shown.keys() == {"verdict"}
    assert shown["verdict"].startswith(said)
