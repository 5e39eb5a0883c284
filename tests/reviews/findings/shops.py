"""Made-up files whose truth is known."""

import numpy as np
import pandas as pd

from lrcore.reviews.corpus.dataset import Choices, prepare
from lrcore.reviews.findings.scoring import score
from lrcore.sentiment.starter import starter_model
from lrcore.tables.table import Table

PRAISE, SLOW, FLAT = "质量很好，非常满意", "快递太慢了，很失望", "电池太差了，很失望"


def evidence_for(unhappy, random, lean=0.0):
    """The exact log likelihood ratios of two normal curves, about as far apart as the starter's classes."""
    return random.normal(np.where(unhappy, 4.0, -4.0) + lean, np.sqrt(8))


def scored_frame(frame, model=None, name="export.csv", **choices):
    table = Table(name, frame.astype("str").reset_index(drop=True))
    return score(prepare(table, Choices(**choices)), model or starter_model())


def shop(*parts):
    """Each part is (reviews, product, day, stars, text). Every review has its own order number."""
    rows = [row for count, *row in parts for _ in range(count)]
    frame = pd.DataFrame(rows, columns=["商品", "日期", "评分", "评论内容"])
    return frame.assign(订单号=[f"A{number}" for number in range(len(frame))])
