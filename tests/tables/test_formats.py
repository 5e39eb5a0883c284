import datetime
import io
import json
import struct
import zipfile
import zlib

import openpyxl
import pandas as pd
import pyreadstat
import pytest

from lrcore.messages import InputError
from lrcore.tables.column import Overrule
from lrcore.tables.profile import Profile
from tests.tables.builders import EXPORTS, HEADER, ROWS, cells, delimited, read, unquoted, workbook, zipped

TABLE = [HEADER, *ROWS]
FRAME = pd.DataFrame({"评论": [text for text, _ in ROWS], "评分": [int(stars) for _, stars in ROWS]})
RECORDS = FRAME.to_dict("records")
PAGES = [{"message": "success", "data": {"list": RECORDS[at : at + 5]}} for at in range(0, 25, 5)]


def lines(documents, **style):
    return "\n".join(json.dumps(each, ensure_ascii=False, **style) for each in documents).encode()


JSONS = {
    **{
        shape: FRAME.to_json(orient=shape).encode()
        for shape in ("records", "columns", "index", "split", "table")
    },
    "lists by name": lines([FRAME.to_dict("list")]),
    "lists of cells": lines([TABLE]),
    "lines": lines(RECORDS),
    "lines with commas": lines(RECORDS).replace(b"}", b"},"),
    "indented, one after another": lines(RECORDS, indent=2),
    "wrapped": lines(
        [{"code": 0, "tags": [{"name": "好用", "n": n} for n in range(99)], "comments": RECORDS}]
    ),
    "a page a line": lines(PAGES),
    "a list of pages": lines([PAGES]),
    "in a callback": b"fetchJSON_comment98(" + lines([{"comments": RECORDS}]) + b");",
    "copied with its code fence": b"```json\n// March\n" + lines([RECORDS], indent=1) + b"\n```",
    "by product": lines([{"杯子": RECORDS[:12], "水壶": RECORDS[12:], "新品": []}]),
    "GBK": lines([RECORDS]).decode().encode("gbk"),
    "UTF-16": lines([RECORDS]).decode().encode("utf-16"),
    "zipped beside settings": zipped({"a.jsonl": lines(RECORDS), "config.json": '{"delay": 3, "pages": 9}'}),
}


@pytest.mark.parametrize("shape", JSONS)
def test_every_shape_of_json_gives_the_same_table(shape):
    frame = read(JSONS[shape]).frame.drop(columns=["index", "item"], errors="ignore")
    assert [list(frame.columns), *frame.to_numpy().tolist()] == TABLE


def test_nested_json_keeps_its_fields_and_what_it_belongs_to():
    content = """[{"product": "杯子", "reviews": [{"id": 12345678901234567890, "content": "很好\\ud83d",
        "ok": true, "user": {"name": "甲"}, "tags": ["快", "轻"],
        "replies": [{"content": "谢谢"}, {"content": "再来"}]}]},
        {"product": "水壶", "reviews": [{"id": 2.50, "content": "漏水", "ok": null, "replies": []}]}]"""
    frame = read(content.encode()).frame
    assert frame.iloc[0][frame.iloc[0] != ""].to_dict() == {
        **{"id": "12345678901234567890", "content": "很好", "ok": "TRUE", "user.name": "甲"},
        **{"tags": "快, 轻", "product": "杯子", "replies.content": "谢谢, 再来"},
    }
    assert frame.iloc[1][frame.iloc[1] != ""].tolist() == ["2.50", "漏水", "水壶"]


def test_a_null_among_the_records_is_passed_over():
    assert cells(read(lines([{"data": [*RECORDS, None]}]))) == TABLE


def test_replies_do_not_take_the_place_of_reviews_under_an_unknown_name():
    records = [{"txt": f"质量很好{at}", "replies": [{"content": f"谢谢支持{at}"}]} for at in range(5)]
    assert read(lines(records)).frame.iloc[0].to_dict() == {
        "txt": "质量很好0",
        "replies.content": "谢谢支持0",
    }


