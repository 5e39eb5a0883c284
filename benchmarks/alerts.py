"""How many urgent reviews are found, how many alerts are false, and what the search costs.

Only reviews with an odd fingerprint are measured. Neither they nor `alerts_sentences.csv` chose a wording.
"""

import time
from pathlib import Path

import jieba
import numpy as np
import pandas as pd

from benchmarks import corpora
from benchmarks.exports import exports
from lrcore.reviews.alerts.cues import REWARD, find_alerts
from lrcore.text.folding import fingerprints

HERE = Path(__file__).parent
READ_KINDS = ("takeaway", "shampoo", "fruit", "hotels", "water heaters", "milk", "tablets")
# The first 8,050 led to changes in the wordings. Whoever tunes on these must label the next ones.
READ, LONGEST_READ = slice(8050, 10_291), 80
HAPPY = 2


def measured_half(folder: Path) -> pd.DataFrame:
    kinds = exports(folder).items()
    frame = pd.concat(
        pd.DataFrame({"kind": k, "text": each.texts, "label": each.labels}) for k, each in kinds
    )
    frame = frame.assign(fingerprint=fingerprints(frame["text"].tolist())).drop_duplicates("fingerprint")
    return frame[frame["fingerprint"] % 2 == 1].sort_values("fingerprint", ignore_index=True)


def read_sample(reviews: pd.DataFrame) -> pd.DataFrame:
    """The bad reviews that were read in full, without sight of the alerts."""
    is_short = reviews["text"].str.len() <= LONGEST_READ
    return reviews[(reviews["label"] == 0) & reviews["kind"].isin(READ_KINDS) & is_short].iloc[READ]


def alerts_of(texts: pd.Series) -> np.ndarray:
    found, kinds = find_alerts(texts.tolist()), np.full(len(texts), "", object)
    found = found[found["kind"] != REWARD]
    kinds[found["row"]] = found["kind"]
    return kinds


def compare(name: str, true: np.ndarray, found: np.ndarray) -> None:
    urgent, raised = true != "", found != ""
    print(
        f"{name}: {(urgent & raised).sum()} of {urgent.sum()} found, {(urgent & (true == found)).sum()} under"
        f" the right kind; {(raised & ~urgent).sum()} of the other {(~urgent).sum()} raised an alert"
    )


def main() -> None:
    reviews = measured_half(corpora.arguments(__doc__).parse_args().corpora)
    labels = pd.read_csv(
        HERE / "alerts_labels.csv", dtype={"fingerprint": np.uint64}, index_col="fingerprint"
    )
    sample = read_sample(reviews)
    true = sample["fingerprint"].map(labels["alert"]).fillna("").to_numpy()
    compare("Real bad reviews", true, alerts_of(sample["text"]))
    written = pd.read_csv(HERE / "alerts_sentences.csv", keep_default_na=False)
    compare("Written sentences", written["alert"].to_numpy(), alerts_of(written["review"]))

    happy = reviews[reviews["label"] == HAPPY]
    raised = pd.Series(alerts_of(happy["text"]) != "").groupby(happy["kind"].to_numpy()).agg(["sum", "size"])
    print(f"Good reviews: {raised['sum'].sum()} of {len(happy)} raised an alert, true ones included")
    print(raised.T.to_string())

    texts, seconds = reviews["text"].tolist(), []
    jieba.initialize()
    for work in (lambda: find_alerts(texts), lambda: [jieba.lcut(text) for text in texts]):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    print(f"The search takes {seconds[0] / seconds[1]:.2f} of the time that jieba needs to cut the reviews")


if __name__ == "__main__":
    main()
