"""How well the model finds a class: on this file where that can be measured fairly, else in its own test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lrcore.corpus.reviews import NEGATIVE
from lrcore.evaluation.metrics import share
from lrcore.insights.checking import Answer
from lrcore.insights.scoring import Scored
from lrcore.sentiment.card import FEW_TO_TEST

_MOST_TESTED = 50_000
# Of a file that the model has learned, the few rows left over are odd ones, such as conflicts.
_UNLEARNED_SHARE, _UNLEARNED_ROWS = 0.2, 500


@dataclass(frozen=True)
class Trust:
    """`source` says what the verdicts were compared with. The last three are the model's own test."""

    source: Literal["ratings", "answers", "held_out", "cross_validated", "starter"]
    reviews: int
    in_class: int
    recall: float
    precision: float | None  # None if the model put no review in the class
    accuracy: float

    @property
    def too_few(self) -> bool:
        return min(self.in_class, self.reviews - self.in_class) < FEW_TO_TEST


@dataclass(frozen=True)
class Agreement:
    """Of the drawn reviews: whether the model, before it saw the answer, was right about "unhappy"."""

    checked: int
    agreed: int


def agreement(answers: Sequence[Answer]) -> Agreement:
    agrees = [answer.draw.flagged == (answer.label == NEGATIVE) for answer in answers if answer.draw]
    return Agreement(len(agrees), sum(agrees))


def trust(scored: Scored, answers: Sequence[Answer], name: str) -> Trust:
    measured = [_against_ratings(scored, name), _against_answers(answers) if name == NEGATIVE else None]
    return max(filter(None, measured), key=lambda each: each.in_class, default=_own_test(scored, name))


def _against_ratings(scored: Scored, name: str) -> Trust | None:
    dataset, model = scored.dataset, scored.model
    # Two classes cannot be right about three stars, so those are left out, as they are in training.
    rows = np.flatnonzero(dataset.counted & scored.is_judged & np.isin(dataset.ratings, model.classes))
    if len(rows) > _MOST_TESTED:
        rows = np.random.default_rng(0).choice(rows, _MOST_TESTED, replace=False)
    fair = rows[~model.has_learned([dataset.texts[row] for row in rows.tolist()])]
    if len(fair) < max(1, min(_UNLEARNED_SHARE * len(rows), _UNLEARNED_ROWS)):
        return None
    return _compared(
        "ratings", dataset.ratings[fair] == name, scored.verdicts[fair] == name, np.ones(len(fair))
    )


def _against_answers(answers: Sequence[Answer]) -> Trust | None:
    """Doubtful reviews are drawn more often, so each answer counts by how rarely its like is drawn."""
    drawn = [
        (answer.label == NEGATIVE, answer.draw.flagged, 1 / (answer.draw.chance * answer.draw.unanswered))
        for answer in answers
        if answer.draw
    ]
    return _compared("answers", *map(np.array, zip(*drawn, strict=True))) if drawn else None


def _compared(
    source: Literal["ratings", "answers"], belongs: NDArray, flagged: NDArray, weights: NDArray
) -> Trust:
    found = weights @ (belongs & flagged)
    recall = float(share(found, weights @ belongs))
    precision = float(found / (weights @ flagged)) if flagged.any() else None
    accuracy = float(np.average(belongs == flagged, weights=weights))
    return Trust(source, len(belongs), int(belongs.sum()), recall, precision, accuracy)


def _own_test(scored: Scored, name: str) -> Trust:
    model, card = scored.model, scored.model.card
    own, reviews = card.per_class[model.classes.index(name)], sum(each.support for each in card.per_class)
    return Trust(
        "starter" if model.is_starter else "held_out" if card.held_out else "cross_validated",
        reviews,
        own.support,
        own.recall,
        own.precision,
        card.accuracy.value,
    )
