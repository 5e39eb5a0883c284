import json

import numpy as np
import pandas as pd
import pytest

from lrcore.cli import main
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.notebook import Project
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.versus import clear_differences, compare
from lrcore.reviews.report.versus import versus_sentences
from lrcore.reviews.subjects.edits import Edits
from tests.reviews.findings.shops import PRAISE, scored_frame, shop

EN = Translator("en")
LATE, LEAKS, DAY = "物流太慢了", "杯子漏水", "2026-03-05"
OURS = shop((350, "杯", DAY, 5, PRAISE), (40, "杯", DAY, 1, LEAKS), (10, "杯", DAY, 1, LATE))
THEIRS = shop((190, "杯", DAY, 5, PRAISE), (2, "杯", DAY, 1, LEAKS), (8, "杯", DAY, 1, LATE))


def compared(ours, theirs, edits=Edits()):
    return compare(Analysis(scored_frame(ours), edits=edits), Analysis(scored_frame(theirs)), ("us", "them"))


def faults(versus):
    return {each.id: (each.per_100, each.verdict) for each in versus.differences if each.level == "fault"}


def test_like_shops_seldom_get_any_mark_among_a_hundred_comparisons():
    random, reviews, rates = np.random.default_rng(0), np.array([3000, 400]), np.geomspace(0.1, 0.001, 100)
    counts = random.binomial(reviews[:, None], rates, (400, 2, 100))
    assert np.mean([clear_differences(each, reviews, 1, np.inf).any() for each in counts]) <= 0.05


def test_only_the_clear_difference_is_marked():
    versus = compared(OURS, THEIRS)
    assert faults(versus) == {"leaks": ((10, 1), "more"), "late_delivery": ((2.5, 4), "unclear")}
    assert ([each.reviews for each in versus.sides], versus.cautions) == ([400, 200], ())


@pytest.mark.parametrize("columns", [[], ["评分"]])
def test_an_export_of_bad_reviews_is_not_comparable(columns):
    bad = shop((60, "杯", DAY, 1, f"{LATE}，太差了，很失望")).drop(columns=columns)
    versus = compared(OURS, bad)
    assert {each.verdict for each in versus.differences} == {"unclear"}
    assert "“them” holds almost no good reviews" in versus_sentences(versus, EN)[1]


def test_ratings_without_words_make_no_difference():
    versus = compared(OURS, pd.concat([OURS, shop((1600, "杯", DAY, 5, "")).assign(订单号=range(1600))]))
    assert faults(versus)["leaks"] == ((10, 10), "unclear")


def test_one_bad_day_is_no_clear_difference():
    days = [(20, "杯", f"2026-03-{day:02}", 5, PRAISE) for day in range(1, 29)]
    steady = shop(*days, (2, "杯", DAY, 1, LATE))
    assert faults(compared(shop(*days, (25, "杯", DAY, 1, LATE)), steady))["late_delivery"][1] == "unclear"
    spread = [(1, "杯", f"2026-03-{day:02}", 1, LATE) for day in range(1, 26)]
    assert faults(compared(shop(*days, *spread), steady))["late_delivery"][1] == "more"


def test_our_own_fault_is_looked_for_in_theirs_too():
    edits = Edits().add_fault("slow", "太慢")
    assert faults(compared(OURS, THEIRS, edits))[edits.added_faults[0].id][0] == (2.5, 4)


def test_the_command_and_the_notebook_agree_and_mix_no_totals(tmp_path, capsys):
    ours, theirs, path = Project("us"), Project("them"), tmp_path / "versus.xlsx"
    ours.add(OURS)
    theirs.add(THEIRS)
    found = ours.compare(theirs, path)
    main(["project", "compare", "us", "them", "--json", "-o", str(path), "--lang", "en"])
    assert json.loads(capsys.readouterr().out) == found
    assert pd.read_excel(path, "Faults", engine="openpyxl").iloc[0, 1:].tolist() == [10, 1, "more", 40, 2]
    assert ours.report()["reviews"] == 400
    with pytest.raises(InputError, match=r"versus\.itself"):
        ours.compare("us")
