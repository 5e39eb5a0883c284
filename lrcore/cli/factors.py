"""`logitlab factors`: odds ratios for a table."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from lrcore.cli.output import print_json
from lrcore.cli.reading import add_file_arguments, read_files
from lrcore.evaluation.decisions import Decision
from lrcore.factors.analysis import Analysis, analyse
from lrcore.factors.columns import read_columns
from lrcore.factors.design import Question, build_design
from lrcore.factors.validation import held_out_probabilities
from lrcore.figures.factors import strongest_first
from lrcore.files.excel_writer import xlsx_bytes
from lrcore.files.saving import require_writable, write_atomically
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reports import factors as reports


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_file_arguments(parser, t)
    parser.add_argument("--target", required=True, metavar="COLUMN", help=t("cli_factors.target"))
    parser.add_argument("--positive", required=True, metavar="VALUE", help=t("cli_factors.positive"))
    parser.add_argument(
        "--factors", nargs="+", action="extend", metavar="COLUMN", help=t("cli_factors.factors")
    )
    parser.add_argument(
        "--reference",
        nargs=2,
        action="append",
        default=[],
        metavar=("COLUMN", "LEVEL"),
        help=t("cli_factors.reference"),
    )
    parser.add_argument("--per-sd", action="store_true", help=t("cli_factors.per_sd"))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx", help=t("cli_factors.output"))
    parser.add_argument("--report", type=Path, metavar="OUT.html", help=t("cli_factors.report"))
    parser.add_argument("--json", action="store_true", help=t("cli.json"))


def run(options: argparse.Namespace, t: Translator) -> None:
    _check_outputs(options)
    table = read_files(options)
    question = Question(options.target, options.positive, options.factors, dict(options.reference))
    analysis = analyse(build_design(read_columns(table.frame), question))
    for note in (*map(t.message, (*table.notes, *analysis.warnings)), *reports.omissions(analysis, t)):
        print(note, file=sys.stderr)
    if options.output or options.report:
        _save(table.name, analysis, options, t)
    if options.json:
        print_json(_record(analysis, options.per_sd, t))
    else:
        print("\n".join(_lines(analysis, options.per_sd, t)))


def _check_outputs(options: argparse.Namespace) -> None:
    if options.output and options.output.suffix.lower() != ".xlsx":
        raise InputError("cli_factors.not_xlsx", name=str(options.output))
    taken = list(map(Path, options.files))
    for path in filter(None, (options.output, options.report)):
        require_writable(path, taken)
        taken.append(path)


def _save(name: str, analysis: Analysis, options: argparse.Namespace, t: Translator) -> None:
    held_out, threshold = held_out_probabilities(analysis.design), Decision().threshold
    if options.output:
        write_atomically(options.output, xlsx_bytes(reports.workbook(analysis, held_out, threshold, t)))
    if options.report:
        page = reports.report(name, analysis, options.per_sd, held_out, threshold, t)
        write_atomically(options.report, page.encode())


def _record(analysis: Analysis, per_sd: bool, t: Translator) -> dict[str, object]:
    terms = [
        {
            **asdict(effect.term),
            "odds_ratio": (ratio := effect.odds_ratio(per_sd)).value,
            "low": ratio.low,
            "high": ratio.high,
            "p": effect.p,
            "vif": effect.vif,
        }
        for effect in analysis.effects
    ]
    return {
        "rows": len(analysis.design.y),
        "terms": terms,
        "intercept": analysis.intercept,
        "method": analysis.method,
        "fit": asdict(analysis.goodness),
        "left_out": {name: t.message(reason) for name, reason in analysis.design.left_out.items()},
        "warnings": [t.message(warning) for warning in analysis.warnings],
    }


def _lines(analysis: Analysis, per_sd: bool, t: Translator) -> list[str]:
    table = reports.ratio_table(analysis, per_sd, t)
    with pd.option_context("display.unicode.east_asian_width", True):
        aligned = table.to_string(index=False)
    return [
        reports.row_summary(analysis, t),
        f"\n{aligned}\n",
        *(reports.sentence(effect, analysis, per_sd, t) for effect in strongest_first(analysis)),
        t("factors.caution") + "\n",
        *(f"{name}: {value}  {meaning}" for name, value, meaning in reports.fit_measures(analysis, t)),
        t(f"factors.method_{analysis.method}"),
    ]
