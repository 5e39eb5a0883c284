"""How well the models read: on this file where that can be measured, else in their own test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lrcore.evaluation.metrics import ClassScore, share
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.scoring import Scored
from lrcore.reviews.findings.shares import Places
from lrcore.sentiment.card import Card, Grade
from lrcore.sentiment.reviews import NEGATIVE

# What the verdicts were compared with. The last three are the model's own test.
Source = Literal["ratings", "answers", "held_out", "cross_validated", "starter"]
# Of a file that the model has learned, the few rows left over are odd ones, such as conflicts.
_UNLEARNED_SHARE, _UNLEARNED_ROWS = 0.1, 200


@dataclass(frozen=True)
class Trust:
    source: Source
    reviews: int
    in_class: int
    recall: float
    precision: float
    found: float  # by the verdict, or by a mark to check by hand
    grade: Grade


@dataclass(frozen=True)
class ClauseTest:
    """The reviews rated negative whose clauses were read, and those in which a complaint was found.

    Ratings can show what the clause model misses. They cannot show a false complaint, since happy customers
    have real ones.
    """

    unhappy: int
    found: int


@dataclass(frozen=True)
class Agreement:
    """Of the drawn reviews: whether the model, before it saw the answer, was right about "unhappy"."""

    checked: int
    agreed: int


def agreement(answers: Sequence[Answer]) -> Agreement:
    agrees = [answer.draw.flagged == (answer.label == NEGATIVE) for answer in answers if answer.draw]
    return Agreement(len(agrees), sum(agrees))


def clause_test(scored: Scored, complains: NDArray[np.bool_]) -> ClauseTest | None:
    if scored.clauses is None:
        return None
    dataset, has_clauses = scored.dataset, np.bincount(scored.clauses["row"], minlength=len(complains)) > 0
    unhappy = dataset.counted & has_clauses & (dataset.ratings == NEGATIVE)
    return ClauseTest(int(unhappy.sum()), int((unhappy & complains).sum()))


def trust(scored: Scored, answers: Sequence[Answer], name: str) -> Trust:
    model = scored.model
    on_this_file = [_against_ratings(scored, name)]
    if name == NEGATIVE:
        on_this_file.append(_against_answers(model.card, answers))
    own: Source = "starter" if model.is_starter else "held_out" if model.card.held_out else "cross_validated"
    own_test = _read(own, model.card, model.classes.index(name))
    return max(filter(None, on_this_file), key=lambda each: each.in_class, default=own_test)


def unlearned_rows(scored: Scored) -> Places:
    """The rated rows on which the model can be tested fairly, if there are any."""
    # Two classes cannot be right about three stars, so those are left out, as they are in training.
    rows, is_new = scored.tested
    in_a_class = np.isin(scored.dataset.ratings[rows], scored.model.classes)
    unseen = rows[is_new & in_a_class]
    return unseen if len(unseen) >= min(_UNLEARNED_SHARE * in_a_class.sum(), _UNLEARNED_ROWS) else unseen[:0]


def _against_ratings(scored: Scored, name: str) -> Trust | None:
    dataset, model, unseen = scored.dataset, scored.model, unlearned_rows(scored)
    if not len(unseen):
        return None
    belongs, flagged = dataset.ratings[unseen] == name, scored.verdicts[unseen] == name
    card = _measured(model.card, belongs, flagged, scored.doubtful[unseen], np.ones(len(unseen)))
    return _read("ratings", card, 0)


def _against_answers(card: Card, answers: Sequence[Answer]) -> Trust | None:
    """Doubtful reviews are drawn more often, so each answer counts by how rarely its like is drawn."""
    drawn = [
        (answer.label == NEGATIVE, answer.draw.flagged, False, 1 / answer.draw.chance)
        for answer in answers
        if answer.draw
    ]
    return _read("answers", _measured(card, *map(np.array, zip(*drawn, strict=True))), 0) if drawn else None


def _measured(card: Card, belongs: NDArray, flagged: NDArray, doubtful: NDArray, weights: NDArray) -> Card:
    """The card of a test with two classes: the one in question, and all the rest."""
    scores, found = [], []
    for true, called in ((belongs, flagged), (~belongs, ~flagged)):
        hits, in_class, said = weights @ (true & called), weights @ true, weights @ called
        precision, recall, f1 = share([hits, hits, 2 * hits], [said, in_class, in_class + said]).tolist()
        scores.append(ClassScore(precision, recall, f1, int(true.sum())))
        found.append(float(share(weights @ (true & (called | doubtful)), in_class)))
    return replace(card, per_class=tuple(scores), found=tuple(found))


def _read(source: Source, card: Card, place: int) -> Trust:
    score = card.per_class[place]
    found = card.found[place] if card.found else score.recall
    return Trust(source, card.tested, score.support, score.recall, score.precision, found, card.grade)