def test_a_wrapper_around_one_record_plain_texts_or_nothing():
    assert cells(read(lines([{"list": [RECORDS[0] | {"pics": [{"url": "a"}]}]}])))[1] == [*ROWS[0], "a"]
    assert cells(read(lines([{"code": 0, "reviews": ["很好", "很差"]}]))) == [["reviews"], ["很好"], ["很差"]]
    with pytest.raises(InputError, match="no_rows"):
        read(lines([{"code": 0, "comments": []}]))


def test_parquet_cells_read_as_in_a_csv():
    frame = pd.DataFrame(
        {
            "stars": [5.0, None],
            "share": pd.array([0.1, 2], "float32"),
            "time": pd.to_datetime(["2025-03-01 10:00", None]),
            "user": [{"name": "甲"}, None],
            "kind": pd.Categorical(["a", "b"]),
        },
        index=[7, 3],
    )
    assert cells(read(frame.to_parquet())) == [
        ["stars", "share", "time", "user.name", "kind"],
        ["5", "0.1", "2025-03-01 10:00:00", "甲", "a"],
        ["", "2", "", "", "b"],
    ]


def test_spss_labels_and_missing_values(tmp_path):
    frame = pd.DataFrame({"年龄段": [1, 2, 9, 1], "ease": [1, 3, 5, 4]})
    labels = {"年龄段": {1: "18-24", 2: "25-34", 9: "拒答"}, "ease": {1: "hard", 5: "easy"}}
    pyreadstat.write_sav(
        frame, tmp_path / "a.sav", variable_value_labels=labels, missing_ranges={"年龄段": [9]}
    )
    table = read((tmp_path / "a.sav").read_bytes())
    assert cells(table) == [["年龄段", "ease"], ["18-24", "1"], ["25-34", "3"], ["", "5"], ["18-24", "4"]]
    assert Profile(table)["年龄段"].numbers is None
    assert Profile(table, {"年龄段": Overrule("numbers")})["年龄段"].numbers[:2].tolist() == [1, 2]


@pytest.mark.parametrize(("version", "encoding"), [(114, "gbk"), (117, "gbk"), (117, "cp1252"), (118, None)])
def test_stata_labels_and_missing_values(version, encoding):
    words = (
        ["Rückgabe ohne Gründe", "behält die Ware für sich"]
        if encoding == "cp1252"
        else ["没有退货", "已经退货"]
    )
    stored = [word.encode(encoding).decode("latin1") if encoding else word for word in words]
    frame, file = (
        pd.DataFrame({"y": pd.Categorical(stored), "x": pd.array([0.1, None], "float32")}),
        io.BytesIO(),
    )
    frame.to_stata(file, version=version, write_index=False)
    assert cells(read(file.getvalue())) == [["y", "x"], [words[0], "0.1"], [words[1], ""]]


@pytest.mark.parametrize(("code_page", "options"), [(2, {}), (1252, {"encoding": "gb18030"})])
def test_an_old_spss_file_in_gbk(tmp_path, code_page, options):
    words = {"xxxx": "性别", "mm": "男", "ff": "女", "yyyyyyyy": "已经退货", "nnnnnnnn": "没有退货"}
    frame = pd.DataFrame({"xxxx": ["mm", "ff"], "y": [1, 0]})
    pyreadstat.write_sav(frame, tmp_path / "a.sav", variable_value_labels={"y": {1: "y" * 8, 0: "n" * 8}})
    content = (
        (tmp_path / "a.sav").read_bytes().replace(struct.pack("<i", 65001), struct.pack("<i", code_page))
    )
    for stand_in, word in words.items():
        content = content.replace(stand_in.encode(), word.encode("gbk"))
    assert cells(read(content, **options)) == [["性别", "y"], ["男", "已经退货"], ["女", "没有退货"]]


