"""The reference values, and the arithmetic shown for them."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.course.lessons import descent
from lrcore.messages import InputError
from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.training import train


def results(notes):
    return [float(note.values["value"].replace("−", "-")) for note in notes[-5:]]


@pytest.mark.parametrize(
    ("number", "loss_gradient_and_weights"),
    [
        (1, [0.693147, -0.5, 0, 0.05, 0]),
        (2, [0.670488, -0.406480, 0.031185, 0.090648, -0.003119]),
        (3, [0.655322, -0.333303, 0.055503, 0.123978, -0.008669]),
    ],
)
def test_the_worked_example_shows_the_reference_values(number, loss_gradient_and_weights):
    assert (
        results(descent.by_hand("1, 2, 3, 4", "0, 0, 1, 1", number, 0.1).notes) == loss_gradient_and_weights
    )


def test_each_shown_sum_evaluates_to_its_shown_result():
    notes = descent.by_hand("-2 0.5 1 3 4", "0 1 0 1 1", 4, 0.5).notes
    equations = [re.match(r"z. = (.*?) = (.*?),", line).groups() for line in notes[:5]]
    equations += [(re.split(" [=←] ", note.values["sum"])[1], note.values["value"]) for note in notes[5:]]
    assert len(equations) == 10
    for left, right in equations:
        python = re.sub(r"ln ([\d.]+)", r"log(\1)", f"{left} - {right}").replace("×", "*").replace("−", "-")
        assert eval(python, {"log": np.log}) == pytest.approx(0, abs=1e-5)


def test_a_thousand_steps_from_the_random_start():
    shown = descent.loop(0.1, 1000, 1e-4, "random")[-1].result.values
    assert [shown["first"], shown["last"]] == pytest.approx([0.93550, 0.36592], abs=1e-5)
    ours = descent.library(1000, np.inf, False).details.values["our"]
    assert ours == pytest.approx([0.212876, 1.943671, -0.453220], abs=1e-6)


@pytest.mark.parametrize(
    ("c", "expected"), [(np.inf, [0.21925, 1.94723, -0.45809]), (1, [0.18735, 1.81773, -0.40930])]
)
def test_scikit_learn_on_the_reference_set(c, expected):
    scene = descent.library(3000, c, same=True)
    # The reference for C = 1 stopped at the default tolerance, a little short of the optimum.
    assert scene.details.values["their"] == pytest.approx(expected, abs=2e-4 if c == 1 else 1e-5)
    assert scene.result.values == pytest.approx({"gap": 0, "ours": 0.84, "theirs": 0.84}, abs=1e-4)


@pytest.mark.parametrize(("labels", "grows"), [("0 0 1 1", True), ("0 1 0 1", False)])
def test_weights_grow_for_ever_only_on_separable_points(labels, grows):
    scene = descent.by_hand("1 2 3 4", labels, 1, 0.5)
    w = scene.panels[1].marks[0].y
    assert scene.result.code.endswith("separable") == grows
    assert (w[-1] - w[-10] > 1e-3) == grows


def test_points_can_be_typed_with_chinese_punctuation():
    assert descent.read_points("１，−2、3.5；4", "0 0 1 1").X.ravel().tolist() == [1, -2, 3.5, 4]


@pytest.mark.parametrize(
    ("xs", "ys", "problem"),
    [
        ("1, two", "0, 1", "bad_number"),
        ("", "", "bad_count"),
        ("1 2 3", "0 1", "bad_count"),
        ("1 2", "1 1", "bad_labels"),
        ("1 2", "0 2", "bad_labels"),
        ("1 nan", "0 1", "bad_x"),
        ("1 1e9", "0 1", "bad_x"),
        ("3 3", "0 1", "bad_x"),
    ],
)
def test_unusable_points_are_refused(xs, ys, problem):
    with pytest.raises(InputError, match=problem):
        descent.read_points(xs, ys)


@given(st.lists(st.floats(-100, 100), min_size=2, max_size=8, unique=True), st.integers(1, 20))
def test_any_accepted_points_give_finite_arithmetic(xs, number):
    points = descent.read_points(" ".join(map(str, xs)), " ".join(str(i % 2) for i in range(len(xs))))
    run = train(*points, Hyperparameters(rate=1, steps=number, tolerance=0))
    assert np.isfinite(results(descent.arithmetic(points, run, number))).all()
