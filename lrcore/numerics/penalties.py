"""λ·[r‖w‖₁ + (1 − r)‖w‖²/2]: scikit-learn's penalty, with C = 1/λ and l1_ratio = r."""

from dataclasses import dataclass

import numpy as np

from lrcore.numerics.links import Array


@dataclass(frozen=True)
class Penalty:
    strength: float = 0.0  # λ; zero is no penalty
    l1_ratio: float = 0.0  # r; 0 is L2, 1 is L1, and between them is the elastic net

    @property
    def l1(self) -> float:
        return self.strength * self.l1_ratio

    @property
    def l2(self) -> float:
        return self.strength * (1 - self.l1_ratio)


def soft_threshold(w: Array, amount: Array | float) -> Array:
    """Move each weight towards zero by `amount`, and stop there. This gives L1 its exact zeros."""
    return w - np.minimum(np.maximum(w, -amount), amount)
