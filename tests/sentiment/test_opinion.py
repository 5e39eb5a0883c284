import numpy as np
import pandas as pd
import pytest

from lrcore.paths import ROOT
from lrcore.sentiment import cache
from lrcore.sentiment.builtin import builtin_reviews, no_opinion_phrases, starter_phrases
from lrcore.sentiment.opinion import LONGEST, no_opinion
from lrcore.text.folding import fingerprints

SENTENCES = pd.read_csv(ROOT / "benchmarks" / "starter_sentences.csv")


@pytest.mark.parametrize(
    "text", ["这是一本书", "這是一本書。", "还没用", "凑字数凑字数", "请问有蓝色的吗？", "已收到，还没拆"]
)
def test_statements_questions_and_filler_hold_no_opinion(text):
    assert no_opinion([text]).tolist() == [True]


@pytest.mark.parametrize(
    "text",
    ["可以", "差", "这是一本好书", "还没用就坏了", "给妈妈买的，很难用", "这也能吃吗？", "👍"],
)
def test_one_brief_opinion_is_enough(text):
    assert no_opinion([text]).tolist() == [False]


def test_most_plain_sentences_are_found_and_few_real_reviews_are_lost():
    plain = SENTENCES.query("part == 'development' and verdict == 'no opinion'")["text"].tolist()
    assert no_opinion(plain).mean() >= 0.75
    assert no_opinion(builtin_reviews().texts[::10]).mean() <= 0.05


def test_answers_keep_their_places_beside_long_texts():
    assert no_opinion(["还没用" * LONGEST, "还没用", "太差了"]).tolist() == [False, True, False]
    assert no_opinion([]).shape == (0,)


def test_the_cached_model_answers_as_the_trained_one(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGITLAB_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_loaded", {})
    trained = no_opinion(SENTENCES["text"].tolist())
    monkeypatch.setattr(cache, "_loaded", {})
    monkeypatch.setattr("lrcore.sentiment.opinion._train", None)
    np.testing.assert_array_equal(no_opinion(SENTENCES["text"].tolist()), trained)


def test_no_text_is_learned_both_ways_and_no_reported_sentence_is_learned():
    reported = SENTENCES.query("part == 'report'")["text"].tolist()
    prints = fingerprints([*starter_phrases().texts, *no_opinion_phrases(), *reported])
    assert len(np.unique(prints)) == len(prints)
