"""Odds ratios for 100,000 rows by 30 factors, beside statsmodels: `python -m benchmarks.factors`."""

import timeit
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.special import expit
from threadpoolctl import threadpool_limits

from lrcore.factors.analysis import analyse
from lrcore.factors.columns import read_columns
from lrcore.factors.design import Question, build_design

ROWS, FACTORS = 100_000, 30
TARGET = 1.5


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=5))


def main() -> None:
    random = np.random.default_rng(0)
    x = random.normal(size=(ROWS, FACTORS)).round(4)
    y = (random.random(ROWS) < expit(x @ random.normal(0, 0.3, FACTORS))).astype(int)
    cells = pd.DataFrame(x).add_prefix("x").assign(y=y).astype("str")
    columns = read_columns(cells)

    def ours() -> np.ndarray:
        effects = analyse(build_design(columns, Question("y", "1"))).effects
        return np.array([(each.coefficient.low, each.coefficient.high) for each in effects])

    def theirs() -> np.ndarray:
        return sm.Logit(y, sm.add_constant(x)).fit(disp=False).conf_int()[1:]

    own, peer = seconds(ours), seconds(theirs)
    with threadpool_limits(1):
        peer = min(peer, seconds(theirs))
    print(f"{ROWS:,} rows by {FACTORS} factors, best of 5")
    print(f"Logit Lab, with VIF and fit measures  {own:.2f} s")
    print(f"statsmodels, on its best thread count {peer:.2f} s")
    print(f"ratio                                 {own / peer:.2f} (target: at most {TARGET})")
    print(f"largest difference in a 95% limit     {np.abs(ours() - theirs()).max():.0e}")
    print(f"cells to numbers, once for each file  {seconds(lambda: read_columns(cells)):.2f} s")


if __name__ == "__main__":
    main()
