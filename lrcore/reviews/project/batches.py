"""Adding and removing exports, and choosing their columns.

Every change is worked out on a copy of the state, and the project is locked only to store the outcome.
"""

import io
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from lrcore.messages import InputError, Message, Progress, no_progress
from lrcore.reviews.corpus.dataset import Choices, Dataset, prepare
from lrcore.reviews.corpus.latest import Tally
from lrcore.reviews.project import columns, review_ids
from lrcore.reviews.project.merging import batch_places, export_origins, merged, stack
from lrcore.reviews.project.project import Project, frame_bytes, read_frame
from lrcore.reviews.project.records import Batch, Exports, Note, Part
from lrcore.reviews.project.review_ids import NO_ID, Ids
from lrcore.sentiment.starter import judge
from lrcore.store.document import part_name
from lrcore.tables.limits import check_shape
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source, Table


@dataclass(frozen=True, eq=False)
class Upload:
    """A file that could be read."""

    source: Source
    options: ReadOptions
    table: Table


def read_uploads(sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> list[Upload]:
    uploads, empty = [], []
    for source in sources:
        try:
            uploads.append(Upload(source, options, read_table([source], options)))
        except InputError as error:
            # A month without reviews should not stop the other eleven.
            if error.code != "files.no_rows":
                raise
            empty.append(error)
    if not uploads:
        raise empty[0]
    first = uploads[0].table
    notes = (*first.notes, *(error.as_message() for error in empty))
    return [replace(uploads[0], table=replace(first, notes=notes)), *uploads[1:]]


def add(
    project: Project,
    uploads: Sequence[Upload],
    choices: Choices = Choices(),
    progress: Progress = no_progress,
) -> tuple[Batch, ...]:
    """All are added, or none. `choices` name columns of the new files; the project's own fill the gaps."""

    def work(change: _Change) -> None:
        if change.batches:
            change.choose(
                columns.changed_choices(change.stacked("table"), change.choices, uploads[0].table, choices)
            )
        for done, upload in enumerate(uploads):
            progress(done / len(uploads), Message("project.adding", name=upload.source.name))
            change.insert(len(change.batches), upload, choices)
        change.match()

    return _apply(project, work).batches[-len(uploads) :]


def read_again(project: Project, number: int, options: ReadOptions) -> None:
    """Reviews whose text stays the same keep their ids, and so their answers."""

    def work(change: _Change) -> None:
        batch = change.batches[place := change.place_of(number)]
        (upload,) = read_uploads([Source(batch.name, zlib.decompress(change.get(batch.source)))], options)
        del change.batches[place]
        change.insert(place, upload, Choices())
        change.match()

    _apply(project, work)


def remove(project: Project, number: int) -> None:
    """Reviews that another batch holds too stay. Answers on the rest return if those are added again."""

    def work(change: _Change) -> None:
        place = change.place_of(number)
        if len(change.batches) == 1:
            raise InputError("project.last_batch")
        del change.batches[place]
        change.match()

    _apply(project, work)


def choose(project: Project, **changes: Any) -> None:
    """Change fields of `Choices`. A change that leaves no usable reviews is refused."""

    def work(change: _Change) -> None:
        change.choose(changes)
        if changes.keys() & set(columns.ROLES):
            change.match()
        else:
            merged(change.exports, change.get)

    _apply(project, work)


def upgrade(project: Project) -> None:
    """Match a project of format 1 by today's rule. One that cannot be written stays usable as it is."""

    def work(change: _Change) -> None:
        # Format 1 counted copies, and drawn answers measure only among the reviews that they were drawn from.
        if change.state.waiting or any(each.draw for each in change.state.answers):
            change.choose({"count_copies": True})
        change.match()

    if any(each.repeats is None for each in project.state().exports.batches):
        with suppress(InputError):
            _apply(project, work)


class _Change:
    """A project's exports while they are being changed. New parts wait in memory."""

    def __init__(self, project: Project) -> None:
        self.project, self.state = project, project.state()
        self.batches, self.choices = list(self.state.exports.batches), self.state.exports.choices
        self.parts: dict[Part, bytes] = {}
        self.ids: Ids | None = None  # of the reviews, once they are matched
        self.alone: Dataset | None = None  # a first file, which need not be prepared twice
        self.before = self.state

    @property
    def exports(self) -> Exports:
        return Exports(tuple(self.batches), self.choices)

    def get(self, part: Part) -> bytes:
        if part not in self.parts:
            self.parts[part] = self.project.get(part)
        return self.parts[part]

    def put(self, content: bytes) -> Part:
        self.parts[part := part_name(content)] = content
        return part

    def stacked(self, part: str) -> pd.DataFrame:
        return stack(self.batches, part, self.get)

    def place_of(self, number: int) -> int:
        for place, batch in enumerate(self.batches):
            if batch.number == number:
                return place
        raise InputError("project.changed", name=self.project.name)

    def choose(self, changes: dict[str, Any]) -> None:
        if "label" in changes:
            changes = {"classes": None, "positive": None} | changes
        self.choices = replace(self.choices, **changes)

    def insert(self, place: int, upload: Upload, choices: Choices) -> None:
        if self.batches:
            names = [
                name
                for each in self.batches
                for name in pq.read_schema(io.BytesIO(self.get(each.table))).names
            ]
            new = columns.read_like(list(dict.fromkeys(names)), self.choices, upload.table, choices)
            self.choices, self.alone = columns.with_new_columns(self.choices, new, choices), None
        else:
            new = columns.read_alone(upload.table, choices)
            self.choices, self.alone = columns.pinned(new), new
        self.state = replace(self.state, last_batch=self.state.last_batch + 1)
        rows = len(new.texts)
        batch = Batch(
            number=self.state.last_batch,
            name=upload.source.name,
            added=datetime.now(UTC),
            options=upload.options,
            layout=upload.table.layout,
            notes=tuple(Note(note.code, note.values) for note in new.table.notes),
            rows=rows,
            new=rows,
            updated=0,
            source=self.put(zlib.compress(upload.source.content, 1)),
            table=self.put(frame_bytes(new.table.frame)),
            index=self.put(frame_bytes(pd.DataFrame(NO_ID, range(rows), ["id", "first_id"], np.uint64))),
        )
        self.batches.insert(place, batch)

    def match(self) -> None:
        """Say again, of all the batches' rows, which are the same review."""
        stacked = self.alone or self._prepared()
        self.choices = columns.pinned(stacked)
        removed = read_frame(self.get(self.state.removed)) if self.state.removed else pd.DataFrame()
        old = self.stacked("index")
        if any(each not in self.batches for each in self.before.exports.batches):
            removed = pd.concat(
                [removed, review_ids.leaving(merged(self.before.exports, self.get), old["id"])]
            )
        index = review_ids.assign(stacked, old, removed, self.state)
        self.ids = index["id"].unique()
        removed = removed[~removed["id"].isin(self.ids)] if len(removed) else removed
        self.state = replace(
            self.state,
            last_review=max(self.state.last_review, int(self.ids.max())),
            removed=self.put(frame_bytes(removed)) if len(removed) else None,
        )
        places = batch_places(self.batches)
        for place, batch in enumerate(self.batches):
            rows = index[places == place]
            tally = sum(
                (stacked.matching.tallies[each] for each in np.unique(stacked.origins[places == place])),
                Tally(),
            )
            self.batches[place] = replace(
                batch,
                new=tally.new,
                updated=tally.changed,
                repeats=len(rows) - rows["id"].nunique(),
                by_words=tally.by_words,
                index=self.put(frame_bytes(rows)),
            )

    def _prepared(self) -> Dataset:
        frame = self.stacked("table").fillna("")
        origins, places = export_origins(self.batches, frame), batch_places(self.batches)
        check_shape(self.exports.name, *frame.shape)
        arriving = {
            origin: batch.name
            for place, batch in enumerate(self.batches)
            if batch.number > self.before.last_batch
            for origin in np.unique(origins[places == place]).tolist()
        }
        table = Table(self.exports.name, frame, origins=origins)
        return prepare(table, columns.still_there(self.choices, frame), judge, arriving=arriving)


def _apply(project: Project, work: Callable[[_Change], None]) -> Exports:
    """If another writer has changed the exports meanwhile, the work is done again."""
    while True:
        work(change := _Change(project))
        with project.changing() as draft:
            if draft.state.exports != change.before.exports:
                continue
            stored = ("last_batch", "last_review", "removed")
            draft.update(exports=change.exports, **{name: getattr(change.state, name) for name in stored})
            for part in draft.state.parts - change.before.parts:
                if part in change.parts:
                    draft.put(change.parts[part])
            if change.ids is not None:
                draft.state = review_ids.with_answers_on(draft.state, change.ids)
            return change.exports
