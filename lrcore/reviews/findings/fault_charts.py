"""The faults in the order in which to fix them, and beside another project's."""

import plotly.graph_objects as go

from lrcore.charts.targets import Target, around, with_targets
from lrcore.charts.theme import ACCENT, GREY, LETTER, NEGATIVE, POSITIVE, faded, short_labels
from lrcore.evaluation.metrics import Estimate
from lrcore.i18n import Translator
from lrcore.reviews.findings import advice
from lrcore.reviews.findings.chart_parts import narrowest, point_for, rows_figure
from lrcore.reviews.findings.fix_first import Fault
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.findings.sentences import joined, spoken
from lrcore.reviews.findings.versus import Level, Versus
from lrcore.text.shortening import width

_ROOM_FOR_A_PROJECT, _ROOM_FOR_A_FAULT = 24, 32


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
        room=_ROOM_FOR_A_FAULT,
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
        figure.add_scatter(x=x, y=y, mode="lines", line={"color": GREY, "width": 1.5})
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
    return with_targets(figure, targets, t("advice.title"), narrowest(names, _ROOM_FOR_A_FAULT))


def versus_figure(versus: Versus, t: Translator, level: Level = "subject", most: int = 10) -> go.Figure:
    """A pair of bars for each subject or fault. The clear differences come first, and are marked."""
    listed = [each for each in versus.differences if each.level == level]
    listed = [each for place, each in enumerate(listed) if place < most or each.verdict != "unclear"]
    names, rows = [spoken(each.name, t) for each in listed], list(range(len(listed)))
    end = 1.03 * max([1, *(rate for each in listed for rate in each.per_100)])
    marks = {"more": f"  ▲ {t('versus.more')}", "fewer": f"  ▼ {t('versus.fewer')}", "unclear": ""}
    labels = [f"{each.per_100[0]:.1f} : {each.per_100[1]:.1f}{marks[each.verdict]}" for each in listed]
    margin = {"t": 30, "b": 4, "r": LETTER * max(map(width, labels), default=0) + 14}
    figure = rows_figure(names, {"visible": False, "range": [0, end]}, margin, room=_ROOM_FOR_A_FAULT)
    figure.layout.showlegend = True
    for side, name in enumerate(short_labels([each.name for each in versus.sides], _ROOM_FOR_A_PROJECT)):
        figure.add_bar(
            name=name,
            x=[each.per_100[side] for each in listed],
            y=[row - 0.19 + 0.38 * side for row in rows],
            width=0.36,
            orientation="h",
            marker={"color": (ACCENT, GREY)[side]},
        )
    beside = {"mode": "text", "textposition": "middle right", "cliponaxis": False, "showlegend": False}
    for verdict, colour in (("more", NEGATIVE), ("fewer", POSITIVE), ("unclear", GREY)):
        if own := [row for row in rows if listed[row].verdict == verdict]:
            text = [labels[row] for row in own]
            figure.add_scatter(x=[end] * len(own), y=own, text=text, textfont={"color": colour}, **beside)
    return with_targets(figure, [], t("versus.unit"), narrowest(names, _ROOM_FOR_A_FAULT))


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
