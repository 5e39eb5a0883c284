"""Each call of `visit` is a new tab of one browser, on a server that has forgotten all but the disk."""

import io
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from lrcore.factors.choices import merged
from lrcore.factors.project import put_table
from lrcore.factors.question import Question
from lrcore.i18n import catalogue
from lrcore.projects import listing
from lrcore.tables.table import ReadOptions, Source
from lrcore.ui import access, jobs
from lrcore.ui.factors import files, study
from tests.pages import finding

MODEL = Path(__file__).parents[1] / "sentiment" / "models" / "format-1-classic.logitlab"


@pytest.fixture
def visit(run_page, tmp_path, monkeypatch):
    monkeypatch.setenv("LOGITLAB_HOME", str(tmp_path))
    monkeypatch.setattr(access, "_secret", lambda: "one browser")

    def open_tab(lang="en", project=None, **uploads):
        monkeypatch.setattr(jobs, "_browsers", jobs.Recent(1))
        monkeypatch.setattr(study, "_results", jobs.Recent(4))
        state = {
            f"factors-{slot}-received": [
                Source("t.csv", each if isinstance(each, bytes) else each.to_csv(index=False).encode())
            ]
            for slot, each in uploads.items()
        }
        return run_page("factors", lang, {"project": project} if project else {}, state)

    return open_tab


def control(app, name):
    return finding.control(app, f"factors-{name}")


def choose(app, **values):
    for name, value in values.items():
        control(app, name.replace("__", "-")).set_value(value).run()
        assert not app.exception
    return app


