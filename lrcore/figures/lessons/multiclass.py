import numpy as np
import plotly.graph_objects as go

from lrcore.figures.lessons.parts import CLASS_COLOURS, add, animate, axes, boundary, line, panels, scatter
from lrcore.figures.theme import faded
from lrcore.i18n import Translator
from lrcore.numerics.links import Array
from lrcore.numerics.multiclass import LINKS
from lrcore.teaching.lessons.fitting import moments
from lrcore.teaching.lessons.multiclass import STEPS, Contest, territories


def contest_figure(contest: Contest, t: Translator) -> go.Figure:
    figure = panels(*((t(f"lesson_multiclass.{method}"), "x₁", "x₂") for method in contest.paths))
    for column in (1, 2):
        scatter(figure, contest.points, t, column)

    def frame(step: int) -> list[go.Scatter]:
        traces = []
        for column, path in enumerate(contest.paths.values(), start=1):
            for polygon, colour in zip(
                territories(path[step], contest.points.X), CLASS_COLOURS, strict=False
            ):
                filled = {"fill": "toself", "fillcolor": faded(colour, 0.18), **axes(column)}
                traces.append(line(polygon[:, 0], polygon[:, 1], colour, width=0, **filled))
        contests = zip(contest.paths["one_vs_rest"][step].T, CLASS_COLOURS, strict=False)
        return traces + [boundary(weights, colour, width=2, dash="dash") for weights, colour in contests]

    # At step 0 every class ties everywhere.
    steps = moments(STEPS, 30)[1:]
    return animate(figure, steps, [frame(step) for step in steps], t)


def shares_figure(scores: Array, t: Translator) -> go.Figure:
    figure = panels(
        (t("lessons.score"), "", ""), *((t(f"lesson_multiclass.{method}"), "", "") for method in LINKS)
    )
    names = [t("lessons.class", number=number) for number in range(len(scores))]
    look = {
        "marker_color": CLASS_COLOURS,
        "showlegend": False,
        "textposition": "outside",
        "hoverinfo": "skip",
    }
    add(figure, 1, go.Bar(x=names, y=scores, texttemplate="%{y:.1f}", **look))
    for column, link in enumerate(LINKS.values(), start=2):
        add(figure, column, go.Bar(x=names, y=link(scores), texttemplate="%{y:.0%}", **look))
    figure.update_yaxes(range=[0, 1.1], tickvals=np.linspace(0, 1, 5), tickformat=".0%")
    return figure.update_yaxes(range=[-6, 6], tickvals=[-5, 0, 5], tickformat="", col=1)
