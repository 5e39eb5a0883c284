"""What a penalty does to the weights, and how to choose its strength."""

from functools import cache

import numpy as np
from sklearn.model_selection import StratifiedKFold

from lrcore.charts.theme import GREY, LOSS, NEGATIVE, POSITIVE, faded
from lrcore.course import reviews
from lrcore.course.controls import choice, scale, switch
from lrcore.course.drawing import (
    MODEL,
    RIVAL,
    around,
    bars,
    blank,
    categories,
    class_dots,
    contour,
    curve,
    dots,
    guide,
    landscape,
    readings,
    star,
    unit,
)
from lrcore.course.fitting import (
    PENALTIES,
    Surface,
    best_weights,
    library_fit,
    moments,
    penalty_name,
    penalty_settings,
    survey,
    weights_of,
)
from lrcore.course.lesson import Lesson, common
from lrcore.course.scene import Axis, Formula, Label, Mark, Panel, Scene, formulas
from lrcore.course.toydata import WORKED_EXAMPLE, Points
from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.links import Array, sigmoid
from lrcore.numerics.objective import Objective
from lrcore.numerics.penalties import Penalty
from lrcore.numerics.training import Run, train

lesson = Lesson("regularisation")
say = lesson.say
CS = (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0)
WORD_CS = CS[3:16]
PENALTY, C = choice("penalty", PENALTIES, penalty_name), scale("c", 0.15, CS)
C_AXIS = Axis(CS[0], CS[-1], say("c_axis"), "log")
TRUE_WEIGHTS = np.array([2.0, -1.5, 1.0, 0, 0, 0, 0, 0, 0, 0])
FOLDS = 5
DECAY_RATE = 0.5
WORD_ROWS, WORD_COLUMNS = 8, 3  # for each class


def sample(rows: int, truth: Array = TRUE_WEIGHTS) -> Points:
    random = np.random.default_rng(3)
    X = random.normal(size=(rows, len(truth)))
    return Points(X, (random.random(rows) < sigmoid(X @ truth)).astype(float))


def fit(points: Points, penalty: str, c: float) -> Array:
    settings = penalty_settings(penalty, c)
    if not settings.get("l1_ratio"):
        return best_weights(points, 1 / settings["C"])
    return weights_of(library_fit(points, solver="saga", tol=1e-5, max_iter=1000, **settings))


@cache
def weight_paths(penalty: str) -> Array:
    """The weights without the intercept, one row for each of `CS`."""
    return np.array([fit(sample(100), penalty, c)[1:] for c in CS])


@lesson.topic(PENALTY, C, answer={"penalty": "l1", "c": 0.1})
def paths(penalty: str, c: float) -> Scene:
    weights, features = weight_paths(penalty), np.arange(1, len(TRUE_WEIGHTS) + 1)
    now, heights = weights[CS.index(c)], around(weights, title=common("weight"))
    along: list[Mark] = [guide([c, c], [heights.low, heights.high])]
    here: list[Mark] = []
    for rows, colour, kind in ((TRUE_WEIGHTS != 0, MODEL, "useful"), (TRUE_WEIGHTS == 0, GREY, "noise")):
        along += [curve(CS, path, colour, width=2) for path in weights.T[rows]]
        along.append(dots(np.full(rows.sum(), c), now[rows], colour, size=10))
        here.append(bars(features[rows], now[rows], colour, say(kind)))
    here.append(dots(features[now == 0], now[now == 0], GREY, say("zero"), size=12, symbol="ring"))
    result = say("paths_result", strength=1 / c, zeros=np.sum(now == 0), count=len(now))
    return Scene(
        [Panel(C_AXIS, heights, along, share=1.4), Panel(Axis(0.4, 10.6, say("feature")), heights, here)],
        say("paths_none") if penalty == "none" else result,
        formulas(
            r"J + \frac\lambda m \, ( r \lVert w \rVert_1 + \frac{1 - r}{2} \lVert w \rVert^2 )",
            r"C = \frac1\lambda",
        ),
        details=say("paths_table"),
    )


@cache
def _bowl() -> tuple[Points, Array, Surface]:
    """With every point's mirror image the intercept is 0, and the whole problem fits in a plane."""
    half = sample(30, np.array([1.6, 0.8]))
    points = Points(np.vstack([half.X, -half.X]), np.append(half.y, 1 - half.y))
    free, objective = best_weights(points)[1:], Objective(*points)
    corners = np.outer([-1.05, 1.2], [1, 1]) * np.abs(free).sum()
    return points, free, survey(lambda w: objective.data_loss(np.insert(w, 0, 0, axis=-1)), corners)


