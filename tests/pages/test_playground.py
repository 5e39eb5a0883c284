import pytest

from lrcore.files.table import Source
from lrcore.i18n import LANGUAGES, Translator, catalogue
from lrcore.playground.setup import Setup
from lrcore.playground.stories import STORIES
from lrcore.ui.upload import Upload

t = Translator("en")


def setup_of(app):
    return app.session_state["playground-experiment"].setup


def address(app):
    return {key: value if isinstance(value, str) else value[0] for key, value in app.query_params.items()}


def uploaded(text):
    upload = Upload()
    upload.ask([Source("marks.csv", text.encode())])
    return {"playground-upload": upload}


def test_a_file_can_be_chosen_while_presenting(run_page):
    assert run_page("playground", query={"data": "file", "present": "1"}).get("file_uploader")


def test_every_story_has_its_sentences():
    for name, parts in STORIES.items():
        endings = ["", "_caption", "_cure", "_after"][: 2 * len(parts)]
        assert {name + ending for ending in endings} <= set(catalogue("stories"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_address_gives_every_setting(run_page, lang):
    query = {
        **{"data": "moons", "size": "50", "noise": "0.2", "seed": "7", "edits": "0~1_2_1", "degree": "2"},
        **{"standardise": "1", "loss": "squared", "penalty": "elastic", "strength": "0.1", "l1_ratio": "0.3"},
        **{"balanced": "1", "optimisers": "batch,momentum", "rate": "2", "steps": "20", "tolerance": "0"},
        **{"batch_size": "4", "momentum": "0.5", "start": "click", "start_x": "1.5", "start_y": "-3"},
    }
    app = run_page("playground", lang, query=query)
    assert [key for key, value in vars(setup_of(app)).items() if value == getattr(Setup(), key)] == []
    assert address(app) == query
    assert not app.toast


@pytest.mark.parametrize(
    "query",
    [
        {"rate": "fast", "degree": "99", "noise": "nan", "optimisers": "gd,magic", "speed": "0"},
        {"edits": "9999", "story": "none", "present": "maybe"},
    ],
)
def test_bad_values_fall_back_with_a_notice(run_page, query):
    app = run_page("playground", query=query)
    assert (setup_of(app), address(app), len(app.toast)) == (Setup(), {}, len(query))


def test_a_story_link_opens_the_story_and_can_vary_it(run_page):
    assert setup_of(run_page("playground", query={"story": "race"})) == STORIES["race"][0]
    varied = setup_of(run_page("playground", query={"story": "xor", "rate": "2.0"}))
    assert (varied.data, varied.rate) == ("xor", 2)


def test_choosing_l1_takes_newton_out_of_the_choices(run_page):
    app = run_page("playground", query={"optimisers": "newton"})
    app.button_group(key="playground-penalty-en").set_value("l1").run()
    assert setup_of(app).optimisers == ("gd",)
    assert "Newton" in app.toast[0].value
    assert "Newton" not in app.button_group(key="playground-optimisers-en").options


def test_other_points_forget_the_edits_but_another_rate_does_not(run_page):
    app = run_page("playground", query={"edits": "0"})
    app.select_slider(key="playground-rate-en").set_value(1.0).run()
    assert address(app) == {"edits": "0", "rate": "1"}
    app.selectbox(key="playground-data-en").set_value("moons").run()
    assert address(app) == {"data": "moons", "rate": "1"}


def test_presenter_mode_shows_only_the_chosen_controls(run_page):
    app = run_page("playground", query={"present": "1", "show": "degree", "rate": "2"})
    assert [slider.label for slider in app.slider] == [t("playground.degree")]
    assert not app.select_slider
    assert not app.button_group
    app.button(key="presenter").click().run()
    assert app.select_slider(key="playground-rate-en").value == 2


def test_two_columns_and_a_label_come_from_a_file(run_page):
    rows = [f'{row * 7 % 23},"{row * row + 1000:,}",{"yes" if row % 3 else "no"}' for row in range(40)]
    app = run_page(
        "playground", query={"data": "file"}, state=uploaded("\n".join(["hours,fee,passed", *rows]))
    )
    experiment = app.session_state["playground-experiment"]
    assert (experiment.sample.axes, experiment.sample.classes) == (("hours", "fee"), ("no", "yes"))
    assert experiment.setup.standardise
    app.selectbox(key="playground-across-1-en").set_value("fee").run()
    assert app.session_state["playground-experiment"].sample.axes == ("fee", "hours")


@pytest.mark.parametrize(("state", "words"), [({}, "Choose a file"), (uploaded("a,b\nx,1\ny,2"), "cannot")])
def test_without_a_usable_file_the_page_says_what_it_needs(run_page, state, words):
    assert words in run_page("playground", query={"data": "file"}, state=state).info[0].value
