"""What a model remembers of the reviews that it learned: hashes, never the text.

A model cannot be tested on a review that it learned whole, nor on one that holds a learned passage: a review
that has since gained a follow-up, or one whose paragraphs were learned apart. So each learned text leaves its
fingerprint and a hash of its opening, and the opening is looked for anywhere.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.text.folding import batches, code_points, fingerprints, fold_table, is_content
from lrcore.text.units import ALPHABETS_END, mix

Hashes = NDArray[np.uint64]
Passages = tuple[NDArray[np.intp], Hashes]  # the text that each is in, and its hash

# Stands for every text, in a model that does not record what it learned: any review may be among them.
ANY_TEXT = np.uint64(0)
# Each step joins the hash of a run to the one that begins so many places later. A passage is too long to
# recur by chance: 12 characters of Chinese, or 48 letters, since 12 are only two or three words.
_CHINESE_STEPS, _ALPHABETIC_STEPS = (1, 2, 4, 4), (1, 2, 4, 8, 16, 16)
_BATCH_CHARACTERS = 100_000


def text_hashes(texts: Sequence[str], prints: Hashes | None = None) -> Hashes:
    """Sorted. Give the texts' fingerprints if they are at hand."""
    openings = (hashes[np.diff(rows, prepend=-1) > 0] for rows, hashes in _passages(texts))
    return sorted_once(np.concatenate([fingerprints(texts) if prints is None else prints, *openings]))


def sorted_once(hashes: Hashes) -> Hashes:
    """As `np.unique`, which takes many times as long on hashes."""
    hashes = np.sort(hashes)
    return np.delete(hashes, np.flatnonzero(hashes[1:] == hashes[:-1]))


def recognised(learned: Hashes, texts: Sequence[str], prints: Hashes | None = None) -> NDArray[np.bool_]:
    """Which texts left one of these hashes, or hold a passage that did."""
    if ANY_TEXT in learned:
        return np.ones(len(texts), dtype=bool)
    known = pd.Index(learned).unique()
    found = known.get_indexer(pd.Index(fingerprints(texts) if prints is None else prints)) >= 0
    for rows, hashes in _passages(texts):
        found[rows[known.get_indexer(pd.Index(hashes, copy=False)) >= 0]] = True
    return found


def overlapping(texts: Sequence[str], others: Sequence[str]) -> NDArray[np.bool_]:
    """The texts to leave out of training, if the model is to be measured on `others`."""
    found = np.isin(fingerprints(texts), fingerprints(others))
    if texts and others:
        rows, hashes = map(np.concatenate, zip(*_passages(texts), strict=True))
        places, passages = pd.factorize(hashes)
        known, shared = pd.Index(passages), np.zeros(len(passages), dtype=bool)
        for _, theirs in _passages(others):
            met = known.get_indexer(pd.Index(theirs, copy=False))
            shared[met[met >= 0]] = True
        found[rows[shared[places]]] = True
    return found


def _passages(texts: Sequence[str]) -> Iterator[Passages]:
    """Every passage, a batch at a time, leaving out spacing and punctuation."""
    done = 0
    for batch in batches(texts, _BATCH_CHARACTERS):
        points = fold_table()[code_points("".join(batch))]
        content = is_content()[points]
        rows = done + np.repeat(np.arange(len(batch)), [len(text) for text in batch])[content]
        ids = points[content].astype(np.uint64)
        is_letter = ids < ALPHABETS_END
        yield _runs(rows, ids, ~is_letter, _CHINESE_STEPS)
        yield _runs(rows[is_letter], ids[is_letter], is_letter[is_letter], _ALPHABETIC_STEPS)
        done += len(batch)


def _runs(
    rows: NDArray[np.intp], hashes: Hashes, in_script: NDArray[np.bool_], steps: tuple[int, ...]
) -> Passages:
    """The runs that lie within one text, and are at least half in the script."""
    length, counts = 1 + sum(steps), in_script.astype(np.int32).cumsum()
    for step in steps:
        hashes = mix(mix(hashes[:-step]) + hashes[step:])
    first, last = slice(len(hashes)), slice(length - 1, None)
    kept = (rows[first] == rows[last]) & (2 * (counts[last] - counts[first] + in_script[first]) >= length)
    return rows[first][kept], hashes[kept]
