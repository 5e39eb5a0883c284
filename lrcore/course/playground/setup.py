"""Everything a visitor can set. A field's name is its key in the page's address."""

from dataclasses import dataclass
from typing import Any

from lrcore.course import toydata
from lrcore.numerics.losses import LOSSES
from lrcore.numerics.optimisers import OPTIMISERS, suits
from lrcore.numerics.penalties import Penalty

FILE, REVIEWS = "file", "reviews"
# How the player shows a run. `panel` is the one that is enlarged.
VIEW = {"speed": 1.0, "surface": False, "log_steps": False, "test_points": False, "panel": ""}


@dataclass(frozen=True)
class Setup:
    data: str = "reference"
    size: int = 200
    noise: float = 0.5
    seed: int = 42
    edits: str = ""  # see `points.edited`

    degree: int = 1
    standardise: bool = False
    loss: str = "cross_entropy"
    penalty: str = "none"
    strength: float = 1.0
    l1_ratio: float = 0.5
    balanced: bool = False

    optimisers: tuple[str, ...] = ("gd",)
    rate: float = 0.5
    steps: int = 300
    tolerance: float = 1e-4
    batch_size: int = 16
    momentum: float = 0.9
    start: str = "zero"
    start_x: float = -1.0  # where a start by "click" lies on the contours
    start_y: float = 2.0

    @property
    def penalty_term(self) -> Penalty:
        if self.penalty == "none":
            return Penalty()
        return Penalty(self.strength, {"l1": 1.0, "l2": 0.0, "elastic": self.l1_ratio}[self.penalty])

    @property
    def suitable_optimisers(self) -> tuple[str, ...]:
        return tuple(name for name in OPTIMISERS if suits(name, self.loss, self.penalty_term.l1 > 0))

    def matters(self, key: str) -> bool:
        """Whether that setting has an effect, given the others."""
        return {
            "size": self.data != FILE,
            "noise": self.data not in (FILE, REVIEWS),
            "strength": self.penalty != "none",
            "l1_ratio": self.penalty == "elastic",
            "rate": self.optimisers != ("newton",),
            "batch_size": "batch" in self.optimisers,
            "momentum": "momentum" in self.optimisers,
            "start_x": self.start == "click",
            "start_y": self.start == "click",
        }.get(key, True)


def _one_two_five(low: int, high: int) -> tuple[float, ...]:
    return (*(float(f"{digit}e{power}") for power in range(low, high) for digit in (1, 2, 5)), 10.0**high)


# What each setting may be, in the words of the widgets. Switches and `edits` need no entry.
ALLOWED: dict[str, dict[str, Any]] = {
    "data": {"options": (*toydata.NAMES, REVIEWS, FILE)},
    "size": {"min_value": 20, "max_value": 500, "step": 10},
    "noise": {"min_value": 0.0, "max_value": 1.0, "step": 0.05},
    "seed": {"min_value": 0, "max_value": 9999},
    "degree": {"min_value": 1, "max_value": 6},
    "loss": {"options": tuple(LOSSES)},
    "penalty": {"options": ("none", "l1", "l2", "elastic")},
    "strength": {"options": _one_two_five(-3, 3)},
    "l1_ratio": {"min_value": 0.05, "max_value": 0.95, "step": 0.05},
    "optimisers": {"options": tuple(OPTIMISERS)},
    "rate": {"options": _one_two_five(-4, 2)},
    "steps": {"options": (10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000)},
    "tolerance": {"options": (0.0, 1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2)},
    "batch_size": {"options": (1, 2, 4, 8, 16, 32, 64, 128)},
    "momentum": {"options": (0.5, 0.7, 0.8, 0.9, 0.95, 0.99)},
    "start": {"options": ("zero", "random", "click")},
    "start_x": {"min_value": -1e6, "max_value": 1e6, "step": 0.5},
    "start_y": {"min_value": -1e6, "max_value": 1e6, "step": 0.5},
}
