"""The starter model and the verdict "no opinion", on real reviews and on model-written sentences.

Every choice was made on the development part. Only the report part is published.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit

from benchmarks import corpora, peers
from benchmarks.exports import LEARNED_KINDS, unseen_exports
from lrcore.evaluation.curves import calibration
from lrcore.evaluation.metrics import proportion
from lrcore.sentiment.builtin import lukewarm_phrases, no_opinion_phrases, starter_phrases
from lrcore.sentiment.model import Model
from lrcore.sentiment.opinion import no_opinion
from lrcore.sentiment.reviews import NO_OPINION, POSITIVE, Reviews
from lrcore.sentiment.starter import starter_model
from lrcore.text.folding import fingerprints

SENTENCES = Path(__file__).with_name("starter_sentences.csv")
SNOWNLP_SAMPLE = 300  # It scores about a hundred rows a second.
NEAR_COPY = 0.5  # of the pairs of neighbouring characters in either text, the share that is in both


def rate(hits: NDArray[np.bool_]) -> str:
    estimate = proportion(int(hits.sum()), len(hits))
    return f"{estimate.value:6.1%} of {len(hits):6,} ({estimate.low:.1%} to {estimate.high:.1%})"


def report(name: str, reviews: Reviews, starter: Model, with_peer: bool) -> None:
    p = starter.guesses(reviews.texts)[:, 1]
    right = (p >= 0.5) == reviews.labels
    # The starter assumes as many complaints as praise. Shares are estimated after a shift like this one.
    error = calibration(reviews.labels, expit(logit(p) + logit(reviews.labels.mean()))).error
    peer = ""
    if with_peer:
        some = reviews.take(np.random.default_rng(0).permutation(len(reviews))[:SNOWNLP_SAMPLE])
        peer = f"{((peers.snow_nlp(some.texts) >= 0.5) == some.labels).mean():.0%}"
    print(
        f"| {name} | {len(reviews):,} | {right.mean():.1%} | {right[reviews.labels == 0].mean():.0%}"
        f" | {error:.3f} | {no_opinion(reviews.texts).mean():.1%} | {peer} |",
        flush=True,
    )


def near_copies(texts: Sequence[str]) -> NDArray[np.bool_]:
    """Which sentences are much like a phrase that was learned: one model wrote both."""

    def pairs(text: str) -> set[tuple[str, str]]:
        return set(pairwise(["", *filter(str.isalnum, text), ""]))

    learned = [pairs(text) for text in (*starter_phrases().texts, *no_opinion_phrases(), *lukewarm_phrases())]
    return np.array(
        [any(len(own & each) >= NEAR_COPY * len(own | each) for each in learned) for own in map(pairs, texts)]
    )


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument("--part", choices=("development", "report"), default="report")
    options = parser.parse_args()
    reporting = options.part == "report"
    print("| Kind | Rows | Right | Complaints found | ECE | No opinion | SnowNLP is right |")
    for kind, reviews, starter in unseen_exports(options.corpora):
        in_part = (fingerprints(reviews.texts) % corpora.ONE_DEVELOPMENT_ROW_IN > 0) == reporting
        # Two classes cannot be right about three stars.
        reviews = reviews.take(np.flatnonzero(in_part & (reviews.labels != 1)))
        with_peer = reporting and kind not in LEARNED_KINDS  # SnowNLP has learned those.
        report(kind, Reviews(reviews.texts, reviews.labels // 2), starter, with_peer)

    sentences = pd.read_csv(SENTENCES).query("part == @options.part")
    sentences = sentences[~near_copies(sentences["text"].tolist())]
    plain, opinions = (sentences[(sentences["verdict"] == NO_OPINION) == side] for side in (True, False))
    indirect = Reviews(opinions["text"].tolist(), (opinions["verdict"] == POSITIVE).to_numpy(int))
    report("indirect wording", indirect, starter_model(), reporting)
    right = (starter_model().guesses(indirect.texts)[:, 1] >= 0.5) == indirect.labels
    for kind in opinions["kind"].unique():
        print(f"  right, {kind:14} {rate(right[opinions['kind'] == kind])}")
    print(f"without an opinion\n  found                 {rate(no_opinion(plain['text'].tolist()))}")


if __name__ == "__main__":
    main()
