"""Judged clauses and the analyst's edits, to a row for each subject and fault that a clause mentions."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.reviews.subjects.builtin import OTHER, SUBJECTS, bits, subjects_in
from lrcore.reviews.subjects.catalogue import builtin_faults, faults_in, guards, stated_in
from lrcore.reviews.subjects.edits import Added, AddedFault, Edits
from lrcore.reviews.subjects.rules import Places, RuleFinder
from lrcore.reviews.subjects.tone import COMPLAINT, PRAISE
from lrcore.reviews.subjects.trades import TRADES, trades_of
from lrcore.text.folding import batches, fold
from lrcore.text.units import edges, joined, split

_NO_FAULT = -1


def mentions(
    clauses: pd.DataFrame, texts: Sequence[str], edits: Edits = Edits(), excluded_rows: Sequence[int] = ()
) -> pd.DataFrame:
    """`row`, `start`, `stop`, `tone`, `strength`, `subject` and `fault`, in reading order.

    `subject` and `fault` are categories of ids, and only a complaint can have a fault. A review may mention
    one in several clauses, so count distinct rows. Complaints fall under OTHER only in a review that names no
    subject in any complaint: beside a complaint about delivery, "never again" is not a second problem.
    A hidden subject's clauses are left out. `excluded_rows` has the row of each of `edits.exclusions`, or -1.
    """
    rows = clauses["row"].to_numpy()
    # A fault is a hint too: in a shop that sells nuts and flasks, 漏水 is about a flask.
    hints = np.append(clauses["trades"], stated_in(clauses["faults"]))
    trades = trades_of(hints, np.tile(rows, 2), len(texts))[rows]
    trades[_is_pace_of_delivery(clauses)] = TRADES.index("takeaway")  # There, slow means late.
    excluded = list(_excluded(clauses, texts, edits, excluded_rows))

    with_fault, faults = _faults(clauses, texts, edits, trades)
    every_fault = pd.Index([fault.id for fault in edits.all_faults])
    stands = _not_among(excluded, with_fault, faults, every_fault)
    with_fault, faults = with_fault[stands], faults[stands]
    complains = (clauses["tone"] == COMPLAINT).to_numpy(copy=True)
    complains[with_fault] = True

    ids = pd.Index(edits.subjects)
    parts = [subjects_in(clauses["subjects"].to_numpy(), trades)]
    for number, holding in enumerate(_holding(edits.added, clauses, texts), len(SUBJECTS)):
        parts.append((holding, np.full(len(holding), number)))
    parts.append(
        (with_fault, ids.get_indexer(pd.Index([fault.subject for fault in edits.all_faults]))[faults])
    )
    places, subjects = map(np.concatenate, zip(*parts, strict=True))
    faults = np.append(np.full(len(places) - len(faults), _NO_FAULT), faults)

    counted_under = pd.Index([edits.counted_under(subject) for subject in ids])
    stands = _not_among(excluded, places, subjects, counted_under)
    explained = np.zeros(len(texts), dtype=bool)
    explained[rows[places[stands & complains[places]]]] = True
    # A pleased reader's sad words are about the story, not about the book.
    is_pleased = np.bincount(rows, 1.0 * (clauses["tone"] == PRAISE).to_numpy() - complains)[rows] >= 0
    other = np.flatnonzero(complains & ~explained[rows] & ~(is_pleased & (trades == TRADES.index("books"))))
    other = other[~np.isin(other, [place for place, target in excluded if target == OTHER])]
    places, subjects, faults = (
        np.append(each[stands], np.broadcast_to(rest, len(other)))
        for each, rest in ((places, other), (subjects, edits.subjects.index(OTHER)), (faults, _NO_FAULT))
    )

    shown, listed = pd.Index(edits.shown), pd.Index([fault.id for fault in edits.faults])
    is_hidden = [edits.is_hidden(subject) for subject in ids]
    subjects = np.where(is_hidden, -1, shown.get_indexer(counted_under))[subjects]
    faults = np.append(listed.get_indexer(every_fault), _NO_FAULT)[faults]
    places, subjects, faults = _distinct(places, subjects, faults, (len(clauses), len(shown), len(listed)))
    table = clauses[["row", "start", "stop", "tone", "strength"]].take(places).reset_index(drop=True)
    table.loc[complains[places], "tone"] = COMPLAINT
    return table.assign(
        subject=pd.Categorical.from_codes(subjects, shown), fault=pd.Categorical.from_codes(faults, listed)
    )


def _is_pace_of_delivery(clauses: pd.DataFrame) -> NDArray[np.bool_]:
    """A bare 太慢了 after words about the courier is no lag, even in a tablet's review."""
    sets, rows = clauses["subjects"].to_numpy(), clauses["row"].to_numpy()
    leads = (sets & bits("delivery") > 0) & (clauses["tone"] != PRAISE).to_numpy()
    return (sets == bits("speed")) & np.roll(leads, 1) & (np.diff(rows, prepend=-1) == 0)


