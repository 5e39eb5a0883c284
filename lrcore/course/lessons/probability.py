"""From a line to a probability, with students, their hours of study, and whether they passed."""

import math
from typing import NamedTuple

import numpy as np

from lrcore.charts.theme import GREY, NEGATIVE, POSITIVE, WRONG
from lrcore.course.controls import scale, slider
from lrcore.course.drawing import MODEL, RIVAL, blank, boxes, class_dots, curve, dots, guide, number, unit
from lrcore.course.fitting import STUDENTS, best_weights
from lrcore.course.lesson import Lesson, common
from lrcore.course.matrix import matrix
from lrcore.course.scene import Anchor, Axis, Formula, Label, Mark, Panel, Scene, Text, formulas
from lrcore.course.toydata import Points
from lrcore.numerics import links
from lrcore.numerics.losses import CrossEntropy

lesson = Lesson("probability")
say = lesson.say
HOURS, PASSED = STUDENTS.X[:, 0], STUDENTS.y
# Fewer pass than fail, so a line that a far point flattens crosses one half beyond the students who passed.
CLASS = Points(
    np.array([1, 1.5, 2, 2.5, 3, 3.5, 4, 6, 6.5, 7, 8])[:, None],
    np.array([0.0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1]),
)
CUSTOMERS = 100


@lesson.topic(slider("far", 20, 9, 60, 1), answer={"far": 60})
def line(far: int) -> Scene:
    hours, passed = np.append(CLASS.X, far), np.append(CLASS.y, 1)
    slope, intercept = np.polyfit(hours, passed, 1)
    b, w = best_weights(Points(hours[:, None], passed))
    linear, logistic = (0.5 - intercept) / slope, -b / w
    line_wrong, curve_wrong = ((hours >= threshold) != passed for threshold in (linear, logistic))

    def panel(end: float, title: str) -> Panel:
        x, shown = np.linspace(0, end, 120), hours < end
        wronged = shown & line_wrong & ~curve_wrong
        marks = [
            boxes((0, end), ([-0.3, 1], [0, 1.5]), GREY, fill=0.15),
            guide([0, end], [0.5, 0.5]),
            curve([0, end], [intercept, intercept + slope * end], RIVAL, say("linear")),
            curve(x, links.sigmoid(w * x + b), MODEL, say("logistic")),
            *class_dots(hours[shown], passed[shown], passed[shown], 12, named=False),
            dots(hours[wronged], passed[wronged], WRONG, say("wronged"), size=22, symbol="ring"),
            dots(linear, 0.5, RIVAL, symbol="cross"),
            dots(logistic, 0.5, MODEL, symbol="cross"),
        ]
        return Panel(Axis(0, end, common("hours")), Axis(-0.3, 1.5, say("output")), marks, say(title))

    mistakes = {"line_wrong": line_wrong.sum(), "curve_wrong": curve_wrong.sum()}
    return Scene(
        [panel(far + 1, "everyone"), panel(10, "close_up")],
        say("line_result", linear=linear, logistic=logistic, **mistakes),
        formulas(r"ŷ = wx + b \quad \longrightarrow \quad ŷ = \sigma(wx + b)"),
        details=say("line_table"),
    )


@lesson.topic(
    slider("w", 1.0, -4, 4, 0.1, pack=0.5),
    slider("b", 0.0, -6, 6, 0.1, pack=0.5),
    slider("x", 1.5, -6, 6, 0.1, pack=1.5),
    answer={"w": 0.0},
)
def sigmoid(w: float, b: float, x: float) -> Scene:
    z = w * x + b
    p, reach = float(links.sigmoid(z)), max(6, math.ceil(abs(z)) + 1)
    xs, zs = np.linspace(-6, 6, 97), np.linspace(-reach, reach, 121)
    model = [guide([-6, 6], [0.5, 0.5]), curve(xs, links.sigmoid(w * xs + b), MODEL), dots(x, p, POSITIVE)]
    itself = [
        curve(zs, links.sigmoid(zs), MODEL),
        curve(zs, links.sigmoid(zs) * links.sigmoid(-zs), RIVAL, say("derivative")),
        guide([-z, -z, np.nan, z, z], [1 - p, 1, np.nan, 0, p]),
        dots(-z, 1 - p, NEGATIVE, "σ(−z)", symbol="square"),
        dots(z, p * (1 - p), RIVAL, size=10),
        dots(z, p, POSITIVE, "σ(z)"),
    ]
    return Scene(
        [
            Panel(Axis(-6, 6, "x"), unit(common("probability")), model, "σ(wx + b)"),
            Panel(Axis(-reach, reach, common("score")), unit(), itself, "σ(z)"),
        ],
        say("sigmoid_result", z=z, p=p, mirror=1 - p, slope=p * (1 - p)),
        [
            Formula(r"\sigma(z) = \frac{1}{1 + e^{-z}} = @", [f"{p:.3f}"]),
            *formulas(r"\sigma(-z) = 1 - \sigma(z)", r"\frac{d\sigma}{dz} = \sigma\,(1 - \sigma)"),
        ],
    )


