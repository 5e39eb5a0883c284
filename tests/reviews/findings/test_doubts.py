"""Made-up exports that once gave a false finding, and ordinary ones on which the checks must stay silent."""

import numpy as np
import pandas as pd
import pytest

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.coverage import outside_coverage
from lrcore.reviews.findings.record import find
from lrcore.reviews.report.page import review_report
from lrcore.reviews.report.scored_table import scored_table
from lrcore.reviews.report.summary import findings_json
from lrcore.reviews.report.workbook import workbook
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train
from lrcore.text.languages import CHINESE, ENGLISH, FOREIGN, languages
from tests.reviews.findings.shops import PRAISE, SLOW, scored_frame, shop

EN = Translator("en")
PASTED = "物流太慢了，等了半个月才到，包装也破了，客服态度很差，再也不买了"
ANGRY = {
    "Japanese": ["すぐに壊れました。最悪です", "品質が悪いです。返品しました", "品質最悪"],
    "Korean": ["배송이 너무 느려요", "품질이 최악입니다 A/S 도 안돼요", "환불 원합니다"],
    "Russian": ["Ужасное качество, не советую", "Сломался через 2 дня", "Товар не пришёл"],
    "Spanish": ["No me gusta, muy mala calidad", "Llegó roto y el vendedor no responde", "Horrible"],
    "German": ["Das Gerät ist nach zwei Tagen kaputt", "Leider sehr laut", "Nie wieder"],
    "Thai": ["สินค้าแย่มาก ส่งช้า", "ไม่ตรงปก 1 ดาว", "พังตั้งแต่วันแรก"],
    "Vietnamese": ["Hàng kém chất lượng", "Giao hàng rất chậm, shop không trả lời", "Quá tệ"],
    "Arabic": ["المنتج سيء جدا", "لا أنصح به", "وصل مكسور"],
    "Swahili": [
        "Bidhaa hii ni mbaya sana sitanunua tena kamwe",
        "Imeharibika baada ya siku mbili tu pole sana",
        "Mbaya",
    ],
}


def month(name, product, reviews, unhappy, days=range(1, 29)):
    """Good and bad reviews, each spread evenly over the days."""
    parts = []
    for count, stars, text in ((reviews - unhappy, 5, PRAISE), (unhappy, 1, SLOW)):
        picks = np.linspace(0, len(days) - 1, count).round().astype(int)
        parts += [(1, product, f"2026-{name:02}-{days[pick]:02}", stars, text) for pick in picks]
    return parts


def found(frame, selection=Selection(unit="month"), **choices):
    return find(Analysis(scored_frame(frame, **choices)), selection)


def codes(findings):
    return findings_json(findings, EN)["doubts"]


def steady(*months, product="杯子"):
    return [part for name in months for part in month(name, product, 200, 20)]


def test_selling_more_of_a_worse_product_is_no_change():
    frame = shop(
        *month(1, "A", 400, 20), *month(1, "B", 100, 30), *month(2, "A", 100, 5), *month(2, "B", 400, 120)
    )
    findings = found(frame)
    assert (findings.change.verdict, codes(findings)) == ("unclear", ["mix"])
    assert (
        say.change(findings, EN)
        == "No clear change, like for like: 17.5% in 2026-02, against 17.5% in 2026-01."
    )
    assert "25.0% against 10.0%" in say.doubts(findings, "change", EN)[0]


def test_a_rise_in_every_product_is_worse_though_the_total_fell():
    frame = shop(
        *month(1, "A", 150, 3), *month(1, "B", 600, 180), *month(2, "A", 600, 72), *month(2, "B", 150, 66)
    )
    findings = found(frame)
    assert findings.change.after.share.value < findings.change.before.share.value
    assert (findings.change.verdict, findings.change.subjects, codes(findings)) == (
        "worse",
        ("delivery",),
        ["mix"],
    )


def test_periods_about_different_products_are_not_compared():
    findings = found(shop(*month(1, "A", 200, 10), *month(2, "B", 200, 60)))
    assert (findings.change.verdict, codes(findings)) == ("unclear", ["mix"])
    assert say.change(findings, EN).startswith("Not comparable")


