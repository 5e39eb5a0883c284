"""`logitlab pack`: the lessons and the playground's stories as one HTML file for students."""

import argparse
from pathlib import Path

from lrcore.cli.output import add_overwrite_option, progress_lines
from lrcore.course.lesson import LESSONS
from lrcore.course.pack import pack
from lrcore.i18n import Translator
from lrcore.reports.overwriting import is_page, require_output
from lrcore.saving import write_atomically


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path("pack.html"), help=t("cli_pack.output"))
    names = t("cli_pack.lessons", names=t.join(LESSONS))
    parser.add_argument("--lessons", nargs="+", choices=LESSONS, default=LESSONS, metavar="NAME", help=names)
    add_overwrite_option(parser, t)


def run(options: argparse.Namespace, t: Translator) -> None:
    require_output(options.output, is_page, options.overwrite)
    content = pack(options.lessons, progress_lines(t)).encode()
    write_atomically(options.output, content)
    print(t("cli_pack.written", name=options.output, megabytes=len(content) / 1e6))
