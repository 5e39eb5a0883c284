import io
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from lrcore.reviews.subjects import judging, tone
from lrcore.reviews.subjects.examples import examples
from lrcore.reviews.subjects.judging import judge_clauses
from lrcore.reviews.subjects.mentions import mentions
from lrcore.reviews.subjects.patterns import patterns
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from lrcore.sentiment.terms import Recipe


def said(*texts):
    """The subjects that the first review praises, and those that it complains about."""
    found = mentions(judge_clauses(texts), texts).query("row == 0")
    return tuple(set(found.loc[found["tone"] == side, "subject"]) for side in ("praise", "complaint"))


@pytest.mark.parametrize(
    ("text", "praised", "complained"),
    [
        ("Lovely screen, but no signal", {"screen"}, {"signal"}),
        ("屏幕很漂亮，就是没信号", {"screen"}, {"signal"}),
        ("屏幕很好信号很差", {"screen"}, {"signal"}),
        ("螢幕很好，但是電池不耐用", {"screen"}, {"battery"}),
        ("质量很好，物流也快，就是客服爱理不理", {"quality", "delivery"}, {"service"}),
        ("价格实惠，可惜包装太简陋", {"price"}, {"packaging"}),
        ("一股刺鼻的气味，怀疑是假货", set(), {"smell", "authenticity"}),
        ("橙子很甜，但是不太新鲜", {"taste"}, {"freshness"}),
        ("房间很干净，晚上太吵", {"cleanliness"}, {"noise"}),
        ("The staff were rude and the delivery was late", set(), {"service", "delivery"}),
        ("包装 太差了", set(), {"packaging"}),
        ("垃圾", set(), {"other"}),
        ("快递太慢了，再也不买了", set(), {"delivery"}),
    ],
)
def test_each_clause_has_its_own_subject_and_tone(text, praised, complained):
    assert said(text) == (praised, complained)


@pytest.mark.parametrize(
    "text",
    [
        "杯子没有异味，也不漏水",
        "玩了一下午都不卡",
        "之前那家很差，这家很好",
        "之前在别家买过，特别难吃，这家的好吃",
        "担心是假货，结果是正品",
        "本来担心物流慢，没想到第二天就到了",
        "希望不要坏",
        "会不会掉色？",
        "收到了，还没有用",
        "质量没有啥问题",
        "经常买，性价比太高了",
        "用了一星期，很满意",
        "No smell and no problems",
    ],
)
def test_denials_wishes_worries_and_other_shops_are_no_complaints(text):
    assert said(text)[1] == set()


def test_an_ambiguous_word_is_settled_by_its_review_and_then_by_the_others():
    assert said("味道不错，洗完很柔顺", "很好吃", "真好吃")[0] == {"smell", "effect"}
    assert said("味道不错", "很好吃")[0] == {"taste"}
    assert said("味道不错", "很保湿")[0] == {"smell"}


def test_a_lead_in_is_quoted_with_its_verdict():
    text = "东西不错。物流嘛，太慢了"
    assert [text[c.start : c.stop] for c in judge_clauses([text]).itertuples()] == [
        "东西不错",
        "物流嘛，太慢了",
    ]


@given(st.lists(st.text("物流太慢很好不但是，。 ？a\n\ud83d") | st.text(), max_size=5))
def test_a_reviews_clauses_do_not_depend_on_the_others(texts):
    alone = [judge_clauses([text]).assign(row=np.int32(row)) for row, text in enumerate(texts)]
    expected = pd.concat([judge_clauses([]), *alone], ignore_index=True)
    pd.testing.assert_frame_equal(judge_clauses(texts), expected, atol=1e-5)


def test_batches_report_progress_and_the_result_survives_parquet(monkeypatch):
    texts, shares = ["物流太慢，质量很好", "", "好"] * 20, []
    whole = judge_clauses(texts)
    monkeypatch.setattr(judging, "_BATCH_CHARACTERS", 50)
    in_batches = judge_clauses(texts, lambda share, _: shares.append(share))
    pd.testing.assert_frame_equal(pd.read_parquet(io.BytesIO(in_batches.to_parquet())), whole)
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert ((whole["strength"] > 0.5) == (whole["tone"] == "complaint")).all()


def test_the_tone_model_is_scikit_learns_and_survives_the_cache(monkeypatch):
    table = examples().iloc[::12]
    monkeypatch.setattr(tone, "examples", lambda: table)
    monkeypatch.setattr(tone, "ridge_path", partial(tone.ridge_path, tolerance=1e-3))
    model = tone._read_model(tone._model_bytes(tone.train_tone_model()))
    terms = Recipe().terms(table["text"].tolist())
    runs, kinds = tone._term_rows(model.terms.vocabulary, terms), patterns(terms.units)
    ours = tone.Softmax().probabilities(model.read(terms, np.arange(len(table)))[0])
    rows = tone.hstack([runs, tone._PATTERN_SIZE * kinds], format="csr").astype(float)
    labels = table["tone"].map(tone.TONES.index)
    reference = LogisticRegression(C=tone._C, max_iter=1000, tol=1e-8).fit(rows, labels, table["weight"])
    assert np.abs(ours - reference.predict_proba(rows)).max() < 0.005


def test_the_sample_shop_tells_its_story():
    shop = pd.read_csv(SAMPLE_SHOP, na_filter=False)
    texts = (shop["评价内容"] + "\n" + shop["追评内容"]).tolist()
    complaints = mentions(judge_clauses(texts), texts).query("tone == 'complaint'")
    unhappy, in_june = shop["评分"] < 3, shop["评价时间"] >= "2026-06"
    late = shop.index.isin(complaints.query("subject == 'delivery'")["row"])
    worst, second = unhappy.groupby(shop["商品名称"]).mean().nlargest(2)
    assert worst > 2 * second
    assert unhappy[in_june].mean() > 3 * unhappy[~in_june].mean()
    assert (unhappy & ~late)[in_june].mean() < 1.6 * unhappy[~in_june].mean()
    complains = shop.index.isin(complaints["row"])
    assert complains[unhappy].mean() > 0.95
    assert 0.03 < complains[shop["评分"] == 5].mean() < 0.08
