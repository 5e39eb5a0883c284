"""No answer goes untested. The claims themselves are in `claims/`, and the stories' in `playground/`."""

from importlib import import_module
from inspect import signature

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import recall_score

from lrcore.course.lesson import LESSONS, load
from lrcore.course.outline import quiz
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import LANGUAGES, Translator, catalogue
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


@pytest.mark.parametrize(
    ("lesson", "number", "computed"),
    [
        ("probability", 1, f"{expit(0):g}"),
        ("probability", 2, f"{0.75 / 0.25:g} to 1"),
        ("loss", 1, f"{-np.log(0.01):.2f}"),
        ("descent", 1, f"{(0.7 - 1) * 2:.1f}"),
        ("regularisation", 1, f"{1 / 0.01:g}"),
        ("multiclass", 2, f"{softmax(np.log([0.7, 0.2, 0.1]))[1]:g}"),
        ("decisions", 1, f"{recall_score([1] * 60 + [0] * 10, [0] * 30 + [1] * 40):.0%}"),
        ("limits", 3, f"{5 - 3}"),
    ],
)
def test_a_quizs_right_answer_holds_the_computed_figure(lesson, number, computed):
    for lang in LANGUAGES:
        [right] = [each for each in quiz(lesson, Translator(lang))[number - 1]["answers"] if each["right"]]
        assert figures(computed) <= figures(f"{right['text']} {right['why']}")


@pytest.mark.parametrize("area", ["stories", *(f"lesson_{name}" for name in LESSONS)])
def test_both_languages_give_the_same_decimals(area):
    for name, entry in catalogue(area).items():
        english, chinese = ({each for each in figures(entry[lang]) if "." in each} for lang in ("en", "zh"))
        # English has "one half" for 0.5.
        assert english - {"0.5"} == chinese - {"0.5"}, name
