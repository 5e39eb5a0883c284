"""PowerPoint slides whose text and charts can be edited. Places are in inches, on a 16:9 slide."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_MARK
from pptx.enum.dml import MSO_LINE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Inches, Pt

from lrcore.charts.theme import GREY
from lrcore.i18n import Translator
from lrcore.tables.write.excel_writer import OFFICE_MARK
from lrcore.text.shortening import width

WIDTH, HEIGHT = 13.333, 7.5
INK, QUIET, _GRID = "#1D2733", "#59626E", "#E3E5E8"
_TITLE_ONLY = 5  # among the library's own layouts
_LETTER, _LINE = 0.52, 1.25  # of the font's size
_SCALES = (1, 0.92, 0.85, 0.78, 0.7, 0.6, 0.5)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# The workbook behind a chart would take these for a formula or a link.
_LIVE = re.compile(r"^(?=\{?=|\w+:)")


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Paragraph:
    """`marked` is set in bold, between `text` and `after`. Sizes are in points."""

    text: str
    size: int = 15
    colour: str = INK
    bold: bool = False
    space_before: int = 3
    marked: str = ""
    after: str = ""


class Deck:
    def __init__(self, title: str, t: Translator) -> None:
        self._file: Any = Presentation()
        self._slide: Any = None
        self._language = "zh-CN" if t.lang == "zh" else "en-GB"
        self._file.slide_width, self._file.slide_height = Inches(WIDTH), Inches(HEIGHT)
        about = self._file.core_properties
        about.title, about.author, about.last_modified_by, about.comments = title, "", "", ""
        about.created = about.modified = datetime.now()
        # The library's layouts are for 4:3.
        for layout in (self._file.slide_master, *self._file.slide_layouts):
            for place in layout.placeholders:
                if place.element.spPr.xfrm is not None:
                    place.left, place.width = place.left * 4 // 3, place.width * 4 // 3

    def slide(self, title: Paragraph, box: Box) -> None:
        """Begins the slide on which the other methods draw."""
        self._slide = self._file.slides.add_slide(self._file.slide_layouts[_TITLE_ONLY])
        shape = self._slide.shapes.title
        shape.left, shape.top, shape.width, shape.height = map(Inches, box)
        self._fill(shape.text_frame, [title], box)
        shape.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE

    def text(self, paragraphs: Sequence[Paragraph], box: Box) -> None:
        if paragraphs := [each for each in paragraphs if each.text or each.marked]:
            self._fill(self._slide.shapes.add_textbox(*map(Inches, box)).text_frame, paragraphs, box)

    def bars(self, title: str, bars: Sequence[tuple[str, float, str]], number_format: str, box: Box) -> None:
        """Each bar has a name, a value and a colour. The first is at the top."""
        names, values, colours = zip(*bars, strict=True)
        chart = self._chart(XL_CHART_TYPE.BAR_CLUSTERED, title, names, {title: values}, number_format, box)
        chart.category_axis.reverse_order = True
        chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
        plot = chart.plots[0]
        plot.gap_width, plot.vary_by_categories = 45, False
        plot.series[0].data_labels.show_value = True
        for point, colour in zip(plot.series[0].points, colours, strict=True):
            point.format.fill.solid()
            point.format.fill.fore_color.rgb = _rgb(colour)

    def trend(
        self,
        title: str,
        periods: Sequence[str],
        lines: Mapping[str, Sequence[float | None]],
        colour: str,
        box: Box,
    ) -> None:
        """The first line is the share, and the others are the ends of its range."""
        chart = self._chart(XL_CHART_TYPE.LINE_MARKERS, title, periods, lines, "0.0%", box)
        chart.has_legend = True
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        axis = chart.value_axis
        axis.major_gridlines.format.line.color.rgb = _rgb(_GRID)
        axis.format.line.fill.background()
        axis.tick_labels.number_format, axis.tick_labels.number_format_is_linked = "0%", False
        share, *ends = chart.plots[0].series
        share.format.line.color.rgb, share.format.line.width = _rgb(colour), Pt(2.5)
        share.marker.style, share.marker.size = XL_MARKER_STYLE.CIRCLE, 6
        share.marker.format.fill.solid()
        share.marker.format.fill.fore_color.rgb = share.marker.format.line.color.rgb = _rgb(colour)
        for end in ends:
            end.format.line.color.rgb, end.format.line.width = _rgb(GREY), Pt(1)
            end.format.line.dash_style, end.marker.style = MSO_LINE.DASH, XL_MARKER_STYLE.NONE

    def content(self) -> bytes:
        file = io.BytesIO()
        self._file.save(file)
        with zipfile.ZipFile(file, "a") as package:
            package.comment = OFFICE_MARK
        return file.getvalue()

    def _chart(
        self,
        kind: XL_CHART_TYPE,
        title: str,
        names: Sequence[str],
        series: Mapping[str, Sequence[float | None]],
        number_format: str,
        box: Box,
    ) -> Any:
        data: Any = CategoryChartData(number_format)
        data.categories = [_cell(name) for name in names]
        for name, values in series.items():
            data.add_series(_cell(name), values)
        chart = self._slide.shapes.add_chart(kind, *map(Inches, box), data).chart
        self._style(chart.font, 13, INK)
        self._run(chart.chart_title.text_frame.paragraphs[0], title, 14, QUIET, bold=True)
        chart.has_legend, chart.value_axis.minimum_scale = False, 0
        chart.category_axis.major_tick_mark = chart.value_axis.major_tick_mark = XL_TICK_MARK.NONE
        return chart

    def _fill(self, frame: Any, paragraphs: Sequence[Paragraph], box: Box) -> None:
        """PowerPoint shrinks text to fit only when it is edited, so the size is worked out here."""
        scale = next((each for each in _SCALES if _height(paragraphs, box, each) <= box.height), _SCALES[-1])
        frame.word_wrap = True
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        for place, each in enumerate(paragraphs):
            paragraph = frame.add_paragraph() if place else frame.paragraphs[0]
            paragraph.alignment = PP_ALIGN.LEFT
            paragraph.space_before = Pt(each.space_before * scale if place else 0)
            for text, bold in ((each.text, each.bold), (each.marked, True), (each.after, each.bold)):
                if text:
                    self._run(paragraph, text, round(each.size * scale), each.colour, bold)

    def _run(self, paragraph: Any, text: str, size: int, colour: str, bold: bool) -> None:
        run = paragraph.add_run()
        run.text, run.font.bold = _NOT_XML.sub(" ", text), bold
        self._style(run.font, size, colour)

    def _style(self, font: Any, size: int, colour: str) -> None:
        font.size, font.color.rgb = Pt(size), _rgb(colour)
        # The library cannot name a typeface for Chinese, and its theme's is a serif.
        font._rPr.set("lang", self._language)
        font._rPr.append(font._rPr.makeelement(qn("a:ea"), typeface="Microsoft YaHei"))


def _height(paragraphs: Sequence[Paragraph], box: Box, scale: float) -> float:
    points = 0.0
    for each in paragraphs:
        size = each.size * scale
        lines = 1 + width(each.text + each.marked + each.after) * size * _LETTER // (72 * box.width)
        points += lines * size * _LINE + each.space_before * scale
    return points / 72


def _cell(text: str) -> str:
    return _LIVE.sub("\u2060", _NOT_XML.sub(" ", text))


def _rgb(colour: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(colour[1:]))
