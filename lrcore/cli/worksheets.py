"""`logitlab worksheets`: a page of exercises for each student, and the key."""

import argparse
import sys
from pathlib import Path

from lrcore.cli.output import add_overwrite_option
from lrcore.course.worksheets.printing import answer_key, worksheets
from lrcore.course.worksheets.students import as_pasted, read_class_list
from lrcore.i18n import Translator
from lrcore.reports.overwriting import is_page, is_table_with, require_output
from lrcore.saving import replacing, write_atomically
from lrcore.tables.table import ReadOptions, Source
from lrcore.tables.write.csv_writer import write_csv


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("students", nargs="*", metavar="NUMBER", help=t("cli_worksheets.students"))
    parser.add_argument("--list", type=Path, metavar="FILE", help=t("cli_worksheets.list"))
    parser.add_argument("--encoding", metavar="NAME", help=t("cli_inspect.encoding"))
    parser.add_argument("--title", default="", help=t("cli_worksheets.title"))
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("worksheets.html"), help=t("cli_worksheets.output")
    )
    parser.add_argument("--key", type=Path, help=t("cli_worksheets.key"))
    add_overwrite_option(parser, t)


def run(options: argparse.Namespace, t: Translator) -> None:
    inputs = [options.list] if options.list else []
    require_output(options.output, is_page, options.overwrite, inputs)
    key = options.key or options.output.with_name(f"{options.output.stem}-key.csv")
    require_output(key, is_table_with("worksheets.number"), options.overwrite, [*inputs, options.output])
    listed, notes = as_pasted([Source.from_path(path) for path in inputs], ReadOptions(options.encoding))
    class_list = read_class_list("\n".join([listed, *options.students]))
    for note in (*notes, *class_list.notes):
        print(t.message(note), file=sys.stderr)
    students = class_list.students
    write_atomically(options.output, worksheets(students, options.title, t).encode())
    with replacing(key) as file:
        write_csv(answer_key(students, options.title, t), file)
    print(t("cli_worksheets.done", count=len(students), output=options.output, key=key))
