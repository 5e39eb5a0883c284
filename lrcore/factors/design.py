"""From columns and the user's question to the matrix that is fitted.

A factor is in the model whole or not at all. Without one of its levels, the others' odds ratios would no
longer be the comparisons that they are named after.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from lrcore.factors.boxes import opened, with_boxes
from lrcore.factors.coding import Category, Factor, Term, category, number
from lrcore.factors.groups import check_cuts, in_groups
from lrcore.factors.matrix import Matrix, most_terms, standardised
from lrcore.factors.outcome import Outcome, read_outcome
from lrcore.factors.question import Question
from lrcore.factors.screening import giveaway, screen
from lrcore.messages import InputError, Message
from lrcore.numerics.links import Array
from lrcore.tables.column import GAP, NOT_GIVEN, Column
from lrcore.threads import one_blas_thread

FEWEST_OF_EACH = 2
EVENTS_PER_TERM = 10
_MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class Design:
    """`y`, `counts` and each factor's values have an entry for each complete row of the table."""

    outcome: Outcome
    factors: tuple[Factor, ...]
    y: NDArray[np.int8]  # the number of the outcome's level
    counts: Array
    gaps: dict[str, int]  # by column, the rows in which it has a gap that loses the row
    left_out: dict[str, Message]

    @property
    def table_rows(self) -> int:
        return len(self.outcome.y)

    @cached_property
    def level_counts(self) -> Array:
        return np.bincount(self.y, self.counts).astype(float)

    def has(self, equation: int = 0) -> NDArray[np.bool_]:
        """The rows with the equation's event, such as yes."""
        return np.isin(self.y, self.outcome.events[equation])

    @cached_property
    def terms(self) -> list[Term]:
        return [term for factor in self.factors for term in factor.terms]

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each factor's terms stand among all terms."""
        sizes = [len(factor.terms) for factor in self.factors]
        spans = zip(self.factors, sizes, accumulate(sizes), strict=True)
        return {factor.name: list(range(end - size, end)) for factor, size, end in spans}

    @cached_property
    def matrix(self) -> Matrix:
        return standardised([factor.encode(factor.values) for factor in self.factors], self.counts)

    def factor(self, name: str) -> Factor:
        if name not in self.places:
            raise InputError("factor_advice.not_a_factor", column=name, factors=list(self.places))
        return self.factors[list(self.places).index(name)]

    def setting(self, factor: Factor, value: float) -> dict[int, float]:
        """The terms of one factor at one of its values."""
        return dict(zip(self.places[factor.name], factor.encode(np.array([value]))[0] * 1.0, strict=True))


@one_blas_thread()
def build_design(columns: Mapping[str, Column], question: Question) -> Design:
    columns = with_boxes(columns)
    for name in question.columns:
        if name not in columns:
            raise InputError("corpus.no_such_column", column=name, columns=list(columns))
    question = replace(
        question,
        factors=question.factors and opened(columns, question.factors, whole=question.references),
        keep_gaps=[*question.keep_gaps, *opened(columns, question.keep_gaps)],
    )
    for name in filter(question.cuts.get, question.grouped):
        check_cuts(columns[name], question.cuts[name])
    outcome = read_outcome(columns, question)
    screened, left_out = screen(columns, outcome, question)
    chosen = [as_asked(column, question, outcome.counts) for column in screened]
    if question.factors is None:
        surplus = _surplus(chosen, question, outcome)
        left_out |= dict.fromkeys(surplus, Message("factor_advice.no_room"))
        chosen = [column for column in chosen if column.name not in surplus]
    # A factor that is left out gives back the rows that its gaps cost, so the design is then made again.
    while True:
        design, unusable = _attempt(chosen, question, outcome, left_out)
        if not unusable:
            return design
        left_out = left_out | unusable
        chosen = [column for column in chosen if column.name not in unusable]


