import json
import re

import pytest

from lrcore.reviews.findings.analysis import Selection
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import answers, batches, models, results
from lrcore.ui.navigation import SECTIONS
from tests.pages.finding import control
from tests.reviews.project.shop import DATE, PRODUCT, QUICK, STARS, TEXT, add, rows


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGITLAB_HOME", str(tmp_path))


@pytest.fixture
def visit(run_page):
    def run(name, project, lang="en"):
        app = run_page(name, lang, query={"project": project.id})
        assert not app.error
        return app

    return run


def title(app):
    return next(each.value for each in app.markdown if re.match(r"\*\*[\d,]+ reviews?\*\* · ", each.value))


def listed(app):
    data = (json.loads(each.proto.json) for each in app.get("bidi_component"))
    return next(each["reviews"] for each in data if "reviews" in each)


def trained(keep_neutral=False):
    project, _ = add(rows(1100, 1800))
    batches.choose(project, keep_neutral=keep_neutral)
    models.train(project, QUICK)
    return project


def categories():
    project, _ = add(rows(0, 300).drop(columns=[STARS, DATE]))
    batches.choose(project, label=PRODUCT, group="")
    models.train(project, QUICK)
    return project


PROJECTS = {
    "two classes": trained,
    "three classes": lambda: trained(keep_neutral=True),
    "own categories": categories,
    "bare texts": lambda: add(rows(0, 3)[[TEXT]])[0],
    "nothing readable": lambda: add(rows(0, 3)[[TEXT]].assign(**{TEXT: "龘靐"}))[0],
}


@pytest.mark.parametrize("kind", PROJECTS)
def test_every_page_names_the_project_and_drawing_it_changes_nothing(visit, kind):
    project = PROJECTS[kind]()
    before = project.state()
    for place, name in enumerate(SECTIONS["reviews"]):
        app = visit(name, project, ("en", "zh")[place % 2])
        assert any("**shop**" in each.value for each in app.markdown)
    assert project.state() == before


def test_the_class_to_count_is_the_same_in_both_languages(visit):
    project = trained(keep_neutral=True)
    english = visit("score", project)
    english.selectbox(key="counting-en").set_value("positive").run()
    assert visit("score", project, "zh").metric[0].value == english.metric[0].value
    assert float(english.metric[0].value.rstrip("%")) > 50


def test_the_threshold_and_the_band_do_not_reset_each_other(visit):
    project = trained()
    app = visit("check", project)
    app.slider(key="band-en").set_value((0.2, 0.9)).run()
    app.slider(key="threshold-en").set_value(0.8).run()
    again = visit("check", project, "zh")
    assert (again.slider(key="threshold-zh").value, again.slider(key="band-zh").value) == (0.8, (0.2, 0.9))


def test_an_added_subject_is_kept_and_opens_its_reviews(visit):
    project, _ = add(rows(0, 1800))
    app = visit("subjects", project)
    app.selectbox(key="new-under").set_value("")  # as a subject, not a fault
    app.text_input(key="new-name").set_value("price")
    app.text_input(key="new-words").set_value("发票，开票")
    app.button(key="add-subject").click().run()
    assert (len(app.error), app.text_input(key="new-words").value) == (1, "发票，开票")
    app.text_input(key="new-name").set_value("票据")
    app.button(key="add-subject").click().run()
    assert app.text_input(key="new-words").value == ""
    assert any("about “票据”" in each.value for each in app.markdown)
    control(app, "name-added-1").set_value("物流配送").run()
    assert "物流配送" in app.error[0].value
    analysis = results.analysis(project)
    (added,) = analysis.edits.added
    with_word = sum("发票" in text or "开票" in text for text in analysis.scored.dataset.texts)
    assert (added.name, len(analysis.mentioning(added.id).rows)) == ("票据", with_word)


