"""The ids that answers refer to. A review keeps its id when it is matched again, or leaves and comes back.

Each batch has an index, with a row for each of its rows: the review's `id`, the `first_id` that the row was
given when it arrived, whether it is the `latest` capture, and whether it gives each of the review's parts.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.reviews.corpus.captures import time_fields, turns
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.project.records import State
from lrcore.text.folding import fingerprints

Ids = NDArray[np.uint64]
NO_ID = 0


def assign(stacked: Dataset, old: pd.DataFrame, removed: pd.DataFrame, state: State) -> pd.DataFrame:
    """The index of every batch's rows, of which the new ones have NO_ID."""
    # A review's id passes to its other rows, if the row that brought it has been removed.
    first_ids = old["first_id"].where(old["id"].isin(old["first_id"]), old["id"]).to_numpy(np.uint64)
    matching = stacked.matching
    rows, firsts = np.arange(len(first_ids)), matching.firsts
    # Where two reviews turn out to be one, it goes by the id that the analyst worked on last, or the newer.
    used = [each.id for each in state.waiting] + [each.id for each in state.answers]
    worked_on = pd.Index(np.array(used, np.uint64)).unique()
    claims = pd.DataFrame(
        {"review": firsts, "id": first_ids, "rank": worked_on.get_indexer(pd.Index(first_ids))}
    )
    claims = claims[first_ids != NO_ID].drop_duplicates("id")
    owner = claims.set_index("id")["review"].reindex(first_ids).to_numpy()
    claims = claims.sort_values(["rank", "id"]).drop_duplicates("review", keep="last")
    ids = np.zeros(len(rows), np.uint64)
    ids[claims["review"]] = claims["id"]

    arriving = np.flatnonzero((firsts == rows) & (ids == NO_ID))
    if len(removed):
        returning = _marks(stacked, matching.latest[arriving]).merge(_in_turn(removed), "left")
        ids[arriving] = returning["id"].fillna(NO_ID)
        arriving = arriving[ids[arriving] == NO_ID]
    ids[arriving] = state.last_review + 1 + np.arange(len(arriving))
    gives = {name: source == rows for name, source in {"latest": matching.latest, **matching.sources}.items()}
    return pd.DataFrame(
        {"id": ids[firsts], "first_id": np.where(owner == firsts, first_ids, ids[firsts])} | gives
    )


def migrated(index: pd.DataFrame) -> pd.DataFrame:
    """Format 1 gave each row one id."""
    return index if "first_id" in index else pd.DataFrame({"id": index["id"], "first_id": index["id"]})


def leaving(reviews: Dataset, staying: pd.Series) -> pd.DataFrame:
    """The id, the day and a hash of the text of each review that goes: enough to know it again."""
    rows = np.flatnonzero(~np.isin(reviews.ids, staying))
    return _marks(reviews, rows).drop(columns="turn").assign(id=reviews.ids[rows])


def with_answers_on(state: State, ids: Ids) -> State:
    """Answers and draws on other reviews are set aside, and those on reviews that are back return."""
    answers, draws = (*state.absent_answers, *state.answers), (*state.absent_draws, *state.waiting)
    wanted = np.array([each.id for each in answers] + [each.id for each in draws], np.uint64)
    here = set(wanted[np.isin(wanted, ids)].tolist())
    return replace(
        state,
        answers=tuple(each for each in answers if each.id in here),
        waiting=tuple(each for each in draws if each.id in here),
        absent_answers=tuple(each for each in answers if each.id not in here),
        absent_draws=tuple(each for each in draws if each.id not in here),
    )


def _marks(dataset: Dataset, rows: NDArray[np.intp]) -> pd.DataFrame:
    texts = dataset.table.frame[dataset.text_column].take(rows).tolist()
    days = time_fields(dataset.table.frame, dataset.date_column, dataset.origins)["day"]
    return _in_turn(pd.DataFrame({"text": fingerprints(texts), "day": days[rows]}))


def _in_turn(marks: pd.DataFrame) -> pd.DataFrame:
    return marks.assign(turn=turns(marks["text"].to_numpy().view(np.int64) + marks["day"].to_numpy()))
