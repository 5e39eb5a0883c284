"""From one neuron to a language model: hidden neurons, word vectors, and softmax over the next word."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from lrcore.charts.theme import GREY, faded
from lrcore.course import reviews, toydata
from lrcore.course.controls import scale, slider, text_box
from lrcore.course.drawing import (
    MODEL,
    around,
    blank,
    boundary,
    boxes,
    class_dots,
    dots,
    plane,
    rows,
    shading,
    unit,
)
from lrcore.course.fitting import extent, library_fit, moments, survey
from lrcore.course.lesson import Lesson, common
from lrcore.course.reviews import real_reviews
from lrcore.course.scene import Axis, Film, Formula, Label, Mark, Panel, Scene, Text, formulas
from lrcore.course.toydata import Points
from lrcore.evaluation.metrics import Estimate
from lrcore.messages import InputError
from lrcore.numerics.links import Array
from lrcore.numerics.multiclass import softmax
from lrcore.numerics.network import backward, forward, train_network
from lrcore.threads import one_blas_thread

lesson = Lesson("beyond")
say = lesson.say
XOR = toydata.make("xor", 120, 0.2)
STEPS = 1000
VOCABULARY = 1500
WINDOW = 2
DIMENSIONS = (2, 5, 10, 20, 50, 100)
MAP_DIMENSIONS = 50
LANDMARKS = "房间 早餐 前台 位置 交通 屏幕 键盘 内存 散热 作者 故事 孩子 内容 不错 满意 失望 后悔"
SHOWN = 7
FEWEST_CONTEXTS = 15


@lesson.topic(slider("seed", 0, 0, 5, 1), source=(forward, backward))
def hidden(seed: int) -> Film:
    path, corners = train_network(*XOR, 2, 2.0, STEPS, seed), extent(XOR.X)
    square = np.array([[-0.04, -0.04], [1.04, 1.04]])
    layers = formulas(r"h_j = \sigma(w_j \cdot x + b_j)", r"ŷ = \sigma(v_1 h_1 + v_2 h_2 + c)")

    def frame(step: int) -> Scene:
        W, v = path[step]
        H, z = forward(XOR.X, W, v)
        marks: list[Mark] = [*shading(survey(lambda grid: forward(grid, W, v)[1], corners, 31))]
        marks += [boundary(w, corners, GREY, say("neurons"), width=2, dashed=True) for w in W.T]
        seen = [*class_dots(H[:, 0], H[:, 1], XOR.y), boundary(v, square, MODEL, say("last"))]
        panels = [plane(XOR, marks, title=say("inputs")), Panel(unit("h₁"), unit("h₂"), seen, say("seen"))]
        return Scene(panels, say("hidden_result", accuracy=np.mean((z >= 0) == XOR.y)), layers, step=step)

    return [frame(step) for step in moments(STEPS, 45)]


@cache
def word_vectors() -> tuple[list[str], Array]:
    """Count which words stand near which, keep what exceeds chance (positive PMI), and compress it by SVD."""
    sentences = real_reviews()[0].words
    words = [word for word, _ in Counter(word for each in sentences for word in each).most_common(VOCABULARY)]
    numbers = {word: place for place, word in enumerate(words)}
    # Rare words, and the gaps that keep reviews apart, are counted in a last row and column and dropped.
    stream = np.array([numbers.get(word, -1) for each in sentences for word in (*each, *[""] * WINDOW)])
    near = np.zeros((VOCABULARY + 1, VOCABULARY + 1), dtype=np.float32)
    for gap in range(1, WINDOW + 1):
        np.add.at(near, (stream[:-gap], stream[gap:]), 1)
    near = (near + near.T)[:-1, :-1]
    by_chance = np.outer(near.sum(axis=1), near.sum(axis=0)) / near.sum()
    with one_blas_thread():
        U, S, _ = randomized_svd(np.log(np.maximum(near / by_chance, 1)), DIMENSIONS[-1], random_state=0)
    return words, (U * np.sqrt(S)).astype(float)


@cache
def _word_map() -> tuple[Array, Array]:
    """Each word's direction, and its place in the plane that best spreads the landmarks."""
    words, vectors = word_vectors()
    directions = normalize(vectors[:, :MAP_DIMENSIONS])
    landmarks = [words.index(word) for word in LANDMARKS.split()]
    return directions, PCA(2).fit(directions[landmarks]).transform(directions)


