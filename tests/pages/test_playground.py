import json

import pytest

from lrcore.course.playground.setup import Setup
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import LANGUAGES, Translator, catalogue
from lrcore.tables.table import ReadOptions, Source
from lrcore.ui.upload import Attempt
from tests.pages.finding import control

t = Translator("en")


def setup_of(app):
    values = app.session_state["playground-settings"].values
    return Setup(**{key: tuple(values[key]) if key == "optimisers" else values[key] for key in vars(Setup())})


def shown(app):
    """What the player was sent."""
    [player] = app.get("bidi_component")
    return json.loads(json.loads(player.proto.json)["json"])["run"]


def address(app):
    return {key: value if isinstance(value, str) else value[0] for key, value in app.query_params.items()}


def uploaded(text):
    return {"playground-attempt": Attempt([Source("marks.csv", text.encode())], ReadOptions())}


def marks():
    rows = [
        f'{2024001 + 3 * row},{row * 7 % 23},"{row * row + 1000:,}",{row * 5 % 17},'
        + ("NA" if row < 5 else "yes" if row % 3 else "no")
        for row in range(45)
    ]
    return uploaded("\n".join(["学号,hours,fee,sleep,passed", *rows]))


def test_a_file_can_be_chosen_while_presenting(run_page):
    assert run_page("playground", query={"data": "file", "present": "1"}).get("file_uploader")


def test_every_story_has_its_sentences():
    for name, parts in STORIES.items():
        endings = ["", "_teaser", "_question", "_caption", "_cure", "_after"][: 2 + 2 * len(parts)]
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
    control(app, "playground-penalty").set_value("l1").run()
    assert setup_of(app).optimisers == ("gd",)
    assert "Newton" in app.toast[0].value
    assert "Newton" not in control(app, "playground-optimisers").options


def test_other_points_forget_the_edits_but_another_rate_does_not(run_page):
    app = run_page("playground", query={"edits": "0"})
    control(app, "playground-rate").set_value(1.0).run()
    assert address(app) == {"edits": "0", "rate": "1"}
    control(app, "playground-data").set_value("moons").run()
    assert address(app) == {"data": "moons", "rate": "1"}


@pytest.mark.parametrize(
    ("widget", "key", "value"),
    [("number_input", "seed", 7), ("slider", "size", 50), ("slider", "noise", 0.1)],
)
def test_hand_placed_points_can_be_brought_back(run_page, widget, key, value):
    app = run_page("playground", query={"edits": "0~1_2_1"})
    points = shown(app)["points"]
    getattr(app, widget)(key=f"playground-{key}-en").set_value(value).run()
    assert address(app) == {key: str(value)}
    app.button(key="redo").click().run()
    assert (address(app), shown(app)["points"]) == ({"edits": "0~1_2_1"}, points)


def test_the_settings_wait_while_another_page_is_open(run_page):
    app = run_page("playground", query={"rate": "2"})
    app.query_params.clear()
    app.session_state["previous_page"] = "loss"
    assert address(app.run()) == {"rate": "2"}


def test_presenter_mode_shows_only_the_chosen_controls(run_page):
    app = run_page("playground", query={"present": "1", "show": "degree", "rate": "2"})
    assert [slider.label for slider in app.slider] == [t("playground.degree")]
    assert not app.select_slider
    assert not app.button_group
    app.button(key="presenter").click().run()
    assert control(app, "playground-rate").value == 2


def test_a_file_is_named_and_neither_gaps_nor_student_numbers_are_learned_from(run_page):
    app = run_page("playground", query={"data": "file"}, state=marks())
    run = shown(app)
    assert (run["axes"], run["classes"]) == (["hours", "fee"], ["no", "yes"])
    assert len(run["points"]) + len(run["test"]) == 40
    assert any("marks" in caption.value for caption in app.caption)
    assert setup_of(app).standardise


def test_a_bookmark_on_a_file_reopens_with_its_columns_and_points(run_page):
    app = run_page("playground", query={"data": "file"}, state=marks())
    control(app, "playground-across").set_value("sleep").run()
    control(app, "playground-standardise").set_value(False).run()
    app.query_params["edits"] = "3~5_9_1"
    bookmark, run = address(app.run()), shown(app)
    assert (run["axes"], run["points"][-1]) == (["sleep", "fee"], [5, 9, 1])

    waiting = run_page("playground", query=bookmark)
    assert "marks" in waiting.info[0].value
    assert address(waiting) == bookmark
    assert shown(run_page("playground", query=bookmark, state=marks())) == run

    other = run_page("playground", query=bookmark | {"up": "hours"}, state=marks())
    assert (shown(other)["edits"], "other data" in other.toast[0].value) == ("", True)


def test_without_a_usable_file_the_page_says_what_it_needs(run_page):
    assert "Choose a file" in run_page("playground", query={"data": "file"}).info[0].value
    app = run_page("playground", query={"data": "file"}, state=uploaded("a,b\nx,1\ny,2"))
    assert "cannot be drawn" in app.error[0].value


def test_a_column_of_a_file_can_be_read_another_way(run_page):
    rows = (f"{row},{'absent' if row % 3 == 0 else row * 7 % 50},{'YN'[row % 2]}" for row in range(60))
    state = uploaded("\n".join(["hours,mark,passed", *rows]))
    app = run_page("playground", query={"data": "file"}, state=state)
    assert "absent" in app.error[0].value
    control(app, "playground-values-gaps-mark").set_value(["absent"]).run()
    assert not app.error
