import os
import re
import socket
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

import start
from lrcore.cli import main


@pytest.fixture
def installs(monkeypatch, tmp_path):
    """A project folder in which pip is only recorded, and fails while `installs.broken` is true."""

    class Installs(list):
        broken = False

    def pip(command, **_):
        calls.append(command)
        if calls.broken:
            raise subprocess.CalledProcessError(1, "pip")

    def create(folder, **_):
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()

    calls = Installs()
    (tmp_path / "requirements.txt").write_text("numpy")
    for name, path in {"ROOT": "", "ENVIRONMENT": ".venv", "PYTHON": ".venv/python"}.items():
        monkeypatch.setattr(start, name, tmp_path / path)
    monkeypatch.setattr(start.subprocess, "run", pip)
    monkeypatch.setattr(start.venv, "create", create)
    monkeypatch.setattr(start, "run", lambda command: 0)
    return calls


def test_set_up_happens_once_and_again_when_the_requirements_change(installs, tmp_path):
    assert (start.main([]), start.main([]), len(installs)) == (0, 0, 1)
    (tmp_path / "requirements.txt").write_text("numpy\npandas")
    assert (start.main([]), len(installs)) == (0, 2)


def test_an_interrupted_set_up_is_repaired_by_the_next_start(installs):
    installs.broken = True
    assert start.main([]) == 1
    installs.broken = False
    assert (start.main([]), start.main([]), len(installs)) == (0, 0, 2)


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["--port", str(port), "--no-browser"]) == 2
    assert str(port) in capsys.readouterr().err


def test_the_wheel_holds_the_whole_dashboard_inside_lrcore(tmp_path):
    (wheel,) = WheelBuilder(str(start.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {name.split("/")[0] for name in names} == {"lrcore"}
    needed = (
        "app.py",
        "pages/home.py",
        "pages/reviews/load.py",
        "data/starter_phrases.csv",
        ".streamlit/config.toml",
    )
    assert {f"lrcore/dashboard/{name}" for name in needed} | {"lrcore/ui/reviews/live_box.js"} <= names


@pytest.mark.skipif(os.name == "nt", reason="the macOS launcher is a shell script")
def test_the_macos_launcher_starts_python_or_says_where_to_get_it(tmp_path):
    script = (start.ROOT / "Start Logit Lab.command").read_text(encoding="utf-8")
    (tmp_path / "start.py").write_text("print('started')")

    def launch(pythons):
        launcher = tmp_path / "launcher.command"
        launcher.write_text(re.sub(r"(?<=for python in ).*(?=; do)", pythons, script), encoding="utf-8")
        return subprocess.run(["/bin/sh", launcher], capture_output=True, encoding="utf-8").stdout

    assert launch(f"no-such-python '{sys.executable}'") == "started\n"
    assert "python.org/downloads" in launch("no-such-python")
