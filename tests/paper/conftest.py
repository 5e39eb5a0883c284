import numpy as np
import pandas as pd
import pytest

from tests.factors.helpers import drawn


@pytest.fixture
def patients():
    """Age is normal and income skewed. Noise and ward have no effect."""
    random, rows = np.random.default_rng(3), 240
    frame = pd.DataFrame(
        {
            "age": random.normal(55, 9, rows).round(1),
            "income": random.gamma(2, 2500, rows).round(-2),
            "noise": random.normal(size=rows).round(2),
            "sex": random.choice([1, 2], rows),
            "ward": random.choice(["east", "north", "west"], rows, p=[0.5, 0.3, 0.2]),
        }
    )
    score = ((frame.age - 55) / 9 - (frame.income - 5000) / 6000 + (frame.sex == 2) - 1).to_numpy()
    grade = np.digitize(score + random.logistic(size=rows), [-1.2, 0.4]) + 1
    return frame.assign(ill=drawn(score), grade=grade)
