import json
import shlex
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lrcore.cli import main
from lrcore.evaluation.metrics import Estimate
from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.labels import format_ratio, ratio_with_interval
from lrcore.factors.report.tables import paper_table
from lrcore.i18n import Translator
from tests.factors.helpers import ask

QUESTION = ["--target", "returned", "--positive", "yes", "--lang", "en"]
TABLES = Path(__file__).parents[1] / "sample_tables"
EXPECTED = json.loads((TABLES / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def path(orders, tmp_path):
    orders.rename(columns={"price": "=<img src=x>"}).to_csv(tmp_path / "orders.csv", index=False)
    return tmp_path / "orders.csv"


@pytest.fixture
def run(capsys):
    def printed(*arguments):
        assert main(["factors", *map(str, arguments), "--json"]) == 0
        output = capsys.readouterr()
        return json.loads(output.out), output.err

    return printed


@pytest.mark.parametrize("name", EXPECTED)
def test_awkward_tables_come_out_right(run, name):
    expected = EXPECTED[name]
    factors = ["--factors", *expected["factors"]] if "factors" in expected else []
    result, _ = run(
        TABLES / name, "--target", expected["target"], "--positive", expected["positive"], *factors
    )
    ratios = {term["name"]: term["odds_ratio"] for term in result["terms"]}
    categories = {term["factor"] for term in result["terms"] if term["level"]}
    assert result["rows"] == expected["rows"]
    for column, ratio in expected["odds_ratios"].items():
        assert ratios[column] == pytest.approx(ratio, abs=5e-5 if round(ratio, 4) == ratio else 1e-9)
    assert categories >= set(expected.get("categories", []))
    assert len(categories & {"category", "product"}) == ("one_of" in expected)
    assert "order date" not in categories


@pytest.mark.parametrize("positive", ["1", "Yes"])
def test_an_spss_value_goes_by_its_code_or_its_label(run, positive):
    assert run(TABLES / "loans.sav", "--target", "late", "--positive", positive)[0]["outcome"]["yes"] == [
        "Yes"
    ]


def test_a_decision_about_a_cell_is_quoted_and_can_be_overruled(run, tmp_path):
    arguments = (TABLES / "skip_code.xlsx", "--target", "3、是否会再次下单", "--positive", "1")
    _, said = run(*arguments, "--report", tmp_path / "out.html")
    assert "“-3”" in said
    assert "“-3”" in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert run(*arguments, "--gaps", "2、您对配送的满意度", "")[0]["rows"] == 120


def test_columns_and_values_are_named_in_any_letter_case(run):
    result, _ = run(TABLES / "nested.csv", "--target", "RETURNED", "--positive", "YES", "--factors", "Age")
    assert [term["name"] for term in result["terms"]] == ["age"]


def test_the_options_printed_with_a_remedy_carry_it_out(run):
    _, said = run(TABLES / "nested.csv", *QUESTION)
    result, _ = run(TABLES / "nested.csv", *QUESTION, *shlex.split(said.split("Use it instead: ")[1]))
    assert [each["name"] for each in result["factors"]] == ["amount", "age", "product"]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_json_workbook_and_report_tell_the_same_and_keep_markup_as_text(path, run, lang, monkeypatch):
    monkeypatch.chdir(path.parent)
    monkeypatch.setenv("LOGITLAB_HOME", str(path.parent / "home"))
    extras = [
        "--interaction",
        "discount",
        "channel",
        "--score",
        path,
        "--ranked",
        "ranked.csv",
        "--lang",
        lang,
    ]
    result, _ = run(path, *QUESTION, *extras, "-o", "out.xlsx", "--report", "out.html")
    first, sheets = result["terms"][0], openpyxl.load_workbook("out.xlsx").worksheets
    assert (result["rows"], first["name"], len(sheets)) == (400, "=<img src=x>", 15)
    cells = sheets[0][2]
    assert (cells[0].value, cells[0].data_type) == (first["name"], "s")
    assert [cell.value for cell in (*cells[2:6], *cells[10:17])] == pytest.approx(
        [
            *(first[key] for key in ("odds_ratio", "low", "high", "p")),
            *first["points"].values(),
            *first["unadjusted"].values(),
        ]
    )
    ranked = pd.read_csv("ranked.csv").iloc[:, 1]
    assert ranked.tolist() == pytest.approx([each["probability"] for each in result["ranked"]])
    assert ranked.is_monotonic_decreasing
    page = Path("out.html").read_text(encoding="utf-8")
    for term in (first, first["unadjusted"], result["interaction"]["terms"][0]):
        assert ratio_with_interval(Estimate(term["odds_ratio"], term["low"], term["high"])) in page
    assert "<img src=x>" not in page
    assert not (path.parent / "home").exists()


def test_sentences_lead_with_points_and_speak_of_association(path, capsys):
    main(
        ["factors", str(path), *QUESTION, "--factors", "discount", "channel", "--reference", "channel", "web"]
    )
    text = capsys.readouterr().out
    assert "Each rise of 1 in discount is associated with a chance" in text
    assert "channel “shop”, compared with “web”, is associated with a chance" in text
    assert "Counted as yes: yes. As no: no." in text


def test_the_table_for_a_paper_counts_each_level(orders):
    table = paper_table(ask(orders), False, Translator("zh")).set_index("因素")
    shop, yes = orders[orders.channel == "shop"].returned == "yes", orders.discount[orders.returned == "yes"]
    assert table.loc["\u2003shop"].tolist()[:2] == [str(len(shop)), f"{shop.sum()} ({shop.mean():.1%})"]
    assert table.loc["discount，每增加 1"].iloc[1] == f"{yes.mean():.3g} ± {yes.std():.3g}"


def test_the_forest_plot_names_the_reference_however_long_the_levels_are(orders):
    long = orders.channel.map("ordered through the shop's own {}".format)
    figure = forest_figure(ask(orders.assign(channel=long)).analysis, True, Translator("en"))
    texts = [each.text for each in figure.layout.annotations]
    assert [text.removesuffix("</i>").split()[-1] for text in texts if "own" in text] == [
        "app",
        "shop",
        "web",
    ]
    assert np.sum(["compared with" in text for text in texts]) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["--report", "orders.csv"],
        ["--ranked", "orders.csv"],
        ["-o", "out.csv"],
        ["--ranked", "out.txt"],
        ["--factors", "nothing"],
        ["--score", "nothing.csv"],
        ["--weights", "channel"],
        ["--interaction", "channel", "channel"],
        ["--interaction", "channel", "returned"],
    ],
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
    assert format_ratio(ratio) == text


def test_a_limit_is_not_rounded_to_one():
    assert ratio_with_interval(Estimate(1.41, 1.0021, 1.85)) == "1.41 (1.0021–1.85)"
