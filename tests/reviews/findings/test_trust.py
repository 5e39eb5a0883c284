"""The trust line speaks of the figures above it, and no share hides what is plainly there."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lrcore.evaluation.metrics import ClassScore
from lrcore.i18n import Translator
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.scoring import draw
from lrcore.sentiment.card import Card
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.storage import load_model
from tests.reviews.findings.shops import PRAISE, SLOW, scored_frame, shop

EN = Translator("en")
MODELS = Path(__file__).parents[2] / "sentiment" / "models"
RATED = shop((200, "a", "", 5, PRAISE), (40, "a", "", 1, "龘" + SLOW), (5, "a", "", 1, "还没用"))


def unrated(*parts):
    return scored_frame(shop(*((count, "a", "", "", text) for count, text in parts)).drop(columns="评分"))


def test_a_rated_file_is_told_about_clauses_and_not_about_verdicts_that_it_does_not_use():
    scored = scored_frame(RATED)
    line = say.trust(find(Analysis(scored)), EN)
    assert line == f"{EN('trust.clauses_and_hidden')} {EN('trust.clauses_found', found=40, unhappy=45)}"
    assert say.trust(find(Analysis(replace(scored, clauses=None))), EN) == EN("trust.no_model")


def test_verdicts_are_graded_where_the_share_rests_on_them():
    analysis = Analysis(
        scored_frame(pd.concat([RATED, shop((9, "b", "", "", "龘很好")).assign(订单号=list("abcdefghi"))]))
    )
    findings = find(analysis)
    assert say.trust(findings, EN).startswith(say.verdict_trust(findings, EN))
    assert EN(f"card.{findings.trust.grade}") in say.trust(findings, EN)
    assert say.trust(find(analysis, Selection(subject="delivery")), EN).startswith("Subjects")


def test_a_model_that_may_have_learned_the_file_quotes_its_own_test_without_a_grade():
    findings = find(Analysis(scored_frame(RATED, load_model(MODELS / "format-1-three-classes.logitlab"))))
    assert findings.trust.source in ("held_out", "cross_validated")
    assert say.verdict_trust(findings, EN).endswith(EN("trust.not_here"))


@pytest.mark.parametrize("support", [10, 1000])
def test_four_percent_precision_is_weak_however_many_are_found(support):
    scores = ClassScore(0.04, 1.0, 0.08, support), ClassScore(1.0, 0.9, 0.95, 240 * support)
    assert Card(0, 1, 0, True, per_class=scores, found=(1, 1)).grade == "weak"


def test_english_reviews_are_not_taken_as_learned_for_a_few_common_words():
    texts = [f"Night {number}: the room was spotless and good value for money" for number in range(20)]
    assert not starter_model().has_learned(texts).any()


def test_a_few_plainly_angry_reviews_are_never_none():
    findings = find(Analysis(unrated((3000, PRAISE), (4, "垃圾，太差了，再也不买了"))))
    assert findings.share.value == pytest.approx(4 / 3004, rel=0.2)
    assert [say.percent(each) for each in (0, 1e-5, 0.0005, 1 - 1e-5)] == ["0.0%", "<0.1%", "0.1%", ">99.9%"]


@pytest.mark.parametrize("drawn", [False, True])
def test_the_share_is_never_below_what_the_analyst_has_confirmed(drawn):
    scored = unrated((200, PRAISE))
    answers = [Answer(each.id, "negative", each if drawn else None) for each in draw(scored, [], [], 4)]
    share = find(Analysis(scored, answers)).share
    assert share.value >= 4 / 200
    assert share.low > 0


def test_polite_requests_about_a_game_are_not_counted_as_unhappy():
    angry = ["天天掉线，垃圾游戏，退坑了", "骗氪，越改越烂，差评"]
    others = ["挺好玩的，画面很棒", "剧情很精彩，推荐", "进图有点慢，希望能优化下", "偶尔会卡，麻烦官方修复"]
    share = find(Analysis(unrated(*((25, text) for text in angry + others)))).share
    assert share.low < 1 / 3 < share.high < 0.5


def test_the_range_grows_with_words_that_the_model_has_never_seen():
    near, far = (
        unrated((300, "还行" + rest), (300, "有点慢" + rest), (400, PRAISE + rest))
        for rest in ("", "，饕餮魑魅魍魉")
    )
    assert near.novelty < 0.1 < 0.4 < far.novelty
    assert np.mean(far.estimate("negative").errors) > 2 * np.mean(near.estimate("negative").errors)
