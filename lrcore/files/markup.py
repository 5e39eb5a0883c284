"""The HTML and XML tables that many shop systems save under the name .xls."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser

from lrcore.files.header import Row

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|\?xml|html|head|meta|style|table)", re.IGNORECASE)
_ROWS, _CELLS = ("tr", "row"), ("td", "th", "cell")
_WIDEST_SPAN = 1000


def is_markup(content: bytes) -> bool:
    return bool(_START.match(content))


def markup_rows(text: Iterable[str]) -> list[Row]:
    parser = _TableParser()
    parser.feed("".join(text))
    parser.close()
    return [[cell.strip() for cell in row] for row in parser.rows]


class _TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.open_cell: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _ROWS:
            self.rows.append([])
            self.open_cell = None
        elif tag in _CELLS and self.rows:
            row = self.rows[-1]
            sizes = {
                name: min(int(value), _WIDEST_SPAN)
                for name, value in attrs
                if value and re.fullmatch(r"[0-9]{1,9}", value)
            }
            row += [""] * (sizes.get("ss:index", 0) - 1 - len(row))
            self.open_cell = len(row)
            row += [""] * max(1, sizes.get("colspan", 1), sizes.get("ss:mergeacross", 0) + 1)
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in _CELLS or tag in _ROWS:
            self.open_cell = None

    def handle_data(self, data: str) -> None:
        if self.open_cell is not None:
            self.rows[-1][self.open_cell] += data
