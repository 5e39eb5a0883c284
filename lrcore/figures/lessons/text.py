import numpy as np
import plotly.graph_objects as go

from lrcore.evaluation.metrics import Estimate
from lrcore.figures.lessons.parts import GREEN, Look, add, dots, guide, line, panel, panels
from lrcore.figures.theme import GREY, NEGATIVE, POSITIVE, as_text, error_bars
from lrcore.i18n import Translator
from lrcore.numerics.links import sigmoid
from lrcore.teaching.lessons.text import Journey

MOST_WORDS = 9
LONGEST_WORD = 12


def journey_figure(journey: Journey, t: Translator) -> go.Figure:
    figure = panels(
        (t("lesson_text.adding"), t("lessons.score"), ""),
        (t("lesson_text.squashing"), t("lessons.score"), ""),
        column_widths=[2, 1],
    )
    strongest = sorted(journey.terms, key=lambda term: -abs(term.push))
    rows = [(t("lesson_text.intercept"), journey.intercept)] + [
        (f"<b>{as_text(term.word[:LONGEST_WORD])}</b>  {term.value:.2f} × {term.weight:+.2f}", term.push)
        for term in journey.terms
        if term in strongest[:MOST_WORDS]
    ]
    if others := strongest[MOST_WORDS:]:
        rows.append((t("lesson_text.others", count=len(others)), sum(term.push for term in others)))
    names, pushes = zip(*rows, strict=True)
    places, totals = list(range(len(rows) + 1)), np.cumsum([0, *pushes])
    steps = go.Waterfall(
        orientation="h",
        y=places,
        x=[*pushes, 0],
        measure=["relative"] * len(rows) + ["total"],
        text=[f"{push:+.2f}" for push in (*pushes, journey.score)],
        textposition="outside",
        cliponaxis=False,
        increasing_marker_color=POSITIVE,
        decreasing_marker_color=NEGATIVE,
        totals_marker_color=GREEN,
        connector_line={"color": GREY, "width": 1},
        showlegend=False,
        hoverinfo="skip",
    )
    z, p = journey.score, journey.probability
    zs = np.linspace(-1, 1, 120) * max(6, abs(z) + 1)
    add(figure, 1, steps)
    reading: Look = {"text": f"<b>{p:.1%}</b>", "textposition": "top left" if z < 0 else "bottom right"}
    add(
        figure,
        2,
        line(zs, sigmoid(zs), GREY),
        guide([z, z], [0, p]),
        dots(z, p, GREEN, textfont_size=18, **reading),
    )
    room = 0.25 * np.ptp(totals)
    figure.update_xaxes(range=[totals.min() - room, totals.max() + room], col=1)
    labels = {"tickvals": places, "ticktext": [*names, t("lesson_text.total")], "tickfont_size": 15}
    figure.update_yaxes(
        range=[max(len(rows), 5) + 0.6, -0.6], showgrid=False, zeroline=False, col=1, **labels
    )
    return figure.update_yaxes(range=[-0.03, 1.03], tickformat=".0%", dtick=0.25, col=2)


def accuracy_bars(scores: dict[str, Estimate], t: Translator) -> go.Figure:
    """Accuracies with their 95% intervals. The last bar stands out."""
    figure = panel(t("lessons.accuracy"), "")
    estimates = list(scores.values())
    figure.add_bar(
        y=[t(f"lesson_text.bar_{name}") + "  " for name in scores],
        x=[each.value for each in estimates],
        error_x=error_bars(estimates, color=NEGATIVE),
        orientation="h",
        width=0.6,
        marker_color=[POSITIVE] * (len(scores) - 1) + [GREEN],
        texttemplate="<b>%{x:.1%}</b>",
        textfont={"size": 20, "color": "white"},  # on solid bars, so that both themes can read it
        insidetextanchor="start",
        showlegend=False,
        hoverinfo="skip",
    )
    guessing = {"name": t("evaluation.guessing"), "showlegend": True}
    figure.add_vline(0.5, line={"color": GREY, "dash": "dot"}, **guessing)
    figure.update_yaxes(autorange="reversed", showgrid=False, tickfont_size=15)
    return figure.update_xaxes(range=[0, 1.02], tickformat=".0%", dtick=0.25)