@pytest.mark.parametrize("junk", [b"", b"\xff" * 40, b"\0" * 40])
def test_a_damaged_spss_file_is_refused(junk):
    content = (EXPORTS.with_name("sample_tables") / "loans.sav").read_bytes()
    with pytest.raises(InputError, match="damaged"):
        read(content[:200] + junk + content[240:-500])


SHOWN = [["product", "discount", "note"], ["cup", "35%", "#DIV/0!"], ["cup", "7.5%", "fine"]]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def shown_xlsx():
    sheet = openpyxl.Workbook().active
    for row in ([], [None, *SHOWN[0]], [None, "cup", 0.35, "#DIV/0!"], [None, None, 0.075, "fine"]):
        sheet.append(row)
    sheet.merge_cells("B3:B4")
    sheet["C3"].number_format, sheet["C4"].number_format = "0%", "0.0%;[Red]-0.0%"
    return saved(sheet.parent)


def shown_ods():
    def text(cell, more=""):
        return (
            f'<table:table-cell office:value-type="string" {more}><text:p>{cell}</text:p></table:table-cell>'
        )

    percent = '<table:table-cell office:value-type="percentage" office:value="{}"/>'
    rows = [
        "".join(map(text, SHOWN[0])),
        text("cup", 'table:number-rows-spanned="2"')
        + percent.format(0.35)
        + text("#DIV/0!", 'office:string-value="" calcext:value-type="error"'),
        "<table:covered-table-cell/>" + percent.format(0.075) + text("fine"),
    ]
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    content = f'<office:document-content {names}><table:table table:name="a">{body}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content + "</office:document-content>",
        }
    )


def xml_sheet(name, rows):
    body = "".join(
        "<Row>" + "".join(f"<Cell><Data>{cell}</Data></Cell>" for cell in row) + "</Row>" for row in rows
    )
    return f'<Worksheet ss:Name="{name}"><Table>{body}</Table></Worksheet>'


SHOWN_XML = """<?xml version="1.0"?><Workbook>
<Styles><Style ss:ID="p"><NumberFormat ss:Format="0%"/></Style></Styles>
<Worksheet ss:Name="a"><Table><Row><Cell><Data>product</Data></Cell><Cell><Data>discount</Data></Cell>
<Cell><Data>note</Data></Cell></Row><Row><Cell ss:MergeDown="1"><Data><![CDATA[cup]]></Data></Cell>
<Cell ss:StyleID="p"><Data>0.35</Data></Cell><Cell><Data>#DIV/0!</Data>
<Comment><Data>why?</Data></Comment></Cell></Row>
<Row><Cell ss:Index="2" ss:StyleID="p"><Data>0.075</Data></Cell>
<Cell><Data>fine</Data></Cell></Row></Table></Worksheet>"""
SHOWN_HTML = """<table><tr><td colspan=3>March<tr><th>product<th>discount<th>note
<tr><td rowspan=2>cup<td>35%<td>#DIV/0!<tr><td>7.5%<td>fine</table>"""


@pytest.mark.parametrize(
    "content",
    [
        shown_xlsx(),
        shown_ods(),
        (EXPORTS.parent / "tables" / "shown.xls").read_bytes(),
        SHOWN_XML.encode(),
        SHOWN_HTML.encode("utf-16"),
        delimited(SHOWN),
    ],
    ids=["xlsx", "ods", "xls", "xml", "html", "csv"],
)
def test_merged_cells_percentages_and_errors_read_the_same_in_every_format(content):
    table = read(content)
    assert cells(table) == SHOWN
    assert table.notes[-1].values["cell"] == "#DIV/0!"


def test_a_span_in_the_last_columns_reaches_its_rows():
    html = "<table><tr><td>id<td>score<td>date<tr><td>1<td rowspan=3>5<td rowspan=2>x<tr><td>2<tr><td>3<td>y"
    assert cells(read(html.encode()))[1:] == [["1", "5", "x"], ["2", "5", "x"], ["3", "5", "y"]]


