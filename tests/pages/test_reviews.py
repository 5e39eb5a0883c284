import pytest

from lrcore.reviews.project import batches, models, results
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
    for place, name in enumerate(SECTIONS["reviews"][1:]):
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
    app.text_input(key="new-name").set_value("票据")
    app.text_input(key="new-words").set_value("发票，开票")
    app.button(key="add-subject").click().run()
    assert any("Reviews about “票据”" in each.value for each in app.markdown)
    control(app, "subject-name").set_value("delivery").run()
    assert "delivery" in app.error[0].value
    analysis = results.analysis(project)
    (added,) = analysis.edits.added
    with_word = sum("发票" in text or "开票" in text for text in analysis.scored.dataset.texts)
    assert (added.name, len(analysis.mentioning(added.id).rows)) == ("票据", with_word)


def test_an_address_without_a_project_shows_no_sample_in_its_place(run_page):
    app = run_page("score", query={"project": "0" * 32})
    assert ("not on this computer" in app.error[0].value, len(app.metric)) == (True, 0)


def test_without_the_key_no_project_is_listed_or_opened(run_page):
    add(rows(0, 30), project="secret")
    for name in ("home", "projects", "score"):
        assert "secret" not in " ".join(each.value for each in run_page(name).markdown)
    assert "key" in run_page("projects").info[0].value
