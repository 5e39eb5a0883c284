import json
import re

import pytest

from lrcore.i18n import Translator, catalogue
from lrcore.ui.navigation import SECTIONS


def words(app):
    return " ".join(each.value for each in (*app.markdown, *app.latex))


def push_sliders(app, end):
    for slider in app.slider:
        slider.set_value((slider.min, slider.max)[end])
    for slider in app.select_slider:
        slider.set_value(type(slider.value)(slider.options[end].replace("∞", "inf")))


@pytest.mark.parametrize("page", SECTIONS["learn"][1:])
def test_every_topic_draws_at_both_ends_of_its_sliders(run_page, page):
    app = run_page(page, query={"solver": "saga"})  # the one that takes every penalty
    topics = [key for key in catalogue(f"lesson_{page}") if key.endswith("_name")]
    for topic in topics:
        for end, lang in ((0, "en"), (-1, "zh")):
            push_sliders(app, end)
            app.session_state["lang"] = lang
            app.run()
            assert [*app.exception, *app.error, *app.toast] == [], topic
            assert app.get("plotly_chart"), topic
            assert not re.search(r"\b(nan|inf)\b", words(app)), topic
        assert app.session_state[f"{page}-topic"] + "_name" == topic
        if topic != topics[-1]:
            app.button(key="next_topic").click().run()


def test_the_first_view_of_descent_is_the_reference_run(run_page):
    assert "from 0.93550 to **0.36592**" in words(run_page("descent"))


def test_a_link_sets_the_worked_example_and_a_change_updates_the_link(run_page):
    app = run_page("descent", "zh", query={"topic": "by_hand", "step": "2"})
    assert "0.090648" in words(app)
    app.slider[0].set_value(3).run()
    assert "0.123978" in words(app)
    assert app.query_params["step"] in ("3", ["3"])


@pytest.mark.parametrize(
    ("page", "query", "advice"),
    [
        ("descent", {"topic": "by_hand", "y": "1,1,1,1"}, "0 或 1"),
        ("solvers", {"topic": "settings", "l1_ratio": "0.5"}, "saga"),
    ],
)
def test_what_cannot_be_fitted_is_explained(run_page, page, query, advice):
    assert advice in run_page(page, "zh", query=query).error[0].value


def test_no_strength_is_quoted_without_a_penalty(run_page):
    assert "λ =" not in words(run_page("regularisation", query={"penalty": "none"}))


@pytest.mark.parametrize(
    ("lesson", "elsewhere"),
    [
        ("lesson_probability.odds_words", "factors.view_ratios"),
        ("lesson_regularisation.penalty", "playground.penalty"),
        ("lesson_solvers.penalty", "playground.penalty"),
        ("lessons.penalty_none", "playground.penalty_none"),
    ],
)
def test_the_lessons_use_the_same_chinese_terms_as_the_tools(lesson, elsewhere):
    t = Translator("zh")
    assert t(elsewhere) in t(lesson)


def test_a_bad_link_falls_back_with_a_notice(run_page):
    app = run_page("probability", query={"topic": "nowhere", "far": "nan"})
    assert len(app.toast) == 2
    assert app.slider[0].value == 20


@pytest.mark.parametrize("review", ["", "龘靐 ![](xyzzy)"])
def test_a_review_without_a_known_word_gets_no_verdict(run_page, review):
    app = run_page("text", query={"review": review})
    assert "no verdict" in app.info[0].value
    assert not app.get("plotly_chart")
    assert "![" not in words(app)


def test_presenting_hides_the_words_and_next_opens_the_following_topic(run_page):
    app = run_page("probability", query={"present": "1"})
    assert not app.info
    assert json.loads(app.get("plotly_chart")[0].proto.spec)["layout"]["xaxis2"]["tickfont"]["size"] >= 18
    app.button(key="next_topic").click().run()
    assert r"\sigma(-z)" in words(app)
