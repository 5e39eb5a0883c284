"""What can be chosen before training."""

import math
from dataclasses import dataclass
from typing import Literal

from lrcore.messages import InputError
from lrcore.sentiment.terms import RECIPES, RecipeName

Penalty = Literal["l2", "l1", "elastic", "search"]
L1_RATIOS: dict[Penalty, tuple[float, ...]] = {
    "l2": (0.0,),
    "l1": (1.0,),
    "elastic": (0.5,),
    "search": (0.0, 0.5, 1.0),
}
MOST_HELD_OUT = 0.5


@dataclass(frozen=True)
class Settings:
    recipe: RecipeName = "default"
    penalty: Penalty = "l2"
    balance_classes: bool = False
    one_vs_rest: bool = False
    holdout: float = 0.2
    user_words: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()
    cs: tuple[float, ...] = (0.001, 0.01, 0.1, 1, 10, 100, 1000)
    folds: int = 5
    seed: int = 0
    use_starter: bool = True  # where it can help: praise against complaint, in the default recipe

    @property
    def grid(self) -> list[tuple[float, float]]:
        """Each C and L1 ratio to try."""
        return [(float(c), l1_ratio) for l1_ratio in L1_RATIOS[self.penalty] for c in self.cs]

    def __post_init__(self) -> None:
        if not 0 <= self.holdout <= MOST_HELD_OUT:
            raise InputError("training.bad_holdout", most=MOST_HELD_OUT)
        if not len(self.cs) or not all(0 < c < math.inf for c in self.cs):
            raise InputError("training.bad_cs")
        for value, choices in ((self.recipe, RECIPES), (self.penalty, tuple(L1_RATIOS))):
            if value not in choices:
                raise InputError("training.bad_choice", value=value, choices=choices)
        if self.stop_words and self.recipe != "classic":
            raise InputError("training.stop_words_need_classic")
