"""Accuracy and calibration on test files, and rows scored a second, beside the peers."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks import corpora, peers
from lrcore.corpus.reviews import Reviews
from lrcore.evaluation.curves import calibration
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.training import train
from lrcore.text.folding import fingerprints

SNOWNLP_SAMPLE = 2000  # It scores about a hundred rows a second.


def ours(settings: Settings) -> Callable[[Reviews], peers.Scorer]:
    def fit(reviews: Reviews) -> peers.Scorer:
        model = train(reviews, settings).model
        return lambda texts: model.guesses(texts)[:, 1]

    return fit


def report(name: str, scorer: peers.Scorer, test: Reviews, seen: Reviews | None = None) -> float:
    """Prints a line, and returns rows a second."""
    if scorer is peers.snow_nlp:
        test = test.take(np.random.default_rng(0).permutation(len(test))[:SNOWNLP_SAMPLE])
    scorer(test.texts[:10])
    start = time.perf_counter()
    p = scorer(test.texts)
    speed, right = len(test) / (time.perf_counter() - start), (p >= 0.5) == test.labels
    line = f"  {name:28} {right.mean():.2%} of {len(test):6,}  ECE {calibration(test.labels, p).error:.3f}"
    if seen:
        unseen = ~np.isin(fingerprints(test.texts), fingerprints(seen.texts))
        line += f"  unseen {right[unseen].mean():.2%} of {unseen.sum():,}  {speed:8,.0f} rows/s"
    print(line, flush=True)
    return speed


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument("--phrases", type=Path, help="a CSV of short reviews: review, label")
    options = parser.parse_args()
    contenders = {
        "Logit Lab": ours(Settings()),
        "Logit Lab, --holdout 0": ours(Settings(holdout=0)),
        "Logit Lab, classic": ours(Settings("classic")),
        **peers.TRAINED,
        "SnowNLP": lambda _: peers.snow_nlp,
    }
    for name in ("uer_shopping", "chnsenticorp"):
        print(name)
        learn, test = (corpora.split(options.corpora / name / f"{part}.tsv") for part in ("train", "test"))
        speeds = {each: report(each, fit(learn), test, learn) for each, fit in contenders.items()}
        for peer in (*peers.TRAINED, "SnowNLP"):
            print(f"  scoring is {speeds['Logit Lab'] / speeds[peer]:.1f} times as fast as {peer}")

    tests = {
        "five categories": corpora.table(
            options.corpora / "online_shopping_10_cats.zip", corpora.UNSEEN_CATEGORIES
        ),
        "waimai_10k": corpora.table(options.corpora / "waimai_10k.csv"),
    } | ({"phrases": corpora.table(options.phrases)} if options.phrases else {})
    for name, test in tests.items():
        print(name)
        report("starter model", lambda texts: starter_model().guesses(texts)[:, 1], test)
        report("SnowNLP", peers.snow_nlp, test)


if __name__ == "__main__":
    main()
