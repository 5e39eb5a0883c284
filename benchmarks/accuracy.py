"""Accuracy and calibration on test files, and rows scored a second, beside the peers."""

import time
from collections.abc import Callable, Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from benchmarks import corpora, peers
from lrcore.evaluation.curves import calibration
from lrcore.sentiment.builtin import builtin_reviews
from lrcore.sentiment.learning import learn
from lrcore.sentiment.model import Model
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import train_starter
from lrcore.sentiment.training import needs_another_starter
from lrcore.text.folding import fingerprints

SNOWNLP_SAMPLE = 2000  # It scores about a hundred rows a second.
STUDIED_CATEGORIES = ["平板", "手机", "水果", "洗发水", "衣服"]


def unseen_starter(training: Reviews, test: Reviews) -> Model:
    """The starter that `train` would build on, had it never learned any part of a test review."""
    without = [*test.texts, *corpora.overlapping(builtin_reviews().texts, test.texts)]
    starter = train_starter(without=without)
    if needs_another_starter(starter, training.texts):
        return train_starter(without=[*without, *training.texts])
    return starter


def studied(folder: Path) -> list[str]:
    """The reviews whose mistakes suggested what the starter's phrases should cover. Some are test rows."""
    texts = corpora.table(folder / "online_shopping_10_cats.zip", STUDIED_CATEGORIES).texts
    return list(compress(texts, fingerprints(texts) % corpora.ONE_DEVELOPMENT_ROW_IN == 0))


def ours(settings: Settings, starter: Model | None = None) -> Callable[[Reviews], peers.Scorer]:
    def fit(reviews: Reviews) -> peers.Scorer:
        model = learn(reviews, settings, starter).model
        return lambda texts: model.guesses(texts)[:, 1]

    return fit


def report(name: str, scorer: peers.Scorer, test: Reviews, seen: Sequence[str]) -> float:
    """Prints a line, with the accuracy on the rows not `seen` too, and returns rows a second."""
    if scorer is peers.snow_nlp:
        test = test.take(np.random.default_rng(0).permutation(len(test))[:SNOWNLP_SAMPLE])
    scorer(test.texts[:10])
    start = time.perf_counter()
    p = scorer(test.texts)
    speed, right = len(test) / (time.perf_counter() - start), (p >= 0.5) == test.labels
    unseen = ~np.isin(fingerprints(test.texts), fingerprints(seen))
    print(
        f"  {name:28} {right.mean():.2%} of {len(test):6,}  ECE {calibration(test.labels, p).error:.3f}"
        f"  unseen {right[unseen].mean():.2%} of {unseen.sum():,}  {speed:8,.0f} rows/s",
        flush=True,
    )
    return speed


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument("--peers", nargs="*", choices=peers.ALL, default=peers.ALL, help="default: all")
    options = parser.parse_args()
    for name in corpora.SPLIT:
        print(name)
        training, test = (corpora.split(options.corpora / name / f"{part}.tsv") for part in ("train", "test"))
        seen = [*training.texts, *studied(options.corpora)]
        contenders = {
            "Logit Lab": ours(Settings(), unseen_starter(training, test)),
            "Logit Lab, --no-starter": ours(Settings()),
            "Logit Lab, classic": ours(Settings("classic")),
            **{peer: peers.ALL[peer] for peer in options.peers},
        }
        speeds = {each: report(each, fit(training), test, seen) for each, fit in contenders.items()}
        for peer in options.peers:
            print(f"  scoring is {speeds['Logit Lab'] / speeds[peer]:.1f} times as fast as {peer}")


if __name__ == "__main__":
    main()
