"""Traditional script, full-width forms and capitals folded to their plain forms.

One character always becomes one character, so a place in the folded text is the same place in
the text that the user wrote.
"""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import opencc
from numpy.typing import NDArray

_CODE_POINTS = 0x110000
_BASIC_PLANE = 0x10000
_HAN = (*range(0x3400, 0xA000), *range(0xF900, 0xFB00))
_BATCH_CHARACTERS = 1_000_000
# OpenCC decides these by the word around them (回覆 but 覆盖), so here each pair is one character.
_MERGED = {
    "幺": "么",
    "像": "象",
    "覆": "复",
    "瞭": "了",
    "俱": "具",
    "藉": "借",
    "揹": "背",
    "彷": "仿",
    "薰": "熏",
}


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(points: NDArray[np.uint32]) -> str:
    return points.tobytes().decode("utf-32-le", "surrogatepass")


@cache
def fold_table() -> NDArray[np.uint32]:
    """The plain form of every code point."""
    table = np.arange(_CODE_POINTS, dtype=np.uint32)
    for point in range(_BASIC_PLANE):
        character = chr(point)
        folded = " " if character.isspace() else unicodedata.normalize("NFKC", character).lower()
        if len(folded) == 1:
            table[point] = ord(folded)
    for script in ("t2s", "tw2s", "hk2s"):
        step = np.arange(_CODE_POINTS, dtype=np.uint32)
        step[list(_HAN)] = code_points(opencc.OpenCC(script).convert(" ".join(map(chr, _HAN))))[::2]
        table = step[table]
    for one, other in _MERGED.items():
        table[table == ord(one)] = ord(other)
    return table[table]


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
