"""What a model remembers of the reviews that it learned: hashes, never the text.

A measurement is unfair on a review that was learned whole, and also on one that holds a learned passage: a
review that has since gained a follow-up, or one whose paragraphs were learned apart. So each learned text
leaves two traces, its fingerprint and a hash of its opening, and the opening is looked for anywhere.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.text.folding import batches, code_points, fingerprints, fold_table, is_content
from lrcore.text.units import mix

_STEPS = (1, 2, 4, 4)  # Each joins the hash of a run to the one that begins so many places later.
PASSAGE = 1 + sum(_STEPS)  # letters, digits or characters
_BATCH_CHARACTERS = 100_000


def traces(texts: Sequence[str], prints: NDArray[np.uint64] | None = None) -> NDArray[np.uint64]:
    """Sorted. Give the texts' fingerprints if they are at hand."""
    found = [fingerprints(texts) if prints is None else prints]
    for batch in batches(texts, _BATCH_CHARACTERS):
        rows, hashes = _passages(batch)
        found.append(hashes[np.diff(rows, prepend=-1) > 0])
    return np.unique(np.concatenate(found))


def recognised(
    learned: NDArray[np.uint64], texts: Sequence[str], prints: NDArray[np.uint64] | None = None
) -> NDArray[np.bool_]:
    """Which texts left one of these traces, or hold a passage that did."""
    known, done = pd.Index(learned).unique(), 0
    found = known.get_indexer(pd.Index(fingerprints(texts) if prints is None else prints)) >= 0
    for batch in batches(texts, _BATCH_CHARACTERS):
        rows, hashes = _passages(batch)
        found[done + rows[known.get_indexer(pd.Index(hashes, copy=False)) >= 0]] = True
        done += len(batch)
    return found


def related(texts: Sequence[str], others: Sequence[str]) -> NDArray[np.bool_]:
    """The texts to leave out of training, if the model is to be measured on `others`."""
    found = np.isin(fingerprints(texts), fingerprints(others))
    if others:
        rows, hashes = _passages(texts)
        places, passages = pd.factorize(hashes)
        known, shared = pd.Index(passages), np.zeros(len(passages), dtype=bool)
        for batch in batches(others, _BATCH_CHARACTERS):
            met = known.get_indexer(pd.Index(_passages(batch)[1], copy=False))
            shared[met[met >= 0]] = True
        found[rows[shared[places]]] = True
    return found


def _passages(texts: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.uint64]]:
    """The text and the hash of every run of PASSAGE characters, leaving out spacing and punctuation."""
    points = fold_table()[code_points("".join(texts))]
    content = is_content()[points]
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])[content]
    hashes = points[content].astype(np.uint64)
    for step in _STEPS:
        hashes = mix(mix(hashes[:-step]) + hashes[step:])
    within = rows[: len(hashes)] == rows[PASSAGE - 1 :]
    return rows[: len(hashes)][within], hashes[within]
