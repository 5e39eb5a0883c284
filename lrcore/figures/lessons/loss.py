import numpy as np
import plotly.graph_objects as go

from lrcore.figures.lessons.parts import (
    GREEN,
    PINK,
    Look,
    add,
    animate,
    axes,
    class_dots,
    dots,
    guide,
    landscape,
    line,
    panel,
    panels,
    star,
    stems,
)
from lrcore.figures.theme import NEGATIVE, POSITIVE, faded
from lrcore.i18n import Translator
from lrcore.numerics.links import logit, sigmoid
from lrcore.numerics.losses import LOSSES
from lrcore.teaching.lessons.fitting import moments
from lrcore.teaching.lessons.loss import MIDDLE, REACH, SLOPES, STEPS, Descent, Likelihood, likelihood
from lrcore.teaching.lessons.probability import STUDENTS


def likelihood_figure(now: Likelihood, best: Likelihood, t: Translator) -> go.Figure:
    figure = panels(
        (t("lesson_loss.chances"), t("lesson_probability.hours"), t("lessons.probability")),
        (t("lesson_loss.likelihood_curve"), "", ""),
        (t("lesson_loss.cross_entropy_curve"), "w", ""),
        rows=2,
        cols=2,
        specs=[[{"rowspan": 2}, {}], [None, {}]],
        vertical_spacing=0.22,
    )
    hours, passed, x = STUDENTS.X[:, 0], STUDENTS.y, np.linspace(0.5, 8.5, 120)
    p = sigmoid(now.w * (hours - MIDDLE))
    for label, colour in enumerate((NEGATIVE, POSITIVE)):
        rows = passed == label
        add(figure, 1, stems(hours[rows], p[rows], 1 - label, faded(colour, 0.45), width=14))
    readings: Look = {
        "text": [f"{chance:.2f}" for chance in now.chances],
        "hoverinfo": "skip",
        "hovertemplate": None,
    }
    add(
        figure,
        1,
        line(x, sigmoid(now.w * (x - MIDDLE)), GREEN),
        *class_dots(hours, passed, passed, t, 11),
        dots(
            hours, np.where(passed, 1.08, -0.08), GREEN, mode="text", textposition="middle center", **readings
        ),
    )
    tried = [likelihood(w) for w in SLOPES]
    for row, measure in enumerate(("value", "cross_entropy"), start=1):
        add(
            figure,
            2,
            line(SLOPES, [getattr(each, measure) for each in tried], GREEN),
            star(best.w, getattr(best, measure), t("lessons.best") if row == 1 else ""),
            dots(now.w, getattr(now, measure), PINK),
            row=row,
        )
    return figure


def cost_figure(p: float, label: int, t: Translator) -> go.Figure:
    figure = panel(t("lessons.probability"), t("lessons.loss"))
    ps = np.append(np.linspace(0.002, 0.998, 300), p)
    for (name, loss), colour in zip(LOSSES.items(), (GREEN, PINK), strict=True):
        costs = loss.value(logit(ps), np.array(label))
        figure.add_trace(line(ps[:-1], costs[:-1], colour, t(f"lesson_loss.{name}")))
        figure.add_traces(
            [
                guide([p, p], [0, costs[-1]]),
                dots(p, costs[-1], colour, text=f"<b>{costs[-1]:.2f}</b>", textposition="top right"),
            ]
        )
    return figure.update_xaxes(range=[0, 1]).update_yaxes(range=[0, 6])


def surfaces(descents: dict[str, Descent], t: Translator) -> go.Figure:
    figure = panels(*((t(f"lesson_loss.{loss}"), "w", "b") for loss in descents))
    for column, descent in enumerate(descents.values(), start=1):
        add(figure, column, landscape(descent.surface), star(descent.best[1], descent.best[0]))
    steps = moments(STEPS)

    def frame(count: int) -> list[go.Scatter]:
        traces = []
        for column, descent in enumerate(descents.values(), start=1):
            b, w = descent.run.weights[steps[:count]].T
            traces += [
                line(w, b, NEGATIVE, **axes(column)),
                dots(w[-1], b[-1], NEGATIVE, size=11, **axes(column)),
            ]
        return traces

    reach = [-REACH, REACH]
    figure.update_xaxes(range=reach, showgrid=False).update_yaxes(range=reach, showgrid=False)
    return animate(figure, steps, [frame(count + 1) for count in range(len(steps))], t)
