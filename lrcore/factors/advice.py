"""What a reader should be warned of or told, each with the change of question that would put it right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from lrcore.factors.analysis import Regression
from lrcore.factors.coding import Category
from lrcore.factors.design import Design
from lrcore.factors.profiles import tallies
from lrcore.factors.question import NO_WEIGHTS, Question
from lrcore.factors.screening import giveaway
from lrcore.messages import Message

EVENTS_PER_TERM = 10
HIGH_VIF = 5
FEW_CASES = 10
COSTLY_GAPS = 0.1
_MOST_NAMED = 6


@dataclass(frozen=True)
class Remedy:
    """`kind` is `bring_back`, `leave_out`, `swap`, `join`, `group`, `keep_gaps` or `unweight`."""

    kind: str
    columns: tuple[str, ...]
    question: Question


@dataclass(frozen=True)
class Advice:
    message: Message
    remedy: Remedy | None = None


def warnings(analysis: Regression, question: Question, nonlinear: Sequence[str]) -> list[Advice]:
    design = analysis.design
    return [
        *_giveaways(design, question),
        *map(Advice, _unsteady(analysis)),
        *_nonlinear(nonlinear, question),
        *_gaps(design, question),
    ]


def decisions(design: Design, question: Question) -> list[Advice]:
    """What was decided for the user and changes the meaning of the results."""
    return [*_weights(design, question), *_left_out(design, question), *map(Advice, _lost_levels(design))]


def _weights(design: Design, question: Question) -> Iterator[Advice]:
    if question.weights is None and (weights := design.outcome.weights):
        remedy = Remedy("unweight", (weights.name,), replace(question, weights=NO_WEIGHTS))
        yield Advice(Message("factors.guessed_weights", column=weights.name), remedy)


def _left_out(design: Design, question: Question) -> Iterator[Advice]:
    shared = {name: why.values for name, why in design.left_out.items() if why.code == "factors.shared_level"}
    if shared:
        joined = {name: cast(list[str], values["joined"]) for name, values in shared.items()}
        remedy = Remedy(
            "join", tuple(shared), replace(question, references={**question.references, **joined})
        )
        yield Advice(
            Message("factors.shared_levels", columns=list(shared), **next(iter(shared.values()))), remedy
        )
    for name, reason in design.left_out.items():
        message = Message("factors.left_out", name=name, reason=reason)
        added = replace(question, factors=[*design.places, *shared, name])
        if reason.code == "factors.giveaway":
            yield Advice(message, Remedy("bring_back", (name,), added))
        elif reason.code == "factors.blank_for_outcome":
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
                    "factors.lost_reference", factor=factor.name, levels=lost, reference=factor.levels[0]
                )
            elif lost:
                yield Message("factors.lost_levels", factor=factor.name, levels=lost)


def _giveaways(design: Design, question: Question) -> Iterator[Advice]:
    for factor in design.factors:
        if reason := giveaway(factor.column, design.outcome):
            without = replace(question, factors=[name for name in design.places if name != factor.name])
            message = Message("factors.giveaway_used", name=factor.name, reason=reason)
            yield Advice(message, Remedy("leave_out", (factor.name,), without))


def _unsteady(analysis: Regression) -> Iterator[Message]:
    design, separating = analysis.design, analysis.model.separating
    one_sided, rare = _thin_levels(design)
    if separating:
        names = [factor for group in separating for factor in group]
        yield Message(
            "factors.separation" if len(separating[0]) == 1 else "factors.joint_separation", factors=names
        )
        if np.array_equal(analysis.model.scores > 0, design.y) and len(design.factors) > len(names):
            yield Message("factors.perfect")
    for code, levels in (("factors.one_sided_levels", one_sided), ("factors.rare_levels", rare)):
        if levels:
            more = [Message("factors.and_more", count=len(levels) - _MOST_NAMED)] * (
                len(levels) > _MOST_NAMED
            )
            yield Message(code, levels=levels[:_MOST_NAMED] + more)
    vifs = {effect.term.factor: effect.vif for effect in analysis.effects if effect.vif >= HIGH_VIF}
    if vifs:
        yield Message(
            "factors.collinear",
            factors=[Message("factors.with_vif", name=name, vif=vifs[name]) for name in vifs],
        )
    events, wanted = (
        int(min(design.counts @ design.y, design.counts @ ~design.y)),
        EVENTS_PER_TERM * len(design.terms),
    )
    if events < wanted:
        yield Message("factors.few_events", events=events, wanted=wanted)


def _thin_levels(design: Design) -> tuple[list[Message], list[Message]]:
    """Levels with one outcome only, and other levels with few cases."""
    one_sided: list[Message] = []
    rare: list[Message] = []
    for factor in design.factors:
        if isinstance(factor, Category):
            for level, tally in zip(factor.levels, tallies(design, factor), strict=True):
                named = Message("factors.level_tally", factor=factor.name, level=level, **vars(tally))
                if tally.events in (0, tally.cases):
                    one_sided.append(named)
                elif tally.cases < FEW_CASES:
                    rare.append(named)
    return one_sided, rare


def _nonlinear(nonlinear: Sequence[str], question: Question) -> Iterator[Advice]:
    if nonlinear:
        remedy = Remedy("group", tuple(nonlinear), replace(question, grouped=[*question.grouped, *nonlinear]))
        yield Advice(Message("factors.nonlinear", factors=nonlinear), remedy)


def _gaps(design: Design, question: Question) -> Iterator[Advice]:
    """Gaps are costly if they take much of the table, or much of one outcome, however rare that is."""
    outcome, rows = design.outcome, len(design.y)
    worst = sorted(design.gaps.keys() & design.places, key=lambda name: (-design.gaps[name], name))
    named = [Message("factors.with_rows", name=name, rows=design.gaps[name]) for name in worst[:_MOST_NAMED]]
    remedy = Remedy("keep_gaps", tuple(worst), replace(question, keep_gaps=[*question.keep_gaps, *worst]))
    known = np.bincount(outcome.y[outcome.known])
    lost = known - np.bincount(design.y)
    if lost.sum() > COSTLY_GAPS * known.sum():
        yield Advice(Message("factors.many_gaps", share=lost.sum() / known.sum(), factors=named), remedy)
    elif lost.max() >= 5 and (shares := lost / known).max() > 2 * COSTLY_GAPS:
        values = (outcome.no, outcome.yes)[shares.argmax()]
        yield Advice(
            Message("factors.one_sided_gaps", share=shares.max(), values=values, factors=named), remedy
        )
    unknown = design.gaps.get(outcome.column.name, 0) / design.table_rows
    if unknown > COSTLY_GAPS and rows < 0.8 * design.table_rows:
        yield Advice(Message("factors.many_unknown", share=unknown, column=outcome.column.name))
