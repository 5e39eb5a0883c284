"""The tables to start from. Each takes `word`, which gives the reader's word for a column or a value."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit

from lrcore.tables.table import Table

Word = Callable[[str], str]

# The last three stay far below 1, where a ratio per unit would be astronomical, so they are in hundredths.
MEASUREMENTS = {"radius": 1, "texture": 1, "smoothness": 100, "concavity": 100, "symmetry": 100}
# The odds ratios that the made-up orders are drawn with: per unit, or against the first level.
TRUE_RATIOS = {"discount": 1.03, "delivery": 1.2, "amount": 1.0}
TRUE_LEVEL_RATIOS = {
    "category": {"home": 1.0, "clothing": 2.5, "electronics": 1.5},
    "member": {"no": 1.0, "yes": 0.6},
}
ORDERS = 3000


def tumours(word: Word) -> Table:
    """Five measurements of scikit-learn's Wisconsin breast-cancer data."""
    from sklearn.datasets import load_breast_cancer

    data = load_breast_cancer(as_frame=True)
    frame = data.data[[f"mean {name}" for name in MEASUREMENTS]].set_axis(list(MEASUREMENTS), axis="columns")
    frame = frame.mul(pd.Series(MEASUREMENTS)).round(4).rename(columns=word)
    frame[word("diagnosis")] = data.target.map(dict(enumerate(map(word, data.target_names))))
    return Table(word("tumours"), frame.astype("str"))


def orders(word: Word, rows: int = ORDERS, seed: int = 0) -> Table:
    """Clothing gets the deeper discounts, so its unadjusted odds ratio overstates its own effect."""
    random = np.random.default_rng(seed)
    category = random.choice(list(TRUE_LEVEL_RATIOS["category"]), rows, p=[0.45, 0.35, 0.2])
    frame = pd.DataFrame(
        {
            "category": category,
            "amount": random.gamma(3, 80, rows).round().astype(int) + 10,
            "discount": 5 * random.binomial(10, np.where(category == "clothing", 0.45, 0.2)),
            "delivery": 1 + random.poisson(2.5, rows),
            "member": random.choice(["no", "yes"], rows, p=[0.6, 0.4]),
        }
    )
    score = sum(frame[name] * np.log(ratio) for name, ratio in TRUE_RATIOS.items())
    score += sum(np.log(frame[name].map(ratios)) for name, ratios in TRUE_LEVEL_RATIOS.items())
    frame["returned"] = np.where(random.random(rows) < expit(score - 2.9), "yes", "no")
    for name in (*TRUE_LEVEL_RATIOS, "returned"):
        frame[name] = frame[name].map({value: word(value) for value in frame[name].unique()})
    return Table(word("orders"), frame.rename(columns=word).astype("str"))


SAMPLES: dict[str, Callable[[Word], Table]] = {"tumours": tumours, "orders": orders}