def as_asked(column: Column, question: Question, counts: Array) -> Column:
    if column.name in question.grouped:
        column = in_groups(column, counts, question.cuts.get(column.name, ()))
    elif column.name in question.references:
        column = column.as_category()
    return (
        column.keeping_gaps(NOT_GIVEN)
        if column.name in question.keep_gaps and not column.is_number
        else column
    )


def effective_events(level_counts: NDArray, outcome: Outcome) -> float:
    """The cases that count towards each equation's odds ratios: those of the rarer side."""
    if outcome.kind == "ordered":
        above = level_counts[outcome.events[0]].sum()
        return float(min(above, level_counts.sum() - above))
    return float(level_counts.min())


def _surplus(chosen: Sequence[Column], question: Question, outcome: Outcome) -> list[str]:
    """If the columns cannot all be fitted together, those beyond what the cases support.

    Those with the fewest gaps are taken first, then from left to right. Choosing by their link with the
    outcome would flatter the p-values.
    """
    lost = {each: each.missing & (each.name not in question.keep_gaps) for each in chosen}
    sizes = {each: 1 if each.is_number else len(each.levels) - 1 for each in chosen}

    def fits(terms: int, rows: NDArray[np.bool_], events: float) -> bool:
        cases = np.bincount(outcome.y[rows], outcome.counts[rows], len(outcome.levels))
        has_all = cases.min() >= _fewest(outcome) and effective_events(cases, outcome) >= events
        return has_all and terms <= most_terms(outcome.counts[rows], outcome)

    rows, terms, surplus = outcome.known, 0, set()
    if fits(
        sum(sizes.values()), rows & ~np.logical_or.reduce(list(lost.values()), initial=False, dtype=bool), 0
    ):
        return []
    for column in sorted(chosen, key=lambda each: lost[each].sum()):
        if fits(more := terms + sizes[column], fewer := rows & ~lost[column], EVENTS_PER_TERM * more):
            rows, terms = fewer, more
        else:
            surplus.add(column)
    # If not even one factor is supported, the refusal tells why.
    return [column.name for column in chosen if column in surplus] if terms else []


def _fewest(outcome: Outcome) -> int:
    """The cases that each level needs. An ordered one borrows its slopes from the others."""
    return 1 if outcome.kind == "ordered" else FEWEST_OF_EACH


def _attempt(
    chosen: Sequence[Column], question: Question, outcome: Outcome, left_out: dict[str, Message]
) -> tuple[Design, dict[str, Message]]:
    """The design, and any factors that cannot stay in it."""
    needed = [outcome.column, *(each for each in chosen if each.name not in question.keep_gaps)]
    missing = {column.name: column.missing for column in (*needed, *filter(None, [outcome.weights]))}
    gaps = {name: int(rows.sum()) for name, rows in missing.items() if rows.any()}
    rows = np.flatnonzero(~np.logical_or.reduce(list(missing.values())) & outcome.known)
    y, counts = outcome.y[rows], outcome.counts[rows]
    _check_cases(chosen, outcome, gaps, np.bincount(y, counts, len(outcome.levels)).astype(int))
    if not chosen:
        names = [name for name in left_out if question.factors is None or name in question.factors][
            -_MOST_NAMED:
        ]
        reasons = [Message("factor_advice.named_reason", name=name, reason=left_out[name]) for name in names]
        raise InputError(
            "factor_advice.none_left" if reasons else "factor_advice.no_factors", reasons=reasons
        )
    if constant := [column.name for column in chosen if not _varies(column, rows)]:
        return Design(outcome, (), y, counts, gaps, left_out), dict.fromkeys(
            constant, Message("factor_advice.constant")
        )
    factors = tuple(
        number(column, rows, counts)
        if column.is_number
        else category(column, rows, counts, _reference(column, question, rows))
        for column in chosen
    )
    design = Design(outcome, factors, y, counts, gaps, left_out)
    if len(design.terms) > (limit := most_terms(counts, outcome)):
        largest, equations = sorted(factors, key=lambda each: -len(each.terms)), len(outcome.equations)
        raise InputError(
            "factor_advice.too_many_terms",
            rows=len(rows),
            limit=limit * equations,
            needed=len(design.terms) * equations,
            factors=[factor.name for factor in largest[:_MOST_NAMED]],
        )
    return design, dict(_redundant(design))


