import numpy as np
import plotly.graph_objects as go

from lrcore.figures.lessons.parts import (
    GREEN,
    PINK,
    add,
    animate,
    axes,
    boundary,
    class_dots,
    dots,
    line,
    panels,
    scatter,
    weight_bars,
)
from lrcore.figures.theme import GREY
from lrcore.i18n import Translator
from lrcore.numerics.links import Array, sigmoid
from lrcore.numerics.training import Run
from lrcore.teaching.lessons.descent import REFERENCE, WorkedStep
from lrcore.teaching.lessons.fitting import moments


def loop(run: Run, t: Translator) -> go.Figure:
    figure = panels(("", "x₁", "x₂"), ("", t("lessons.step"), t("lessons.loss")))
    scatter(figure, REFERENCE, t)
    add(figure, 2, line(np.arange(run.steps + 1), run.losses, GREY, width=2))
    steps = moments(run.steps)
    frames = [[boundary(run.weights[k], GREEN), dots(k, run.losses[k], GREEN, **axes(2))] for k in steps]
    return animate(figure, steps, frames, t)


def comparison(ours: Array, theirs: Array, t: Translator) -> go.Figure:
    figure = panels(("", "x₁", "x₂"), ("", "", t("lessons.weight")))
    scatter(figure, REFERENCE, t)
    name = t("lesson_descent.ours")
    add(figure, 1, boundary(ours, GREEN, name, width=5), boundary(theirs, PINK, "scikit-learn", dash="dash"))
    add(figure, 2, weight_bars(ours, GREEN, name), weight_bars(theirs, PINK, "scikit-learn"))
    return figure


def worked_figure(step: WorkedStep, t: Translator) -> go.Figure:
    figure = panels(("", "x", "ŷ"), ("", t("lessons.step"), "w"))
    hours, labels = step.points.X[:, 0], step.points.y
    x = np.linspace(hours.min(), hours.max(), 100)
    for (b, w), colour, name in ((step.before, GREY, "before"), (step.after, GREEN, "after")):
        add(figure, 1, line(x, sigmoid(w * x + b), colour, t(f"lesson_descent.{name}")))
    add(figure, 1, *class_dots(hours, labels, labels, t, 11, showlegend=False))
    steps = moments(step.run.steps, 200)[1:]
    add(figure, 2, line(steps, step.run.weights[steps, 1], GREEN), dots(step.number, step.after[1], GREEN))
    figure.update_layout(legend={"y": 1, "yref": "paper", "x": 0, "xanchor": "left"})
    return figure.update_xaxes(type="log", dtick=1, col=2)


def arithmetic(step: WorkedStep) -> list[str]:
    """The step as LaTeX: the forward pass, then loss, gradient and update."""
    (b, w), (new_b, new_w) = step.before, step.after
    slope_b, slope_w = step.run.gradients[step.number - 1]
    rate, x, y = _number(step.run.rates[0]), step.points.X[:, 0], step.points.y
    forward = [
        rf"z_{i + 1} &= {_number(w)} \cdot {_term(x[i])} + {_term(b)} = {_number(step.scores[i])}"
        rf" & \hat y_{i + 1} &= \sigma(z_{i + 1}) = {_number(p)}"
        rf" & \hat y_{i + 1} - {y[i]:g} &= {_number(step.errors[i])}"
        for i, p in enumerate(step.predictions)
    ]

    def mean(terms: list[str]) -> str:
        # Four terms to a line, or the result would fall off the screen.
        lines = ["+".join(terms[start : start + 4]) for start in range(0, len(terms), 4)]
        total = r"\\&\qquad+".join(lines).replace("+-", "-")
        return rf"\tfrac1{len(terms)}({total})"

    # A probability that would print as 0 has no logarithm to show, so its cost stands in.
    logs = [rf"-\ln {_number(np.exp(-cost))}" if cost < 10 else _number(cost) for cost in step.costs.tolist()]
    products = [rf"{_number(error)} \cdot {_term(each)}" for error, each in zip(step.errors, x, strict=True)]
    backward = [
        rf"J &= {mean(logs)} = {_result(step.costs.mean())}",
        rf"\partial_w &= {mean(products)} = {_result(slope_w)}",
        rf"\partial_b &= {mean(list(map(_number, step.errors)))} = {_result(slope_b)}",
        rf"w &\leftarrow {_number(w)} - {rate} \cdot {_term(slope_w)} = {_result(new_w)}",
        rf"b &\leftarrow {_number(b)} - {rate} \cdot {_term(slope_b)} = {_result(new_b)}",
    ]
    return [r"\small\begin{aligned}" + r"\\".join(rows) + r"\end{aligned}" for rows in (forward, backward)]


def _number(value: float) -> str:
    return f"{value:z.6f}".rstrip("0").rstrip(".")


def _term(value: float) -> str:
    text = _number(value)
    return f"({text})" if text.startswith("-") else text


def _result(value: float) -> str:
    return rf"\mathbf{{{_number(value)}}}"
