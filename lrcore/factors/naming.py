"""An answer as it is to be read: with the user's labels, and each number's effect for a step that suits it.

Labels change no fit, so they go on a copy of the answer. Questions and second tables keep the table's names.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from lrcore.factors.advice import Advice
from lrcore.factors.analysis import Regression
from lrcore.factors.answer import Results
from lrcore.factors.coding import JOINED_BY, Factor, Number
from lrcore.factors.design import Design
from lrcore.messages import InputError, Message

T = TypeVar("T")
# Between these standard deviations, a rise of 1 is neither negligible nor beyond the data.
_UNIT_SUITS = (0.5, 20)
_NAMES_COLUMNS = ("name", "column", "columns", "factor", "factors", "others")


@dataclass(frozen=True)
class Label:
    """For one column. Whatever is empty stays as it is in the table."""

    name: str = ""
    levels: dict[str, str] = field(default_factory=dict)
    step: float | None = None  # the rise in a number that its odds ratio is for

    def of(self, level: str) -> str:
        parts = (self.levels.get(part) or part for part in level.split(JOINED_BY))
        return self.levels.get(level) or JOINED_BY.join(parts)


def typed_number(text: str, column: str) -> float:
    """A step or a cut point."""
    with suppress(ValueError):
        if math.isfinite(number := float(unicodedata.normalize("NFKC", text).replace("−", "-").rstrip("%"))):
            return number
    raise InputError("paper.not_a_number", text=text, column=column)


def round_step(factor: Number) -> float:
    """1 where that suits, and otherwise the power of ten below the standard deviation."""
    low, high = _UNIT_SUITS
    is_count = not (factor.given[0] % 1).any()
    if factor.spread < high and (is_count or factor.spread >= low):
        return 1.0
    return 10.0 ** math.floor(math.log10(factor.spread))


def labelled(answer: Results, labels: Mapping[str, Label], round_steps: bool) -> Results:
    naming = _Naming(answer, labels, round_steps)
    analysis, selection, parallel = (
        naming.regression(answer.analysis),
        answer.selection,
        answer.parallel_lines,
    )
    return replace(
        answer,
        analysis=analysis,
        candidates=naming.regression(answer.candidates) if selection else analysis,
        selection=selection
        and replace(
            selection, steps=tuple(replace(each, factor=naming.name(each.factor)) for each in selection.steps)
        ),
        straightness=naming.keyed(answer.straightness),
        nonlinear=list(map(naming.name, answer.nonlinear)),
        misleading=list(map(naming.name, answer.misleading)),
        parallel_lines=parallel and replace(parallel, by_factor=naming.keyed(parallel.by_factor)),
        warnings=list(map(naming.advice, answer.warnings)),
        decisions=list(map(naming.advice, answer.decisions)),
        unlabelled=answer,
    )


class _Naming:
    def __init__(self, answer: Results, labels: Mapping[str, Label], round_steps: bool) -> None:
        self.labels, self.round_steps = labels, round_steps
        design = answer.candidates.design
        _require_distinct(map(self.name, [design.outcome.column.name, *design.places]))

    def label(self, column: str) -> Label:
        return self.labels.get(column, Label())

    def name(self, column: str) -> str:
        return self.label(column).name or column

    def keyed(self, by_column: Mapping[str, T]) -> dict[str, T]:
        return {self.name(column): value for column, value in by_column.items()}

    def regression(self, analysis: Regression) -> Regression:
        design = self._design(analysis.design)
        steps = {each.name: each.step for each in design.factors if isinstance(each, Number)}
        effects = tuple(
            replace(
                effect,
                term=replace(term, outcome_level=design.outcome.compared_level(effect.equation)),
                unit=steps[term.factor] if term.level is None else 1.0,
            )
            for effect, term in zip(
                analysis.effects, design.terms * len(design.outcome.equations), strict=True
            )
        )
        return replace(analysis, design=design, effects=effects, tests=self.keyed(analysis.tests))

    def advice(self, advice: Advice) -> Advice:
        return replace(advice, message=self._message(advice.message))

    def _design(self, design: Design) -> Design:
        column = design.outcome.column
        of = self.label(column.name).of
        outcome = replace(
            design.outcome,
            column=replace(column, name=self.name(column.name), levels=tuple(map(of, column.levels))),
            values=tuple(tuple(map(of, values)) for values in design.outcome.values),
        )
        _require_distinct(outcome.column.levels)
        renamed = replace(
            design,
            outcome=outcome,
            factors=tuple(map(self._factor, design.factors)),
            gaps=self.keyed(design.gaps),
        )
        vars(renamed)["matrix"] = design.matrix  # It is large, and the same.
        return renamed

    def _factor(self, factor: Factor) -> Factor:
        label, column = self.label(factor.name), replace(factor.column, name=self.name(factor.name))
        if not isinstance(factor, Number):
            levels = tuple(map(label.of, factor.levels))
            _require_distinct(levels)
            return replace(factor, column=column, levels=levels)
        if label.step is not None and not (0 < label.step <= 1e6 * np.ptp(factor.given[0])):
            raise InputError("paper.bad_step", column=factor.name, step=label.step)
        return replace(
            factor, column=column, step=label.step or (round_step(factor) if self.round_steps else 1.0)
        )

    def _message(self, message: Message) -> Message:
        def rename(key: str, value: Any) -> Any:
            if isinstance(value, Message):
                return self._message(value)
            if isinstance(value, list | tuple):
                return [rename(key, each) for each in value]
            if key in ("level", "reference") and isinstance(value, str):
                return self.label(str(message.values.get("factor"))).of(value)
            return self.name(value) if key in _NAMES_COLUMNS and isinstance(value, str) else value

        return Message(message.code, **{key: rename(key, value) for key, value in message.values.items()})


def _require_distinct(labels: Iterable[str]) -> None:
    if repeated := [label for label, count in Counter(labels).items() if count > 1]:
        raise InputError("paper.same_label", label=repeated[0])
