"""The HTML tables and XML spreadsheets that many shop systems save under the name .xls.

Both are often malformed, so both go through the forgiving HTML parser.
"""

import html
import re
from contextlib import suppress
from html.parser import HTMLParser

from lrcore.messages import InputError
from lrcore.tables.cells import percent_text
from lrcore.tables.limits import MAX_COLUMNS, check_shape
from lrcore.tables.names import unused_name
from lrcore.tables.read.header import Row, is_filled
from lrcore.tables.read.number_formats import is_percent
from lrcore.tables.read.sheets import Sheet

MARKUP_START = re.compile(
    r"\s*<(?:!doctype|!--|\?xml|html|head|meta|style|body|div|table|(?:ss:)?workbook)", re.I
)
_ROWS, _CELLS, _ASIDES = ("tr", "row"), ("td", "th", "cell"), ("comment", "script", "style")
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_XML_TIME = re.compile(r"(\d{4}-\d\d-\d\d)T(?:00:00:00|(\d\d:\d\d:\d\d))(?:\.\d+)?")


def markup_sheets(name: str, text: str) -> dict[str, Sheet]:
    parser = _TableParser(name)
    try:
        parser.feed(_CDATA.sub(lambda found: html.escape(found[1]), text))
        parser.close()
    except AssertionError:  # how the parser reports a broken <![ section
        raise InputError("files.damaged", name=name) from None
    parser.end_row()
    sheets = {title: rows for title, rows in parser.sheets.items() if any(map(is_filled, rows))}
    if not sheets:
        raise InputError("files.not_a_table", name=name)
    return {title: Sheet(rows.__iter__, sum(map(len, rows))) for title, rows in sheets.items()}


class _TableParser(HTMLParser):
    # In an XML spreadsheet, <Style> holds tags and not CSS.
    CDATA_CONTENT_ELEMENTS = ("script",)  # type: ignore[misc]

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.rows: list[Row] = []
        self.sheets = {"": self.rows}
        self.row: Row | None = None
        self.spans: dict[int, tuple[int, int, int]] = {}  # by column: first row, last row and width
        self.open_cell: int | None = None
        self.is_aside = False
        self.style, self.percent_styles = "", set[str]()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, given = tag.removeprefix("ss:"), {key.removeprefix("ss:"): value or "" for key, value in attrs}
        self.is_aside |= tag in _ASIDES
        if tag == "worksheet":
            self.end_row()
            self.rows, self.spans = [], {}
            self.sheets[unused_name(given.get("name", ""), self.sheets)] = self.rows
        elif tag == "style":
            self.style = given.get("id", "")
        elif tag == "numberformat" and is_percent(given.get("format", "").replace("Percent", "%")):
            self.percent_styles.add(self.style)
        elif tag in _ROWS:
            self.end_row()
            self.row, self.is_aside = [], False
        elif tag in _CELLS and self.row is not None:
            self._start_cell(self.row, given)
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.removeprefix("ss:")
        if tag in _ASIDES:
            self.is_aside = False
        elif tag in _CELLS:
            self._end_cell()
        elif tag in _ROWS:
            self.end_row()
        elif tag in ("table", "thead", "tbody"):
            self.end_row()
            self.spans = {}

    def handle_data(self, data: str) -> None:
        if self.row is not None and self.open_cell is not None and not self.is_aside:
            self.row[self.open_cell] += data

    def end_row(self) -> None:
        self._end_cell()
        if (row := self.row) is not None:
            for place, (first, _, _) in self.spans.items():
                if first < len(self.rows):
                    row += [""] * (place + 1 - len(row))
                    row[place] = self.rows[first][place]
            self.rows.append(row)
            check_shape(self.name, len(self.rows) - 1, len(row))
            self.spans = {place: span for place, span in self.spans.items() if span[1] >= len(self.rows)}
            self.row = None

    def _start_cell(self, row: Row, given: dict[str, str]) -> None:
        self._end_cell()
        sizes = {key: int(value) for key, value in given.items() if re.fullmatch("[0-9]{1,9}", value)}
        row += [""] * (min(sizes.get("index", 0), MAX_COLUMNS) - 1 - len(row))
        while span := self.spans.get(len(row)):
            row += [""] * span[2]
        width = min(max(sizes.get("colspan", 1), sizes.get("mergeacross", 0) + 1), MAX_COLUMNS // 2)
        if below := max(sizes.get("rowspan", 1) - 1, sizes.get("mergedown", 0)):
            self.spans[len(row)] = (len(self.rows), len(self.rows) + below, width)
        self.open_cell, self.style = len(row), given.get("styleid", "")
        row += [""] * width

    def _end_cell(self) -> None:
        if self.row is not None and self.open_cell is not None:
            cell = self.row[self.open_cell].strip()
            if self.style in self.percent_styles:
                with suppress(ValueError):
                    cell = percent_text(float(cell))
            if time := _XML_TIME.fullmatch(cell):
                cell = " ".join(filter(None, time.groups()))
            self.row[self.open_cell] = cell
        self.open_cell = None