def test_the_editor_stays_on_the_subject_that_it_hides_and_lists_its_reviews(visit):
    project, _ = add(rows(1200, 1800))
    app = visit("subjects", project)
    first = control(app, f"subject-{project.id}").value
    count = title(app).split(" · ")[0]
    control(app, f"hide-{first}").set_value(True).run()
    assert control(app, f"subject-{project.id}").value == first
    assert (title(app).split(" · ")[0], "hidden" in title(app)) == (count, True)
    control(app, f"hide-{first}").set_value(False).run()
    control(app, f"merge-{first}").select_index(1).run()
    assert (control(app, f"subject-{project.id}").value, project.state().edits.hidden) == (first, ())


def test_a_list_shows_stars_and_tells_long_products_apart(visit):
    names = [f"2026新款加厚保暖防风户外登山旅行{colour}冲锋衣男女同款三合一可拆卸外套" for colour in "红蓝"]
    shop = rows(1200, 1400)
    project, _ = add(shop.assign(**{STARS: shop[STARS] + "0", PRODUCT: names * 100}))
    lines = [each["beside"].split(" · ") for each in listed(visit("subjects", project))]
    assert {line[0] for line in lines} <= {f"rated {stars}★" for stars in "12345"}
    assert {("红" in line[2], "蓝" in line[2], "…" in line[2]) for line in lines} == {(1, 0, 1), (0, 1, 1)}


def test_the_address_holds_the_selection_and_the_title_names_it(run_page):
    project, _ = add(rows(1200, 1800))
    query = {"project": project.id, "product": "蓝牙耳机", "subject": "battery", "list": "praise"}
    app = run_page("score", query=query | {"period": "1999-01", "unit": "century"})
    praise = next(
        each
        for each in find(results.analysis(project), Selection("蓝牙耳机")).subjects
        if each.id == "battery"
    )
    assert title(app) == f"**{praise.praise} reviews** · praise · battery · 蓝牙耳机"
    assert dict(app.query_params) == query
    app.button(key="clear").click().run()
    assert dict(app.query_params) == {"project": project.id, "list": "praise"}


def test_learn_counts_only_the_answers_that_teach(visit):
    project, _ = add(rows(0, 100).drop(columns=STARS))
    answers.answer(project, {1: "negative", 2: "mixed", 3: "none", 4: "positive", 5: "mixed"})
    app = visit("teach", project)
    assert app.button(key="learn").label == "Learn from my 2 answers"
    assert any(each.value.startswith("3 more answers are") for each in app.caption)


def test_after_a_swap_the_old_test_gives_way_to_a_prompt(visit):
    project = trained()

    def boxes():
        app = visit("check", project)
        return " ".join(each.value for each in (*app.success, *app.info, *app.warning))

    assert ("had not seen" in boxes(), "another class" in boxes()) == (True, False)
    batches.choose(project, classes={"1": "positive", "2": "positive", "4": "negative", "5": "negative"})
    assert ("had not seen" in boxes(), "another class" in boxes()) == (False, True)


def test_an_address_without_a_project_shows_no_sample_in_its_place(run_page):
    app = run_page("score", query={"project": "0" * 32})
    assert ("not on this computer" in app.error[0].value, len(app.metric)) == (True, 0)


def test_without_the_key_no_project_is_listed_or_opened(run_page):
    add(rows(0, 30), project="secret")
    for name in ("home", "projects", "score"):
        assert "secret" not in " ".join(each.value for each in run_page(name).markdown)
    assert "key" in run_page("projects").info[0].value


def test_the_starters_matrix_needs_no_training(visit):
    project, _ = add(rows(1500, 1800))
    app, trust = visit("check", project), results.analysis(project).trust
    scores = {each.label: each.value for each in app.metric}
    assert (scores["Precision"], scores["Recall"]) == (f"{trust.precision:.1%}", f"{trust.recall:.1%}")
    assert (project.state().models, app.button(key="train").label) == ((), "Train")


def test_a_search_narrows_the_list_and_stays_in_the_address(visit):
    shop = rows(1500, 1800)
    app = visit("score", add(shop)[0])
    control(app, "search").set_value("快遞").run()
    count = (shop[TEXT] + shop["追评内容"]).str.contains("快递").sum()
    assert (title(app).split(" · ")[0], app.query_params["search"]) == (f"**{count} reviews**", "快遞")
