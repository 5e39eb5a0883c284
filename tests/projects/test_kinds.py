"""A factor analysis is a project like any other, and an awkward disk costs no project."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from lrcore import notebook, saving
from lrcore.cli import main
from lrcore.factors.project import Choices, start
from lrcore.factors.question import Question
from lrcore.projects import listing
from lrcore.store import documents
from lrcore.store.sqlite import file_uri
from lrcore.tables.table import ReadOptions, Source

TABLE = Source("churn.csv", b"age,left\n30,yes\n41,no\n")
CHOICES = Choices(Question("left", ["yes"], ["age"], {}, [], []), per_sd=False)
FORMAT_2 = Path(__file__).with_name("format-2-factors.logitlab-project")


def analysis():
    return start([TABLE], ReadOptions(separator=","), CHOICES)


@pytest.fixture
def command(capsys):
    def run(*arguments):
        return main(["project", *map(str, arguments), "--lang", "en"]), "".join(capsys.readouterr())

    return run


def test_the_commands_list_rename_save_open_and_delete_an_analysis(command, tmp_path):
    state, file = analysis().state(), tmp_path / "saved.logitlab-project"
    for line in (["rename", "churn", "Q1"], ["save", "q1", "-o", file], ["open", "copy", file]):
        assert command(*line)[0] == 0
    assert command("open", "Q1", file) == (2, "There is already a project called “Q1”.\n")
    assert command("delete", "Q1", "--yes")[0] == 0
    (listed,) = json.loads(command("list", "--json")[1])
    assert (listed["name"], listed["kind"], listed["files"]) == ("copy", "factors", ["churn.csv"])
    assert "Which factors matter" in command("list")[1]
    assert listing.entries()[0].state == state
    assert notebook.projects() == []


@pytest.mark.parametrize(
    "line",
    ["add t.csv", "train", "report", "export -o o.csv", "ask -o o.csv", "answer t.csv", "remove t.csv"],
)
def test_a_review_command_says_what_the_project_is(command, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("review\n质量很好\n物流太慢了\n", encoding="utf-8")
    project, (name, *rest) = analysis(), line.split()
    code, said = command(name, "churn", *rest)
    assert (code, project.state().revision) == (2, 1)
    assert "“churn” is a factor analysis" in said


def test_format_2_opens_whole():
    project = listing.open_file(Source.from_path(FORMAT_2))
    state = project.state()
    assert (project.sources(state.table), state.table.options.separator) == ([TABLE], ",")
    assert (state.choices, state.second) == (CHOICES, None)


@pytest.fixture
def scanner(monkeypatch):
    """As on Windows: no folder can be renamed, and a held file can be neither replaced nor removed."""
    held = {"name": None, "times": 0}

    def refusing(original):
        def act(path, *others, **options):
            if Path(path).is_dir() or (
                held["name"] in (Path(each).name for each in (path, *others)) and held["times"]
            ):
                held["times"] -= 1
                raise PermissionError(13, "in use by another process")
            original(path, *others, **options)

        return act

    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(saving, "_PAUSES", (0, 0, 0))
    return held


@pytest.mark.parametrize("file", ["unfinished", "name"])
def test_a_scanner_that_holds_a_file_for_a_moment_costs_no_import(scanner, file):
    scanner.update(name=file, times=2)
    assert (analysis().name, scanner["times"]) == ("churn", 0)


def test_a_deleted_project_that_a_scanner_holds_blocks_nothing_and_goes_later(scanner):
    old = analysis()
    scanner.update(name="project.sqlite", times=1000)
    documents.delete(old)
    new = analysis()
    assert [(each.id, each.name) for each in documents.listed()] == [(new.id, "churn")]
    scanner.update(times=0)
    documents.rename(new, "later")
    assert not old.folder.exists()


def test_a_folder_of_the_users_own_is_never_cleared_away(home):
    (theirs := home / "projects" / "novel" / "unfinished").parent.mkdir(parents=True)
    theirs.write_text("Chapter 1")
    analysis()
    assert theirs.exists()


def test_a_network_share_is_a_uri_without_a_host(tmp_path):
    assert file_uri(PureWindowsPath(r"\\nas\my share\a#?.db")) == "file:////nas/my%20share/a%23%3F.db"
    assert file_uri(PureWindowsPath(r"C:\Users\a.db")) == "file:///C:/Users/a.db"
    if os.name == "posix":
        with closing(sqlite3.connect(file_uri(Path(f"/{tmp_path}/项目 100%.db")), uri=True)):
            assert (tmp_path / "项目 100%.db").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without a name")
def test_a_save_that_is_killed_outright_leaves_nothing(tmp_path):
    program = """
import pathlib, signal, sys
from lrcore.saving import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(bytes(100_000))
    signal.raise_signal(signal.SIGKILL)
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "out"]).returncode == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == []


def test_elsewhere_a_later_save_removes_what_a_killed_one_left(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with saving.replacing(tmp_path / "out"):
        (left,) = tmp_path.iterdir()
    left.touch()
    saving.write_atomically(tmp_path / "out", b"")
    assert left.exists()  # Its writer may still be at work.
    os.utime(left, (0, 0))
    saving.write_atomically(tmp_path / "out", b"")
    assert [each.name for each in tmp_path.iterdir()] == ["out"]
