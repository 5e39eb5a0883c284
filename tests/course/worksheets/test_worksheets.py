import re
from itertools import product
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from lrcore.cli import main
from lrcore.course.worksheets.assignments import answer_key
from lrcore.course.worksheets.exercises import Confusion, GradientStep, OddsRatio, exercises, title_notes
from lrcore.course.worksheets.printing import worksheets
from lrcore.course.worksheets.students import as_pasted, read_class_list
from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError
from lrcore.tables.table import ReadOptions, Source

t = Translator("en")
randoms = st.integers(0, 10**9).map(Random)


@given(randoms)
def test_the_gradient_step_agrees_with_finite_differences(random):
    step = GradientStep.draw(random)
    answers, start = step.answers(), np.array([step.w, step.b])

    def loss(weights):
        p = expit(np.polyval(weights, step.x))
        return -np.log(np.where(step.y, p, 1 - p)).mean()

    moved = start - step.rate * approx_fprime(start, loss)
    assert [answers["new_w"], answers["new_b"]] == pytest.approx(moved, abs=1e-6)


@given(randoms)
def test_the_odds_ratio_is_what_a_logistic_regression_finds(random):
    odds = OddsRatio.draw(random)
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    weight = model.fit([[1], [1], [0], [0]], [1, 0, 1, 0], [*odds.attended, *odds.absent]).coef_.item()
    found = [odds.answers()[key] for key in ("weight", "odds_ratio", "new_chance")]
    assert found == pytest.approx([weight, np.exp(weight), expit(logit(odds.chance) + weight)], rel=1e-4)


@given(randoms)
def test_the_confusion_matrix_agrees_with_scikit_learn(random):
    drawn = Confusion.draw(random)
    pair = (drawn.y, np.array(drawn.p) >= drawn.threshold)
    scores = (
        metrics.accuracy_score(*pair),
        *metrics.precision_recall_fscore_support(*pair, average="binary")[:3],
    )
    assert list(drawn.answers().values()) == pytest.approx(
        [*metrics.confusion_matrix(*pair).ravel(), *scores]
    )
    assert drawn.threshold not in drawn.p


def test_a_sheet_printed_today_can_be_marked_by_any_later_version():
    step, odds, confusion = exercises("2024001", "")
    assert step == GradientStep(x=[-2, -1, 5], y=[0, 1, 1], w=0.9, b=-0.1, rate=0.8)
    assert odds == OddsRatio(attended=(57, 17), absent=(32, 29), chance=0.4)
    assert (confusion.threshold, confusion.counts()) == (0.5, [5, 2, 1, 4])


def test_a_printed_heading_typed_as_the_title_gives_the_same_key():
    for lang, title in product(LANGUAGES, ("", "Logistic regression by hand")):
        heading = re.search("<h1>(.*)</h1>", worksheets({"1": ""}, title, Translator(lang)))[1]
        assert exercises("1", heading) == exercises("1", title)
    # The first release printed this heading for no title too. Both of its keys still hold.
    assert exercises("2024001", "Logistic regression by hand")[0] == GradientStep(
        x=[-2, 3, 4], y=[0, 1, 1], w=0.5, b=-0.1, rate=0.8
    )
    assert (len(title_notes("逻辑回归手算练习")), title_notes("")) == (1, [])


