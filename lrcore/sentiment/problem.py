"""Penalised logistic regression on sparse rows. It has scikit-learn's objective:

    C · Σᵢ row_weightᵢ · cross-entropyᵢ + r‖W‖₁ + (1 − r)‖W‖²/2,   with r the L1 ratio.

`ridge.py` solves it for r = 0 and `lasso.py` for r > 0. The tests hold both to scikit-learn's
answers. `benchmarks/solvers.py` shows why they are here: on n-grams, its solvers take far longer for
elastic net and for L1 with more than two classes.

rows: (n, d).  targets, scores: (n, k).  weights: (d, k).  intercepts, which are not penalised: (k,).
"""

from dataclasses import dataclass

from scipy.sparse import csr_array

from lrcore.sentiment.losses import Array, Loss

SMALLEST_STEP = 1e-4


@dataclass(frozen=True, eq=False)
class Problem:
    rows: csr_array  # for ridge.py, anything that multiplies like one
    targets: Array
    row_weights: Array
    loss: Loss

    def total_loss(self, scores: Array) -> float:
        return float((self.row_weights * self.loss.values(scores, self.targets)).sum(dtype=float))


@dataclass(frozen=True, eq=False)
class Solution:
    weights: Array
    intercepts: Array
    scores: Array
