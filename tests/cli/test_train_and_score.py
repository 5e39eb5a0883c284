import io
import json
import re
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lrcore import notebook
from lrcore.cli import main
from lrcore.messages import InputError
from lrcore.paths import ROOT
from lrcore.sentiment.builtin import starter_phrases

EXPORTS = Path(__file__).parents[1] / "exports"


@pytest.fixture
def logitlab(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    phrases = starter_phrases().take(np.arange(900))
    pd.DataFrame({"label": 1 - phrases.labels, "text": phrases.texts}).to_csv("rated.csv", index=False)
    for name in ("one_class.csv", "taobao_no_rating.csv", "jd_scraper.xlsx", "cut_short.xlsx"):
        shutil.copy(EXPORTS / name, name)

    def run(command):
        status = main([*command.split(), *(() if "--lang" in command else ("--lang", "en"))])
        return status, *capsys.readouterr()

    return run


def test_train_then_score_with_codes_that_run_backwards(logitlab):
    status, out, err = logitlab("train rated.csv -o m.logitlab --json")
    result = json.loads(out)
    assert (status, result["classes"], result["measured_by"]) == (0, ["negative", "positive"], "holdout")
    assert result["intervals"]["accuracy"][0] < result["accuracy"] < result["intervals"]["accuracy"][1]
    assert "100%" in err

    assert logitlab("score rated.csv -o out.csv --model m.logitlab")[0] == 0
    given, scored = pd.read_csv("rated.csv"), pd.read_csv("out.csv")
    assert scored["text"].tolist() == given["text"].tolist()
    assert ((scored["probability"] > 0.5) == (given["label"] == 0)).mean() > 0.85
    assert scored["reasons"].notna().mean() > 0.9


def test_no_holdout_reports_cross_validation(logitlab):
    _, out, _ = logitlab("train rated.csv -o m --holdout 0 --recipe classic --positive 0 --stop-words 的,了")
    assert "Learned from 900 reviews" in out
    assert "cross-validation" in out


def test_workbook_and_report_in_chinese(logitlab):
    assert (
        logitlab("score jd_scraper.xlsx -o 结果.XLSX --report r.html --no-reasons --by 级别 --lang zh")[0]
        == 0
    )
    rows = list(openpyxl.load_workbook("结果.XLSX").active.values)
    added = rows[0][rows[0].index("概率") :]
    assert (len(rows), added[:4], "具体问题" in added) == (91, ("概率", "判断", "人工复核", "备注"), True)
    assert "对比“级别”" in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train missing.csv -o m", "does not exist"),
        ("train rated.csv -o rated.csv", "rated.csv"),
        ("train rated.csv -o nowhere/m", "does not exist"),
        ("train rated.csv -o m --holdout nan", "held-out share"),
        ("train rated.csv -o m --label stars", "no column “stars”"),
        ("train rated.csv -o m --stop-words 的", "classic"),
        ("train one_class.csv -o m", "0 negative"),
        ("train taobao_no_rating.csv -o m", "No rating column"),
        ("train one_class.csv -o m --lang zh", "差评 0 条"),
        ("train rated.csv", "--output"),
        ("score rated.csv -o out.pdf", ".csv or .xlsx"),
        ("score rated.csv -o rated.csv", "rated.csv"),
        ("score rated.csv -o out.csv --report out.csv", "out.csv"),
        ("score rated.csv -o out.csv --model jd_scraper.xlsx", "not a Logit Lab model"),
        ("score rated.csv -o out.csv --by shop", "no column “shop”"),
        ("score cut_short.xlsx -o out.csv", "cut_short.xlsx"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(logitlab, command, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = logitlab(command)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_notebook_gives_the_commands_model(logitlab):
    logitlab("train rated.csv -o m")
    texts = pd.Series(["很满意", None, "不好用"], index=[7, 8, 9])
    table = notebook.score(notebook.train(pd.read_csv("rated.csv")), texts)
    pd.testing.assert_frame_equal(table, notebook.score(notebook.load_model("m"), texts))
    assert table["prediction"].to_dict() == {7: "positive", 8: "", 9: "negative"}
    assert len(notebook.score(notebook.starter_model(), "很满意")) == 1


def test_the_notebook_takes_frames_as_they_come(logitlab):
    given = pd.read_csv("rated.csv").head(200)
    frame = given[["label", "text", "label", "label"]].set_axis([0, 1, 2, 2], axis="columns")
    model = notebook.train(frame, text=1, label=0, positive=[0], cs=(1,))
    assert notebook.score(model, given)["reasons"].equals(notebook.score(model, given["text"])["reasons"])
    with pytest.raises(InputError, match="no_rows"):
        notebook.train(given.head(0))


def test_the_notebook_spells_out_a_refusal(logitlab):
    with pytest.raises(InputError) as refusal:
        notebook.train("one_class.csv")
    assert "5" in refusal.value.__notes__[0]


def test_the_examples_in_the_manual_run(logitlab):
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    commands = re.findall(r"^logitlab (.+)$", manual.replace("tests/exports/", ""), re.MULTILINE)
    assert [logitlab(command)[0] for command in commands] == [0, 0]
    Path("rated.csv").rename("reviews.csv")
    names = {}
    exec(re.search(r"```python\n(.+?)```", manual, re.DOTALL)[1], names)
    assert names["table"]["prediction"].tolist() == ["positive", "negative"]
    assert [piece.text for piece in names["pieces"]] == ["不太满意"]


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_a_console_that_is_not_utf8(logitlab, monkeypatch, encoding):
    Path("a.csv").write_text("评论😀\n很好用，喜欢\n太差了，退货\n", encoding="utf-8")
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", console)
        assert logitlab("inspect a.csv --header-row 1 --json")[0] == 0
        assert json.loads(console.buffer.getvalue())["text_column"] == "评论😀"
        assert logitlab("inspect a.csv --header-row 1 --lang zh")[0] == 0
