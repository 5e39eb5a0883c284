"""Where a straight boundary falls short: curves, outliers and features that repeat each other."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lrcore.charts.theme import GREY, NEGATIVE, POSITIVE, faded
from lrcore.course import toydata
from lrcore.course.controls import choice, scale, slider, switch
from lrcore.course.drawing import (
    MODEL,
    RIVAL,
    around,
    blank,
    boundary,
    curve,
    dots,
    guide,
    number,
    plane,
    positive_side,
    rectangle,
    shading,
    star,
)
from lrcore.course.fitting import Surface, accuracy, best_weights, extent, probability, survey
from lrcore.course.lesson import Lesson, common
from lrcore.course.scene import Axis, Formula, Label, Mark, Panel, Scene, formulas
from lrcore.course.toydata import Points
from lrcore.numerics.features import mean_and_spread, polynomial
from lrcore.numerics.links import Array, sigmoid

lesson = Lesson("limits")
say = lesson.say
DEGREES = range(1, 11)
# Keeps the weights finite once a high degree separates the points, and still lets it overfit.
FAINT_PENALTY = 1e-4
CLEAN = toydata.make("blobs", 100, 0.45)
CLEAN_WEIGHTS = best_weights(CLEAN)
SAMPLES = 60


class Curved(NamedTuple):
    surface: Surface
    features: int
    training: float
    unseen: float


@cache
def curved_fit(data: str, degree: int) -> Curved:
    seen, unseen = toydata.make(data, 100), toydata.unseen(data, count=1000)
    mean, spread = mean_and_spread(polynomial(seen.X, degree))

    def expand(X: Array) -> Array:
        return (polynomial(X, degree) - mean) / spread

    weights = best_weights(Points(expand(seen.X), seen.y), FAINT_PENALTY)
    surface = survey(lambda grid: expand(grid) @ weights[1:] + weights[0], extent(seen.X), 81)
    return Curved(surface, len(mean), *(accuracy(weights, Points(expand(X), y)) for X, y in (seen, unseen)))


@lesson.topic(
    choice("data", ("circles", "moons", "xor")), slider("degree", 1, 1, 10, 1), answer={"degree": 10}
)
def curves(data: str, degree: int) -> Scene:
    fits, now = [curved_fit(data, each) for each in DEGREES], curved_fit(data, degree)
    marks: list[Mark] = []
    for kind, colour in (("training", RIVAL), ("unseen", MODEL)):
        scores = [getattr(fit, kind) for fit in fits]
        marks.append(curve(DEGREES, scores, colour, common(kind), dashed=kind == "training"))
        marks.append(dots(degree, scores[degree - 1], colour))
    return Scene(
        [
            plane(toydata.make(data, 100), shading(now.surface), share=1.4),
            Panel(
                Axis(0.5, 10.5, say("degree")),
                Axis(0.4, 1.02, common("accuracy"), "percent"),
                marks,
                spoiler=True,
            ),
        ],
        say("curves_result", features=now.features, training=now.training, unseen=now.unseen),
        formulas(r"z = b + w_1 x_1 + w_2 x_2" + r" + w_3 x_1^2 + w_4 x_1 x_2 + \dots" * (degree > 1)),
    )


@lesson.topic(slider("count", 3, 0, 10, 1), slider("place", 8.0, -10, 10, 0.5), answer={"place": -10.0})
def outliers(count: int, place: float) -> Scene:
    """Add `count` points of class 0 around x₁ = `place`. Class 0 lies left of zero."""
    strays = np.random.default_rng(0).normal([place, -1], 0.25, (count, 2))
    pulled = best_weights(Points(np.vstack([CLEAN.X, strays]), np.append(CLEAN.y, np.zeros(count))))
    corners = np.column_stack([[-11, 11], extent(CLEAN.X)[:, 1]])
    marks = [
        dots(strays[:, 0], strays[:, 1], NEGATIVE, size=8, symbol="square"),
        dots(strays[:, 0], strays[:, 1], NEGATIVE, size=22, symbol="ring"),
        boundary(CLEAN_WEIGHTS, corners, GREY, say("without"), dashed=True),
        boundary(pulled, corners, MODEL, say("with")),
    ]
    return Scene(
        [plane(CLEAN, marks, corners)],
        say("outliers_result", before=accuracy(CLEAN_WEIGHTS, CLEAN), after=accuracy(pulled, CLEAN)),
        formulas(r"\nabla \ell_i = (ŷ_i - y_i)\, x_i"),
    )


@cache
def refits(correlation: float, penalised: bool) -> tuple[Points, Array]:
    """One sample, and (w₁, w₂) from each of many. Both true weights are 1."""
    random = np.random.default_rng(0)

    def sample() -> Points:
        X = random.normal(size=(150, 2)) @ np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])
        return Points(X, (random.random(len(X)) < sigmoid(X.sum(axis=1))).astype(float))

    samples = [sample() for _ in range(SAMPLES)]
    return samples[0], np.array([best_weights(each, float(penalised))[1:] for each in samples])


@lesson.topic(
    scale("correlation", 0.99, (0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.995)), switch("l2"), answer={"l2": True}
)
def collinear(correlation: float, l2: bool) -> Scene:
    example, weights = refits(correlation, l2)
    marks = [
        guide([-4, 6], [6, -4], name="w₁ + w₂ = 2"),
        dots(weights[:, 0], weights[:, 1], faded(MODEL, 0.6), size=9),
        star(1, 1, say("truth")),
    ]
    across, up = (around(weights, -4, 6, title=name, margin=0.03) for name in ("w₁", "w₂"))
    return Scene(
        [plane(example, [], title=say("one_sample")), Panel(across, up, marks, say("all_fits"))],
        say("collinear_result", one=weights[:, 0].std(), both=weights.sum(axis=1).std()),
        formulas(r"x_1 \approx x_2 \;\Rightarrow\; w_1 x_1 + w_2 x_2 \approx (w_1 + w_2)\, x_1"),
    )


def truth_table(weights: Array, x1: float, x2: float) -> Panel:
    """The neuron's line among the four pairs of 0 and 1."""
    corners, inputs = np.array([[-0.5, -0.5], [1.5, 1.5]]), rectangle(np.array([[0.0, 0], [1, 1]]))
    side = positive_side(rectangle(corners), weights)[0]
    marks: list[Mark] = [
        curve(side[:, 0], side[:, 1], POSITIVE, width=0, fill=0.15),
        boundary(weights, corners, MODEL),
    ]
    for (x, y), is_one in zip(inputs.tolist(), probability(weights, inputs) >= 0.5, strict=True):
        marks.append(dots(x, y, POSITIVE if is_one else NEGATIVE, size=30, symbol="node"))
        marks.append(Label(x, y, str(int(is_one)), bold=True))
    marks.append(dots(x1, x2, MODEL, size=40, symbol="ring"))
    across, up = (Axis(-0.5, 1.5, name, ticks=[(0, "0"), (1, "1")]) for name in ("x₁", "x₂"))
    return Panel(across, up, marks, say("four_inputs"), square=True)


