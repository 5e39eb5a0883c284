import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.messages import InputError
from lrcore.reviews.corpus.cleaning import clean, clean_column
from lrcore.reviews.corpus.dataset import NO_COLUMN, Choices, prepare
from lrcore.tables.table import Table
from tests.tables.builders import ROWS

TEXTS, STARS = [text for text, _ in ROWS], [int(stars) for _, stars in ROWS]
VERDICTS = {text: int(stars > 3) for text, stars in zip(TEXTS, STARS, strict=True) if stars != 3}
TEMPLATES = (
    "{}|{}.0|{}星|{}分|{}顆星|{}/5|star{}|sml-str{}0|{}0|{} stars|{}.0 out of 5 stars|{}.0 颗星，最多 5 颗星"
)
SCALES = [[template.format(stars) for stars in range(1, 6)] for template in TEMPLATES.split("|")] + [
    spellings.split()
    for spellings in (
        "一星 二星 三星 四星 五星",
        "★☆☆☆☆ ★★☆☆☆ ★★★☆☆ ★★★★☆ ★★★★★",
        "☆ ☆☆ ☆☆☆ ☆☆☆☆ ☆☆☆☆☆",
        "ONE TWO THREE FOUR FIVE",
        "1 4 6 7 10",
        "20% 40% 60% 80% 100%",
        "0.5 2 3.5 4 4.5",
        "很差 较差 还行 推荐 力荐",
        "非常不满意 不太满意 一般 满意 非常满意",
        "差評 負評 中評 正評 好評",
        "NEG Negative neutral Positive pos",
        "😡 😞 😐 🙂 😍",
        "0 1 2 3 4",
        "-1 -1 0 1 1",
        "3 3 2 1 1",
    )
]


def judge(texts):
    return np.array([VERDICTS.get(text, 0.5) for text in texts], float)


def prepared(columns, judge=judge, **choices):
    return prepare(Table("reviews", pd.DataFrame(columns).astype("str")), Choices(**choices), judge)


def labels(dataset):
    return dict(zip(dataset.reviews.texts, dataset.reviews.labels.tolist(), strict=True))


@pytest.mark.parametrize("name", ["评分", "label"])
@pytest.mark.parametrize("scale", SCALES, ids=" ".join)
def test_every_spelling_of_a_scale_gives_the_same_labels(name, scale):
    assert labels(prepared({"评论": TEXTS, name: [scale[stars - 1] for stars in STARS]})) == VERDICTS


@pytest.mark.parametrize("name", ["评分", "label", "flag"])
@pytest.mark.parametrize(
    "codes", ["0 1", "1 0", "2 1", "0 5", "是 否", "False True", "__label__2 __label__1"]
)
def test_bare_codes_run_the_way_the_texts_do(name, codes):
    dataset = prepared({"text": list(VERDICTS), name: [codes.split()[each] for each in VERDICTS.values()]})
    assert labels(dataset) == VERDICTS


def test_codes_that_the_texts_do_not_explain_stay_categories_until_the_user_says():
    columns, blind = (
        {"text": list(VERDICTS), "label": list(VERDICTS.values())},
        lambda texts: np.zeros(len(texts)),
    )
    dataset = prepared(columns, blind)
    assert (dataset.reviews.classes, dataset.notes[0].code) == (("0", "1"), "corpus.unsure")
    assert labels(prepared(columns, blind, positive="1.0")) == VERDICTS


def test_ratings_can_be_remapped_kept_as_three_or_ignored():
    columns = {"评论": TEXTS, "评分": STARS, "商品": ["杯", "壶", "碗", "盘", "锅"] * 5}
    assert prepared(columns, keep_neutral=True).usable == {"positive": 12, "neutral": 3, "negative": 10}
    assert prepared(columns, classes={"3": "negative"}).usable == {"positive": 12, "negative": 13}
    assert prepared(columns, label="商品").usable == dict.fromkeys("杯壶碗盘锅", 5)
    assert prepared(columns, label=NO_COLUMN).usable is None


