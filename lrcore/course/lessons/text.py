"""A review's way from words to a probability, and what a score on reviews is worth."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.pipeline import Pipeline

from lrcore.charts.theme import GREY, NEGATIVE, POSITIVE
from lrcore.course import reviews
from lrcore.course.controls import scale, slider, switch, text_box
from lrcore.course.drawing import MODEL, RIVAL, around, boxes, curve, dots, guide, number
from lrcore.course.lesson import Lesson, common
from lrcore.course.reviews import (
    TRAINING_REVIEWS,
    Words,
    accuracy_bars,
    real_reviews,
    word_model,
)
from lrcore.course.scene import Axis, Formula, Label, Mark, Panel, Scene, Table, Text
from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.messages import Message
from lrcore.numerics.links import sigmoid
from lrcore.sentiment.builtin import starter_phrases
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train

lesson = Lesson("text")
say = lesson.say
EXAMPLES = (
    "房间很干净，位置也方便，就是隔音差",
    "满意",
    "不满意",
    "键盘不好用，散热也差",
    "内容空洞，后悔买了",
)
NEGATIONS = ("不", "没", "没有", "不太", "不是", "不够")
MOST_WORDS = 8
LONGEST_WORD = 8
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


class Term(NamedTuple):
    word: str
    times: int
    idf: float
    value: float  # TF-IDF, with the review scaled to length 1
    weight: float

    @property
    def push(self) -> float:
        return self.value * self.weight


def long_words(words: Words) -> Words:
    """What is left by scikit-learn's default token pattern."""
    return [word for word in words if len(word) > 1]


def with_pairs(words: Words) -> Words:
    return words + [" ".join(pair) for pair in pairwise(words)]


def with_negations(words: Words) -> Words:
    """A negation and the word after it are a term too: adding single words cannot turn one round."""
    return words + [" ".join(pair) for pair in pairwise(words) if pair[0] in NEGATIONS]


def tutorial_model() -> Pipeline:
    return word_model(long_words, 500)


@cache
def reader(drop: bool) -> Pipeline:
    """The starter phrases teach it the few words that people type into a box."""
    real, phrases = real_reviews()[0], starter_phrases()
    words, labels = real.words + list(map(reviews.cut, phrases.texts)), np.append(real.labels, phrases.labels)
    return word_model(long_words if drop else with_negations).fit(words, labels)


def known_terms(words: Words, drop: bool) -> list[Term]:
    vectoriser, model = reader(drop)
    values, columns = vectoriser.transform([words]), vectoriser.vocabulary_
    return [
        Term(word, times, vectoriser.idf_[column], values[0, column], model.coef_[0, column])
        for word, times in Counter(vectoriser.analyzer(words)).items()
        if (column := columns.get(word)) is not None
    ]


@lesson.topic(
    text_box("review", EXAMPLES, reviews.LONGEST_REVIEW),
    switch("drop"),
    answer={"review": "不满意", "drop": True},
)
def journey(review: str, drop: bool) -> Scene:
    words = reviews.cut(review)
    terms, intercept = known_terms(words, drop), float(reader(drop)[-1].intercept_[0])
    known = {term.word for term in terms}
    notes = [say("cut", words=[word if word in known else say("dropped", word=word) for word in words])]
    if not terms:
        return Scene(result=say("unknown"), notes=notes if words else ())
    z = intercept + sum(term.push for term in terms)
    p, zs = float(sigmoid(z)), np.linspace(-1, 1, 81) * max(6, abs(z) + 1)
    squashing = [
        curve(zs, sigmoid(zs), GREY),
        guide([z, z], [0, p]),
        dots(z, p, MODEL),
        Label(
            z, p, f"{p:.1%}", MODEL, 24, "end" if z > 0 else "middle", lift=0.5 if z > 0 else 1.3, bold=True
        ),
    ]
    across, up = Axis(zs[0], zs[-1], common("score")), Axis(-0.03, 1.03, scale="percent")
    head = [say(f"column_{name}") for name in (*Term._fields, "push")]
    rows = [
        [term.word, str(term.times), *(number(each, ".3f") for each in (*term[2:], term.push))]
        for term in terms
    ]
    return Scene(
        [waterfall(intercept, terms), Panel(across, up, squashing, say("squashing"))],
        formulas=[
            Formula(r"x_j \propto \text{TF}_j \cdot \text{IDF}_j"),
            Formula(r"z = b + \sum_j x_j w_j = @", [number(z, ".2f")]),
            Formula(r"\sigma(z) = @", [f"{p:.3f}"]),
        ],
        notes=notes,
        details=Table(head, rows),
    )


