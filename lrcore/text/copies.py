"""One long text in many rows, word for word or from a template. Short texts are never copies.

Texts are compared by one-permutation MinHash (Li, Owen and Zhang, 2012) of their pairs of neighbouring
characters or words, so the work grows with the number of texts and not with its square.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from lrcore.text.folding import batches
from lrcore.text.units import WORD, mix, split
from lrcore.threads import in_threads

ORIGINAL = -1
FEWEST_COPIES, FEWEST_FROM_A_TEMPLATE = 5, 12  # rows
SHORTEST = 20  # Chinese characters; a word in an alphabet counts as 1.5, and a Thai letter or a kana as 0.5
_FIRST_HAN, _LAST_HAN = 0x3400, 0x9FFF
_ALIKE = 0.8  # the share of their pairs that two texts from one template have in common
_BINS, _BANDS = 64, 8
_EMPTY = np.iinfo(np.uint16).max
_BATCH_CHARACTERS = 100_000
_NUMBER = re.compile(r"\d+")

Places = NDArray[np.intp]
Signatures = NDArray[np.uint16]


def copied_from(texts: Sequence[str], ratings: NDArray[np.object_], among: NDArray[np.bool_]) -> Places:
    """For a copy, the first row with its text, and ORIGINAL for any other. Unlike ratings never match."""
    sources = np.full(len(texts), ORIGINAL)
    rows = np.flatnonzero(among & (np.fromiter(map(len, texts), np.intp, len(texts)) >= SHORTEST))
    if len(rows) < FEWEST_COPIES:
        return sources
    parts = in_threads(_describe, batches([texts[row] for row in rows.tolist()], _BATCH_CHARACTERS))
    lengths, digests, signatures = map(np.concatenate, zip(*parts, strict=True))
    is_long = lengths >= SHORTEST
    rows, kinds = rows[is_long], pd.factorize(ratings[rows[is_long]])[0].astype(np.uint64)
    same, alike = _first_with(mix(digests[is_long]) + kinds), _first_alike(signatures[is_long], kinds)
    for firsts, fewest in ((same, FEWEST_COPIES), (alike, FEWEST_FROM_A_TEMPLATE)):
        is_copy = (np.bincount(firsts)[firsts] >= fewest) & (firsts != np.arange(len(rows)))
        sources[rows[is_copy]] = rows[firsts[is_copy]]
    return sources


def _describe(texts: Sequence[str]) -> tuple[NDArray[np.float64], NDArray[np.uint64], Signatures]:
    """Each text's length, a hash of all its pairs, and each bin's least hash. Numbers are all alike."""
    units = split([_NUMBER.sub("0", text) for text in texts])
    content = np.flatnonzero(units.is_content)
    ids, rows = mix(units.ids[content]), units.rows[content]
    is_han = (units.ids >= _FIRST_HAN) & (units.ids <= _LAST_HAN)
    sizes = np.select([units.kinds == WORD, is_han], [1.5, 1], 0.5)
    lengths = np.bincount(rows, sizes[content], len(texts)).astype(float)
    within = np.flatnonzero(rows[1:] == rows[:-1])
    pairs, rows = mix(mix(ids[within]) + ids[within + 1]), rows[within]
    digests, signatures = np.zeros(len(texts), np.uint64), np.full(len(texts) * _BINS, _EMPTY, np.uint16)
    np.add.at(digests, rows, pairs)
    bins = (pairs >> np.uint64(32)).astype(np.intp) % _BINS
    np.minimum.at(signatures, rows * _BINS + bins, (pairs >> np.uint64(48)).astype(np.uint16))
    return lengths, digests, signatures.reshape(-1, _BINS)


def _first_with(keys: NDArray) -> Places:
    groups = pd.factorize(keys)[0]
    return np.flatnonzero(~pd.Index(groups).duplicated())[groups]


def _first_alike(signatures: Signatures, kinds: NDArray[np.uint64]) -> Places:
    """For each text, the first that comes from the same template, which may be itself."""
    own = np.arange(len(signatures))
    bands = signatures.reshape(-1, _BANDS, _BINS // _BANDS).min(axis=2)
    links = []
    for band in range(_BANDS):
        one, other = bands[:, band].astype(np.uint64), bands[:, band - 1]
        firsts = _first_with((kinds << np.uint64(32)) + (one << np.uint64(16)) + other)
        rows = np.flatnonzero(firsts != own)
        rows = rows[_overlap(signatures[rows], signatures[firsts[rows]]) >= _ALIKE]
        links.append((rows, firsts[rows]))
    ends = np.concatenate(links, axis=1)
    graph = sparse.coo_array((np.ones(ends.shape[1], bool), tuple(ends)), shape=(len(own), len(own)))
    # SciPy imports csgraph here, on first use. It is slow to import.
    firsts = _first_with(sparse.csgraph.connected_components(graph, directed=False)[1])
    # A chain of small differences can lead to quite another text. The estimate's noise is allowed for.
    return np.where(_overlap(signatures, signatures[firsts]) >= _ALIKE - 0.05, firsts, own)


def _overlap(one: Signatures, other: Signatures) -> NDArray[np.float64]:
    """Dice's coefficient, from the estimate of Jaccard's."""
    is_used = (one != _EMPTY) | (other != _EMPTY)
    shared = ((one == other) & is_used).sum(axis=1)
    return 2 * shared / (shared + is_used.sum(axis=1))
