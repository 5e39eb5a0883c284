"""Derives the constants of the starter, of the clause model's context and of the share, from real reviews.

Copy what it prints into StarterConstants, ContextWeights and ShareConstants.
The share's depend on the starter's, so derive them after those are in place.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss

from benchmarks import corpora, share_constants
from benchmarks.exports import LEARNED_KINDS, exports, is_development
from benchmarks.share_files import shops
from benchmarks.subjects import COSMETICS_SUBJECTS, is_tuned_on, labelled
from lrcore.reviews.findings.shares import ShareConstants
from lrcore.reviews.subjects.builtin import bits, sections_in
from lrcore.reviews.subjects.catalogue import LEAST_STRENGTHS, faults_in, senses_in
from lrcore.reviews.subjects.tone import COMPLAINT, PRAISE, TONES, ContextWeights, in_context, tone_model
from lrcore.reviews.subjects.trades import hints_in, trades_of
from lrcore.sentiment.starter import StarterConstants, train_starter
from lrcore.sentiment.terms import Recipe
from lrcore.text.clauses import split_clauses
from lrcore.text.units import Units

STARTER_GRID = {"c": (7.0, 20.0, 60.0), "real_weight": (0.07, 0.2, 0.6), "neutral_as_praise": (0.5, 0.7, 0.9)}
CONTEXT_GRID = dict.fromkeys(ContextWeights._fields, tuple(np.arange(0, 8.1, 0.5).tolist()))
# Labels for whole reviews do not show what a long review loses, nor its false faults, so this one is fixed.
CONTEXT_GRID["complaint_in_long_review"] = (1.0,)
# Any more would lose the praise in 价格实惠，可惜包装太简陋.
CONTEXT_GRID["praise_amid_complaints"] = (2.0, 3.0, 4.0)


def least(loss: Callable[..., float], grid: Mapping[str, Sequence[float]]) -> dict[str, float]:
    """From the middle of the grid, one setting at a time, until none lowers the loss."""
    point, before = {name: values[len(values) // 2] for name, values in grid.items()}, None
    while point != before:
        before = dict(point)
        for name, values in grid.items():
            point[name] = min(
                (loss(**point | {name: value}), value != point[name], value) for value in values
            )[2]
    return point


def starter(folder: Path) -> StarterConstants:
    """The least cross-entropy on the development rows, with the two classes of each kind weighing alike."""
    texts, is_praise, weights = [], [], []
    for kind, reviews in exports(folder).items():
        if kind not in LEARNED_KINDS:
            reviews = reviews.take(np.flatnonzero(is_development(folder, reviews.texts)))
            labels = (reviews.labels > 0).astype(int)
            texts += reviews.texts
            is_praise += labels.tolist()
            weights += (len(labels) / 2 / np.bincount(labels)[labels]).tolist()

    @cache
    def calibrated(**settings: float) -> tuple[float, StarterConstants]:
        raw = StarterConstants(**settings, scale=1, shift=0)
        scores = train_starter(constants=raw).scorer.scores(texts)[0]
        fit = LogisticRegression(C=np.inf).fit(scores, is_praise, weights)
        loss = log_loss(is_praise, fit.predict_proba(scores), sample_weight=weights)
        return loss, replace(raw, scale=round(fit.coef_.item(), 2), shift=round(fit.intercept_.item(), 2))

    return calibrated(**least(lambda **settings: calibrated(**settings)[0], STARTER_GRID))[1]


def thresholds(clauses: Units, reviews: np.ndarray) -> np.ndarray:
    """The probability from which each clause is a complaint. It is lower for one that names a fault."""
    trades = trades_of(hints_in(clauses), reviews, reviews.max() + 1)[reviews]
    found = np.full(len(reviews), 0.5)
    for strength in np.unique(LEAST_STRENGTHS[LEAST_STRENGTHS < 0.5])[::-1]:
        senses = senses_in(clauses, np.full(len(reviews), strength + 1e-6))
        found[faults_in(pd.Series(senses), trades)[0]] = strength
    return found


def context(folder: Path) -> ContextWeights:
    """The best mean F1 on the tuning half: for any complaint in three corpora, and for a praised subject."""
    tasks = []
    for name in ("makeup_complaints", "restaurant_complaints", "cosmetics_subjects"):
        table = pd.read_csv(folder / f"{name}.csv", na_filter=False)
        table = table[is_tuned_on(table["review"].tolist())]
        texts = table["review"].tolist()
        clauses = split_clauses(texts)
        terms = Recipe().terms(clauses.written(texts))
        reading = tone_model().read(terms, clauses.rows)
        complains = table["complaint"] == "yes" if "complaint" in table else table["complaints"] != ""
        tasks.append(
            (reading, COMPLAINT, clauses.rows, thresholds(terms.units, clauses.rows), complains.to_numpy())
        )
    # Only the last corpus tells of praise: a subject that is mentioned without a complaint.
    mentioned, faulted = (
        labelled(table[each], COSMETICS_SUBJECTS) for each in ("subjects", "complaints_about")
    )
    names_subject = sections_in(terms.units) & bits(*COSMETICS_SUBJECTS) > 0
    tasks.append(
        (reading, PRAISE, clauses.rows, np.where(names_subject, 0.5, 1), (mentioned & ~faulted).any(axis=1))
    )

    def loss(**weights: float) -> float:
        scores = []
        for reading, tone, rows, threshold, truth in tasks:
            found = in_context(*reading, ContextWeights(**weights))[:, TONES.index(tone)] > threshold
            scores.append(f1_score(truth, np.bincount(rows, found, len(truth)) > 0))
        return -float(np.mean(scores))

    return ContextWeights(**least(loss, CONTEXT_GRID))


def share(folder: Path) -> ShareConstants:
    games = pd.read_csv(folder / "rated" / "games.csv")  # the one export with many products
    products = (games["Tag"] == "不推荐").groupby(games["AppID"])
    usual = share_constants.usual_reviews(products.sum().to_numpy(), products.size().to_numpy())
    kinds = [shop for _, shop in shops(folder)]
    constants = share_constants.derived(kinds)
    return replace(constants, error_left=share_constants.error_left(kinds, constants), usual_reviews=usual)


def main() -> None:
    parts: dict[str, Callable[[Path], Any]] = {"starter": starter, "context": context, "share": share}
    parser = corpora.arguments(__doc__)
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts, help="default: all")
    options = parser.parse_args()
    for part in options.parts:
        print(parts[part](options.corpora), flush=True)


if __name__ == "__main__":
    main()
