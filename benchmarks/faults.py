"""How often a fault's list is right, and how many of the reviews that complain get a named fault.

The labels in faults_labels.csv are model-labelled. `--draw` prints the samples that were read for them.
"""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks import corpora
from benchmarks.exports import exports
from benchmarks.subjects import LONG, read, untouched
from lrcore.text.folding import fingerprints

KINDS = ("tablets", "water heaters", "fruit", "clothes", "shampoo", "hotels", "takeaway", "games")
# With a fault, `holds` says whether the review states it. Without one, whether the review complains at all.
LABELS = Path(__file__).with_name("faults_labels.csv")
ENTRIES, REVIEWS = 40, 40  # drawn from each kind


def kinds(folder: Path) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame]]:
    """Each kind's untouched reviews, and an entry for each review and fault, as in the product's lists."""
    tables = {
        kind: pd.DataFrame({"review": each.texts}) for kind, each in exports(folder).items() if kind in KINDS
    }
    tables |= {name: pd.read_csv(folder / f"{name}_complaints.csv") for name in ("makeup", "restaurant")}
    for kind, table in tables.items():
        texts = untouched(table)["review"].tolist()
        reviews = pd.DataFrame(
            {"review": texts, "fingerprint": [f"{each:016x}" for each in fingerprints(texts)]}
        )
        found = read(texts)[1].dropna().sort_values("strength", ascending=False, kind="stable")
        entries = (
            found.join(reviews, on="row").astype({"fault": str}).drop_duplicates(["fingerprint", "fault"])
        )
        yield kind, reviews.drop_duplicates("fingerprint"), entries


def draw(folder: Path) -> None:
    for kind, reviews, entries in kinds(folder):
        for each in entries.sample(min(ENTRIES, len(entries)), random_state=0).itertuples():
            print(kind, each.fingerprint, each.fault, repr(each.review[each.start : each.stop]), sep="\t")
        for each in reviews.sample(REVIEWS, random_state=0).itertuples():
            print(kind, each.fingerprint, "", repr(each.review), sep="\t")


def measure(folder: Path) -> None:
    labels, parts = pd.read_csv(LABELS, dtype={"fingerprint": str}, na_filter=False), []
    for kind, reviews, entries in kinds(folder):
        own = labels[labels["kind"] == kind].merge(reviews, on="fingerprint")
        listed = own.merge(entries[["fingerprint", "fault"]])
        complaining = own[(own["fault"] == "") & (own["holds"] == 1)]
        named = complaining["fingerprint"].isin(entries["fingerprint"])
        parts += [
            listed.assign(right=listed["holds"], entries=1),
            complaining.assign(named=named * 1, complaining=1),
        ]
    rows, counted = pd.concat(parts), ["right", "entries", "named", "complaining"]
    table = rows.groupby("kind", sort=False)[counted].sum()
    table.loc["all"] = table.sum()
    table.loc["long ones"] = rows.loc[rows["review"].str.len() > LONG, counted].sum()
    shares = {"right %": table["right"] / table["entries"], "named %": table["named"] / table["complaining"]}
    print(table.join(100 * pd.DataFrame(shares)).round().astype(int).to_string())


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument("--draw", action="store_true", help="print the samples to label")
    options = parser.parse_args()
    (draw if options.draw else measure)(options.corpora)


if __name__ == "__main__":
    main()
