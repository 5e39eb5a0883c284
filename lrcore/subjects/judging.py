"""Every clause's tone and built-in subjects: the costly part, which no edit of the analyst's changes."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from lrcore.messages import Message, Progress, no_progress
from lrcore.sentiment.terms import Recipe
from lrcore.subjects.builtin import SUBJECT_WORDS, subjects_in
from lrcore.subjects.tone import NEITHER, SOURCES, TONES, tone_model
from lrcore.text.clauses import split_clauses
from lrcore.text.folding import batches

_BATCH_CHARACTERS = 100_000  # Small enough for the processor's cache.
_CODE_BELOW = (
    "text/clauses.py", "text/folding.py", "text/folds.txt", "text/negation.py", "text/units.py",
    "sentiment/losses.py", "sentiment/solver.py", "sentiment/terms.py", "sentiment/vocabulary.py",
)  # fmt: skip


def judge_clauses(texts: Sequence[str], progress: Progress = no_progress) -> pd.DataFrame:
    """A row for each clause, in reading order.

    `texts[row][start:stop]` is the clause, `tone` is one of TONES, `strength` is the probability that it
    complains, and `subjects` is a set of `builtin.bits`. A text's clauses do not depend on the
    other texts, so the results for two lists can be joined once `row` is shifted.
    """
    parts, done = [], 0
    for batch in batches(texts, _BATCH_CHARACTERS):
        parts.append(_judge(batch, done))
        done += len(batch)
        progress(done / len(texts), Message("subjects.reading"))
    return pd.concat(parts or [_judge([], 0)], ignore_index=True)


@cache
def edition() -> str:
    """Changes whenever the results of `judge_clauses` would, so that stored ones can be told to be stale."""
    package = Path(__file__).parents[1]
    files = [SUBJECT_WORDS, *SOURCES, *(package / name for name in _CODE_BELOW)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


def _judge(texts: Sequence[str], first_row: int) -> pd.DataFrame:
    clauses = split_clauses(texts)
    terms = Recipe().terms(clauses.written(texts))
    probabilities = tone_model().probabilities(terms, clauses.rows)
    # A clause takes a side only if that is likelier than the other two tones together.
    tones = np.where(probabilities.max(axis=1) > 0.5, probabilities.argmax(axis=1), TONES.index(NEITHER))
    return pd.DataFrame(
        {
            "row": (clauses.rows + first_row).astype(np.int32),
            "start": clauses.starts.astype(np.int32),
            "stop": clauses.stops.astype(np.int32),
            "tone": pd.Categorical.from_codes(tones, pd.Index(TONES)),
            "strength": probabilities[:, 0],
            "subjects": subjects_in(terms.units),
        }
    )
