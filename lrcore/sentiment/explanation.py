"""A score shared out among the words of its text. The shares and the intercept add up to it exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.model import Model
from lrcore.sentiment.rule import NO_VERDICT
from lrcore.sentiment.scorer import Scorer
from lrcore.sentiment.terms import Recipe, Terms, word_keys
from lrcore.text.folding import batches
from lrcore.text.negation import joined_to_negators
from lrcore.text.units import EDGE, MARK, Units, joined, mix, split
from lrcore.text.words import QuickSegmenter
from lrcore.threads import in_threads

# A term is shared among its characters; punctuation gets a share only of terms that hold nothing else.
_MARK_CLAIM = 1e-9
_BATCH_CHARACTERS = 200_000  # Small enough for the processor's cache.
_REASONS = 3
_LEAST_REASON = 0.005  # Less would be shown as 0.00.
_FUNCTION_WORDS = (
    "的 地 得 了 着 过 吗 呢 吧 啊 呀 哦 啦 是 在 和 跟 把 被 给 就 都 也 还 又 很 太 挺 真 非常 比较"
    " 我 你 他 她 它 我们 你们 这 那 这个 那个 个 一个 the a an is was it i this and very"
)


@cache
def _function_words() -> NDArray[np.uint64]:
    return word_keys(_FUNCTION_WORDS.split())


@dataclass(frozen=True, eq=False)
class SegmentedTexts:
    """Texts cut into jieba words, each negator joined to the word that it negates."""

    texts: Sequence[str]
    units: Units
    words: Units

    @classmethod
    def of(cls, texts: Sequence[str], recipe: Recipe) -> "SegmentedTexts":
        units = split(texts)
        segmenter = recipe.segmenter if recipe.is_classic or recipe.user_words else QuickSegmenter()
        return cls(texts, units, units.grouped(joined_to_negators(units, segmenter.openings(texts, units))))

    @cached_property
    def whole(self) -> str:
        return joined(self.texts)

    @property
    def is_telling(self) -> NDArray[np.bool_]:
        """Which words could mean something to a reader when they are shown alone."""
        return self.words.is_content & ~pd.Index(self.words.ids, copy=False).isin(_function_words())

    def written(self, places: NDArray[np.intp]) -> list[str]:
        spans = zip(self.words.starts[places].tolist(), self.words.stops[places].tolist(), strict=True)
        return [self.whole[start:stop] for start, stop in spans]

    def pushes(self, scorer: Scorer, towards: NDArray[np.intp] | int) -> NDArray[np.float64]:
        """Each word's part of its text's score for a class. With two classes, always the second's."""
        terms = scorer.vocabulary.recipe.terms(self.texts, self.units)
        score = np.broadcast_to(towards if len(scorer.intercepts) > 1 else 0, len(self.texts))
        by_unit = _shared_among_units(_term_pushes(scorer, terms, score), terms.units)
        return np.add.reduceat(by_unit, np.searchsorted(terms.units.starts, self.words.starts))


def _term_pushes(scorer: Scorer, terms: Terms, score: NDArray[np.intp]) -> NDArray[np.float64]:
    """What each of `terms.keys` adds to its text's score."""
    columns, width = scorer.vocabulary.columns(terms), 2 * len(scorer.vocabulary.keys)
    columns[:, -1] = -1  # The closing edge belongs to no text.
    known, is_classic = columns >= 0, scorer.vocabulary.recipe.is_classic
    cells, same, times = np.unique(
        (terms.units.rows << 32 | columns)[known], return_inverse=True, return_counts=True
    )
    rows, columns = cells >> 32, cells & 0xFFFFFFFF
    values, bounds = (
        times if is_classic else np.ones(len(cells)),
        rows.searchsorted(np.arange(len(score) + 1)),
    )
    counts = csr_array((values, columns, bounds), shape=(len(score), width))
    # Where a term counts once however often it occurs, its occurrences share that once.
    parts = scorer.contributions(counts, rows, columns, score[rows]) * values / times
    pushes = np.zeros(known.shape)
    pushes[known] = parts[same]
    return pushes


def _shared_among_units(term_pushes: NDArray[np.float64], units: Units) -> NDArray[np.float64]:
    """Row n of `term_pushes` holds the terms of n + 1 units, each at the place of its first."""
    claims = np.select([units.kinds == EDGE, units.kinds == MARK], [0, _MARK_CLAIM], 1)
    claimed, rates, count = np.zeros(len(units)), np.zeros(len(units)), len(units)
    for n, pushes in enumerate(term_pushes[:count]):
        claimed[: count - n] += claims[n:]
        rate = pushes / np.maximum(claimed, _MARK_CLAIM)
        for later in range(n + 1):
            rates[later:] += rate[: count - later]
    return claims * rates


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

    def listed(batch: tuple[Sequence[str], NDArray[np.intp]]) -> pd.Series:
        # Kept in pandas' packed strings, a million reasons take a third of the memory.
        return pd.Series(_reasons(model, *batch), dtype="str")

    groups = list(batches(texts, _BATCH_CHARACTERS))
    own_verdicts = np.split(verdicts, np.cumsum([len(group) for group in groups], dtype=int))
    found, done = [pd.Series([], dtype="str")], 0
    for some in in_threads(listed, zip(groups, own_verdicts, strict=False)):
        found.append(some)
        done += len(some)
        progress(done / len(texts), Message("scoring.explaining"))
    return pd.concat(found, ignore_index=True)


def _reasons(model: Model, texts: Sequence[str], verdicts: NDArray[np.intp]) -> list[str]:
    segmented = SegmentedTexts.of(texts, model.scorer.vocabulary.recipe)
    words = segmented.words
    places = np.flatnonzero(segmented.is_telling)
    rows = words.rows[places]
    # A word that is repeated in a text is one reason, shown where it first stands.
    same = pd.factorize(mix(words.ids[places]) + rows.astype(np.uint64))[0]
    pushes = np.bincount(same, segmented.pushes(model.scorer, verdicts)[places])
    first = np.diff(np.maximum.accumulate(same), prepend=-1) > 0
    places, rows = places[first], rows[first]

    support = pushes * (2 * verdicts[rows] - 1) if len(model.classes) == 2 else pushes
    helpful = np.flatnonzero((support >= _LEAST_REASON) & (verdicts[rows] != NO_VERDICT))
    ranked = helpful[np.lexsort((-support[helpful], rows[helpful]))]
    best = ranked[np.arange(len(ranked)) - np.searchsorted(rows[ranked], rows[ranked]) < _REASONS]
    listed: list[list[str]] = [[] for _ in texts]
    written = segmented.written(places[best])
    for row, word, push in zip(rows[best].tolist(), written, pushes[best].tolist(), strict=True):
        listed[row].append(f"{word} ({push:+.2f})")
    return ["; ".join(each) for each in listed]
