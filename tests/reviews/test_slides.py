import io
import re
import zipfile
from functools import cache

import openpyxl
import pandas as pd
import pytest
from pptx import Presentation

from lrcore.cli import main
from lrcore.i18n import Translator
from lrcore.reviews.findings import advice
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.record import find
from lrcore.reviews.report.page import review_report
from lrcore.reviews.report.slides import review_slides
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from tests.reviews.findings.shops import PRAISE, SLOW, scored_frame, shop

EN = Translator("en")


@cache
def sample_findings():
    return find(Analysis(scored_frame(pd.read_csv(SAMPLE_SHOP).fillna(""))))


def slides_of(findings, t=EN):
    return list(Presentation(io.BytesIO(review_slides(findings, t))).slides)


def words(slide):
    return " ".join(shape.text for shape in slide.shapes if shape.has_text_frame)


def charts(slide):
    return [shape.chart for shape in slide.shapes if shape.has_chart]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_report_and_the_slides_lead_with_what_to_do_and_name_no_column_or_model(lang):
    findings, t = sample_findings(), Translator(lang)
    page = re.sub("<.*?>", "", review_report(findings, t).split("<main>")[1].split('class="detail"')[0])
    said = [findings.alerts.waiting[0].order]
    for fault in advice.first(findings):
        said += [advice.cost(fault, t), advice.where(findings, fault, t), fault.quote.text]
    for text in (page, " ".join(map(words, slides_of(findings, t)))):
        assert [each for each in said if each not in text] == []
        assert text.index(said[0]) < text.index(said[1])
        assert not re.search("model|模型|评价内容|商品名称", text)


def test_the_charts_are_native_and_hold_the_findings_figures():
    findings = sample_findings()
    _, (costs,), (trend, products) = map(charts, slides_of(findings))
    gain = findings.faults[0].gain
    assert costs.series[0].values[0] == pytest.approx(100 * (gain.now - gain.without.value))
    assert trend.series[0].values == pytest.approx([each.share.value for each in findings.periods])
    assert products.plots[0].categories[0].startswith(findings.groups[0].name)


def test_a_users_text_stays_text_in_a_charts_workbook():
    frame = shop((40, "=1+1\x01", "2026-01-01", 1, SLOW + "\x02"), (40, "http://a.invalid", "", 5, PRAISE))
    products = charts(slides_of(find(Analysis(scored_frame(frame))))[2])[0]
    sheet = openpyxl.load_workbook(io.BytesIO(products.part.chart_workbook.xlsx_part.blob)).active
    assert [(cell.data_type, cell.hyperlink) for cell in sheet["A"][1:]] == [("s", None)] * 2
    assert "=1+1" in sheet["A2"].value


@pytest.mark.parametrize("text", [PRAISE, "龘靐"])
def test_next_to_nothing_still_makes_three_slides(text):
    assert len(slides_of(find(Analysis(scored_frame(pd.DataFrame({"评论": [text]})))))) == 3


def test_the_command_replaces_its_own_slides_but_not_edited_ones(tmp_path):
    source, out = tmp_path / "shop.csv", tmp_path / "out.pptx"
    shop((5, "杯子", "", 1, SLOW), (5, "杯子", "", 5, PRAISE)).to_csv(source, index=False)
    command = ["score", str(source), "--report", str(out)]
    assert (main(command), main(command)) == (0, 0)
    Presentation(str(out)).save(str(out))
    assert (main(command), zipfile.ZipFile(out).comment) == (2, b"")
