import plotly.graph_objects as go

from lrcore.figures.lessons.parts import (
    GREEN,
    PINK,
    add,
    boundary,
    dots,
    guide,
    line,
    panel,
    panels,
    scatter,
    shading,
    star,
)
from lrcore.figures.theme import GREY, NEGATIVE, POSITIVE, faded
from lrcore.i18n import Translator
from lrcore.numerics.links import Array, sigmoid
from lrcore.teaching.lessons.limits import CLEAN, Curve, Pull, Refits


def curves_figure(curves: dict[int, Curve], degree: int, t: Translator) -> go.Figure:
    figure = panels(
        ("", "x₁", "x₂"), ("", t("lesson_limits.degree"), t("lessons.accuracy")), column_widths=[3, 2]
    )
    add(figure, 1, *shading(curves[degree].surface))
    scatter(figure, curves[degree].points, t)
    for kind, colour, dash in (("training", PINK, "dash"), ("unseen", GREEN, "solid")):
        scores = {each: getattr(curve, kind) for each, curve in curves.items()}
        add(figure, 2, line(list(scores), list(scores.values()), colour, t(f"lessons.{kind}"), dash=dash))
        add(figure, 2, dots(degree, scores[degree], colour))
    return figure.update_yaxes(tickformat=".0%", col=2).update_xaxes(dtick=1, tickangle=0, col=2)


def pull_figure(pull: Pull, t: Translator) -> go.Figure:
    figure = panel("x₁", "x₂")
    scatter(figure, pull.points, t)
    strays = pull.points.X[len(CLEAN.y) :]
    add(
        figure,
        1,
        dots(strays[:, 0], strays[:, 1], NEGATIVE, size=18, symbol="circle-open"),
        boundary(pull.clean, GREY, t("lesson_limits.without"), dash="dash"),
        boundary(pull.pulled, GREEN, t("lesson_limits.with")),
    )
    return figure.update_xaxes(range=[-11, 11])


def refits_figure(refits: Refits, t: Translator) -> go.Figure:
    figure = panels((t("lesson_limits.one_sample"), "x₁", "x₂"), (t("lesson_limits.all_fits"), "w₁", "w₂"))
    scatter(figure, refits.example, t)
    add(
        figure,
        2,
        guide([-5, 7], [7, -5], name="w₁ + w₂ = 2"),
        dots(refits.weights[:, 0], refits.weights[:, 1], faded(GREEN, 0.6), size=8, cliponaxis=True),
        star(1, 1, t("lesson_limits.truth")),
    )
    return figure.update_xaxes(range=[-5, 7], col=2).update_yaxes(range=[-5, 7], col=2)


def neuron_figure(inputs: Array, weights: Array, t: Translator) -> go.Figure:
    """`inputs` are (1, x₁, x₂) and `weights` (b, w₁, w₂). A wire is as thick as its weight."""
    figure = panel("", "")
    z = float(inputs @ weights)
    nodes = [
        (2, 0, f"Σ<br>z = {z:z.2f}", GREY),
        (3.1, 0, "σ(z)", GREY),
        (4.2, 0, f"ŷ = {sigmoid(z):.2f}", GREEN),
    ]
    wires = zip((-1, 1, 0), ("", "x₁ = ", "x₂ = "), ("b", "w₁", "w₂"), inputs, weights, strict=True)
    for height, source, name, value, weight in wires:
        colour = POSITIVE if weight >= 0 else NEGATIVE
        _wire(figure, (0, height), (2, 0), colour, 1 + 2 * abs(weight))
        figure.add_annotation(
            x=0.95, y=0.55 * height, yshift=26, text=f"{name} = {weight:g}", showarrow=False
        )
        nodes.append((0, height, f"{source}{value:g}", GREY))
    for start in (2, 3.1):
        _wire(figure, (start, 0), (start + 1.1, 0), GREY, 3)
    for x, y, text, colour in nodes:
        figure.add_trace(dots(x, y, faded(colour, 0.3), size=92, text=text, textposition="middle center"))
    for x, part in ((0, "inputs"), (2, "sum"), (3.1, "activation"), (4.2, "output")):
        figure.add_annotation(x=x, y=1.6, text=t(f"lesson_limits.{part}"), showarrow=False)
    figure.update_traces(hoverinfo="skip", hovertemplate=None, textfont_size=17).update_annotations(
        font_size=17
    )
    return figure.update_xaxes(visible=False, range=[-0.4, 4.6]).update_yaxes(
        visible=False, range=[-1.45, 1.7]
    )


def _wire(
    figure: go.Figure, start: tuple[float, float], end: tuple[float, float], colour: str, width: float
) -> None:
    tail = {"ax": start[0], "ay": start[1], "axref": "x", "ayref": "y", "startstandoff": 48}
    head = {"x": end[0], "y": end[1], "standoff": 48, "arrowhead": 2, "arrowsize": 0.8}
    figure.add_annotation(text="", arrowcolor=colour, arrowwidth=width, **tail, **head)
