"""Gradient descent on the reference set, where its gradient comes from, and one step of it by hand."""

import math
import re
import unicodedata
from functools import lru_cache

import numpy as np

from lrcore.charts.theme import GREY
from lrcore.course import toydata
from lrcore.course.controls import choice, scale, slider, switch, text_box
from lrcore.course.drawing import (
    MODEL,
    RIVAL,
    around,
    blank,
    boundary,
    class_dots,
    curve,
    dots,
    number,
    plane,
    unit,
    weight_bars,
)
from lrcore.course.fitting import accuracy, extent, library_fit, moments, weights_of
from lrcore.course.lesson import Lesson, common
from lrcore.course.scene import Axis, Film, Formula, Label, Mark, Panel, Scene, Text, formulas
from lrcore.course.toydata import Points
from lrcore.messages import InputError
from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.links import Array, sigmoid
from lrcore.numerics.losses import CrossEntropy
from lrcore.numerics.objective import Objective
from lrcore.numerics.penalties import Penalty
from lrcore.numerics.training import Run, train

lesson = Lesson("descent")
say = lesson.say
REFERENCE = toydata.make("reference")
CORNERS = extent(REFERENCE.X)
STEPS = scale("steps", 1000, (10, 30, 100, 300, 1000, 3000, 10000), pack=(10, 100, 1000))
MOST_POINTS = 8
LARGEST_X = 100
LONG_RUN = 3000


@lesson.topic(
    scale("rate", 0.1, (0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)),
    STEPS,
    scale("tolerance", 1e-4, (0.0, 1e-6, 1e-4, 0.001, 0.01, 0.1), pack=(1e-4, 0.01)),
    choice("start", ("random", "zero")),
    answer={"rate": 10.0, "steps": 100},
    source=(train, Objective.gradient),
)
def loop(rate: float, steps: int, tolerance: float, start: str) -> Film:
    run = train(*REFERENCE, Hyperparameters(rate=rate, steps=steps, tolerance=tolerance, start=start))
    drawn, points = moments(run.steps, 400), plane(REFERENCE, [])
    axes = Axis(0, max(run.steps, 1), common("step")), Axis(0, 1.08 * run.losses.max(), common("loss"))
    history = curve(drawn, run.losses[drawn], MODEL)
    rules = formulas(
        r"ŷ = \sigma(Xw)", r"\nabla J = \frac1m X^\top(ŷ - y)", r"w \leftarrow w - \alpha \nabla J"
    )

    def frame(step: int) -> Scene:
        cut, loss = boundary(run.weights[step], CORNERS, MODEL), run.losses[step]
        so_far = curve(history.x, history.y, MODEL, width=2, upto=int(np.searchsorted(drawn, step, "right")))
        panels = [
            Panel(points.x, points.y, [*points.marks, cut]),
            Panel(*axes, [so_far, dots(step, loss, MODEL)]),
        ]
        state = run.stop if step == run.steps else "running"
        return Scene(
            panels, say(f"loop_{state}", steps=step, first=run.losses[0], last=loss), rules, step=step
        )

    return [frame(step) for step in moments(run.steps)]


