import re
from dataclasses import replace

import pandas as pd
import pytest

from lrcore.i18n import Translator
from lrcore.messages import Message
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.doubts import Doubt
from lrcore.reviews.findings.fix_first import FaultGroup
from lrcore.reviews.findings.quotes import Quote
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.trust import Agreement
from lrcore.reviews.report.page import review_report
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from tests.reviews.findings.shops import scored_frame

LONG = "很长的名字" * 40
DOUBTS = tuple(
    Doubt(code, figure, Message(f"doubts.{code}", count=1000, before=0.1, after=0.2))
    for figure, codes in (("share", ("copies", "uneven_export", "language")), ("change", ("mix", "undated")))
    for code in codes
)


def crowded(findings):
    """Every part of the page, each as long as it can be."""
    groups = [replace(each, name=LONG + each.name, stands_out=True) for each in findings.groups]
    columns = dict.fromkeys(("name", "text_column", "label_column", "date_column", "group_column"), LONG)
    subjects = [replace(each, name=LONG[:40], quote=Quote(LONG * 9, 500, 520)) for each in findings.subjects]
    turn = next(each for each in findings.turns if each.of == "fault")
    turns = [replace(turn, groups=(groups[0].name,), share=share) for share in (0.1, 0.2, 0.3)]
    behind = tuple(FaultGroup(each.name, 1000, 10_000, True) for each in groups)
    quote = Quote(LONG * 9, 500, 520)
    faults = [
        replace(each, name=LONG[:40], quote=quote, groups=behind, turn=turns[0]) for each in findings.faults
    ]
    alerts = [replace(each, text=LONG, product=LONG, order=LONG) for each in findings.alerts.reviews]
    return replace(
        findings,
        alerts=replace(findings.alerts, reviews=alerts),
        faults=faults,
        fault_names=dict.fromkeys(findings.fault_names, LONG[:40]),
        turns=turns,
        source=replace(findings.source, **columns),
        basis="checked",
        rated=1000,
        unreadable=500,
        agreement=Agreement(1000, 900),
        trust=replace(findings.trust, source="answers", recall=0.3, found=0.8, grade="screen"),
        doubts=DOUBTS,
        groups=groups,
        group_names=[LONG, *(each.name for each in groups)],
        subjects=subjects,
        subject_names=dict.fromkeys(findings.subject_names, LONG[:40]),
        change=replace(findings.change, subjects=("delivery", "price", "battery"), groups=(LONG,) * 3),
    )


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_report_prints_on_one_page(browser, lang):
    findings, t = find(Analysis(scored_frame(pd.read_csv(SAMPLE_SHOP).fillna("")))), Translator(lang)
    with browser.new_context() as context:
        page = context.new_page()
        page.emulate_media(media="print")
        for each in (crowded(findings), replace(crowded(findings), doubts=()), findings):
            page.set_content(review_report(each, t))
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 1
        printed = page.inner_text("body")
    quotes = [each.quote.text for each in findings.faults[:3]]
    named = [
        "export.csv",
        "2026-01-01",
        findings.groups[0].name,
        t("brief.caution"),
    ]
    assert [each for each in (*quotes, *named) if each not in printed] == []
    assert t("findings.detail") not in printed
