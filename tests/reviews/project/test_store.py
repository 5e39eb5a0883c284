"""Whatever happens to the process or the disk, the last whole state is there."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from lrcore.cli import main
from lrcore.messages import InputError
from lrcore.projects import listing
from lrcore.reviews.project import answers, models, opening, results
from lrcore.store import documents
from lrcore.store.preferences import change_preferences
from lrcore.store.sqlite import VERSION
from lrcore.tables.table import Source
from tests.reviews.project.shop import QUICK, add, dataset, export, rows

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits and permissions")

# Each change rewrites a part that is larger than SQLite's cache, so a kill often finds it half written.
WRITER = """
import os, sys
from pathlib import Path
from lrcore.store.sqlite import Store
store = Store(Path(sys.argv[1]), "")
for _ in range(int(sys.argv[2])):
    with store.transaction(writing=True) as parts:
        count = b"%8d" % (int(parts.get("count") or 0) + 1)
        parts.put("count", count)
        parts.put("copy", count + os.urandom(int(sys.argv[3])))
    print(flush=True)
"""


def command(*arguments, **options):
    line = [sys.executable, "-m", "lrcore", "project", *map(str, arguments), "--lang", "en"]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", **options)


def written(frame, path):
    path.write_bytes(export(frame).content)
    return path


def test_a_writer_killed_at_any_moment_leaves_a_whole_state():
    project, _ = add(rows(0, 20))
    for delay in range(0, 120, 12):
        line = [sys.executable, "-c", WRITER, project.store.path, "1000", "4000000"]
        with subprocess.Popen(line, stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            time.sleep(delay / 1000)
            writer.kill()
        with project.store.transaction() as parts:
            assert parts.get("copy")[:8] == parts.get("count")
    assert len(dataset(project).texts) == 20


def test_a_command_killed_while_starting_a_project_leaves_none_or_all_of_it(home, tmp_path):
    with command("add", "shop", written(rows(0, 1800), tmp_path / "all.csv")) as adding:
        adding.stderr.readline()
        adding.kill()
    assert [len(dataset(entry.project).texts) for entry in listing.entries()] in ([], [1800])
    project, _ = add(rows(0, 10))
    assert {path.name for path in (home / "projects").iterdir()} == {project.id, "lock"}


def test_two_writers_lose_none_of_each_others_changes():
    project, _ = add(rows(0, 20))
    line = [sys.executable, "-c", WRITER, project.store.path, "40", "100"]
    writers = [subprocess.Popen(line, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    with project.store.transaction() as parts:
        assert int(parts.get("count")) == 80


def test_two_commands_at_once_start_one_project_and_add_each_review_once(tmp_path):
    files = written(rows(0, 300), tmp_path / "a.csv"), written(rows(200, 500), tmp_path / "b.csv")
    for adding in [command("add", "shop", file) for file in files]:
        adding.communicate()
        assert adding.returncode == 0
    (entry,) = listing.entries()
    assert len(dataset(entry.project).texts) == 500


@posix
def test_a_full_disk_gives_a_message_and_keeps_the_project(tmp_path):
    import resource

    project, _ = add(rows(0, 20))
    before, room = project.state(), project.store.path.stat().st_size + 20_000
    file = written(rows(0, 1800), tmp_path / "all.csv")
    adding = command(
        "add", "shop", file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    said = adding.communicate()[1].splitlines()[-1]
    assert (adding.returncode, project.state(), len(dataset(project).texts)) == (2, before, 20)
    assert "the disk is full" in said


def _newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")


DAMAGE = {
    "newer": _newer,
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "overwritten": lambda path: path.write_bytes(b"not a project" * 1000),
    "one letter": lambda path: path.write_bytes(path.read_bytes().replace(b"export.csv", b"exporT.csv")),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_or_newer_project_is_named_left_alone_and_hides_no_other(kind):
    (broken, _), (sound, _) = add(rows(0, 20), project="broken"), add(rows(0, 20))
    DAMAGE[kind](broken.store.path)
    content = broken.store.path.read_bytes()
    with pytest.raises(InputError) as refusal:
        add(rows(20, 40), project="broken")
    assert refusal.value.code == ("project.newer" if kind == "newer" else "project.damaged")
    assert refusal.value.values["name"] == "broken"
    assert {entry.project.id: entry.kind for entry in listing.entries()} == {
        broken.id: None,
        sound.id: "reviews",
    }
    assert broken.store.path.read_bytes() == content
    with pytest.raises(InputError):
        listing.open_file(Source("sent" + documents.SUFFIX, content))
    assert len(listing.entries()) == 2


def test_a_colleague_gets_the_whole_project_under_an_id_of_its_own():
    project, _ = add(rows(1400, 1800))
    models.train(project, QUICK)
    answers.answer(project, {3: "mixed"})
    project.edit_subjects(lambda edits: edits.add("杯盖", "盖子"))
    theirs = listing.open_file(Source("shop" + documents.SUFFIX, listing.file_bytes(project)))
    assert (theirs.name, theirs.id != project.id) == ("shop (2)", True)
    assert vars(theirs.state()) | {"revision": 0} == vars(project.state()) | {"revision": 0}
    assert (results.analysis(theirs).verdicts == results.analysis(project).verdicts).all()


def flip_a_bit(project, content):
    file = bytearray(project.store.path.read_bytes())
    file[file.index(content[-40:])] ^= 1
    project.store.path.write_bytes(file)


def test_a_damaged_project_does_not_replace_its_backup(tmp_path, capsys):
    project, batch = add(rows(0, 20))
    save = ["project", "save", "shop", "-o", str(backup := tmp_path / "b.logitlab-project"), "--lang", "en"]
    assert main(save) == 0
    good = backup.read_bytes()
    flip_a_bit(project, project.get(batch.source))
    assert (main(save), backup.read_bytes()) == (2, good)
    assert "“shop” is damaged" in capsys.readouterr().err


def test_a_damaged_result_is_made_again_and_is_no_part_of_a_saved_file():
    project, _ = add(rows(0, 20))
    verdicts = results.analysis(project).verdicts
    with project.store.transaction() as parts:
        cached = parts.get(next(name for name in parts.names() if name.startswith("result/starter")))
    flip_a_bit(project, cached[:200])
    assert b"result/" not in project.file_bytes()
    assert (results.analysis(project).verdicts == verdicts).all()


@posix
def test_only_the_owner_can_read_the_folder_and_deleting_empties_it(home):
    home.mkdir(0o755)
    project, _ = add(rows(0, 20))
    change_preferences("owner", live_texts={"home": "很好"})
    assert [path.stat().st_mode & 0o077 for path in (home, *home.iterdir())] == [0, 0, 0]
    documents.delete(project)
    assert [path.stat().st_size for path in (home / "projects").rglob("*")] == [0]


@pytest.mark.parametrize("id_", ["../samples", "0" * 32, "", "lock"])
def test_an_address_opens_only_a_project(id_):
    add(rows(0, 20))
    with pytest.raises(InputError, match="gone"):
        opening.with_id(id_)