def _check_cases(chosen: Sequence[Column], outcome: Outcome, gaps: dict[str, int], cases: NDArray) -> None:
    if cases.min() >= _fewest(outcome):
        return
    for column in chosen:
        if column.name in gaps and (reason := giveaway(column, outcome)):
            raise InputError("factor_advice.blocked", column=column.name, reason=reason)
    worst = sorted(gaps, key=lambda name: -gaps[name])[:_MOST_NAMED]
    named = [Message("factor_advice.with_rows", name=name, rows=gaps[name]) for name in worst]
    if outcome.kind != "binary":
        raise InputError(
            "factor_outcomes.empty_level_for_gaps"
            if gaps.keys() - {outcome.column.name}
            else "factor_outcomes.empty_level",
            column=outcome.column.name,
            level=outcome.levels[cases.argmin()],
            cases=int(cases.min()),
            least=_fewest(outcome),
            gaps=named,
        )
    raise InputError(
        "factor_advice.too_few_for_gaps" if gaps else "factor_advice.too_few",
        value=outcome.values[1],
        least=FEWEST_OF_EACH,
        yes=int(cases[1]),
        no=int(cases[0]),
        gaps=named,
    )


def _varies(column: Column, rows: NDArray[np.intp]) -> bool:
    values = (column.measurements() if column.is_number else column.categories())[rows[~column.missing[rows]]]
    return len(values) > 0 and values.min() < values.max()


def _reference(column: Column, question: Question, rows: NDArray[np.intp]) -> list[int]:
    codes = column.categories()[rows]
    present = np.flatnonzero(np.bincount(codes[codes != GAP])).tolist()
    asked = list(dict.fromkeys(map(column.code_of, question.references.get(column.name, ()))))
    if not asked:
        usual = column.code_of(column.usual_reference)
        return [usual if usual in present else present[0]]
    if not set(asked) & set(present):
        raise InputError(
            "factor_advice.empty_reference", column=column.name, level=[column.levels[at] for at in asked]
        )
    if set(asked) >= set(present):
        raise InputError("factor_advice.all_reference", column=column.name)
    return asked


def _redundant(design: Design) -> Iterator[tuple[str, Message]]:
    for place, sources in design.matrix.redundant(list(design.places.values())).items():
        factor, others = design.factors[place], [design.factors[source] for source in sources]
        names = [other.name for other in others]
        if not isinstance(factor, Category) or len(factor.levels) == 2:
            yield factor.name, Message("factor_advice.redundant", others=names)
        elif len(others) == 1 and isinstance(other := others[0], Category):
            yield factor.name, _overlap(factor, other)
        else:
            yield factor.name, Message("factor_advice.partly_redundant", others=names)


def _overlap(factor: Category, other: Category) -> Message:
    """Either one lies inside the other, or they share a level, as "no internet" is shared by each service."""
    meets = np.zeros((len(factor.levels), len(other.levels)), bool)
    meets[factor.values.astype(int), other.values.astype(int)] = True
    if meets.sum() == max(meets.shape):
        return Message("factor_advice.nested", others=[other.name])
    shared = np.flatnonzero((meets @ meets.T).sum(axis=1) == 1)
    if len(shared) == 1:
        level = factor.levels[shared[0]]
        # If the shared level is the reference, it is joined with the next.
        joined = [*factor.reference, factor.levels[shared[0] or 1]]
        return Message("factor_advice.shared_level", others=[other.name], level=level, joined=joined)
    return Message("factor_advice.partly_redundant", others=[other.name])