@lesson.topic(
    slider("link", 1, 1, 4, 1),
    slider("w", 0.5, -3, 3, 0.1, pack=0.5),
    slider("input", 2.0, -2, 2, 0.5, pack=1),
    choice("label", ("1", "0"), str),
    answer={"link": 4, "w": -3.0},
)
def chain(link: int, w: float, input: float, label: str) -> Scene:
    """One point with no intercept, so that w → z → ŷ → ℓ is the whole model. Links appear from ℓ back."""
    x, y, ws = input, np.array(float(label)), np.linspace(-3, 3, 61)
    p, loss = float(sigmoid(w * x)), float(CrossEntropy().value(np.array(w * x), y))
    links = [(p - y) / (p * (1 - p)), p * (1 - p), x]
    gradient = float(np.prod(links))
    marks: list[Mark] = [curve([0, 0], [3, 0], GREY), dots([0] * 4, range(4), GREY, size=44, symbol="node")]
    for height, (name, value) in enumerate({"ℓ": loss, "ŷ": p, "z": w * x, "w": w}.items()):
        marks.append(Label(0, height, name, size=22, bold=True))
        marks.append(Label(-0.3, height, number(value, "z.3f"), size=18, anchor="end"))
    for place, name in enumerate(("∂ℓ/∂ŷ", "∂ŷ/∂z", "∂z/∂w")[:link]):
        words = f"{name} = {number(links[place], 'z.4g')}"
        marks.append(curve([0, 0], [place, place + 1], MODEL, width=6))
        marks.append(Label(0.2, place + 0.5, words, MODEL, 20, "start", bold=True, room=0.55))
    costs = CrossEntropy().value(ws * x, y)
    slope: list[Mark] = [curve(ws, costs, GREY), dots(w, loss, MODEL)]
    steps = [
        Formula(r"\frac{\partial \ell}{\partial ŷ} = \frac{ŷ - y}{ŷ(1 - ŷ)}"),
        Formula(r"\frac{\partial ŷ}{\partial z} = ŷ(1 - ŷ)"),
        Formula(r"\frac{\partial z}{\partial w} = x"),
    ][:link]
    if link == 4:
        slope.append(curve([w - 0.5, w + 0.5], [loss - gradient / 2, loss + gradient / 2], MODEL, width=5))
        cancelled = r"\frac{ŷ - y}{\textcolor{gray}{ŷ(1 - ŷ)}} \cdot \textcolor{gray}{ŷ(1 - ŷ)} \cdot x"
        steps = [
            Formula(rf"\frac{{\partial \ell}}{{\partial w}} = {cancelled}"),
            Formula("= (ŷ - y)\\,x = @", [number(gradient, "z.3f")]),
        ]
    return Scene(
        [
            Panel(blank(-1, 1.6), blank(3.4, -0.4), marks),
            Panel(Axis(-3.5, 3.5, "w"), Axis(-0.5, 7.5, "ℓ"), slope, spoiler=True),
        ],
        say(f"chain_{link}"),
        steps,
    )


@lesson.topic(
    text_box("x", ("1, 2, 3, 4", "-2, -1, 1, 3"), 80),
    text_box("y", ("0, 0, 1, 1", "0, 1, 0, 1"), 80),
    slider("step", 1, 1, 20, 1),
    scale("alpha", 0.1, (0.01, 0.05, 0.1, 0.2, 0.5, 1.0), pack=(0.01, 0.1, 0.5, 1.0)),
    answer={"step": 2},
)
def by_hand(x: str, y: str, step: int, alpha: float) -> Scene:
    points = read_points(x, y)
    inputs, labels = points.X[:, 0], points.y
    # A long run shows whether w settles.
    run = _long_run(tuple(inputs), tuple(labels), alpha)
    across, steps = np.linspace(inputs.min(), inputs.max(), 50), moments(run.steps, 150)[1:]
    curves = [
        curve(across, sigmoid(w * across + b), colour, say(name))
        for (b, w), colour, name in zip(
            run.weights[step - 1 :], (GREY, MODEL), ("before", "after"), strict=False
        )
    ]
    growth = [curve(steps, run.weights[steps, 1], MODEL), dots(step, run.weights[step, 1], MODEL)]
    zeros, ones = inputs[labels == 0], inputs[labels == 1]
    # If some cut has each class on its own side, no finite weights are best. A tie on the cut counts.
    separable = zeros.max() <= ones.min() or ones.max() <= zeros.min()
    return Scene(
        [
            Panel(
                around(inputs, title="x"),
                unit("ŷ"),
                [*curves, *class_dots(inputs, labels, labels, 12, False)],
            ),
            Panel(Axis(1, LONG_RUN, common("step"), "log"), around(run.weights[1:, 1], title="w"), growth),
        ],
        say("by_hand_separable" if separable else "by_hand_mixed"),
        notes=arithmetic(points, run, step),
    )


def read_points(xs: str, ys: str) -> Points:
    x, y = _read_numbers(xs), _read_numbers(ys)
    if len(x) != len(y) or not 2 <= len(x) <= MOST_POINTS:
        raise InputError("lesson_descent.bad_count", most=MOST_POINTS, x=len(x), y=len(y))
    if set(y) != {0, 1}:
        raise InputError("lesson_descent.bad_labels")
    if not np.all(np.abs(x) <= LARGEST_X) or np.ptp(x) == 0:
        raise InputError("lesson_descent.bad_x", largest=LARGEST_X)
    return Points(x[:, None], y)


