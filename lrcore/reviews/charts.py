"""Pictures for loading, training and reading a review model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lrcore.charts.targets import Target, around, with_targets
from lrcore.charts.theme import (
    ACCENT,
    BEST,
    GREY,
    LETTER,
    NEGATIVE,
    POSITIVE,
    SERIES,
    faded,
    named_axis,
    new_figure,
)
from lrcore.i18n import Translator
from lrcore.reviews.corpus.dataset import USABLE, Dataset
from lrcore.sentiment import reviews
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.text.shortening import shortened, width

_CLASS_COLOURS = {reviews.POSITIVE: POSITIVE, reviews.NEGATIVE: NEGATIVE}
_LABEL_ROOM = 28


def _bars(
    names: Sequence[str], values: Sequence[float], labels: Sequence[str], colours: Sequence[str] | str
) -> go.Figure:
    """Named bars from the top down, each with its label at its end. A bar's point is its place."""
    figure = new_figure(
        height=30 * len(names) + 40,
        margin={"t": 10, "r": LETTER * max(map(width, labels), default=0) + 15},
        xaxis={"visible": False, "range": [0, max(values, default=0) or 1]},
        yaxis=named_axis(names, _LABEL_ROOM, downwards=True),
        showlegend=False,
    )
    figure.add_bar(
        x=values,
        y=list(range(len(names))),
        width=0.75,
        orientation="h",
        marker_color=colours,
        text=labels,
        textposition="outside",
        cliponaxis=False,
    )
    tips = [f"{shortened(name, 200)} · {label}" for name, label in zip(names, labels, strict=True)]
    return with_targets(figure, [Target(str(row), tip, y=around(row)) for row, tip in enumerate(tips)])


def account_figure(dataset: Dataset, t: Translator) -> go.Figure:
    """One bar for each class, then one for each reason to set a row aside."""
    usable = dataset.usable or {USABLE: len(dataset.review_rows)}
    names = [t.class_name(name) if dataset.usable else t("corpus.usable") for name in usable]
    names += [t(f"corpus.{reason}") for reason in dataset.set_aside]
    counts = [*usable.values(), *dataset.set_aside.values()]
    colours = [_CLASS_COLOURS.get(name, SERIES[2]) for name in usable] + [GREY] * len(dataset.set_aside)
    return _bars(names, counts, [f"{count:,} · {count / sum(counts):.0%}" for count in counts], colours)


def words_figure(words: pd.DataFrame, colour: str) -> go.Figure:
    pushes = words["push"].tolist()
    return _bars(words["word"].tolist(), np.abs(pushes).tolist(), [f"{push:+.2f}" for push in pushes], colour)


def c_curve(evaluation: Evaluation, picked: Candidate, t: Translator) -> go.Figure:
    """C against F1, for the candidates that share the picked one's penalty."""
    line = sorted(
        (each for each in evaluation.candidates if each.l1_ratio == picked.l1_ratio), key=lambda e: e.c
    )
    cs, best = [each.c for each in line], evaluation.best
    f1, spread = np.array([(each.f1, each.f1_spread) for each in line]).T
    figure = new_figure(t("c_curve.c_axis"), t("c_curve.f1_axis"), height=340, hovermode="x unified")

    def guide(name: str, values: list[float], colour: str, dash: str) -> None:
        style = {"color": colour, "dash": dash, "width": 2}
        figure.add_scatter(x=cs, y=values, name=t(f"c_curve.{name}"), line=style, mode="lines")

    def mark(name: str, at: Candidate, **look: object) -> None:
        marker, name = {"color": BEST, **look}, t(f"c_curve.{name}")
        figure.add_scatter(x=[at.c], y=[at.f1], name=name, mode="markers", marker=marker, hoverinfo="skip")

    figure.add_scatter(
        x=cs + cs[::-1],
        y=np.concatenate([f1 + spread, (f1 - spread)[::-1]]).clip(0, 1),
        fill="toself",
        fillcolor=faded(ACCENT, 0.15),
        mode="none",
        hoverinfo="skip",
        showlegend=False,
    )
    training = "training" if evaluation.starter_f1 is None else "training_alone"
    guide(training, [each.training_f1 for each in line], GREY, "solid")
    figure.add_scatter(x=cs, y=f1, name=t("c_curve.unseen"), line_color=ACCENT, mode="lines+markers")
    if evaluation.starter_f1 is not None:
        guide("alone", [each.alone_f1 for each in line], ACCENT, "dot")
        guide("starter", [evaluation.starter_f1] * len(cs), SERIES[1], "dash")
    if best in line and best is not picked:
        mark("suggested", best, symbol="circle-open", size=16, line_width=3)
    mark("chosen", picked, symbol="star", size=18)
    figure.add_vline(picked.c, line={"color": GREY, "width": 1})
    figure.update_xaxes(type="log", tickvals=cs, ticktext=[f"{c:g}" for c in cs], fixedrange=True)
    return figure.update_yaxes(tickformat=".0%", hoverformat=".1%", fixedrange=True)
