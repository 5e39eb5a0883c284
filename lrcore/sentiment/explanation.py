"""A score shared out among the words of its text. The shares and the intercept add up to it exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.model import Model
from lrcore.sentiment.rule import NO_VERDICT
from lrcore.sentiment.scorer import Scorer
from lrcore.sentiment.terms import Recipe
from lrcore.text.folding import batches
from lrcore.text.negation import joined_to_negators
from lrcore.text.units import EDGE, MARK, Units, joined, mix, split
from lrcore.text.words import QuickSegmenter

# A term is shared among its characters; punctuation gets a share only of terms that hold nothing else.
_MARK_CLAIM = 1e-9
_BATCH_CHARACTERS = 100_000


@dataclass(frozen=True, eq=False)
class SegmentedTexts:
    """Texts cut into jieba words, each negator joined to the word that it negates."""

    texts: Sequence[str]
    words: Units

    @classmethod
    def of(cls, texts: Sequence[str], recipe: Recipe) -> "SegmentedTexts":
        units = split(texts)
        segmenter = recipe.segmenter if recipe.is_classic or recipe.user_words else QuickSegmenter()
        return cls(texts, units.grouped(joined_to_negators(units, segmenter.openings(texts, units))))

    @cached_property
    def whole(self) -> str:
        return joined(self.texts)

    def written(self, places: NDArray[np.intp]) -> list[str]:
        spans = zip(self.words.starts[places].tolist(), self.words.stops[places].tolist(), strict=True)
        return [self.whole[start:stop] for start, stop in spans]

    def pushes(self, scorer: Scorer, towards: NDArray[np.intp] | int) -> NDArray[np.float64]:
        """Each word's part of its text's score for a class. With two classes, always the second's."""
        terms = scorer.vocabulary.recipe.terms(self.texts)
        units, columns = terms.units, scorer.vocabulary.columns(terms)
        counts = scorer.vocabulary.count(terms, columns)
        size, first = np.nonzero((columns >= 0) & (units.rows < len(self.texts)))
        rows, column = units.rows[first], columns[size, first]
        score = np.broadcast_to(towards if len(scorer.intercepts) > 1 else 0, len(self.texts))[rows]
        parts = scorer.contributions(counts, rows, column, score)
        if not scorer.vocabulary.recipe.is_classic:
            # A term counts once however often it occurs, so its occurrences share that once.
            same = pd.factorize(rows << 32 | column)[0]
            parts /= np.bincount(same)[same]

        claim = np.select([units.kinds == EDGE, units.kinds == MARK], [0, _MARK_CLAIM], 1)
        reach = np.arange(len(columns))[:, None]
        members = first + np.minimum(reach, size)
        claims = claim[members] * (reach <= size)
        word_of = np.searchsorted(self.words.starts, units.starts, side="right") - 1
        shares = parts * claims / np.maximum(claims.sum(axis=0), _MARK_CLAIM)
        return np.bincount(word_of[members].ravel(), shares.ravel(), len(self.words)).astype(float)


@dataclass(frozen=True)
class Piece:
    text: str
    push: float


@dataclass(frozen=True)
class Explanation:
    """`pieces` spell the text as written. Their pushes plus `intercept` are the score of `towards`."""

    pieces: tuple[Piece, ...]
    intercept: float
    score: float
    towards: int
    probabilities: tuple[float, ...]
    verdict: int
    doubtful: bool


def explain(model: Model, text: str) -> Explanation | None:
    """None if the text holds no word that the model knows."""
    scores, known = model.scorer.scores([text])
    if not known[0]:
        return None
    p = model.rule.probabilities(scores)
    verdict = int(model.rule.predictions(p)[0])
    towards, column = (1, 0) if len(model.classes) == 2 else (verdict, verdict)
    segmented = SegmentedTexts.of([text], model.scorer.vocabulary.recipe)
    pushes, words = segmented.pushes(model.scorer, towards), segmented.words
    pieces = []
    for place in range(1, len(words)):
        start, stop = words.starts[place], words.stops[place]
        pieces.append(Piece(segmented.whole[words.stops[place - 1] : start], 0.0))
        if words.kinds[place] != EDGE:
            pieces.append(Piece(segmented.whole[start:stop], float(pushes[place])))
    return Explanation(
        pieces=tuple(piece for piece in pieces if piece.text),
        intercept=float(model.scorer.intercepts[column]),
        score=float(scores[0, column]),
        towards=towards,
        probabilities=tuple(p[0].tolist()),
        verdict=verdict,
        doubtful=bool(model.rule.doubtful(p)[0]),
    )


def reasons(
    model: Model, texts: Sequence[str], verdicts: NDArray[np.intp], progress: Progress = no_progress
) -> pd.Series:
    """For each text, the three words that did most for its verdict, as `不满意 (-1.20); 太慢 (-0.85)`."""
    # Kept in pandas' packed strings, a million reasons take a third of the memory.
    found, done = [pd.Series([], dtype="str")], 0
    for batch in batches(texts, _BATCH_CHARACTERS):
        progress(done / len(texts), Message("scoring.explaining"))
        found.append(pd.Series(_reasons(model, batch, verdicts[done : done + len(batch)]), dtype="str"))
        done += len(batch)
    return pd.concat(found, ignore_index=True)


def _reasons(model: Model, texts: Sequence[str], verdicts: NDArray[np.intp], count: int = 3) -> list[str]:
    segmented = SegmentedTexts.of(texts, model.scorer.vocabulary.recipe)
    places = np.flatnonzero(segmented.words.is_content)
    rows = segmented.words.rows[places]
    frame = pd.DataFrame(
        {"place": places, "row": rows, "push": segmented.pushes(model.scorer, verdicts)[places]}
    )
    same_word = mix(segmented.words.ids[places]) + rows.astype(np.uint64)
    words = frame.groupby(same_word, sort=False).agg({"place": "first", "row": "first", "push": "sum"})
    verdict = verdicts[words["row"]]
    words["help"] = words["push"] * (2 * verdict - 1 if len(model.classes) == 2 else 1)
    helpful = words[(words["help"] >= 0.005) & (verdict != NO_VERDICT)]
    best = helpful.sort_values("help", ascending=False, kind="stable").groupby("row").head(count)
    listed: list[list[str]] = [[] for _ in texts]
    for row, word, push in zip(
        best["row"], segmented.written(best["place"].to_numpy()), best["push"], strict=True
    ):
        listed[row].append(f"{word} ({push:+.2f})")
    return ["; ".join(each) for each in listed]