def click(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def downloads(monkeypatch):
    """By suffix, what makes each file. None holds a validation, which is tested elsewhere."""
    builders = {}
    monkeypatch.setattr(
        files, "download", lambda _, name, build, *__, **___: builders.update({name[-4:]: build})
    )
    monkeypatch.setattr(files, "validation_of", lambda *_: None)
    return builders


def words(app):
    return " ".join(each.value for each in (*app.markdown, *app.caption, *app.info, *app.warning)).replace(
        "\\", ""
    )


def test_every_view_shows_the_sample(visit):
    app = visit("zh")
    assert control(app, "target").value == "诊断"
    for view in ("curves", "paper", "fit", "predict", "data"):
        assert not choose(app, view=view).error


def test_a_samples_choices_follow_it_into_the_other_language(visit):
    app = choose(visit(), sample="orders", factors=["Category", "Member"], reference__0="Clothing")
    choose(app, view="curves", split_by="Member")
    app = visit("zh")
    assert [control(app, name).value for name in ("factors", "reference-0", "split_by")] == [
        ["品类", "会员"],
        "服装",
        "会员",
    ]


def test_no_word_of_the_samples_comes_twice():
    words = [word for entry in catalogue("factor_samples").values() for word in entry.values()]
    assert len(words) == len(set(words))


def test_a_table_and_every_choice_survive_a_restart_until_they_are_removed(visit, orders, tmp_path):
    orders = orders.replace("web", "a private word")
    choices = {"reference__2": "a private word", "grouped": ["price"], "per_sd": False, "view": "predict"}
    app = choose(visit(table=orders), **choices)
    choose(app, case__1=7.0, view="fit", threshold__value=0.8)
    choose(app, view="predict", predicting="table")
    visit(second=orders.head(9))

    app = visit("zh")
    assert len(app.dataframe[0].value) == 9
    assert (control(app, "reference-2").value, control(app, "grouped").value) == ("a private word", ["price"])
    assert control(choose(app, predicting="case"), "case-1").value == 7
    assert control(choose(app, view="fit"), "threshold-value").value == 0.8
    assert control(choose(app, view="ratios"), "per_sd").value is False

    def is_on_disk():
        return any(b"a private word" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())

    assert is_on_disk()
    assert control(click(app, "永久删除"), "target").value == "诊断"
    assert not is_on_disk()
    assert [path.name for path in (tmp_path / "projects").iterdir()] == ["lock"]


def test_a_new_table_is_a_new_project_and_the_last_one_stays_at_its_address(visit, orders):
    choose(visit(table=orders), factors=["price"])
    choose(visit(table=orders.head(300)), factors=["channel"])
    second, first = (entry.project for entry in listing.entries())
    assert (first.name, second.name) == ("t", "t (2)")
    assert control(visit(), "factors").value == ["channel"]
    app = visit(project=first.id)
    assert control(app, "factors").value == ["price"]
    assert "“t”: 400 rows" in words(app)


@pytest.mark.parametrize("earlier", ["an earlier table", "a sample"])
def test_a_second_table_stays_out_of_a_later_analysis(visit, orders, monkeypatch, earlier):
    builders = downloads(monkeypatch)

    def mentions():
        sheets = pd.read_excel(io.BytesIO(builders["xlsx"]()), None, engine="openpyxl").values()
        texts = builders["html"]().decode(), " ".join(sheet.to_csv() for sheet in sheets)
        return ["Mrs Private" in text for text in texts]

    if earlier == "a sample":
        app = choose(visit(), factors=["Radius"])
        second = b"customer,Radius,price,discount,channel\nMrs Private,12,100,5,web\n"
    else:
        app, second = visit(table=orders), orders.head(9).assign(returned="Mrs Private")
    choose(app, view="predict", predicting="table")
    visit(second=second)
    assert mentions() == [True, True]
    visit(table=orders.head(300))
    assert mentions() == [False, False]


def test_a_saved_file_opens_here_and_a_model_file_is_named_as_one(visit, orders):
    choose(visit(table=orders), factors=["price"])
    saved = listing.entries()[0].project.file_bytes()
    assert "is a saved model" in visit(table=MODEL.read_bytes()).error[0].value
    theirs = listing.open_file(Source("theirs.logitlab-project", saved))
    assert control(visit(project=theirs.id), "factors").value == ["price"]


@pytest.mark.parametrize("field", ["table", "second"])
def test_a_stored_table_that_raises_a_question_can_be_read_another_way(visit, orders, field):
    choose(visit(table=orders), view="predict", predicting="table")
    source = Source("old.csv", orders.replace("web", "网上商城").to_csv(index=False).encode("gbk"))
    (entry,) = listing.entries()
    with entry.project.changing() as draft:
        draft.update(**{field: put_table(draft, [source], ReadOptions("utf-8"))})
    app = click(visit(), "Read it another way")
    assert len(app.error) == 1
    finding.control(app, f"factors-{field}-{entry.project.id}-retry-encoding").set_value("gb18030").run()
    assert not app.error
    assert "网上商城" in visit().dataframe[0].value.to_csv()


def test_an_address_of_no_project_says_so_and_leaves_the_samples_in_reach(visit):
    app = visit(project="0" * 32)
    assert "not on this computer" in app.error[0].value
    assert control(choose(app, sample="orders"), "target").value == "Returned"


def test_a_threshold_belongs_to_its_outcome(visit, orders):
    app = choose(visit(table=orders), view="fit", threshold__value=0.8, factors=["price"])
    assert control(app, "threshold-value").value == 0.8
    assert control(choose(app, target="channel", kind="binary"), "threshold-value").value == 0.5


def test_a_change_in_one_tab_does_not_undo_those_made_in_another(visit, orders):
    first = choose(visit(table=orders), view="fit", threshold__way="costs")
    choose(visit(), threshold__false_positive=5.0, factors=["price"])
    choose(first, threshold__false_negative=3.0)
    values = [control(first, name).value for name in ("threshold-false_positive", "threshold-false_negative")]
    assert (values, control(first, "factors").value) == ([5, 3], ["price"])


def test_two_changes_to_a_question_are_joined_field_by_field():
    before = Question("y", ["yes"], references={"a": ["1"], "b": ["1"]})
    mine = replace(before, references={"a": ["2"], "b": ["1"], "c": ["1"]})
    theirs = replace(before, factors=["a"], references={"a": ["3"]})
    assert merged(before, mine, theirs) == Question("y", ["yes"], ["a"], {"a": ["2"], "c": ["1"]})


def test_a_newer_table_keeps_the_choices_and_another_table_or_a_refused_file_does_not(visit, orders):
    choose(visit(table=orders), factors=["price"])
    assert control(visit(table=orders.head(300)), "factors").value == ["price"]
    assert control(visit(table=orders.head(300).assign(day=1)), "factors").value == ["price"]
    refused = visit(table=b"")
    assert refused.error
    assert "300 of 300 rows" in words(refused)
    assert control(visit(table=orders.drop(columns="discount")), "factors").value == ["price", "channel"]


def test_remedies_are_one_click_away(visit, orders):
    frame = orders.assign(refund=orders.returned, channel=orders.channel.mask(orders.index % 4 == 0))
    app = visit(table=frame)
    assert "“refund” is left out: it gives the outcome away in 400 of 400 rows" in words(app)
    assert "400 of 400 rows used" in words(click(app, "Keep these rows"))
    assert "refund" in control(click(app, "Use it anyway"), "factors").value


def test_a_gap_code_is_quoted_and_can_be_overruled(visit, orders):
    app = visit(table=orders.assign(discount=orders.discount.mask(orders.index < 9, 999)))
    assert "“999” lies far outside" in words(app)
    choose(app, view="data")
    next(each for each in app.multiselect if "missing" in each.label).set_value([]).run()
    assert "400 of 400 rows used" in words(choose(visit(), view="ratios"))


def test_a_refused_question_leaves_its_controls_in_reach(visit, orders):
    app = choose(visit(table=orders), factors=[])
    assert "at least one factor" in app.error[0].value
    assert not choose(app, factors=["price"]).error


def test_a_table_without_an_outcome_is_shown_with_the_reason(visit, orders):
    app = visit(table=orders[["price"]])
    assert "outcome" in app.error[0].value
    assert not click(app, "Delete for good").error


def test_the_page_proposes_the_kind_and_the_order_and_every_view_follows(visit, orders):
    ratings = orders.price.rank(pct=True) + orders.index % 7 / 5
    frame = orders.assign(
        rating=ratings.map(lambda each: "满意" if each > 1.4 else "一般" if each > 0.8 else "不满意")
    )
    app = choose(visit(table=frame), target="rating")
    assert (control(app, "kind").value, control(app, "levels").value) == (
        "ordered",
        ["不满意", "一般", "满意"],
    )
    assert "满意 < 一般 < 不满意" in words(click(app, "Reverse the order"))
    for view in ("paper", "fit", "predict"):
        assert not choose(app, view=view).error
    choose(app, kind="unordered", base="满意", level="不满意", predicting="table")
    assert visit().dataframe[0].value.columns[1] == "Probability of “rating = 不满意”"
    assert control(choose(app, kind="binary"), "yeses").value


def test_an_interaction_stays_in_the_downloads_while_another_factor_is_viewed(visit, orders, monkeypatch):
    builders = downloads(monkeypatch)
    app = choose(visit(table=orders), view="curves", factor="discount", split_by="channel")
    choose(app, factor="channel")
    assert (
        pd.read_excel(io.BytesIO(builders["xlsx"]()), "Interaction", engine="openpyxl")
        .Comparison.str.startswith("discount")
        .all()
    )


def test_the_steps_of_a_paper_are_stored_and_keep_the_tables_names(visit, orders):
    app = visit(table=orders.assign(noise=orders.index % 7))
    assert "Each rise of 100 in price" in words(app)
    choose(
        app, view="paper", paper_step="labels", labelled="price", label__0="Price, ¥", label__0__step="500"
    )
    choose(app, labelled="discount", label__1__cuts="99")
    assert "no row of “discount”" in app.error[0].value
    choose(app, label__1__cuts="10，30", paper_step="selection", selection="backward")
    assert "kept 3 of 4 factors: “Price, ¥”" in words(app)

    app = choose(visit(), view="ratios")
    assert all(part in words(app) for part in ("Each rise of 500 in Price, ¥", "“≥ 30”", "too small"))
    assert control(app, "factors").value == ["price", "discount", "channel", "noise"]
    click(choose(app, view="curves", factor="Price, ¥"), "Cut into groups")
    assert control(app, "grouped").value == ["discount", "price"]

    choose(app, view="paper", factors=["noise"])
    assert "keeps no factor" in app.error[0].value
    assert not choose(app, selection="none").error
