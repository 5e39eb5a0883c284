"""A factor analysis, as a kind of stored document: a table, the user's choices, and a second table."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from lrcore.factors.naming import Label
from lrcore.factors.question import Question
from lrcore.paths import home_folder
from lrcore.store import documents
from lrcore.store.document import Document, Draft, Part
from lrcore.store.server import new_secret
from lrcore.tables.column import Overrule
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source, Table

SAMPLE = "sample-"  # begins a sample's id


@dataclass(frozen=True)
class Threshold:
    way: str = "slider"  # or costs
    value: float = 0.5
    false_positive: float = 1.0
    false_negative: float = 1.0


@dataclass(frozen=True)
class Choices:
    """Everything that the user has chosen on the page."""

    question: Question | None = None  # None until the user changes the guess
    overrules: dict[str, Overrule] = field(default_factory=dict)
    threshold: Threshold = Threshold()
    labels: dict[str, Label] = field(default_factory=dict)  # by column
    per_sd: bool = False
    view: str = "ratios"
    paper_step: str = "ratios"
    factor: str | None = None  # whose curve is shown
    split_by: str | None = None  # the second factor of an interaction
    split_factor: str | None = None  # its first factor, once another is shown
    level: str | None = None  # of an unordered outcome, to predict and rank by
    predicting: str = "case"  # or table
    case: dict[str, float | str] = field(default_factory=dict)

    def carried_over(self, before: Collection[str], after: Collection[str]) -> "Choices":
        """For another table. One that has all the columns of the last takes over the choices."""
        return self if set(before) <= set(after) else Choices()


@dataclass(frozen=True)
class StoredFile:
    name: str
    content: Part  # compressed with zlib


@dataclass(frozen=True)
class StoredTable:
    """The files are kept as they came, so that they can be read another way."""

    files: tuple[StoredFile, ...]
    options: ReadOptions = ReadOptions()


@dataclass(frozen=True)
class State:
    revision: int = 0
    table: StoredTable | None = None  # None for a sample, whose table is made in the reader's language
    second: StoredTable | None = None  # the table to rank
    choices: Choices = field(default_factory=Choices)

    @property
    def files(self) -> list[StoredFile]:
        return [file for table in (self.table, self.second) if table for file in table.files]

    @property
    def parts(self) -> set[Part]:
        return {file.content for file in self.files}


class FactorProject(Document[State]):
    kind = "factors"
    state_type = State

    def sources(self, table: StoredTable) -> list[Source]:
        return [Source(file.name, zlib.decompress(self.get(file.content))) for file in table.files]

    def read(self, table: StoredTable) -> Table:
        return read_table(self.sources(table), table.options)


def put_table(draft: Draft[State], sources: Sequence[Source], options: ReadOptions) -> StoredTable:
    files = (StoredFile(each.name, draft.put(zlib.compress(each.content, 1))) for each in sources)
    return StoredTable(tuple(files), options)


def start(sources: Sequence[Source], options: ReadOptions, choices: Choices) -> FactorProject:
    """A new project, named after its first file."""
    with documents.locked() as folder:
        project = FactorProject(folder / new_secret())
        with documents.building(project, documents.name_after(sources[0])), project.changing() as draft:
            draft.update(table=put_table(draft, sources, options), choices=choices)
    return project


def sample_project(name: str, browser: str) -> FactorProject:
    """Each browser has its own, as it may hold a second table. It is stored from its first change on."""
    return FactorProject(home_folder() / documents.SAMPLES / f"{SAMPLE}{name}-{browser}")
