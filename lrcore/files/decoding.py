"""Bytes to text."""

import io

import chardet

from lrcore.files.table import Source
from lrcore.messages import InputError

ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "cp950", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# cp1252 fits nearly any bytes, and would win every table whose only Chinese is 是 and 否.
_DETECTED = {*ENCODINGS, "utf-8-sig", "utf-32"} - {"cp1252"}


def open_text(source: Source, encoding: str | None) -> io.TextIOWrapper:
    """The text as a stream. Reading it raises UnicodeError where the bytes do not fit."""
    content = source.content
    if not encoding:
        encoding = chardet.detect(
            content,
            max_bytes=len(content) + 1,
            include_encodings=_DETECTED,
            no_match_encoding="gb18030",
            compat_names=False,
            prefer_superset=False,
        )["encoding"]
    if encoding is None:
        raise InputError("files.not_a_table", name=source.name)
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    except LookupError:
        raise InputError(
            "files.unknown_encoding", name=source.name, encoding=encoding, known=ENCODINGS
        ) from None


def undecodable(source: Source, encoding: str) -> InputError:
    line = source.content.decode(encoding, "replace").partition("\ufffd")[0].count("\n") + 1
    return InputError("files.wrong_encoding", name=source.name, encoding=encoding, line=line)
