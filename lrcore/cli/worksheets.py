"""`logitlab worksheets`: a page of exercises for each student, and the key."""

import argparse
from pathlib import Path

from lrcore.course.worksheets.printing import answer_key, worksheets
from lrcore.course.worksheets.students import read_students
from lrcore.i18n import Translator
from lrcore.saving import replacing, require_writable, write_atomically
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import NO_HEADER, ReadOptions, Source
from lrcore.tables.write.csv_writer import write_csv


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("students", nargs="*", metavar="NUMBER", help=t("cli_worksheets.students"))
    parser.add_argument("--list", type=Path, metavar="FILE", help=t("cli_worksheets.list"))
    parser.add_argument("--title", default="", help=t("cli_worksheets.title"))
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("worksheets.html"), help=t("cli_worksheets.output")
    )
    parser.add_argument("--key", type=Path, help=t("cli_worksheets.key"))


def run(options: argparse.Namespace, t: Translator) -> None:
    lines, inputs = list(options.students), [options.list] if options.list else []
    require_writable(options.output, inputs)
    key = options.key or options.output.with_name(f"{options.output.stem}-key.csv")
    require_writable(key, [*inputs, options.output])
    if options.list:
        # The headings are found as in a list that is pasted into the page.
        table = read_table([Source.from_path(options.list)], ReadOptions(header_row=NO_HEADER))
        lines[:0] = ("\t".join(" ".join(cell.split()) for cell in row) for row in table.frame.to_numpy())
    students = read_students("\n".join(lines))
    write_atomically(options.output, worksheets(students, options.title, t).encode())
    with replacing(key) as file:
        write_csv(answer_key(students, options.title, t), file)
    print(t("cli_worksheets.done", count=len(students), output=options.output, key=key))
