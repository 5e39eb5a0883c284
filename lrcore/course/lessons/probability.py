"""From a line to a probability, with eight students, their hours of study, and whether they passed."""

import math

import numpy as np

from lrcore.charts.theme import GREY, NEGATIVE, POSITIVE
from lrcore.course.controls import scale, slider
from lrcore.course.drawing import MODEL, RIVAL, blank, boxes, class_dots, curve, dots, guide, number, unit
from lrcore.course.fitting import STUDENTS, best_weights
from lrcore.course.lesson import Lesson, common
from lrcore.course.matrix import matrix
from lrcore.course.scene import Axis, Formula, Label, Mark, Panel, Scene, formulas
from lrcore.course.toydata import Points
from lrcore.numerics import links
from lrcore.numerics.losses import CrossEntropy

lesson = Lesson("probability")
say = lesson.say
HOURS, PASSED = STUDENTS.X[:, 0], STUDENTS.y
CUSTOMERS = 100


@lesson.topic(slider("far", 20, 9, 60, 1), answer={"far": 60})
def line(far: int) -> Scene:
    hours, passed = np.append(HOURS, far), np.append(PASSED, 1)
    slope, intercept = np.polyfit(hours, passed, 1)
    b, w = best_weights(Points(hours[:, None], passed))
    linear, logistic = (0.5 - intercept) / slope, -b / w

    def panel(end: float, title: str) -> Panel:
        x, shown = np.linspace(0, end, 120), hours < end
        marks = [
            boxes((0, end), ([-0.3, 1], [0, 1.5]), GREY, fill=0.15),
            guide([0, end], [0.5, 0.5]),
            curve([0, end], [intercept, intercept + slope * end], RIVAL, say("linear")),
            curve(x, links.sigmoid(w * x + b), MODEL, say("logistic")),
            *class_dots(hours[shown], passed[shown], passed[shown], 12, named=False),
            dots(linear, 0.5, RIVAL, symbol="cross"),
            dots(logistic, 0.5, MODEL, symbol="cross"),
        ]
        return Panel(Axis(0, end, common("hours")), Axis(-0.3, 1.5, say("output")), marks, say(title))

    return Scene(
        [panel(far + 1, "everyone"), panel(8.5, "close_up")],
        say("line_result", linear=linear, logistic=logistic),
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


@lesson.topic(
    slider("p", 0.5, 0.01, 0.99, 0.01, pack=0.05), slider("effect", 0.7, -2, 2, 0.1), answer={"p": 0.95}
)
def odds(p: float, effect: float) -> Scene:
    """The same two cases on three rulers, which are lined up by log-odds."""
    z = float(links.logit(p))
    reach, round_odds = max(5.6, abs(z) + 2, abs(z + effect) + 2), np.log([1 / 99, 1 / 9, 1, 9, 99]).tolist()
    rulers = {
        "log_odds": ([-4, -2, 0, 2, 4], lambda z: number(round(z, 9), "z.3g")),
        "odds": (round_odds, lambda z: f"{math.exp(z):.3g} : 1" if z >= 0 else f"1 : {math.exp(-z):.3g}"),
        "probability": (round_odds, lambda z: f"{100 / (1 + math.exp(-z)):.3g}%"),
    }
    marks: list[Mark] = []
    for height, (ticks, read) in enumerate(rulers.values()):
        marks += [
            curve([-reach, reach], [height] * 2, GREY, width=2),
            dots(ticks, [height] * 5, GREY, size=7),
        ]
        marks += [Label(tick, height, read(tick), lift=-1.1, room=0.17) for tick in ticks]
    for score, colour, name, ahead in (
        (z, RIVAL, "x", effect < 0),
        (z + effect, MODEL, "x + 1", effect >= 0),
    ):
        marks += [guide([score] * 2, [0, 2], colour), dots([score] * 3, [0, 1, 2], colour, name)]
        marks += [
            Label(score, height, read(score), colour, 22, "start" if ahead else "end", lift=0.9, bold=True)
            for height, (_, read) in enumerate(rulers.values())
        ]
    names = Axis(-0.4, 2.5, ticks=[(height, say(f"scale_{name}")) for height, name in enumerate(rulers)])
    ratio = math.exp(effect)
    return Scene(
        [Panel(blank(-reach, reach), names, marks)],
        say("odds_result", w=effect, ratio=ratio, before=p, after=float(links.sigmoid(z + effect))),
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
