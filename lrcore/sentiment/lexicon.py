"""The strongest words in a set of reviews, and the reviews that hold a word."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.sentiment.explanation import SegmentedTexts
from lrcore.sentiment.scorer import Scorer
from lrcore.sentiment.splitting import balanced_sample
from lrcore.sentiment.terms import Recipe
from lrcore.text.folding import fold

SAMPLE_CHARACTERS = 300_000
_RAREST = 1 / 400
_FEW = 200


def segmented_sample(
    texts: Sequence[str], labels: NDArray[np.intp], recipe: Recipe, characters: int = SAMPLE_CHARACTERS
) -> SegmentedTexts:
    size = characters * len(texts) // (sum(map(len, texts)) + 1)
    rows = balanced_sample(labels, max(size, 100)).tolist()
    return SegmentedTexts.of([texts[row][:2000] for row in rows], recipe)


def word_table(segmented: SegmentedTexts, scorer: Scorer, towards: int = 1) -> pd.DataFrame:
    """Each `word` that is not rare, with its mean `push` in the `reviews` that hold it; highest first."""
    words = segmented.words
    frame = pd.DataFrame({"id": words.ids, "row": words.rows, "push": segmented.pushes(scorer, towards)})
    table = (
        frame[segmented.is_telling]
        .reset_index(names="place")
        .groupby("id")
        .agg(place=("place", "first"), reviews=("row", "nunique"), push=("push", "sum"))
    )
    table["push"] /= table["reviews"]
    # Among few reviews, hardly any word recurs.
    fewest = 1 if len(segmented.texts) < _FEW else max(2, _RAREST * len(segmented.texts))
    table = table[(table["reviews"] >= fewest) & (table["push"].abs() > 1e-9)]
    table["word"] = segmented.written(table["place"].to_numpy())
    return table.sort_values("push", ascending=False, ignore_index=True)[["word", "push", "reviews"]]


class Concordance:
    """Finds a word whatever its script, width or letter case."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._folded = pd.Series([fold(text) for text in texts], dtype="str")

    def rows_with(self, word: str) -> NDArray[np.intp]:
        folded = fold(word).strip()
        # "bad" is not to be found in "badge".
        before = "(?:^|[^a-z])" if re.match("[a-z]", folded) else ""
        after = "(?:$|[^a-z])" if re.search("[a-z]$", folded) else ""
        return np.flatnonzero(self._folded.str.contains(before + re.escape(folded) + after))
