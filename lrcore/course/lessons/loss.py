"""Likelihood and the two losses, on eight students."""

import math
from functools import cache

import numpy as np

from lrcore.charts.theme import CLASSES
from lrcore.course.controls import choice, slider
from lrcore.course.drawing import MODEL, RIVAL, boxes, class_dots, curve, dots, guide, landscape, star
from lrcore.course.fitting import STUDENTS, best_weights, moments, survey
from lrcore.course.lesson import Lesson, common
from lrcore.course.scene import Anchor, Axis, Film, Formula, Label, Mark, Panel, Scene, formulas
from lrcore.course.toydata import Points
from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.links import Array, logit, sigmoid
from lrcore.numerics.losses import LOSSES
from lrcore.numerics.objective import Objective
from lrcore.numerics.training import train

lesson = Lesson("loss")
say = lesson.say
HOURS, PASSED = STUDENTS.X[:, 0], STUDENTS.y
MIDDLE = float(HOURS.mean())
# The students mirror each other about the middle, so here the best intercept is 0.
CENTRED = Points(STUDENTS.X - MIDDLE, PASSED)
SCALED = Points(CENTRED.X / CENTRED.X.std(), PASSED)
BEST_SLOPE = float(best_weights(CENTRED)[1])
REACH = 10.0
STEPS = 300


def chances(slopes: Array) -> Array:
    """For each slope, the probability that it gives to what each student really did."""
    return sigmoid(np.outer(slopes, (2 * PASSED - 1) * (HOURS - MIDDLE)))


@lesson.topic(slider("slope", 0.5, -0.5, 4, 0.05), answer={"slope": 4.0})
def likelihood(slope: float) -> Scene:
    x, slopes = np.linspace(0.5, 8.5, 81), np.linspace(-0.5, 4, 91)
    p, given = sigmoid(slope * (HOURS - MIDDLE)), chances(np.array([slope]))[0]
    students: list[Mark] = [
        boxes((HOURS[rows] - 0.2, HOURS[rows] + 0.2), (p[rows], 1 - label), CLASSES[label], fill=0.45)
        for label, rows in enumerate((PASSED == 0, PASSED == 1))
    ]
    students += [curve(x, sigmoid(slope * (x - MIDDLE)), MODEL), *class_dots(HOURS, PASSED, PASSED, 12)]
    students += [
        Label(hours, passed, f"{chance:.2f}", lift=2 * passed - 1, room=0.115)
        for hours, passed, chance in zip(HOURS, PASSED, given, strict=True)
    ]

    def panel(values: Array, title: str) -> Panel:
        *others, best, now = values
        marks = [
            curve(slopes, others, MODEL),
            star(BEST_SLOPE, best, common("best")),
            dots(slope, now, MODEL),
        ]
        return Panel(Axis(-0.5, 4, "w"), Axis(0, 1.1 * values.max()), marks, say(title))

    products = chances(np.append(slopes, [BEST_SLOPE, slope])).prod(axis=1)
    losses = -np.log(products) / len(HOURS)
    across, up = Axis(0.5, 8.5, common("hours")), Axis(-0.15, 1.15, common("probability"))
    return Scene(
        [
            Panel(across, up, students, say("chances"), share=1.7),
            panel(products, "likelihood_curve"),
            panel(losses, "cross_entropy_curve"),
        ],
        say("likelihood_result", value=products[-1], logarithm=np.log(products[-1]), loss=losses[-1]),
        formulas(r"L = \prod_i ŷ_i^{\,y_i}(1 - ŷ_i)^{1 - y_i}", r"J = -\frac1m \ln L"),
    )


@lesson.topic(choice("label", ("1", "0"), str), slider("p", 0.1, 0.01, 0.99, 0.01), answer={"p": 0.01})
def mistake(label: str, p: float) -> Scene:
    ps = np.append(sigmoid(np.linspace(-5.5, 5.5, 111)), p)
    marks: list[Mark] = []
    for (name, loss), colour in zip(LOSSES.items(), (MODEL, RIVAL), strict=True):
        *costs, cost = loss.value(logit(ps), np.array(int(label)))
        marks += [curve(ps[:-1], costs, colour, say(name)), guide([p, p], [0, cost]), dots(p, cost, colour)]
        side: Anchor = "start" if p < 0.5 else "end"
        marks.append(Label(p, cost, f"{cost:.2f}", colour, 22, side, lift=0.7, bold=True, dodge=True))
    chance = p if label == "1" else 1 - p
    cost = -math.log(chance)
    return Scene(
        [Panel(Axis(0, 1, common("probability")), Axis(0, 6, common("loss")), marks)],
        say("mistake_result", chance=chance, cost=cost),
        [Formula(r"\ell = -y \ln ŷ - (1 - y) \ln(1 - ŷ) = @", [f"{cost:.2f}"])],
    )


@cache
def _terrain(loss: str) -> tuple[list[Mark], Array]:
    """The map of a loss over w and b, and its lowest point."""
    objective = Objective(*SCALED, loss)
    surface = survey(lambda grid: objective.value(grid[:, ::-1]), np.outer([-REACH, REACH], [1, 1]), 49)
    best = train(*SCALED, Hyperparameters("momentum", rate=1, tolerance=1e-4, loss=loss)).weights[-1]
    return [*landscape(surface), star(best[1], best[0])], best


@lesson.topic(slider("w", -6.0, -7, 7, 0.5, pack=2), slider("b", 4.0, -7, 7, 0.5, pack=2))
def surfaces(w: float, b: float) -> Film:
    """The same data, start and learning rate under each loss."""
    steps = moments(STEPS, 30)
    paths = {
        loss: train(
            *SCALED, Hyperparameters(rate=0.5, steps=STEPS, tolerance=0, loss=loss, start=(b, w))
        ).weights[steps]
        for loss in LOSSES
    }
    reach = Axis(-REACH, REACH, "w"), Axis(-REACH, REACH, "b")

    def frame(count: int, step: int) -> Scene:
        panels, distances = [], {}
        for loss, path in paths.items():
            (ground, best), here = _terrain(loss), path[count - 1]
            walk = [curve(path[:, 1], path[:, 0], MODEL, upto=count), dots(here[1], here[0], MODEL)]
            panels.append(Panel(*reach, [*ground, *walk], say(loss)))
            distances[loss] = math.dist(here, best)
        slopes = formulas(
            r"\frac{\partial \ell}{\partial z} = ŷ - y",
            r"\frac{\partial (ŷ - y)^2}{\partial z} = 2(ŷ - y)\,ŷ\,(1 - ŷ)",
        )
        return Scene(panels, say("surfaces_result", steps=step, **distances), slopes, step=step)

    return [frame(count, step) for count, step in enumerate(steps, start=1)]
