"""Zip files: the tables inside them, and the workbooks that are zip files themselves."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

import chardet
from xlsxwriter.utility import xl_cell_to_rowcol

from lrcore.messages import InputError
from lrcore.tables.limits import MAX_CELLS, MAX_FILES, check_shape, check_unpacked_size
from lrcore.tables.table import Source

_TABLE_SUFFIX = re.compile(r"\.(?:[ct]sv|txt|xls[xmb]?|ods|(?:nd)?jsonl?|parquet|z?sav|dta)", re.IGNORECASE)
ZIP_START = b"PK\x03\x04"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)
_NOT_DATA = re.compile(r"read.?me|licen[cs]e|说明|說明", re.IGNORECASE)
_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3}\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def unpack(source: Source, inside_zip: bool = False) -> Iterator[Source]:
    """The tables in a zip, one at a time. Any other file stands for itself."""
    if not source.content.startswith((ZIP_START, b"PK\x05\x06")):
        yield source
        return
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            members = archive.infolist()
            check_unpacked_size(source.name, sum(member.file_size for member in members))
            if any(member.flag_bits & _ENCRYPTED for member in members):
                raise InputError("files.password", name=source.name)
            if _WORKBOOK_PARTS & set(archive.namelist()):
                _check_sheet_sizes(source.name, archive)
                yield source
            elif inside_zip or "[Content_Types].xml" in archive.namelist():
                raise InputError("files.not_a_table", name=source.name)
            else:
                for member in _tables(source.name, members):
                    yield from unpack(Source(_name(member), archive.read(member)), inside_zip=True)
    except DAMAGE:
        raise InputError("files.damaged", name=source.name) from None


def _tables(name: str, members: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    tables = [
        member
        for member in members
        if _TABLE_SUFFIX.fullmatch((path := PurePosixPath(member.filename)).suffix)
        and not path.name.startswith((".", "~$"))
    ]
    if not tables:
        raise InputError("files.empty_zip", name=name)
    if len(tables) > MAX_FILES:
        raise InputError("files.too_many_files", name=name, limit=MAX_FILES)
    return [member for member in tables if not _NOT_DATA.search(PurePosixPath(_name(member)).name)] or tables


def _name(member: zipfile.ZipInfo) -> str:
    """zipfile takes an unmarked name for cp437. macOS writes it in UTF-8, and Chinese Windows in GBK."""
    # From Python 3.12, `filename` is the Unicode name that WinRAR stores beside the original.
    if member.flag_bits & _UTF8_NAME or member.filename != member.orig_filename.replace(os.sep, "/"):
        return member.filename
    raw = member.orig_filename.encode("cp437")
    found = chardet.detect(raw, include_encodings=("utf-8", "gb18030"), no_match_encoding="gb18030")
    return raw.decode(found["encoding"] or "gb18030", "replace").replace("\\", "/")


def _check_sheet_sizes(name: str, archive: zipfile.ZipFile) -> None:
    """calamine sets aside the whole rectangle, so one cell in a far corner would exhaust the memory."""
    for part in archive.namelist():
        if part.startswith("xl/worksheets/"):
            with archive.open(part) as sheet:
                declared = _DIMENSION.search(sheet.read(4096))
            row, column = xl_cell_to_rowcol(declared[1].decode()) if declared else (0, 0)
            if (row + 1) * (column + 1) > MAX_CELLS:
                # The declared size also counts cells that only have a format.
                rows, letters = 1, b"A"
                for cell in _FILLED_CELL.finditer(archive.read(part)):
                    rows = max(rows, int(cell[2]))
                    letters = max(letters, cell[1], key=lambda each: (len(each), each))
                check_shape(name, rows, xl_cell_to_rowcol(f"{letters.decode()}1")[1] + 1)
