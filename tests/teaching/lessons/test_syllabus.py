"""The reference values, and the arithmetic shown for them."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.figures.lessons.descent import arithmetic
from lrcore.messages import InputError
from lrcore.numerics.settings import Settings
from lrcore.teaching.lessons import descent
from lrcore.teaching.lessons.fitting import accuracy
from lrcore.toydata import WORKED_EXAMPLE


def bold_results(step):
    return [float(number) for number in re.findall(r"\\mathbf\{(.*?)\}", arithmetic(step)[1])]


@pytest.mark.parametrize(
    ("number", "loss_gradient_and_weights"),
    [
        (1, [0.693147, -0.5, 0, 0.05, 0]),
        (2, [0.670488, -0.406480, 0.031185, 0.090648, -0.003119]),
        (3, [0.655322, -0.333303, 0.055503, 0.123978, -0.008669]),
    ],
)
def test_the_worked_example_shows_the_reference_values(number, loss_gradient_and_weights):
    step = descent.worked_step(descent.read_points("1, 2, 3, 4", "0, 0, 1, 1"), 0.1, number)
    assert bold_results(step) == loss_gradient_and_weights


def test_each_shown_formula_evaluates_to_its_shown_result():
    step = descent.worked_step(descent.read_points("-2 0.5 1 3 4", "0 1 0 1 1"), 0.5, 4)
    forward, backward = arithmetic(step)
    assert backward.count(r"\\&\qquad") == 3  # each sum of five terms takes a second line
    backward = backward.replace(r"\\&\qquad", "")
    equations = re.findall(r"z_\d &= (.*?) = (\S+)", forward)
    equations += re.findall(r"&(?:=|\\leftarrow) (.*?) = \\mathbf\{(.*?)\}", backward)
    assert len(equations) == 10
    for formula, result in equations:
        python = (
            re.sub(r"\\ln ([\d.]+)", r"log(\1)", formula).replace(r"\cdot", "*").replace(r"\tfrac15", "0.2*")
        )
        assert eval(python, {"log": np.log}) == pytest.approx(float(result), abs=1e-5)


def test_a_thousand_steps_from_the_random_start():
    run = descent.reference_run(Settings(start="random", tolerance=0))
    assert run.losses[[0, -1]] == pytest.approx([0.93550, 0.36592], abs=1e-5)
    assert run.weights[-1] == pytest.approx([0.212876, 1.943671, -0.453220], abs=1e-6)


@pytest.mark.parametrize(
    ("c", "expected"), [(np.inf, [0.21925, 1.94723, -0.45809]), (1, [0.18735, 1.81773, -0.40930])]
)
def test_scikit_learn_on_the_reference_set(c, expected):
    ours, theirs = descent.ours_and_theirs(3000, c, same_penalty=True)
    # The reference for C = 1 stopped at the default tolerance, a little short of the optimum.
    assert theirs == pytest.approx(expected, abs=2e-4 if c == 1 else 1e-5)
    assert ours == pytest.approx(theirs, abs=1e-4)
    assert accuracy(ours, descent.REFERENCE) == accuracy(theirs, descent.REFERENCE) == 0.84


def test_weights_grow_for_ever_only_on_separable_points():
    separable = descent.worked_step(WORKED_EXAMPLE, 0.5, 1)
    mixed = descent.worked_step(descent.read_points("1 2 3 4", "0 1 0 1"), 0.5, 1)
    assert separable.separable
    assert np.all(np.diff(separable.run.weights[:, 1]) > 0)
    assert not mixed.separable
    assert mixed.run.weights[-1] == pytest.approx(mixed.run.weights[-1000])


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
    run = descent.train(*points, Settings(rate=1, steps=number, tolerance=0))
    assert np.isfinite(bold_results(descent.WorkedStep(points, run, number))).all()
