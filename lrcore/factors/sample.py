"""The table to start from: five measurements of scikit-learn's Wisconsin breast-cancer data."""

from collections.abc import Callable

from sklearn.datasets import load_breast_cancer

from lrcore.files.table import Table

MEASUREMENTS = ("radius", "texture", "smoothness", "concavity", "symmetry")


def sample_table(word: Callable[[str], str]) -> Table:
    """`word` gives the reader's word for `name`, `diagnosis`, `malignant`, `benign` and each measurement."""
    data = load_breast_cancer(as_frame=True)
    frame = data.data[[f"mean {name}" for name in MEASUREMENTS]].set_axis(
        list(map(word, MEASUREMENTS)), axis=1
    )
    frame[word("diagnosis")] = data.target.map(dict(enumerate(map(word, data.target_names))))
    return Table(word("name"), frame.astype("str"))
