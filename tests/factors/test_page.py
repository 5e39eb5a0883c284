"""Each call of `visit` is a new tab of one browser, on a server that has forgotten all but the disk."""

import pytest

from lrcore.i18n import catalogue
from lrcore.tables.table import Source
from lrcore.ui import access, jobs


@pytest.fixture
def visit(run_page, tmp_path, monkeypatch):
    monkeypatch.setenv("LOGITLAB_HOME", str(tmp_path))
    monkeypatch.setattr(access, "_cookie", lambda: "one browser")

    def open_tab(lang="en", **uploads):
        monkeypatch.setattr(jobs, "_browsers", jobs.Recent(1))
        state = {
            f"factors-{slot}-received": [
                Source("t.csv", each if isinstance(each, bytes) else each.to_csv(index=False).encode())
            ]
            for slot, each in uploads.items()
        }
        return run_page("factors", lang, state=state)

    return open_tab


def control(app, name):
    key = f"factors-{name}-{app.session_state['lang']}"
    return next(each for each in app.main if getattr(each, "key", None) == key)


def choose(app, **values):
    for name, value in values.items():
        control(app, name.replace("__", "-")).set_value(value).run()
        assert not app.exception
    return app


def click(app, label):
    return next(button for button in app.button if button.label == label).click().run()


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
    assert control(click(app, "删除这张表"), "target").value == "诊断"
    assert not is_on_disk()


def test_a_threshold_belongs_to_its_outcome(visit, orders):
    app = choose(visit(table=orders), view="fit", threshold__value=0.8, factors=["price"])
    assert control(app, "threshold-value").value == 0.8
    assert control(choose(app, target="channel"), "threshold-value").value == 0.5


def test_a_newer_table_keeps_the_choices_and_another_table_or_a_refused_file_does_not(visit, orders):
    choose(visit(table=orders), factors=["price"])
    assert control(visit(table=orders.head(300)), "factors").value == ["price"]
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
    assert not click(app, "Remove it").error