def test_a_product_is_blamed_only_if_selecting_it_shows_the_change():
    for reviews, blamed in ((25, ()), (40, ("B",))):
        findings = found(
            shop(*steady(1, 2), *month(1, "B", reviews, 1), *month(2, "B", reviews, reviews - 2))
        )
        assert (findings.change.verdict, findings.change.groups) == ("worse", blamed)


def test_one_day_is_not_compared_as_a_month_and_half_a_month_says_so():
    findings = found(shop(*steady(1, 2), *month(3, "杯子", 200, 80, days=[1])))
    assert (findings.periods[-1].thin, findings.change.after.name) == (True, "2026-02")
    findings = found(shop(*steady(1, 2), *month(3, "杯子", 200, 80, days=range(1, 13))))
    assert say.change(findings, EN).startswith("Worse: 40.0% from 2026-03-01 to 2026-03-12, against 10.0% in")


def latest(frame, cap, by):
    return frame.sort_values("日期", kind="stable").groupby(by).tail(cap)


@pytest.mark.parametrize("kind", ["each rating", "each product", "five stars alone", "bad reviews apart"])
def test_an_export_that_caps_a_rating_gives_the_true_share_and_no_change(kind):
    frame = shop(*steady(*range(1, 7)))
    if kind == "each rating":
        frame = latest(frame, 300, "评分")
    elif kind == "each product":
        slow = [part for name in range(1, 7) for part in month(name, "水壶", 40, 4)]
        frame = latest(shop(*steady(*range(1, 7)), *slow), 300, ["商品", "评分"])
    elif kind == "five stars alone":
        frame = latest(
            frame.assign(评分=frame["评分"].mask((frame["评分"] == 5) & (frame.index % 6 == 0), 4)),
            300,
            "评分",
        )
    else:
        frame = frame[(frame["评分"] == 5) | (frame["日期"] > "2026-05")]
    findings = found(frame)
    assert (findings.change.verdict, codes(findings)) == ("unclear", ["uneven_export"])
    assert findings.share.value == pytest.approx(0.1, abs=0.01)


def test_good_and_bad_reviews_from_different_months_give_no_share():
    findings = found(shop(*month(1, "A", 100, 100), *month(5, "A", 300, 0)))
    assert (findings_json(findings, EN)["share"]["value"], codes(findings)) == (None, ["uneven_export"])
    assert SLOW[:5] in review_report(findings, EN)


@pytest.mark.parametrize("shares", [(0.02, 0.02), (0.5, 0.5), (0.97, 0.97), (0.01, 0.4), (0.8, 0.1)])
def test_an_even_export_is_left_whole_however_its_share_moves(shares):
    random = np.random.default_rng(0)
    for reviews in (60, 400, 3000) * 8:
        days = random.integers(0, 180, reviews)
        bad = random.random(reviews) < np.where(days < 90, *shares)
        columns = {"rating": np.where(bad, "negative", "positive"), "stars": bad * 1, "export": 0}
        outside = outside_coverage(
            pd.DataFrame({"day": days, "product": random.integers(0, 4, reviews), **columns})
        )
        assert not outside.any()


@pytest.mark.parametrize(
    "template",
    [
        PASTED,
        PASTED + "{n}",
        "我买的{name}用了{n}天就坏了，找客服一直没人理，退货还要自己出运费，大家千万不要买",
        "This {name} broke after {n} days and the seller never answered my messages, do not buy it",
    ],
)
def test_a_long_text_from_many_accounts_counts_once_unless_asked(template):
    names = ("保温杯", "耳机", "台灯") if template[0] != "T" else ("kettle", "lamp", "fan")
    flood = [
        (1, "杯子", f"2026-02-{10 + n % 9}", 1, template.format(n=n, name=names[n % 3])) for n in range(60)
    ]
    frame = shop(*steady(1, 2), (50, "杯子", "2026-01-09", 5, "好评"), *flood)
    findings = found(frame)
    assert (findings.reviews, findings.change.verdict, codes(findings)) == (451, "unclear", ["copies"])
    findings = found(frame, count_copies=True)
    assert (findings.reviews, findings.change.verdict, codes(findings)) == (510, "worse", ["copies"])


