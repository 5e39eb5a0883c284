"""The parts of a document, which a page, a report, a workbook and a Word file each show in their own way."""

from dataclasses import dataclass

import plotly.graph_objects as go

ABSENT = "—"
INDENT = "\u2003"  # begins a row that belongs to the one above


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_formula: bool = False


@dataclass(frozen=True)
class Table:
    caption: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


@dataclass(frozen=True)
class Figure:
    caption: str
    figure: go.Figure
    width: float = 1  # of the page's
    note: str = ""


Block = Paragraph | Table | Figure


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]