@lesson.topic(
    *(slider(key, 1.0, 0, 1, 0.1, pack=1) for key in ("x1", "x2")),
    *(slider(key, w, -6, 6, 0.5, pack=2) for key, w in (("w1", 4.0), ("w2", 4.0), ("b", -6.0))),
    answer={"b": -2.0, "x2": 0.0},
)
def neuron(x1: float, x2: float, w1: float, w2: float, b: float) -> Scene:
    """A wire is as thick as its weight."""
    z = w1 * x1 + w2 * x2 + b
    p = float(probability(np.array([b, w1, w2]), np.array([[x1, x2]]))[0])
    marks: list[Mark] = [curve([2, 4.2], [0, 0], GREY)]
    nodes = [(2.0, 0, f"Σ = {number(z, 'z.3g')}"), (3.1, 0, "σ"), (4.2, 0, f"ŷ = {p:.2f}")]
    for height, source, name, weight in (
        (1, f"x₁ = {x1:g}", "w₁", w1),
        (0, f"x₂ = {x2:g}", "w₂", w2),
        (-1, "1", "b", b),
    ):
        marks.append(
            curve([0, 2], [height, 0], POSITIVE if weight >= 0 else NEGATIVE, width=1 + 2 * abs(weight))
        )
        # The middle label has only the wedge between two wires.
        place, lift, room = (1.1, 0.5 * height, 0.2) if height else (0.82, 0.85, 0.12)
        words = f"{name} = {number(weight, 'zg')}"
        marks.append(Label(place, 0.85 * height, words, size=18, lift=lift, room=room))
        nodes.append((0, height, source))
    for x, y, words in nodes:
        marks.append(dots(x, y, MODEL if x > 4 else GREY, size=88, symbol="node"))
        marks.append(Label(x, y, words, size=18, bold=True, room=0.16))
    for x, part in ((0, "inputs"), (2, "sum"), (3.1, "activation"), (4.2, "output")):
        marks.append(Label(x, 1.65, say(part), size=18, room=0.2))
    return Scene(
        [
            Panel(blank(-0.5, 4.7), blank(-1.5, 1.8), marks, share=2.2),
            truth_table(np.array([b, w1, w2]), x1, x2),
        ],
        formulas=[
            Formula(r"ŷ = \sigma(w_1 x_1 + w_2 x_2 + b) = \sigma(@) = @", [number(z, "z.3g"), f"{p:.2f}"])
        ],
    )
