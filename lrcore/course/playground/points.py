"""The points to learn from and to test on: generated, and changed with the mouse."""

from dataclasses import dataclass

import numpy as np

from lrcore.course import toydata
from lrcore.course.explore.evidence import evidence_points
from lrcore.course.playground.setup import REVIEWS, Setup
from lrcore.course.toydata import Points
from lrcore.messages import InputError, Message

MAX_EDITS = 400  # they travel in the address
TEST_REVIEWS = 200
LARGEST = 1e12  # its sixth power, squared, is still a number


@dataclass(frozen=True, eq=False)
class Sample:
    train: Points
    test: Points
    axes: tuple[str | Message, str | Message] = ("x₁", "x₂")
    classes: tuple[str | Message, str | Message] = ("y = 0", "y = 1")
    notes: tuple[Message, ...] = ()


def generated(setup: Setup) -> Sample:
    if setup.data == REVIEWS:
        return _reviews(setup.size, setup.seed)
    recipe = (setup.data, setup.size, setup.noise, setup.seed)
    return Sample(toydata.make(*recipe), toydata.unseen(*recipe))


def _reviews(size: int, seed: int) -> Sample:
    X, y = evidence_points()
    # The two classes take turns, as in the generated sets, so that even 20 points hold both.
    shuffled = [np.random.default_rng(seed).permutation(np.flatnonzero(y == label)) for label in (0, 1)]
    rows = np.column_stack([each[: min(map(len, shuffled))] for each in shuffled]).ravel()
    train, test = rows[:size], rows[-TEST_REVIEWS:]
    no, yes = Message("explore.complaint"), Message("explore.praise")
    axes = Message("explore_screen.evidence_yes", yes=yes), Message("explore_screen.evidence_no", no=no)
    return Sample(Points(X[train], y[train]), Points(X[test], y[test]), axes, (no, yes))


def edited(points: Points, edits: str) -> Points:
    """Apply edits such as `7~1.5_-2_1` in order: remove point 7, then add (1.5, −2) to class 1."""
    refusal = InputError("app.bad_link", key="edits")
    rows, steps = np.column_stack(points).tolist(), edits.split("~") if edits else []
    try:
        for step in steps:
            if step.isdecimal():
                del rows[int(step)]
            else:
                x1, x2, label = map(float, step.split("_"))
                rows.append([x1, x2, label])
    except (ValueError, IndexError):
        raise refusal from None
    table = np.reshape(rows, (-1, 3))
    if len(steps) > MAX_EDITS or set(table[:, 2]) != {0, 1} or not np.all(np.abs(table) <= 2 * LARGEST):
        raise refusal
    return Points(table[:, :2], table[:, 2])