def _faults(
    clauses: pd.DataFrame, texts: Sequence[str], edits: Edits, trades: Places
) -> tuple[Places, Places]:
    """Each clause and fault, as a place in `edits.all_faults`."""
    parts = [faults_in(clauses["faults"], trades)]
    complains, praises = ((clauses["tone"] == tone).to_numpy() for tone in (COMPLAINT, PRAISE))
    holding = zip(edits.added_faults, _holding(edits.added_faults, clauses, texts), strict=True)
    for number, (fault, places) in enumerate(holding, len(builtin_faults())):
        places = places[complains[places] if fault.complaints_only else ~praises[places]]
        places = places[~_denies(fault, _written(clauses, texts, places))]
        parts.append((places, np.full(len(places), number)))
    places, faults = map(np.concatenate, zip(*parts, strict=True))
    return places, faults


def _denies(fault: AddedFault, written: list[str]) -> NDArray[np.bool_]:
    """Which of these clauses hold the fault's words only after a word such as 没有."""
    rules = [re.sub(r"[\s{}~]", "_", word) for word in fault.words]
    hits = RuleFinder(rules, guards()).find(split(written))
    denied, stated = (
        np.bincount(hits.rows, each, len(written)) > 0 for each in (hits.is_denied, ~hits.is_denied)
    )
    return denied & ~stated


def _excluded(
    clauses: pd.DataFrame, texts: Sequence[str], edits: Edits, excluded_rows: Sequence[int]
) -> Iterator[tuple[int, str]]:
    """The place of each clause to which the analyst said "not this", and the subject or fault meant."""
    rows = clauses["row"].to_numpy()
    for exclusion, row in zip(edits.exclusions, excluded_rows, strict=True):
        places = np.arange(*np.searchsorted(rows, np.array([row, row + 1], rows.dtype)))
        for place, clause in zip(places.tolist(), _written(clauses, texts, places), strict=True):
            if clause == exclusion.clause:
                yield place, edits.counted_under(exclusion.target)


def _not_among(
    excluded: list[tuple[int, str]], places: Places, codes: Places, ids: pd.Index
) -> NDArray[np.bool_]:
    pairs = [place * len(ids) + code for place, target in excluded for code in np.flatnonzero(ids == target)]
    return ~np.isin(places * len(ids) + codes, pairs)


def _distinct(
    places: Places, subjects: Places, faults: Places, sizes: tuple[int, int, int]
) -> tuple[Places, Places, Places]:
    """Sorted, and without hidden subjects. A subject's bare mention gives way to one that names a fault."""
    shape = (sizes[0] + 1, sizes[1] + 1, sizes[2] + 1)
    keys = np.sort(
        np.ravel_multi_index([each[subjects >= 0] for each in (places, subjects, faults + 1)], shape)
    )
    keys = keys[np.diff(keys, prepend=-1) > 0]
    keys = keys[(keys % shape[2] > 0) | (np.diff(keys // shape[2], append=-1) != 0)]
    places, subjects, faults = np.unravel_index(keys, shape)
    return places, subjects, faults - 1


def _written(clauses: pd.DataFrame, texts: Sequence[str], places: Places) -> list[str]:
    spans = (clauses[name].to_numpy()[places].tolist() for name in ("row", "start", "stop"))
    return [texts[row][start:stop] for row, start, stop in zip(*spans, strict=True)]


def _holding(
    added: Sequence[Added | AddedFault], clauses: pd.DataFrame, texts: Sequence[str]
) -> list[Places]:
    """For each added subject or fault, the clauses in which one of its words begins."""
    if not added or clauses.empty:
        return [np.zeros(0, np.intp) for _ in added]
    patterns = [re.compile("|".join(map(_pattern, subject.words))) for subject in added]
    places: list[list[int]] = [[] for _ in added]
    done = 0
    for batch in batches(texts):
        whole = fold(joined(batch))
        for own, pattern in zip(places, patterns, strict=True):
            own += [done + match.start() for match in pattern.finditer(whole)]
        done += len(whole) - 1
    starts = edges(texts)[clauses["row"].to_numpy()] + 1 + clauses["start"].to_numpy()
    return [np.searchsorted(starts, own, side="right") - 1 for own in places]


def _pattern(word: str) -> str:
    """The word "lid" is found in "lids", but not in "solid"."""
    word = fold(word)
    before = f"(?<![a-z]{re.escape(word)})" if re.match("[a-z]", word) else ""
    after = "(?:e?s)?(?![a-z])" if re.search("[a-z]$", word) else ""
    return re.escape(word) + before + after
