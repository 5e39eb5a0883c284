import numpy as np
import pandas as pd
import pytest
from scipy.special import expit


@pytest.fixture
def orders():
    random, rows = np.random.default_rng(0), 400
    frame = pd.DataFrame(
        {
            "price": random.gamma(2, 600, rows).round(1),
            "discount": random.integers(0, 50, rows),
            "channel": random.choice(["app", "web", "shop"], rows, p=[0.5, 0.3, 0.2]),
        }
    )
    score = frame.price / 900 - frame.discount / 30 + (frame.channel == "shop") - 1
    return frame.assign(returned=np.where(random.random(rows) < expit(score), "yes", "no"))
