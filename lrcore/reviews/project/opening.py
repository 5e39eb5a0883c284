"""Finding a review project, and starting one from its first files."""

from collections.abc import Sequence
from pathlib import Path

from lrcore.messages import Progress, no_progress
from lrcore.reviews.corpus.dataset import Choices
from lrcore.reviews.project import batches
from lrcore.reviews.project.batches import Upload
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import Batch
from lrcore.store import documents
from lrcore.store.server import new_secret


def named(name: str) -> Project:
    return _opened(documents.named(Project, name))


def with_id(id_: str) -> Project:
    return _opened(documents.with_id(Project, id_))


def start(uploads: Sequence[Upload], progress: Progress = no_progress) -> Project:
    """A new project, named after its first file."""
    with documents.locked() as folder:
        return _start(folder, documents.name_after(uploads[0].source), uploads, Choices(), progress)


def add_or_start(
    name: str, uploads: Sequence[Upload], choices: Choices = Choices(), progress: Progress = no_progress
) -> tuple[Project, tuple[Batch, ...]]:
    """Add to the project of that name, which is started if there is none."""
    with documents.locked() as folder:
        if not (project := documents.find(Project, name)):
            project = _start(folder, documents.free_name(name), uploads, choices, progress)
            return project, project.state().exports.batches
    return project, batches.add(_opened(project), uploads, choices, progress)


def _opened(project: Project) -> Project:
    """One that is damaged, or of another kind, is refused before any long work."""
    batches.upgrade(project)
    return project


def _start(
    folder: Path, name: str, uploads: Sequence[Upload], choices: Choices, progress: Progress
) -> Project:
    with documents.building(Project(folder / new_secret()), name) as project:
        batches.add(project, uploads, choices, progress)
    return project
