"""Fix first, since when and us against them, on simulated shops and on real reviews with shuffled dates."""

from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.corpora import arguments
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.since import turns_in
from lrcore.reviews.findings.versus import compare
from lrcore.tables.table import Table
from tests.reviews.findings.shops import scored_frame
from tests.reviews.findings.simulated import Dated, Rated

RATED = {
    "5% unhappy": Rated(),
    "2% unhappy": Rated(base=0.012),
    "50% unhappy": Rated(base=0.47),
    "90% unhappy": Rated(base=0.89),
    "500 reviews": Rated(reviews=500),
    "30,000 reviews": Rated(reviews=30_000),
    "rare faults": Rated(rates=(0.08, 0.003, 0.002, 0.001, 0.001)),
    "separation": Rated(effects=(0.4, 30, 2, 30, 0)),
    "correlated": Rated(together=0.8),
    "effects that do not add": Rated(together=0.5, interaction=-2),
}
STEADY = {
    "plain": Dated(),
    "600 reviews, 3 months": Dated(600, 3),
    "150 faults, 200 products": Dated(10_000, 24, 200, 150),
    "2% unhappy": Dated(share=0.02),
    "50% unhappy": Dated(share=0.5),
    "days cluster": Dated(wobble=0.7),
    "days cluster strongly, 10,000 reviews": Dated(10_000, wobble=1.2),
    "mix shifts": Dated(shift=True),
    "both, 3 months": Dated(6000, 3, wobble=0.7, shift=True),
}
TURNING = {
    "share, odds x2 from month 7": Dated(jump=("share", 2, 6, 12)),
    "the same, days cluster and mix shifts": Dated(wobble=0.7, shift=True, jump=("share", 2, 6, 12)),
    "share, odds x3 in one month": Dated(jump=("share", 3, 5, 6)),
    "one product, odds x5 from month 7": Dated(jump=("group", 5, 6, 12)),
    "a 1% fault, x3 from month 9": Dated(jump=("fault", 3, 8, 12)),
    "a 1% fault, x5 from month 9": Dated(jump=("fault", 5, 8, 12)),
    "a new 2% fault in the last 2 months": Dated(jump=("new", 2, 10, 12)),
}


def fix_first() -> None:
    print("Fix first, 1,000 shops each: costliest first | its cost, true and mean | coverage, worst")
    for name, shop in RATED.items():
        truth, (value, low, high) = shop.true_costs(), shop.estimates(1000).swapaxes(0, 1)
        top, covered = truth.argmax(), ((low <= truth) & (truth <= high)).mean(axis=0)
        first = np.mean(value.argmax(axis=1) == top)
        print(
            f"{name:26} {first:4.0%} | {truth[top]:.2%} {value[:, top].mean():.2%}"
            f" | {covered.mean():.1%} {covered.min():.1%}"
        )


def since_when() -> None:
    print("Steady files with any turn, of 300")
    for name, shop in STEADY.items():
        print(f"{name:40} {shop.claims(300):.1%}")
    print("Of 100: found | and begins in the right month")
    for name, shop in TURNING.items():
        random, (what, _, first, _) = np.random.default_rng(0), shop.jump
        found = [shop.turns(random)["fault" if what == "new" else what] for _ in range(100)]
        starts = np.array([each[0].start if each else -1 for each in found])
        print(f"{name:40} {np.mean(starts >= 0):.0%} | {np.mean(starts == first):.0%}")


def shuffled(name: str, frame: pd.DataFrame, runs: int = 60, **columns: str) -> None:
    """Real reviews, with nothing to find: their dates shuffled, and random halves compared."""
    scored, random, turned, marked = scored_frame(frame, **columns), np.random.default_rng(0), 0, 0
    for _ in range(runs):
        dates = {columns["date"]: random.permutation(scored.dataset.table.frame[columns["date"]])}
        table = Table(name, scored.dataset.table.frame.assign(**dates))
        steady = replace(scored, dataset=replace(scored.dataset, table=table))
        turned += bool(turns_in(Analysis(steady), None, "month"))
        halves, is_ours = (Analysis(scored), Analysis(scored)), random.random(len(frame)) < 0.5
        for half, rows in zip(halves, (is_ours, ~is_ours), strict=True):
            vars(half)["measured"] = half.measured & rows
        marked += any(each.verdict != "unclear" for each in compare(*halves, ("a", "b")).differences)
    print(f"{name:10} any turn {turned / runs:.0%} | any difference {marked / runs:.0%}")


if __name__ == "__main__":
    corpora = arguments(__doc__).parse_args().corpora
    fix_first()
    since_when()
    shuffled("games", pd.read_csv(corpora / "rated/games.csv"), date="Date", group="AppID")
    shuffled("hotel", pd.read_csv(corpora / "rated/hotel.csv"), date="publish_date", group="room_type")