def _read_numbers(text: str) -> Array:
    pieces = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", text).replace("−", "-"))
    try:
        return np.array([float(piece) for piece in pieces])
    except ValueError:
        raise InputError("lesson_descent.bad_number") from None


@lru_cache(maxsize=16)
def _long_run(x: tuple[float, ...], y: tuple[float, ...], rate: float) -> Run:
    return train(np.array(x)[:, None], np.array(y), Hyperparameters(rate=rate, steps=LONG_RUN, tolerance=0))


def arithmetic(points: Points, run: Run, step: int) -> list[Text]:
    """Every number in one step: the forward pass for each point, then loss, gradient and update."""
    (b, w), (new_b, new_w) = run.weights[step - 1 : step + 1]
    (slope_b, slope_w), rate = run.gradients[step - 1], _digits(run.rates[0])
    x, y = points.X[:, 0], points.y
    z = w * x + b
    p, costs = sigmoid(z), CrossEntropy().value(z, y)
    forward = [
        f"z{i} = {_digits(w)} × {_term(each)} + {_term(b)} = {_digits(score)},\u2003"
        f"ŷ{i} = σ(z{i}) = {_digits(said)},\u2003ŷ{i} − {label:g} = {_digits(said - label)}"
        for i, each, score, said, label in zip("₁₂₃₄₅₆₇₈", x, z, p, y, strict=False)
    ]

    def mean(terms: list[str]) -> str:
        return f"({' + '.join(terms).replace('+ −', '− ')}) / {len(terms)}"

    # A probability that would print as 0 has no logarithm to show, so its cost stands in.
    logs = [f"−ln {_digits(np.exp(-cost))}" if cost < 10 else _digits(cost) for cost in costs.tolist()]
    products = [f"{_digits(error)} × {_term(each)}" for error, each in zip(p - y, x, strict=True)]
    backward = {
        f"J = {mean(logs)}": costs.mean(),
        f"∂w = {mean(products)}": slope_w,
        f"∂b = {mean(list(map(_digits, p - y)))}": slope_b,
        f"w ← {_digits(w)} − {rate} × {_term(slope_w)}": new_w,
        f"b ← {_digits(b)} − {rate} × {_term(slope_b)}": new_b,
    }
    return [*forward, *(say("equals", sum=text, value=_digits(value)) for text, value in backward.items())]


def _digits(value: float) -> str:
    return number(value, "z.6f").rstrip("0").rstrip(".")


def _term(value: float) -> str:
    text = _digits(value)
    return f"({text})" if text.startswith("−") else text


@lru_cache(maxsize=64)
def _our_weights(steps: int, strength: float) -> Array:
    settings = Hyperparameters(steps=steps, tolerance=0, start="random", penalty=Penalty(strength))
    return train(*REFERENCE, settings).weights[-1]


@lesson.topic(
    STEPS, scale("c", math.inf, (0.01, 0.1, 1.0, 10.0, math.inf)), switch("same"), answer={"c": 1.0}
)
def library(steps: int, c: float, same: bool) -> Scene:
    ours, theirs = _our_weights(steps, same / c), weights_of(library_fit(REFERENCE, C=c, tol=1e-10))
    cuts = [
        boundary(ours, CORNERS, MODEL, say("ours"), width=6),
        boundary(theirs, CORNERS, RIVAL, "scikit-learn", dashed=True),
    ]
    scores = {"ours": accuracy(ours, REFERENCE), "theirs": accuracy(theirs, REFERENCE)}
    return Scene(
        [plane(REFERENCE, cuts), weight_bars(ours, theirs, (MODEL, RIVAL))],
        say("library_result", gap=np.abs(ours - theirs).max(), **scores),
        formulas(r"J = \frac1m \sum_i \ell_i + \frac{\lambda}{2m}\lVert w \rVert^2", r"C = \frac1\lambda"),
        details=say("library_table", our=ours, their=theirs),
    )
