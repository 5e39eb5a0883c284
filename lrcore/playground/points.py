"""The points to learn from and to test on: generated, changed with the mouse, or taken from a table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lrcore import toydata
from lrcore.files.numbers import read_numbers
from lrcore.messages import InputError, Message
from lrcore.playground.setup import Setup
from lrcore.toydata import Points

MAX_EDITS = 400  # they travel in the address
MAX_ROWS = 800
MAX_LABELS = 20
MIN_PER_CLASS = 4
LARGEST = 1e12  # its sixth power, squared, is still a number


@dataclass(frozen=True, eq=False)
class Sample:
    train: Points
    test: Points
    axes: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("y = 0", "y = 1")
    notes: tuple[Message, ...] = ()


def generated(setup: Setup) -> Sample:
    recipe = (setup.data, setup.size, setup.noise, setup.seed)
    return Sample(toydata.make(*recipe), toydata.unseen(*recipe))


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


def _numbers(cells: pd.Series) -> pd.Series:
    """NaN where a cell holds no number that can be drawn."""
    values = pd.Series(read_numbers(cells))
    return values.where(values.abs() <= LARGEST)


def label_values(cells: pd.Series) -> list[str]:
    return sorted(set(cells.drop_duplicates().str.strip()) - {""})


def usable_columns(frame: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The columns that can be axes and those that can be the label, each with the likeliest first."""
    spaced = frame.iloc[:: len(frame) // 2000 + 1]
    counts = {name: len(label_values(frame[name].drop_duplicates().head(100))) for name in frame.columns}
    axes = [
        name for name in frame.columns if _numbers(spaced[name]).notna().mean() > 0.5 and counts[name] > 1
    ]
    labels = [name for name in reversed(frame.columns) if 2 <= counts[name] <= MAX_LABELS]
    labels = sorted((name for name in labels if len(set(axes) - {name}) >= 2), key=counts.__getitem__)
    if not labels:
        raise InputError("playground.needs_columns", most=MAX_LABELS)
    return sorted(axes, key=lambda name: (_counts_rows(spaced[str(name)]), counts[name] == 2)), labels


def _counts_rows(cells: pd.Series) -> bool:
    return _numbers(cells).diff().nunique() == 1


def from_table(frame: pd.DataFrame, axes: tuple[str, str], label: str, positive: str, seed: int) -> Sample:
    """`positive` against every other label. A quarter of each class is kept for testing."""
    X = np.column_stack([_numbers(frame[name]) for name in axes])
    labels = frame[label].str.strip()
    complete = ~np.isnan(X).any(axis=1) & (labels != "").to_numpy()
    X, y = X[complete], (labels[complete] == positive).to_numpy(dtype=float)
    if min(np.sum(y == 0), np.sum(y == 1)) < MIN_PER_CLASS:
        raise InputError("playground.needs_rows", least=MIN_PER_CLASS)

    random, train, test = np.random.default_rng(seed), [], []
    for value in (0, 1):
        rows = random.permutation(np.flatnonzero(y == value))
        rows = rows[: max(MIN_PER_CLASS, len(rows) * MAX_ROWS // len(y))]
        test += list(rows[: len(rows) // 4])
        train += list(rows[len(rows) // 4 :])

    notes = []
    if not complete.all():
        notes.append(Message("playground.rows_skipped", rows=int(np.sum(~complete))))
    if len(train) + len(test) < len(y):
        notes.append(Message("playground.rows_sampled", used=len(train) + len(test), rows=len(y)))
    others = [value for value in label_values(labels) if value != positive]
    classes = (others[0] if len(others) == 1 else f"≠ {positive}", positive)
    return Sample(Points(X[train], y[train]), Points(X[test], y[test]), axes, classes, tuple(notes))
