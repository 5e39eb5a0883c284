import pandas as pd
import pytest

from lrcore.factors.outcome import likeliest_outcome
from lrcore.factors.paper.baseline import baseline
from lrcore.factors.scales import known_order, proposed_kind
from lrcore.tables.column import NOT_GIVEN
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table
from tests.factors.helpers import ask


def column(values, name="q", labels=None):
    frame = pd.DataFrame({name: sorted(values, key=lambda value: value[::-1]) * 5}, dtype="str")
    return Profile(Table("t", frame, value_labels={name: labels} if labels else {}))[name]


@pytest.mark.parametrize(
    "scale",
    [
        "1/2/3/10",
        "-2/-1/0/1/2",
        "1星/2星/3星",
        "★/★★/★★★",
        "很不同意/不同意/一般/同意/很同意",
        "非常不满意/比较不满意/一般/比较满意/非常满意",
        "很不满意/不太满意/基本满意/满意/非常满意",
        "完全不符合/有点不符合/不确定/有点符合/完全符合",
        "強烈反對/反對/中立/贊成",
        "很差/较差/一般/较好/很好",
        "低/中/高",
        "差/中/良/优",
        "从不/很少/有时/经常/总是",
        "无/轻度/中度/重度",
        "无效/有效/显效/治愈",
        "初中及以下/高中/本科/硕士及以上",
        "1000以下/1000-3000/3000以上",
        "C. 不满意/B. 一般/A. 满意",
        "Strongly disagree/Disagree/Neither agree nor disagree/Agree/Strongly agree",
        "Very dissatisfied/Somewhat dissatisfied/Somewhat satisfied/Very satisfied",
        "Not at all likely/Not very likely/Somewhat likely/Very likely/Extremely likely",
        "Not at all important/Slightly important/Moderately important/Important/Very important",
        "unlikely/somewhat likely/very likely",
        "Terrible/Poor/Fair/Good/Very good/Excellent",
        "Never/Rarely/Sometimes/Often/Always",
        "Low/Medium/High",
        "Stage I/Stage II/Stage III/Stage IV",
        "Under 18/18-25/26-40/41+",
    ],
)
def test_a_scale_is_proposed_in_its_order(scale):
    levels = scale.split("/")
    assert (proposed_kind(column(levels)), known_order(column(levels))) == ("ordered", levels)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("q", "华为/小米/苹果", "unordered"),
        ("q", "Bus/Car/Underground", "unordered"),
        ("q", "Store 1/Store 2/Store 3", "unordered"),
        ("q", "iPhone 15 Pro/Galaxy S24/Pixel 8", "unordered"),
        ("q", "A. 华为/B. 小米/C. 苹果", "unordered"),
        ("q", "1. 华为/2. 小米/3. 苹果", "unordered"),
        ("Brand", "1/2/3", "unordered"),
        ("品牌满意度", "1/2/3", "ordered"),
        ("q", "Yes/No/Maybe", "binary"),
        ("q", "low/high", "binary"),
    ],
)
def test_other_outcomes(name, values, kind):
    assert proposed_kind(column(values.split("/"), name)) == kind


@pytest.mark.parametrize(
    ("labels", "kind"),
    [(["Hated it", "Neutral", "Loved it"], "ordered"), (["Oppo", "Apple", "Vivo"], "unordered")],
)
def test_spss_labels_stand_in_the_order_of_their_codes(labels, kind):
    labelled = column(labels, labels={str(code): label for code, label in enumerate(labels, 1)})
    assert (proposed_kind(labelled), known_order(labelled)) == (kind, labels)


def test_a_surveys_last_scale_is_a_likelier_outcome_than_the_respondents_sex():
    frame = pd.DataFrame({"1、您的性别": ["男", "女"] * 15, "2、满意度": ["不满意", "一般", "满意"] * 10})
    assert likeliest_outcome(Profile(Table("t", frame))) == "2、满意度"
    coded = frame.set_axis(["Q1", "Q2"], axis="columns").replace({"男": "A.男", "女": "B.女"})
    assert likeliest_outcome(Profile(Table("t", coded))) == "Q2"


def test_a_factors_scale_is_listed_from_low_to_high():
    scale = ["很不满意", "不满意", "一般", "满意", "很满意"]
    frame = pd.DataFrame({"q": [*scale, "一般", ""] * 20, "returned": ["yes", "no"] * 70})
    design = ask(frame, keep_gaps=["q"]).design
    assert design.factors[0].levels == ("一般", "很不满意", "不满意", "满意", "很满意", NOT_GIVEN)
    assert list(baseline(design)[0].counts) == [*scale, NOT_GIVEN]


def test_years_of_study_have_an_order():
    assert known_order(column(["大三", "研究生", "大一", "大二"])) == ["大一", "大二", "大三", "研究生"]