@lesson.topic(text_box("word", ("早餐", "键盘", "便宜", "失望", "大", "小"), 8), answer={"word": "大"})
def vectors(word: str) -> Scene:
    words, (directions, places) = word_vectors()[0], _word_map()
    if word.strip() not in words:
        raise InputError("lesson_beyond.unknown_word", count=VOCABULARY)
    own = words.index(word.strip())
    likeness = directions @ directions[own]
    nearest = np.argsort(-likeness)[1 : SHOWN + 1].tolist()
    x, y = places.T
    marks = [
        dots(x[:400], y[:400], faded(GREY, 0.35), size=5),
        dots(x[nearest], y[nearest], MODEL, say("nearest"), size=10),
        Label(x[own], y[own], words[own], MODEL, 26, bold=True, dodge=True),
    ]
    others = [words.index(each) for each in LANDMARKS.split() if each != words[own]]
    marks += [Label(x[each], y[each], words[each], dodge=True) for each in others]
    across, up = (around(each, margin=0.06) for each in places.T)
    names = [words[each] for each in nearest]
    return Scene(
        [
            Panel(blank(across.low, across.high), blank(up.low, up.high), marks, say("map"), 1.6),
            _ranking(
                names, likeness[nearest], ".2f", Axis(0, 1.3, ticks=[(0, "0"), (1, "1")]), say("likeness")
            ),
        ],
        say("vectors_result", word=words[own], nearest=names[:3]),
        formulas(r"\cos(u, v) = \frac{u \cdot v}{\lVert u \rVert \, \lVert v \rVert}"),
    )


def _ranking(names: list, values: Array, spec: str, axis: Axis, title: Text) -> Panel:
    places = np.arange(len(names))
    marks: list[Mark] = [boxes((0, values), (places - 0.35, places + 0.35), MODEL)]
    marks += [
        Label(value, row, format(value, spec), anchor="start") for row, value in enumerate(values.tolist())
    ]
    return Panel(axis, rows(names), marks, title)


@cache
def feature_scores(dimensions: int) -> dict[str, Estimate]:
    """A review's vector is the mean of its words' vectors, weighted by TF-IDF."""
    (words, table), (training, test) = word_vectors(), real_reviews()
    every, known = (
        TfidfVectorizer(analyzer=list, vocabulary=each).fit(training.words) for each in (None, words)
    )

    def views(texts: list[reviews.Words]) -> dict[str, sparse.spmatrix]:
        counted, averaged = every.transform(texts), normalize(known.transform(texts) @ table[:, :dimensions])
        return {"vectors": averaged, "tfidf": counted, "both": sparse.hstack([counted, averaged], "csr")}

    seen, unseen, labels = views(training.words), views(test.words), training.labels.astype(float)
    models = {
        name: library_fit(Points(X, labels), C=reviews.C, solver="liblinear") for name, X in seen.items()
    }
    return {name: reviews.marked(model.predict(unseen[name])) for name, model in models.items()}


@lesson.topic(scale("dimensions", 2, DIMENSIONS), answer={"dimensions": 50})
def embeddings(dimensions: int) -> Scene:
    scores = feature_scores(dimensions)
    columns = len({word for each in real_reviews()[0].words for word in each})
    return Scene(
        [reviews.accuracy_bars({say(f"bar_{name}"): score for name, score in scores.items()})],
        say("embeddings_result", dimensions=dimensions, columns=columns, test=len(real_reviews()[1].texts)),
        formulas(r"x = \sum_j \text{TFIDF}_j \, v_j", r"ŷ = \sigma(w \cdot x + b)"),
    )


@cache
def followers() -> dict[tuple[str, ...], Counter[str]]:
    """How often each word follows each word, and each pair of words, within a clause."""
    counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for tokens in real_reviews()[0].tokens:
        before: tuple[str, ...] = ()
        for token in tokens:
            for start in range(len(before) if token.isalnum() else 0):
                counts[before[start:]][token] += 1
            before = (*before[-1:], token) if token.isalnum() else ()
    return dict(counts)


@lesson.topic(
    text_box("prompt", ("房间很", "服务", "这本书", "非常", "屏幕"), 30),
    slider("temperature", 1.0, 0.1, 3, 0.1),
    answer={"temperature": 0.1},
)
def next_word(prompt: str, temperature: float) -> Scene:
    """With one yes-or-no feature for each context, softmax regression's best scores are log counts."""
    pair = tuple(reviews.cut(prompt)[-2:])
    context = pair if followers().get(pair, Counter()).total() >= FEWEST_CONTEXTS else pair[-1:]
    if context not in followers():
        raise InputError("lesson_beyond.unknown_context")
    words, counts = zip(*followers()[context].most_common(), strict=True)
    scores = np.log(counts)
    p, names = softmax(scores / temperature), list(words[:SHOWN])
    shares = np.append(p[:SHOWN], p[SHOWN:].sum())
    others = say("other_words", count=len(p[SHOWN:]))
    return Scene(
        [
            _ranking(names, scores[:SHOWN], ".2f", Axis(0, 1.3 * max(scores[0], 1)), common("score")),
            _ranking([*names, others], shares, ".0%", Axis(0, 1.25, scale="percent"), say("chance")),
        ],
        say("next_word_result", context="".join(context), word=words[0], p=p[0], count=len(words)),
        [Formula(r"p_k = \frac{e^{z_k / T}}{\sum_j e^{z_j / T}}"), Formula("T = @", [f"{temperature:g}"])],
    )


@lesson.topic()
def when() -> Scene:
    return Scene(notes=[say("when_table")])
