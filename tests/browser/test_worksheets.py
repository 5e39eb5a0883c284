import math
import re

import pytest

from lrcore.course.worksheets.assignments import answer_key
from lrcore.course.worksheets.printing import worksheets
from lrcore.i18n import LANGUAGES, Translator


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_student_gets_one_printed_page_and_its_numbers_lead_to_the_key(browser, lang):
    t, title, students = Translator(lang), "A long title " * 9, {"1": "", "2": "名" * 60, "3": ""}
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(worksheets(students, title, t))
        for paper in ({"prefer_css_page_size": True}, {"format": "Letter"}):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(**paper))) == len(students)
        step, odds, confusion = (
            [float(cell.replace("−", "-")) for cell in table.locator("td").all_inner_texts() if cell]
            for table in page.locator(".sheet").last.locator("table").all()[:3]
        )
        words = page.locator(".sheet").last.inner_text().replace("−", "-")

    key = answer_key(students, title, t).iloc[-1]
    w, b, rate = (float(re.search(rf"{name} = (-?\d\.\d)", words)[1]) for name in ("w", "b", "α"))
    slope = (
        sum((1 / (1 + math.exp(-w * x - b)) - y) * x for x, y in zip(step[1::3], step[2::3], strict=True)) / 3
    )
    threshold = float(re.search(r"(?:at least|达到) (0\.\d)", words)[1])
    right = sum((p >= threshold) == y for p, y in zip(confusion[:12], confusion[12:], strict=True))
    found = [
        key[f"{place}. {t(f'worksheets.{name}')}"]
        for place, name in enumerate(("new_w", "odds_ratio", "accuracy"), 1)
    ]
    assert found == pytest.approx(
        [w - rate * slope, odds[0] * odds[3] / odds[1] / odds[2], right / 12], abs=6e-4
    )
