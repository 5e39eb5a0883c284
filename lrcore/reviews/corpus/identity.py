"""The one rule for "the same review", within an export and between exports. docs/projects.md states it."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from lrcore.reviews.corpus.captures import MINUTES_A_DAY, Captures, Codes, Mask, Rows, combined, turns

_NEW = -1
_ENOUGH = 5  # reviews, to show how two exports are related


def same_reviews(captures: Captures) -> Rows:
    """For each row, the first row that holds the same review. Each export's rows stand together."""
    reviews = _within_exports(captures)
    origins, text, day = captures.origins, captures.fields["text"], captures.fields["day"]
    is_named = captures.has("who")
    latest = np.full(len(captures), _NEW)  # each review's last row so far, under its first row
    for rows in np.split(np.arange(len(captures)), np.flatnonzero(np.diff(origins)) + 1):
        np.maximum.at(latest, reviews[rows], rows)
        new = latest[rows[reviews[rows] == rows]]
        old = np.sort(latest[(latest >= 0) & (latest < rows[0])])
        if day[rows].all():
            is_near = (day[old] >= day[rows].min() - 1) & (day[old] <= day[rows].max() + 1)
            old = old[is_near | (day[old] == 0)]
        merged = np.arange(len(captures))
        for earlier in reversed(np.split(old, np.flatnonzero(np.diff(origins[old])) + 1)):
            if len(earlier) and len(new) and (is_named[new].any() or np.isin(text[new], text[earlier]).any()):
                found = _between_exports(captures[earlier], captures[new])
                again, known = new[found >= 0], reviews[earlier[found[found >= 0]]]
                latest[reviews[again]], latest[known], merged[reviews[again]] = _NEW, again, known
                new = new[found < 0]
        reviews = merged[reviews]
    return reviews


def _within_exports(captures: Captures) -> Rows:
    """Rows with one id are one review, in whatever export. So are an export's rows that agree in all else."""
    ids, rows, is_anonymous = captures.ids, np.arange(len(captures)), captures.is_anonymous
    rating = captures.fields["rating"] * ~captures.has("who")  # A customer may change the stars.
    parting = ids if captures.ids_are_named else ids * (is_anonymous | captures.is_stock)
    alone = (rows + 1) * captures.is_look_alike
    keys = (
        np.where(ids, ids, -1 - rows),
        combined(captures.keys("rating"), rating, parting, alone, captures.origins),
    )
    firsts = np.concatenate([_firsts(each) for each in keys])
    if (firsts[: len(rows)] == rows).all():  # No id comes twice, which saves importing csgraph.
        return firsts[len(rows) :]
    links = sparse.coo_array((np.ones(len(firsts), bool), (np.tile(rows, 2), firsts)), (len(rows), len(rows)))
    return _firsts(sparse.csgraph.connected_components(links, directed=False)[1])


def _between_exports(old: Captures, new: Captures) -> Rows:
    """For each review of `new`, its place in `old`, or _NEW."""
    old, new = _comparable(old, new)
    found = np.full(len(new), _NEW)

    def pair(old_keys: Codes, keys: Codes, old_rows: Mask, rows: Mask) -> None:
        """One to one and in order, among the rows that are still free. Two different ids never pair."""
        free = np.flatnonzero(old_rows & ~np.isin(np.arange(len(old)), found))
        wanting = np.flatnonzero(rows & (found == _NEW))
        places = _look_up(*(combined(each, turns(each)) for each in (keys[wanting], old_keys[free])))
        wanting, places = wanting[places >= 0], free[places[places >= 0]]
        fits = (new.ids[wanting] == 0) | (old.ids[places] == 0)
        found[wanting[fits]] = places[fits]

    old_alike, alike = old.is_look_alike, new.is_look_alike
    pair(old.keys(), new.keys(), ~old_alike, ~alike)
    # Other stars are a change, unless words are all that the exports have in common and few of those.
    if "day" in new.fields or not new.is_anonymous.all() or (found >= 0).sum() >= _ENOUGH:
        pair(old.keys("rating"), new.keys("rating"), ~old_alike, ~alike)

    pair(old.keys("text", "rating"), new.keys("text", "rating"), ~old_alike, _has_grown(old, new, found))
    pair(old.keys(), new.keys(), *_likely_shared(old, new, found))
    return found


def _has_grown(old: Captures, new: Captures, found: Rows) -> Mask:
    """Some shops write a follow-up on to the end of a review, or put the review in a placeholder's place."""
    old_keys, keys = old.keys("text", "rating"), new.keys("text", "rating")
    places = _look_up(keys, old_keys)
    grown = new.has("who") & (found == _NEW) & (places >= 0) & _is_unique(keys) & _is_unique(old_keys)[places]
    may_be_blank = "minute" in new.fields or found.max() >= 0
    for row in np.flatnonzero(grown):
        shorter, longer = sorted((old.texts[places[row]], new.texts[row]), key=len)
        grown[row] = longer.startswith(shorter) and (may_be_blank or shorter != "")
    return grown


