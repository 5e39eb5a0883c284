"""A command replaces its own earlier output, and never the user's work unasked.

Each `is_…` says whether an existing file is such an output, which the same command would make again.
"""

import codecs
import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError
from lrcore.saving import require_writable
from lrcore.tables.write.excel_writer import OFFICE_MARK

Test = Callable[[Path], bool]
_PLACEHOLDER_BYTES = 64
_HEADER_BYTES = 1_000_000
_OUR_POLICY = b"default-src 'none'; style-src 'unsafe-inline'; "


def require_output(path: Path, is_ours: Test, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any long work, a path that must not be written. `overwrite` never frees an input."""
    require_writable(path, inputs)
    if path.exists() and not (overwrite or _is_placeholder(path) or is_ours(path)):
        raise InputError("overwriting.refused", name=str(path))


def is_page(path: Path) -> bool:
    start = _start(path, 1_000)
    return start.startswith(b"<!doctype html>") and _OUR_POLICY in start


def is_model(path: Path) -> bool:
    return _start(path, 40)[30:] == b"model.json"  # the name of the zip's first entry


def is_project(path: Path) -> bool:
    start = _start(path, 72)
    return start.startswith(b"SQLite format 3\0") and start.endswith(b"LgLb")


def is_untouched(path: Path) -> bool:
    """A workbook, slides or a Word file that no other program has saved since."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - len(OFFICE_MARK)))
        return file.read() == OFFICE_MARK


def is_table_with(heading: str) -> Test:
    """A table that no other program has saved since. `heading` is the key of a column that we add."""

    def is_ours(path: Path) -> bool:
        if zipfile.is_zipfile(path):
            return is_untouched(path)
        # A spreadsheet would have dropped the quotes.
        header = _start(path, _HEADER_BYTES).partition(b'"\r\n')[0] + b'"'
        names = "|".join(re.escape(Translator(lang)(heading)) for lang in LANGUAGES)
        return header.startswith(codecs.BOM_UTF8 + b'"') and bool(
            re.search(f'"(?:{names})"'.encode(), header)
        )

    return is_ours


def _is_placeholder(path: Path) -> bool:
    """Scripts often reserve a name with an empty file, or a word."""
    return path.stat().st_size <= _PLACEHOLDER_BYTES and len(path.read_bytes().splitlines()) < 2


def _start(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
