import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lrcore.corpus.builtin import starter_phrases
from lrcore.corpus.dataset import Choices, prepare
from lrcore.files.reading import read_table
from lrcore.files.table import Source, Table
from lrcore.insights.scoring import score
from lrcore.messages import Message
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import judge, starter_model
from lrcore.ui.jobs import Jobs
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.upload import Upload

EXPORTS = Path(__file__).parents[1] / "exports"
STEPS = ("train", "check", "understand", "score", "home")


def phrases(classes):
    chosen = starter_phrases().take(np.arange(0, 2400, 4))
    names = np.array(classes)[(chosen.labels + np.arange(600) % (len(classes) - 1)) % len(classes)]
    frame = pd.DataFrame({"评论": [f"{text}哈" for text in chosen.texts], "类别": names}, dtype="str")
    return prepare(Table("**a**.csv", frame), Choices(label="类别"))


def export(name):
    return read_table([Source.from_path(EXPORTS / name)])


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("classes", [("差评", "好评"), ("<b>a</b>", "[b](c)", "c_d")])
def test_every_step_shows_without_an_error(run_page, lang, classes):
    space = Workspace(phrases(classes), Settings(penalty="search", cs=(0.001, 1, 1000), folds=2))
    for step in STEPS:
        assert not run_page(step, lang, state={"workspace": space}).error, step


@pytest.mark.parametrize("name", ["one_class.csv", "taobao_no_rating.csv", "plain.csv", "odd_cells.xlsx"])
def test_small_and_unrated_files_have_a_way_on(run_page, name):
    app = run_page("load", state={"reviews-upload": Upload(table=export(name))})
    space = app.session_state["workspace"]
    assert space.dataset.table.name == name
    for step in STEPS:
        app = run_page(step, state={"workspace": space})
        assert not app.error, step
        assert app.get("page_link"), step


def test_another_c_and_threshold_reach_the_model_without_training_again(run_page):
    space = Workspace(phrases(("差评", "好评")), preferred="trained")
    app = run_page("check", state={"workspace": space})
    job, before = space.jobs["training"], app.metric[0].value
    app.select_slider[0].set_value(0.001).run()
    assert app.metric[0].value != before
    for threshold in (0.0, 1.0, 0.7):
        app.slider[0].set_value(threshold).run()
        assert not app.exception
    app.slider[1].set_range(0.0, 1.0).run()
    model = space.jobs["decided"].result().model
    assert (model.card.c, model.rule.decision.threshold, model.rule.decision.doubt_high) == (0.001, 0.7, 1)
    assert space.jobs["training"] is job


def test_a_new_file_clears_the_training_but_keeps_its_model(run_page):
    space = Workspace(phrases(("差评", "好评")))
    run_page("check", state={"workspace": space})
    run_page("load", state={"workspace": space, "reviews-upload": Upload(table=export("plain.csv"))})
    assert space.model_names() == ["earlier", "starter"]
    assert space.others["earlier"].card.rows == 480


def test_ratings_can_be_swapped_and_a_third_class_kept(run_page):
    app = run_page("load", state={"reviews-upload": Upload(table=export("jd_scraper.xlsx"))})
    usable = prepare(export("jd_scraper.xlsx"), judge=judge).usable
    next(button for button in app.button if "Swap" in button.label).click().run()
    assert app.session_state["workspace"].dataset.usable["negative"] == usable["positive"]
    app.toggle[0].set_value(True).run()
    assert app.session_state["workspace"].dataset.usable["neutral"] == 3


def test_a_job_runs_once_for_the_same_inputs_and_stops_for_new_ones():
    jobs, stopped = Jobs(), threading.Event()

    def work(forever, progress):
        try:
            while forever:
                progress(0, Message("app.working"))
        finally:
            stopped.set()

    first = jobs.start("a", work, True)
    assert jobs.start("a", work, True) is first
    jobs.start("a", lambda *_: None, False)
    assert stopped.wait(30)


def test_step_three_says_when_another_model_is_in_use(run_page):
    space = Workspace(phrases(("差评", "好评")), Settings(cs=(1, 10), folds=2), preferred="starter")
    app = run_page("check", state={"workspace": space})
    next(button for button in app.button if "my model" in button.label).click().run()
    assert space.preferred == "trained"
    assert not [button for button in app.button if "my model" in button.label]


def test_a_file_of_placeholders_is_not_sent_on_to_training(run_page):
    table = Table("a.csv", pd.DataFrame({"评价内容": ["此用户未填写评价内容"] * 9, "星级": "5"}, dtype="str"))
    app = run_page("load", state={"reviews-upload": Upload(table=table)})
    assert "No row has text" in app.warning[0].value


def test_a_new_file_in_step_one_replaces_the_other_file_of_step_five(run_page):
    other = Upload(table=export("taobao_no_rating.csv"))
    app = run_page("load", state={"scoring-upload": other})
    assert app.session_state["scoring-upload"].table is other.table
    app.session_state["reviews-upload"] = Upload(table=export("plain.csv"))
    assert app.run().session_state["scoring-upload"].table is None


def test_english_complaints_do_not_open_on_an_empty_list(run_page):
    frame = pd.DataFrame({"review": [f"terrible battery, broke on day {n}" for n in range(9)]}, dtype="str")
    app = run_page("score", state={"workspace": Workspace(prepare(Table("a.csv", frame)))})
    assert [tab.label for tab in app.tabs] == ["The words that “negative” reviews use"]


def test_a_product_is_not_its_own_complaint():
    frame = pd.DataFrame({"商品": "手机", "评论": ["手机屏幕太差了", "手机电池很差"]}, dtype="str")
    scored = score(prepare(Table("a.csv", frame), Choices("评论", label="")), starter_model())
    everywhere, within = (
        {each.name for each in scored.themes(0, group).subjects} for group in (None, ("商品", "手机"))
    )
    assert everywhere - within == {"手机"}
