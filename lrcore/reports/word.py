"""A Word file as a thesis wants it: A4, numbered sections, three-line tables and figures at 300 dpi."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from lrcore.charts import static
from lrcore.i18n import Translator
from lrcore.messages import Message, Progress, no_progress
from lrcore.reports.blocks import INDENT, Block, Figure, Paragraph, Section, Table
from lrcore.reports.table_layout import BREAK, fitted
from lrcore.tables.write.excel_writer import OFFICE_MARK

TEXT_WIDTH, TALLEST_FIGURE = 160, 215  # mm
_ROWS_KEPT_TOGETHER = 30
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LEFT, _CENTRE = WD_ALIGN_PARAGRAPH.LEFT, WD_ALIGN_PARAGRAPH.CENTER
# Size in points, whether it is a heading, alignment, and the space before and after.
_STYLES = {
    "Normal": (11, False, _LEFT, 0, 0),
    "Body Text": (11, False, WD_ALIGN_PARAGRAPH.JUSTIFY, 0, 6),
    "Title": (16, True, _CENTRE, 0, 12),
    "Heading 1": (13, True, _LEFT, 14, 6),
    "Caption": (10, True, _CENTRE, 8, 6),
    "Formula": (10.5, False, _LEFT, 2, 8),
    "Picture": (11, False, _CENTRE, 8, 0),
    "Table Text": (9, False, _CENTRE, 1.5, 1.5),
    "Note": (9, False, _LEFT, 3, 10),
    "Footer": (9, False, _CENTRE, 0, 0),
}


def word_file(
    title: str, sections: Iterable[Section], t: Translator, progress: Progress = no_progress
) -> bytes:
    writer, sections = _Writer(title, t), list(sections)
    for number, section in enumerate(sections, 1):
        progress((number - 1) / len(sections), Message("word.writing"))
        writer.say(f"{number}  {section.title}", "Heading 1")
        for place, block in enumerate(section.blocks):
            match block:
                case Paragraph():
                    writer.paragraph(block, section.blocks[place + 1 :])
                case Table():
                    writer.table(block)
                case Figure():
                    writer.figure(block)
    writer.document.save(file := io.BytesIO())
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = OFFICE_MARK  # Word drops it, so a file that someone has edited is not replaced.
    return file.getvalue()


class _Writer:
    def __init__(self, title: str, t: Translator) -> None:
        self.document, self.t = docx.Document(), t
        self.numbers = {"table": 0, "figure": 0}
        page, about = self.document.sections[0], self.document.core_properties
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(
            (210 - TEXT_WIDTH) / 2
        )
        about.title, about.author, about.comments = _clean(title)[:255], "", ""
        about.created = about.modified = datetime.now(UTC)
        _set_styles(self.document, t.lang == "zh")
        _add_field(page.footer.paragraphs[0], "PAGE", "1")
        self.say(title, "Title")

    def say(self, text: str, style: str) -> Any:
        paragraph = self.document.add_paragraph(style=style)
        self._write(paragraph, text)
        return paragraph

    def _write(self, paragraph: Any, text: str, size: Pt | None = None) -> None:
        """Unless it is told that they are Chinese, Word sets quotation marks in the Latin typeface."""
        is_chinese = self.t.lang == "zh"
        for piece in filter(None, re.split("([“”])", text) if is_chinese else [text]):
            run = paragraph.add_run(_clean(piece).replace(BREAK, "\n"))
            run.font.size = size
            if is_chinese and piece in "“”":
                run._r.get_or_add_rPr().get_or_add_rFonts().set(qn("w:hint"), "eastAsia")

    def paragraph(self, block: Paragraph, following: Sequence[Block]) -> None:
        """It ends by pointing to the tables and figures that follow it."""
        paragraph = self.say(block.text, "Formula" if block.is_formula else "Body Text")
        shown, numbers = (
            list(takewhile(lambda each: not isinstance(each, Paragraph), following)),
            dict(self.numbers),
        )
        before, after = self.t("word.see", parts="\0").split("\0")
        for place, each in enumerate(shown):
            kind = "table" if isinstance(each, Table) else "figure"
            numbers[kind] += 1
            paragraph.add_run(self.t("app.comma") if place else before)
            _add_field(paragraph, f"REF {kind}{numbers[kind]} \\h", f"{self._name(kind)}{numbers[kind]}")
        paragraph.add_run(after if shown else "")

    def table(self, block: Table) -> None:
        self._caption("table", block.caption).paragraph_format.keep_with_next = True
        rows, widths, size = fitted([block.headings, *block.rows], TEXT_WIDTH)
        table = self.document.add_table(len(rows), len(widths))
        table.autofit, table.alignment = False, WD_TABLE_ALIGNMENT.CENTER
        for column, millimetres in zip(table.columns, widths, strict=True):
            column.width = Mm(millimetres)
        margins = _add(table._tbl.tblPr, "tblCellMar")
        table._tbl.tblPr.append(table._tbl.tblPr.find(qn("w:tblLook")))  # The schema wants it last.
        for side in ("left", "right"):
            _add(margins, side, w="40", type="dxa")
        style = self.document.styles["Table Text"].style_id
        for place, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
            is_last, cells = place == len(rows) - 1, row.cells
            for name in ("cantSplit", *["tblHeader"] * (place == 0)):
                _add(row._tr.get_or_add_trPr(), name)
            for cell, millimetres in zip(cells, widths, strict=True):
                cell.width = Mm(millimetres)
            if not any(texts[1:]):
                cells = (cells[0].merge(cells[-1]),)
            rules = {"top": "12", "bottom": "6"} if place == 0 else {"bottom": "12"} if is_last else {}
            # A short table stays on one page. In a long one, a name stays with the first row under it.
            holds_on = len(rows) <= _ROWS_KEPT_TOGETHER or place == 0 or not texts[1]
            for cell, text in zip(cells, texts, strict=False):
                _set_rules(cell, rules)
                paragraph = cell.paragraphs[0]
                paragraph._p.style = style  # By name, each cell would search all the styles.
                self._write(paragraph, text.removeprefix(INDENT), Pt(size))
                paragraph.paragraph_format.keep_with_next = bool(block.note) if is_last else holds_on
            look = cells[0].paragraphs[0].paragraph_format
            look.alignment, look.left_indent = _LEFT, Mm(3 * texts[0].startswith(INDENT))
        self.say(block.note and self.t("word.note", note=block.note), "Note")

    def figure(self, block: Figure) -> None:
        pixels = block.width * static.PAGE_WIDTH
        millimetres = min(block.width * TEXT_WIDTH, TALLEST_FIGURE * pixels / block.figure.layout.height)
        paragraph = self.say("", "Picture")
        paragraph.paragraph_format.keep_with_next = True
        picture = paragraph.add_run().add_picture(
            io.BytesIO(static.png(block.figure, pixels)), Mm(millimetres)
        )
        picture._inline.docPr.set("descr", _clean(block.caption))
        self._caption("figure", block.caption).paragraph_format.keep_with_next = bool(block.note)
        if block.note:
            self.say(self.t("word.note", note=block.note), "Note")

    def _caption(self, kind: str, text: str) -> Any:
        """The number is a field, so Word renumbers it inside a thesis."""
        self.numbers[kind] += 1
        paragraph, name, mark = self.say("", "Caption"), self._name(kind), str(sum(self.numbers.values()))
        _add(paragraph._p, "bookmarkStart", id=mark, name=f"{kind}{self.numbers[kind]}")
        paragraph.add_run(name)
        _add_field(paragraph, f"SEQ {name.strip()} \\* ARABIC", str(self.numbers[kind]))
        _add(paragraph._p, "bookmarkEnd", id=mark)
        self._write(paragraph, f"  {text}")
        return paragraph

    def _name(self, kind: str) -> str:
        return self.t("word.table" if kind == "table" else "word.figure") + "\u00a0"


def _clean(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return _NOT_XML.sub(" ", text)


def _add(parent: Any, tag: str, /, **attributes: str) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
    parent.append(element)
    return element


def _add_field(paragraph: Any, instruction: str, shown: str) -> None:
    run = paragraph.add_run(shown)
    _add(paragraph._p, "fldSimple", instr=instruction).append(run._r)


def _set_rules(cell: Any, rules: dict[str, str]) -> None:
    """Thicknesses are in eighths of a point."""
    properties = cell._tc.get_or_add_tcPr()
    if rules:
        borders = _add(properties, "tcBorders")
        for side, thickness in rules.items():
            _add(borders, side, val="single", sz=thickness, color="000000")
    _add(properties, "vAlign", val="center")


def _set_styles(document: Any, is_chinese: bool) -> None:
    styles = document.styles
    for name, (size, is_heading, alignment, before, after) in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The template's own look names theme fonts and colours, which would win over ours.
        for own in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing | w:pPr/w:tabs"):
            own.getparent().remove(own)
        font, look = style.font, style.paragraph_format
        font.name, font.size, font.bold, font.color.rgb = (
            "Times New Roman",
            Pt(size),
            is_heading,
            RGBColor(0, 0, 0),
        )
        fonts = style.element.rPr.rFonts
        fonts.set(qn("w:eastAsia"), "黑体" if is_heading else "宋体")
        _add(style.element.rPr, "lang", val="en-GB", eastAsia="zh-CN")
        look.alignment, look.space_before, look.space_after = alignment, Pt(before), Pt(after)
        look.line_spacing = 1.3 if name in ("Body Text", "Formula") else 1
    if is_chinese:
        styles["Body Text"].paragraph_format.first_line_indent = Pt(22)
    styles["Formula"].paragraph_format.left_indent = Pt(22)
