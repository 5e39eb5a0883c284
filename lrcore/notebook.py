"""Train, score and explain from a notebook, over the same code as the pages."""

import locale
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lrcore.corpus.dataset import NO_COLUMN, Choices, prepare
from lrcore.files.grid import unique_names
from lrcore.files.reading import read_table
from lrcore.files.table import Source, Table
from lrcore.i18n import Translator, language_of
from lrcore.insights import scoring
from lrcore.insights.analysis import Analysis
from lrcore.messages import InputError
from lrcore.reports.scored_table import scored_table
from lrcore.sentiment import storage, training
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.model import Model
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import judge, starter_model
from lrcore.sentiment.storage import save_model

__all__ = ["explain", "load_model", "save_model", "score", "starter_model", "train"]


@contextmanager
def _refusals_spelled_out() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.add_note(Translator(language_of(locale.getlocale()[0])).message(error))
        raise


load_model = _refusals_spelled_out()(storage.load_model)


@_refusals_spelled_out()
def train(
    data: str | Path | pd.DataFrame,
    text: str | int | None = None,
    label: str | int | None = None,
    positive: object = None,
    **settings: Any,
) -> Model:
    """From a file or a frame. Columns are guessed unless named; `settings` are the fields of `Settings`."""
    table = _table(data) if isinstance(data, pd.DataFrame) else read_table([Source.from_path(data)])
    if table.frame.empty:
        raise InputError("files.no_rows", name=table.name)
    text, label = (None if name is None else str(name) for name in (text, label))
    praise = None if positive is None else [str(value) for value in np.ravel(np.array(positive, object))]
    choices = Choices(text=text, label=label, positive=praise)
    reviews = prepare(table, choices, judge).reviews
    if reviews is None:
        raise InputError("training.no_ratings")
    return training.train(reviews, Settings(**settings)).model


@_refusals_spelled_out()
def score(model: Model, texts: str | Iterable[str] | pd.DataFrame, lang: str = "en") -> pd.DataFrame:
    """A row for each text, with the columns that `logitlab score` adds. Pandas objects keep their index."""
    if isinstance(texts, pd.DataFrame):
        given, choices = texts, Choices(label=NO_COLUMN)
    else:
        column = texts if isinstance(texts, pd.Series | str) else [*texts]
        given, choices = pd.Series(column).to_frame("text"), Choices("text", NO_COLUMN, NO_COLUMN)
    scored = scoring.score(prepare(_table(given), choices), model)
    return scored_table(Analysis(scored), scored.reasons(), Translator(lang)).set_axis(given.index)


def _table(frame: pd.DataFrame) -> Table:
    named = frame.set_axis(unique_names([str(name) for name in frame.columns]), axis="columns")
    # convert_dtypes turns the 5.0 of a column with gaps back into 5.
    return Table("DataFrame", named.convert_dtypes().astype("str").fillna("").reset_index(drop=True))
