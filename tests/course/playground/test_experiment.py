import json
import runpy
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrcore.course import toydata
from lrcore.course.playground.experiment import carry_out
from lrcore.course.playground.landscape import SPARE, landscape
from lrcore.course.playground.points import LARGEST, Sample, generated
from lrcore.course.playground.replay import replay
from lrcore.course.playground.script import numpy_script
from lrcore.course.playground.setup import ALLOWED, Setup
from lrcore.course.playground.stories import STORIES
from lrcore.course.toydata import Points
from lrcore.i18n import LANGUAGES, Translator
from lrcore.numerics.optimisers import OPTIMISERS

EVERYONE = tuple(OPTIMISERS)


def run(setup):
    setup = replace(setup, optimisers=tuple(set(setup.optimisers) & set(setup.suitable_optimisers)))
    return carry_out(setup, generated(setup))


def any_value(allowed):
    if "options" in allowed:
        return st.sampled_from(allowed["options"])
    low, high = allowed["min_value"], allowed["max_value"]
    return st.sampled_from([low, high]) | (st.integers if isinstance(low, int) else st.floats)(low, high)


any_setup = st.builds(
    Setup,
    **{key: any_value(allowed) for key, allowed in ALLOWED.items()}
    | {"data": st.sampled_from(toydata.NAMES), "steps": st.just(10), "optimisers": st.just(EVERYONE)}
    | {"standardise": st.booleans(), "balanced": st.booleans(), "size": st.just(20)},
)


@settings(max_examples=30)
@given(any_setup, st.sampled_from(LANGUAGES))
def test_no_setting_gives_an_error_or_nan(setup, lang):
    shown = replay(run(setup), Translator(lang))
    assert json.loads(json.dumps(shown, allow_nan=False))["runs"]
    for left, bottom, right, top in (shown["box"], shown["landscape"]["box"]):
        assert left < right
        assert bottom < top


@settings(max_examples=15)
@given(any_setup, st.sampled_from([0, 1e-9, 1, LARGEST / 10]), st.sampled_from([0, 2026]))
def test_nor_do_columns_that_are_constant_tiny_or_huge(setup, scale, offset):
    X, y = toydata.make("blobs", 20)
    points = Points(X * scale + offset, y)
    experiment = carry_out(replace(setup, optimisers=setup.suitable_optimisers), Sample(points, points))
    assert json.dumps(replay(experiment, Translator("en")), allow_nan=False)


@pytest.mark.parametrize(
    ("penalty", "expected"), [("none", [0.21925, 1.94723, -0.45809]), ("l2", [0.18735, 1.81773, -0.40930])]
)
def test_the_star_is_at_the_reference_values(penalty, expected):
    optimum = run(Setup(penalty=penalty, steps=10)).optimum
    assert optimum.solver == "scikit-learn"
    assert optimum.weights == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("loss", ALLOWED["loss"]["options"])
@pytest.mark.parametrize("penalty", ["l1", "l2", "elastic"])
def test_the_star_is_where_our_own_run_ends(loss, penalty):
    model = Setup(data="moons", degree=3, standardise=True, loss=loss, penalty=penalty, balanced=True)
    experiment = run(replace(model, optimisers=("momentum",), rate=1.0, steps=5000, tolerance=1e-8))
    assert experiment.optimum.solver
    assert experiment.runs["momentum"].weights[-1] == pytest.approx(experiment.optimum.weights, abs=1e-3)


def test_separable_data_has_no_star_even_before_the_run_finds_out():
    experiment = run(Setup(data="separable", start="click", start_x=-5.0, rate=0.001, steps=10))
    assert experiment.runs["gd"].stop == "step_limit"
    assert (experiment.optimum.solver, experiment.verdict("gd")) == (None, "separable")


def test_a_run_at_the_optimum_is_not_urged_on_when_the_tolerance_is_zero():
    assert run(Setup(optimisers=("newton",), steps=20, tolerance=0.0)).verdict("newton") == "no_tolerance"


@pytest.mark.parametrize("standardise", [False, True])
def test_standardising_is_advised_only_while_it_is_off(standardise):
    shown = replay(run(Setup(standardise=standardise, steps=10)), Translator("en"))
    assert ("standardise" in shown["runs"][0]["advice"]) != standardise


def test_a_clicked_start_lies_on_the_contours():
    setup = Setup(data="circles", degree=2, penalty="l2", start="click", start_x=7.0, start_y=-9.0, steps=10)
    experiment = run(setup)
    assert experiment.plane == (3, 5)
    surface = landscape(experiment)
    low, high = surface.box.reshape(2, 2)
    assert np.all((low < [7, -9]) & (high > [7, -9]))
    start_x, start_y = (low + high) / 2 + SPARE * (high - low) / 2 * [1, -1]
    at_corner = run(replace(setup, start_x=start_x, start_y=start_y))
    assert at_corner.runs["gd"].losses[0] == pytest.approx(surface.heights[0, -1])


def test_a_race_with_every_term_keeps_its_early_steps_and_stays_under_a_megabyte():
    setup = Setup("moons", 100, degree=6, standardise=True, optimisers=EVERYONE, steps=300, tolerance=0.0)
    shown = replay(run(setup), Translator("zh"))
    assert shown["frames"][:51] == list(range(51))
    assert shown["frames"][-1] == 300
    assert len(json.dumps(shown)) < 1_000_000


@pytest.mark.parametrize(
    "setup",
    [
        *(STORIES[name][0] for name in ("too_high", "squared", "overfit", "race")),
        Setup(degree=3, penalty="elastic", balanced=True, optimisers=EVERYONE, rate=0.05, edits="3~1_2_0"),
        Setup(data="imbalanced", penalty="l2", balanced=True, optimisers=EVERYONE),
    ],
)
def test_the_numpy_script_reproduces_the_weights(setup, tmp_path, capsys):
    experiment, script = run(setup), tmp_path / "run.py"
    script.write_text(numpy_script(experiment, "一次训练"), encoding="utf-8")
    runpy.run_path(str(script))
    printed = dict(line.split(" ", 1) for line in capsys.readouterr().out.splitlines())
    assert printed.keys() == experiment.runs.keys()
    for name, weights in printed.items():
        assert json.loads(weights) == pytest.approx(experiment.runs[name].weights[-1], rel=1e-6, abs=1e-9)
