"""How well subjects and complaints are found, and how quickly.

The word lists and the tone model were improved on the even rows of the shops' corpora, and on one half of
every corpus, chosen by a hash of the text. Only rows that are in neither are reported.
"""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import jieba
import numpy as np
import pandas as pd

from benchmarks import corpora
from lrcore.reviews.subjects.builtin import SUBJECTS
from lrcore.reviews.subjects.edits import Edits
from lrcore.reviews.subjects.judging import judge_clauses
from lrcore.reviews.subjects.mentions import mentions
from lrcore.reviews.subjects.tone import COMPLAINT, train_tone_model
from lrcore.sentiment.starter import starter_model
from lrcore.text.folding import fingerprints

COSMETICS_SUBJECTS = ("delivery", "packaging", "price", "service", "smell", "authenticity", "freshness")
KINDS = {"phones": "手机", "fruit": "水果", "clothes": "衣服", "hotels": "酒店", "takeaway": "外卖"}
# Model-labelled, before the results were seen. `row` counts from 0 in the kind's corpus.
LABELS = Path(__file__).with_name("subjects_labels.csv")
LONG = 100  # characters; longer reviews are reported apart


def is_tuned_on(texts: Sequence[str]) -> np.ndarray:
    return fingerprints(texts) % 2 == 0


def untouched(table: pd.DataFrame) -> pd.DataFrame:
    """Of a corpus with a `review` column, the rows that were used for no choice."""
    return table[(table.index % 2 == 1) & ~is_tuned_on(table["review"].tolist())]


def scores(true: np.ndarray, found: np.ndarray) -> str:
    right = (true & found).sum()
    precision, recall, f1 = right / found.sum(), right / true.sum(), 2 * right / (true.sum() + found.sum())
    return f"precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.3f} of {true.sum()}"


def labelled(cells: pd.Series, subjects: Sequence[str]) -> np.ndarray:
    return np.array([[subject in cell.split("; ") for subject in subjects] for cell in cells])


def marked(found: pd.DataFrame, rows: Sequence[int], subjects: Sequence[str]) -> np.ndarray:
    return np.array([np.isin(rows, found.loc[found["subject"] == subject, "row"]) for subject in subjects]).T


def read(texts: list[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """All mentions, and the complaints among them."""
    found = mentions(judge_clauses(texts), texts)
    return found, found[found["tone"] == COMPLAINT]


def cosmetics(folder: Path) -> None:
    table = pd.read_csv(folder / "cosmetics_subjects.csv", na_filter=False).pipe(untouched)
    texts, rows = table["review"].tolist(), range(len(table))
    found, complaints = read(texts)
    print(f"cosmetics, {len(table)} reviews")
    for name, column, ours in (
        ("mentions", "subjects", found),
        ("by subject", "complaints_about", complaints),
    ):
        true = labelled(table[column], COSMETICS_SUBJECTS)
        print(f"  {name:14}", scores(true, marked(ours, rows, COSMETICS_SUBJECTS)))
    complains = (table["complaint"] == "yes").to_numpy()
    print("  any complaint ", scores(complains, np.isin(rows, complaints["row"])))
    print("  starter alone ", scores(complains, starter_model().probabilities(texts)[:, 0] > 0.5))


def complaints_alone(folder: Path) -> None:
    """These two were split by the hash alone."""
    for name in ("makeup", "restaurant"):
        table = pd.read_csv(folder / f"{name}_complaints.csv", na_filter=False)
        table = table[~is_tuned_on(table["review"].tolist())]
        _, complaints = read(table["review"].tolist())
        found = np.isin(range(len(table)), complaints["row"])
        print(f"{name}, {len(table)} reviews:", scores((table["complaints"] != "").to_numpy(), found))


def other_kinds(folder: Path, quotes: int) -> None:
    shops = pd.read_csv(folder / "online_shopping_10_cats.zip")
    reviews = pd.concat([shops, pd.read_csv(folder / "waimai_10k.csv").assign(cat="外卖")]).dropna()
    tables, long_tables = [], []
    for kind, labels in pd.read_csv(LABELS, na_filter=False).groupby("kind"):
        # The whole kind is read, as a shop's file would be: it settles words such as 味道.
        shop = untouched(reviews[reviews["cat"] == KINDS[kind]])
        labels = labels[labels["row"].isin(shop.index)]
        texts, rows = shop["review"].tolist(), shop.index.get_indexer(labels["row"])
        _, complaints = read(texts)
        happy = (shop["label"] == 1).to_numpy()
        true, found = labelled(labels["complaints_about"], SUBJECTS), marked(complaints, rows, SUBJECTS)
        complains, flagged = (labels["complaints_about"] != "").to_numpy(), np.isin(rows, complaints["row"])
        is_long = (shop["review"].str.len() > LONG).to_numpy()[rows]
        for group, chosen in ((tables, ~is_long), (long_tables, is_long)):
            group.append([each[chosen] for each in (true, found, complains, flagged, happy[rows])])
        report(kind, *tables[-1])
        hidden = (
            complaints[happy[complaints["row"]]].sort_values("strength").drop_duplicates("row", keep="last")
        )
        for quote in hidden.sample(quotes, random_state=1).itertuples():
            print(f"    {texts[quote.row][quote.start : quote.stop]} ({quote.subject})")
    for name, group in (("all five", tables), ("long ones", long_tables)):
        report(name, *map(np.concatenate, zip(*group, strict=True)))


def report(
    name: str,
    true: np.ndarray,
    found: np.ndarray,
    complains: np.ndarray,
    flagged: np.ndarray,
    happy: np.ndarray,
) -> None:
    print(f"{name}, {len(true)} reviews")
    print("  by subject    ", scores(true, found))
    print("  any complaint ", scores(complains, flagged))
    print("  in happy ones ", scores(complains[happy], flagged[happy]))


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def speed(folder: Path) -> None:
    texts = corpora.table(folder / "online_shopping_10_cats.zip").texts
    judge_clauses(texts[:10])
    jieba.setLogLevel("ERROR")
    jieba.initialize()
    ours = seconds(partial(judge_clauses, texts))
    theirs = 10 * seconds(lambda: [jieba.lcut(text) for text in texts[::10]])
    print(f"training the tone model: {seconds(train_tone_model):.1f} s of processor time")
    print(f"{len(texts):,} reviews: {ours:.1f} s, {ours / theirs:.2f} times jieba's {theirs:.0f} s")

    many = (texts * 2)[:100_000]
    tracemalloc.start()
    clauses = judge_clauses(many)
    peak, result = tracemalloc.get_traced_memory()[1], clauses.memory_usage().sum()
    tracemalloc.stop()
    print(f"{len(many):,} reviews: {result / 1e6:.0f} MB of results, {peak / 1e6:.0f} MB at the peak")
    for name, edits in (
        ("merging", Edits().merge("damage", "packaging")),
        ("adding", Edits().add("杯盖", "杯盖 盖子")),
    ):
        print(f"  after {name} a subject: {seconds(partial(mentions, clauses, many, edits)):.2f} s")


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument(
        "--quotes", type=int, default=0, help="print this many hidden complaints of each kind"
    )
    options = parser.parse_args()
    complaints_alone(options.corpora)
    cosmetics(options.corpora)
    other_kinds(options.corpora, options.quotes)
    speed(options.corpora)


if __name__ == "__main__":
    main()
