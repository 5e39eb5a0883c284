"""`logitlab factors`: odds ratios for a table."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from lrcore.cli import paper
from lrcore.cli.output import add_overwrite_option, aligned, print_json, progress_lines
from lrcore.cli.reading import add_file_arguments, add_value_arguments, read_files, read_overrules
from lrcore.factors.advice import Remedy
from lrcore.factors.answer import answer_to
from lrcore.factors.interaction import interaction
from lrcore.factors.naming import Label, labelled
from lrcore.factors.paper.validation import is_quick, second_table, validate
from lrcore.factors.question import Kind, Question
from lrcore.factors.report import sentences, tables
from lrcore.factors.report.contents import Contents
from lrcore.factors.report.documents import report, word
from lrcore.factors.report.record import record
from lrcore.factors.report.workbook import workbook
from lrcore.factors.scales import MOST_LEVELS, proposed_kind
from lrcore.factors.scoring import ScoredTable, score_table
from lrcore.i18n import Translator
from lrcore.messages import InputError, no_progress
from lrcore.reports.overwriting import is_page, is_table_with, is_untouched, require_output
from lrcore.saving import replacing, write_atomically
from lrcore.tables.infer.spellings import matching
from lrcore.tables.profile import Profile
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source, Table
from lrcore.tables.write.csv_writer import write_csv
from lrcore.tables.write.excel_writer import write_xlsx

_RANKED_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    def add(*names: str, **arguments: Any) -> None:
        parser.add_argument(*names, help=t(f"cli_factors.{names[-1][2:].replace('-', '_')}"), **arguments)

    add_file_arguments(parser, t)
    add_value_arguments(parser, t)
    add("--target", required=True, metavar="COLUMN")
    add("--positive", action="append", default=[], metavar="VALUE")
    add("--outcome", choices=("ordered", "unordered"))
    add("--levels", nargs="+", action="extend", default=[], metavar="LEVEL")
    add("--factors", nargs="+", action="extend", metavar="COLUMN")
    add("--reference", nargs=2, action="append", default=[], metavar=("COLUMN", "LEVEL"))
    add("--groups", nargs="+", action="extend", default=[], metavar="COLUMN")
    add("--keep-gaps", nargs="+", action="extend", default=[], metavar="COLUMN")
    add("--weights", metavar="COLUMN")
    add("--interaction", nargs=2, metavar="COLUMN")
    add("--per-sd", action="store_true")
    paper.add_arguments(add)
    add("--score", type=Path, metavar="FILE")
    add("--ranked", type=Path, metavar="OUT.xlsx")
    add("-o", "--output", type=Path, metavar="OUT.xlsx")
    add("--report", type=Path, metavar="OUT.docx")
    parser.add_argument("--json", action="store_true", help=t("cli.json"))
    add_overwrite_option(parser, t)


def run(options: argparse.Namespace, t: Translator) -> None:
    _check_outputs(options)
    table = read_files(options)
    named = partial(matching, names=table.frame.columns)
    overrules = {named(name): overrule for name, overrule in read_overrules(options).items()}
    columns = Profile(table, overrules)
    question = paper.with_options(_question(options, named, columns), options, named)
    contents = _contents(table, columns, question, options, t)
    for note in _notes(contents, question, t):
        print(note, file=sys.stderr)
    _save(contents, options, t)
    if options.json:
        print_json(record(contents, t))
    elif options.paper:
        print("\n".join(paper.lines(contents, t)))
    else:
        print("\n".join(_lines(contents, t)))


def _contents(
    table: Table, columns: Profile, question: Question, options: argparse.Namespace, t: Translator
) -> Contents:
    named = partial(matching, names=table.frame.columns)
    original = answer_to(question, columns)
    labels = paper.read_labels(options, original, named, columns)
    answer = labelled(original, labels, options.round_steps)
    contents = Contents(table, answer, options.per_sd)
    if options.interaction:
        first, other = (labels.get(name, Label()).name or name for name in map(named, options.interaction))
        for name in (first, other):
            if answer.selection and name in answer.selection.dropped:
                raise InputError("paper.dropped_interaction", factor=name)
        contents = replace(contents, interaction=interaction(answer.design, first, other))

    def scored(path: Path | None) -> ScoredTable:
        second = read_table([Source.from_path(path)], ReadOptions()) if path else table
        return score_table(original.analysis, second, columns.overrules)

    if options.score or options.ranked:
        contents = replace(contents, scored=scored(options.score))
    if options.validate:
        contents = replace(contents, second=second_table(original.design, scored(options.validate)))
    elif options.score and contents.scored:
        with suppress(InputError):  # A table to rank seldom has outcomes.
            contents = replace(contents, second=second_table(original.design, contents.scored))
    if options.paper or options.output or options.report or options.resamples is not None or contents.second:
        progress = no_progress if is_quick(answer) and not options.resamples else progress_lines(t)
        contents = replace(contents, validation=validate(answer, options.resamples, progress))
    return contents


def _question(options: argparse.Namespace, named: Callable[[str], str], columns: Profile) -> Question:
    references: dict[str, list[str]] = {}
    for name, level in options.reference:
        references.setdefault(named(name), []).append(level)
    return Question(
        named(options.target),
        options.positive,
        options.factors and list(map(named, options.factors)),
        references,
        list(map(named, options.groups)),
        list(map(named, options.keep_gaps)),
        options.weights and named(options.weights),
        _kind(options, columns, named(options.target)),
        options.levels,
    )


def _kind(options: argparse.Namespace, columns: Profile, target: str) -> Kind:
    if options.positive and (options.outcome or options.levels):
        raise InputError("cli_factors.two_questions")
    if options.positive or options.outcome or target not in columns:
        return options.outcome or "binary"
    column = columns[target]
    column.categories()  # refuses a column of measurements
    if (kind := proposed_kind(column)) == "binary":
        raise InputError("cli_factors.no_positive", column=target, values=column.levels[:MOST_LEVELS])
    return kind


def _check_outputs(options: argparse.Namespace) -> None:
    if options.output and options.output.suffix.lower() != ".xlsx":
        raise InputError("cli_factors.not_xlsx", name=str(options.output))
    if options.ranked and options.ranked.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError("cli_factors.not_a_table", name=str(options.ranked))
    taken = [*map(Path, options.files), *filter(None, [options.score, options.validate])]
    is_table = is_table_with("factor_predict.rank")
    is_report = is_untouched if _is_word(options.report) else is_page
    for path, is_ours in (
        (options.output, is_table),
        (options.report, is_report),
        (options.ranked, is_table),
    ):
        if path:
            require_output(path, is_ours, options.overwrite, taken)
            taken.append(path)


def _is_word(path: Path | None) -> bool:
    if path and path.suffix.lower() in (".doc", ".wps", ".pdf"):
        raise InputError("cli_factors.not_a_report", name=str(path))
    return bool(path and path.suffix.lower() == ".docx")


def _save(contents: Contents, options: argparse.Namespace, t: Translator) -> None:
    if options.output:
        with replacing(options.output) as file:
            write_xlsx(workbook(contents, t), file)
    if options.report:
        content = word(contents, t) if _is_word(options.report) else report(contents, t).encode()
        write_atomically(options.report, content)
    if options.ranked and contents.scored:
        ranked = tables.ranked_table(contents.scored, contents.answer.design, t)
        with replacing(options.ranked) as file:
            if options.ranked.suffix.lower() == ".csv":
                write_csv(ranked, file)
            else:
                write_xlsx({t("factors.sheet_ranked"): ranked}, file)


def _notes(contents: Contents, question: Question, t: Translator) -> Iterator[str]:
    answer = contents.answer
    for advice in (*answer.decisions, *answer.warnings):
        yield sentences.say(advice.message, t)
        if advice.remedy:
            label, words = sentences.remedy_label(advice.remedy, t), _options_for(advice.remedy, question)
            is_instead = question.positive and advice.remedy.question.kind != "binary"
            yield f"  {t('cli_factors.instead', remedy=label) if is_instead else label}: {words}"
        elif advice.message.code == "factor_advice.started_with":
            yield "  --factors COLUMN…"
    yield from contents.notes(t)
    if answer.reading_notes or any(
        why.code == "factor_advice.spoilt" for why in answer.design.left_out.values()
    ):
        yield t("values.how_to_overrule")


def _options_for(remedy: Remedy, asked: Question) -> str:
    """What to write on the command line to take the remedy."""
    wanted, words = remedy.question, []
    lists = {"--factors": "factors", "--groups": "grouped", "--keep-gaps": "keep_gaps"}
    for option, name in lists.items():
        if getattr(wanted, name) != getattr(asked, name):
            words += [option, *getattr(wanted, name)]
    for name in remedy.columns if remedy.kind == "join" else ():
        words += [word for level in wanted.references[name] for word in ("--reference", name, level)]
    if wanted.kind != asked.kind:
        words += ["--outcome", wanted.kind, "--levels", *wanted.levels]
    if wanted.weights != asked.weights:
        words += ["--weights", str(wanted.weights)]
    # Double quotes, which every system's shell understands.
    return " ".join(word if re.fullmatch(r"[\w.-]+", word) else f'"{word}"' for word in words)


def _lines(contents: Contents, t: Translator) -> Iterator[str]:
    answer, analysis, per_sd = contents.answer, contents.answer.analysis, contents.per_sd
    yield sentences.row_summary(answer.design, t)
    yield sentences.outcome_summary(answer.design, t)
    yield from paper.lines(contents, t, "selection")
    yield aligned(tables.ratio_table(analysis, per_sd, t))
    yield from sentences.findings(answer, per_sd, t, contents.interaction)
    yield t("factors.caution")
    if answer.design.outcome.kind != "binary":
        yield "\n" + t("factor_outcomes.sheet_levels") + aligned(tables.level_table(analysis, per_sd, t))
    yield aligned(tables.paper_table(answer, per_sd, t))
    yield tables.paper_note(answer, t, contents.interaction) + "\n"
    yield from (f"{name}: {value}  {meaning}" for name, value, meaning in sentences.fit_measures(analysis, t))
    yield from sentences.fit_verdicts(answer, t)
    if found := contents.interaction:
        yield "\n" + sentences.interaction_verdict(found, t)
        yield aligned(tables.interaction_table(found, analysis, per_sd, t))
    yield from paper.lines(contents, t, "validation")
    if contents.scored:
        yield "\n" + tables.likeliest_caption(contents.scored, _RANKED_SHOWN, t)
        yield aligned(tables.likeliest(contents.scored, answer.design, t, _RANKED_SHOWN))