def _likely_shared(old: Captures, new: Captures, found: Rows) -> tuple[Mask, Mask]:
    """The rows of each export among which a bare 好评 is taken for the other's.

    Nothing in such a row tells. So as large a share of them is taken as of the other reviews around them.
    """
    old_rows, old_only = _overlap(old, new, np.isin(np.arange(len(old)), found))
    rows, new_only = _overlap(new, old, found >= 0)
    both = np.count_nonzero(found >= 0)
    if not (old_only and new_only) and (both or "day" in new.fields or old_only == new_only):
        return old_rows, rows  # Here one export holds all of the other.
    # Each export gives an estimate, which is the surer the fewer reviews it alone has.
    by_old, by_new = old_rows.sum() / max(1, both + old_only), rows.sum() / max(1, both + new_only)
    count = round(both * (by_old * new_only + by_new * old_only) / (old_only + new_only))
    # A rare phrase in both exports is likelier to be one review than a common one is.
    keys, old_keys = new.keys()[rows], np.sort(old.keys()[old_rows])
    spare = np.searchsorted(old_keys, keys, "right") - np.searchsorted(old_keys, keys) - turns(keys)
    odds = spare / ((turns(keys) + 1) * new.frequency[rows])
    rows[np.flatnonzero(rows)[np.argsort(-odds, kind="stable")[count:]]] = False
    return old_rows, rows


def _overlap(ours: Captures, theirs: Captures, shared: Mask) -> tuple[Mask, int]:
    """Where the exports may overlap: our look-alikes there, and how many other reviews we alone have there.

    That is on the days, products and stars that both cover and, in the shop's own order, in one stretch.
    """
    is_own = ~shared & ~ours.is_look_alike
    inside = np.isin(ours.keys("text"), theirs.keys("text"))
    stretches = np.cumsum(is_own)
    counts = np.bincount(stretches[shared], minlength=1)
    if counts.max() > max(1, 0.75 * counts.sum()):
        inside &= (stretches == counts.argmax()) & ~is_own
    return inside & ours.is_look_alike, int((inside & is_own).sum())


def _comparable(old: Captures, new: Captures) -> tuple[Captures, Captures]:
    """Without what only one of them has, or what they write differently, such as renamed products."""
    lacking = [name for name in new.fields if not (old.fields[name].any() and new.fields[name].any())]
    old, new = (each.without(*{*lacking} - {"text"}) for each in (old, new))
    if "day" in lacking:
        return old, new
    rows = np.flatnonzero(_is_unique(new.fields["text"]) & ~new.is_stock)
    places = _look_up(new.fields["text"][rows], old.fields["text"])
    if "minute" not in lacking:
        new = _in_time_zone(new, (old.fields["minute"][places] - new.fields["minute"][rows])[places >= 0])
    # The differences show where most reviews of the shared days agree in their words and their time.
    details = [name for name in new.fields if name.startswith(("who", "product"))]
    agree = old.keys("rating", *details)[places] == new.keys("rating", *details)[rows]
    if 2 * agree.sum() <= np.isin(new.fields["day"][rows], old.fields["day"]).sum():
        return old, new
    before, after = old[places[agree]], new[rows[agree]]
    if (before.ids != after.ids).sum() >= _ENOUGH:
        new = replace(new, ids=0 * new.ids)
    rewritten = [name for name in details if (before.fields[name] != after.fields[name]).sum() >= _ENOUGH]
    return old.without(*rewritten), new.without(*rewritten)


def _in_time_zone(new: Captures, gaps: Codes) -> Captures:
    """Times that name no zone may be in different ones. Then the same texts are the same hours apart."""
    shifts, counts = np.unique(gaps[(abs(gaps) < MINUTES_A_DAY) & (gaps % 15 == 0)], return_counts=True)
    if counts.max(initial=0) < max(_ENOUGH, len(gaps) / 4):
        return new
    minute = (new.fields["minute"] + shifts[counts.argmax()]) * (new.fields["minute"] != 0)
    day = np.where(minute, minute // MINUTES_A_DAY, new.fields["day"])
    return replace(new, fields=new.fields | {"day": day, "minute": minute})


def _firsts(keys: Codes) -> Rows:
    """The first row with each row's key."""
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[places]


def _look_up(sought: Codes, known: Codes) -> Rows:
    """The first place of each key among the known ones, or _NEW."""
    firsts = _firsts(np.concatenate([known, sought]))[len(known) :]
    return np.where(firsts < len(known), firsts, _NEW)


def _is_unique(keys: Codes) -> Mask:
    return ~pd.Index(keys).duplicated(keep=False)
