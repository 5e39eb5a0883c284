from dataclasses import replace

import pytest

from lrcore.reviews.findings.analysis import Selection
from lrcore.reviews.findings.lists import reviews_behind
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import answers, results
from tests.reviews.project.shop import STARS, TEXT, add, rows


@pytest.fixture(scope="module")
def corrected():
    """A shop with some unrated and some Japanese reviews, and corrections of every kind."""
    shop = rows(1200, 1800)
    shop.loc[shop.index[::7], STARS] = ""
    shop.loc[shop.index[::25], TEXT] = [f"配送が遅いです、物流太慢、包装破損でした{n}" for n in range(24)]
    project, _ = add(shop, project="corrected lists")
    analysis = results.analysis(project)
    for kind in ("hidden", "unhappy", "praise"):
        listed = reviews_behind(analysis, Selection(), kind).page(0, 8)
        for review, label in zip(listed, ("positive", "none", "mixed", "negative") * 2, strict=True):
            answers.correct(project, review.id, label)
    return results.analysis(project)


@pytest.mark.parametrize(
    "selection", [Selection(), Selection(product="蓝牙耳机"), Selection(subject="delivery")]
)
def test_after_corrections_every_count_is_the_length_of_its_list(corrected, selection):
    findings = find(corrected, selection)

    def listed(kind, **narrowed):
        return len(reviews_behind(corrected, replace(selection, **narrowed), kind))

    assert listed("hidden") == findings.hidden.complaints
    for column, subject in enumerate(findings.subjects):
        assert listed("complaints", subject=subject.id) == subject.complaints
        assert listed("praise", subject=subject.id) == subject.praise
        cells = [listed("complaints", subject=subject.id, product=each.name) for each in findings.groups]
        assert cells == findings.cells[:, column].tolist()
