import csv
import datetime
import errno
import io
import os
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from lrcore import saving
from lrcore.messages import InputError
from lrcore.paths import ROOT
from lrcore.tables.write import csv_writer, excel_writer

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1+1", " =1+1", "＝1+1", "-1\n+A1"]
KEPT = ["02025030100000000001", "007", "12.50", "-5", "-", "NA", '他说"好",\n真的', "😀", "1e5", " 空格 "]
DISGUISES = ["{=1+1}", "http://example.invalid", "<r></r></is><f>1</f><is><r></r>", "_x0041_", "a\x01b"]


def csv_bytes(frame):
    file = io.BytesIO()
    csv_writer.write_csv(frame, file)
    return file.getvalue()


def xlsx_bytes(sheets):
    file = io.BytesIO()
    excel_writer.write_xlsx(sheets, file)
    return file.getvalue()


def csv_rows(frame):
    return list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"), newline="")))


def sheets_of(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }


def test_csv_tells_excel_that_it_is_utf8_and_keeps_cells(monkeypatch):
    monkeypatch.setattr(csv_writer, "CHUNK_ROWS", 3)
    frame = pd.DataFrame({"评论": KEPT, "p": [float("nan")] + [-0.25] * (len(KEPT) - 1)})
    assert csv_bytes(frame).startswith(b"\xef\xbb\xbf")
    assert csv_rows(frame) == [["评论", "p"], [KEPT[0], ""], *([cell, "-0.25"] for cell in KEPT[1:])]


@pytest.mark.parametrize("formula", FORMULAS)
def test_no_csv_cell_or_heading_starts_a_formula(formula):
    assert csv_rows(pd.DataFrame({formula: [formula]})) == [["'" + formula]] * 2


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), max_size=5))
def test_csv_adds_at_most_an_apostrophe(cells):
    rows = csv_rows(pd.DataFrame({"cell": pd.Series(cells, dtype="str")}))[1:]
    for [written], cell in zip(rows, cells, strict=True):
        assert written in (cell, "'" + cell)
        assert not written.startswith(("=", "@"))


def test_workbook_keeps_text_exactly_and_holds_no_formula():
    cells = FORMULAS + KEPT + DISGUISES
    content = xlsx_bytes({"a/b": pd.DataFrame({"=A1": cells})})
    assert sheets_of(content) == {"a b": [["=A1"], *([cell] for cell in cells)]}
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"<hyperlink" not in sheet


def test_only_numbers_that_excel_shows_unchanged_become_numbers():
    frame = pd.DataFrame(
        {"stars": ["5", ""], "price": ["9.9", "-3"], "code": ["01", "2"], "order": ["123456789012", "1"]}
    )
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"s": frame}))).active
    assert list(sheet.values)[1:] == [(5, 9.9, "01", "123456789012"), (None, -3, "2", "1")]


@pytest.mark.parametrize(
    ("cells", "values", "shape"),
    [
        (
            ["2026-03-05", "2026/3/6", "2026年3月7日", "2026-03-08", "暂无"],
            [*(datetime.datetime(2026, 3, day) for day in (5, 6, 7, 8)), "暂无"],
            "yyyy-mm-dd",
        ),
        (
            ["2026-03-05 09:30:15", "2026-02-30 9:00"],
            [datetime.datetime(2026, 3, 5, 9, 30, 15), "2026-02-30 9:00"],
            "yyyy-mm-dd hh:mm:ss",
        ),
        (["39%", "7.5%", ""], [0.39, 0.075, None], "0.0%"),
        (["¥1,234.50", "¥8", "12", "$3"], [1234.5, 8, 12, "$3"], '"¥"#,##0.00'),
        (["12元", "8元"], [12, 8], '0"元"'),
        (["19.90", "1234567.25"], [19.9, 1234567.25], "0.00"),
        (["0.333333333333333", "1"], [0.333333333333333, 1], "General"),
        (["1.1", "1.10"], ["1.1", "1.10"], "@"),
        (["03/04/2026", "2026-03-05T09:30:00Z"], ["03/04/2026", "2026-03-05T09:30:00Z"], "@"),
    ],
)
def test_dates_money_and_percentages_are_values_that_a_pivot_table_can_use(cells, values, shape):
    frame = pd.DataFrame({"text": "a", "cells": cells})
    column = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"s": frame}))).active["B"]
    written = [each.value for each in column[1:]]
    assert (written + [None] * (len(cells) - len(written)), column[1].number_format) == (values, shape)


