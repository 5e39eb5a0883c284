"""Bytes to text. chardet chooses among the encodings that give natural text. In doubt, the user is asked."""

import io
import re
from collections.abc import Iterable
from itertools import islice

import chardet

from lrcore.messages import InputError
from lrcore.tables.table import Source
from lrcore.text.folding import fold

ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "cp950", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Those that a few bytes cannot tell apart, the commonest among our users first.
_ALIKE = ("utf-8", "gb18030", "cp1252", "big5hkscs", "cp950")
_ALWAYS_POSSIBLE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff][\x30-\xff]*")
_RUN = re.compile(r"([A-Za-z]?)([^\x00-\x7f]+)(?=([A-Za-z]?))")
_WESTERN = re.compile(r"[‘“„«¿¡\xa0]?[À-ÿŒœŠšŽž€£¥¢°±²³µ§©®™ºª¼½¾–—•·´]?[À-ÿ]?[’”“»…\xa0]*")
_FIRST_RARE_HANZI = b"\xd8"  # GB2312 lists its punctuation and the 3,755 common characters first


def detect(content: bytes, among: Iterable[str], likeliest: str = "gb18030") -> str | None:
    return chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=among,
        no_match_encoding=likeliest,
        compat_names=False,
        prefer_superset=False,
    )["encoding"]


def open_text(source: Source, encoding: str | None) -> io.TextIOWrapper:
    """The text as a stream. Reading it raises UnicodeError where the bytes do not fit."""
    encoding = encoding or _guess(source)
    try:
        return io.TextIOWrapper(io.BytesIO(source.content), encoding, newline="")
    except (LookupError, ValueError):
        raise InputError(
            "files.unknown_encoding", name=source.name, encoding=encoding, known=ENCODINGS
        ) from None


def undecodable(source: Source, encoding: str) -> InputError:
    line = source.content.decode(encoding, "replace").partition("\ufffd")[0].count("\n") + 1
    return InputError("files.wrong_encoding", name=source.name, encoding=encoding, line=line)


def _guess(source: Source) -> str:
    content = source.content
    found = () if content.isascii() else islice(_BEYOND_ASCII.finditer(content), 300)
    words = list(dict.fromkeys(content[max(word.start() - 1, 0) : word.end()] for word in found))
    sample = b" ".join([*words, b""])[:20_000]
    readings = {each: sample.decode(each, "replace")[:-1] for each in _ALIKE}
    readings["utf-8"] = sample.replace("\ufffd".encode(), b"").decode(errors="replace")[:-1]
    merits = {each: _naturalness(text, each) for each, text in readings.items()}
    best = max(merits, key=merits.__getitem__)
    natural = [each for each in _ALIKE if words and merits[each] >= merits[best] - 0.2]
    encoding = detect(content, {*_ALWAYS_POSSIBLE, *natural}, best)
    if encoding is None:
        raise InputError("files.not_a_table", name=source.name)
    is_clear = merits[best] >= 0.5 and not (best == "gb18030" and merits["cp950"] == merits[best])
    if encoding not in _ALIKE or (is_clear and readings[encoding] == readings[best]):
        return encoding
    whole = [
        each for each in sorted(_ALIKE, key=lambda each: -merits[each]) if "\ufffd" not in readings[each]
    ]
    if not whole or (merits[best] >= 0.8 and best not in whole):
        raise undecodable(source, best)
    shown: dict[str, str] = {}
    for each in whole:
        text = " ".join(readings[each].replace(",", " ").split())[:12]
        shown.setdefault(text, f"{each} “{text}”")
    raise InputError("files.which_encoding", name=source.name, readings=list(shown.values()))


def _naturalness(text: str, encoding: str) -> float:
    """The share of the characters beyond ASCII that people would write in this encoding."""
    natural = total = 0
    for before, run, after in _RUN.findall(text):
        total += len(run)
        in_a_word = bool(before or after)
        if encoding == "cp1252":
            natural += len(run) * bool(_WESTERN.fullmatch(run) and len(run) <= 1 + 2 * in_a_word)
        elif encoding != "utf-8":
            natural += 0 if len(run) == 1 and before and after else sum(map(_is_common, fold(run)))
        elif "\ufffd" in text:
            natural += sum(ord(each) > 0x7FF and each != "\ufffd" for each in run)
        # Some short Chinese words in GBK are valid UTF-8 as well: 血压 comes out as Ѫѹ.
        elif in_a_word or len(run) == 1 or not all(0xA0 < byte < 0xD8 for byte in run.encode()):
            natural += len(run)
    return natural / total if total else 1


def _is_common(character: str) -> bool:
    code = character.encode("gb2312", "ignore")
    return bool(code) and (code < b"\xa4" or b"\xb0" <= code < _FIRST_RARE_HANZI)
