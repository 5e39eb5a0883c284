"""A scorer as a zip of bare arrays. The model file and the cached built-in scorers all keep it this way."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from lrcore.sentiment.scorer import Part, Scorer
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import Vocabulary

HASHES, NUMBERS = "<u8", "<f4"
_MOST_PARTS = 100


def array_bytes(array: ArrayLike, dtype: str) -> bytes:
    return np.asarray(array, dtype).tobytes()


def scorer_bytes(scorer: Scorer, others: Mapping[str, bytes] | None = None) -> bytes:
    """`others` are further members of the archive, by name."""
    members = {
        **(others or {}),
        "keys": array_bytes(scorer.vocabulary.keys, HASHES),
        "sizes": array_bytes([part.sizes for part in scorer.parts], NUMBERS),
        "weights": array_bytes([part.weights for part in scorer.parts], NUMBERS),
        "intercepts": array_bytes(scorer.intercepts, NUMBERS),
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


def read_scorer(archive: zipfile.ZipFile, recipe: Recipe = Recipe()) -> Scorer:
    keys = np.frombuffer(member(archive, "keys"), HASHES)
    sizes, weights, intercepts = (
        np.frombuffer(member(archive, name), NUMBERS) for name in ("sizes", "weights", "intercepts")
    )
    sound = (
        0 < 2 * len(keys) <= len(sizes) <= _MOST_PARTS * 2 * len(keys)
        and np.diff(np.sort(keys)).all()
        and all(np.isfinite(each).all() for each in (sizes, weights, intercepts))
    )
    if not sound:
        raise ValueError(archive)
    sizes = sizes.reshape(-1, 2 * len(keys))
    parts = tuple(map(Part, sizes, weights.reshape(*sizes.shape, len(intercepts))))
    return Scorer(Vocabulary(recipe, keys), parts, intercepts)