def test_the_sheets_of_an_xml_spreadsheet_stay_apart():
    rows = [*TABLE, ["<![CDATA[a<b & 很好]]>", "5"]]
    table = read(f"<Workbook>{xml_sheet('汇总', [['数量'], ['26']])}{xml_sheet('明细', rows)}".encode())
    assert cells(table) == [*TABLE, ["a<b & 很好", "5"]]
    assert table.layout.all_sheets == ("汇总", "明细")


def test_times_read_as_a_spreadsheet_shows_them():
    sheet = openpyxl.Workbook().active
    sheet.append(list("wxyz"))
    sheet.append([1700000000, 1.5, 0.5, datetime.datetime(2025, 3, 1, 9, 59, 59, 998000)])
    sheet["A2"].number_format = sheet["B2"].number_format = "[h]:mm:ss"
    sheet["C2"].number_format = '0.0"%"'
    assert cells(read(saved(sheet.parent)))[1] == ["1700000000", "36:00:00", "0.5", "2025-03-01 10:00:00"]


@pytest.mark.parametrize("system", ["macOS", "Windows", "WinRAR"])
def test_chinese_names_in_a_zip(system):
    names, file = ["三月评价.csv", "四月评价.csv"], io.BytesIO()
    raws = [name.encode("utf-8" if system == "macOS" else "gbk") for name in (*names, "备注.txt")]
    stand_ins = [str(place).encode() * len(raw) for place, raw in enumerate(raws, 5)]
    with zipfile.ZipFile(file, "w") as archive:
        for name, raw, stand_in in zip((*names, "备注.txt"), raws, stand_ins, strict=True):
            member = zipfile.ZipInfo(stand_in.decode())
            if system == "WinRAR":
                member.extra = (
                    struct.pack("<HHBL", 0x7075, 5 + len(name.encode()), 1, zlib.crc32(raw)) + name.encode()
                )
            archive.writestr(member, delimited(TABLE) if name in names else "店长导出的")
    content = file.getvalue()
    for raw, stand_in in zip(raws, stand_ins, strict=True):
        content = content.replace(stand_in, raw)
    table = read(content)
    assert table.frame["file"].unique().tolist() == names
    assert table.notes[0].values["others"] == ["备注.txt"]


NUMBERS = [
    [str(20 + 3 * row), ["?", "4.5", "6.1"][row % 3], "ab"[row % 2], str(row % 2)] for row in range(12)
]
NAMES = ["weight", "dose", "ward", "relapse"]


@pytest.mark.parametrize("separator", [",", "\t", " ", ";"])
@pytest.mark.parametrize("row_name", ["{}", '"{}"', '"case {}"'])
def test_rs_header_is_one_name_short(separator, row_name):
    rows = [[row_name.format(3 * at + 1), *row] for at, row in enumerate(NUMBERS)]
    frame = read(unquoted([[f'"{name}"' for name in NAMES], *rows], separator)).frame
    assert (list(frame.columns), frame[NAMES].to_numpy().tolist()) == (["row", *NAMES], NUMBERS)


@pytest.mark.parametrize(("separator", "row_name"), [(",", "{}"), ("\t", "P{}")])
def test_rs_table_of_numbered_reviews(separator, row_name):
    table = [["id", "review", "stars"], *([str(70 + at), f"fine {'!' * at}", "5"] for at in range(12))]
    rows = [[row_name.format(at), *row] for at, row in enumerate(table[1:], 1)]
    assert [row[1:] for row in cells(read(unquoted([table[0], *rows], separator)))] == table


@pytest.mark.parametrize("separator", [None, " "])
@pytest.mark.parametrize("line", ["{} {} {} {}", "  {:>4}  {:>5} {:3} {} ", "{}   {}\t{} {}"])
@pytest.mark.parametrize("header", [[], [NAMES]])
def test_columns_between_spaces(header, line, separator):
    content = "\n".join(line.format(*row) for row in (*header, *NUMBERS)).encode()
    assert cells(read(content, "a.data", separator=separator))[1:] == NUMBERS


