from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lrcore.charts import static
from lrcore.i18n import Translator
from lrcore.reviews.findings import charts as figures
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.lists import reviews_behind
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.scoring import draw
from lrcore.reviews.report.page import review_report
from lrcore.reviews.report.summary import findings_json
from lrcore.reviews.subjects.edits import Edits
from lrcore.reviews.subjects.judging import judge_clauses
from lrcore.sentiment.builtin import starter_phrases
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.teaching import teach
from lrcore.sentiment.training import train
from tests.reviews.findings.shops import FLAT, PRAISE, SLOW, scored_frame, shop

EN, ALL = Translator("en"), Selection()
HIDING = "质量很好，快递太慢了"
FRAME = shop(
    (50, "杯子", "2026-01-05", 5, "好评"),
    (4, "杯子", "2026-01-06", 1, SLOW),
    (3, "杯子", "2026-02-20", 5, HIDING),
    (30, "水壶", "2026-02-21", 5, PRAISE),
    (9, "水壶", "2026-02-22", 2, FLAT),
    (2, "水壶", "2026-02-23", 3, "一般般"),
    (1, "水壶", "2026-02-24", 1, ""),
    (1, "", "2026-02-25", 5, "这是一本书"),
)
DRAWN = (figures.subjects_figure, figures.groups_figure, figures.heat_figure, figures.periods_figure)


@pytest.fixture(scope="module")
def rated():
    return scored_frame(pd.concat([FRAME, FRAME[50:54]], ignore_index=True))


@pytest.fixture(scope="module")
def unrated():
    return scored_frame(FRAME.drop(columns="评分"))


def texts(analysis, kind, selection=ALL, **options):
    return [each.text for each in reviews_behind(analysis, selection, kind, **options).page()]


def test_one_rule_counts_for_the_headline_the_products_and_the_periods(rated):
    findings = find(Analysis(rated))
    assert (findings.reviews, findings.share.value, findings.basis) == (100, pytest.approx(0.14), "ratings")
    assert [(each.name, each.reviews) for each in findings.groups] == [("水壶", 42), ("杯子", 57), ("", 1)]
    assert [each.reviews for each in findings.periods] == [54, 46]
    assert say.headline(findings, EN) == "14.0% of 100 reviews are unhappy (95% range 8.5% to 22.1%)."


def test_repeated_texts_get_the_clauses_that_they_would_alone(rated):
    pd.testing.assert_frame_equal(rated.clauses, judge_clauses(rated.dataset.texts))


def test_a_partly_rated_file_uses_its_ratings_and_estimates_the_rest():
    findings = find(
        Analysis(scored_frame(FRAME.assign(评分=FRAME["评分"].mask(FRAME["商品"] == "杯子", ""))))
    )
    kettle, cup = findings.groups[:2]
    assert kettle.share.value == pytest.approx(10 / 42)
    assert cup.share.low < 4 / 57 < cup.share.high
    assert "43 ratings" in say.basis(findings, EN)
    assert findings.basis == "model"


def test_each_view_follows_the_other_selections(rated):
    analysis = Analysis(rated)
    findings = find(analysis, Selection(product="杯子", period="2026-02"))
    assert (findings.reviews, findings.hidden.complaints) == (3, 3)
    assert [(each.id, each.complaints, each.praise) for each in findings.subjects] == [
        ("delivery", 3, 0),
        ("quality", 0, 3),
    ]
    assert [each.reviews for each in findings.periods] == [54, 3]
    assert {each.name: each.reviews for each in findings.groups} == {"水壶": 42, "杯子": 3, "": 1}

    findings = find(analysis, Selection(subject="delivery"))
    assert (findings.share.value, findings.groups[0].name) == (pytest.approx(0.07), "杯子")
    assert "complain about “delivery”" in say.headline(findings, EN)


def test_hidden_complaints_mark_their_clause_and_include_follow_ups():
    frame = shop(
        (1, "杯子", "2026-01-05", 5, HIDING), (2, "杯子", "2026-01-06", 4, PRAISE), (1, "杯子", "", 1, SLOW)
    )
    analysis = Analysis(scored_frame(frame.assign(追评=["", "电池太差了", "", ""]), group="商品"))
    listed = reviews_behind(analysis, ALL, "hidden").page()
    assert {(each.text[each.start : each.stop], each.rating, each.date, each.product) for each in listed} == {
        ("快递太慢了", "5", "2026-01-05", "杯子"),
        ("电池太差了", "4", "2026-01-06", "杯子"),
    }
    assert "2 of the 3" in say.hidden(find(analysis), EN)


