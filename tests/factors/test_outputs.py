import json

import openpyxl
import pytest

from lrcore.cli import main
from lrcore.figures.factors import spell_ratio
from lrcore.files.reading import read_table
from lrcore.files.table import Source
from lrcore.ui.upload import Upload

QUESTION = ["--target", "returned", "--positive", "yes", "--lang", "en"]


@pytest.fixture
def path(orders, tmp_path):
    orders.rename(columns={"price": "=<img src=x>"}).to_csv(tmp_path / "orders.csv", index=False)
    return tmp_path / "orders.csv"


def upload(frame):
    return {"factors-upload": Upload(table=read_table([Source("t.csv", frame.to_csv(index=False).encode())]))}


def test_json_workbook_and_report_tell_the_same_and_keep_markup_as_text(path, capsys):
    book, report = path.with_name("out.xlsx"), path.with_name("out.html")
    assert main(["factors", str(path), *QUESTION, "--json", "-o", str(book), "--report", str(report)]) == 0
    result = json.loads(capsys.readouterr().out)
    first = result["terms"][0]
    assert (result["rows"], first["name"]) == (400, "=<img src=x>")
    cells = openpyxl.load_workbook(book).worksheets[0][2]
    assert (cells[0].value, cells[0].data_type) == (first["name"], "s")
    assert [cell.value for cell in cells[2:6]] == pytest.approx(
        [first[key] for key in ("odds_ratio", "low", "high", "p")]
    )
    page = report.read_text(encoding="utf-8")
    assert spell_ratio(first["odds_ratio"]) in page
    assert "<img src=x>" not in page


def test_sentences_speak_of_odds_and_association(path, capsys):
    main(
        ["factors", str(path), *QUESTION, "--factors", "discount", "channel", "--reference", "channel", "web"]
    )
    text = capsys.readouterr().out
    assert "Each rise of 1 in discount is associated with" in text
    assert "channel “shop”, compared with “web”, is associated with" in text
    assert "probab" not in text


@pytest.mark.parametrize(
    "arguments", [["--report", "orders.csv"], ["-o", "out.csv"], ["--factors", "nothing"]]
)
def test_bad_arguments_get_one_line_and_leave_the_table_alone(path, capsys, monkeypatch, arguments):
    monkeypatch.chdir(path.parent)
    before = path.read_bytes()
    assert main(["factors", str(path), *QUESTION, *arguments]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("ratio", "text"), [(1.000034, "1.000034"), (2.5, "2.50"), (303.2, "303"), (1, "1.00")]
)
def test_a_ratio_shows_its_side_of_one(ratio, text):
    assert spell_ratio(ratio) == text


@pytest.mark.parametrize("view", ["ratios", "fit", "what_if", "table"])
def test_every_view_shows_the_sample(run_page, view):
    app = run_page("factors", "zh", state={"factors-view": view})
    assert app.selectbox[0].format_func(app.selectbox[0].value) == "诊断"
    assert not app.error


def test_choices_outlive_a_language_switch(run_page):
    app = run_page("factors")
    app.multiselect[0].set_value([0, 1]).run()
    app.session_state["lang"] = "zh"
    assert app.run().dataframe[0].value["因素"].tolist() == ["半径", "纹理"]


def test_the_page_changes_the_reference_and_survives_an_empty_choice(run_page, orders):
    app = run_page("factors", state=upload(orders))
    app.selectbox[2].set_value(2).run()
    assert "app vs shop" in app.dataframe[0].value["Comparison"].tolist()
    assert "at least one factor" in app.multiselect[0].set_value([]).run().error[0].value


def test_a_table_without_an_outcome_is_shown_with_the_reason(run_page, orders):
    app = run_page("factors", state=upload(orders[["price"]]))
    assert "outcome" in app.error[0].value
    assert not app.button[0].click().run().error
