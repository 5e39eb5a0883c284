"""The list of projects, and passing one on as a file, whatever its kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from lrcore.factors.project import FactorProject
from lrcore.factors.project import State as FactorState
from lrcore.messages import InputError, Message
from lrcore.projects.migration import migrate
from lrcore.reviews.project import results
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import State as ReviewState
from lrcore.reviews.project.records import model_name
from lrcore.store import documents
from lrcore.store.document import Document
from lrcore.tables.table import Source

KINDS = (Project, FactorProject)


@dataclass(frozen=True)
class Entry:
    """A project in the list. One that cannot be opened has a `problem` in place of a `state`."""

    project: Document[Any]
    changed: datetime
    state: ReviewState | FactorState | None = None
    problem: Message | None = None

    @property
    def kind(self) -> str | None:
        return self.project.kind if self.state else None

    @property
    def files(self) -> list[str]:
        if isinstance(self.state, ReviewState):
            return [batch.name for batch in self.state.exports.batches]
        return [file.name for file in self.state.files] if self.state else []

    @property
    def model(self) -> Message | None:
        """The review model in use."""
        return model_name(self.state.model) if isinstance(self.state, ReviewState) else None


def entries() -> list[Entry]:
    """The latest changed comes first."""
    migrate()
    return sorted(map(_entry, documents.listed()), key=lambda entry: entry.changed, reverse=True)


def named(name: str) -> Document[Any]:
    """Of any kind, and perhaps damaged: enough to rename, save or delete it."""
    migrate()
    return documents.named(Document, name)


def file_bytes(project: Document[Any]) -> bytes:
    return documents.as_its_kind(project, KINDS).file_bytes()


def open_file(source: Source, name: str | None = None) -> Document[Any]:
    return documents.open_file(source, name, KINDS, _verify)


def open_if_saved(sources: Sequence[Source]) -> Document[Any] | None:
    """For any upload: saved projects are opened, and the last is returned. A model file is refused."""
    for source in sources:
        # A model file is a zip, whose first entry is named at this place.
        if source.content[30:40] == b"model.json" or source.name.endswith(".logitlab"):
            raise InputError("projects.is_model", name=source.name)
    return (
        [open_file(source) for source in sources][-1] if any(map(documents.is_saved_file, sources)) else None
    )


def _verify(project: Project | FactorProject) -> None:
    """Read what the state names, as a file from elsewhere may hold anything."""
    if isinstance(project, Project):
        state = project.state()
        results.dataset(project, state.exports)
        for stored in state.models:
            results.model(project, stored)
        return
    analysis = project.state()
    if analysis.table is None:
        raise InputError("project.damaged", name=project.name)
    for table in filter(None, (analysis.table, analysis.second)):
        project.sources(table)


def _entry(document: Document[Any]) -> Entry:
    file = document.store.path if document.store.path.exists() else document.folder
    changed = datetime.fromtimestamp(file.stat().st_mtime)
    try:
        project = documents.as_its_kind(document, KINDS)
        return Entry(project, changed, project.state())
    except InputError as error:
        return Entry(document, changed, problem=error.as_message())
