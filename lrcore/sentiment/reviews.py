"""Labelled reviews, ready for training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.messages import Message

NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"
NO_OPINION = "no opinion"


def class_name(name: str) -> Message | str:
    """Our own verdicts are translated; a user's categories stay as written."""
    ours = name in (NEGATIVE, NEUTRAL, POSITIVE, NO_OPINION)
    return Message(f"app.class_{name.replace(' ', '_')}") if ours else name


@dataclass(frozen=True, eq=False)
class Reviews:
    """`labels` index `classes`. Of two classes, the second is the positive one."""

    texts: Sequence[str]
    labels: NDArray[np.intp]
    classes: tuple[str, ...] = (NEGATIVE, POSITIVE)

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: NDArray[np.intp]) -> "Reviews":
        return Reviews([self.texts[row] for row in rows.tolist()], self.labels[rows], self.classes)

    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.labels, minlength=len(self.classes))