@pytest.mark.parametrize("language", ANGRY)
def test_ratings_count_in_any_language_but_the_model_judges_only_what_it_can_read(language):
    frame = shop(*[(20, "A", "", 1, text) for text in ANGRY[language]], (20, "A", "", 5, ANGRY[language][0]))
    rated, unrated = (findings_json(found(frame, date="", label=label), EN) for label in ("评分", ""))
    assert (rated["share"]["value"], rated["hidden"], rated["subjects"]) == (0.75, None, [])
    assert (unrated["share"]["value"], unrated["doubts"], rated["doubts"]) == (
        None,
        ["language"],
        ["language"],
    )


@pytest.mark.parametrize("heading", ["評価", "평점", "Оценка", "Puntuación"])
def test_a_rating_is_known_by_its_foreign_heading(heading):
    frame = pd.DataFrame(
        {"レビュー": ANGRY["Japanese"][:2] * 2, heading: [1, 5, 5, 5], "订单号": list("abcd")}
    )
    assert found(frame).share.value == 0.25


def test_a_mixed_file_gives_the_share_of_what_can_be_read():
    frame = shop((30, "A", "", 1, SLOW), (70, "A", "", 5, PRAISE), (100, "B", "", 1, ANGRY["Japanese"][1]))
    analysis = Analysis(scored_frame(frame, label=""))
    findings, table = find(analysis), scored_table(analysis, None, EN)
    assert (findings.reviews, findings.measured, [each.name for each in findings.groups]) == (200, 100, ["A"])
    assert findings.share.low < 0.3 < findings.share.high
    assert "of 100 reviews" in say.headline(findings, EN)
    assert table["pivot_value"].mean() == pytest.approx(findings.share.value, abs=1e-4)
    assert set(table["prediction"][100:]) == {""}


def test_a_model_reads_the_language_that_it_was_trained_on():
    angry, glad = ANGRY["Russian"], ["Отличное качество, советую", "Всё работает хорошо", "Быстрая доставка"]
    texts = [
        f"{one} {other} {n}" for side in (angry, glad) for one in side for other in side for n in range(5)
    ]
    model = train(Reviews(texts, np.repeat([0, 1], 45)), Settings(cs=(10,), folds=2)).model
    findings = find(
        Analysis(scored_frame(shop((30, "A", "", 1, angry[0]), (70, "A", "", 5, glad[0])), model, label=""))
    )
    assert findings.share.low < 0.3 < findings.share.high


def test_english_is_judged_and_said_to_be_rough():
    findings = found(
        shop((40, "A", "", 1, "It broke after a day"), (60, "A", "", 5, "Works very well")), label=""
    )
    assert (findings.measured, codes(findings)) == (100, ["language"])
    assert "rough" in say.doubts(findings, "share", EN)[0]


def test_brands_faces_and_brief_english_are_not_another_language():
    chinese = [
        "iPhone 15 Pro Max 很好用",
        "好用(ノ´▽`)ノ♪",
        "我の最爱",
        "👍👍",
        "666",
        "https://a.example/b/c/d 不错",
    ]
    english = ["Awesome gadget", "Nice café", "No", "I love it"]
    assert languages([*chinese, *english, "最悪です"]).tolist() == [CHINESE] * 6 + [ENGLISH] * 4 + [FOREIGN]


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        ("Nul|Horrible|Arnaque|Trop cher|Inutilisable", FOREIGN),
        ("Schrott|Defekt|Finger weg|Mangelhaft|Billiges Plastik", FOREIGN),
        ("Junk|Horrible|Meh|Excellent|Five stars", ENGLISH),
    ],
)
def test_reviews_of_a_word_or_two_show_their_language_together(texts, language):
    assert set(languages(texts.split("|"))) == {language}


