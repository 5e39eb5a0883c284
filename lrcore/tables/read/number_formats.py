"""What a spreadsheet shows and calamine does not pass on: percentages, and in ODS errors and merged cells."""

import io
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from xml.etree import ElementTree

import xlrd

from lrcore.messages import InputError
from lrcore.tables.cells import percent_text
from lrcore.tables.read.archive import DAMAGE, ZIP_START
from lrcore.tables.table import Source

_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_BUILT_IN = {"9": "0%", "10": "0.00%", "46": "[h]:mm:ss"}
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]", re.IGNORECASE)
_LONGEST_DURATION = 999_999_999  # days, in Python
_ODS_SHOWN = re.compile(rb'<table:table-cell [^>]*value-type="(?:percentage|error)"[^>]*>')
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass(frozen=True)
class Extras:
    """For one sheet: texts by row and column, and the corners of merged cells."""

    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)


def is_percent(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


def is_ods(content: bytes) -> bool:
    return content.startswith(ZIP_START) and "content.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def as_shown(source: Source) -> tuple[bytes, dict[str, Extras]]:
    """The workbook with such cells turned into text, and by sheet, whatever could not be put into it."""
    if not source.content.startswith(ZIP_START):
        return source.content, _xls_extras(source.content)
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as book:
            if is_ods(source.content):
                edit = partial(_ODS_SHOWN.sub, _ods_as_text)
                return _edited(book, "content.xml", edit) or source.content, _ods_extras(
                    book.read("content.xml")
                )
            editor = _xlsx_editor(book)
            return (editor and _edited(book, r"xl/worksheets/[^/]+\.xml", editor)) or source.content, {}
    except (*DAMAGE, ElementTree.ParseError):
        raise InputError("files.damaged", name=source.name) from None


def _edited(book: zipfile.ZipFile, parts: str, edit: Callable[[bytes], bytes]) -> bytes | None:
    changed = {}
    for name in filter(re.compile(parts).fullmatch, book.namelist()):
        if (after := edit(before := book.read(name))) != before:
            changed[name] = after
    if not changed:
        return None
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(book.namelist()):
            copy.writestr(name, changed.pop(name, b"") or book.read(name))
    return file.getvalue()


def _xlsx_editor(book: zipfile.ZipFile) -> Callable[[bytes], bytes] | None:
    styles = ElementTree.fromstring(
        book.read("xl/styles.xml") if "xl/styles.xml" in book.namelist() else "<a/>"
    )
    codes = _BUILT_IN | {
        each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")
    }
    formats = [codes.get(each.get("numFmtId", ""), "") for each in styles.iterfind("{*}cellXfs/*")]
    wanted = "|".join(str(at) for at, code in enumerate(formats) if is_percent(code) or _ELAPSED.search(code))
    cell = re.compile(
        rf'<((?:\w+:)?)c( r="\w+")?(?: t="n")? s="({wanted})"(?: t="n")?>\s*'
        r"(?:<\1f\b[^<]*(?:</\1f>)?\s*)?<\1v>([^<]+)</\1v>".encode()
    )

    def as_text(found: re.Match[bytes]) -> bytes:
        prefix, address, style, value = found.groups(b"")
        if is_percent(formats[int(style)]):
            value = percent_text(float(value)).encode()
        elif abs(float(value)) < _LONGEST_DURATION:
            return found[0]
        return b'<%bc%b t="str"><%bv>%b</%bv>' % (prefix, address, prefix, value, prefix)

    return partial(cell.sub, as_text) if wanted else None


def _ods_as_text(cell: re.Match[bytes]) -> bytes:
    """Without a stored value, calamine takes the text that the cell shows."""
    stored = re.search(rb'office:value="([^"]*)"', cell[0])
    exact = (
        f' office:string-value="{percent_text(float(stored[1]))}"'
        if stored and b'"error"' not in cell[0]
        else ""
    )
    bare = re.sub(rb' (?:office|calcext):(?:string-)?value(?:-type)?="[^"]*"', b"", cell[0])
    return bare.replace(b"-cell", f'-cell office:value-type="string"{exact}'.encode(), 1)


def _ods_extras(content: bytes) -> dict[str, Extras]:
    extras: dict[str, Extras] = {}
    if not re.search(rb'number-rows-spanned="(?!1")', content):
        return extras
    for table in ElementTree.fromstring(content).iter(f"{_ODS_TABLE}table"):
        merged, top = extras.setdefault(table.get(f"{_ODS_TABLE}name", ""), Extras()).merged, 0
        for row in table.iter(f"{_ODS_TABLE}table-row"):
            left = 0
            for cell in row:
                if (height := int(cell.get(f"{_ODS_TABLE}number-rows-spanned", 1))) > 1:
                    merged.append(((top, left), (top + height - 1, left)))
                left += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
            top += int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1))
    return extras


def _xls_extras(content: bytes) -> dict[str, Extras]:
    extras: dict[str, Extras] = {}
    # xlrd fails in many ways on odd files. Whether such a file can be read is left to calamine.
    with suppress(Exception):
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        percent = [is_percent(book.format_map[each.format_key].format_str or "") for each in book.xf_list]
        for sheet in book:
            texts = extras.setdefault(sheet.name, Extras()).texts
            for number, row in enumerate(sheet):
                for column, cell in enumerate(row):
                    if cell.ctype == xlrd.XL_CELL_NUMBER and percent[cell.xf_index]:
                        texts.setdefault(number, {})[column] = percent_text(cell.value)
    return extras
