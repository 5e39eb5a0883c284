"""Every clause's tone and built-in subjects: the costly part, which no edit of the analyst's changes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import Message, Progress, no_progress
from lrcore.reviews.subjects.builtin import SUBJECTS, bits, sections_in
from lrcore.reviews.subjects.catalogue import senses_in, stated_in
from lrcore.reviews.subjects.tone import NEITHER, TONES, tone_model
from lrcore.reviews.subjects.trades import hints_in
from lrcore.sentiment.terms import Recipe
from lrcore.text.clauses import split_clauses
from lrcore.text.folding import batches
from lrcore.threads import in_threads

_BATCH_CHARACTERS = 200_000  # Small enough for the processor's cache.
_LONGEST_LEAD_IN = 4


def judge_clauses(texts: Sequence[str], progress: Progress = no_progress) -> pd.DataFrame:
    """A row for each clause, in reading order.

    `texts[row][start:stop]` is the clause, `tone` is one of TONES, `strength` is the probability that it
    complains. `subjects`, `faults` and `trades` are the words that it holds, which `mentions` gives their
    meaning. A text's clauses do not depend on the other texts, so the results for two lists can be joined
    once `row` is shifted.
    """
    parts, done = [], 0
    for count, part in in_threads(lambda some: (len(some), _judge(some)), batches(texts, _BATCH_CHARACTERS)):
        parts.append(part.assign(row=part["row"] + done))
        done += count
        progress(done / len(texts), Message("subjects.reading"))
    return pd.concat(parts or [_judge([])], ignore_index=True)


def _judge(texts: Sequence[str]) -> pd.DataFrame:
    clauses = split_clauses(texts)
    terms = Recipe().terms(clauses.written(texts))
    probabilities = tone_model().probabilities(terms, clauses.rows)
    # A clause takes a side only if that is likelier than the other two tones together.
    tones = np.where(probabilities.max(axis=1) > 0.5, probabilities.argmax(axis=1), TONES.index(NEITHER))
    table = pd.DataFrame(
        {
            "row": clauses.rows.astype(np.int32),
            "start": clauses.starts.astype(np.int32),
            "stop": clauses.stops.astype(np.int32),
            "tone": pd.Categorical.from_codes(tones, pd.Index(TONES)),
            "strength": probabilities[:, 0],
            "subjects": sections_in(terms.units),
            "faults": senses_in(terms.units, probabilities[:, 0]),
            "trades": hints_in(terms.units),
        }
    )
    return _with_lead_ins_joined(table, clauses.carries_on)


def _with_lead_ins_joined(table: pd.DataFrame, carries_on: NDArray[np.bool_]) -> pd.DataFrame:
    """In 物流嘛，太慢了 a few neutral words name the subject of the verdict that follows."""
    starts, sets, hints = (table[name].to_numpy(copy=True) for name in ("start", "subjects", "trades"))
    is_neutral = (table["tone"] == NEITHER).to_numpy()
    may_lead = (
        is_neutral
        & (stated_in(table["faults"]) == 0)
        & (table["stop"].to_numpy() - starts <= _LONGEST_LEAD_IN)
    )
    may_follow = carries_on & ~is_neutral & (sets & bits(*SUBJECTS) == 0)
    leads = np.flatnonzero(may_lead[:-1] & may_follow[1:])
    starts[leads + 1] = starts[leads]
    sets[leads + 1] = np.where(sets[leads] & bits(*SUBJECTS), sets[leads], sets[leads] | sets[leads + 1])
    hints[leads + 1] |= hints[leads]
    return table.assign(start=starts, subjects=sets, trades=hints).drop(index=table.index[leads])
