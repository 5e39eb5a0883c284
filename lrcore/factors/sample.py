"""The table to start from: five measurements of scikit-learn's Wisconsin breast-cancer data."""

from collections.abc import Callable

import pandas as pd
from sklearn.datasets import load_breast_cancer

from lrcore.files.table import Table

# The last three stay far below 1, where a ratio per unit would be astronomical, so they are in hundredths.
MEASUREMENTS = {"radius": 1, "texture": 1, "smoothness": 100, "concavity": 100, "symmetry": 100}


def sample_table(word: Callable[[str], str]) -> Table:
    """`word` gives the reader's word for `name`, `diagnosis`, `malignant`, `benign` and each measurement."""
    data = load_breast_cancer(as_frame=True)
    frame = data.data[[f"mean {name}" for name in MEASUREMENTS]].set_axis(list(MEASUREMENTS), axis="columns")
    frame = frame.mul(pd.Series(MEASUREMENTS)).round(4).rename(columns=word)
    frame[word("diagnosis")] = data.target.map(dict(enumerate(map(word, data.target_names))))
    return Table(word("name"), frame.astype("str"))