@lesson.topic(
    slider("cut", 1.2, 0.5, 8.5, 0.1), scale("steep", 1.0, (0.5, 1.0, 2.0, 4.0, 8.0)), answer={"cut": 1.8}
)
def hard(cut: float, steep: float) -> Scene:
    """The perceptron's step beside the sigmoid, and the loss of each as its threshold moves."""
    x = np.linspace(0.5, 8.5, 161)
    scores = steep * (HOURS - np.append(x, cut)[:, None])
    *steps, wrong = ((scores >= 0) != PASSED).mean(axis=1)
    *slopes, loss = CrossEntropy().value(scores, PASSED).mean(axis=1)
    outputs = [
        curve([0.5, cut, cut, 8.5], [0, 0, 1, 1], RIVAL, say("perceptron")),
        curve(x, links.sigmoid(steep * (x - cut)), MODEL, say("logistic")),
        *class_dots(HOURS, PASSED, PASSED, 12, named=False),
    ]
    losses = [
        curve(x, steps, RIVAL),
        curve(x, slopes, MODEL),
        dots(cut, wrong, RIVAL),
        dots(cut, loss, MODEL),
    ]
    return Scene(
        [
            Panel(Axis(0.5, 8.5, common("hours")), unit(say("output")), outputs),
            Panel(
                Axis(0.5, 8.5, say("cut")), Axis(0, 1.05 * max(slopes), common("loss")), losses, spoiler=True
            ),
        ],
        say("hard_result", wrong=wrong, loss=loss),
        formulas(r"ŷ = [z \ge 0]", r"ŷ = \sigma(z)"),
    )


class Ruler(NamedTuple):
    ends: tuple[float, float]
    cases: links.Array  # at x and at x + 1
    spec: str
    step: Text  # from one case to the other


@lesson.topic(
    slider("p", 0.5, 0.01, 0.99, 0.01, pack=0.05), slider("effect", 0.7, -2, 2, 0.1), answer={"p": 0.95}
)
def odds(p: float, effect: float) -> Scene:
    """The same two cases on three rulers. Each is even in its own unit, so that gaps can be compared."""
    z = float(links.logit(p)) + np.array([0, effect])
    chances, ratio = links.sigmoid(z), math.exp(effect)
    most_odds = max(40, 20 * math.ceil(np.exp(z).max() / 20))
    reach = max(4, 2 * math.ceil(np.abs(z).max() / 2))
    rulers = {
        "log_odds": Ruler((-reach, reach), z, "z.3g", number(effect, "+z.1f")),
        "odds": Ruler((0, most_odds), np.exp(z), ".3g", f"× {ratio:.2f}"),
        "probability": Ruler((0, 1), chances, ".1%", say("points", gain=100 * np.diff(chances)[0])),
    }
    marks: list[Mark] = []
    places = np.array([np.interp(values, ends, (0, 1)) for ends, values, *_ in rulers.values()])
    for height, (ends, values, spec, step) in enumerate(rulers.values()):
        ticks = np.linspace(0, 1, 5)
        marks += [curve([0, 1], [height] * 2, GREY, width=2), dots(ticks, [height] * 5, GREY, size=7)]
        marks += [
            Label(tick, height, number(value, spec.replace(".1%", ".0%")), GREY, lift=-1.1)
            for tick, value in zip(ticks, np.linspace(*ends, 5), strict=False)
        ]
        marks.append(curve(places[height], [height] * 2, MODEL, width=10))
        marks.append(Label(1.14, height, step, size=20, anchor="start", bold=True, room=0.2))
        for place, value, colour, is_right in zip(
            places[height], values, (RIVAL, MODEL), (effect < 0, effect >= 0), strict=True
        ):
            side: Anchor = "start" if is_right else "end"
            marks.append(
                Label(place, height, number(round(value, 9), spec), colour, 20, side, 0.9, bold=True)
            )
    for case, colour, name in zip(places.T, (RIVAL, MODEL), ("x", "x + 1"), strict=True):
        marks += [guide(case, range(3), colour), dots(case, range(3), colour, name)]
    names = Axis(-0.4, 2.5, ticks=[(height, say(f"scale_{name}")) for height, name in enumerate(rulers)])
    return Scene(
        [Panel(blank(-0.1, 1.46), names, marks)],
        say("odds_result", w=effect, ratio=ratio, before=p, after=chances[1]),
        [
            *formulas(r"\ln\frac{p}{1 - p} = wx + b", r"\frac{p}{1 - p} = e^{wx + b}"),
            Formula(r"\frac{e^{w(x + 1) + b}}{e^{wx + b}} = e^w = @", [f"{ratio:.2f}"]),
        ],
    )


@lesson.topic(slider("coupon", 30, 5, 95, 5), slider("plain", 30, 5, 95, 5), answer={"coupon": 60})
def counts(coupon: int, plain: int) -> Scene:
    """An odds ratio twice: from a table of counts, and as the fitted weight of one yes-or-no feature."""
    table = np.array([[CUSTOMERS - plain, plain], [CUSTOMERS - coupon, coupon]])
    had, bought = (np.repeat(values, table.ravel()) for values in ([0.0, 0, 1, 1], [0.0, 1, 0, 1]))
    b, w = best_weights(Points(had[:, None], bought))
    ratio = (coupon / (CUSTOMERS - coupon)) / (plain / (CUSTOMERS - plain))
    groups, x, shares = (
        [say("no_coupon"), say("had_coupon")],
        np.linspace(-0.5, 1.5, 41),
        table[:, 1] / CUSTOMERS,
    )
    fit = [
        curve(x, links.sigmoid(w * x + b), MODEL, say("logistic")),
        dots([0, 1], shares, POSITIVE, say("share_bought")),
    ]
    cells = [str(count) for count in table[::-1, ::-1].ravel()]
    return Scene(
        [
            matrix(table, groups, [say("left"), say("bought")], [[NEGATIVE, POSITIVE]] * 2),
            Panel(Axis(-0.5, 1.5, ticks=list(enumerate(groups))), unit(say("chance_to_buy")), fit),
        ],
        say("counts_result", ratio=ratio, fitted=math.exp(w), times=coupon / plain),
        [
            Formula(r"\text{OR} = \frac{@ / @}{@ / @} = @", [*cells, f"{ratio:.2f}"]),
            Formula(r"e^w = e^{@} = @", [number(w, "z.3f"), f"{math.exp(w):.2f}"]),
        ],
    )
