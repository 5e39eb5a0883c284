import json

import pandas as pd
import pytest

from lrcore import notebook
from lrcore.cli import main
from tests.project.shop import STARS, TEXT, export, rows


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "may.csv").write_bytes(export(rows(1300, 1600)).content)
    (tmp_path / "june.xlsx").write_bytes(export(rows(1500, 1800), "june.xlsx").content)
    (tmp_path / "unrated.csv").write_bytes(export(rows(1500, 1800).drop(columns=STARS)).content)

    def logitlab(line, status=0):
        assert main([*line.split(), "--lang", "en"]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return logitlab


def test_a_project_from_its_first_file_to_its_deletion(run, tmp_path):
    run("project add shop may.csv")
    assert run("project add Shop june.xlsx") == "june.xlsx: 300 rows: 200 new, 100 already here\n"
    assert json.loads(run("project train shop --json"))["learned_rows"] > 400
    share = json.loads(run("project report shop -o report.html --json"))["share"]
    unhappy = (rows(1300, 1800)[STARS].astype(int) <= 2).mean()
    assert (share["basis"], share["value"]) == ("ratings", pytest.approx(unhappy, abs=1e-4))
    assert "may.csv" in (tmp_path / "report.html").read_text(encoding="utf-8")

    run("project export shop -o ours.csv")
    run("score may.csv -o plain.csv")
    ours, plain = pd.read_csv("ours.csv"), pd.read_csv("plain.csv")
    assert (len(ours), list(ours.columns)) == (500, list(plain.columns))

    run("project save shop -o shop.logitlab-project")
    run("project open copy shop.logitlab-project")
    run("project remove copy june.xlsx")
    run("project rename copy may")
    assert "--yes" in run("project delete shop", status=2)
    run("project delete shop --yes")
    assert [(each["name"], each["files"]) for each in json.loads(run("project list --json"))] == [
        ("may", ["may.csv"])
    ]
    assert "no project “shop”" in run("project report shop", status=2)


def test_commands_on_plain_files_store_nothing(run, home):
    run("inspect may.csv")
    run("score may.csv -o plain.csv --no-reasons")
    assert not home.exists()


def test_checking_in_a_spreadsheet(run):
    run("project add shop unrated.csv")
    run("project ask shop -n 20 -o ask.csv")
    asked = pd.read_csv("ask.csv", keep_default_na=False)
    assert (len(asked), set(asked["answer"])) == (20, {""})

    def answer(table, status=0):
        table.to_csv("done.csv", index=False, sep=";", encoding="gb18030")
        return run("project answer shop done.csv", status)

    assert "is empty" in answer(asked, 2)
    assert "“so-so” for id" in answer(asked.assign(answer="so-so"), 2)
    assert "no review with the id" in answer(asked.assign(answer="none", id=asked["id"] + 1000), 2)
    assert "another project" in answer(asked.assign(answer="none", id=asked["id"][::-1].to_numpy()), 2)
    spellings = ["Negative", "好评", " mixed ", "无明确态度", ""] * 4
    assert "You checked 16." in answer(asked.assign(answer=spellings).rename(columns=str.upper))
    assert json.loads(run("project report shop --json"))["share"]["basis"] == "checked"
    assert "Taught 8 answers" in run("project train shop")


def test_a_notebook_reaches_the_same_projects(run):
    run("project add shop may.csv")
    shop = notebook.Project("shop")
    assert shop.add(rows(1500, 1800)) == ["300 rows: 200 new, 100 already here"]
    assert not shop.train(cs=(1,), folds=2).is_starter
    shop.answer(shop.ask(5).assign(answer="positive"))
    assert shop.export()[TEXT].tolist() == rows(1300, 1800)[TEXT].tolist()
    assert json.loads(json.dumps(shop.report())) == json.loads(run("project report shop --json"))
    assert notebook.projects() == ["shop"]
    shop.delete()
    assert notebook.projects() == []