def test_edits_reach_the_findings(rated):
    edits = Edits().merge("battery", "delivery").rename("delivery", "毛病").hide("quality")
    first, *rest = find(Analysis(rated, edits=edits)).subjects
    assert (first.name, first.complaints) == ("毛病", 16)
    assert not {"battery", "quality"} & {each.id for each in rest}


def test_text_against_rating_allows_for_a_model_that_expects_few_complaints():
    parts = ((20, 5, PRAISE), (5, 1, SLOW), (1, 5, FLAT), (1, 1, "很好用，非常满意"))
    scored = scored_frame(shop(*[(count, "杯子", "", stars, text) for count, stars, text in parts]))
    odds = scored.probabilities * [1e-5, 1]
    model = replace(scored.model, prior=(1e-5, 1 - 1e-5), origin="alone")
    hopeful = replace(scored, model=model, probabilities=odds / odds.sum(axis=1, keepdims=True))
    assert set(hopeful.verdicts) == {"positive"}
    for each in (scored, hopeful):
        assert texts(Analysis(each), "against_rating") == [FLAT, "很好用，非常满意"]


def test_answers_override_verdicts_and_only_drawn_ones_measure(unrated):
    assert texts(Analysis(unrated), "all", verdict="no opinion") == ["这是一本书"]
    corrected = Analysis(
        unrated, [Answer(1, "negative"), Answer(2, "mixed"), Answer(3, "none"), Answer(999, "none")]
    )
    assert corrected.verdicts[:4].tolist() == ["negative", "mixed", "no opinion", "positive"]
    assert "好评" in texts(corrected, "unhappy")
    assert (find(corrected).share, find(corrected).basis) == (find(Analysis(unrated)).share, "model")

    truth = np.where(FRAME["评分"] <= 2, "negative", "positive")
    answers = [Answer(each.id, truth[each.id - 1], each) for each in draw(unrated, [], [], 200)]
    findings = find(Analysis(unrated, answers))
    assert (findings.share.value, findings.basis) == (pytest.approx(13 / 99), "checked")
    agreed = ((unrated.verdicts == "negative") == (truth == "negative"))[unrated.dataset.counted].sum()
    assert say.agreement(findings, EN) == f"You checked 99. The model agreed on {agreed}."
    assert (findings.trust.source, findings.trust.in_class, findings.trust.recall) == ("answers", 13, 1)


def test_trust_is_measured_on_the_file_but_never_on_what_the_model_learned():
    frame = shop((60, "a", "", 5, "龘很好用"), (3, "a", "", 1, "龘太差了"), (1, "a", "", 1, "龘非常满意"))
    findings = find(Analysis(scored_frame(frame)))
    assert (findings.trust.source, findings.trust.reviews, findings.trust.recall) == ("ratings", 64, 0.75)
    assert say.verdict_trust(findings, EN).endswith(EN("card.unknown"))

    taught = teach(starter_model(), Reviews(["龘非常满意"], np.array([0])))
    assert find(Analysis(scored_frame(frame, taught))).trust.reviews == 63
    taught = teach(starter_model(), Reviews(["龘很好用", "龘太差了"], np.array([1, 0])))
    assert find(Analysis(scored_frame(frame, taught))).trust.source == "starter"


def test_the_users_own_categories_can_be_counted():
    phrases = starter_phrases().take(np.arange(0, 3000, 5))
    labels = np.where(["快递" in text or "物流" in text for text in phrases.texts], 2, phrases.labels)
    model = train(Reviews(phrases.texts, labels, ("bad", "good", "post")), Settings(cs=(10,), folds=2)).model
    scored = scored_frame(shop((70, "a", "", 5, PRAISE), (30, "a", "", 1, "快递物流太慢")), model)
    findings = find(Analysis(scored, counting="post"))
    assert (findings.basis, findings.source.label_column) == ("model", None)
    assert 0.05 < findings.share.low < 0.3 < findings.share.high
    assert "are “post”" in say.headline(findings, EN)
    assert draw(scored, [], [], 5) == []


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("cells", [[""], ["龘靐"], ["好"], [SLOW, PRAISE]])
@pytest.mark.parametrize("selection", [ALL, Selection("gone", "gone", "1999-01", "month")])
def test_next_to_nothing_can_still_be_shown(cells, selection, lang):
    analysis, t = Analysis(scored_frame(pd.DataFrame({"评论": cells}), text="评论")), Translator(lang)
    findings = find(analysis, selection)
    has_nothing = selection != ALL or cells[0] in ("", "龘靐")
    assert (findings_json(findings, t)["share"]["value"] is None) == has_nothing
    assert (say.headline(findings, t) in review_report(findings, t)) == has_nothing
    for figure in DRAWN:
        assert ">nan" not in static.svg(figure(findings, t))
    assert len(texts(analysis, "all", selection)) == findings.reviews
