"""Odds ratios for 100,000 rows by 30 factors, beside statsmodels: `python -m benchmarks.factors`."""

import time
import timeit
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.special import expit
from threadpoolctl import threadpool_limits

from lrcore.factors.analysis import analyse
from lrcore.factors.answer import answer_to
from lrcore.factors.design import build_design
from lrcore.factors.question import Question
from lrcore.factors.report.sentences import findings
from lrcore.i18n import Translator
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table

ROWS, FACTORS = 100_000, 30


def seconds(work: Callable[[], object], repeat: int = 3) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=repeat))


def main() -> None:
    random = np.random.default_rng(0)
    x = random.normal(size=(ROWS, FACTORS)).round(4)
    y = (random.random(ROWS) < expit(x @ random.normal(0, 0.3, FACTORS))).astype(int)
    table = Table("made up", pd.DataFrame(x).add_prefix("x").assign(y=y).astype("str"))
    columns = Profile.read(table)
    names = [name for name in columns if name != "y"]

    def our_ratios() -> np.ndarray:
        effects = analyse(build_design(columns, Question("y", ["1"], names))).effects
        return np.array([(each.coefficient.estimate.low, each.coefficient.estimate.high) for each in effects])

    def their_ratios() -> np.ndarray:
        return sm.Logit(y, sm.add_constant(x)).fit(disp=False).conf_int()[1:]

    def our_screen() -> object:
        return findings(answer_to(Question("y", ["1"]), columns), True, Translator("en"))

    def their_margins() -> object:
        return sm.Logit(y, sm.add_constant(x)).fit(disp=False).get_margeff().conf_int()

    print(f"{ROWS:,} rows by {FACTORS} factors: processor time on one thread, best of 3")
    jobs = {
        "odds ratios, VIF and fit measures; statsmodels' fit": (our_ratios, their_ratios),
        "with percentage points and every check; its fit and margins": (our_screen, their_margins),
    }
    with threadpool_limits(1):
        for name, (ours, theirs) in jobs.items():
            own, peer = seconds(ours), seconds(theirs)
            print(f"{name:60} {own:.2f} s, {peer:.2f} s, ratio {own / peer:.2f}")
    print(f"largest difference in a 95% limit: {np.abs(our_ratios() - their_ratios()).max():.0e}")
    print(f"cells to numbers, once for each file: {seconds(lambda: Profile.read(table)):.2f} s")


if __name__ == "__main__":
    main()
