import json

import pandas as pd
import pytest

from lrcore import notebook
from lrcore.cli import main
from lrcore.messages import InputError
from lrcore.reviews.project import opening
from tests.reviews.project.shop import STARS, TEXT, dataset, export, rows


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


def test_options_given_with_a_later_file_change_the_projects_choices(run, tmp_path):
    shop = rows(1300, 1400).assign(仓=["东", "西"] * 50)
    (tmp_path / "a.csv").write_bytes(export(shop).content)
    run("project add shop a.csv")
    assert "0 new" in run("project add shop a.csv --by 仓 --keep-neutral")
    found = dataset(opening.named("shop"))
    assert (found.group_column, found.choices.keep_neutral) == ("仓", True)
    assert found.table.frame.equals(shop.reset_index(drop=True))
    run("project add shop a.csv --positive 5")
    assert dataset(opening.named("shop")).scheme.classes["4"] == "negative"


def test_a_rating_column_named_with_a_later_file_is_kept(run, tmp_path):
    later = rows(1300, 1400).drop(columns=STARS).assign(甲=["x", "y"] * 50)
    (tmp_path / "a.csv").write_bytes(export(later).content)
    run("project add shop unrated.csv")
    run("project add shop a.csv --label 甲 --positive y")
    assert json.loads(run("project report shop --json"))["rated"] == 100


def test_answers_beside_the_wrong_ids_are_refused(run):
    run("project add shop unrated.csv")
    run("project ask shop -n 20 -o ask.csv")
    table = pd.read_csv("ask.csv").assign(answer="positive")
    table.loc[:1, "id"] = table["id"][:2].to_numpy()[::-1]
    table.to_csv("ask.csv", index=False)
    assert "another review" in run("project answer shop ask.csv", 2)
    assert not opening.named("shop").state().answers


def test_the_notebook_counts_a_frames_ratings():
    table = notebook.score(notebook.starter_model(), rows(1300, 1400))
    assert table["pivot_value"].tolist() == (table[STARS].astype(int) <= 2).tolist()


@pytest.mark.parametrize(
    ("good", "bad", "words"),
    [(5, 1, "four- and five-star reviews"), ("好评", "差评", "reviews rated positive")],
)
def test_stars_are_spoken_of_only_where_there_are_stars(run, tmp_path, good, bad, words):
    shop = rows(1300, 1400).assign(**{STARS: lambda f: [good if each > "3" else bad for each in f[STARS]]})
    (tmp_path / "a.csv").write_bytes(export(shop).content)
    assert words in run("score a.csv --report a.html")
    assert words in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_the_notebook_takes_numbers_for_names_a_file_of_answers_and_no_texts(run):
    shop = notebook.Project("shop")
    shop.add(rows(1300, 1400)[[TEXT, STARS]].set_axis([0, 1], axis="columns"), text=0, label=1, positive=5)
    assert dataset(opening.named("shop")).scheme.classes["4"] == "negative"
    shop.ask(3).assign(answer="mixed").to_csv("ask.csv", index=False)
    shop.answer("ask.csv")
    assert shop.report()["answers"]["checked"] == 3
    assert notebook.score(notebook.starter_model(), [])["prediction"].empty


@pytest.mark.parametrize(
    "line",
    [
        "project export shop -o june.xlsx",
        "project export shop -o may.csv",
        "project report shop -o may.csv",
        "project ask shop -o may.csv",
        "project save shop -o may.csv",
        "score unrated.csv -o june.xlsx",
        "score unrated.csv --report may.csv",
        "train june.xlsx -o may.csv",
        "pack -o may.csv",
        "worksheets 1 --key may.csv",
        "factors unrated.csv --target 商品名称 --positive x -o june.xlsx",
    ],
)
def test_no_command_overwrites_an_export(run, tmp_path, line):
    run("project add shop may.csv")
    before = (tmp_path / line.split()[-1]).read_bytes()
    assert "--overwrite" in run(line, 2)
    assert (tmp_path / line.split()[-1]).read_bytes() == before


def resave(name, **columns):
    if name.endswith(".csv"):
        pd.read_csv(name).assign(**columns).to_csv(name, index=False, encoding="utf-8-sig")
    else:
        pd.read_excel(name, engine="openpyxl").assign(**columns).to_excel(
            name, index=False, engine="openpyxl"
        )


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_an_output_is_replaced_until_the_user_has_worked_in_it(run, name):
    line = f"score may.csv --no-reasons --report out.html -o {name}"
    run(line)
    run(line)
    resave(name, prediction="negative")
    assert "--overwrite" in run(line, 2)
    run(f"{line} --overwrite")
    assert "this command reads" in run(f"score {name} -o {name} --overwrite", 2)


@pytest.mark.parametrize("name", ["ask.csv", "ask.xlsx"])
def test_a_filled_in_table_is_replaced_only_once_its_answers_are_saved(run, name):
    run("project add shop unrated.csv")
    line = f"project ask shop -n 4 -o {name}"
    run(line)
    run(line)
    resave(name, answer=["negative", "好评", "", ""])
    assert "project answer" in run(line, 2)
    run(f"project answer shop {name}")
    run(line)
    resave(name, answer="half done")
    assert "--overwrite" in run(line, 2)


def test_the_notebook_overwrites_no_export(run, tmp_path):
    run("project add shop may.csv")
    model = notebook.starter_model()
    for write in (notebook.Project("shop").report, lambda path: notebook.save_model(model, path)):
        with pytest.raises(InputError, match=r"overwriting\.refused"):
            write("may.csv")
    for _ in range(2):
        notebook.save_model(model, "starter.logitlab")
        run("project save shop -o shop.logitlab-project")


def test_of_several_files_with_one_name_the_user_says_which_to_remove(run, tmp_path):
    for start in (0, 20, 40):
        (tmp_path / "export.csv").write_bytes(export(rows(start, start + 30)).content)
        added = json.loads(run("project add shop export.csv --json"))
    assert added == {"rows": 30, "new": 20, "already_here": 10, "repeats": 0, "changed": 0, "updated": 0}
    assert "--number: 1 (added" in run("project remove shop export.csv", 2)
    run("project remove shop export.csv --number 1")
    assert [each.new for each in opening.named("shop").state().exports.batches] == [30, 20]


def test_figures_and_files_follow_an_added_fault_and_not_this(run):
    run("project add shop june.xlsx")
    shop = notebook.Project("shop")

    def count(name):
        listed = {each["name"]: each["reviews"] for each in shop.report()["faults"]}.get(name, 0)
        table = shop.export().query("counted == 'yes'")
        assert table["faults"].str.split("; ").map(lambda names: name in names).sum() == listed
        return listed

    assert "stated in 0" not in run("project add-fault shop waited 等了 --subject 物流配送")
    assert count("waited") > 0
    before = count("slow delivery")
    run("project not-this shop 配送太慢 慢")
    assert count("slow delivery") < before
    assert shop.not_this("slow delivery", "慢", undo=True) > 0
    assert count("slow delivery") == before
    assert "nothing was changed" in run("project not-this shop waited 火星", status=2)
    run("project remove-fault shop waited")
    assert count("waited") == 0
    assert "no subject or fault" in run("project remove-fault shop waited", status=2)
