import plotly.graph_objects as go

from lrcore.figures.lessons.parts import GREEN, add, boundary, line, panels, scatter, weight_bars
from lrcore.figures.theme import GREY, SERIES
from lrcore.i18n import Translator
from lrcore.teaching.lessons.solvers import BUDGETS, IMBALANCED, TAKES, Lap, Trial

COLOURS = dict(zip(TAKES, SERIES, strict=False))


def race_figure(laps: dict[str, Lap], t: Translator) -> go.Figure:
    figure = panels(
        (t("lesson_solvers.gap"), "max_iter", ""),
        (t("lesson_solvers.time"), t("lesson_solvers.milliseconds"), ""),
        column_widths=[3, 2],
        horizontal_spacing=0.14,
    )
    for solver, lap in laps.items():
        add(figure, 1, line(BUDGETS, lap.gaps, COLOURS[solver], solver, mode="lines+markers"))
    notes = [
        t("lesson_solvers.iterations" if lap.converged else "lesson_solvers.unfinished", count=lap.iterations)
        for lap in laps.values()
    ]
    milliseconds = [1000 * lap.seconds for lap in laps.values()]
    bars = go.Bar(x=milliseconds, y=list(laps), text=notes, orientation="h", width=0.6, showlegend=False)
    colours = [COLOURS[solver] for solver in laps]
    add(figure, 2, bars.update(marker_color=colours, textposition="outside", cliponaxis=False, hoverinfo="x"))
    figure.update_xaxes(type="log", dtick=1, col=1)
    figure.update_yaxes(type="log", range=[-8.3, 0], dtick=2, exponentformat="power", col=1)
    figure.update_xaxes(range=[0, 2.2 * max(milliseconds)], col=2)
    return figure.update_yaxes(range=[len(TAKES) - 0.5, -0.5], showgrid=False, col=2)


def trial_figure(yours: Trial, default: Trial, t: Translator) -> go.Figure:
    figure = panels(("", "x₁", "x₂"), ("", "", t("lessons.weight")))
    scatter(figure, IMBALANCED, t)
    for trial, colour, key, dash in ((default, GREY, "default", "dash"), (yours, GREEN, "yours", "solid")):
        name = t(f"lesson_solvers.{key}")
        add(figure, 1, boundary(trial.weights, colour, name, dash=dash))
        add(figure, 2, weight_bars(trial.weights, colour, name))
    return figure
