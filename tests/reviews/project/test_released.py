"""A project that was stored in each format opens whole. These files are never made again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lrcore.projects import listing
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import opening, results
from lrcore.reviews.project.records import Policy
from lrcore.reviews.subjects.edits import Added, Edits
from lrcore.tables.table import Source
from tests.reviews.project.shop import STARS, TEXT, add, dataset, rows

FORMAT_1 = Path(__file__).with_name("stores") / "format-1.logitlab-project"


@pytest.fixture(params=["left in the folder", "sent by a colleague"])
def project(request, home):
    if request.param == "sent by a colleague":
        listing.open_file(Source.from_path(FORMAT_1), "shop")
    else:
        (folder := home / "projects" / ("a" * 32)).mkdir(parents=True)
        (folder / "name").write_text("shop")
        shutil.copy(FORMAT_1, folder / "project.sqlite")
    return opening.named("shop")


def test_format_1_keeps_its_reviews_models_answers_and_subjects(project):
    state = project.state()
    batches = [(each.name, each.rows, each.new) for each in state.exports.batches]
    assert batches == [("may.csv", 200, 200), ("june.xlsx", 150, 100)]
    assert dataset(project).table.frame[TEXT].tolist() == rows(1500, 1800)[TEXT].tolist()

    praise = [results.model(project, each).probabilities(["质量很好，很满意"])[0, 1] for each in state.models]
    assert praise == pytest.approx([0.9976139519, 0.9961400963], abs=1e-6)
    assert state.model.policy == Policy(threshold=0.8, false_positive_cost=10, band=(0.1, 0.95))
    assert results.model(project, state.model).rule.decision.threshold == 0.8

    answers = [(each.id, each.label, each.draw is not None) for each in state.answers]
    assert answers == [
        (181, "mixed", True),
        (173, "negative", True),
        (90, "positive", True),
        (3, "none", False),
    ]
    assert [each.id for each in state.waiting] == [50, 263]
    invoice = Added("added-1", "发票", ("发票", "收据"))
    assert state.edits == Edits((("delivery", "快递"),), (("packaging", "damage"),), ("price",), (invoice,))
    unhappy = rows(1500, 1800)[STARS].astype(int) <= 2
    assert find(results.analysis(project)).share.value == pytest.approx(unhappy.mean())


def test_once_changed_it_is_marked_so_that_a_program_of_format_1_refuses_it(project):
    project.update(counting="negative")
    with closing(sqlite3.connect(project.store.path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone()[0] > 1


def test_format_1_still_knows_its_reviews_in_a_later_export(project):
    _, batch = add(rows(1450, 1550))
    assert (batch.rows, batch.new) == (100, 50)


def test_format_1_is_matched_again_and_keeps_its_answers():
    # It holds twelve reviews twice. Three were rewritten, which made them new, and two more lost their stars.
    listing.open_file(Source.from_path(FORMAT_1.with_stem("format-1-edited")), "shop")
    project = opening.named("shop")
    reviews, state = dataset(project), project.state()
    assert [(each.new, each.updated) for each in state.exports.batches] == [(12, 0), (0, 5)]
    assert (len(reviews.ids), (reviews.ratings == "negative").sum()) == (12, 5)
    texts = dict(zip(reviews.ids.tolist(), reviews.texts, strict=True))
    assert {texts[each.id]: each.label for each in state.answers} == {
        "用了一周就坏了，退货": "positive",
        "客服不理人，太失望了": "negative",
        "盖子漏水，别买": "mixed",
        rows(7, 8)[TEXT].item(): "none",
    }
    assert opening.named("shop").state() == state
