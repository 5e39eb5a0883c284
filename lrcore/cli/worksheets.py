"""`logitlab worksheets`: a page of exercises for each student, and the key."""

import argparse
import sys
from pathlib import Path

from lrcore.cli.homework import add_class_options, key_path, read_students
from lrcore.cli.output import add_overwrite_option
from lrcore.course.worksheets.assignments import answer_key
from lrcore.course.worksheets.exercises import title_notes
from lrcore.course.worksheets.printing import worksheets
from lrcore.i18n import Translator
from lrcore.reports.overwriting import is_page
from lrcore.saving import replacing, write_atomically
from lrcore.tables.write.csv_writer import write_csv


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_class_options(parser, t)
    parser.add_argument("--title", default="", help=t("cli_worksheets.title"))
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("worksheets.html"), help=t("cli_worksheets.output")
    )
    parser.add_argument("--key", type=Path, help=t("cli_worksheets.key"))
    add_overwrite_option(parser, t)


def run(options: argparse.Namespace, t: Translator) -> None:
    key, students = key_path(options, is_page), read_students(options, t)
    for note in title_notes(options.title):
        print(t.message(note), file=sys.stderr)
    write_atomically(options.output, worksheets(students, options.title, t).encode())
    with replacing(key) as file:
        write_csv(answer_key(students, options.title, t), file)
    print(t("cli_worksheets.done", count=len(students), output=options.output, key=key))
