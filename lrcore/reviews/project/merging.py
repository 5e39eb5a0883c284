"""The one table of reviews that a project's exports make together."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from lrcore.messages import InputError
from lrcore.reviews.corpus.captures import Rows, combined
from lrcore.reviews.corpus.dataset import Dataset, prepare
from lrcore.reviews.corpus.latest import PARTS, Matching
from lrcore.reviews.project import columns, review_ids
from lrcore.reviews.project.project import read_frame
from lrcore.reviews.project.records import Batch, Exports, Part
from lrcore.sentiment.starter import judge
from lrcore.tables.limits import check_shape
from lrcore.tables.read.reading import SOURCE_COLUMN
from lrcore.tables.table import Table


def merged(exports: Exports, get: Callable[[Part], bytes]) -> Dataset:
    """A row for each review, in order of arrival: its latest capture, completed from the others."""
    if not exports.batches:
        raise InputError("project.empty")
    stacked, index = (stack(exports.batches, part, get) for part in ("table", "index"))
    if "latest" not in index:  # format 1
        index = index.assign(**dict.fromkeys(("latest", *PARTS), ~index["id"].duplicated(keep="last")))

    def giving(part: str) -> Rows:
        return index.loc[index[part], "id"].sort_values().index.to_numpy()

    rows, frame = giving("latest"), stacked
    if len(exports.batches) > 1 or not np.array_equal(rows, np.arange(len(stacked))):
        frame = stacked.take(rows).reset_index(drop=True)
        partial = stacked.loc[:, stacked.isna().any()].groupby(index["id"]).last()
        frame = frame.fillna(partial.reset_index(drop=True))
        for part in PARTS:
            if (name := getattr(exports.choices, part)) in stacked:
                frame[name] = stacked[name].array[giving(part)]
    check_shape(exports.name, *frame.shape)
    matching = Matching.settled(len(rows), tuple(each.tally for each in exports.batches))
    table = Table(exports.name, frame.fillna(""), origins=export_origins(exports.batches, stacked)[rows])
    dataset = prepare(table, columns.still_there(exports.choices, frame), judge, matching=matching)
    return replace(dataset, ids=index["id"].to_numpy(np.uint64)[rows])


def stack(batches: Sequence[Batch], part: str, get: Callable[[Part], bytes]) -> pd.DataFrame:
    frames = [read_frame(get(getattr(each, part))) for each in batches]
    return pd.concat([*map(review_ids.migrated, frames)] if part == "index" else frames, ignore_index=True)


def batch_places(batches: Sequence[Batch]) -> Rows:
    return np.arange(len(batches)).repeat([each.rows for each in batches])


def export_origins(batches: Sequence[Batch], stacked: pd.DataFrame) -> Rows:
    """Each sheet of a workbook, and each file of a zip, is an export of its own."""
    places = batch_places(batches)
    if SOURCE_COLUMN in stacked:
        files = pd.factorize(combined(places, pd.factorize(stacked[SOURCE_COLUMN])[0]))[0]
        # A column of the user's own may have that name too.
        if (np.diff(files) >= 0).all() and files[-1] < max(len(batches) + 100, len(files) / 20):
            return files
    return places
