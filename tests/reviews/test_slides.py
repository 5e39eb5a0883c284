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
from lrcore.reviews.report import brief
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


def page_of(*parts, without=()):
    findings = find(Analysis(scored_frame(shop(*parts).drop(columns=list(without)))))
    return review_report(findings, EN).split('class="detail"')[0]


def test_a_fault_without_a_turn_gets_its_dates_and_no_claim_that_it_is_steady():
    months = [(60, "杯子", f"2026-0{month}-15", 5, PRAISE) for month in range(1, 7)]
    page = page_of(*months, (1, "杯子", "2026-02-15", 1, SLOW), (3, "杯子", "2026-05-15", 1, SLOW))
    assert "Reported from 2026-02 to 2026-05." in page
    assert "Reported only in 2026-05." in page_of(*months, (2, "杯子", "2026-05-15", 1, SLOW))


def test_the_report_sends_nobody_to_a_product_that_is_no_worse_than_the_rest():
    steady = (90, "杯子", "2026-02-15", 5, PRAISE), (10, "杯子", "2026-02-15", 1, SLOW)
    for bad, is_named in ((1, False), (20, True)):
        page = page_of(*steady, (3, "水壶", "2026-02-15", 5, PRAISE), (bad, "水壶", "2026-02-15", 1, SLOW))
        assert ("Where to look first" in page, "No product is clearly" in page) == (is_named, not is_named)


def test_an_estimate_with_a_wide_range_is_called_a_guess():
    few = [(3, "杯子", "2026-02-15", 5, PRAISE), (3, "杯子", "2026-02-15", 1, SLOW)]
    assert "little more than a guess" in page_of(*few, without=["评分"])
    assert "little more than a guess" not in page_of(*few)


def test_an_english_quote_is_cut_between_words():
    text = "Extraordinarily " * 9 + "nice. It’s not working. " + "Extraordinarily " * 9 + "odd."
    before, _, after = brief.problems(find(Analysis(scored_frame(shop((3, "a", "", 1, text))))), EN)[0].quote
    assert before.startswith("…Extraordinarily ")
    assert after.endswith(" Extraordinarily…")


def test_of_one_days_alerts_the_angriest_is_shown_first():
    calm, angry = "很好用，非常满意，就是有点漏电", "太差了，漏电，垃圾，非常失望"
    page = page_of((1, "杯子", "2026-02-15", 5, calm), (1, "杯子", "2026-02-15", 5, angry))
    assert page.index("垃圾") < page.index("很好用")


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
