"""Reviews drawn with known chances, so that the analyst's answers both measure the share and teach the model.

A draw records the model's guess before the answer is seen. The guesses' total, plus this review's
(answer - guess) / chance, is then an unbiased count of the unhappy reviews, whatever the model was, whatever
it learns later, and whichever other draws are answered.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.reviews.findings.shares import Floats, Measure, Places
from lrcore.sentiment.reviews import NEGATIVE

Label = Literal["negative", "mixed", "positive", "none"]
LABELS: tuple[Label, ...] = ("negative", "mixed", "positive", "none")

_LEAST_WEIGHT = 0.05  # so that the reviews of which the model is sure are checked too
_LEAST_GUESS = 0.005
_UNSEEN_MISTAKES = 0.5  # added to those seen, as is usual for counts near zero
_FORESIGHT = 30  # answers, after which the mistakes seen weigh as much as those that the model expects
_HALF_FORGOTTEN = 50  # answers, after which the model's own range counts half
_DENIAL = 2  # the answers deny the model's range only beyond this many times their own variance


@dataclass(frozen=True)
class Draw:
    """A review to ask about, and what was fixed before its answer was known."""

    id: int
    chance: float  # that one draw picks this review
    guess: float  # the model's chance that it is unhappy
    flagged: bool  # the model's verdict was negative
    expected: float  # unhappy reviews in the pool, by the earlier answers and the guesses
    unanswered: int  # reviews in the pool
    pool_size: int
    pool_checksum: int


@dataclass(frozen=True)
class Answer:
    """Without a draw it is a correction: the analyst picked the review, so it teaches but never measures."""

    id: int
    label: Label
    draw: Draw | None = None


@dataclass(frozen=True, eq=False)
class Pool:
    """The reviews to draw from, in the order in which they arrived."""

    ids: NDArray[np.uint64]
    guesses: Floats
    flagged: NDArray[np.bool_]

    def places(self, ids: Collection[int]) -> Places:
        """-1 for a review that is not in the pool."""
        return self._index.get_indexer(pd.Index(list(ids), dtype=np.uint64))

    def began_as(self, draw: Draw) -> bool:
        """Whether the pool of that draw is still here, whatever has been added since."""
        return draw.pool_size <= len(self.ids) and self._checksums[draw.pool_size - 1] == draw.pool_checksum

    def draw(self, answers: Sequence[Answer], waiting: Sequence[Draw], count: int, seed: int) -> list[Draw]:
        """Up to `count` reviews that are neither answered nor `waiting` for an answer, in random order."""
        answered, unhappy = self.answered(answers)
        is_open = np.ones(len(self.ids), dtype=bool)
        is_open[answered] = False
        # In order of guess, evenly spaced picks take their due part of every kind of review.
        places = self._by_guess[is_open[self._by_guess]]
        guesses = self.guesses[places]
        weights = np.sqrt(guesses * (1 - guesses)) + _LEAST_WEIGHT
        free = np.flatnonzero(~np.isin(places, self.places([each.id for each in waiting])))
        if not (count := min(count, len(free))):
            return []
        random = np.random.default_rng([seed, len(answers), len(waiting)])
        inclusion = _inclusion(weights[free], count)
        picks = np.searchsorted(inclusion.cumsum(), random.random() + np.arange(count))
        picks = random.permutation(picks.clip(max=len(free) - 1))
        # To be picked now, a review also had to escape the draws that are waiting.
        escaped = (1 - _inclusion(weights, len(places) - len(free)))[free].clip(0.1)
        pool = (float(unhappy.sum() + guesses.sum()), len(places), len(self.ids), int(self._checksums[-1]))
        chances = (escaped * inclusion / count)[picks].tolist()
        return [
            Draw(int(self.ids[place]), chance, float(self.guesses[place]), bool(self.flagged[place]), *pool)
            for place, chance in zip(places[free[picks]], chances, strict=True)
        ]

    def answered(self, answers: Sequence[Answer]) -> tuple[Places, NDArray[np.bool_]]:
        """The places of the drawn reviews that have an answer, and which of them are unhappy."""
        unhappy = {answer.id: answer.label == NEGATIVE for answer in answers if answer.draw}
        places = self.places(unhappy)
        return places[places >= 0], np.fromiter(unhappy.values(), bool)[places >= 0]

    def measuring(self, answers: Sequence[Answer]) -> list[tuple[Draw, bool]]:
        """The draws that still speak for this pool, each with whether its review was unhappy."""
        return [
            (answer.draw, answer.label == NEGATIVE)
            for answer in answers
            if answer.draw and self.began_as(answer.draw)
        ]

    def checked(self, measure: Measure, answers: Sequence[Answer]) -> Measure:
        """The model's `measure` of the pool, with the bias that the answers show taken out."""
        if not (drawn := self.measuring(answers)):
            return measure
        answered, unhappy = self.answered(answers)
        measure = measure.with_part(answered, Measure.known(unhappy))
        values, errors = measure.values, measure.errors
        chance, guess, expected, unanswered, size, answer = np.array(
            [(d.chance, d.guess, d.expected, d.unanswered, d.pool_size, answer) for d, answer in drawn]
        ).T
        last = size.astype(np.intp) - 1
        # Each draw is scaled to one unanswered review. The bias is in units of `errors`.
        scale = (errors.cumsum()[last] / unanswered).sum()
        if not scale:
            return measure
        weight = 1 / (chance * unanswered)
        surprise = (answer - guess) * weight
        bias = ((expected - values.cumsum()[last]) / unanswered + surprise).sum() / scale
        variance = _variance(surprise, guess, weight) / scale**2

        # The model's own range counts as earlier knowledge, less so as answers mount or deny it.
        earlier = max(1 + len(drawn) / _HALF_FORGOTTEN, bias**2 - _DENIAL * variance)
        trust = earlier / (earlier + variance)
        weights = errors * np.bincount(last, 1 / unanswered, len(errors))[::-1].cumsum()[::-1] / scale
        floors = np.where(errors == 0, measure.floors, (1 - trust) * measure.floors)
        return Measure(
            values + trust * bias * errors, errors, floors, weights, float(np.sqrt(trust * variance))
        )

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.ids)

    @cached_property
    def _by_guess(self) -> Places:
        return np.argsort(self.guesses, kind="stable")

    @cached_property
    def _checksums(self) -> NDArray[np.uint32]:
        return pd.util.hash_array(self.ids).astype(np.uint32).cumsum(dtype=np.uint32)


def _inclusion(weights: Floats, count: int) -> Floats:
    """Chances of being among `count` picks: in proportion to the weights, but never above 1."""
    is_certain = np.zeros(len(weights), dtype=bool)
    while not is_certain.all():
        chances = weights * (count - is_certain.sum()) / weights[~is_certain].sum()
        if not (chances[~is_certain] > 1).any():
            return np.where(is_certain, 1, chances)
        is_certain |= chances > 1
    return np.ones(len(weights))


def _variance(surprise: Floats, guess: Floats, weight: Floats) -> float:
    """Of the surprises' sum. A few answers often hold no mistake, so what the model expects counts too."""
    guess = guess.clip(_LEAST_GUESS, 1 - _LEAST_GUESS)
    seen, foreseen = (surprise**2).sum(), (guess * (1 - guess) * weight**2).sum()
    return float((len(guess) * seen + _FORESIGHT * foreseen) / (len(guess) + _FORESIGHT) + _UNSEEN_MISTAKES)
