"""Time and memory of whole processes: training beside the peers, and how both grow. Linux only."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import corpora, peers
from lrcore.corpus.reviews import Reviews
from lrcore.sentiment.starter import starter_model

# A child's peak memory starts from its parent's, so a small process stands between us and each command.
_PEAK_OF = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(name: str, *arguments: str | Path) -> float:
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", _PEAK_OF, sys.executable, "-m", *arguments])
    seconds = time.perf_counter() - start
    print(f"{name:44} {seconds:7.1f} s {int(peak) * 1024 / 1e9:6.2f} GB", flush=True)
    return seconds


def recombined(reviews: Reviews, count: int) -> Iterator[tuple[int, str]]:
    """Distinct reviews of about the usual length, each joining halves of two real ones of one class."""
    random, seen = np.random.default_rng(0), set()
    clauses = [re.split("(?<=[，。！])", text) for text in reviews.texts]
    rows = [np.flatnonzero(reviews.labels == label) for label in (0, 1)]
    while len(seen) < count:
        label = len(seen) % 2
        one, other = (clauses[row] for row in rows[label][random.integers(len(rows[label]), size=2)])
        text = "".join(one[: (len(one) + 1) // 2] + other[len(other) // 2 :])
        if len(one) > 1 and text not in seen:
            seen.add(text)
            yield label, text


def main() -> None:
    folder = corpora.arguments(__doc__).parse_args().corpora
    starter_model()
    print(f"{os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        model, file = Path(scratch, "model"), folder / "uer_shopping" / "train.tsv"
        usual = run("logitlab train", "lrcore", "train", file, "-o", model)
        whole = run("logitlab train --holdout 0", "lrcore", "train", file, "-o", model, "--holdout", "0")
        for peer in peers.TRAINED:
            seconds = run(peer, "benchmarks.peers", peer, file)
            print(
                f"  Logit Lab is {seconds / usual:.1f} times as fast ({seconds / whole:.1f} with --holdout 0)"
            )

        real = corpora.table(folder / "online_shopping_10_cats.zip")
        frame, big = (
            pd.DataFrame(recombined(real, 1_000_000), columns=["label", "review"]),
            Path(scratch, "big.csv"),
        )
        times = []
        for rows in (50_000, 500_000):
            frame[:rows].to_csv(big, index=False)
            times.append(run(f"train on {rows:,}", "lrcore", "train", big, "-o", model))
        print(f"  ten times the rows take {times[1] / times[0]:.1f} times as long")
        frame.to_csv(big, index=False)
        name = f"score 1,000,000 ({big.stat().st_size / 1e6:.0f} MB)"
        scoring = ("lrcore", "score", big, "-o", Path(scratch, "out.csv"), "--model", model)
        run(f"{name} --no-reasons", *scoring, "--no-reasons")
        run(name, *scoring)


if __name__ == "__main__":
    main()
