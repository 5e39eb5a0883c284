"""A scorer as a zip of arrays. The model file and the cached built-in scorers all keep it this way."""

import io
import math
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from lrcore.messages import InputError
from lrcore.sentiment.scorer import Part, Scorer
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import Vocabulary

HASHES, NUMBERS = "<u8", "<f4"
MOST_MEGABYTES = 200
_MOST_PARTS = 100
_ZSTD = pa.Codec("zstd", 3)  # As small as deflate, and several times as quick both ways.


def array_bytes(array: ArrayLike, dtype: str) -> bytes:
    return np.asarray(array, dtype).tobytes()


def scorer_bytes(scorer: Scorer, others: Mapping[str, bytes] | None = None) -> bytes:
    """`others` are further members of the archive, by name."""
    members = {
        **(others or {}),
        "keys": array_bytes(scorer.vocabulary.keys, HASHES),
        "intercepts": array_bytes(scorer.intercepts, NUMBERS),
        "part_count": len(scorer.parts).to_bytes(4, "little"),
        **{f"parts/{place}": _part_bytes(part) for place, part in enumerate(scorer.parts)},
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so the same scorer always gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


def opened(content: bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(content))


def member(archive: zipfile.ZipFile, name: str, most: int | None = None) -> bytes:
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with archive.open(name) as file:
        return file.read(most or entry.file_size)


def require_small(size: int) -> None:
    if size > MOST_MEGABYTES * 1_000_000:
        raise InputError("model_file.too_large", limit=MOST_MEGABYTES)


def read_scorer(archive: zipfile.ZipFile, recipe: Recipe = Recipe()) -> Scorer:
    keys, intercepts = _array(archive, "keys", HASHES), _array(archive, "intercepts")
    count = int.from_bytes(member(archive, "part_count", 4), "little")
    if count > _MOST_PARTS:
        raise ValueError(count)
    shape = (2, 1 + len(intercepts), len(keys))
    require_small(count * 4 * math.prod(shape))
    parts = [_read_part(member(archive, f"parts/{place}"), shape) for place in range(count)]
    return _checked(Scorer(Vocabulary(recipe, keys), tuple(parts), intercepts))


def read_uncompressed_scorer(archive: zipfile.ZipFile, recipe: Recipe) -> Scorer:
    """As versions 1 and 2 of the model file hold it."""
    keys, intercepts = _array(archive, "keys", HASHES), _array(archive, "intercepts")
    sizes = _array(archive, "sizes").reshape(-1, 2 * len(keys))
    weights = _array(archive, "weights").reshape(*sizes.shape, len(intercepts))
    return _checked(Scorer(Vocabulary(recipe, keys), tuple(map(Part, sizes, weights)), intercepts))


def _array(archive: zipfile.ZipFile, name: str, dtype: str = NUMBERS) -> NDArray[Any]:
    return np.frombuffer(member(archive, name), dtype)


def _part_bytes(part: Part) -> bytes:
    """Nine terms in ten were never seen negated, so that column follows from the plain one. NaN says so."""
    plain, negated = (np.vstack([part.sizes[first::2], part.weights[first::2].T]) for first in (0, 1))
    negated[negated == _usual_negation(plain)] = np.nan
    return bytes(_ZSTD.compress(array_bytes([plain, negated], NUMBERS)))


def _read_part(content: bytes, shape: tuple[int, int, int]) -> Part:
    unpacked = _ZSTD.decompress(content, 4 * math.prod(shape))
    plain, negated = np.frombuffer(unpacked, NUMBERS).reshape(shape)
    negated = np.where(np.isnan(negated), _usual_negation(plain), negated)
    columns = np.stack([plain, negated], axis=2).reshape(len(plain), -1)
    return Part(columns[0], np.ascontiguousarray(columns[1:].T))


def _usual_negation(plain: NDArray[np.float32]) -> NDArray[np.float32]:
    """Half the size, and half of each weight with its sign turned. This is part of the format."""
    return np.vstack([plain[:1] / 2, plain[1:] / -2])


def _checked(scorer: Scorer) -> Scorer:
    keys, parts = scorer.vocabulary.keys, scorer.parts
    numbers = [scorer.intercepts, *(each for part in parts for each in (part.sizes, part.weights))]
    sound = (
        len(keys) > 0
        and 0 < len(parts) <= _MOST_PARTS
        and np.diff(np.sort(keys)).all()
        and all(np.isfinite(each).all() for each in numbers)
    )
    if not sound:
        raise ValueError(scorer)
    return scorer
