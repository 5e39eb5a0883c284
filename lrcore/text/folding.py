"""Traditional script, full-width forms and capitals folded to their plain forms.

One character always becomes one character, so a place in the folded text is the same place in
the text that the user wrote.

Stored models depend on every pair in `folds.txt`, so the pairs are kept here and never change.
They follow Unicode 14 (NFKC, then lower case) and the t2s, tw2s and hk2s tables of OpenCC 1.4.2
(Apache 2.0). Where OpenCC decides by the word around a character (回覆 but 覆盖), both forms fold to one.
"""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_CODE_POINTS = 0x110000
_BASIC_PLANE = 0x10000
_BATCH_CHARACTERS = 1_000_000
_FOLDS = Path(__file__).with_name("folds.txt")


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(points: NDArray[np.uint32]) -> str:
    return points.tobytes().decode("utf-32-le", "surrogatepass")


@cache
def fold_table() -> NDArray[np.uint32]:
    """The plain form of every code point."""
    table = np.arange(_CODE_POINTS, dtype=np.uint32)
    table[[point for point in range(_BASIC_PLANE) if chr(point).isspace()]] = ord(" ")
    pairs = code_points("".join(_FOLDS.read_text(encoding="utf-8").split()))
    table[pairs[::2]] = pairs[1::2]
    return table


def fold(text: str) -> str:
    return text_of(fold_table()[code_points(text)])


@cache
def is_content() -> NDArray[np.bool_]:
    """Which code points are letters, digits or emoji, as opposed to spacing and punctuation."""
    content = np.ones(_CODE_POINTS, dtype=bool)
    kinds = np.array([unicodedata.category(chr(point)) for point in range(_BASIC_PLANE)])
    content[:_BASIC_PLANE] = np.isin(kinds, ("Lu", "Ll", "Lt", "Lm", "Lo", "Nd", "Nl", "No", "So"))
    return content


def batches(texts: Sequence[str], characters: int = _BATCH_CHARACTERS) -> Iterator[Sequence[str]]:
    """Consecutive runs of about `characters` characters, which bound the memory of array work."""
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    cuts = np.flatnonzero(np.diff(ends // characters)) + 1
    for start, stop in zip([0, *cuts.tolist()], [*cuts.tolist(), len(texts)], strict=True):
        if stop > start:
            yield texts[start:stop]


def fingerprints(texts: Sequence[str]) -> NDArray[np.uint64]:
    """Equal for texts that differ only in script, width, case, spacing or punctuation."""
    digests = bytearray()
    for batch in batches(texts):
        points = fold_table()[code_points("".join(batch))]
        keep = is_content()[points]
        kept_before = np.concatenate(([0], np.cumsum(keep)))
        bounds = kept_before[np.cumsum([0, *map(len, batch)])].tolist()
        content = points[keep]
        for start, stop in pairwise(bounds):
            digests += hashlib.blake2b(content[start:stop].data, digest_size=8).digest()
    return np.frombuffer(digests, "<u8")
