"""Train, score, explain and keep projects from a notebook, over the same code as the pages."""

import locale
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lrcore.i18n import Translator, language_of
from lrcore.messages import InputError
from lrcore.projects import listing
from lrcore.reports.overwriting import is_model, require_output
from lrcore.reviews.corpus.dataset import NO_COLUMN, Choices, prepare
from lrcore.reviews.findings import scoring
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import answers, batches, faults, models, opening, results
from lrcore.reviews.project.columns import ROLES
from lrcore.reviews.project.comparing import compare_projects
from lrcore.reviews.report.handout import is_report, report_bytes
from lrcore.reviews.report.scored_table import scored_table
from lrcore.reviews.report.summary import findings_json
from lrcore.reviews.report.versus import require_versus_output, versus_json, write_versus
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.saving import write_atomically
from lrcore.sentiment import storage, training
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.model import Model
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import judge, starter_model
from lrcore.store import documents
from lrcore.tables.names import unused_name
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import Source, Table

__all__ = ["Project", "explain", "load_model", "projects", "save_model", "score", "starter_model", "train"]
Data = str | Path | pd.DataFrame


@contextmanager
def _refusals_spelled_out() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.add_note(Translator(language_of(locale.getlocale()[0])).message(error))
        raise


load_model = _refusals_spelled_out()(storage.load_model)


@_refusals_spelled_out()
def save_model(model: Model, path: str | Path, overwrite: bool = False) -> None:
    require_output(Path(path), is_model, overwrite)
    storage.save_model(model, path)


@_refusals_spelled_out()
def train(
    data: Data,
    text: str | int | None = None,
    label: str | int | None = None,
    positive: object = None,
    **settings: Any,
) -> Model:
    """From a file or a frame. Columns are guessed unless named; `settings` are the fields of `Settings`."""
    table = _read(data)
    if table.frame.empty:
        raise InputError("files.no_rows", name=table.name)
    reviews = prepare(table, _choices(positive, text=text, label=label), judge).reviews
    if reviews is None:
        raise InputError("training.no_ratings")
    return training.train(reviews, Settings(**settings)).model


@_refusals_spelled_out()
def score(model: Model, texts: str | Iterable[str] | pd.DataFrame, lang: str = "en") -> pd.DataFrame:
    """A row for each text, with the columns that `logitlab score` adds. Pandas objects keep their index."""
    if isinstance(texts, pd.DataFrame):
        given, choices = texts, Choices()
    else:
        column = texts if isinstance(texts, pd.Series | str) else [*texts]
        given, choices = pd.Series(column).to_frame("text"), Choices("text", NO_COLUMN, NO_COLUMN)
    if given.empty:
        return score(model, "", lang).head(0)
    scored = scoring.score(prepare(_table(given), choices, judge), model)
    return scored_table(Analysis(scored), scored.reasons(), Translator(lang)).set_axis(given.index)


def projects() -> list[str]:
    """The names of the review projects, the latest changed first."""
    return [entry.project.name for entry in listing.entries() if entry.kind != "factors"]


@dataclass(frozen=True)
class Project:
    """The project of this name, as on the pages and the command line. The first `add` starts it."""

    name: str
    lang: str = "en"

    @_refusals_spelled_out()
    def add(self, data: Data, *more: Data, **choices: Any) -> list[str]:
        """Files or frames. `choices` name columns: `text`, `follow_up`, `label`, `date` and `group`."""
        sources = [
            Source("DataFrame.parquet", _table(each).frame.to_parquet())
            if isinstance(each, pd.DataFrame)
            else Source.from_path(each)
            for each in (data, *more)
        ]
        _, added = opening.add_or_start(self.name, batches.read_uploads(sources), _choices(**choices))
        t = Translator(self.lang)
        return [" ".join(map(t.message, (batch.account, *batch.tally.warnings))) for batch in added]

    @_refusals_spelled_out()
    def train(self, **settings: Any) -> Model:
        models.train(opening.named(self.name), Settings(**settings) if settings else None)
        return self.model()

    @_refusals_spelled_out()
    def model(self) -> Model:
        project = opening.named(self.name)
        return results.model(project, project.state().model)

    @_refusals_spelled_out()
    def export(self) -> pd.DataFrame:
        analysis = results.analysis(opening.named(self.name))
        return scored_table(analysis, analysis.scored.reasons(), Translator(self.lang))

    @_refusals_spelled_out()
    def report(
        self, path: str | Path | None = None, count_copies: bool = False, overwrite: bool = False
    ) -> dict[str, Any]:
        """The findings as `project report --json` prints them. A path, .html or .pptx, gets the report."""
        if path:
            require_output(Path(path), is_report, overwrite)
        analysis = results.analysis(opening.named(self.name), count_copies=count_copies)
        findings, t = find(analysis), Translator(self.lang)
        if path:
            write_atomically(Path(path), report_bytes(findings, Path(path), t))
        return findings_json(findings, t)

    @_refusals_spelled_out()
    def compare(
        self, other: "Project | str", path: str | Path | None = None, overwrite: bool = False
    ) -> dict[str, Any]:
        """As `project compare --json` prints it. With a path, the workbook is written too."""
        if path:
            require_versus_output(Path(path), overwrite)
        theirs = opening.named(other if isinstance(other, str) else other.name)
        versus, t = compare_projects(opening.named(self.name), theirs), Translator(self.lang)
        if path:
            write_versus(versus, Path(path), t)
        return versus_json(versus, t)

    @_refusals_spelled_out()
    def ask(self, count: int = 50) -> pd.DataFrame:
        project = opening.named(self.name)
        return answers.ask(project, results.analysis(project).scored, count)

    @_refusals_spelled_out()
    def answer(self, table: Data) -> None:
        """The table from `ask`, with its `answer` column filled."""
        project = opening.named(self.name)
        dataset = results.dataset(project, project.state().exports)
        answers.answer(project, answers.read_answers(_read(table), dataset))

    @_refusals_spelled_out()
    def add_fault(
        self, name: str, words: str | Iterable[str], subject: str = OTHER, complaints_only: bool = False
    ) -> int:
        """Returns how many reviews state it."""
        return faults.add_fault(opening.named(self.name), name, words, subject, complaints_only)

    @_refusals_spelled_out()
    def remove_fault(self, name: str) -> None:
        faults.remove_fault(opening.named(self.name), name)

    @_refusals_spelled_out()
    def not_this(self, name: str, words: str, undo: bool = False) -> int:
        """Takes the clauses that hold `words` out of a fault or a subject. Returns how many."""
        return (faults.include if undo else faults.exclude)(opening.named(self.name), name, words)

    @_refusals_spelled_out()
    def delete(self) -> None:
        documents.delete(listing.named(self.name))


def _choices(positive: object = None, **others: Any) -> Choices:
    """A frame's columns and ratings may be numbers, which a table holds as text."""
    praise = None if positive is None else [str(value) for value in np.ravel(np.array(positive, object))]
    others |= {role: str(others[role]) for role in ROLES if others.get(role) is not None}
    return Choices(positive=praise, **others)


def _read(data: Data) -> Table:
    return _table(data) if isinstance(data, pd.DataFrame) else read_table([Source.from_path(data)])


def _table(frame: pd.DataFrame) -> Table:
    names: list[str] = []
    for name in frame.columns:
        names.append(unused_name(str(name), names))
    named = frame.set_axis(names, axis="columns")
    # convert_dtypes turns the 5.0 of a column with gaps back into 5.
    return Table("DataFrame", named.convert_dtypes().astype("str").fillna("").reset_index(drop=True))
