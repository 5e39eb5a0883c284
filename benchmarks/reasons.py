"""`logitlab score` with reasons and subjects, beside a process that only cuts the same reviews with jieba."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks import corpora

JIEBA_ALONE = """
import csv, sys, jieba
with open(sys.argv[1], encoding="utf-8", newline="") as file:
    for row in csv.DictReader(file):
        jieba.lcut(row["review"])
"""


def seconds(*arguments: str | Path) -> tuple[float, float]:
    """On the clock, and of processor time."""
    start, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - used


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument("--laps", type=int, default=3)
    options = parser.parse_args()
    reviews = pd.read_csv(options.corpora / "online_shopping_10_cats.zip")
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "reviews.csv"

        def lap() -> tuple[float, ...]:
            ours = seconds("-m", "lrcore", "score", file, "-o", file.with_name("scored.csv"))
            return *ours, *seconds("-c", JIEBA_ALONE, file)

        reviews.sample(100, random_state=0).to_csv(file, index=False)
        lap()  # Fills both sides' caches.
        reviews.to_csv(file, index=False)
        laps = [lap() for _ in range(options.laps)]
    clock, processor, their_clock, their_processor = map(statistics.median, zip(*laps, strict=True))
    print(f"{len(reviews):,} reviews")
    for name, ours, theirs in (("clock", clock, their_clock), ("processor", processor, their_processor)):
        print(f"{name:10} score {ours:.1f} s, jieba alone {theirs:.1f} s: {ours / theirs:.2f} times")


if __name__ == "__main__":
    main()
