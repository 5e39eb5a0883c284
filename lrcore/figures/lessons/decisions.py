import plotly.graph_objects as go

from lrcore.figures.lessons.parts import GREEN, add, boundary, panels, scatter
from lrcore.figures.theme import GREY
from lrcore.i18n import Translator
from lrcore.teaching.lessons.decisions import Exam


def weights_figure(plain: Exam, weighted: Exam, t: Translator) -> go.Figure:
    figure = panels(("", "x₁", "x₂"), ("", "", ""))
    scatter(figure, plain.points, t)
    scores = ("accuracy", "precision", "recall")
    for exam, colour, key, dash in ((plain, GREY, "plain", "dash"), (weighted, GREEN, "weighted", "solid")):
        metrics = exam.metrics()
        add(figure, 1, boundary(exam.weights, colour, t(f"lesson_decisions.{key}"), dash=dash))
        bars = go.Bar(
            x=[t(f"evaluation.{score}") for score in scores],
            y=[getattr(metrics, score).value for score in scores],
            marker_color=colour,
            texttemplate="%{y:.0%}",
            textposition="outside",
            showlegend=False,
            hoverinfo="skip",
        )
        add(figure, 2, bars)
    return figure.update_yaxes(range=[0, 1.08], tickformat=".0%", col=2)