@pytest.mark.parametrize(("text", "label"), [("初评", "总体评分"), ("reviewText", "overall"), ("col2", "x")])
def test_decoy_columns_are_passed_over(text, label):
    columns = {
        "会员等级": STARS[::-1],
        "点赞数": STARS,
        "商品名称": "很好看的不锈钢保温杯，大容量，不漏水，男女都好用",
        "商家回复": [
            f"您好，很感谢第 {row} 位顾客的支持，不好的地方我们会改，祝您生活愉快！" for row in range(25)
        ],
        **({"物流评分": STARS[::-1]} if label != "x" else {}),
        text: TEXTS,
        label: STARS,
    }
    dataset = prepared(columns)
    assert (dataset.text_column, dataset.label_column) == (text, label)


def test_each_row_has_one_status():
    rows = [
        ("很好用", "5", "", "usable"),
        ("很好用！", "4", "", "repeat"),
        ("很好用", "1", "", "conflict"),
        ("此用户未填写评价内容", "5", "无", "placeholder"),
        ("系统默认好评", "1", "用了三天就坏了", "usable"),
        ("<br>。", "5", "", "blank"),
        ("还可以", "3", "", "neutral"),
        ("没打分", "", "", "unrated"),
    ]
    texts, stars, later, statuses = zip(*rows, strict=True)
    dataset = prepared({"评论": texts, "星级": stars, "追评": later})
    assert tuple(dataset.status) == statuses
    assert labels(dataset) == {"很好用": 1, "用了三天就坏了": 0}


@pytest.mark.parametrize(
    ("columns", "choices", "code"),
    [
        ({"评分": STARS}, {}, "no_text"),
        ({"评分": STARS, "shop": "示例店"}, {}, "no_text"),
        ({"评论": TEXTS}, {"label": "评分"}, "no_such_column"),
        ({"评论": TEXTS, "评分": STARS}, {"positive": "6"}, "no_such_value"),
        ({"评论": TEXTS, "评分": STARS}, {"text": "评论", "label": "评论"}, "same_column"),
        (
            {"评论": TEXTS * 3, "sku": [f"k{row % 51}" for row in range(75)]},
            {"label": "sku"},
            "too_many_classes",
        ),
    ],
)
def test_refusals(columns, choices, code):
    with pytest.raises(InputError, match=code):
        prepared(columns, **choices)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("评价方未及时做出评价,系统默认好评!", True),
        ("此用戶沒有填寫評論！", True),
        ("该用户觉得商品很差，给出了1星差评", True),
        ("该用户没有填写评论，只给了1星", True),
        ("15天内买家未作出评价", True),
        ("用户超时未评，系统自动好评", True),
        ("The user didn't write a review, and has left just a rating.", True),
        ("五星好评", False),
        ("不想给默认好评，质量太差", False),
        ("用户体验很好", False),
    ],
)
def test_placeholders(text, expected):
    assert clean_column(pd.Series([text]))[1].tolist() == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<p class="a">好&amp;hellip;</p>', "好…"),
        ("外形外观：漂亮\n运行速度：很快", "漂亮\n很快"),
        ("【30天后追评】坏了收起评论", "坏了"),
        ("<三体> 好看 <3 a<b R&D; 总结：值", "<三体> 好看 <3 a<b R&D; 总结：值"),
    ],
)
def test_only_what_the_author_did_not_write_is_removed(text, expected):
    assert clean(text) == expected


DIRT = [
    "好",
    "<br>",
    "&amp;",
    "\n",
    "\\n",
    "\u200b",
    "外形外观：",
    "拍摄手感：",
    "展开全文",
    "[a](http://b)",
    "_x000D_",
    " ",
]


@given(
    st.lists(st.lists(st.sampled_from(DIRT), max_size=6).map(lambda parts: "杯" + "".join(parts)), min_size=1)
)
def test_cleaning_a_column_skips_only_cells_that_need_nothing(texts):
    assert clean_column(pd.Series(texts))[0].tolist() == list(map(clean, texts))
