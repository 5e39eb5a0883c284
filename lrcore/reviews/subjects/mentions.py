"""Judged clauses and the analyst's edits, to a row for each subject that a clause mentions."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.reviews.subjects.builtin import SUBJECTS, bits, settled
from lrcore.reviews.subjects.edits import Added, Edits
from lrcore.reviews.subjects.tone import COMPLAINT
from lrcore.text.folding import batches, fold
from lrcore.text.units import edges, joined


def mentions(clauses: pd.DataFrame, texts: Sequence[str], edits: Edits = Edits()) -> pd.DataFrame:
    """`row`, `start`, `stop`, `subject`, `tone` and `strength`, in reading order.

    `subject` is a category of ids. A review may mention a subject in several clauses, so count distinct rows.
    Complaints fall under OTHER only in a review that names no subject in any complaint: beside a complaint
    about delivery, "never again" is not a second problem. A hidden subject's clauses are left out.
    """
    ids = edits.subjects
    rows, sets = clauses["row"].to_numpy(), clauses["subjects"].to_numpy()
    named = np.flatnonzero(sets)
    sets = settled(sets[named], rows[named])
    found = [named[sets & bits(subject) > 0] for subject in SUBJECTS]
    found += _holding(edits.added, clauses, texts)

    complains = (clauses["tone"] == COMPLAINT).to_numpy()
    named = np.concatenate(found)
    explained = np.zeros(len(texts), dtype=bool)
    explained[rows[named[complains[named]]]] = True
    found.append(np.flatnonzero(complains & ~explained[rows]))

    shown = {subject: number for number, subject in enumerate(edits.shown)}
    numbers = [-1 if edits.is_hidden(each) else shown[edits.counted_under(each)] for each in ids]
    codes = np.repeat(numbers, [len(part) for part in found])
    pairs = np.sort((np.concatenate(found) * len(ids) + codes)[codes >= 0])
    # A clause that names two merged subjects is one mention.
    places, codes = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(ids))
    table = clauses.take(places).assign(subject=pd.Categorical.from_codes(codes, pd.Index(edits.shown)))
    return table[["row", "start", "stop", "subject", "tone", "strength"]].reset_index(drop=True)


def _holding(added: Sequence[Added], clauses: pd.DataFrame, texts: Sequence[str]) -> list[NDArray[np.intp]]:
    """For each added subject, the clauses in which one of its words begins."""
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
