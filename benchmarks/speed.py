"""Time and memory of whole processes that train: beside the peers, and as files grow. Linux only."""

import compileall
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import lrcore
from benchmarks import corpora, peers
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.starter import starter_model

# A child's peak memory starts from its parent's, so a small process stands between us and each command.
_USAGE_OF = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float


def run(name: str, *arguments: str | Path) -> Cost:
    start = time.perf_counter()
    usage = subprocess.check_output([sys.executable, "-c", _USAGE_OF, sys.executable, "-m", *arguments])
    seconds, (processor, peak) = time.perf_counter() - start, map(float, usage.split())
    print(
        f"{name:36} {seconds:6.1f} s, {processor:6.1f} s of processor, {peak * 1024 / 1e9:.2f} GB", flush=True
    )
    return Cost(seconds, processor)


def compile_package() -> None:
    """An installed package has its bytecode, as the peers do. A checkout may not."""
    compileall.compile_dir(Path(lrcore.__file__).parent, quiet=1)


def training(file: Path, scratch: Path) -> tuple[str | Path, ...]:
    return "lrcore", "train", file, "--label", "label", "-o", scratch / "model", "--lang", "en"


def beside_peers(folder: Path, scratch: Path, names: list[str]) -> None:
    file = folder / "uer_shopping" / "train.tsv"
    for peer in names:
        # In turns, as a computer's speed drifts.
        laps = [
            (run("logitlab train", *training(file, scratch)), run(peer, "benchmarks.peers", peer, file))
            for _ in range(5 if peer == "scikit-learn" else 1)
        ]
        ratios = [theirs.seconds / ours.seconds for ours, theirs in laps]
        print(f"  {statistics.median(ratios):.1f} times as long, from {min(ratios):.1f} to {max(ratios):.1f}")


def many_classes(folder: Path, scratch: Path) -> None:
    """The same 5,000 reviews in two classes, and in fifty: ten categories by five lengths."""
    frame = pd.read_csv(folder / "online_shopping_10_cats.zip").dropna().drop_duplicates("review")
    frame, file = frame.groupby("cat").sample(500, random_state=0), scratch / "classes.csv"
    length = (frame["review"].str.len().groupby(frame["cat"]).rank(method="first").astype(int) - 1) // 100
    costs = []
    for labels in (frame["label"], frame["cat"] + length.astype(str)):
        frame[["review"]].assign(label=labels).to_csv(file, index=False)
        costs.append(run(f"5,000 reviews in {labels.nunique()} classes", *training(file, scratch)))
    print(f"  {costs[1].processor_seconds / costs[0].processor_seconds:.1f} times the processor time")

    with subprocess.Popen([sys.executable, "-m", *training(file, scratch)], stderr=subprocess.PIPE) as child:
        next(line for line in child.stderr if re.search(rb"fit [1-9]", line))
        start = time.perf_counter()
        child.send_signal(signal.SIGINT)
        child.communicate()
    print(f"  Ctrl+C ends it in {time.perf_counter() - start:.1f} s")


def large_files(folder: Path, scratch: Path) -> None:
    real, file = corpora.table(folder / "online_shopping_10_cats.zip"), scratch / "large.csv"
    frame, costs = pd.DataFrame(recombined(real, 500_000), columns=["label", "review"]), []
    for rows in (50_000, 500_000):
        frame[:rows].to_csv(file, index=False)
        costs.append(run(f"{rows:,} reviews", *training(file, scratch)))
    print(f"  ten times the rows take {costs[1].seconds / costs[0].seconds:.1f} times as long")


def a_million_scored(folder: Path, scratch: Path) -> None:
    real, file = corpora.table(folder / "online_shopping_10_cats.zip"), scratch / "million.csv"
    pd.DataFrame(recombined(real, 1_000_000), columns=["label", "review"]).to_csv(file, index=False)
    scoring = ("lrcore", "score", file, "-o", scratch / "out.csv")
    run(f"score 1,000,000 ({file.stat().st_size / 1e6:.0f} MB)", *scoring)
    run("the same with --no-reasons", *scoring, "--no-reasons")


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
    parser = corpora.arguments(__doc__)
    parts = {"classes": many_classes, "large": large_files, "million": a_million_scored}
    parser.add_argument(
        "--peers", nargs="*", choices=peers.TRAINED, default=peers.TRAINED, help="default: all"
    )
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts, help="default: all")
    options = parser.parse_args()
    compile_package()
    starter_model()
    print(f"{os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        if options.peers:
            beside_peers(options.corpora, Path(scratch), options.peers)
        for part in options.parts:
            parts[part](options.corpora, Path(scratch))


if __name__ == "__main__":
    main()
