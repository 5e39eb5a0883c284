"""Set up a private environment once, then run Logit Lab. Needs nothing but Python 3.11 or newer.

python start.py            open the dashboard
python start.py test       run the tests
python start.py score ...  any other `logitlab` command or option
"""

import hashlib
import locale
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def say(english: str, chinese: str) -> None:
    in_chinese = (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese"))
    print(chinese if in_chinese else english, file=sys.stderr, flush=True)


def stamp(name: str) -> Path:
    """A file that exists only once this Python has installed this version of a requirements list."""
    digest = hashlib.sha256((ROOT / name).read_bytes() + repr(sys.version_info[:2]).encode()).hexdigest()
    return ENVIRONMENT / f"installed-{digest[:16]}"


def set_up(lists: list[str]) -> None:
    missing = [name for name in lists if not (PYTHON.exists() and stamp(name).exists())]
    if not missing:
        return
    say(
        "Setting up. This happens once, needs the internet, and takes a few minutes.",
        "正在安装所需组件。只需一次，需要联网，大约几分钟。",
    )
    unfinished = ENVIRONMENT / "unfinished"
    # pip takes a half-written package for a whole one, so an interrupted set-up starts afresh.
    if unfinished.exists() or "requirements.txt" in missing:
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        missing = lists
    unfinished.touch()
    files = [f"--requirement={ROOT / name}" for name in missing]
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *files]
    subprocess.run(pip, check=True, stdout=sys.stderr)
    unfinished.unlink()
    for name in missing:
        stamp(name).touch()


def run(command: list[str]) -> int:
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    if os.name != "nt":
        # Taking this process's place lets Ctrl+C and `kill` reach the dashboard itself.
        os.execve(PYTHON, [str(PYTHON), *command], environment)
    return subprocess.call([str(PYTHON), *command], env=environment)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        say("Logit Lab needs Python 3.11 or newer.", "逻辑回归实验室需要 Python 3.11 或更新的版本。")
        return 1
    testing = arguments[:1] == ["test"]
    try:
        set_up(["requirements.txt", "requirements-dev.txt"] if testing else ["requirements.txt"])
    except (OSError, subprocess.CalledProcessError) as error:
        say(
            f"Set-up did not finish ({error}). Check the network, then run the same command again.",
            f"安装没有完成（{error}）。请检查网络，然后再运行一次同样的命令。",
        )
        return 1
    if testing:
        os.chdir(ROOT)
        # In the folders' own order the slow browser tests come first, and both workers end together.
        workers = ["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]
        return run(["-m", "pytest", *workers, *arguments[1:]])
    return run(["-m", "lrcore", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
