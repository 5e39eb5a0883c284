"""Each story does what its caption in `texts/stories.toml` says."""

import re
from dataclasses import replace

import numpy as np
import pytest

from lrcore.address import parse, to_text
from lrcore.course.playground.experiment import accuracy, carry_out
from lrcore.course.playground.points import generated
from lrcore.course.playground.replay import replay
from lrcore.course.playground.setup import ALLOWED, Setup
from lrcore.course.playground.stories import SLIDERS, STORIES, place_in_story, slider_setups
from lrcore.i18n import LANGUAGES, Translator
from lrcore.numerics.features import powers


class Told:
    def __init__(self, setup):
        self.setup, self.experiment = setup, carry_out(setup, generated(setup))
        self.run = self.experiment.runs[setup.optimisers[0]]
        self.verdict = self.experiment.verdict(setup.optimisers[0])
        self.w, self.optimum = self.run.weights[-1], self.experiment.optimum.weights
        self.accuracy = accuracy(self.experiment.training, self.w)


def tell(name):
    return [Told(setup) for setup in STORIES[name]]


@pytest.mark.parametrize("name", STORIES)
def test_every_part_can_be_reached_with_the_controls(name):
    for part, setup in enumerate(STORIES[name]):
        assert place_in_story(setup) == (name, part)
        assert set(setup.optimisers) <= set(setup.suitable_optimisers)
        for key, allowed in ALLOWED.items():
            value = getattr(setup, key)
            if "options" not in allowed:
                assert allowed["min_value"] <= value <= allowed["max_value"]
            elif key != "optimisers":
                assert value in allowed["options"]


@pytest.mark.parametrize("name", [name for name, parts in STORIES.items() if len(parts) > 1])
def test_every_cure_converges(name):
    assert Told(STORIES[name][1]).verdict == "converged"


@pytest.mark.parametrize("name", STORIES)
def test_a_slider_passes_through_every_part_of_its_story(name):
    key, values = SLIDERS[name]
    for part, setup in enumerate(STORIES[name]):
        along = slider_setups(name, part)
        assert setup in along
        assert len(set(along)) == len(values)
        # Each is a run that the dashboard can show too.
        for each in along:
            parse(to_text(getattr(each, key)), getattr(Setup(), key), **ALLOWED[key])


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("changes", [{}, {"steps": 2}, {"tolerance": 0, "steps": 10}, {"data": "separable"}])
def test_newton_is_never_told_to_change_a_learning_rate(lang, changes):
    [run] = replay(Told(Setup(optimisers=("newton",), **changes)).experiment, Translator(lang))["runs"]
    assert not re.search("rate|学习率", run["reason"] + run["advice"])


def test_first_story():
    [first] = tell("first")
    assert np.all(np.diff(first.run.losses) < 0)
    assert first.experiment.optimum.solver == "scikit-learn"
    assert first.w == pytest.approx(first.optimum, abs=0.01)


def test_too_high_story():
    before, after = tell("too_high")
    assert (before.setup.rate, before.verdict) == (20, "oscillating")
    assert (after.setup.rate, after.verdict) == (5, "converged")
    assert after.run.steps < 30


def test_too_low_story():
    before, after = tell("too_low")
    assert (before.setup.rate, before.verdict, before.run.steps) == (0.002, "step_limit", 300)
    assert np.all(np.diff(before.run.losses) < 0)
    assert np.linalg.norm(before.w) < np.linalg.norm(before.optimum) / 5
    assert (after.setup.rate, after.verdict) == (2, "converged")
    assert after.run.steps < 100


def test_unscaled_story():
    before, after = tell("unscaled")
    assert (before.setup.rate, before.verdict) == (0.05, "oscillating")
    assert before.w[1] < 0.6 * before.optimum[1]
    assert (after.setup.rate, after.verdict) == (5, "converged")
    assert after.run.steps < 100
    # It is the scaling that cures, and not the rate.
    assert Told(replace(before.setup, rate=5.0, steps=5000)).verdict == "oscillating"
    assert np.all(np.diff(Told(replace(before.setup, standardise=True)).run.losses) < 0)


def test_squared_story():
    before, after = tell("squared")
    assert (before.verdict, before.run.steps) == ("plateau", 500)
    assert before.accuracy < 0.5
    assert np.array_equal(before.run.weights[0, 1:], after.run.weights[0, 1:])
    assert after.verdict == "converged"


def test_separation_story():
    before, after = tell("separation")
    assert (before.verdict, before.accuracy, before.run.steps) == ("separable", 1, before.setup.steps)
    assert np.all(np.diff(np.linalg.norm(before.run.weights, axis=1)) > 0)
    assert after.verdict == "converged"


def test_xor_story():
    before, after = tell("xor")
    assert np.abs(before.experiment.training.X @ before.w).max() < 0.2
    sizes = dict(zip(powers(2), np.abs(after.w[1:]), strict=True))
    assert sizes.pop((1, 1)) > 5 * max(sizes.values())
    assert after.accuracy > 0.95


def test_overfit_story():
    before, after = tell("overfit")
    assert (len(before.w) - 1, before.setup.size, before.accuracy) == (27, 40, 1)
    testing = before.experiment.testing
    assert before.run.losses[-1] < 0.001 < 10 < testing.data_loss(before.w)
    assert after.accuracy == 38 / 40
    assert accuracy(testing, after.w) > accuracy(testing, before.w) + 0.1


def test_sparse_story():
    before, after = tell("sparse")
    assert np.count_nonzero(before.w[1:]) == 14
    assert [term for term, weight in zip(powers(4), after.w[1:], strict=True) if weight] == [(2, 0), (0, 2)]


def test_race_story():
    [race] = tell("race")
    steps = {name: run.steps for name, run in race.experiment.runs.items()}
    assert (steps.pop("newton"), race.experiment.verdict("newton")) == (5, "converged")
    assert len(steps) == 4
    assert min(steps.values()) > 100
    arrived = {name for name in steps if race.experiment.verdict(name) == "converged"}
    assert (arrived, race.setup.steps) == ({"momentum", "adam"}, 200)
