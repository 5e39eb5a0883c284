"""The two projects that come with the product. Each is made when it is first opened."""

import pandas as pd

from lrcore.corpus.builtin import builtin_reviews
from lrcore.files.table import Source
from lrcore.paths import home_folder
from lrcore.project import batches, shelf
from lrcore.project.project import Project
from lrcore.subjects.sample import SAMPLE_SHOP

SHOP, REVIEWS = SAMPLES = ("sample-shop", "sample-reviews")
_FOLDER = "samples"


def location(name: str) -> Project:
    return Project(home_folder() / _FOLDER / name)


def sample(name: str) -> Project:
    project = location(name)
    if not project.folder.exists():
        with shelf.locked(_FOLDER):
            if not project.folder.exists():
                with shelf.building(project.folder, name) as new:
                    batches.add(new, batches.read_uploads([_source(name)]))
    return project


def _source(name: str) -> Source:
    if name == SHOP:
        return Source.from_path(SAMPLE_SHOP)
    reviews = builtin_reviews()
    table = pd.DataFrame({"review": reviews.texts, "rating": [reviews.classes[n] for n in reviews.labels]})
    return Source("SnowNLP.csv", table.to_csv(index=False).encode())
