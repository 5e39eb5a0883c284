"""The files in `desks` were made by version 0.2.0, through its factors page. They are never made again."""

import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from lrcore.factors.project import Choices, Threshold, sample_project
from lrcore.factors.question import Question
from lrcore.projects import listing, migration, old_files
from lrcore.store import sqlite
from lrcore.store.preferences import Preferences, read_preferences
from lrcore.tables.column import Overrule
from lrcore.tables.table import ReadOptions, Source
from lrcore.ui import access

DESKS = Path(__file__).with_name("desks")
(GUEST,) = (path.stem for path in DESKS.glob("*.sqlite") if path.stem != "owner")


@pytest.fixture(autouse=True)
def desks(home):
    return shutil.copytree(DESKS, home / "desks")


def migrate_again():
    migration._migrate.cache_clear()
    return migration.migrate()


def assert_migrated(desks):
    (entry,) = listing.entries()
    assert (entry.project.name, entry.files) == ("退货", ["退货.csv", "下月.csv"])
    assert entry.state.table.options == ReadOptions(header_row=1)
    assert entry.state.choices == Choices(
        Question("退货", ["是"], ["价格", "折扣", "渠道"], {"渠道": ["门店"]}, ["价格"], []),
        {"折扣": Overrule(gaps=("999", "0"))},
        Threshold(value=0.8),
        per_sd=False,
        view="predict",
        factor="折扣",
        split_by="渠道",
        predicting="table",
        case={"折扣": 7},
    )
    assert read_preferences("owner") == Preferences("", "a" * 32, entry.project.id, {"home": "物流太慢了"})
    tumours = sample_project("tumours", "owner").state()
    assert (tumours.choices.question.factors, tumours.second) == (["Radius", "Texture"], None)
    assert [file.name for file in sample_project("orders", GUEST).state().files] == ["新订单.csv"]
    assert list(desks.glob("*.sqlite")) == []


def test_every_browsers_file_is_migrated_whole(desks):
    assert_migrated(desks)


@pytest.mark.parametrize(
    ("cookie", "probabilities"),
    [
        (None, [0.717, 0.610, 0.444, 0.444, 0.384, 0.368, 0.305, 0.112, 0.041]),
        ("another browser", [0.317, 0.229]),
    ],
)
def test_each_browser_finds_the_ranking_that_it_left(run_page, monkeypatch, cookie, probabilities):
    monkeypatch.setattr(access, "_secret", lambda: cookie or access.server_key())
    ranking = run_page("factors", "zh").dataframe[0].value
    assert ranking.iloc[:, 2].tolist() == pytest.approx(probabilities, abs=0.001)


def test_a_second_run_on_the_same_files_makes_no_copy_and_undoes_no_change(desks):
    (entry,) = listing.entries()
    entry.project.update(second=None)
    shutil.copytree(DESKS, desks, dirs_exist_ok=True)
    assert migrate_again() == ()
    assert [each.files for each in listing.entries()] == [["退货.csv"]]


@pytest.mark.parametrize("writes", range(0, 12, 2))
def test_an_interrupted_migration_is_finished_by_the_next(desks, monkeypatch, writes):
    put, allowed = sqlite.Parts.put, iter(range(writes))

    def put_until_killed(*arguments):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        put(*arguments)

    with monkeypatch.context() as killed:
        killed.setattr(sqlite.Parts, "put", put_until_killed)
        killed.setattr("lrcore.store.documents._remove_unfinished", lambda folder: None)
        with pytest.raises(KeyboardInterrupt):
            migration.migrate()
    assert_migrated(desks)


def test_two_processes_at_once_migrate_it_once(desks):
    program = (
        "from lrcore.projects.migration import migrate; print(flush=True); input(); assert not migrate()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", program], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", program], **pipes) as other,
    ):
        for each in (one, other):
            each.stdout.readline()
        for each in (one, other):
            each.stdin.write(b"\n")
            each.stdin.flush()
    assert (one.returncode, other.returncode, list(desks.glob("*.sqlite"))) == (0, 0, [])
    assert_migrated(desks)


def test_a_damaged_file_is_named_left_alone_and_stops_no_other(desks):
    (damaged := desks / f"{GUEST}.sqlite").write_bytes(content := damaged.read_bytes()[:5000])
    (problem,) = migration.migrate()
    assert problem.values["problem"].values["name"] == str(damaged)
    assert (damaged.read_bytes(), len(listing.entries())) == (content, 1)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_words_pages_texts_join_the_last_review_project(home, desks, is_deleted):
    with sqlite.Store(desks / "owner.sqlite", "").transaction(writing=True) as parts:
        parts.put("live-first", msgspec.msgpack.encode("不太好"))
    if not is_deleted:
        (folder := home / "projects" / ("a" * 32)).mkdir(parents=True)
        shutil.copy(
            DESKS.parents[1] / "reviews/project/stores/format-1.logitlab-project", folder / "project.sqlite"
        )
    wordings = [entry.state.wordings for entry in listing.entries() if entry.kind == "reviews"]
    assert wordings == ([] if is_deleted else [(("first", "不太好"),)])
    assert list(read_preferences("owner").live_texts) == ["home"]


def test_choices_left_over_from_an_earlier_table_are_dropped(desks):
    with sqlite.Store(desks / "owner.sqlite", "").transaction(writing=True) as parts:
        parts.put("factors-table-files", parts.get("factors-second-files"))
    assert listing.entries()[0].state.choices == Choices(per_sd=False, view="predict")


def test_a_guess_that_was_never_changed_still_means_yes_against_the_rest():
    source = Source(
        "t.csv", b"age,rating\n" + b"".join(b"%d,%d\n" % (row + 20, row % 3) for row in range(61))
    )
    question = old_files._choices(old_files._OldFile({}), ([source], ReadOptions())).question
    assert (question.target, question.kind, len(question.positive)) == ("rating", "binary", 1)
