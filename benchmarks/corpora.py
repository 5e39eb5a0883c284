"""The public corpora, from the folder that is named on the command line. docs/benchmarks.md lists them."""

import argparse
import csv
from pathlib import Path

import pandas as pd

from lrcore.corpus.reviews import Reviews

UNSEEN_CATEGORIES = ["平板", "手机", "水果", "洗发水", "衣服"]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path)
    return parser


def split(path: Path) -> Reviews:
    frame = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, na_filter=False)
    labels = frame["label"].to_numpy()
    return Reviews(frame["text_a"].tolist(), 1 - labels if path.parent.name == "uer_shopping" else labels)


def table(path: Path, categories: list[str] | None = None) -> Reviews:
    frame = pd.read_csv(path).dropna()
    if categories:
        frame = frame[frame["cat"].isin(categories)]
    return Reviews(frame["review"].tolist(), frame["label"].to_numpy())
