import io
import math
from random import Random

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.cli import main
from lrcore.course.worksheets.assignments import LAB, WORKSHEETS, answer_key
from lrcore.course.worksheets.exercises import GradientStep, OddsRatio
from lrcore.course.worksheets.marking import is_right, mark
from lrcore.course.worksheets.submissions import read_answer, read_submissions
from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError
from lrcore.tables.table import Source

t = Translator("en")
CLASS = {"001": "张三", "002": "李四", "003": "王五", "004": "赵六"}


def right_answers(assignment=WORKSHEETS, lang="en", title="Week 3"):
    return answer_key(CLASS, title, Translator(lang), assignment).astype(str)


def source(frame, kind="csv"):
    file = io.BytesIO()
    getattr(frame, "to_csv" if kind == "csv" else "to_excel")(file, index=False)
    return Source(f"answers.{kind}", file.getvalue())


def marked(frame, students=CLASS, title="Week 3", kind="csv"):
    return mark(read_submissions([source(frame, kind)]), students, title)


def remarks(marks):
    return [(each.why.code.removeprefix("marking."), each.number, each.place) for each in marks.remarks]


def wenjuanxing(frame):
    frame = frame.set_axis([f"{place}、{name}：" for place, name in enumerate(frame, 1)], axis="columns")
    added = {"序号": range(1, 5), "提交答卷时间": "2025/3/1 9:05:07", "所用时间": "95秒", "来源": "微信"}
    return pd.DataFrame(added | {"来源详情": "N/A", "来自IP": "192.0.2.1(北京-北京)", "总分": 7}).join(frame)


def microsoft(frame):
    added = {"ID": range(1, 5), "Start time": "3/1/25 9:05:07", "Completion time": "3/1/25 9:15:07"}
    columns = added | {"Email": "anonymous", "Name": "", "Total points": 3}
    for name, cells in frame.rename(columns={"Name": "Your name"}).items():
        columns |= {name: cells, f"Points - {name}": 0, f"Feedback - {name}": ""}
    return pd.DataFrame(columns)


def google(frame):
    added = pd.DataFrame({"Timestamp": ["2025/03/01 9:05:07 AM GMT+8"] * 4, "Score": "0 / 10"})
    return added.join(frame[frame.columns[::-1]])


@pytest.mark.parametrize("assignment", [LAB, WORKSHEETS], ids=["lab", "worksheets"])
@pytest.mark.parametrize(
    ("form", "lang", "kind"), [(wenjuanxing, "zh", "xlsx"), (microsoft, "en", "xlsx"), (google, "en", "csv")]
)
def test_each_forms_export_is_marked(assignment, form, lang, kind):
    frame = right_answers(assignment, lang)
    frame.iloc[1, 3] = "9"
    marks = marked(form(frame), kind=kind)
    assert marks.shares == [1, 0.75] + [1] * (len(assignment.questions) - 2)
    assert (marks.submissions.assignment, marks.remarks, marks.notes) == (assignment, [], [])


@pytest.mark.parametrize("assignment", [LAB, WORKSHEETS], ids=["lab", "worksheets"])
@pytest.mark.parametrize("heading", ["Question {}", "第一题（{}）"])
def test_answers_under_other_headings_are_taken_in_order(assignment, heading):
    frame = right_answers(assignment)
    frame.columns = ["学号", "姓名", *(heading.format(place) for place in range(len(assignment.questions)))]
    marks = marked(wenjuanxing(frame.assign(手机="13800000000")))
    assert (set(marks.shares), [note.code for note in marks.notes]) == ({1}, ["marking.by_order"])
    with pytest.raises(InputError, match="no_questions"):
        marked(frame.iloc[:, :-1])


def test_a_form_may_ask_only_some_questions_by_their_codes():
    frame = right_answers(LAB).iloc[:, [0, 11, 2]].set_axis(["Student ID", "a10", "A1"], axis="columns")
    marks = marked(frame.assign(Hours=2))
    assert (marks.shares, marks.notes[0].values) == ([1, 1], {"columns": ["Hours"]})
    with pytest.raises(InputError, match="same_question"):
        marked(frame.assign(**{"A1 again": 1}))
    with pytest.raises(InputError, match="no_number_column"):
        marked(frame.iloc[:, 1:])


def test_repeats_strangers_and_missing_students_are_listed():
    frame = right_answers().iloc[[0, 0, 1, 2, 2]].reset_index(drop=True)
    frame["Student number"] = ["1", "００１", "002 李四", "002", "903"]
    frame.iloc[1, 2:4] = "9"
    frame.iloc[2, 2:4] = ["about half", "(空)"]
    frame["Timestamp"] = ["2025-03-01 10:00:40", "2025-03-01 10:00:05", *["2025-03-02 08:00:00"] * 3]
    marks = marked(frame)
    assert {number: sum(script.right) for number, script in marks.scripts.items()} == {"001": 20, "002": 18}
    assert remarks(marks) == [
        ("other_name", "002", 4),
        ("unmatched", "903", 5),
        ("repeat", "001", 2),
        ("unread", "002", 3),
        ("missing", "003", None),
        ("missing", "004", None),
    ]


