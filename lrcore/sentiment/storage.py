"""The model file: a zip of one JSON header and four plain arrays. docs/model-file.md gives the format."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from lrcore.files.saving import write_atomically
from lrcore.messages import InputError
from lrcore.sentiment.model import Card, Model, Scorer
from lrcore.sentiment.rule import Rule
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import Vocabulary

VERSION = 1
MOST_MEGABYTES = 100
_MOST_HEADER_BYTES = 5_000_000
_HEADER = "model.json"
_ARRAYS = {"keys": "<u8", "sizes": "<f4", "weights": "<f4", "intercepts": "<f4"}
# What zipfile, msgspec and NumPy raise between them on a damaged file.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


class _Stamp(msgspec.Struct):
    format: Literal["logitlab-model"]
    version: int


class _Header(_Stamp):
    classes: tuple[str, ...]
    recipe: Recipe
    rule: Rule
    card: Card


def model_bytes(model: Model) -> bytes:
    scorer, file = model.scorer, io.BytesIO()
    header = _Header(
        "logitlab-model", VERSION, model.classes, scorer.vocabulary.recipe, model.rule, model.card
    )
    arrays: list[NDArray] = [scorer.vocabulary.keys, scorer.sizes, scorer.weights, scorer.intercepts]
    with zipfile.ZipFile(file, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same model always gives the same bytes.
        archive.writestr(zipfile.ZipInfo(_HEADER), msgspec.json.format(msgspec.json.encode(header)))
        for (name, kind), array in zip(_ARRAYS.items(), arrays, strict=True):
            archive.writestr(zipfile.ZipInfo(name), array.astype(kind).tobytes())
    return file.getvalue()


def save_model(model: Model, path: str | Path) -> None:
    write_atomically(Path(path), model_bytes(model))


def load_model(path: str | Path) -> Model:
    _require_small(Path(path).stat().st_size)
    return read_model(Path(path).read_bytes())


def read_model(content: bytes) -> Model:
    _require_small(len(content))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _require_small(sum(member.file_size for member in archive.infolist()))
            text = _member(archive, _HEADER, _MOST_HEADER_BYTES)
            version = msgspec.json.decode(text, type=_Stamp).version
            if version > VERSION:
                raise InputError("model_file.newer", version=version, known=VERSION)
            arrays = [np.frombuffer(_member(archive, name), kind) for name, kind in _ARRAYS.items()]
        return _assemble(msgspec.json.decode(text, type=_Header), *arrays)
    except _DAMAGE as error:
        raise InputError("model_file.damaged") from error


def _require_small(size: int) -> None:
    if size > MOST_MEGABYTES * 1_000_000:
        raise InputError("model_file.too_large", limit=MOST_MEGABYTES)


def _member(archive: zipfile.ZipFile, name: str, most: int = MOST_MEGABYTES * 1_000_000) -> bytes:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with archive.open(name) as file:
        return file.read(most)


def _assemble(header: _Header, keys: NDArray, sizes: NDArray, weights: NDArray, intercepts: NDArray) -> Model:
    classes, rule = header.classes, header.rule
    scores = 1 if len(classes) == 2 else len(classes)
    sound = (
        header.version == VERSION
        and len(set(classes)) == len(classes) == len(header.card.per_class) >= 2
        and len(rule.leaning) == (0 if scores == 1 else scores)
        and all(0 <= value <= 1 for value in vars(rule.decision).values())
        and len(keys) > 0
        and np.diff(np.sort(keys)).all()
        and all(np.isfinite(array).all() for array in (sizes, weights, intercepts))
    )
    if not sound:
        raise ValueError(header)
    columns = 2 * len(keys)
    arrays = sizes.reshape(columns), weights.reshape(columns, scores), intercepts.reshape(scores)
    return Model(classes, Scorer(Vocabulary(header.recipe, keys), *arrays), rule, header.card)