@lesson.topic(C, answer={"c": 0.3})
def shapes(c: float) -> Scene:
    points, free, surface = _bowl()
    settled = {penalty: fit(points, penalty, c) for penalty in ("l1", "l2")}
    low, high = surface.x[[0, -1]]

    def panel(penalty: str, corners: int, norm: int) -> Panel:
        w, loss = settled[penalty][1:], float(Objective(*points).data_loss(settled[penalty]))
        angles, radius = np.linspace(0, 2 * np.pi, corners + 1), np.linalg.norm(w, norm)
        marks = [
            *landscape(surface),
            guide([low, high, np.nan, 0, 0], [0, 0, np.nan, low, high]),
            contour(surface, loss, LOSS),
            curve(radius * np.cos(angles), radius * np.sin(angles), MODEL, width=2, fill=0.25),
            star(free[0], free[1], say("free")),
            dots(w[0], w[1], MODEL, say("settled")),
        ]
        return Panel(
            Axis(low, high, "w₁"), Axis(low, high, "w₂"), marks, say(f"{penalty}_shape"), square=True
        )

    return Scene(
        [panel("l1", 4, 1), panel("l2", 72, 2)],
        say("shapes_result", l1=settled["l1"][1:], l2=settled["l2"][1:]),
        formulas(
            r"\lVert w \rVert_1 = \text{|}w_1\text{|} + \text{|}w_2\text{|}",
            r"\lVert w \rVert^2 = w_1^2 + w_2^2",
        ),
    )


@cache
def decay_run(strength: float) -> Run:
    return train(
        *WORKED_EXAMPLE, Hyperparameters(rate=DECAY_RATE, steps=3000, tolerance=0, penalty=Penalty(strength))
    )


@lesson.topic(scale("strength", 0.1, (0.0, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)), answer={"strength": 3.0})
def decay(strength: float) -> Scene:
    free, decayed, (X, y) = decay_run(0.0), decay_run(strength), WORKED_EXAMPLE
    steps, x = moments(free.steps, 120), np.linspace(0.5, 4.5, 101)
    growth, curves = [], []
    for run, colour, name in ((free, RIVAL, "free"), (decayed, MODEL, "settled")):
        b, w = run.weights[-1]
        growth.append(curve(steps, run.weights[steps, 1], colour, say(name)))
        curves.append(curve(x, sigmoid(w * x + b), colour))
    factor = 1 - DECAY_RATE * strength / len(y)
    return Scene(
        [
            Panel(Axis(0, free.steps, common("step")), around(free.weights[:, 1], title="w"), growth),
            Panel(
                Axis(0.5, 4.5, "x"), unit(common("probability")), [*curves, *class_dots(X[:, 0], y, y, 12)]
            ),
        ],
        say("decay_result", factor=factor, w=decayed.weights[-1, 1], free=free.weights[-1, 1]),
        [
            Formula(
                r"w \leftarrow (1 - \frac{\alpha\lambda}{m})\, w - \alpha \nabla J = @\, w - \alpha \nabla J",
                [f"{factor:.5g}"],
            )
        ],
    )


@cache
def cross_validate(penalty: str, rows: int) -> tuple[Array, Array]:
    """The training and held-out losses, each with one row for each fold and one column for each of `CS`."""
    X, y = sample(rows)
    training, held_out = [], []
    for seen, unseen in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(X, y):
        weights = np.array([fit(Points(X[seen], y[seen]), penalty, c) for c in CS])
        training.append(Objective(X[seen], y[seen]).data_loss(weights))
        held_out.append(Objective(X[unseen], y[unseen]).data_loss(weights))
    return np.array(training), np.array(held_out)


