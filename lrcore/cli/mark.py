"""`logitlab mark`: a mark sheet from a survey form's table of answers."""

import argparse
import sys
from pathlib import Path

from lrcore.cli.homework import add_class_options, list_files, read_students
from lrcore.cli.output import add_overwrite_option
from lrcore.course.worksheets.mark_sheet import mark_sheets, marks_table
from lrcore.course.worksheets.marking import mark
from lrcore.course.worksheets.submissions import read_submissions
from lrcore.i18n import Translator
from lrcore.reports.overwriting import is_table_with, require_output
from lrcore.saving import replacing
from lrcore.tables.table import ReadOptions, Source
from lrcore.tables.write.csv_writer import write_csv
from lrcore.tables.write.excel_writer import write_xlsx


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("answers", type=Path, metavar="ANSWERS", help=t("cli_mark.answers"))
    add_class_options(parser, t)
    parser.add_argument("--title", default="", help=t("cli_mark.title"))
    parser.add_argument("-o", "--output", type=Path, default=Path("marks.xlsx"), help=t("cli_mark.output"))
    add_overwrite_option(parser, t)


def run(options: argparse.Namespace, t: Translator) -> None:
    inputs = [options.answers, *list_files(options)]
    require_output(options.output, is_table_with("worksheets.number"), options.overwrite, inputs)
    students = read_students(options, t) if options.list or options.students else {}
    submissions = read_submissions([Source.from_path(options.answers)], ReadOptions(options.encoding))
    marks = mark(submissions, students, options.title)
    with replacing(options.output) as file:
        if options.output.suffix.lower() == ".csv":
            write_csv(marks_table(marks, t), file)
        else:
            write_xlsx(mark_sheets(marks, t), file)
    for note in marks.notes:
        print(t.message(note), file=sys.stderr)
    print(t.message(marks.summary))
    for question, share in zip(submissions.columns, marks.shares, strict=True):
        print(f"{share:6.0%}  {question.heading(t)}")
    for remark in marks.remarks:
        print(*f"{remark.number} {remark.name}".split(), "·", t.message(remark.why))
    print(t("cli_mark.done", output=options.output))
