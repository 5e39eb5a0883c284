"""An evaluation as bytes, for a project to keep: MessagePack, with each array in NumPy's own format."""

import io

import msgspec
import numpy as np
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.sentiment.evaluation import Evaluation

VERSION = 1


def evaluation_bytes(evaluation: Evaluation) -> bytes:
    return msgspec.msgpack.encode((VERSION, evaluation), enc_hook=_array_bytes)


def read_evaluation(content: bytes) -> Evaluation:
    try:
        version, body = msgspec.msgpack.decode(content, type=tuple[int, msgspec.Raw])
        if version > VERSION:
            raise InputError("model_file.newer", version=version, known=VERSION)
        evaluation = msgspec.msgpack.decode(body, type=Evaluation, dec_hook=_read_array)
        for candidate in (evaluation.best, *evaluation.candidates):
            if len(candidate.scores) != len(evaluation.labels):
                raise ValueError(candidate)
    except (ValueError, TypeError, EOFError) as error:
        raise InputError("model_file.damaged") from error
    return evaluation


def _array_bytes(array: NDArray) -> bytes:
    file = io.BytesIO()
    np.lib.format.write_array(file, array, allow_pickle=False)
    return file.getvalue()


def _read_array(_: type, content: bytes) -> NDArray:
    return np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
