"""`logitlab lab`: a Jupyter notebook for each student, and the key."""

import argparse
from pathlib import Path

from lrcore.cli.homework import add_class_options, key_path, read_students
from lrcore.cli.output import add_overwrite_option
from lrcore.course.worksheets.assignments import LAB, answer_key
from lrcore.course.worksheets.notebooks import is_lab, write_notebooks
from lrcore.i18n import Translator
from lrcore.saving import replacing
from lrcore.tables.write.csv_writer import write_csv


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_class_options(parser, t)
    parser.add_argument("--title", default="", help=t("cli_lab.title"))
    parser.add_argument("-o", "--output", type=Path, default=Path("lab.zip"), help=t("cli_lab.output"))
    parser.add_argument("--key", type=Path, help=t("cli_lab.key"))
    add_overwrite_option(parser, t)


def run(options: argparse.Namespace, t: Translator) -> None:
    key, students = key_path(options, is_lab), read_students(options, t)
    with replacing(options.output) as file:
        write_notebooks(students, options.title, t, file)
    with replacing(key) as file:
        write_csv(answer_key(students, options.title, t, LAB), file)
    print(t("cli_lab.done", count=len(students), output=options.output, key=key))
