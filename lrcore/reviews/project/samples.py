"""The two projects that come with the product. Each is made when it is first opened."""

import pandas as pd

from lrcore.paths import home_folder
from lrcore.reviews.project import batches
from lrcore.reviews.project.project import Project
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from lrcore.sentiment.builtin import builtin_reviews
from lrcore.store import documents
from lrcore.tables.table import Source

SHOP, REVIEWS = SAMPLES = ("sample-shop", "sample-reviews")


def location(name: str) -> Project:
    return Project(home_folder() / documents.SAMPLES / name)


def sample(name: str) -> Project:
    project = location(name)
    if not project.exists:
        with documents.locked(documents.SAMPLES):
            if not project.exists:
                with documents.building(project, name):
                    batches.add(project, batches.read_uploads([_source(name)]))
    batches.upgrade(project)
    return project


def _source(name: str) -> Source:
    if name == SHOP:
        return Source.from_path(SAMPLE_SHOP)
    reviews = builtin_reviews()
    table = pd.DataFrame({"review": reviews.texts, "rating": [reviews.classes[n] for n in reviews.labels]})
    return Source("SnowNLP.csv", table.to_csv(index=False).encode())
