"""Which units are negators, and which stand in their reach."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from lrcore.text.units import Units, ids_of

REACH = 4
_NEGATORS = (
    "不没无未别 not no never nothing hardly without cannot don't doesn't didn't isn't wasn't aren't weren't"
    " won't wouldn't can't couldn't shouldn't haven't hasn't dont doesnt didnt isnt wasnt wont cant"
)
# Words in which those characters negate nothing that follows.
_EXCEPTIONS = (
    "不错 不过 不得不 不得了 不管 不论 不仅 不但 不少 不久 不断 不愧 不禁 不然 不如 不停 差不多 要不"
    " 没想到 没话说 没得说 没的说 无比 无论 无线 无奈 无聊 无语 无敌 未来 特别 别人 别的 区别 分别 个别"
    " 级别 差别"
)
# What may stand between a negator and the word that it negates: 不是很满意, 没让我失望, not very good.
_FILLERS = (
    "有是太很会够能怎那这么让令我人再算什任何要想敢特别 very so too that really a an the at all be as even"
)


@cache
def _ids(text: str) -> NDArray[np.uint64]:
    return ids_of(text)


def negators(units: Units) -> NDArray[np.intp]:
    places = np.flatnonzero(np.isin(units.ids, _ids(_NEGATORS), kind="sort"))
    longest = max(map(len, _EXCEPTIONS.split()))
    around = {shift: units.ids.take(places + shift, mode="clip") for shift in range(1 - longest, longest)}
    excepted = np.zeros(len(places), dtype=bool)
    for word in _EXCEPTIONS.split():
        for at in (at for at, character in enumerate(word) if character in _NEGATORS):
            excepted |= np.logical_and.reduce([around[i - at] == id_ for i, id_ in enumerate(_ids(word))])
    return places[~excepted]


def negated(units: Units) -> NDArray[np.bool_]:
    """A negator reaches a few units, never past punctuation, and two of them cancel."""
    flipped, content = np.zeros(len(units), dtype=bool), units.is_content
    reached = negators(units)
    for _ in range(REACH):
        reached = reached[content[reached + 1]] + 1
        flipped[reached] ^= True
    return flipped


def joined_to_negators(units: Units, opens: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The word openings that remain when each negator is joined to the word that it negates."""
    is_negator = np.zeros(len(units), dtype=bool)
    is_negator[negators(units)] = True
    first = np.flatnonzero(opens)
    light = np.logical_and.reduceat(is_negator | np.isin(units.ids, _ids(_FILLERS), kind="sort"), first)
    place = np.arange(len(first))
    last_negator = np.maximum.accumulate(np.where(np.logical_or.reduceat(is_negator, first), place, -1))
    waiting = last_negator > np.maximum.accumulate(np.where(light, -1, place))
    remaining = opens.copy()
    remaining[first[1:][waiting[:-1] & units.is_content[first[1:]]]] = False
    return remaining
