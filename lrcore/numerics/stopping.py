"""Why a run ended."""

import numpy as np

from lrcore.numerics.links import Array
from lrcore.numerics.objective import Objective

RUNAWAY = 1e9  # training gives up on weights this large, long before they overflow


def why_it_stopped(objective: Objective, path: Array, losses: Array, tolerance: float) -> str:
    w = path[-1]
    if has_no_optimum(objective, w):
        return "separable"
    if objective.steepness(w, objective.gradient(w)) < tolerance:
        return "converged"
    if np.abs(w).max() > RUNAWAY:
        return "diverging"
    return "oscillating" if _bounces(path, losses) else "step_limit"


def has_no_optimum(objective: Objective, w: Array) -> bool:
    """If w gets every point right, 2w has a lower loss, and so on for ever. Only a penalty ends it."""
    penalised = objective.has_l1 or objective.l2.any()
    return not penalised and bool(np.all((2 * objective.y - 1) * (objective.X @ w) > 0))


def _bounces(path: Array, losses: Array) -> bool:
    """In the last quarter of the run the loss still rose at times, and the path mostly undid itself."""
    tail = max(len(path) // 4, 5)
    path, losses = path[-tail:], losses[-tail:]
    travelled = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
    return bool(np.any(np.diff(losses) > 1e-6) and travelled > 2 * np.linalg.norm(path[-1] - path[0]))