@lesson.topic(PENALTY, scale("rows", 50, (50, 100, 200, 400)), answer={"rows": 400})
def choosing(penalty: str, rows: int) -> Scene:
    training, folds = cross_validate(penalty, rows)
    if penalty == "none":
        return _without_penalty(training[:, 0], folds[:, 0])
    fitted, losses = training.mean(axis=0), folds.mean(axis=0)
    best = int(losses.argmin())
    marks: list[Mark] = [
        *(curve(CS, fold, faded(MODEL, 0.4), width=1) for fold in folds),
        curve(CS, fitted, RIVAL, common("training"), dashed=True),
        curve(CS, losses, MODEL, say("held_out"), width=4),
        star(CS[best], losses[best], common("best")),
    ]
    # A fold that overfits can be many times the others, which a straight scale would flatten.
    heights = Axis(
        0.9 * min(0.2, fitted.min(), folds.min()), 1.1 * max(1, folds.max()), common("loss"), "log"
    )
    return Scene(
        [Panel(C_AXIS, heights, marks)],
        say("choosing_result", c=CS[best], loss=losses[best], weak=losses[-1]),
        formulas(r"C^* = \text{arg min}_C \; \frac15 \sum_k J_k(C)"),
    )


def _without_penalty(training: Array, held_out: Array) -> Scene:
    """There is no curve over C, so each fold has a pair of bars."""
    marks: list[Mark] = []
    for losses, colour, name, shift in (
        (training, RIVAL, common("training"), -0.2),
        (held_out, MODEL, say("held_out"), 0.2),
    ):
        places = np.arange(FOLDS) + shift
        marks += [bars(places, losses, colour, name, 0.38), *readings(places, losses, ".2f", room=0.08)]
    folds = categories([str(fold + 1) for fold in range(FOLDS)], say("fold"))
    return Scene(
        [Panel(folds, Axis(0, 1.12 * max(training.max(), held_out.max()), common("loss")), marks)],
        say("choosing_none", loss=held_out.mean(), training=training.mean()),
        notes=[say("separated", fold=training.argmin() + 1)] if training.min() < 1e-6 else [],
    )


@cache
def word_paths(penalty: str) -> tuple[Array, Array, Array]:
    """The words of real reviews, their weights at each of `WORD_CS`, and the accuracy on unseen reviews."""
    training, test = reviews.real_reviews()
    vectoriser = reviews.word_model(list)[0].set_params(min_df=3)
    points, unseen = (
        Points(vectoriser.fit_transform(training.words), training.labels.astype(float)),
        vectoriser.transform(test.words),
    )
    models = [library_fit(points, solver="liblinear", **penalty_settings(penalty, c)) for c in WORD_CS]
    scores = np.array([model.score(unseen, test.labels) for model in models])
    return vectoriser.get_feature_names_out(), np.array([model.coef_[0] for model in models]), scores


@lesson.topic(scale("c", 3.0, WORD_CS), switch("l2"), answer={"c": 0.3})
def words(c: float, l2: bool) -> Scene:
    vocabulary, weights, scores = word_paths("l2" if l2 else "l1")
    now, score = weights[WORD_CS.index(c)], scores[WORD_CS.index(c)]
    # The words that L1 values most keep their places, so that they can be seen to fade.
    lasting = np.argsort(word_paths("l1")[1][: WORD_CS.index(1.0) + 1].sum(axis=0))
    board: list[Mark] = []
    for side, (order, colour) in enumerate(((lasting, NEGATIVE), (lasting[::-1], POSITIVE))):
        for place, word in enumerate(order[: WORD_ROWS * WORD_COLUMNS].tolist()):
            row, column = divmod(place, WORD_COLUMNS)
            look = (colour, 14 + 2 * min(round(abs(now[word])), 7)) if now[word] else (faded(GREY, 0.3), 14)
            x = side * (WORD_COLUMNS + 0.3) + column
            board.append(Label(x, row, vocabulary[word], *look, bold=bool(now[word]), room=0.15))
    across, up = Axis(WORD_CS[0], WORD_CS[-1], "C", "log"), Axis(0.45, 0.9, common("accuracy"), "percent")
    return Scene(
        [
            Panel(
                blank(-0.5, 2 * WORD_COLUMNS - 0.2), blank(WORD_ROWS - 0.5, -0.5), board, say("board"), 1.7
            ),
            Panel(
                across,
                up,
                [curve(WORD_CS, scores, MODEL), dots(c, score, MODEL)],
                common("unseen"),
                spoiler=True,
            ),
        ],
        say("words_result", kept=np.count_nonzero(now), count=len(now), accuracy=score),
        formulas(r"J + \frac{1}{2Cm} \lVert w \rVert^2" if l2 else r"J + \frac{1}{Cm} \lVert w \rVert_1"),
    )
