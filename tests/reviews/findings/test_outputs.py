"""The scored table, the workbook, the JSON and the report, through `logitlab score` where it reaches."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lrcore.cli import main
from lrcore.i18n import Translator
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.lists import reviews_behind
from lrcore.reviews.findings.record import find
from lrcore.reviews.report.page import review_report
from lrcore.reviews.report.scored_table import list_table, scored_table
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from lrcore.sentiment.builtin import starter_phrases
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train
from tests.reviews.findings.shops import FLAT, PRAISE, SLOW, scored_frame, shop

EN = Translator("en")
TEXTS = [PRAISE, SLOW, "质量很好，快递太慢了，电池太差了", "这是一本书", "此用户未填写评价内容", "", "龘靐"]
FRAME = shop(*[(1, "杯子", "2026-03-01", 5, text) for text in TEXTS])


@pytest.fixture
def score(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(frame, options):
        frame.to_csv("in.csv", index=False)
        status = main(["score", "in.csv", "--lang", "en", *options.split()])
        return status, *capsys.readouterr()

    return run


def test_every_row_comes_out_whole_and_says_why_it_has_its_verdict():
    frame = pd.concat([FRAME[:1], FRAME], ignore_index=True)
    scored = scored_frame(frame)
    table = scored_table(Analysis(scored, [Answer(4, "mixed")]), scored.reasons(), EN)
    pd.testing.assert_frame_equal(table[frame.columns], frame.astype("str"))
    assert table["prediction"].tolist() == [
        "positive",
        "positive",
        "negative",
        "mixed",
        "no opinion",
        "",
        "",
        "",
    ]
    assert table["probability"].isna().tolist() == [False] * 5 + [True] * 3
    assert table["note"].tolist() == [
        "repeat",
        "",
        "",
        "",
        "",
        "shop's placeholder",
        "no text",
        "no known words",
    ]
    assert table["rule"].tolist()[1:4] == ["probability ≥ 0.5", "probability < 0.5", "your answer"]
    assert table["counted"].tolist() == ["", *["yes"] * 7]
    assert (table["reasons"] != "").tolist() == [True] * 3 + [False] * 5
    assert table.loc[3, ["subjects", "complaints_about", "complaint"]].tolist() == [
        "quality; delivery; battery",
        "delivery; battery",
        "yes",
    ]
    assert table["complaint"].tolist()[:3] == ["", "", "yes"]


def test_a_column_of_the_users_is_never_overwritten():
    table = scored_table(Analysis(scored_frame(FRAME.assign(Probability="007"))), None, EN)
    assert table["Probability"][0] == "007"
    assert table["probability (2)"][0] > 0.5


def test_probability_is_that_of_the_positive_class_wherever_it_stands():
    phrases = starter_phrases().take(np.arange(0, 3000, 10))
    labels = np.where(np.arange(len(phrases)) % 3, phrases.labels, 2)
    reviews = Reviews(phrases.texts, labels, ("negative", "positive", "room"))
    table = scored_table(
        Analysis(scored_frame(FRAME, train(reviews, Settings(cs=(1,), folds=2)).model)), None, EN
    )
    np.testing.assert_array_equal(table["probability"], table["probability: positive"])
    assert table["rule"][0] == "likeliest class"


@pytest.mark.parametrize(("dropped", "basis"), [([], "ratings"), (["评分"], "model")])
def test_the_json_the_sheets_and_a_pivot_of_the_table_agree(score, dropped, basis):
    sample = pd.read_csv(SAMPLE_SHOP).drop(columns=dropped)
    status, out, _ = score(
        pd.concat([sample, sample[:50]]), "-o out.xlsx --json --no-reasons --report r.html"
    )
    found, sheets = json.loads(out), pd.read_excel("out.xlsx", sheet_name=None, engine="openpyxl")
    table = next(iter(sheets.values()))
    assert (status, found["share"]["basis"], found["reviews"], len(table)) == (
        0,
        basis,
        len(sample),
        len(sample) + 50,
    )
    assert table["pivot_value"].mean() == pytest.approx(found["share"]["value"], abs=1e-5)
    assert list(table)[-5:] == ["rule", "counted", "pivot_value", "faults", "alert"]

    pivot = table[table["counted"] == "yes"].groupby("商品名称")["pivot_value"].agg(["size", "mean"])
    for group, (_, row) in zip(found["groups"], sheets["Products"].iterrows(), strict=True):
        figures = [group["reviews"], group["share"]["value"]]
        assert row[["reviews", "share"]].tolist() == pytest.approx(figures, abs=1e-4)
        assert pivot.loc[group["name"]].tolist() == pytest.approx(figures, abs=1e-5)
    worst = found["subjects"][0]
    assert (
        table[table["counted"] == "yes"]["complaints_about"].str.contains(worst["name"]).sum()
        == worst["complaints"]
    )
    assert (found["change"]["verdict"], found["change"]["subjects"][0]) == ("worse", "delivery")
    assert {found["rule"], *found["sentences"]} <= set(sheets["Summary"].iloc[:, 0])
    assert f"{found['share']['value']:.1%}" in Path("r.html").read_text(encoding="utf-8")


def test_options_choose_the_date_the_period_and_the_class(score):
    frame = shop((40, "杯子", "2026-03-01", 5, PRAISE), (10, "杯子", "2026-03-09", 1, FLAT)).assign(
        when="2025-01-07"
    )
    found = json.loads(score(frame, "--json --date when --period day --count positive")[1])
    assert ([each["name"] for each in found["periods"]], found["share"]["value"]) == (["2025-01-07"], 0.8)


def test_without_reasons_the_command_still_states_the_share_and_the_trust(score):
    _, out, _ = score(
        shop((40, "a", "", 5, "龘很好用"), (10, "a", "", 1, "龘太差了")), "-o out.csv --no-reasons"
    )
    assert "20.0% of 50 reviews are unhappy" in out
    assert "no model's mistakes enter them" in out
    assert "Hidden" not in out
    assert not {"reasons", "subjects"} & set(pd.read_csv("out.csv"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--output"),
        ("-o out.csv --count tasty", "negative, positive"),
        ("--json --date when", "no column “when”"),
    ],
)
def test_bad_options_get_one_message(score, options, cause):
    status, out, err = score(FRAME, options)
    assert (status, out, list(Path().iterdir())) == (2, "", [Path("in.csv")])
    assert cause in err.splitlines()[-1]


def test_a_list_downloads_whole_with_the_users_own_columns():
    analysis = Analysis(scored_frame(shop((300, "杯子", "", 5, SLOW), (5, "杯子", "", 1, FLAT))))
    table = list_table(reviews_behind(analysis, Selection(), "hidden"), EN)
    assert (len(table), list(table)) == (300, [*FRAME, "clause", "verdict"])


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_markup_stays_text_in_the_report(lang):
    markup = "<marquee>"
    frame = shop((40, markup + "a", "2026-01-01", 1, markup + SLOW), (40, markup, "2026-01-01", 5, PRAISE))
    scored = scored_frame(frame.rename(columns={"商品": markup}), name=markup, group=markup)
    report = review_report(find(Analysis(scored)), Translator(lang))
    assert markup not in report
    assert report.count("&lt;marquee&gt;") >= 6
