"""Which rows of a new export hold reviews that an earlier one held."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.reviews.corpus.identity import BARE_ID, Export, Keys, Mask, Rows, hashed, text_prints, turns_of
from lrcore.tables.names import plain_name

NEW, _EDGE = -1, -2
_FEWEST_REWRITTEN = 5


def match(old: Export, new: Export) -> NDArray[np.intp]:
    """For each row of `new`, the row of `old` that holds the same review, or NEW. Both name columns alike."""
    ours, theirs = _comparable(old, new)
    found = np.full(len(theirs.keys), NEW)

    def pair(old_keys: Keys, keys: Keys, old_rows: Mask | bool = True, rows: Mask | bool = True) -> None:
        """One to one and in order, among the rows that are still free."""
        free = np.flatnonzero(old_rows & ~np.isin(np.arange(len(old_keys)), found))
        wanting = np.flatnonzero(rows & (found == NEW))
        known, sought = (hashed(each, turns_of(each)) for each in (old_keys[free], keys[wanting]))
        found[wanting] = _look_up(sought, known, free)

    stock = np.concatenate([each.prints[each.stock] for each in (ours, theirs)])
    old_alike, alike = (np.isin(each.prints, stock) & each.anonymous for each in (ours, theirs))
    pair(ours.keys, theirs.keys, rows=~alike)
    again = ~alike & (found == NEW)
    found[again] = _look_up(theirs.keys[again], ours.keys, np.arange(len(ours.keys)))

    # A bare 好评 is an old one only where the exports overlap, which the reviews around it show.
    shared = np.where(np.isin(np.arange(len(ours.keys)), found), np.arange(len(ours.keys)), NEW)
    old_sides, sides = _neighbours(shared, old_alike), _neighbours(found, alike)
    old_inside, inside = _inside(ours, shared, old_sides), _inside(theirs, found, sides)
    for old_side, side in ((0, 0), (1, 1), (0, 1), (1, 0)):
        beside = hashed(ours.keys, old_sides[old_side]), hashed(theirs.keys, sides[side])
        pair(*beside, rows=alike & (sides[side] >= 0))
    pair(ours.keys, theirs.keys, rows=inside)
    pair(ours.keys, theirs.keys, old_inside & ~old_alike.all())

    # Some shops write a follow-up on to the end of the review.
    is_only = ours.named & ~pd.Index(ours.setting).duplicated(keep=False) & (shared == NEW)
    rows = np.flatnonzero((found == NEW) & ~pd.Index(theirs.setting).duplicated(keep=False))
    places = _look_up(theirs.setting[rows], ours.setting[is_only], np.flatnonzero(is_only))
    for row, place in zip(rows[places >= 0], places[places >= 0], strict=True):
        shorter, longer = sorted((ours.texts[place], theirs.texts[row]), key=len)
        if shorter and longer.startswith(shorter):
            found[row] = place
    return found


def _comparable(old: Export, new: Export) -> tuple[Rows, Rows]:
    """Without what only one of them has, or what they write differently."""
    numbered = [name for name in old.frame if plain_name(str(name)) in BARE_ID]
    old_who = old.who
    who = [name for name in new.who if name in old_who or name in numbered]
    ours, theirs = (Rows.of(each, who, np.arange(len(each.frame)), text_prints(each)) for each in (old, new))
    moments = [name for name in theirs.moments if name in ours.moments]
    ours, theirs = (replace(each, moments=each.moments[moments]) for each in (ours, theirs))
    changed = _rewritten(ours, theirs) if "day" in moments else []
    ours, theirs = (replace(each, details=each.details.drop(columns=changed)) for each in (ours, theirs))
    return ours, theirs


def _rewritten(ours: Rows, theirs: Rows) -> list[str]:
    """Such as renamed products, or names masked in another way.

    They show where most reviews of the shared days agree in their words and their time.
    """
    old_rows, rows = (
        np.flatnonzero(~pd.Index(each.prints).duplicated(keep=False)) for each in (ours, theirs)
    )
    rows = rows[np.isin(theirs.moments["day"].to_numpy()[rows], ours.moments["day"])]
    known, sought = (hashed(each.prints, *each.moments.to_numpy().T) for each in (ours, theirs))
    places = _look_up(sought[rows], known[old_rows], old_rows)
    if 2 * (places >= 0).sum() <= len(rows):
        return []
    before, after = ours.details.take(places[places >= 0]), theirs.details.take(rows[places >= 0])
    return [
        name for name in after.columns if (before[name].array != after[name].array).sum() >= _FEWEST_REWRITTEN
    ]


def _neighbours(shared: NDArray[np.intp], alike: Mask) -> NDArray[np.intp]:
    """Of the nearest distinctive reviews above and below each row: the old row, NEW, or _EDGE."""
    distinctive = pd.Series(shared).mask(alike)
    return np.array([each.fillna(_EDGE) for each in (distinctive.ffill(), distinctive.bfill())], np.intp)


def _inside(rows: Rows, shared: NDArray[np.intp], sides: NDArray[np.intp]) -> Mask:
    """With no unshared review on either side, or on a day that has shared ones."""
    inside = (sides != NEW).all(axis=0)
    if "day" in rows.moments:
        inside |= np.isin(rows.moments["day"], rows.moments["day"][shared >= 0])
    return inside


def _look_up(sought: Keys, known: Keys, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """The first of `rows` that has each key, or NEW."""
    distinct, firsts = np.unique(known, return_index=True)
    return np.append(rows[firsts], NEW)[pd.Index(distinct).get_indexer(pd.Index(sought))]
