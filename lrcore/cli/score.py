"""`logitlab score`: every row of a file, in order, with the model's columns added."""

import argparse
from pathlib import Path

from lrcore.cli.output import progress_lines
from lrcore.cli.reading import add_reading_arguments, read_dataset
from lrcore.files.csv_writer import write_csv
from lrcore.files.excel_writer import write_xlsx
from lrcore.files.saving import replacing, require_writable, write_atomically
from lrcore.i18n import Translator
from lrcore.insights.scoring import Scored, score
from lrcore.insights.summary import summarise
from lrcore.messages import InputError
from lrcore.reports.scored_table import scored_table
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.storage import load_model


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_reading_arguments(parser, t, labels=False)
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help=t("cli_score.output"))
    add("--model", type=Path, metavar="MODEL", help=t("cli_score.model"))
    add("--no-reasons", action="store_true", help=t("cli_score.no_reasons"))
    add("--report", type=Path, metavar="FILE", help=t("cli_score.report"))


def run(options: argparse.Namespace, t: Translator) -> None:
    kind = options.output.suffix.lower()
    if kind not in (".csv", ".xlsx"):
        raise InputError("cli_score.bad_suffix", name=str(options.output))
    inputs = [Path(path) for path in (*options.files, options.model) if path]
    require_writable(options.output, inputs)
    if options.report:
        require_writable(options.report, [*inputs, options.output])

    progress = progress_lines(t)
    saved = load_model(options.model) if options.model else None
    if options.report:
        options.label = None  # guessed, since the report sets the file's ratings beside the verdicts
    dataset = read_dataset(options, t)
    if options.by and options.by not in (columns := list(dataset.table.frame.columns)):
        raise InputError("corpus.no_such_column", column=options.by, columns=columns[:50])
    scored = score(dataset, saved or starter_model(progress), progress)
    table = scored_table(scored, None if options.no_reasons else scored.reasons(progress), t)
    with replacing(options.output) as file:
        if kind == ".xlsx":
            write_xlsx({t("scoring.sheet"): table}, file, progress)
        else:
            write_csv(table, file)
    print(t("cli_score.written", rows=len(table), judged=scored.judged_rows, name=options.output))
    if options.report:
        _write_report(scored, options, t)


def _write_report(scored: Scored, options: argparse.Namespace, t: Translator) -> None:
    # Plotly is imported only when there is something to draw.
    from lrcore.reports.reviews import review_report

    summary = summarise(scored, options.by or scored.likeliest_group, next(iter(scored.date_columns), None))
    write_atomically(options.report, review_report(summary, t).encode())
    print(t("cli_score.reported", name=options.report))
