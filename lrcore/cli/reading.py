"""The options and the reading that the commands share."""

import argparse
import re
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reviews.corpus.dataset import NO_COLUMN, Choices, Dataset, prepare
from lrcore.tables.column import KINDS, Overrule
from lrcore.tables.limits import MAX_ROWS
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import NO_SEPARATOR, ReadOptions, Source, Table

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "none": NO_SEPARATOR}


def add_file_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=t("cli_inspect.files"))
    parser.add_argument("--sheet", action="append", metavar="NAME", help=t("cli_inspect.sheet"))
    parser.add_argument("--header-row", type=row_number, metavar="N", help=t("cli_inspect.header_row"))
    parser.add_argument("--encoding", metavar="NAME", help=t("cli_inspect.encoding"))
    parser.add_argument("--separator", type=separator, metavar="CHAR", help=t("cli_inspect.separator"))


def add_reading_arguments(parser: argparse.ArgumentParser, t: Translator, labels: bool) -> None:
    add_file_arguments(parser, t)
    parser.add_argument("--text", metavar="COLUMN", help=t("cli_inspect.text"))
    parser.add_argument("--follow-up", metavar="COLUMN", help=t("cli_inspect.follow_up"))
    parser.add_argument("--date", metavar="COLUMN", help=t("cli_inspect.date"))
    parser.add_argument("--by", "--group", metavar="COLUMN", help=t("cli_inspect.group"))
    parser.add_argument("--count-copies", action="store_true", help=t("cli_score.count_copies"))
    if labels:
        parser.add_argument("--label", metavar="COLUMN", help=t("cli_inspect.label"))
        parser.add_argument(
            "--positive", type=values, action="extend", metavar="VALUE", help=t("cli_inspect.positive")
        )
        parser.add_argument("--keep-neutral", action="store_true", help=t("cli_inspect.keep_neutral"))
    else:
        parser.set_defaults(label=NO_COLUMN, positive=None, keep_neutral=False)


def add_value_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    for option, what in (("read", "HOW"), ("gaps", "CELLS")):
        about = t(f"values.{option}_option")
        parser.add_argument(
            f"--{option}", nargs=2, action="append", default=[], metavar=("COLUMN", what), help=about
        )
    # Otherwise argparse takes -3,-9 for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")


def read_overrules(options: argparse.Namespace) -> dict[str, Overrule]:
    kinds = dict(options.read)
    if unknown := [kind for kind in kinds.values() if kind not in KINDS]:
        raise InputError("values.no_such_kind", kind=unknown[0], kinds=KINDS)
    gaps = {name: tuple(filter(None, map(str.strip, values(cells)))) for name, cells in options.gaps}
    return {name: Overrule(kinds.get(name), gaps.get(name)) for name in kinds | gaps}


def read_options(options: argparse.Namespace) -> ReadOptions:
    sheets = tuple(options.sheet) if options.sheet else None
    return ReadOptions(options.encoding, options.separator, options.header_row, sheets)


def read_choices(options: argparse.Namespace) -> Choices:
    columns = (options.text, options.follow_up, options.label)
    return Choices(
        *columns,
        options.positive,
        keep_neutral=options.keep_neutral,
        date=options.date,
        group=options.by,
        count_copies=options.count_copies,
    )


def read_files(options: argparse.Namespace) -> Table:
    return read_table([Source.from_path(path) for path in options.files], read_options(options))


def read_dataset(options: argparse.Namespace, t: Translator) -> Dataset:
    dataset = prepare(read_files(options), read_choices(options), _judge)
    for note in dataset.notes:
        print(t.message(note), file=sys.stderr)
    return dataset


def _judge(texts: Sequence[str]) -> NDArray[np.floating]:
    # Most files say what their ratings mean, and need not wait for the model to be imported.
    from lrcore.sentiment.starter import judge

    return judge(texts)


# argparse names these three in its message when they refuse a value.
def row_number(text: str) -> int:
    if not 0 <= int(text) <= MAX_ROWS:
        raise ValueError(text)
    return int(text)


def separator(text: str) -> str:
    character = _SEPARATOR_NAMES.get(text, text)
    if len(character) > 1 or character in ('"', "\n", "\r"):
        raise ValueError(text)
    return character


def values(text: str) -> list[str]:
    return text.replace("，", ",").split(",")
