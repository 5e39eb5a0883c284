"""The zip as a user meets it: only through its two launchers, with no setting of ours."""

import os
import shutil
import signal
import subprocess
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.test_reviews import download, in_use, upload
from tests.reviews.project.shop import TEXT, export, rows

UNPACKED = Path(os.environ["LOGITLAB_UNPACKED"])
DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
START = "Start Logit Lab.bat"


@contextmanager
def launched(bat, *arguments, cwd, **variables):
    """`bat` as Explorer runs it. Another Python's variables are set, as some programs leave them."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("LOGITLAB")}
    path = "C:\\" + "\\".join(bat.relative_to(DRIVE).parts)
    variables |= {"LAUNCHER": f'"{path}"', "PYTHONHOME": r"C:\Python27"}
    line = ["wine", "cmd", "/c", "%LAUNCHER%", *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(line, cwd=cwd, env=ours | variables, start_new_session=True, **pipes) as process:
        process.stdin.write(b"\r\n")  # for any "Press any key"
        process.stdin.flush()
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                print(process.communicate()[0].decode("gbk", "replace"))


def logitlab(line, cwd, status=0, unpacked=UNPACKED):
    with launched(unpacked / "logitlab.bat", *line.split(), cwd=cwd) as process:
        said = process.communicate(timeout=900)[0].decode("gbk", "replace")
    assert (process.returncode, "Traceback" in said) == (status, False), said
    return said


def trained_here():
    (cache,) = DRIVE.glob("users/*/AppData/Local")
    return {path.name.split("-")[0] for path in cache.glob("logitlab/Cache/*.logitlab")} - {"pack"}


@pytest.fixture
def desk(tmp_path):
    folder = DRIVE / "我的 文档" / tmp_path.name
    folder.mkdir(parents=True)
    (folder / "评价.xlsx").write_bytes(export(rows(1200, 1800), "评价.xlsx").content)
    yield folder
    shutil.rmtree(folder)
    assert trained_here() == set()


def test_an_export_goes_from_upload_to_report_and_a_newer_zip_finds_it(desk):
    # Wine hands an address to the desktop's browser through xdg-open.
    opener, opened = desk / "xdg-open", desk / "opened"
    opener.write_text(f'#!/bin/sh\nprintf %s "$1" > "{opened}"\n')
    opener.chmod(0o755)
    port, path = harness.free_port(), f"{desk}:{os.environ['PATH']}"
    with launched(UNPACKED / START, "--port", port, cwd=UNPACKED, PATH=path) as server:
        deadline = time.monotonic() + 300
        while not (opened.exists() and opened.read_text() and harness.is_listening(port)):
            assert server.poll() is None, server.stdout.read().decode("gbk", "replace")
            assert time.monotonic() < deadline, "no browser was opened"
            time.sleep(0.2)
        with harness.chromium() as browser:
            page = browser.new_page(locale="zh-CN")
            page.set_default_timeout(180_000)
            page.goto(opened.read_text())
            harness.settle(page)
            home = f"http://127.0.0.1:{port}"
            page.goto(f"{home}/help?page=guide-analyst")
            page.wait_for_function("[...document.images].some(image => image.naturalWidth > 600)")
            page.goto(f"{home}/projects")
            harness.settle(page)
            upload(page, rows(1000, 1500).to_csv(index=False).encode("gbk", "replace"), "五月 评价.csv")
            expect(in_use(page)).to_contain_text("五月 评价", timeout=180_000)
            harness.settle(page)
            assert "五月 评价.csv" in download(page, "report", desk).read_text(encoding="utf-8")

    newer = shutil.copytree(UNPACKED, desk / "新版", copy_function=os.link)
    assert "五月 评价" in logitlab("project list", desk, unpacked=newer)


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return archive.namelist()


def test_train_and_score(desk):
    logitlab("train 评价.xlsx -o 模型.logitlab", desk)
    logitlab("score 评价.xlsx --model 模型.logitlab -o 结果.xlsx --report 报告.pptx", desk)
    assert "ppt/slides/slide3.xml" in parts(desk / "报告.pptx")
    logitlab("score 评价.xlsx -o 结果.csv --report 报告.html", desk)
    assert "<svg" in (desk / "报告.html").read_text(encoding="utf-8")
    for table in (pd.read_csv(desk / "结果.csv"), pd.read_excel(desk / "结果.xlsx", engine="openpyxl")):
        assert table[TEXT].tolist() == rows(1200, 1800)[TEXT].tolist()
        assert table.groupby("评分")["概率"].mean().pipe(lambda mean: mean[1] < 0.3 < 0.7 < mean[5])


def test_factors(desk):
    shutil.copy(harness.ROOT / "tests" / "sample_tables" / "accounting_zero.csv", desk / "订单.csv")
    logitlab("factors 订单.csv --target returned --positive Yes -o 结果.xlsx --report 论文.docx", desk)
    assert any(name.endswith(".png") for name in parts(desk / "论文.docx"))


def test_teaching_material(desk):
    logitlab("worksheets 2024001-2024003 -o 练习.html", desk)
    assert "2024003" in (desk / "练习.html").read_text(encoding="utf-8")
    logitlab("lab 1-3 -o 实验.zip", desk)
    assert sum(name.endswith(".ipynb") for name in parts(desk / "实验.zip")) == 3
    logitlab("pack -o 学生包.html", desk)
    assert "explore/corpus" in (desk / "学生包.html").read_text(encoding="utf-8")


def test_bad_input_is_refused_in_chinese_with_status_2(desk):
    assert "找不到" in logitlab("inspect 没有.csv", desk, status=2)


@pytest.mark.parametrize("bat", [UNPACKED / START, UNPACKED / "logitlab.bat", harness.ROOT / START])
def test_a_launcher_opened_inside_the_zip_says_to_unpack_it(bat, desk):
    with launched(Path(shutil.copy(bat, desk)), cwd=desk) as process:
        said = process.communicate(timeout=60)[0]
    assert b"Unpack the zip first" in said
    assert "请先解压".encode() in said