def test_the_numbers_follow_the_student_and_the_title_but_not_the_list_or_the_language():
    key = answer_key(read_class_list("1-200").students, "Week 3", t)
    assert not key.iloc[:, 2:].duplicated().any()
    assert answer_key({"77": ""}, " week  3", Translator("zh")).iloc[0].tolist() == key.iloc[76].tolist()
    assert exercises("77", "Week 4") != exercises("77", "Week 3")


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("008-010", {"008": "", "009": "", "010": ""}),
        ("b9 ～ B10，２０２４、7\n7", {"B9": "", "B10": "", "2024": "", "7": ""}),
        ("2024-001\n21-0345", {"2024-001": "", "21-0345": ""}),
        ("序号\t学号\t姓名\n\n1\t0012\t张三\n2\t0013\t", {"0012": "张三", "0013": ""}),
        ("2024 级名单\n姓名\t性别\t学号\t电话\n张三\t男\t1001.0\t13800000000\n合计\t1\t\t", {"1001": "张三"}),
        ("ID\tStudent ID\tFirst name\tLast name\n5000\t1-9\tA\tB\n7", {"1-9": "A B", "7": ""}),
        ("Student Two, s2021-2345", {"S2021-2345": "Student Two"}),
        (
            "2024001张三\n李四2024002\n3 2024003班超",
            {"2024001": "张三", "2024002": "李四", "2024003": "班超"},
        ),
        (
            "01张三\n02 李四 3班\n2024003 王五 计科2101",
            {"01": "张三", "02": "李四 3班", "2024003": "王五 计科2101"},
        ),
        ('Name,Student ID\n"Smith, John",1001', {"1001": "Smith, John"}),
        ('1001, "Smith, John"\n1002\tLee, Ann', {"1001": "Smith, John", "1002": "Lee, Ann"}),
        ("学号\t姓名\n2,024,001\t张三", {"2024001": "张三"}),
        ("1,2;3", {"1": "", "2": "", "3": ""}),
    ],
)
def test_class_lists_as_people_type_them(text, students):
    assert read_class_list(text).students == students


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("学号\n", "no_students"),
        ("张三\n李四", "none_numbered"),
        ("1-99999999999", "too_many"),
        ("2024001 张三 13800000000", "which_number"),
        ("1001 张三\n1001 李四", "twice"),
    ],
)
def test_doubtful_lists_are_refused(text, code):
    with pytest.raises(InputError, match=code):
        read_class_list(text)


@pytest.mark.parametrize(
    "line", ["共 2 人", "共2人", "合计\t2", "Total: 2", "2 students", "2024 级名单", "王五"]
)
@pytest.mark.parametrize("heading", ["", "姓名\t学号\n"])
def test_a_line_that_names_no_student_is_listed(heading, line):
    found = read_class_list(f"{heading}张三\t1001\n\n{line}")
    assert (found.students, found.skipped) == ({"1001": "张三"}, [line.replace("\t", " ")])


def test_a_file_is_read_like_its_pasted_cells():
    content = '2024级名单\n序号,学号,姓名\n1,1001,"Smith, John"\n2,,王五\n3,1003,李四\n共 3 人\n'.encode(
        "gbk"
    )
    found = read_class_list(as_pasted([Source("class.csv", content)], ReadOptions("gbk"))[0])
    assert found.students == {"1001": "Smith, John", "1003": "李四"}
    assert found.skipped == ["2024级名单", "2 王五", "共 3 人"]


def test_names_and_titles_stay_text():
    assert "<i>" not in worksheets({"1": "<i>"}, "<i>", t)


@pytest.mark.parametrize(
    ("name", "header"), [("class.csv", True), ("class.csv", False), ("class.xlsx", True)]
)
def test_the_command_writes_the_sheets_and_the_key(tmp_path, name, header):
    frame, path = pd.DataFrame({"学号": ["007", "012"], "姓名": ["张三", "=李四"]}), tmp_path / name
    if name.endswith("csv"):
        frame.to_csv(path, index=False, header=header)
    else:
        frame.replace("=李四", "李四").to_excel(path, index=False)
    assert (
        main(["worksheets", "--lang", "en", "1-2", "--list", str(path), "-o", str(tmp_path / "w.html")]) == 0
    )
    key = pd.read_csv(tmp_path / "w-key.csv", dtype={"Student number": str}, index_col=0)
    assert list(key.index) == ["007", "012", "1", "2"]
    assert not key.loc["012", "Name"].startswith("=")
    assert key.loc["007", "1. New w"] == round(exercises("007", "")[0].answers()["new_w"], 3)
    assert (tmp_path / "w.html").read_text(encoding="utf-8").count('class="sheet"') == 4
    assert main(["worksheets", "--list", str(path), "--key", str(path), "-o", str(tmp_path / "w.html")]) == 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_counts_the_class_or_says_what_is_wrong(run_page, lang):
    app = run_page("worksheets", lang)
    assert "45" in app.subheader[0].value
    app.file_uploader[0].upload("class.csv", "学号,姓名\n1001,张三\n,王五".encode()).run()
    assert ("1" in app.subheader[0].value, "王五" in app.warning[0].value) == (True, True)
    app.text_area[0].set_value("").run()
    assert (len(app.error), len(app.get("download_button"))) == (1, 0)