def test_a_mistyped_number_costs_no_classmate_their_mark_even_if_the_list_has_no_names():
    frame = right_answers()
    frame.iloc[3, 0] = "001"
    marks = marked(frame, dict.fromkeys(CLASS, ""))
    assert (marks.scripts["001"].name, set(marks.shares)) == ("张三", {1})
    assert remarks(marks) == [("slip", "001", 4), ("missing", "004", None)]


def test_a_wrong_title_or_list_is_pointed_out():
    frame = right_answers()
    assert [note.code for note in marked(frame, title="Week 4").notes] == ["marking.other_title"]
    for students, code in (({}, "marking.no_list"), ({"77": ""}, "marking.other_class")):
        marks = marked(frame, students)
        assert (set(marks.shares), [note.code for note in marks.notes]) == ({1}, [code])
    frame.iloc[3, 2:] = frame.iloc[0, 2:]
    assert remarks(marked(frame)) == [("other_numbers", "004", 4)]


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["0.125", "0,125", "０。１２５", ".125", "12.5%", "1/8", "w = 0.125", "≈0.125", "1.25e-1"], 0.125),
        (["-1.25", "−1.25", "－1.25", "- 1.25", "-1,250"], -1.25),
        (["0.1 or 0.2", "1/0", "nan", "inf", "1.2.3", "不会"], None),
    ],
)
def test_numbers_as_students_type_them(cells, value):
    assert list(map(read_answer, cells)) == [value] * len(cells)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [(2 / 3, [0.667, 0.666, 0.67, 0.66667], [0.7, 0.66, 0.672, -0.667]), (5, [5], [5.002, 4])],
)
@pytest.mark.parametrize("assignment", [LAB, WORKSHEETS], ids=["lab", "worksheets"])
def test_rounding_is_forgiven_and_nothing_else(assignment, answer, right, wrong):
    assert [each for each in (*right, *wrong, None) if is_right(each, answer, assignment)] == right


@given(st.integers(0, 10**9).map(Random))
def test_a_student_who_rounds_at_every_step_is_right(random):
    step, odds = GradientStep.draw(random), OddsRatio.draw(random)
    errors = [
        round(1 / (1 + math.exp(-step.w * x - step.b)), 3) - y for x, y in zip(step.x, step.y, strict=True)
    ]
    slope = round(sum(error * x for error, x in zip(errors, step.x, strict=True)) / 3, 3)
    ratio = round(
        round(odds.attended[0] / odds.attended[1], 3) / round(odds.absent[0] / odds.absent[1], 3), 3
    )
    by_hand = {
        "slope_w": slope,
        "new_w": step.w - step.rate * slope,
        "odds_ratio": ratio,
        "weight": math.log(ratio),
    }
    answers = step.answers() | odds.answers()
    assert all(is_right(round(given, 3), answers[key], WORKSHEETS) for key, given in by_hand.items())


def test_the_command_writes_a_mark_sheet_in_which_text_stays_text(tmp_path, capsys):
    frame, answers, output = right_answers().iloc[:2], tmp_path / "answers.csv", tmp_path / "marks.xlsx"
    frame.iloc[0, 1:3] = ["=1+1", "=A1"]
    frame.to_csv(answers, index=False)
    command = ["mark", str(answers), "001-003", "--title", "Week 3", "--lang", "en", "-o", str(output)]
    assert (main(command), main(command), main([*command, "-o", str(answers)])) == (0, 0, 2)
    assert "2 students marked, on average 19.5 of 20 right" in capsys.readouterr().out
    book = openpyxl.load_workbook(output)
    rows = [row[:4] for row in book["Marks"].values]
    assert rows[1:] == [("001", "=1+1", 19, 0), ("002", "李四", 20, 1), ("003", None, None, None)]
    assert [row[1] for row in book["Questions"].values][1:3] == [0.5, 1]
    assert (book["To check"].max_row, book["Wrong answers"]["D2"].value) == (3, "=A1")
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_marks_again_when_the_title_is_put_right(run_page, lang):
    app = run_page("worksheets", lang)
    app.segmented_control[0].set_value("lab").run()
    assert "A10" in app.code[0].value
    app.segmented_control[0].set_value("mark").run()
    app.text_area[0].set_value("001-005").run()
    app.file_uploader[1].upload("answers.csv", source(right_answers()).content).run()
    assert len(app.warning) == 1
    app.text_input[0].set_value("Week 3").run()
    shares, _, to_check = (each.value for each in app.dataframe)
    assert (len(app.warning), set(shares.iloc[:, 1]), to_check.iloc[:, 0].tolist()) == (0, {100}, ["005"])
    app.file_uploader[1].upload("other.csv", b"a,b\n1,2").run()
    assert (len(app.error), len(app.dataframe)) == (1, 0)