def test_rows_past_excels_last_continue_on_another_sheet(monkeypatch):
    monkeypatch.setattr(excel_writer, "EXCEL_ROWS", 3)
    sheets = sheets_of(xlsx_bytes({"s": pd.DataFrame({"n": list("abc")})}))
    assert sheets == {"s": [["n"], ["a"], ["b"]], "s (2)": [["n"], ["c"]]}


@pytest.mark.parametrize("cell", ["好" * 40_000, "😀" * 20_000], ids=["long", "wide"])
def test_text_too_long_for_a_cell_continues_in_the_next_column(cell):
    header, row = sheets_of(xlsx_bytes({"s": pd.DataFrame({"t": [cell], "t (2)": ["x"]})}))["s"]
    assert "".join(row) == cell + "x"
    assert len(set(header)) == len(header)


def test_a_table_too_wide_for_excel_is_refused(monkeypatch):
    monkeypatch.setattr(excel_writer, "EXCEL_COLUMNS", 1)
    with pytest.raises(InputError, match="too_wide"):
        xlsx_bytes({"s": pd.DataFrame({"a": [1], "b": [2]})})


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.csv"
    saving.write_atomically(path, b"old")

    def interrupted():
        with saving.replacing(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("out.csv", b"old")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_a_process_that_is_ended_in_mid_write_leaves_nothing(tmp_path, ending):
    program = f"""
import pathlib, signal
from lrcore.saving import replacing
signal.signal(signal.{ending}, signal.SIG_DFL)
with replacing(pathlib.Path({str(tmp_path / "out.csv")!r})) as file:
    file.write(b"private")
    signal.raise_signal(signal.{ending})
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode > 128
    assert not list(tmp_path.iterdir())


def test_a_full_disk_is_named_as_the_cause(tmp_path):
    class FullDisk(io.BytesIO):
        def write(self, content):
            if self.tell() > 3000:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(content)

    with pytest.raises(InputError, match="disk_full"), saving.replacing(tmp_path / "out.xlsx"):
        excel_writer.write_xlsx({"s": pd.DataFrame({"n": range(5000)})}, FullDisk())
    assert not list(tmp_path.iterdir())


def test_writing_uses_no_temporary_file(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile._get_candidate_names", None)
    monkeypatch.setattr("tempfile.TemporaryFile", None)
    monkeypatch.setattr(excel_writer, "CHUNK_CELLS", 4)
    frame = pd.DataFrame({"text": list("abcde"), "p": [0.5, float("nan"), float("inf"), 1e-20, -2]})
    with saving.replacing(tmp_path / "out.xlsx") as file:
        excel_writer.write_xlsx({"s": frame, "empty": frame[:0]}, file)
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert list(book["s"].values)[1:] == [("a", 0.5), ("b", None), ("c", "inf"), ("d", 1e-20), ("e", -2)]
    assert (book["s"]["A6"].number_format, book["s"].dimensions) == ("@", "A1:B6")


def test_a_private_file_stays_private_when_replaced(tmp_path):
    path = tmp_path / "out.csv"
    path.touch(mode=0o600)
    mode = path.stat().st_mode
    saving.write_atomically(path, b"new")
    assert (path.stat().st_mode, path.read_bytes()) == (mode, b"new")


def test_unusable_destinations_are_refused(tmp_path):
    source = tmp_path / "in.csv"
    source.touch()
    os.link(source, tmp_path / "alias.csv")
    with pytest.raises(InputError, match="would_overwrite"):
        saving.require_writable(tmp_path / "alias.csv", [source])
    with pytest.raises(InputError, match="not_a_file"):
        saving.require_writable(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"out\.csv"):
        saving.require_writable(tmp_path / "nowhere" / "out.csv")


def test_a_download_name_holds_no_path_or_markup_and_fits_a_disk():
    assert saving.safe_file_name('../<b>三月</b>"\n评论') == "b 三月 b 评论"
    assert len(saving.safe_file_name("好" * 300 + "-报告").encode()) < 255
