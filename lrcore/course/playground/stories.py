"""Setups worth a minute of a lecture. Most go wrong on purpose, and have a sequel that puts them right."""

from dataclasses import replace
from typing import Any

from lrcore.course.playground.setup import Setup


def _story(opening: Setup, **cure: Any) -> tuple[Setup, ...]:
    return (opening, replace(opening, **cure)) if cure else (opening,)


STORIES = {
    "first": _story(Setup()),
    "too_high": _story(Setup(rate=20.0, steps=50), rate=5.0),
    "too_low": _story(Setup(rate=0.002), rate=2.0),
    "unscaled": _story(Setup(data="unscaled", rate=0.05, steps=200), standardise=True, rate=5.0),
    "squared": _story(
        Setup(loss="squared", start="click", start_x=-12.0, start_y=3.0, steps=500), loss="cross_entropy"
    ),
    "separation": _story(Setup(data="separable", rate=2.0, steps=2000), penalty="l2"),
    "xor": _story(Setup(data="xor", noise=0.4, start="random", rate=2.0, steps=5000), degree=2),
    "overfit": _story(
        Setup(data="moons", size=40, noise=0.6, degree=6, standardise=True, optimisers=("newton",)),
        penalty="l2",
    ),
    "sparse": _story(
        Setup(data="circles", degree=4, standardise=True, penalty="l2", strength=5.0, rate=1.0, steps=1000),
        penalty="l1",
    ),
    "race": _story(
        Setup(optimisers=("gd", "batch", "momentum", "adam", "newton"), rate=0.2, steps=200, start="random")
    ),
}

# Where nothing can be trained, each story has its decisive setting on a slider.
SLIDERS: dict[str, tuple[str, tuple[float, ...]]] = {
    "first": ("rate", (0.05, 0.2, 0.5, 2.0, 5.0)),
    "too_high": ("rate", (2.0, 5.0, 10.0, 20.0, 50.0)),
    "too_low": ("rate", (0.002, 0.02, 0.2, 2.0)),
    "unscaled": ("rate", (0.005, 0.05, 0.5, 5.0, 50.0)),
    "squared": ("start_x", (-12.0, -6.0, 0.0)),
    "separation": ("strength", (0.0, 0.1, 1.0, 10.0, 100.0)),
    "xor": ("degree", (1, 2, 3)),
    "overfit": ("strength", (0.0, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0)),
    "sparse": ("strength", (0.2, 1.0, 5.0, 20.0, 50.0)),
    "race": ("rate", (0.05, 0.2, 1.0)),
}
# The order in which a clicker walks through them.
SCENES = [(name, part) for name, parts in STORIES.items() for part in range(len(parts))]


def slider_setups(name: str, part: int) -> list[Setup]:
    """A part of a story at each value of its slider. Where the cure is a penalty, 0 is the story without."""
    (key, values), parts = SLIDERS[name], STORIES[name]
    changes: list[dict[str, Any]] = [{key: value} for value in values]
    if parts[0].matters(key):
        return [replace(parts[part], **change) for change in changes]
    return [replace(parts[-1], **change) if change[key] else parts[0] for change in changes]


def place_in_story(setup: Setup) -> tuple[str, int] | None:
    """The story and the part of it that these very settings are: a caption is true of no others."""
    return next(((name, parts.index(setup)) for name, parts in STORIES.items() if setup in parts), None)
