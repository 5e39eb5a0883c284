import numpy as np
import plotly.graph_objects as go

from lrcore.figures.lessons.parts import (
    GREEN,
    PINK,
    Look,
    add,
    class_dots,
    contour,
    dots,
    landscape,
    line,
    panel,
    panels,
    star,
)
from lrcore.figures.theme import GREY, NEGATIVE, POSITIVE, faded
from lrcore.i18n import Translator
from lrcore.numerics.links import Array, sigmoid
from lrcore.numerics.training import Run
from lrcore.teaching.lessons.fitting import moments
from lrcore.teaching.lessons.regularisation import CS, TRUE_WEIGHTS, Touch, Validation
from lrcore.toydata import WORKED_EXAMPLE


def paths_figure(paths: Array, c: float, t: Translator) -> go.Figure:
    figure = panels(
        ("", t("lesson_regularisation.c_axis"), t("lessons.weight")),
        ("", t("lesson_regularisation.feature"), ""),
        column_widths=[3, 2],
        shared_yaxes=True,
        horizontal_spacing=0.04,
    )
    now, features = paths[CS.index(c)], np.arange(1, len(TRUE_WEIGHTS) + 1)
    for rows, colour, kind in (
        (TRUE_WEIGHTS != 0, POSITIVE, "useful"),
        (TRUE_WEIGHTS == 0, NEGATIVE, "noise"),
    ):
        add(figure, 1, *(line(CS, path, colour, width=2) for path in paths.T[rows]))
        add(figure, 1, dots(np.full(rows.sum(), c), now[rows], colour, size=9))
        bars = go.Bar(
            x=features[rows], y=now[rows], marker_color=colour, name=t(f"lesson_regularisation.{kind}")
        )
        add(figure, 2, bars.update(hovertemplate="%{y:.4f}<extra></extra>"))
    zero = t("lesson_regularisation.zero")
    add(figure, 2, dots(features[now == 0], now[now == 0], GREY, zero, 11, "circle-open"))
    figure.add_vline(c, line={"color": GREY, "dash": "dot"}, col=1)
    figure.update_xaxes(type="log", dtick=1, col=1).update_xaxes(dtick=1, tickangle=0, showgrid=False, col=2)
    return figure.update_layout(barmode="overlay")


def shapes(touch: Touch, t: Translator) -> go.Figure:
    figure = panels(*((t(f"lesson_regularisation.{name}_shape"), "w₁", "w₂") for name in touch.settled))
    for column, (name, w) in enumerate(touch.settled.items(), start=1):
        corners, norm = (4, 1) if name == "l1" else (90, 2)
        angles, radius = np.linspace(0, 2 * np.pi, corners + 1), np.linalg.norm(w, norm)
        filled: Look = {"fill": "toself", "fillcolor": faded(NEGATIVE, 0.25)}
        named: Look = {"showlegend": column == 1}
        add(
            figure,
            column,
            landscape(touch.surface),
            contour(touch.surface, touch.losses[name], POSITIVE),
            line(radius * np.cos(angles), radius * np.sin(angles), NEGATIVE, **filled),
            star(touch.free[0], touch.free[1], t("lesson_regularisation.free")).update(named),
            dots(w[0], w[1], GREEN, t("lesson_regularisation.settled"), **named),
        )
        figure.update_yaxes(scaleanchor=figure.data[-1].xaxis, col=column)
    square = {
        "range": touch.surface.x[[0, -1]],
        "constrain": "domain",
        "showgrid": False,
        "zerolinecolor": GREY,
    }
    return figure.update_xaxes(square).update_yaxes(square)


def decay_figure(free: Run, decayed: Run, t: Translator) -> go.Figure:
    figure = panels(("", t("lessons.step"), "w"), ("", "x", t("lessons.probability")))
    steps, x = moments(free.steps, 120), np.linspace(0.5, 4.5, 160)
    for run, colour, name in ((free, PINK, "free"), (decayed, GREEN, "settled")):
        b, w = run.weights[-1]
        add(figure, 1, line(steps, run.weights[steps, 1], colour, t(f"lesson_regularisation.{name}")))
        add(figure, 2, line(x, sigmoid(w * x + b), colour))
    X, y = WORKED_EXAMPLE
    add(figure, 2, *class_dots(X[:, 0], y, y, t, 11))
    return figure


def validation_figure(validation: Validation, t: Translator) -> go.Figure:
    figure = panel(t("lesson_regularisation.c_axis"), t("lessons.loss"))
    held_out = validation.held_out.mean(axis=0)
    figure.add_traces([line(CS, fold, faded(GREEN, 0.3), width=1) for fold in validation.held_out])
    add(
        figure,
        1,
        line(CS, validation.training.mean(axis=0), PINK, t("lessons.training"), dash="dash"),
        line(CS, held_out, GREEN, t("lesson_regularisation.held_out"), width=4),
        star(CS[validation.best], held_out[validation.best], t("lessons.best")),
    )
    return figure.update_xaxes(type="log", dtick=1).update_yaxes(range=[0, 1.2])
