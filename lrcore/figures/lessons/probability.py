import numpy as np
import plotly.graph_objects as go

from lrcore.figures.lessons.parts import GREEN, PINK, Look, add, class_dots, dots, guide, line, panel, panels
from lrcore.figures.theme import GREY, NEGATIVE, POSITIVE, faded
from lrcore.i18n import Translator
from lrcore.numerics.links import sigmoid
from lrcore.teaching.lessons.probability import TwoModels

ODDS_MARKS = (1 / 99, 1 / 19, 1 / 4, 1, 4, 19, 99)


def two_models(models: TwoModels, t: Translator) -> go.Figure:
    hours, passed = models.points.X[:, 0], models.points.y
    across = t("lesson_probability.hours")
    figure = panels(
        (t("lesson_probability.everyone"), across, t("lesson_probability.output")),
        (t("lesson_probability.close_up"), across, ""),
    )
    for column, end in ((1, hours.max() + 1), (2, 8.5)):
        x = np.linspace(0, end, 240)
        named: Look = {"showlegend": column == 1}
        linear, logistic = (b + w * x for b, w in (models.linear, models.logistic))
        add(
            figure,
            column,
            guide([0, end], [0.5, 0.5]),
            line(x, linear, PINK, t("lesson_probability.linear"), **named),
            line(x, sigmoid(logistic), GREEN, t("lesson_probability.logistic"), **named),
            *class_dots(
                hours[hours < end], passed[hours < end], passed[hours < end], t, 11, showlegend=False
            ),
            dots(models.linear_threshold, 0.5, PINK, symbol="x"),
            dots(models.logistic_threshold, 0.5, GREEN, symbol="x"),
        )
    outside = {"fillcolor": faded(GREY, 0.15), "line_width": 0, "layer": "below"}
    figure.add_hrect(1, 2, **outside).add_hrect(-1, 0, **outside)
    return figure.update_yaxes(range=[-0.25, 1.5], tickvals=[0, 0.5, 1])


def sigmoid_figure(w: float, b: float, x: float, t: Translator) -> go.Figure:
    figure = panels(("σ(wx + b)", "x", t("lessons.probability")), ("σ(z)", t("lessons.score"), ""))
    z = w * x + b
    p = float(sigmoid(z))
    xs, zs = np.linspace(-6, 6, 200), np.linspace(-1, 1, 200) * max(6, abs(z) + 1)
    add(figure, 1, guide([-6, 6], [0.5, 0.5]), line(xs, sigmoid(w * xs + b), GREEN), dots(x, p, POSITIVE))
    add(
        figure,
        2,
        line(zs, sigmoid(zs), GREEN),
        line(zs, sigmoid(zs) * sigmoid(-zs), PINK, t("lesson_probability.derivative")),
        guide([-z, -z, np.nan, z, z], [1 - p, 1, np.nan, 0, p]),
        dots(-z, 1 - p, NEGATIVE, "σ(−z)", symbol="diamond"),
        dots(z, p * (1 - p), PINK, size=10),
        dots(z, p, POSITIVE, "σ(z)"),
    )
    return figure.update_yaxes(range=[-0.03, 1.03], dtick=0.25)


def three_scales(z: float, w: float, t: Translator) -> go.Figure:
    """The same two cases on three rulers, which are lined up by log-odds."""
    figure = panel("", "")
    reach = max(5.2, abs(z) + 1.8, abs(z + w) + 1.8)
    marks = np.log(ODDS_MARKS)
    rulers = (
        ("log_odds", np.arange(-4.0, 5), lambda z: f"{z:.3g}"),
        ("odds", marks, lambda z: f"{np.exp(z):.3g} : 1" if z >= 0 else f"1 : {np.exp(-z):.3g}"),
        ("probability", marks, lambda z: f"{100 * sigmoid(z):.3g}%"),
    )
    for height, (_, ticks, read) in enumerate(rulers):
        figure.add_trace(line([-reach, reach], [height, height], GREY, width=2))
        below: Look = {"text": list(map(read, ticks)), "textposition": "bottom center", "hoverinfo": "skip"}
        figure.add_trace(dots(ticks, np.full(len(ticks), height), GREY, symbol="line-ns-open", **below))
    for score, colour, name, side in ((z, POSITIVE, "x", w < 0), (z + w, PINK, "x + 1", w >= 0)):
        readings: Look = {
            "text": [f" <b>{read(score)}</b> " for _, _, read in rulers],
            "textposition": "top right" if side else "top left",
            "textfont": {"color": colour, "size": 18},
        }
        figure.add_traces(
            [guide([score] * 2, [0, 2], colour), dots([score] * 3, [0, 1, 2], colour, name, **readings)]
        )
    names = [t(f"lesson_probability.scale_{name}") + "  " for name, _, _ in rulers]
    figure.update_yaxes(tickvals=[0, 1, 2], ticktext=names, range=[-0.4, 2.4], showgrid=False, zeroline=False)
    return figure.update_xaxes(visible=False).update_traces(hoverinfo="skip", hovertemplate=None)
