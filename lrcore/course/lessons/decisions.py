"""From a fitted model's probabilities, for cases that it has not seen, to decisions."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

from lrcore.charts.theme import CLASSES, GREY
from lrcore.course import reviews, toydata
from lrcore.course.controls import scale, slider
from lrcore.course.drawing import (
    MODEL,
    bars,
    boundary,
    boxes,
    categories,
    curve,
    dots,
    guide,
    plane,
    readings,
    star,
)
from lrcore.course.fitting import extent, library_fit, probability, weights_of
from lrcore.course.lesson import Lesson, common
from lrcore.course.matrix import confusion, confusion_matrix
from lrcore.course.scene import Axis, Formula, Mark, Panel, Scene, Text, formulas
from lrcore.course.toydata import Points
from lrcore.numerics.links import Array

lesson = Lesson("decisions")
say = lesson.say
THRESHOLD = slider("threshold", 0.5, 0, 1, 0.01)
BINS = 25
CASES = 1000
SHARE = Axis(0, 1.12, scale="percent")


class Exam(NamedTuple):
    points: Points
    weights: Array
    p: Array

    def counts(self, threshold: float = 0.5) -> NDArray[np.intp]:
        return confusion(self.points.y, self.p >= threshold)


def _examine(training: Points, test: Points, class_weight: float = 1.0) -> Exam:
    weights = weights_of(library_fit(training, class_weight={0: 1, 1: class_weight}))
    return Exam(test, weights, probability(weights, test.X))


@cache
def exam(data: str = "blobs", noise: float = 0.7, class_weight: float = 1.0) -> Exam:
    """A point of class 1 counts `class_weight` times in training."""
    return _examine(
        toydata.make(data, 400, noise), toydata.unseen(data, noise=noise, count=500), class_weight
    )


def histogram(test: Exam, low: float, high: float) -> Panel:
    """Class 1 stands above the axis and class 0 hangs below. The band from `low` to `high` is marked."""
    edges = np.linspace(0, 1, BINS + 1)
    below, above = (np.histogram(test.p[test.points.y == k], edges)[0] for k in (0, 1))
    reach = 1.05 * max(below.max(), above.max())
    marks: list[Mark] = [
        bars(edges[:-1] + 0.5 / BINS, heights, CLASSES[k], common("class", number=k), 0.9 / BINS)
        for k, heights in enumerate((-below, above))
    ]
    if low < high:
        marks.insert(0, boxes((low, high), (-reach, reach), GREY, say("band"), fill=0.25))
    marks.append(curve([(low + high) / 2] * 2, [-reach, reach], MODEL, say("threshold")))
    up = Axis(-reach, reach, say("cases"), ticks=[(count, str(abs(count))) for count in (-50, 0, 50)])
    return Panel(Axis(0, 1, common("probability")), up, marks)


def fraction(name: str, top: str, bottom: str, part: int, whole: int) -> Formula:
    """A share of nothing has no value."""
    value: Text = f"{part / whole:.1%}" if whole else say("undefined")
    return Formula(r"@ = \frac{@}{@} = @", [say(name), top, bottom, value])


@lesson.topic(THRESHOLD, answer={"threshold": 0.1})
def threshold(threshold: float) -> Scene:
    test = exam()
    counts = test.counts(threshold)
    (tn, fp), (fn, tp) = counts.tolist()
    return Scene(
        [histogram(test, threshold, threshold), confusion_matrix(counts)],
        formulas=[
            fraction("accuracy", f"{tp} + {tn}", str(counts.sum()), tp + tn, counts.sum()),
            fraction("precision", str(tp), f"{tp} + {fp}", tp, tp + fp),
            fraction("recall", str(tp), f"{tp} + {fn}", tp, tp + fn),
            fraction("f1", f"2 · {tp}", f"2 · {tp} + {fp} + {fn}", 2 * tp, 2 * tp + fp + fn),
        ],
    )


@lesson.topic(
    scale("share", 0.5, (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)), answer={"share": 0.01}
)
def rare(share: float) -> Scene:
    def draw(count: int, seed: int) -> Points:
        y = (np.arange(count) < round(share * count)).astype(float)
        return Points(np.random.default_rng(seed).normal(size=(count, 1)) + 1.2 * y[:, None], y)

    counts = _examine(draw(4 * CASES, 0), draw(CASES, 1)).counts()
    (tn, _), (fn, tp) = counts.tolist()
    accuracy, recall = (tn + tp) / CASES, tp / (tp + fn)
    marks = [
        bars([-0.2, 0.8], [1 - share, 0], GREY, say("lazy"), 0.38),
        bars([0.2, 1.2], [accuracy, recall], MODEL, say("model"), 0.38),
        *readings([-0.2, 0.8, 0.2, 1.2], [1 - share, 0, accuracy, recall], ".0%", size=20, room=0.18),
    ]
    return Scene(
        [Panel(categories([say("accuracy"), say("recall")]), SHARE, marks), confusion_matrix(counts)],
        say("rare_result", accuracy=accuracy, found=tp, rare=tp + fn),
        [
            fraction("accuracy", f"{tp} + {tn}", str(CASES), tp + tn, CASES),
            fraction("recall", str(tp), f"{tp} + {fn}", tp, tp + fn),
        ],
    )


@cache
def complaint_counts() -> Array:
    """For each threshold on the chance of a complaint, the confusion matrix of real, unseen reviews."""
    training, test = reviews.real_reviews()
    p = reviews.word_model(list).fit(training.words, training.labels).predict_proba(test.words)[:, 0]
    return np.array([confusion(1 - test.labels, p >= cut) for cut in THRESHOLD.options])


@lesson.topic(
    slider("threshold", 0.5, 0, 1, 0.01, pack=0.02),
    scale("miss", 50, (5, 10, 20, 50, 100, 200)),
    scale("alarm", 10, (2, 5, 10, 20, 50), pack=(2, 10, 50)),
    answer={"threshold": 0.2},
)
def costs(threshold: float, miss: int, alarm: int) -> Scene:
    every, cuts = complaint_counts(), THRESHOLD.options
    totals, here = alarm * every[:, 0, 1] + miss * every[:, 1, 0], round(100 * threshold)
    (_, alarms), (missed, _) = every[here].tolist()
    best = int(totals.argmin())
    marks = [
        curve(cuts, totals, MODEL),
        star(cuts[best], totals[best], common("best")),
        dots(cuts[here], totals[here], MODEL),
    ]
    outcomes = [say("left_alone"), common("false_positive"), common("false_negative"), say("caught")]
    return Scene(
        [
            Panel(
                Axis(0, 1, say("complaint_from")),
                Axis(0, 1.05 * totals.max(), say("yuan")),
                marks,
                spoiler=True,
            ),
            confusion_matrix(every[here], [say("praise"), say("complaint")], outcomes),
        ],
        say("costs_result", missed=missed, miss=miss, alarms=alarms, alarm=alarm, total=totals[here]),
        [
            Formula(
                r"t^* \approx \frac{@}{@ + @} = @",
                [*map(str, (alarm, alarm, miss)), f"{alarm / (alarm + miss):.2f}"],
                spoiler=True,
            )
        ],
    )


@cache
def _curves(overlap: float) -> tuple[Mark, Mark, float]:
    test = exam(noise=overlap)
    alarms, found, _ = metrics.roc_curve(test.points.y, test.p)
    precision, recall, _ = metrics.precision_recall_curve(test.points.y, test.p, drop_intermediate=True)
    return curve(alarms, found, MODEL), curve(recall[:-1], precision[:-1], MODEL), metrics.auc(alarms, found)


@lesson.topic(THRESHOLD, scale("overlap", 0.7, (0.2, 0.45, 0.7, 1.0, 2.0, 5.0)), answer={"overlap": 2.0})
def roc(threshold: float, overlap: float) -> Scene:
    (tn, fp), (fn, tp) = exam(noise=overlap).counts(threshold).tolist()
    ranking, precision, area = _curves(overlap)
    found = tp / (tp + fn)
    left = [guide([0, 1], [0, 1], name=common("guessing")), ranking, dots(fp / (fp + tn), found, MODEL)]
    right = [guide([0, 1], [0.5, 0.5]), precision, *([dots(found, tp / (tp + fp), MODEL)] if tp + fp else [])]

    def axis(name: str) -> Axis:
        return Axis(-0.02, 1.02, say(name), "percent")

    return Scene(
        [
            Panel(axis("alarm_axis"), axis("recall_axis"), left, f"ROC · AUC {area:.3f}"),
            Panel(axis("recall_axis"), axis("precision"), right, say("precision_recall")),
        ],
        say("roc_result", area=area),
        [
            Formula(r"\text{TPR} = \frac{@}{@} = @", [say("found"), say("ones"), f"{found:.1%}"]),
            Formula(r"\text{FPR} = \frac{@}{@} = @", [say("flagged"), say("zeros"), f"{fp / (fp + tn):.1%}"]),
        ],
    )


@lesson.topic(scale("weight", 3.0, (1.0, 2.0, 3.0, 5.0, 9.0, 15.0, 30.0)), answer={"weight": 9.0})
def weights(weight: float) -> Scene:
    plain, weighted = exam("imbalanced"), exam("imbalanced", class_weight=weight)
    cuts, marks = [], []
    for test, colour, name, shift in ((plain, GREY, "plain", -0.22), (weighted, MODEL, "weighted", 0.22)):
        (tn, fp), (fn, tp) = test.counts().tolist()
        scores, places = [(tn + tp) / len(test.p), tp / (tp + fp), tp / (tp + fn)], np.arange(3) + shift
        cuts.append(boundary(test.weights, extent(plain.points.X), colour, say(name), dashed=test is plain))
        marks += [bars(places, scores, colour, width=0.42), *readings(places, scores, ".0%", room=0.14)]
    names = categories([say(name) for name in ("accuracy", "precision", "recall")])
    return Scene(
        [plane(plain.points, cuts), Panel(names, SHARE, marks)],
        say("weights_result", found=tp, rare=tp + fn, alarms=fp, baseline=(tn + fp) / len(plain.p)),
        formulas(
            r"J = \frac{\sum_i c_{y_i} \ell_i}{\sum_i c_{y_i}}", r"\text{balanced:} \; c_k = \frac{m}{2 m_k}"
        ),
    )


@lesson.topic(slider("reach", 0.2, 0, 0.45, 0.01), answer={"reach": 0.27})
def doubt(reach: float) -> Scene:
    test, low, high = exam(), 0.5 - reach, 0.5 + reach
    inside, wrong = (low < test.p) & (test.p < high), (test.p >= 0.5) != test.points.y
    accuracies = {"before": 1 - wrong.mean(), "after": 1 - wrong[~inside].mean()}
    return Scene(
        [histogram(test, low, high)],
        say("doubt_result", share=inside.mean(), mistakes=inside[wrong].mean(), **accuracies),
        [Formula("@ < ŷ < @", [f"{low:.2f}", f"{high:.2f}"])],
    )
