import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.sentiment.explanation import SegmentedTexts, explain, reasons
from lrcore.sentiment.lexicon import Concordance, segmented_sample, word_table
from lrcore.sentiment.terms import Recipe
from lrcore.text.units import split
from lrcore.text.words import QuickSegmenter, Segmenter

FRAGMENTS = [
    "不",
    "没有",
    "满意",
    "很差",
    "好",
    "，",
    "！",
    " ",
    "\n",
    "OK",
    "ｏｋ",
    "don't",
    "質量",
    "😀",
    "3.5",
    "\u200b",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=14).map("".join)


@given(TEXTS)
def test_pieces_spell_the_text_and_add_up_to_the_score(model, text):
    explanation, p = explain(model, text), model.probabilities([text])[0, 1]
    if explanation is None:
        assert np.isnan(p)
        return
    assert "".join(piece.text for piece in explanation.pieces) == text
    total = sum(piece.push for piece in explanation.pieces) + explanation.intercept
    assert total == pytest.approx(explanation.score, abs=1e-9)
    assert 1 / (1 + np.exp(-total)) == pytest.approx(p)


@given(st.lists(TEXTS, max_size=6))
def test_a_text_scores_and_explains_the_same_whatever_its_neighbours(model, texts):
    together = model.probabilities(texts)
    verdicts = model.rule.predictions(together)
    for row, (text, reason) in enumerate(zip(texts, reasons(model, texts, verdicts), strict=True)):
        np.testing.assert_array_equal(together[row], model.probabilities([text])[0])
        assert reason == reasons(model, [text], verdicts[row : row + 1])[0]


@pytest.mark.parametrize("text", ["", "  ", "！！！", "龘靐", "zzqqx"])
def test_nothing_known_gets_no_verdict(model, text):
    assert explain(model, text) is None
    assert model.rule.predictions(model.probabilities([text])).tolist() == [-1]


def test_script_width_and_case_change_nothing(model):
    p = model.probabilities(["质量很差,装xp不方便", "質量很差，裝ＸＰ不方便"])
    assert p[0, 1] == p[1, 1] < 0.5


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("我不满意这个", "不满意"),
        ("衣服不是很合身", "不是很合身"),
        ("没让我失望啊", "没让我失望"),
        ("it is not very good today", "not very good"),
        ("不错的酒店", "不错"),
        ("没有，好", "没有"),
    ],
)
def test_a_negator_is_shown_with_what_it_negates(text, joined):
    segmented = SegmentedTexts.of([text], Recipe())
    assert joined in segmented.written(np.arange(len(segmented.words)))


def test_reasons_are_the_words_that_support_the_verdict(model):
    (reason,) = reasons(model, ["外观不错，但是很差，很失望，太失望"], np.array([0]))
    assert reason.count("失望") == 1
    assert "很差 (-" in reason
    assert "不错" not in reason


def test_strongest_words_are_whole_words(model, reviews):
    segmented = segmented_sample(reviews.texts, reviews.labels, model.scorer.vocabulary.recipe)
    words = word_table(segmented, model.scorer)["word"].tolist()
    assert "不错" in words[:15]
    assert "不好" in words[-50:]
    assert not {"，", "不", "错"} & {*words[:30], *words[-30:]}


def test_a_handful_of_reviews_still_has_strongest_words(model):
    segmented = SegmentedTexts.of(["太失望了", "不错了"], model.scorer.vocabulary.recipe)
    assert word_table(segmented, model.scorer)["word"][0] == "不错"


def test_search_ignores_script_and_case_and_takes_no_patterns():
    concordance = Concordance(["質量好", "a BAD one", "badge", "很bad啊", "a.*b (c)"])
    found = {word: concordance.rows_with(word).tolist() for word in ("质量", "bad", ".*", "b (c", "\\")}
    assert found == {"质量": [0], "bad": [1, 3], ".*": [4], "b (c": [4], "\\": []}


def test_particles_and_pronouns_are_never_reasons(model):
    (reason,) = reasons(model, ["你的这个也很差吗"], np.array([0]))
    assert [each.split()[0] for each in reason.split("; ")] == ["差"]


def test_reasons_keep_their_rows_across_batches(model, reviews):
    texts = [*reviews.texts] * 2
    verdicts = np.arange(len(texts)) % 2
    together = reasons(model, texts, verdicts)
    assert sum(map(len, texts)) > 100_000  # more than one batch
    for row in range(0, len(texts), 997):
        assert together[row] == reasons(model, [texts[row]], verdicts[row : row + 1])[0]


def test_the_quick_segmenter_cuts_nearly_as_jieba_does(reviews):
    texts = [*reviews.texts[:200], "半个\ud83d字"]
    units = split(texts)
    assert (QuickSegmenter().openings(texts, units) == Segmenter().openings(texts, units)).mean() > 0.99
