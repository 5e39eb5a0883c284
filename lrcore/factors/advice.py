"""What a reader should be warned of or told, each with the change of question that would put it right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from lrcore.factors.analysis import Regression
from lrcore.factors.coding import Category
from lrcore.factors.counts import may_be_counts
from lrcore.factors.design import EVENTS_PER_TERM, Design, effective_events
from lrcore.factors.question import NO_WEIGHTS, Question
from lrcore.factors.scales import known_order, proposed_kind
from lrcore.factors.screening import GIVEAWAYS, giveaway
from lrcore.messages import Message
from lrcore.text.shortening import told_apart

HIGH_VIF = 5
FEW_CASES = 10
COSTLY_GAPS = 0.1
_MOST_NAMED = 6
_NAME_ROOM = 24


@dataclass(frozen=True)
class Remedy:
    """`kind` names its label, `remedy_KIND`."""

    kind: str
    columns: tuple[str, ...]
    question: Question


@dataclass(frozen=True)
class Advice:
    message: Message
    remedy: Remedy | None = None


def warnings(
    analysis: Regression,
    design: Design,
    question: Question,
    nonlinear: Sequence[str],
    not_parallel: Sequence[str],
) -> list[Advice]:
    """`design` has all the factors, and `analysis` those that a selection kept."""
    return [
        *[Advice(Message("paper.flatters"))] * (question.selection != "none"),
        *_giveaways(design, question),
        *map(Advice, _unsteady(analysis)),
        *_nonlinear(nonlinear, question),
        *_not_parallel(not_parallel, design, question),
        *_gaps(design, question),
    ]


def decisions(design: Design, question: Question) -> list[Advice]:
    """What was decided for the user and changes the meaning of the results."""
    return [
        *_outcome(design, question),
        *_weights(design, question),
        *_left_out(design, question),
        *map(Advice, _lost_levels(design)),
    ]


def untested(design: Design) -> list[str]:
    """The columns for which there was no room. A survey's headings are whole sentences, so they are cut."""
    names = [name for name, why in design.left_out.items() if why.code == "factor_advice.no_room"]
    return told_apart(names, _NAME_ROOM)


def _outcome(design: Design, question: Question) -> Iterator[Advice]:
    column = design.outcome.column
    if unused := design.outcome.unused:
        rows = int((design.outcome.y[~column.missing] < 0).sum())
        yield Advice(Message("factor_outcomes.unused_values", column=column.name, values=unused, rows=rows))
    elif question.kind == "binary" and proposed_kind(column) == "ordered":
        remedy = Remedy("ordered", (), replace(question, kind="ordered", levels=known_order(column) or ()))
        message = Message("factor_outcomes.cut_in_two", column=column.name, count=len(remedy.question.levels))
        yield Advice(message, remedy)


def _not_parallel(names: Sequence[str], design: Design, question: Question) -> Iterator[Advice]:
    if names:
        remedy = Remedy("unordered", (), replace(question, kind="unordered", levels=design.outcome.levels))
        yield Advice(Message("factor_outcomes.not_parallel", factors=names), remedy)


def _weights(design: Design, question: Question) -> Iterator[Advice]:
    if question.weights is None and (weights := design.outcome.weights):
        remedy = Remedy("unweight", (weights.name,), replace(question, weights=NO_WEIGHTS))
        yield Advice(Message("factor_advice.guessed_weights", column=weights.name), remedy)
    elif question.weights is None and question.factors is None:
        for name in (each.name for each in design.factors if may_be_counts(each.column)):
            remedy = Remedy("weight", (name,), replace(question, weights=name))
            yield Advice(Message("factor_advice.maybe_weights", column=name), remedy)


def _left_out(design: Design, question: Question) -> Iterator[Advice]:
    if surplus := untested(design):
        counts = {"used": len(design.factors), "count": len(surplus)}
        yield Advice(Message("factor_advice.started_with", columns=_some(surplus), **counts))
    shared = {
        name: why.values for name, why in design.left_out.items() if why.code == "factor_advice.shared_level"
    }
    if shared:
        joined = {name: cast(list[str], values["joined"]) for name, values in shared.items()}
        remedy = Remedy(
            "join", tuple(shared), replace(question, references={**question.references, **joined})
        )
        yield Advice(
            Message("factor_advice.shared_levels", columns=list(shared), **next(iter(shared.values()))),
            remedy,
        )
    for name, reason in design.left_out.items():
        message = Message("factor_advice.left_out", name=name, reason=reason)
        added = replace(question, factors=[*design.places, *shared, name])
        if reason.code in (*GIVEAWAYS, "factor_advice.derived"):
            yield Advice(message, Remedy("bring_back", (name,), added))
        elif reason.code == "factor_advice.blank_for_outcome":
            # Its gaps must be kept, or one outcome would lose all its rows.
            yield Advice(
                message, Remedy("bring_back", (name,), replace(added, keep_gaps=[*added.keep_gaps, name]))
            )
        elif "others" in reason.values and name not in shared:
            other = cast(list[str], reason.values["others"])[-1]
            swapped = replace(question, factors=[each for each in added.factors or () if each != other])
            yield Advice(message, Remedy("swap", (name, other), swapped))


