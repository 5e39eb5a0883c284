"""One-vs-rest and softmax on the same clouds of points."""

import numpy as np

from lrcore.charts.theme import CLASSES
from lrcore.course.controls import choice, scale, slider
from lrcore.course.drawing import bars, boundary, categories, curve, plane, positive_side, readings, rectangle
from lrcore.course.fitting import extent, moments
from lrcore.course.lesson import Lesson, common
from lrcore.course.scene import Axis, Film, Formula, Mark, Panel, Scene, Text, formulas
from lrcore.course.toydata import Points
from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import Array
from lrcore.numerics.multiclass import LINKS, softmax, train_classes

lesson = Lesson("multiclass")
say = lesson.say
STEPS = 1500
POINTS_PER_CLASS = 40
LINK_FORMULAS = formulas(r"ŷ_k = \sigma(z_k)", r"ŷ_k = \frac{e^{z_k}}{\sum_j e^{z_j}}")


def clouds(layout: str, classes: int, spread: float) -> Points:
    y = np.arange(classes * POINTS_PER_CLASS, dtype=np.float64) % classes
    if layout == "ring":
        angle = 2 * np.pi * y / classes + 0.5
        # Off centre, or the very first step would already point the right way.
        centres = 1.5 * np.column_stack([np.cos(angle), np.sin(angle)]) + [1.5, 1]
    else:
        centres = np.outer(y - (classes - 1) / 2, [1.6, 0.8])
    return Points(centres + np.random.default_rng(0).normal(0, spread, centres.shape), y)


def territories(W: Array, corners: Array) -> list[Array]:
    """For each class, the polygon between the corners in which its score is highest."""
    polygons = []
    for own in range(W.shape[1]):
        polygon = rectangle(corners)
        for rival in np.delete(W, own, axis=1).T:
            polygon = positive_side(polygon, W[:, own] - rival)[0]
        polygons.append(polygon)
    return polygons


@lesson.topic(
    choice("layout", ("ring", "row")),
    slider("classes", 3, 2, 4, 1),
    scale("spread", 0.7, (0.3, 0.5, 0.7, 1.0), pack=(0.3, 0.7, 1.0)),
    answer={"layout": "row", "classes": 4},
    source=(softmax, train_classes),
)
def regions(layout: str, classes: int, spread: float) -> Film:
    points = clouds(layout, classes, spread)
    paths = {method: train_classes(*points, method, 0.4, STEPS) for method in LINKS}
    corners, scatter = extent(points.X), plane(points, [])
    rules = [*LINK_FORMULAS, Formula(r"\nabla J = \frac1m X^\top(Ŷ - Y)")]

    def frame(step: int) -> Scene:
        panels, scores = [], {}
        for method, path in paths.items():
            W = path[step]
            marks: list[Mark] = [
                curve(polygon[:, 0], polygon[:, 1], CLASSES[k], width=0, fill=0.18)
                for k, polygon in enumerate(territories(W, corners))
            ]
            if method == "one_vs_rest":
                marks += [boundary(w, corners, CLASSES[k], width=2, dashed=True) for k, w in enumerate(W.T)]
            panels.append(Panel(scatter.x, scatter.y, [*marks, *scatter.marks], say(method)))
            scores[method] = np.mean((with_intercept(points.X) @ W).argmax(axis=1) == points.y)
        return Scene(panels, say("regions_result", **scores), rules, step=step)

    # At step 0 every class ties everywhere.
    return [frame(step) for step in moments(STEPS, 30)[1:]]


@lesson.topic(
    *(slider(f"z{k}", z, -5, 5, 0.1, pack=1) for k, z in enumerate((2.0, 1.0, -1.0))),
    answer={"z0": 4.0, "z1": 3.0, "z2": 1.0},
)
def shares(z0: float, z1: float, z2: float) -> Scene:
    scores = np.array([z0, z1, z2])
    chances = {method: link(scores) for method, link in LINKS.items()}

    def panel(heights: Array, axis: Axis, spec: str, title: Text) -> Panel:
        marks: list[Mark] = [bars(k, height, CLASSES[k]) for k, height in enumerate(heights)]
        marks += readings(range(3), heights, spec, size=20, room=0.3)
        return Panel(categories("012", say("class")), axis, marks, title)

    percent = Axis(0, 1.15, scale="percent")
    return Scene(
        [
            panel(scores, Axis(-6.5, 6.5), "z.1f", common("score")),
            *(panel(p, percent, ".1%", say(method)) for method, p in chances.items()),
        ],
        say("shares_result", **{method: p.sum() for method, p in chances.items()}),
        [*LINK_FORMULAS, Formula(r"\ell = -\sum_k y_k \ln ŷ_k")],
        notes=[say("shares_loss", chance=chances["softmax"][0], loss=-np.log(chances["softmax"][0]))],
    )
