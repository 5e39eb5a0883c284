"""`logitlab score`: every row of a file, in order, with the model's columns added, and what they say."""

import argparse
import sys
from pathlib import Path

from lrcore.cli.output import add_overwrite_option, print_json, progress_lines
from lrcore.cli.reading import add_reading_arguments, read_dataset
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reports.overwriting import is_table_with, require_output
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.conclusions import conclusions
from lrcore.reviews.findings.periods import UNITS
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.scoring import score
from lrcore.reviews.report.handout import is_report, report_bytes
from lrcore.reviews.report.summary import findings_json
from lrcore.reviews.report.workbook import require_table_suffix, write_scored
from lrcore.saving import write_atomically
from lrcore.sentiment.model import Model
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.storage import load_model
from lrcore.threads import meanwhile


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_reading_arguments(parser, t, labels=True)
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="OUT", help=t("cli_score.output"))
    add("--model", type=Path, metavar="MODEL", help=t("cli_score.model"))
    add("--no-reasons", action="store_true", help=t("cli_score.no_reasons"))
    add("--report", type=Path, metavar="FILE", help=t("cli_score.report"))
    add("--json", action="store_true", help=t("cli_score.json"))
    add("--period", choices=UNITS, help=t("cli_score.period"))
    add("--count", metavar="CLASS", help=t("cli_score.count"))
    add_overwrite_option(parser, t)


def run(options: argparse.Namespace, t: Translator) -> None:
    _require_outputs(options)
    # After each short NumPy call, a thread would wait up to 5 ms for the interpreter.
    sys.setswitchinterval(0.001)
    progress = progress_lines(t)
    saved = load_model(options.model) if options.model else None
    dataset = read_dataset(options, t)
    model = saved or starter_model(progress)
    counting, selection = class_named(options.count, model, t), Selection(unit=options.period)
    scored = score(
        dataset, model, progress, subjects=not options.no_reasons or options.report or options.json
    )
    analysis = Analysis(scored, counting=counting)
    # Neither job keeps two cores busy by itself.
    wants_reasons = options.output and not options.no_reasons
    with meanwhile(lambda: scored.reasons(progress) if wants_reasons else None) as explaining:
        findings, reasons = find(analysis, selection), explaining.result()
    for note in findings.notes:
        print(t.message(note), file=sys.stderr)

    lines = []
    if options.output:
        write_scored(analysis, reasons, options.output, t, progress, selection)
        judged = int(scored.is_judged.sum())
        lines.append(t("cli_score.written", rows=len(dataset.texts), judged=judged, name=options.output))
    if options.report:
        write_atomically(options.report, report_bytes(findings, options.report, t))
        lines.append(t("cli_score.reported", name=options.report))
    if options.json:
        print_json(findings_json(findings, t))
    else:
        print(*lines, *conclusions(findings, t), sep="\n")


def class_named(name: str | None, model: Model, t: Translator) -> str | None:
    """The model's class that the user means, by its own name or its translated one."""
    if name is None:
        return None
    names = {each.casefold(): own for own in model.classes for each in (own, t.class_name(own))}
    if name.casefold() not in names:
        raise InputError("cli_score.no_such_class", name=name, classes=list(map(t.class_name, model.classes)))
    return names[name.casefold()]


def _require_outputs(options: argparse.Namespace) -> None:
    if not (options.output or options.report or options.json):
        raise InputError("cli_score.no_output")
    if options.output:
        require_table_suffix(options.output)
    taken = [Path(path) for path in (*options.files, options.model) if path]
    for path, is_ours in (
        (options.output, is_table_with("scoring.pivot_value")),
        (options.report, is_report),
    ):
        if path:
            require_output(path, is_ours, options.overwrite, taken)
            taken.append(path)
