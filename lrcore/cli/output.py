"""What the commands share: results go to standard output, progress to standard error."""

import argparse
import json
import sys
from typing import TYPE_CHECKING

from lrcore.i18n import Translator
from lrcore.messages import Message, Progress

if TYPE_CHECKING:
    import pandas as pd


def add_overwrite_option(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--overwrite", action="store_true", help=t("overwriting.option"))


def print_json(result: object) -> None:
    """Escaped unless the output is UTF-8, so that every reader of JSON gets the same names."""
    print(
        json.dumps(
            result, ensure_ascii=str(sys.stdout.encoding).lower() != "utf-8", indent=2, allow_nan=False
        )
    )


def progress_lines(t: Translator) -> Progress:
    """A line for each new activity and each further tenth, so that a log stays short."""
    last: tuple[int, str] | None = None

    def report(share: float, doing: Message) -> None:
        nonlocal last
        if last != (int(share * 10), doing.code):
            last = (int(share * 10), doing.code)
            print(f"{share:4.0%} {t.message(doing)}", file=sys.stderr, flush=True)

    return report


def aligned(table: "pd.DataFrame") -> str:
    import pandas as pd

    with pd.option_context("display.unicode.east_asian_width", True):
        return f"\n{table.to_string(index=False)}\n"