def _lost_levels(design: Design) -> Iterator[Message]:
    for factor in design.factors:
        if isinstance(factor, Category):
            lost = [
                level for level, at in zip(factor.column.levels, factor.places, strict=True) if np.isnan(at)
            ]
            if factor.column.usual_reference in lost:
                yield Message(
                    "factor_advice.lost_reference",
                    factor=factor.name,
                    levels=lost,
                    reference=factor.levels[0],
                )
            elif lost:
                yield Message("factor_advice.lost_levels", factor=factor.name, levels=lost)


def _giveaways(design: Design, question: Question) -> Iterator[Advice]:
    for factor in design.factors:
        if reason := giveaway(factor.column, design.outcome):
            without = replace(question, factors=[name for name in design.places if name != factor.name])
            message = Message("factor_advice.giveaway_used", name=factor.name, reason=reason)
            yield Advice(message, Remedy("leave_out", (factor.name,), without))


def _unsteady(analysis: Regression) -> Iterator[Message]:
    design, separating = analysis.design, analysis.model.separating
    one_sided, rare = _thin_levels(design)
    if separating:
        names = [factor for group in separating for factor in group]
        yield Message(
            "factor_advice.separation" if len(separating[0]) == 1 else "factor_advice.joint_separation",
            factors=names,
        )
        if np.array_equal(analysis.model.probabilities.argmax(axis=1), design.y) and len(
            design.factors
        ) > len(names):
            yield Message("factor_advice.perfect")
    lopsided = (
        "factor_outcomes.empty_cells"
        if design.outcome.kind == "unordered"
        else "factor_advice.one_sided_levels"
    )
    for code, levels in ((lopsided, one_sided), ("factor_advice.rare_levels", rare)):
        if levels:
            yield Message(code, levels=_some(levels))
    vifs = {effect.term.factor: effect.vif for effect in analysis.effects if effect.vif >= HIGH_VIF}
    if vifs:
        yield Message(
            "factor_advice.collinear",
            factors=[Message("factor_advice.with_vif", name=name, vif=vifs[name]) for name in vifs],
        )
    outcome, cases = design.outcome, design.level_counts
    events, wanted = int(effective_events(cases, outcome)), EVENTS_PER_TERM * len(design.terms)
    if events < wanted:
        code = "factor_outcomes.few_cases" if outcome.kind == "unordered" else "factor_advice.few_events"
        yield Message(code, events=events, wanted=wanted, level=outcome.levels[cases.argmin()])


def _some(names: Sequence[object]) -> list[object]:
    more = len(names) - _MOST_NAMED
    return [*names[:_MOST_NAMED], *[Message("factor_advice.and_more", count=more)] * (more > 0)]


def _thin_levels(design: Design) -> tuple[list[Message], list[Message]]:
    """Levels whose outcomes leave an odds ratio without a limit, and other levels with few cases."""
    one_sided: list[Message] = []
    rare: list[Message] = []
    outcome = design.outcome
    for factor in (each for each in design.factors if isinstance(each, Category)):
        table = np.zeros((len(factor.levels), len(outcome.levels)))
        np.add.at(table, (factor.values.astype(int), design.y), design.counts)
        for level, row in zip(factor.levels, table.astype(int), strict=True):
            names, cases = {"factor": factor.name, "level": level}, int(row.sum())
            if outcome.kind == "binary":
                named = Message("factor_advice.level_tally", cases=cases, events=int(row[1]), **names)
            else:
                named = Message("factor_outcomes.level_cases", cases=cases, **names)
            if outcome.kind == "unordered" and not row.all():
                absent = [name for name, count in zip(outcome.levels, row, strict=True) if not count]
                one_sided.append(Message("factor_outcomes.level_lacks", values=absent, **names))
            elif cases in (row[0], row[-1]):
                one_sided.append(named)
            elif cases < FEW_CASES:
                rare.append(named)
    return one_sided, rare


def _nonlinear(nonlinear: Sequence[str], question: Question) -> Iterator[Advice]:
    if nonlinear:
        remedy = Remedy("group", tuple(nonlinear), replace(question, grouped=[*question.grouped, *nonlinear]))
        yield Advice(Message("factor_advice.nonlinear", factors=nonlinear), remedy)


def _gaps(design: Design, question: Question) -> Iterator[Advice]:
    """Gaps are costly if they take much of the table, or much of one outcome, however rare that is."""
    outcome, rows = design.outcome, len(design.y)
    worst = sorted(design.gaps.keys() & design.places, key=lambda name: (-design.gaps[name], name))
    named = [
        Message("factor_advice.with_rows", name=name, rows=design.gaps[name]) for name in worst[:_MOST_NAMED]
    ]
    remedy = Remedy("keep_gaps", tuple(worst), replace(question, keep_gaps=[*question.keep_gaps, *worst]))
    known = np.bincount(outcome.y[outcome.known])
    lost = known - np.bincount(design.y)
    if lost.sum() > COSTLY_GAPS * known.sum():
        yield Advice(
            Message("factor_advice.many_gaps", share=lost.sum() / known.sum(), factors=named), remedy
        )
    elif lost.max() >= 5 and (shares := lost / known).max() > 2 * COSTLY_GAPS:
        values = outcome.values[shares.argmax()]
        yield Advice(
            Message("factor_advice.one_sided_gaps", share=shares.max(), values=values, factors=named), remedy
        )
    unknown = design.gaps.get(outcome.column.name, 0) / design.table_rows
    if unknown > COSTLY_GAPS and rows < 0.8 * design.table_rows:
        yield Advice(Message("factor_advice.many_unknown", share=unknown, column=outcome.column.name))
