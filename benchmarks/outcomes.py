"""Ordered and unordered outcomes, beside statsmodels: `python -m benchmarks.outcomes`.

Also how often the test of parallel lines rejects lines that are parallel.
"""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.miscmodels.ordinal_model import OrderedModel
from threadpoolctl import threadpool_limits

from benchmarks.factors import seconds
from lrcore.factors.analysis import SIGNIFICANT, analyse
from lrcore.factors.answer import answer_to
from lrcore.factors.checks import parallel_lines
from lrcore.factors.design import build_design
from lrcore.factors.question import Question
from lrcore.factors.report.sentences import findings
from lrcore.i18n import Translator
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table

ROWS, FACTORS, CUTS, SURVEYS = 100_000, 10, (-2.5, -1, 0, 1.5), 400


def made_up(rows: int, factors: int, seed: int) -> tuple[np.ndarray, np.ndarray, Profile]:
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, factors)).round(4)
    y = np.digitize(x @ random.normal(0, 0.3, factors) + random.logistic(size=rows), CUTS)
    return x, y, Profile.read(Table("made up", pd.DataFrame(x).add_prefix("x").assign(y=y).astype("str")))


def speed(kind: str) -> None:
    x, y, columns = made_up(ROWS, FACTORS, 0)
    question = Question("y", [], kind=kind, levels=[*"01234"])

    def theirs() -> np.ndarray:
        if kind == "unordered":
            return sm.MNLogit(y, sm.add_constant(x)).fit(disp=False).params[1:].T.ravel()
        return OrderedModel(y, x, distr="logit").fit(method="lbfgs", disp=False).params[:FACTORS]

    def ours() -> list[float]:
        return [each.coefficient.estimate.value for each in analyse(build_design(columns, question)).effects]

    found = []
    own, peer = seconds(ours), seconds(lambda: found.append(theirs()), repeat=1 if kind == "ordered" else 3)
    screen = seconds(lambda: findings(answer_to(question, columns), True, Translator("en")))
    print(f"{kind}: fit {own:.2f} s, statsmodels {peer:.2f} s, ratio {own / peer:.2f}")
    print(f"  with points and every check: {screen:.2f} s")
    print(f"  largest difference in a coefficient: {np.abs(ours() - found[0]).max():.0e}")


def false_alarms(rows: int, factors: int) -> None:
    question = Question("y", [], [f"x{at}" for at in range(factors)], kind="ordered")
    designs = (build_design(made_up(rows, factors, seed)[2], question) for seed in range(SURVEYS))
    share = np.mean([parallel_lines(analyse(design)).whole.p < SIGNIFICANT for design in designs])
    print(f"parallel lines rejected in {share:.1%} of {SURVEYS} surveys of {rows} rows by {factors} numbers")


def main() -> None:
    print(f"{ROWS:,} rows by {FACTORS} numbers, {len(CUTS) + 1} levels: processor time on one thread")
    with threadpool_limits(1):
        false_alarms(200, 4)
        speed("unordered")
        speed("ordered")


if __name__ == "__main__":
    main()
