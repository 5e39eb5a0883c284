"""Bytes to text. chardet names the encoding, and where it is unsure the user is asked."""

import io
import re
from itertools import islice

import chardet

from lrcore.messages import InputError
from lrcore.tables.table import Source

ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "cp950", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_OFFERED = ("utf-8", "gb18030", "big5hkscs", "cp1252")
# A few Chinese column names score 0.05 to 0.2 in the right encoding, and under 0.03 in a wrong one.
_LEAST_CONFIDENCE = 0.05
_WORDS_BEYOND_ASCII = re.compile(rb"[\x80-\xff][\x30-\xff]*[ A-Za-z]*")


def detect_encoding(source: Source) -> str:
    # A table's digits say nothing about its encoding, and only dilute chardet's confidence.
    words = dict.fromkeys(word[0] for word in islice(_WORDS_BEYOND_ASCII.finditer(source.content), 1000))
    sample = source.content if b"\0" in source.content[:4096] else b" ".join(words)
    found = chardet.detect(
        sample,
        include_encodings=(*ENCODINGS, "utf-8-sig", "utf-32"),
        no_match_encoding=None,
        compat_names=False,
        prefer_superset=False,
    )
    if found["confidence"] < _LEAST_CONFIDENCE:
        texts = _previews(source.content, sample)
        readings = [f"{encoding} “{text}”" for encoding, text in texts.items()]
        raise InputError("files.which_encoding", name=source.name, readings=readings, texts=texts)
    if found["encoding"] is None:
        raise InputError("files.not_a_table", name=source.name)
    return found["encoding"]


def _previews(content: bytes, sample: bytes) -> dict[str, str]:
    """The first words beyond ASCII, in each encoding that can show them."""
    start = content.find(sample.partition(b" ")[0])
    words = re.split(rb"[^A-Za-z]", content[max(start - 8, 0) : start])[-1] + sample[:64]
    texts = {each: words.decode(each, "replace")[:16].strip() for each in _OFFERED}
    return {each: text for each, text in texts.items() if "\ufffd" not in text} or texts


def open_text(source: Source, encoding: str | None) -> io.TextIOWrapper:
    """The text as a stream. Reading it raises UnicodeError where the bytes do not fit."""
    encoding = encoding or detect_encoding(source)
    try:
        return io.TextIOWrapper(io.BytesIO(source.content), encoding, newline="")
    except (LookupError, ValueError):
        raise InputError(
            "files.unknown_encoding", name=source.name, encoding=encoding, known=ENCODINGS
        ) from None


def undecodable(source: Source, encoding: str) -> InputError:
    line = source.content.decode(encoding, "replace").partition("\ufffd")[0].count("\n") + 1
    return InputError("files.wrong_encoding", name=source.name, encoding=encoding, line=line)
