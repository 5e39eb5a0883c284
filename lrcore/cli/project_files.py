"""The commands of `logitlab project` that look after stored projects and their files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lrcore.cli.output import print_json
from lrcore.i18n import Translator
from lrcore.messages import InputError, Message
from lrcore.projects import listing
from lrcore.projects.migration import migrate
from lrcore.reports.overwriting import is_project, require_output
from lrcore.reviews.project import batches, opening
from lrcore.reviews.project.records import Batch
from lrcore.saving import write_atomically
from lrcore.store import documents
from lrcore.tables.table import Source

Options = argparse.Namespace


def list_(options: Options, t: Translator) -> None:
    for problem in migrate():
        print(t.message(problem), file=sys.stderr)
    listed = [
        {
            "name": entry.project.name,
            "changed": entry.changed.isoformat(" ", "minutes"),
            "kind": entry.kind,
            "files": entry.files,
            "model": entry.model and t.message(entry.model),
            "problem": entry.problem and t.message(entry.problem),
        }
        for entry in listing.entries()
    ]
    if options.json:
        print_json(listed)
    elif not listed:
        print(t("cli_project.none"), file=sys.stderr)
    else:
        for each in listed:
            about = each["problem"] or each["model"] or t("nav.factors")
            print(each["name"], each["changed"], about, sep="\t")


def remove(options: Options, t: Translator) -> None:
    project, name = opening.named(options.name), Path(options.file).name
    before = project.state()
    batches.remove(project, _batch_meant(before.exports.batches, name, options.number).number)
    print(t("cli_project.removed", name=name))
    if absent := len(before.answers) - len(project.state().answers):
        print(t("cli_project.answers_kept", count=absent))


def _batch_meant(held: Sequence[Batch], name: str, number: int | None) -> Batch:
    named = [each for each in held if each.name == name]
    if not named:
        raise InputError(
            "cli_project.no_such_file", name=name, files=[*dict.fromkeys(each.name for each in held)]
        )
    meant = [each for each in named if number in (None, each.number)]
    if len(meant) != 1:
        files = [
            Message(
                "cli_project.batch",
                number=each.number,
                added=f"{each.added.astimezone():%Y-%m-%d %H:%M}",
                rows=each.rows,
            )
            for each in named
        ]
        raise InputError("cli_project.which_batch", name=name, files=files)
    return meant[0]


def rename(options: Options, t: Translator) -> None:
    documents.rename(listing.named(options.name), options.new_name)


def save(options: Options, t: Translator) -> None:
    require_output(options.output, is_project, options.overwrite)
    write_atomically(options.output, listing.file_bytes(listing.named(options.name)))
    print(t("cli_project.saved", name=options.output))


def open_(options: Options, t: Translator) -> None:
    project = listing.open_file(Source(options.file.name, options.file.read_bytes()), options.name)
    print(t("cli_project.opened", name=project.name))


def delete(options: Options, t: Translator) -> None:
    project = listing.named(options.name)
    if not options.yes:
        raise InputError("cli_project.needs_yes", name=project.name)
    documents.delete(project)
    print(t("cli_project.deleted", name=options.name))