def waterfall(intercept: float, terms: Sequence[Term]) -> Panel:
    """The sum, one term at a time. The weakest terms share a row."""
    strongest = sorted(terms, key=lambda term: -abs(term.push))
    # A row that stood for one term might as well name it.
    named = len(terms) if len(terms) <= MOST_WORDS + 1 else MOST_WORDS
    pushes: list[tuple[Text, float]] = [(say("intercept"), intercept)]
    pushes += [
        (f"{term.word[:LONGEST_WORD]}\u2003{term.value:.2f} × {number(term.weight, '+.2f')}", term.push)
        for term in terms
        if term in strongest[:named]
    ]
    if others := strongest[named:]:
        pushes.append((say("others", count=len(others)), sum(term.push for term in others)))
    totals = np.cumsum([0, *(push for _, push in pushes)]).tolist()
    steps = [(start, end, POSITIVE if end >= start else NEGATIVE) for start, end in pairwise(totals)]
    marks: list[Mark] = []
    for row, (start, end, colour) in enumerate([*steps, (0, totals[-1], MODEL)]):
        marks.append(boxes((start, end), (row - 0.35, row + 0.35), colour))
        marks.append(Label(max(start, end), row, number(end - start, "+.2f"), anchor="start"))
    names = [*(name for name, _ in pushes), say("total")]
    across = around(totals, max(totals) + 0.25 * np.ptp(totals), title=common("score"), margin=0.05)
    return Panel(
        across, Axis(max(len(pushes), 5) + 0.6, -0.6, ticks=[*enumerate(names)]), marks, say("adding"), 1.9
    )


@lesson.topic(
    scale("count", 200, (50, 100, 200, 400, 800)), slider("seed", 0, 0, 9, 1, pack=3), answer={"count": 800}
)
@cache
def mirage(count: int, seed: int) -> Scene:
    """The usual tutorial recipe on reviews made from templates, marked three ways."""
    random, labels = np.random.default_rng(seed), np.arange(count) % 2
    phrases = (COMPLAINTS.split(), COMPLIMENTS.split())
    texts = [random.choice(TEMPLATES).format(random.choice(phrases[y])) for y in labels]
    words, (distinct, sentence) = list(map(reviews.cut, texts)), np.unique(texts, return_inverse=True)
    # Each of five 80/20 splits takes its turn.
    by_row = list(KFold(FOLDS, shuffle=True, random_state=seed).split(sentence))
    by_sentence = list(GroupKFold(FOLDS, shuffle=True, random_state=seed).split(sentence, groups=sentence))

    def accuracy(splits: Sequence) -> Estimate:
        right = cross_val_predict(tutorial_model(), words, labels, cv=splits) == labels
        # A repeat is no new evidence, so the interval is that of the distinct sentences.
        return proportion(right.mean() * len(distinct), len(distinct))

    vectoriser, model = tutorial_model().fit(words, labels)
    real = vectoriser.transform(real_reviews()[1].words)
    scores = {
        "repeats": accuracy(by_row),
        "distinct": accuracy(by_sentence),
        "real": reviews.marked(model.predict(real)),
    }
    leaked = sum(np.isin(sentence[test], sentence[seen]).sum() for seen, test in by_row) / count
    names = (Message("app.class_negative"), Message("app.class_positive"))
    return Scene(
        [accuracy_bars({say(f"bar_{name}"): score for name, score in scores.items()}, first_real=2)],
        say(
            "mirage_result",
            count=count,
            distinct=len(distinct),
            leaked=leaked,
            unreadable=np.mean(real.getnnz(axis=1) == 0),
        ),
        details=Table(
            [say("column_review"), say("column_label")], [[texts[i], names[i % 2]] for i in range(12)]
        ),
    )


@cache
def ladder(count: int) -> dict[str, Estimate]:
    """Each recipe's accuracy on the same test reviews, after learning from the same `count` others."""
    training, test = real_reviews()
    labels = training.labels[:count]
    models = {
        "tutorial": tutorial_model(),
        "short": word_model(list, 500),
        "all": word_model(list),
        "pairs": word_model(with_pairs),
    }
    answers = {
        name: model.fit(training.words[:count], labels).predict(test.words) for name, model in models.items()
    }
    default = train(
        Reviews(training.texts[:count], labels),
        Settings(holdout=0, cs=(1, 10, 100), folds=3, use_starter=False),
    ).model
    answers["default"] = default.guesses(test.texts).argmax(axis=1)
    return {name: reviews.marked(said) for name, said in answers.items()}


@lesson.topic(
    scale("reviews", TRAINING_REVIEWS, (250, 500, 1000, 2000, TRAINING_REVIEWS)), answer={"reviews": 250}
)
def features(reviews: int) -> Scene:
    scores = ladder(reviews)
    mistakes = {"first": 1 - scores["tutorial"].value, "last": 1 - scores["default"].value}
    yardstick = [ladder(TRAINING_REVIEWS)["tutorial"].value] * 2
    line = guide(yardstick, [-0.6, len(scores) - 0.4], RIVAL, say("yardstick", count=TRAINING_REVIEWS))
    return Scene(
        [accuracy_bars({say(f"bar_{name}"): score for name, score in scores.items()}, line)],
        say("features_result", test=len(real_reviews()[1].texts), **mistakes),
    )
