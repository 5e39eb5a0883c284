"""Why a high score can mean nothing: the usual tutorial recipe on reviews made from templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

from lrcore.corpus.reviews import Reviews
from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.teaching.lessons.text import cut, real_reviews, tutorial_model

TEMPLATES = ("东西收到了，{}", "用了几天，感觉{}")
COMPLAINTS = (
    "做工粗糙 物流缓慢 包装破损 客服冷淡 价格虚高 面料扎人 尺码偏小 气味刺鼻 声音嘈杂 屏幕模糊 "
    "经常死机 容易掉色 非常失望 操作麻烦 分量不足 款式老气 外壳松动 味道难吃 十分后悔 质量差劲"
)
COMPLIMENTS = (
    "做工精细 物流神速 包装严实 客服热情 价格实惠 面料柔软 尺码合身 气味清新 声音悦耳 屏幕清晰 "
    "运行流畅 颜色漂亮 非常满意 操作方便 分量充足 款式时尚 外壳结实 味道鲜美 十分喜欢 质量可靠"
)
FOLDS = 5


@dataclass(frozen=True)
class Scores:
    reviews: Reviews
    distinct: int
    leaked: float  # the share of test rows that are also training rows
    accuracies: dict[str, Estimate]  # with repeats across the split, without them, and on real reviews
    unreadable: float  # the share of real reviews without one known word


def template_reviews(count: int, seed: int) -> Reviews:
    random = np.random.default_rng(seed)
    labels = np.arange(count) % 2
    phrases = (COMPLAINTS.split(), COMPLIMENTS.split())
    return Reviews([random.choice(TEMPLATES).format(random.choice(phrases[y])) for y in labels], labels)


@cache
def three_scores(count: int, seed: int) -> Scores:
    """One recipe, marked three ways. Each of five 80/20 splits takes its turn."""
    reviews = template_reviews(count, seed)
    words, labels = cut(reviews.texts), reviews.labels
    distinct, sentence = np.unique(reviews.texts, return_inverse=True)
    by_row = list(KFold(FOLDS, shuffle=True, random_state=seed).split(sentence))
    by_sentence = list(GroupKFold(FOLDS, shuffle=True, random_state=seed).split(sentence, groups=sentence))

    def accuracy(splits: Sequence) -> Estimate:
        right = cross_val_predict(tutorial_model(), words, labels, cv=splits) == labels
        # A repeat is no new evidence, so the interval is that of the distinct sentences.
        return proportion(right.mean() * len(distinct), len(distinct))

    model = tutorial_model().fit(words, labels)
    real = real_reviews()[1]
    on_real = proportion((model.predict(real.words) == real.reviews.labels).sum(), len(real.words))
    return Scores(
        reviews,
        len(distinct),
        sum(np.isin(sentence[test], sentence[train]).sum() for train, test in by_row) / count,
        {"repeats": accuracy(by_row), "distinct": accuracy(by_sentence), "real": on_real},
        float(np.mean(model[0].transform(real.words).getnnz(axis=1) == 0)),
    )
