"""No answer goes untested. The claims themselves are in `claims/`, and the stories' in `playground/`."""

from importlib import import_module
from inspect import signature

import pytest

from lrcore.course.lesson import LESSONS, load
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import catalogue
from tests.course.claims.conftest import Shown, figures
from tests.course.playground import test_stories


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_answer_has_a_claim_test(lesson):
    tests = vars(import_module(f"tests.course.claims.test_{lesson}"))
    for name in load(lesson).topics:
        assert "topic" in signature(tests[f"test_{name}_answer"]).parameters


def test_every_story_has_a_claim_test():
    assert [name for name in STORIES if not hasattr(test_stories, f"test_{name}_story")] == []


def test_a_figure_that_is_wrong_or_was_never_computed_is_noticed():
    shown = Shown("loss", "mistake")
    shown.says("4.61")
    assert shown.unchecked() == {"2.30", "0.81", "0.98"}
    with pytest.raises(AssertionError):
        shown.says("4.62")


@pytest.mark.parametrize("area", ["stories", *(f"lesson_{name}" for name in LESSONS)])
def test_both_languages_give_the_same_decimals(area):
    for name, entry in catalogue(area).items():
        english, chinese = ({each for each in figures(entry[lang]) if "." in each} for lang in ("en", "zh"))
        # English has "one half" for 0.5.
        assert english - {"0.5"} == chinese - {"0.5"}, name