@pytest.mark.parametrize("pack", [delimited, lambda rows: workbook(a=rows)])
@pytest.mark.parametrize("ids", [[], [['{"ImportId":"QID1"}'] * 4]])
def test_a_surveys_questions_are_not_data(pack, ids):
    names, questions = ["Q1", "Q2", "Q3", "Q4"], ["Your age", "How many a day?", "Which ward?", "Again?"]
    assert cells(read(pack([names, questions, *ids, *NUMBERS]))) == [names, *NUMBERS]


def test_names_merged_over_two_header_rows():
    names = ["渠道", "岁数", "新客", "退货"]
    rows = [[("web", "app")[at % 2], str(20 + at), "YN"[at % 3 > 0], str(at % 2)] for at in range(20)]
    assert cells(read(workbook(a=[["渠道", "顾客", "", "退货"], names, *rows]))) == [names, *rows]


def test_a_missing_cell_between_spaces_moves_no_other_cell():
    table = [NAMES, *([cell.strip("?") for cell in row] for row in NUMBERS)]
    assert cells(read(unquoted(table, " "))) == table
    with pytest.raises(InputError, match="ragged"):
        read("\n".join("{:7} {:5} {:5} {}".format(*row) for row in table).encode(), separator=" ")


def test_a_comma_in_a_quoted_name_does_not_split_a_table_of_spaces():
    table = [["place", *NAMES], *([f"Leeds, ward {at}", *row] for at, row in enumerate(NUMBERS))]
    assert cells(read(delimited(table, " "))) == table


def test_a_row_of_units_is_not_data():
    assert cells(read(delimited([NAMES, ["kg", "mg", "", "-"], *NUMBERS]))) == [NAMES, *NUMBERS]


@pytest.mark.parametrize("names", [["age", "2020"], ["2019", "2020"], ["2020", "sex"]])
def test_a_year_can_name_a_column(names):
    rows = [[str(20 + row), str(row % 2)] for row in range(9)]
    assert cells(read(delimited([names, *rows])))[1:] == rows


@pytest.mark.parametrize("first", [["Leeds", "2020"], ["7", "1", "dose"]])
def test_a_first_row_that_could_be_either_is_a_question(first):
    rows = [
        [f"{row}" if len(first) == 3 else "abcdefghi"[row] * 3, str(900 * row), "1"][: len(first)]
        for row in range(9)
    ]
    with pytest.raises(InputError, match="which_header"):
        read(delimited([first, *rows]))
    assert cells(read(delimited([first, *rows]), header_row=1)) == [first, *rows]


@pytest.mark.parametrize(
    ("name", "encoding", "is_clear"),
    [
        *((name, "cp1252", False) for name in ("Größe", "año", "it’s", "£", "Québec", "Preis €")),
        *((name, "gbk", True) for name in ("性别", "年龄 总胆红素 是否退货")),
        *((name, "utf-8", True) for name in ("μg", "β", "Возраст", "年齢", "😀", "é\ufffd")),
        *((name, "gbk", False) for name in ("余额", "总胆红素")),
        *((name, "cp950", False) for name in ("學歷", "血壓", "性別")),
        ("Возраст", "cp1251", False),
    ],
)
def test_a_little_text_beyond_ascii_is_never_garbled(name, encoding, is_clear):
    try:
        found = read(f"id,{name}\n1,120\n2,130\n".encode(encoding)).frame.columns[1]
    except InputError as error:
        found = error.code
    assert found == name or (found in ("files.which_encoding", "files.wrong_encoding") and not is_clear)


def test_plain_ascii_counts_as_utf8():
    assert read(b"id,score\n1,2\n").layout.encoding == "utf-8"
