"""Slices of the sample shop, as an analyst's monthly exports."""

import io
from functools import cache

import pandas as pd

from lrcore.reviews.project import batches, opening, results
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from lrcore.sentiment.settings import Settings
from lrcore.tables.table import Source

ID, DATE, PRODUCT, STARS, TEXT, FOLLOW_UP = "评价ID", "评价时间", "商品名称", "评分", "评价内容", "追评内容"
QUICK = Settings(cs=(1, 10), folds=2)


@cache
def _shop():
    return pd.read_csv(SAMPLE_SHOP, dtype=str, keep_default_na=False)


def rows(start, stop):
    return _shop().iloc[start:stop].copy()


def export(frame, name="export.csv"):
    if name.endswith(".csv"):
        return Source(name, frame.to_csv(index=False).encode())
    file = io.BytesIO()
    frame.to_excel(file, index=False, engine="openpyxl")
    return Source(name, file.getvalue())


def add(frame, name="export.csv", project="shop"):
    """The project, and the batch that was added."""
    found, (batch,) = opening.add_or_start(project, batches.read_uploads([export(frame, name)]))
    return found, batch


def dataset(project):
    return results.dataset(project, project.state().exports)
