"""`logitlab project`: the same projects as on the pages."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lrcore.cli import project_files
from lrcore.cli.output import add_overwrite_option, print_json, progress_lines
from lrcore.cli.reading import add_reading_arguments, read_choices, read_options
from lrcore.cli.score import class_named
from lrcore.cli.train import add_settings_arguments, read_settings, training_json, training_lines
from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError
from lrcore.reports.overwriting import is_table_with, require_output
from lrcore.reviews.corpus.latest import Tally
from lrcore.reviews.findings.analysis import Selection
from lrcore.reviews.findings.conclusions import conclusions
from lrcore.reviews.findings.periods import UNITS
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import answers, batches, faults, models, opening, results
from lrcore.reviews.project.comparing import compare_projects
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import model_name
from lrcore.reviews.report.handout import is_report, report_bytes
from lrcore.reviews.report.summary import findings_json
from lrcore.reviews.report.versus import require_versus_output, versus_json, versus_sentences, write_versus
from lrcore.reviews.report.workbook import require_table_suffix, write_scored
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.saving import replacing, write_atomically
from lrcore.sentiment.settings import Settings
from lrcore.store import documents
from lrcore.tables.names import plain_name
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import Source
from lrcore.tables.write.csv_writer import write_csv
from lrcore.tables.write.excel_writer import write_xlsx

Options = argparse.Namespace


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        work: Callable[[Options, Translator], None], output: str = "", json: bool = False
    ) -> argparse.ArgumentParser:
        name = work.__name__.strip("_")
        about = t(f"cli_project.{name}")
        each = commands.add_parser(name.replace("_", "-"), help=about, description=about)
        each.set_defaults(work=work)
        each.add_argument("--lang", choices=LANGUAGES, help=t("cli.lang"))
        if work is not project_files.list_:
            each.add_argument("name", metavar="NAME", help=t("cli_project.name"))
        if output:
            each.add_argument("-o", "--output", type=Path, required=not json, metavar=output)
            add_overwrite_option(each, t)
        if json:
            each.add_argument("--json", action="store_true", help=t("cli.json"))
        return each

    add_reading_arguments(command(_add, json=True), t, labels=True)
    add_settings_arguments(command(_train, json=True), t)
    export = command(_export, "OUT")
    export.add_argument("--no-reasons", action="store_true", help=t("cli_score.no_reasons"))
    report = command(_report, json=True)
    report.add_argument("-o", "--output", "--report", type=Path, metavar="OUT", help=t("cli_score.report"))
    add_overwrite_option(report, t)
    report.add_argument("--period", choices=UNITS, help=t("cli_score.period"))
    report.add_argument("--count", metavar="CLASS", help=t("cli_score.count"))
    for each in (export, report):
        each.add_argument("--count-copies", action="store_true", help=t("cli_score.count_copies"))
    compare = command(_compare, "OUT.xlsx", json=True)
    compare.add_argument("other", metavar="OTHER", help=t("cli_project.other"))
    command(_ask, "OUT").add_argument("-n", type=count, default=50, help=t("cli_project.how_many"))
    command(_answer).add_argument("file", metavar="FILE")
    adding, dropping, excluding = command(_add_fault), command(_remove_fault), command(_not_this)
    for each in (adding, dropping, excluding):
        each.add_argument("fault", metavar="FAULT", help=t("cli_project.fault"))
    adding.add_argument("words", metavar="WORD", nargs="+", help=t("cli_project.fault_words"))
    adding.add_argument("--subject", default=OTHER, help=t("cli_project.fault_subject"))
    adding.add_argument("--complaints-only", action="store_true", help=t("cli_project.complaints_only"))
    excluding.add_argument("words", metavar="WORDS", help=t("cli_project.clause_words"))
    excluding.add_argument("--undo", action="store_true", help=t("cli_project.undo"))
    command(project_files.list_, json=True)
    remove = command(project_files.remove)
    remove.add_argument("file", metavar="FILE", help=t("cli_project.which_file"))
    remove.add_argument("--number", type=int, metavar="N", help=t("cli_project.number"))
    command(project_files.rename).add_argument("new_name", metavar="NEW")
    command(project_files.save, f"OUT{documents.SUFFIX}")
    command(project_files.open_).add_argument("file", type=Path, metavar="FILE")
    command(project_files.delete).add_argument("--yes", action="store_true", help=t("cli_project.yes"))


def run(options: Options, t: Translator) -> None:
    options.work(options, t)


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _add(options: Options, t: Translator) -> None:
    uploads = batches.read_uploads([Source.from_path(path) for path in options.files], read_options(options))
    _, added = opening.add_or_start(options.name, uploads, read_choices(options), progress_lines(t))
    for batch in added:
        for note in batch.notes:
            print(t.message(note.message), file=sys.stderr)
    total = sum((batch.tally for batch in added), Tally())
    for warning in total.warnings:
        print(t.message(warning), file=sys.stderr)
    if options.json:
        counts = {"rows": total.rows, "new": total.new, "already_here": total.known, "repeats": total.repeats}
        print_json(counts | {"changed": total.changed, "updated": total.changed})
    else:
        print("\n".join(t("project.in_file", name=b.name, problem=t.message(b.account)) for b in added))


def _train(options: Options, t: Translator) -> None:
    project, settings = opening.named(options.name), read_settings(options)
    training = models.train(project, None if settings == Settings() else settings, progress_lines(t))
    stored = project.state().model
    if options.json:
        print_json((training_json(training) if training else {}) | {"answers": stored and stored.answers})
    else:
        lines = training_lines(training, t) if training else []
        print(*lines, t("cli_project.in_use", name=t.message(model_name(stored))), sep="\n")


def _export(options: Options, t: Translator) -> None:
    require_table_suffix(options.output)
    require_output(options.output, is_table_with("scoring.pivot_value"), options.overwrite)
    progress = progress_lines(t)
    analysis = results.analysis(opening.named(options.name), progress, options.count_copies)
    scored = analysis.scored
    write_scored(
        analysis, None if options.no_reasons else scored.reasons(progress), options.output, t, progress
    )
    rows, judged = len(scored.is_judged), int(scored.is_judged.sum())
    print(t("cli_score.written", rows=rows, judged=judged, name=options.output))


def _report(options: Options, t: Translator) -> None:
    if options.output:
        require_output(options.output, is_report, options.overwrite)
    analysis = results.analysis(opening.named(options.name), progress_lines(t), options.count_copies)
    if options.count:
        analysis = replace(analysis, counting=class_named(options.count, analysis.scored.model, t))
    findings, lines = find(analysis, Selection(unit=options.period)), []
    for note in findings.notes:
        print(t.message(note), file=sys.stderr)
    if options.output:
        write_atomically(options.output, report_bytes(findings, options.output, t))
        lines.append(t("cli_score.reported", name=options.output))
    if options.json:
        print_json(findings_json(findings, t))
    else:
        print(*lines, *conclusions(findings, t), sep="\n")


def _compare(options: Options, t: Translator) -> None:
    if options.output:
        require_versus_output(options.output, options.overwrite)
    versus = compare_projects(opening.named(options.name), opening.named(options.other), progress_lines(t))
    if options.output:
        write_versus(versus, options.output, t)
    if options.json:
        print_json(versus_json(versus, t))
    else:
        written = [t("versus.written", name=options.output)] if options.output else []
        print(*written, *versus_sentences(versus, t), sep="\n")


def _ask(options: Options, t: Translator) -> None:
    require_table_suffix(options.output)
    project = opening.named(options.name)
    require_output(options.output, partial(_is_spent, project), options.overwrite)
    table = answers.ask(project, results.analysis(project, progress_lines(t)).scored, options.n)
    with replacing(options.output) as file:
        if options.output.suffix.lower() == ".csv":
            write_csv(table, file)
        else:
            write_xlsx({t("scoring.sheet"): table}, file)
    print(t("cli_project.asked", count=len(table), name=options.output))


def _is_spent(project: Project, path: Path) -> bool:
    """Whether the file is a table from `ask` that holds nothing but what the project has."""
    state = project.state()
    try:
        table = read_table([Source.from_path(path)])
        labels = answers.read_answers(table, results.dataset(project, state.exports))
    except InputError as error:
        if error.code != "project.no_answers":
            return False
        labels = {}
    if labels.items() - {(each.id, each.label) for each in state.answers}:
        raise InputError("overwriting.unsaved", name=str(path))
    has_one_sheet = len(table.layout.all_sheets) < 2
    return has_one_sheet and set(map(plain_name, table.frame.columns)) <= {
        "id",
        "text",
        "follow up",
        "answer",
    }


def _answer(options: Options, t: Translator) -> None:
    project = opening.named(options.name)
    dataset = results.dataset(project, project.state().exports)
    labels = answers.read_answers(read_table([Source.from_path(options.file)]), dataset)
    answers.answer(project, labels)
    findings = find(results.analysis(project, progress_lines(t)))
    print(t("cli_project.answered", count=len(labels)), *conclusions(findings, t), sep="\n")


def _add_fault(options: Options, t: Translator) -> None:
    given = (options.fault, options.words, options.subject, options.complaints_only)
    count = faults.add_fault(opening.named(options.name), *given, progress_lines(t))
    print(t("cli_project.fault_added", name=options.fault, count=count))


def _remove_fault(options: Options, t: Translator) -> None:
    faults.remove_fault(opening.named(options.name), options.fault)
    print(t("cli_project.removed", name=options.fault))


def _not_this(options: Options, t: Translator) -> None:
    given = (opening.named(options.name), options.fault, options.words)
    count = faults.include(*given) if options.undo else faults.exclude(*given, progress_lines(t))
    print(t(f"cli_project.{'included' if options.undo else 'excluded'}", name=options.fault, count=count))