def test_reviews_without_a_date_are_reported():
    findings = found(shop(*steady(1, 2), (25, "杯子", "很久以前", 1, SLOW), (5, "杯子", "", 1, SLOW)))
    assert codes(findings) == ["undated"]
    assert say.doubts(findings, "change", EN)[0].startswith("30 reviews have no date")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_doubt_is_in_the_report_the_workbook_and_the_sentences(lang):
    mixed = [
        *month(5, "A", 400, 20),
        *month(5, "B", 100, 30),
        *month(6, "A", 100, 5),
        *month(6, "B", 400, 120),
    ]
    odd = [(9, "A", "2026-06-02", 1, PASTED), (40, "A", "", 5, ANGRY["Thai"][0]), *month(1, "A", 60, 60)]
    analysis, t = Analysis(scored_frame(shop(*mixed, *odd))), Translator(lang)
    findings = find(analysis)
    assert codes(findings) == ["copies", "uneven_export", "language", "mix", "undated"]
    summary = workbook(analysis, None, t)[t("findings.sheet_summary")].iloc[:, 0].tolist()
    report = review_report(findings, t).replace("&#39;", "'")
    for sentence in (t.message(each.message) for each in findings.doubts):
        assert sentence in report
        assert sentence in summary


@pytest.mark.parametrize("later", [20, 70])
def test_an_ordinary_file_raises_no_doubt(later):
    frame = shop(
        *steady(1, 2), *month(1, "水壶", 180, 40), *month(2, "水壶", 210, later), (1, "杯子", "", 5, "ok")
    )
    assert codes(found(frame)) == codes(found(frame, label="")) == []


def test_a_cleared_review_leaves_every_count_of_complaints():
    scored = scored_frame(shop((3, "A", "", 5, "质量很好，快递太慢了")))
    analysis = Analysis(scored, [Answer(1, "positive")])
    findings = find(analysis)
    assert (findings.hidden.complaints, findings.subjects[0].complaints) == (2, 2)
    assert scored_table(analysis, None, EN)["complaint"].tolist() == ["", "yes", "yes"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("很好吃 #酸梅汤# #肥羊##淡菜#", "很好吃"),
        ("#酸菜鱼#不新鲜", "不新鲜"),
        ("很好吃\n推荐菜：臭豆腐 烂肉面", "很好吃"),
        ("好看 #穿搭 #显瘦", "好看"),
        ("买了5#电池和7#电池，#1 in my list", "买了5#电池和7#电池，#1 in my list"),
        ("Performance:very poor\n\nIt snapped", "very poor\n\nIt snapped"),
        ("Ease of assembly: simple {n}", "simple {n}"),
        ("有无异味：还行 掉色情况：正常{n}", "还行 正常{n}"),
        ("【有无破损】完好【最不满意的地方】无{n}", "完好 无{n}"),
        ("What did you dislike? Nothing {n}", "Nothing {n}"),
        ("卫生：很差{n}", "卫生：很差{n}"),
        ("太失望了：用了{n}天", "太失望了：用了{n}天"),
    ],
)
def test_tags_and_prompts_are_not_the_customers_words(written, read):
    frame = pd.DataFrame({"评论": [written.format(n=n) for n in range(8)]})
    assert scored_frame(frame).dataset.texts == [read.format(n=n) for n in range(8)]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("收货地址", "东湖市南山区科技大道{n}号阳光小区"),
        ("内容", "北川省东湖市南山区幸福街{n}号"),
        ("ship_to", "{n} Maple Hill Road, Springfield"),
        ("宝贝", "新款不锈钢保温杯大容量男女便携{n}00ml"),
        ("title", "Stainless Steel Travel Mug with Lid, Model {n}"),
        ("page", "https://shop.example/好物/item/{n}"),
        ("联系人", "王{name}"),
    ],
)
def test_a_table_of_other_texts_is_refused_unless_the_column_is_named(heading, cell):
    frame = pd.DataFrame(
        {
            "金额": range(8),
            heading: [cell.format(n=n, name=name) for n, name in enumerate("甲乙丙丁戊己庚辛")],
        }
    )
    with pytest.raises(InputError, match=r"not_reviews|no_text"):
        scored_frame(frame)
    assert scored_frame(frame, text=heading).dataset.text_column == heading
