"""Everything that decides a training run."""

from dataclasses import dataclass

from lrcore.numerics.objective import NO_PENALTY
from lrcore.numerics.penalties import Penalty


@dataclass(frozen=True)
class Hyperparameters:
    optimiser: str = "gd"  # a key of OPTIMISERS
    rate: float = 0.1
    steps: int = 1000
    tolerance: float = 1e-6  # stop once the objective is flatter than this; 0 uses every step
    loss: str = "cross_entropy"  # a key of LOSSES
    penalty: Penalty = NO_PENALTY
    balanced: bool = False
    start: str | tuple[float, ...] = "zero"  # "zero", "random", or (b, w₁, …)
    seed: int = 42
    batch_size: int = 16
    momentum: float = 0.9
