"""What `worksheets`, `lab` and `mark` share: the class list, and the key beside what is handed out."""

import argparse
import sys
from pathlib import Path

from lrcore.course.worksheets.students import as_pasted, read_class_list
from lrcore.i18n import Translator
from lrcore.reports.overwriting import Test, is_table_with, require_output
from lrcore.tables.table import ReadOptions, Source


def add_class_options(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("students", nargs="*", metavar="NUMBER", help=t("cli_worksheets.students"))
    parser.add_argument("--list", type=Path, metavar="FILE", help=t("cli_worksheets.list"))
    parser.add_argument("--encoding", metavar="NAME", help=t("cli_inspect.encoding"))


def list_files(options: argparse.Namespace) -> list[Path]:
    return [options.list] if options.list else []


def read_students(options: argparse.Namespace, t: Translator) -> dict[str, str]:
    listed, notes = as_pasted(list(map(Source.from_path, list_files(options))), ReadOptions(options.encoding))
    class_list = read_class_list("\n".join([listed, *options.students]))
    for note in (*notes, *class_list.notes):
        print(t.message(note), file=sys.stderr)
    return class_list.students


def key_path(options: argparse.Namespace, is_ours: Test) -> Path:
    """Where the key goes, once both it and the output are known to be free."""
    require_output(options.output, is_ours, options.overwrite, list_files(options))
    key: Path = options.key or options.output.with_name(f"{options.output.stem}-key.csv")
    inputs = [*list_files(options), options.output]
    require_output(key, is_table_with("worksheets.number"), options.overwrite, inputs)
    return key
