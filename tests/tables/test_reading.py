import csv
import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.messages import InputError
from lrcore.tables import limits
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import Source
from tests.tables.builders import HEADER, ROWS, cells, delimited, read, unquoted, workbook, zipped

TABLE = [HEADER, *ROWS]
TITLE = ["三月评价"]
HTML = "".join(f"<tr><td>{text}</td><td>{stars}</td></tr>" for text, stars in TABLE)
LAYOUTS = {
    **{
        name: delimited(TABLE, encoding=name)
        for name in ("utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be")
    },
    **{f"separator {each!r}": delimited(TABLE, each) for each in "\t;|"},
    "old Mac lines": delimited(TABLE, lineterminator="\r"),
    "all quoted": delimited(TABLE, quoting=csv.QUOTE_ALL),
    "spaces after commas": unquoted(TABLE, ", "),
    "Excel's hint": b"sep=;\r\n" + delimited(TABLE, ";"),
    "details on top": delimited([["店铺", "示例店"], ["评论数", "25"], [], *TABLE]),
    "padded title": delimited([[*TITLE, ""], ["", ""], *TABLE]),
    "grouped header": delimited([["基本信息", "打分信息"], *TABLE]),
    "names in two languages": delimited([HEADER, ["review", "rating"], *ROWS]),
    "units": delimited([HEADER, ["", "(星)"], *ROWS]),
    "totals": delimited([*TABLE, [], ["合计", "25"], ["导出时间：2024-01-01"]]),
    "trailing separators": delimited([HEADER, *([*row, ""] for row in ROWS)]),
    "joined files": b"".join(
        delimited([HEADER, *part], encoding="utf-8-sig") for part in (ROWS[:9], ROWS[9:])
    ),
    "joined with titles": delimited([TITLE, HEADER, *ROWS[:9], TITLE, HEADER, *ROWS[9:]]),
    "Markdown": unquoted([["", *row, ""] for row in (HEADER, ["---", ":-:"], *ROWS)], "|"),
    "copied with its code fence": b"```csv\n" + delimited(TABLE) + b"```",
    "HTML saved as xls": f"<html><table>{HTML}</table>".encode("gbk"),
    "away from the corner": workbook(data=[[], TITLE, *([None, *row] for row in TABLE)]),
    "beside a larger summary": workbook(summary=[["评价", "数量"], *[["好评", 1]] * 60], data=TABLE),
    "zip with clutter": zipped({"a/评价.csv": delimited(TABLE), "__MACOSX/._a.csv": "\0", "README.txt": "x"}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_table(layout):
    assert cells(read(LAYOUTS[layout])) == TABLE


TEXTS = st.text('好差 ,;|"\t\n1a', max_size=12).map("杯{}子".format) | st.sampled_from(["NA", '"好"', "007"])


@given(
    st.lists(st.tuples(TEXTS, st.sampled_from("12345")), min_size=1, max_size=12),
    st.sampled_from(",;|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, -1]),
)
def test_whatever_the_csv_module_writes_comes_back(rows, separator, quoting, order):
    table = [list(row)[::order] for row in (HEADER, *rows)]
    assert cells(read(delimited(table, separator, quoting=quoting))) == table


@given(
    st.lists(st.sampled_from(["{}", '"{}', '{}"', '好"{}', '""{}']), min_size=25, max_size=25),
    st.sampled_from([1, -1]),
)
def test_stray_quotes_in_unquoted_text_lose_no_row(spellings, order):
    rows = [[spelling.format(text), stars] for spelling, (text, stars) in zip(spellings, ROWS, strict=True)]
    table = [row[::order] for row in (HEADER, *rows)]
    assert cells(read(unquoted(table, "\t"))) == table


@pytest.mark.parametrize(
    ("separator", "text"), [(",", "优点：\n1,便宜\n2,好看"), ("\t", "优点：\n\t便宜\n\t好看")]
)
def test_a_quoted_list_stays_one_review(separator, text):
    table = [row[::-1] for row in (*TABLE, [text, "5"])]
    assert cells(read(delimited(table, separator))) == table


@pytest.mark.parametrize("order", [1, -1])
def test_unquoted_commas_in_the_text_are_rejoined_with_a_note(order):
    table = [[text.replace("，", ","), stars][::order] for text, stars in TABLE]
    result = read(unquoted(table))
    assert cells(result) == table
    assert [note.code for note in result.notes] == ["files.rejoined"]


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize("comma", ["，", ",", " "])
def test_one_review_a_line_is_not_split_and_has_no_header(name, comma):
    lines = [[text.replace("，", comma)] for text, _ in ROWS]
    assert cells(read(unquoted(lines), name)) == [["A"], *lines]


@pytest.mark.parametrize("separator", [",", "\t", " "])
def test_a_table_without_a_header_keeps_its_first_row(separator):
    assert cells(read(unquoted(ROWS, separator))) == [["A", "B"], *ROWS]


def test_a_table_with_hardly_any_chinese_is_still_decoded():
    table = [["age", "returned"], *([str(age), "是否"[age % 2]] for age in range(40))]
    assert cells(read(delimited(table, encoding="gbk"))) == table


def test_commas_in_numbers_do_not_outvote_semicolons():
    table = [
        ["price, net", "cost", "kind"],
        *([f"¥{n},{n}00", f"¥9,{n}50", "ab"[n % 2]] for n in range(1, 10)),
    ]
    assert cells(read(delimited(table, ";"))) == table


def test_workbook_cells_read_as_excel_shows_them():
    row = [5.0, 2.5e17, "00123", True, datetime.date(2024, 3, 1), 0.1]
    assert cells(read(workbook(data=[list("uvwxyz"), row])))[1] == [
        "5",
        "250000000000000000",
        "00123",
        "TRUE",
        "2024-03-01",
        "0.1",
    ]


def test_blank_and_repeated_names_are_made_distinct():
    assert cells(read(b",score,score\n0,1,2\n1,3,4"))[0] == ["A", "score", "score (2)"]


def test_files_and_like_sheets_are_stacked_by_name():
    sources = [
        Source("a.xlsx", workbook(jan=[HEADER, *ROWS[:5]], feb=[HEADER, *ROWS[5:9]])),
        Source("empty.csv", delimited([HEADER])),
        Source("b.csv", delimited([row[::-1] for row in (HEADER, *ROWS[9:])], encoding="gbk")),
    ]
    table = read_table(sources)
    assert table.frame[HEADER].to_numpy().tolist() == ROWS
    assert table.frame["file"].unique().tolist() == ["a.xlsx / jan", "a.xlsx / feb", "b.csv"]
    assert [note.code for note in table.notes] == ["files.no_rows"]


def test_every_guess_can_be_overruled():
    assert len(read(delimited(TABLE), header_row=0).frame) == len(TABLE)
    assert read(delimited(TABLE), separator="").frame.shape[1] == 1
    assert cells(read(delimited([["é"], ["é"]]), encoding="cp1252", header_row=0))[1] == ["Ã©"]
    assert cells(read(workbook(data=TABLE, other=[["n"], [1]]), sheets=("other",))) == [["n"], ["1"]]


@pytest.mark.parametrize(
    ("content", "options", "code"),
    [
        (b"", {}, "no_rows"),
        (b"%PDF-1.7", {}, "not_a_table"),
        (b'[{"review": "good"}, {"rev', {}, "bad_json"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "not_a_table"),
        (zipped({"photo.png": "x"}), {}, "empty_zip"),
        (zipped({"a.csv": delimited(TABLE), "b.csv": "x,y\n1,2"}), {}, "different_columns"),
        (delimited(TABLE) + "好".encode()[:2], {}, "wrong_encoding"),
        (delimited(TABLE), {"encoding": "morse"}, "unknown_encoding"),
        (workbook(data=TABLE), {"sheets": ("other",)}, "no_such_sheet"),
        (workbook(data=[*TABLE, *[[]] * 9000, {"XFD": "stray"}]), {}, "too_many_cells"),
        (b"id,score\n1,2\n3,4\n5,6,7", {}, "ragged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(content, options, code):
    with pytest.raises(InputError, match=f"files.{code} "):
        read(content, **options)


@pytest.mark.parametrize(
    "pack", [delimited, lambda rows: zipped({"a.csv": delimited(rows)}), lambda rows: workbook(a=rows)]
)
def test_the_row_limit_is_exact(monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_ROWS", len(ROWS))
    assert len(read(pack(TABLE)).frame) == len(ROWS)
    with pytest.raises(InputError, match="too_many_rows"):
        read(pack([*TABLE, ROWS[0]]))


def test_sizes_are_refused_before_anything_is_read(monkeypatch, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="too_large "):
        Source.from_path(tmp_path / "large.csv")
    with pytest.raises(InputError, match="too_many_rows"):
        read(b'"a"\n' * (limits.MAX_ROWS + 2000))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="too_large_unpacked"):
        read(zipped({"a.csv": "a\n" * 1000}))
