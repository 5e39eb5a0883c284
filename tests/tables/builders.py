"""Files for the reader's tests."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl

from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source

EXPORTS = Path(__file__).parents[1] / "exports"
HEADER = ["评论", "评分"]
# 25 reviews with 1 to 5 stars: 12 positive, 3 neutral and 10 negative.
ROWS = [
    [row["user-comment"], row["stars"][0]]
    for row in csv.DictReader((EXPORTS / "meituan.csv").read_text(encoding="utf-8-sig").splitlines())
]


def delimited(rows, separator=",", encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def unquoted(rows, separator=","):
    return "\n".join(map(separator.join, rows)).encode()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def read(content, name="reviews.csv", **options):
    return read_table([Source(name, content)], ReadOptions(**options))


def cells(table):
    return [list(table.frame.columns), *table.frame.to_numpy().tolist()]
