"""The options of `logitlab factors` that serve a paper, and its sections as text."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from lrcore.cli.output import aligned
from lrcore.factors.answer import Results
from lrcore.factors.coding import Number
from lrcore.factors.naming import Label, typed_number
from lrcore.factors.paper.chapter import chapter
from lrcore.factors.question import METHODS, Question
from lrcore.factors.report.contents import Contents
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reports.blocks import Paragraph, Table
from lrcore.tables.profile import Profile

Named = Callable[[str], str]


def add_arguments(add: Callable[..., None]) -> None:
    repeated = {"action": "append", "default": []}
    add("--round-steps", action="store_true")
    add("--step", nargs=2, metavar=("COLUMN", "STEP"), **repeated)
    add("--cuts", nargs="+", metavar=("COLUMN", "CUT"), **repeated)
    add("--label", nargs=2, metavar=("COLUMN", "LABEL"), **repeated)
    add("--value-label", nargs=3, metavar=("COLUMN", "VALUE", "LABEL"), **repeated)
    add("--select", choices=METHODS, default="none")
    add("--select-p", type=float, default=Question.selection_p, metavar="P")
    add("--paper", action="store_true")
    add("--resamples", type=int, metavar="N")
    add("--validate", type=Path, metavar="FILE")


def with_options(question: Question, options: argparse.Namespace, named: Named) -> Question:
    cuts = {named(name): [typed_number(each, name) for each in points] for name, *points in options.cuts}
    if bare := [name for name, points in cuts.items() if not points]:
        raise InputError("paper.no_cuts", column=bare[0])
    grouped = list(dict.fromkeys([*question.grouped, *cuts]))
    codes = {named(name) for name, *_ in options.value_label} - {question.target, *grouped}
    return replace(
        question,
        grouped=grouped,
        cuts=cuts,
        references={**dict.fromkeys(sorted(codes), ()), **question.references},
        selection=options.select,
        selection_p=options.select_p,
    )


def read_labels(
    options: argparse.Namespace, answer: Results, named: Named, columns: Profile
) -> dict[str, Label]:
    design = answer.candidates.design
    used = {
        each.name: each for each in (design.outcome.column, *(factor.column for factor in design.factors))
    }
    known, labels = {**dict.fromkeys(columns), **used}, defaultdict[str, Label](Label)
    for name, *_ in (*options.label, *options.value_label):
        if named(name) not in known:
            raise InputError("corpus.no_such_column", column=name, columns=list(known))
    for name, text in options.label:
        labels[named(name)] = replace(labels[named(name)], name=text.strip())
    for name, value, text in options.value_label:
        if column := known[named(name)]:
            labels[column.name].levels[column.levels[column.code_of(value)]] = text.strip()
    for name, text in options.step:
        if not isinstance(design.factor(named(name)), Number):
            raise InputError("paper.step_of_category", column=name)
        labels[named(name)] = replace(labels[named(name)], step=typed_number(text, name))
    return dict(labels)


def lines(contents: Contents, t: Translator, *names: str) -> Iterator[str]:
    for section in chapter(contents, t, *names):
        yield f"\n{section.title}"
        for block in section.blocks:
            if isinstance(block, Paragraph):
                yield block.text
            elif isinstance(block, Table):
                yield f"{aligned(pd.DataFrame(block.rows, columns=block.headings))}{block.note}\n"
