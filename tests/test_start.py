import os
import re
import signal
import socket
import subprocess
import sys
import venv

import pytest

import start
from lrcore.cli import main

REAL_CALL = start.call


@pytest.fixture
def installs(monkeypatch, tmp_path):
    """A folder with a real environment, in which pip is only recorded. It fails with `installs.error`."""

    class Installs(list):
        error = ""

    def call(*arguments):
        if arguments[0] == "pip":
            calls.append(arguments)
            if calls.error:
                raise start.SetUpError(calls.error)

    calls = Installs()
    (tmp_path / "requirements.txt").write_text("numpy")
    (tmp_path / "constraints.txt").write_text("jieba==1.0\nnumpy==1.0")
    for name in ("PYTHON", "ENVIRONMENT", "ROOT"):
        monkeypatch.setattr(start, name, tmp_path / getattr(start, name).relative_to(start.ROOT))
    monkeypatch.setattr(start, "call", call)
    monkeypatch.setattr(start, "run", lambda command: 0)
    return calls


@pytest.mark.parametrize("changed", ["requirements.txt", "constraints.txt"])
def test_set_up_happens_once_and_again_when_a_list_changes(installs, tmp_path, changed):
    assert (start.main([]), start.main([]), len(installs)) == (0, 0, 1)
    assert "--only-binary=numpy" in installs[0]
    (tmp_path / changed).write_text("numpy==2.0")
    assert (start.main([]), len(installs)) == (0, 2)


def test_an_interrupted_set_up_is_repaired_by_the_next_start(installs):
    installs.error = "stopped"
    assert start.main([]) == 1
    installs.error = ""
    assert (start.main([]), start.main([]), len(installs)) == (0, 0, 2)


def test_an_environment_from_another_computer_is_repaired_without_a_download(installs, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "base_prefix", "/another/python")
        start.main([])
    (start.ENVIRONMENT / "pyvenv.cfg").write_text("home = /another/python/bin")
    (start.ENVIRONMENT / "package").touch()
    assert (start.main([]), len(installs)) == (0, 1)
    assert "another" not in (start.ENVIRONMENT / "pyvenv.cfg").read_text()
    assert (start.ENVIRONMENT / "package").exists()
    assert subprocess.call([start.PYTHON, "-c", ""]) == 0


def test_an_environment_from_another_system_is_made_again(installs, monkeypatch):
    start.main([])
    monkeypatch.setattr(start, "EXTENSION_SUFFIXES", [".another-system"])
    assert (start.main([]), len(installs)) == (0, 2)


MISSING = "ERROR: No matching distribution found for numpy>=2.4"
RETRY = "WARNING: Retrying (Retry(total={}, connect=None)) after connection broken by '{}': /simple/numpy/\n"
CANNOT = "ERROR: Could not install packages due to an OSError: "


@pytest.mark.parametrize(
    ("error", "english", "chinese"),
    [
        (RETRY.format(0, "NewConnectionError([Errno 13])") + MISSING, "Check the network", "检查网络"),
        (RETRY.format(0, "SSLError([SSL: CERTIFICATE_VERIFY_FAILED])") + MISSING, "certificate", "证书"),
        (
            RETRY.format(4, "ReadTimeoutError") + CANNOT + "[Errno 28] No space left",
            "disk is full",
            "磁盘已满",
        ),
        (RETRY.format(4, "ReadTimeoutError(timed out)") + MISSING, "did not offer", "指定版本"),
        (CANNOT + "[Errno 2]\nHINT: this system does not have Windows Long Path support", "too long", "太长"),
        (CANNOT + "[WinError 5] 拒绝访问。", "in use or cannot be written", "无法写入"),
        ("pip._vendor.urllib3.exceptions.ReadTimeoutError: Read timed out.", "Check the network", "检查网络"),
        ("error: something new", "shown above", "见上方"),
    ],
)
def test_a_failed_set_up_names_its_cause(installs, capsys, monkeypatch, error, english, chinese):
    installs.error = error
    monkeypatch.setattr(start.locale, "getlocale", lambda: ("Chinese (Simplified)_China", "936"))
    assert (start.main([]), start.main(["--lang", "en"])) == (1, 1)
    said = capsys.readouterr().err.splitlines()
    assert (chinese in said[1], english in said[3]) == (True, True)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("sys.maxsize", 2**31 - 1, "32_bit"),
        ("sysconfig.get_platform", lambda: "win-arm64", "windows_arm"),
        ("platform.mac_ver", lambda: ("11.7.10", (), ""), "old_macos"),
        ("start.NEWEST_PYTHON", (3, 10), "python"),
    ],
)
def test_a_system_without_wheels_is_named(monkeypatch, name, value, cause):
    monkeypatch.setattr(name, value)
    assert start.diagnose(MISSING) == cause


def test_pip_is_held_to_the_pins(installs, tmp_path, monkeypatch):
    """The real pip, with no index, and a folder that offers another version than the pinned one."""
    (tmp_path / "numpy-2.0-py3-none-any.whl").touch()
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    with pytest.raises(start.SetUpError) as refusal:
        REAL_CALL("pip", "download", "--no-index", f"--find-links={tmp_path}", f"--dest={tmp_path}", "numpy")
    assert start.diagnose(str(refusal.value)) == "not_offered"


def test_what_stops_a_set_up_before_pip_is_named(installs, capsys, monkeypatch, tmp_path):
    def said():
        assert start.main(["--lang=en"]) == 1
        return capsys.readouterr().err

    def refuse(*_, **__):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(venv, "create", refuse)
    assert "cannot be written" in said()
    monkeypatch.setattr(start, "find_spec", lambda name: None)
    assert "-venv" in said()
    (tmp_path / "constraints.txt").unlink()
    assert "incomplete" in said()


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl+C to a process group")
def test_ctrl_c_lets_the_child_clean_up():
    # Short sleeps, since a signal that comes just before one is noticed only after it.
    child = """import time
try:
    print(flush=True)
    for _ in range(600): time.sleep(0.05)
except KeyboardInterrupt:
    time.sleep(0.6)
    print("clean")"""
    parent = (
        "import os, signal, sys, start; signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"start.wait_for([sys.executable, '-c', {child!r}], os.environ)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, "-c", parent], cwd=start.ROOT, process_group=0, **pipes
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.stdout.read() == b"clean\n"


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["--port", str(port), "--no-browser"]) == 2
    assert str(port) in capsys.readouterr().err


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
