"""Adding and removing exports, and the one table of reviews that they make together."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pandas as pd

from lrcore.messages import InputError, Message, Progress, no_progress
from lrcore.reviews.corpus.dataset import NO_COLUMN, Choices, Dataset, prepare
from lrcore.reviews.corpus.overlap import NEW, match
from lrcore.reviews.corpus.ratings import UNRATED
from lrcore.reviews.project import columns
from lrcore.reviews.project.project import Draft, Project, frame_bytes, read_frame
from lrcore.reviews.project.records import Batch, Exports, Note, Part
from lrcore.sentiment.starter import judge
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
    with project.changing() as draft:
        batches = draft.state.holdings.batches
        known = merged(draft.state.holdings, draft.get) if batches else None
        if known and (changes := columns.changed_choices(known, uploads[0].table, choices)):
            known = _choose(draft, changes)
        for done, upload in enumerate(uploads):
            progress(done / len(uploads), Message("project.adding", name=upload.source.name))
            known = _add(draft, known, upload, choices, len(draft.state.holdings.batches))
        return draft.state.holdings.batches[len(batches) :]


def read_again(project: Project, number: int, options: ReadOptions) -> None:
    """Reviews whose text stays the same keep their ids, and so their answers."""
    with project.changing() as draft:
        holdings = draft.state.holdings
        batch, known = _numbered(project, holdings, number), merged(holdings, draft.get)
        (upload,) = read_uploads([Source(batch.name, zlib.decompress(draft.get(batch.source)))], options)
        others = tuple(each for each in holdings.batches if each is not batch)
        draft.update(holdings=Exports(others, holdings.choices) if others else Exports())
        _forget_missing(draft, _add(draft, known, upload, Choices(), holdings.batches.index(batch)))


def remove(project: Project, number: int) -> None:
    """Reviews that another batch holds too stay."""
    with project.changing() as draft:
        holdings = draft.state.holdings
        batch = _numbered(project, holdings, number)
        if len(holdings.batches) == 1:
            raise InputError("project.last_batch")
        others = tuple(each for each in holdings.batches if each is not batch)
        draft.update(holdings=replace(holdings, batches=others))
        _forget_missing(draft, _settle(draft))


def choose(project: Project, **changes: Any) -> None:
    """Change fields of `Choices`. A change that leaves no usable reviews is refused."""
    with project.changing() as draft:
        _choose(draft, changes)


def merged(holdings: Exports, get: Callable[[Part], bytes]) -> Dataset:
    """A row for each review, in order of arrival: the most complete capture, or the first of equals.

    Columns that its export lacks are filled from the other captures.
    """
    if not holdings.batches:
        raise InputError("project.empty")
    frame, index = (
        pd.concat([read_frame(get(getattr(each, part))) for each in holdings.batches], ignore_index=True)
        for part in ("table", "index")
    )
    ranked = index.sort_values(["id", "completeness"], ascending=[True, False])
    best = ranked.drop_duplicates("id")
    if len(holdings.batches) > 1 or len(best) < len(index) or not best.index.is_monotonic_increasing:
        partial = frame.loc[ranked.index, frame.isna().any()].groupby(ranked["id"]).first()
        frame = frame.take(best.index.to_numpy()).reset_index(drop=True)
        frame[partial.columns] = partial.fillna("").reset_index(drop=True)
    check_shape(holdings.name, *frame.shape)
    # The only batch that had a chosen column may have been removed.
    gone: dict[str, Any] = {
        role: None
        for role in columns.ROLES
        if getattr(holdings.choices, role) not in (NO_COLUMN, *frame.columns)
    }
    if "label" in gone and holdings.choices.label:
        gone["positive"] = None
    dataset = prepare(Table(holdings.name, frame), replace(holdings.choices, **gone), judge)
    origins = np.arange(len(holdings.batches)).repeat([each.rows for each in holdings.batches])
    return replace(dataset, ids=best["id"].to_numpy(np.uint64), origins=origins[best.index])


def _choose(draft: Draft, changes: dict[str, Any]) -> Dataset:
    holdings = draft.state.holdings
    if "label" in changes:
        changes = {"classes": None, "positive": None} | changes
    draft.update(holdings=replace(holdings, choices=replace(holdings.choices, **changes)))
    return _settle(draft)


def _add(draft: Draft, known: Dataset | None, upload: Upload, choices: Choices, place: int) -> Dataset:
    holdings = draft.state.holdings
    new = (
        columns.read_like(known, upload.table, choices)
        if known and holdings.batches
        else columns.read_alone(upload.table, choices)
    )
    rows = _match(known, new) if known else np.full(len(new.texts), NEW)
    is_new, completeness = rows == NEW, _completeness(new)
    ids = draft.state.last_review + is_new.cumsum().astype(np.uint64)
    updated = 0
    if known:
        ids[~is_new] = known.ids[rows[~is_new]]
        updated = int((completeness[~is_new] > _completeness(known)[rows[~is_new]]).sum())
    others = [read_frame(draft.get(each.index))["id"] for each in holdings.batches]
    batch = Batch(
        number=draft.state.last_batch + 1,
        name=upload.source.name,
        added=datetime.now(UTC),
        options=upload.options,
        layout=upload.table.layout,
        notes=tuple(Note(note.code, note.values) for note in new.table.notes),
        rows=len(ids),
        new=int((~np.isin(ids, np.concatenate(others))).sum()) if others else len(ids),
        updated=updated,
        source=draft.put(zlib.compress(upload.source.content, 1)),
        table=draft.put(frame_bytes(new.table.frame)),
        index=draft.put(frame_bytes(pd.DataFrame({"id": ids, "completeness": completeness}))),
    )
    batches = (*holdings.batches[:place], batch, *holdings.batches[place:])
    chosen = (
        columns.with_new_columns(holdings.choices, new, choices) if holdings.batches else columns.pinned(new)
    )
    last_review = draft.state.last_review + int(is_new.sum())
    draft.update(holdings=Exports(batches, chosen), last_batch=batch.number, last_review=last_review)
    if not known:
        return replace(new, ids=ids)
    together = _settle(draft)
    if holdings.batches:
        columns.require_one_scale(together, (known, new))
    return together


def _match(known: Dataset, new: Dataset) -> np.ndarray:
    """Only what both have can tell reviews apart."""
    lacking: dict[str, Any] = {
        role: None
        for role in ("label", "date", "group")
        if not (getattr(known.export, role) and getattr(new.export, role))
    }
    return match(replace(known.export, **lacking), replace(new.export, **lacking))


def _completeness(dataset: Dataset) -> np.ndarray:
    """Higher for a capture that has gained a follow-up, or a rating."""
    lengths = np.fromiter(map(len, dataset.texts), np.int64, len(dataset.texts))
    return 2 * lengths + (dataset.ratings != UNRATED)


def _settle(draft: Draft) -> Dataset:
    dataset = merged(draft.state.holdings, draft.get)
    draft.update(holdings=replace(draft.state.holdings, choices=columns.pinned(dataset)))
    return dataset


def _forget_missing(draft: Draft, dataset: Dataset) -> None:
    here = set(dataset.ids.tolist())
    draft.update(
        answers=tuple(each for each in draft.state.answers if each.id in here),
        waiting=tuple(each for each in draft.state.waiting if each.id in here),
    )


def _numbered(project: Project, holdings: Exports, number: int) -> Batch:
    for batch in holdings.batches:
        if batch.number == number:
            return batch
    raise InputError("project.changed", name=project.name)
