import os
from pathlib import Path

import pytest

from lrcore.paths import windows_home
from lrcore.projects import listing
from lrcore.store.sqlite import may_be_shared, private_folder
from lrcore.ui import access
from tests.projects.test_kinds import analysis

STORE_PYTHON = (
    r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
)
OTHER_PYTHON = r"C:\LogitLab\python"
HIDDEN = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/logitlab"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start on a Windows whose user has the profile `tmp_path`. Returns the home and the projects' ids."""

    def start(python):
        home = windows_home.__wrapped__(tmp_path / "Local" / "logitlab", tmp_path, python)
        monkeypatch.setenv("LOGITLAB_HOME", str(home))
        return home.relative_to(tmp_path).as_posix(), {each.project.id for each in listing.entries()}

    return start


@pytest.fixture
def stored_in(tmp_path, monkeypatch):
    def store(folder):
        monkeypatch.setenv("LOGITLAB_HOME", str(tmp_path / "Local" / folder))
        return analysis().id

    return store


def test_without_the_stores_python_the_work_stays_where_it_is(start, stored_in):
    project = stored_in("logitlab")
    assert start(OTHER_PYTHON) == ("Local/logitlab", {project})


def test_the_stores_python_keeps_work_outside_appdata_and_other_pythons_find_it(start):
    start(STORE_PYTHON)
    project = analysis().id
    assert start(OTHER_PYTHON) == (".logitlab", {project})


@pytest.mark.parametrize("python", [STORE_PYTHON, OTHER_PYTHON])
def test_work_inside_the_stores_package_is_moved_out_and_joins_the_rest(start, stored_in, tmp_path, python):
    projects = {stored_in(HIDDEN), stored_in("logitlab")}
    assert start(python) == (".logitlab", projects)
    assert list((tmp_path / "Local").rglob("project.sqlite")) == []


def test_a_move_that_fails_loses_nothing_and_is_finished_by_the_next_start(start, stored_in, monkeypatch):
    def refuse(path, target):
        raise PermissionError(13, "in use by another process")

    project = stored_in(HIDDEN)
    with monkeypatch.context() as scanner:
        scanner.setattr(Path, "replace", refuse)
        start(STORE_PYTHON)
    assert start(STORE_PYTHON) == (".logitlab", {project})
    assert listing.entries()[0].files == ["churn.csv"]


def test_on_windows_only_the_users_own_folders_count_as_private(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "me")
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    assert [may_be_shared(tmp_path / name, "win32") for name in ("me/work", "share/work")] == [False, True]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_the_page_says_when_a_drive_cannot_keep_the_folder_private(run_page, monkeypatch):
    def says_so():
        return any("Anyone who can open" in each.value for each in run_page("projects").warning)

    monkeypatch.setattr(access, "_secret", access.server_key)
    folder = private_folder("projects")
    assert not says_so()
    folder.chmod(0o777)
    monkeypatch.setattr(Path, "chmod", lambda *_: None)
    assert says_so()
