"""The faults in the order in which to fix them."""

import plotly.graph_objects as go

from lrcore.charts.targets import Target, around, with_targets
from lrcore.charts.theme import GREY, LETTER, NEGATIVE, faded
from lrcore.evaluation.metrics import Estimate
from lrcore.i18n import Translator
from lrcore.reviews.findings import advice
from lrcore.reviews.findings.charts import narrowest, point_for, rows_figure
from lrcore.reviews.findings.fix_first import Fault
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.findings.sentences import joined
from lrcore.text.shortening import width


def faults_figure(findings: Findings, t: Translator, most: int | None = 7) -> go.Figure:
    """A bar is a fault's cost with its range or, where that is unknown, its unhappy reviews."""
    selected, is_priced = findings.selection.fault, findings.ranking == "cost"
    shown = {each.id for each in findings.faults[:most]} | {selected}
    faults = [each for each in findings.faults if each.id in shown]
    names, rows = [advice.fault_name(each, t) for each in faults], list(range(len(faults)))
    bars = [_cost(each) if is_priced else Estimate(*[each.unhappy] * 3) for each in faults]
    labels = [_label(each, is_priced, t) for each in faults]
    end = 1.03 * (max((each.high for each in bars), default=0) or 1)
    heading = t("advice.axis_cost" if is_priced else "advice.axis_unhappy")
    figure = rows_figure(
        names,
        {"visible": False, "range": [0, end]},
        margin={"t": 0, "b": 4, "r": LETTER * max(map(width, labels), default=0) + 14},
        above=1,
        annotations=[
            {
                "text": heading,
                "x": 0,
                "y": -1,
                "xanchor": "left",
                "showarrow": False,
                "font": {"color": NEGATIVE},
            }
        ],
    )
    colours = [
        faded(
            GREY if is_priced and not (each.gain and each.gain.is_clear) else NEGATIVE,
            1 if selected in (None, each.id) else 0.3,
        )
        for each in faults
    ]
    values = [each.value for each in bars]
    figure.add_bar(x=values, y=rows, width=0.7, orientation="h", marker={"color": colours})
    if is_priced:
        x = [end for each in bars for end in (each.low, each.high, None)]
        y = [place for row in rows for place in (row, row, None)]
        figure.add_scatter(x=x, y=y, mode="lines", line={"color": "#555B66", "width": 1.5})
    beside = {"mode": "text", "textposition": "middle right", "cliponaxis": False}
    figure.add_scatter(x=[end] * len(rows), y=rows, text=labels, **beside)
    targets = [
        Target(
            point_for("complaints", subject=fault.subject, fault=fault.id),
            f"{name} · {joined([advice.count(fault, t), advice.cost(fault, t)], t)}",
            y=around(row),
            selected=fault.id == selected,
        )
        for row, (name, fault) in enumerate(zip(names, faults, strict=True))
    ]
    return with_targets(figure, targets, t("advice.title"), narrowest(names))


def _cost(fault: Fault) -> Estimate:
    if not (gain := fault.gain):
        return Estimate(0, 0, 0)
    return Estimate(*(gain.now - each for each in (gain.without.value, gain.without.high, gain.without.low)))


def _label(fault: Fault, is_priced: bool, t: Translator) -> str:
    parts = [t("advice.bar", **vars(fault))]
    if is_priced:
        is_clear = fault.gain and fault.gain.is_clear
        parts = [t("advice.points", points=100 * _cost(fault).value) if is_clear else t("advice.unclear")]
        parts.append(t("advice.reviews", reviews=fault.reviews))
    if fault.turn and fault.turn.last is None and fault.turn.kind != "fell":
        parts.append(t(f"advice.mark_{fault.turn.kind}"))
    return " · ".join(parts)
