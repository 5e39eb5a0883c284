"""Which columns are factors until the user says otherwise, and why the others are not."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lrcore.factors.boxes import Box
from lrcore.factors.matrix import MOST_TERMS
from lrcore.factors.outcome import Outcome
from lrcore.factors.question import Question
from lrcore.messages import Message
from lrcore.numerics.links import Array
from lrcore.tables.column import GAP, Column
from lrcore.tables.names import plain_name

# With fewer cases of the rarer outcome, an ordinary strong factor can match the outcome by luck.
_FEWEST_TO_JUDGE = 20
_FEWEST_TO_JUDGE_A_CLEAN_CUT = 50
_FEWEST_TO_JUDGE_A_CUT = 100
# A giveaway makes at most this share of the mistakes that always guessing the commoner outcome makes.
_GIVEAWAY_MISTAKES = 0.1
_NESTED_MISTAKES = 0.03
_ROWS_AT_A_GLANCE = 1000
GIVEAWAYS = ("factor_advice.giveaway", "factor_advice.defines")
# What 问卷星, 腾讯问卷 and Qualtrics add to the answers. 总分 adds up the scales, the outcome's too.
_SURVEY_MARKS = {"提交答卷时间", "开始答题时间", "response id"}
_BOOKKEEPING = {
    "所用时间",
    "来源",
    "来源详情",
    "来自ip",
    "总分",
    "答题时长",
    "status",
    "progress",
    "duration",
}
_BOOKKEEPING |= {
    "finished",
    "location latitude",
    "location longitude",
    "distribution channel",
    "user language",
}
_NO_FACTOR = {
    "date": "factor_advice.dates",
    "identifier": "factor_advice.identifier",
    "text": "factor_advice.free_text",
    "constant": "factor_advice.constant",
    "empty": "factor_advice.empty",
}


def screen(
    columns: Mapping[str, Column], outcome: Outcome, question: Question
) -> tuple[list[Column], dict[str, Message]]:
    """The factors, and what speaks against other columns. Columns that were asked for are not screened."""
    asked, taken = question.factors, {outcome.column.name, *question.references}
    # Tick boxes are used one by one, unless its combinations are the outcome or have a reference.
    boxes = [each for each in columns.values() if isinstance(each, Box)]
    replaced = {box.name if box.heading in taken else box.heading for box in boxes} | {outcome.column.name}
    free = [each for each in columns.values() if each.name not in replaced and each is not outcome.weights]
    kept = [column for column in free if column.name in (asked or ()) and column.is_usable]
    left_out, bookkeeping = {}, _bookkeeping(columns)
    for column in [column for column in free if column not in kept]:
        if (
            reason := _unsuitable(column, outcome)
            or bookkeeping.get(column.name)
            or _nested(column, kept, outcome)
        ):
            left_out[column.name] = reason
        elif asked is None:
            kept.append(column)
    # With no other factor to hide, a giveaway is shown, with a warning.
    suspects = [name for name, reason in left_out.items() if reason.code in GIVEAWAYS]
    if asked is None and suspects and not kept:
        return screen(columns, outcome, replace(question, factors=suspects))
    return kept, left_out


def _bookkeeping(columns: Mapping[str, Column]) -> dict[str, Message]:
    plain = {name: plain_name(name) for name in columns}
    own = [name for name in columns if plain[name] in _BOOKKEEPING]
    is_survey = len(own) > 1 and _SURVEY_MARKS.intersection(plain.values())
    return dict.fromkeys(own if is_survey else (), Message("factor_advice.bookkeeping"))


def _unsuitable(column: Column, outcome: Outcome) -> Message | None:
    """A column may be mostly empty because only one outcome fills it, which is the better reason to give."""
    if column.fault:
        return Message(
            "factor_advice.spoilt", cell=column.fault.values["cell"], rows=column.fault.values["count"]
        )
    if column.name in outcome.derived:
        return Message("factor_advice.derived")
    if column.type in _NO_FACTOR:
        return Message(_NO_FACTOR[column.type])
    if (reason := giveaway(column, outcome)) or column.is_informative:
        return reason
    share = float(column.missing.mean())
    if column.gaps:
        return Message("values.mostly_gaps", share=share, cell=column.gaps[0][:40])
    return Message("factor_advice.mostly_empty", share=share)


def giveaway(column: Column, outcome: Outcome) -> Message | None:
    """A column whose values or gaps all but repeat the outcome was probably recorded after it."""
    reasons = [_giveaway(column, outcome, levels) for levels in outcome.events]
    blanks = [each for each in reasons if each and each.code == "factor_advice.blank_for_outcome"]
    # To tell one of several levels from the rest is what an ordinary strong factor does.
    return blanks[0] if blanks else reasons[0] if all(reasons) else None


def _giveaway(column: Column, outcome: Outcome, event: Sequence[int]) -> Message | None:
    known = outcome.known
    y, counts, missing = np.isin(outcome.y[known], event), outcome.counts[known], column.missing[known]
    if missing.any():
        gaps = _cross(y, missing, counts)
        shares = gaps[:, 1] / gaps.sum(axis=1).clip(1)
        if shares.max() >= 0.95 and shares.min() <= 0.5 and gaps.sum(axis=1).min() >= 5:
            sides = [each for level, each in enumerate(outcome.values) if (level in event) == shares.argmax()]
            levels = [value for each in sides for value in each]
            return Message("factor_advice.blank_for_outcome", share=shares.max(), values=levels)
    y, counts, rows = y[~missing], counts[~missing], np.flatnonzero(known)[~missing]
    cases, rarer = float(counts.sum()), float(min(counts @ y, counts @ ~y))
    if rarer < _FEWEST_TO_JUDGE:
        return None
    if column.is_number:
        values, may_cut = column.measurements()[rows], rarer >= _FEWEST_TO_JUDGE_A_CUT
        if not may_cut and rarer >= _FEWEST_TO_JUDGE_A_CLEAN_CUT and (reason := _defining_cut(values, y)):
            return reason
        mistakes = _mistakes_of_number(values, y, counts, may_cut)
    else:
        mistakes = _mistakes(_cross(column.categories()[rows], y, counts))
    # Where the outcome is rare, a few slips of the pen are already a large share of it.
    allowed = max(_GIVEAWAY_MISTAKES * rarer, min(0.01 * cases, rarer / 3))
    if mistakes + (0 if column.is_number else len(column.levels) - 2) > allowed:
        return None
    return Message("factor_advice.giveaway", right=int(cases - mistakes), rows=int(cases))


def _defining_cut(values: Array, y: NDArray[np.bool_]) -> Message | None:
    """As birth weight defines a low one: the outcomes meet at a value. Distinct kinds would leave a gap."""
    below, above = sorted((values[y], values[~y]), key=np.min)
    low, high = float(below.max()), float(above.min())
    return Message("factor_advice.defines", low=low, high=high) if 0 < high - low < values.std() / 5 else None


def _mistakes_of_number(values: Array, y: NDArray[np.bool_], counts: Array, may_cut: bool) -> float:
    """By the better of two rules: one value against the rest, as a refund of 0 is, or a cut."""
    table = _cross(np.unique(values, return_inverse=True)[1], y, counts)
    total, commonest = table.sum(axis=0), table[[table.sum(axis=1).argmax()]]
    sides = np.concatenate([commonest, table.cumsum(axis=0)]) if may_cut else commonest
    return float((np.minimum(*sides.T) + np.minimum(*(total - sides).T)).min())


def _nested(column: Column, earlier: Sequence[Column], outcome: Outcome) -> Message | None:
    """A category inside another, as cities are inside provinces, even if a few rows are misfiled."""
    if column.is_number or len(earlier) > MOST_TERMS:
        return None
    for other in earlier:
        if other.is_number or len(other.levels) == len(column.levels):
            continue
        coarse, fine = (
            each.categories() for each in sorted((column, other), key=lambda each: len(each.levels))
        )
        # There are many pairs, and a few rows are enough to clear most of them.
        some = slice(None, None, max(1, len(fine) // _ROWS_AT_A_GLANCE))
        mistakes, by_guessing = _misfiled(fine[some], coarse[some], outcome.counts[some])
        if mistakes <= by_guessing / 2:
            mistakes, by_guessing = _misfiled(fine, coarse, outcome.counts)
            if by_guessing >= _FEWEST_TO_JUDGE and mistakes <= _NESTED_MISTAKES * by_guessing:
                return Message("factor_advice.nested", others=[other.name])
    return None


def _misfiled(fine: NDArray, coarse: NDArray, counts: Array) -> tuple[float, float]:
    """The mistakes in telling the coarse category from the fine one, and in always guessing the commonest."""
    rows = (fine != GAP) & (coarse != GAP)
    table = _cross(fine[rows], coarse[rows], counts[rows])
    return _mistakes(table), float(table.sum() - table.sum(axis=0).max())


def _cross(down: NDArray, across: NDArray, counts: Array) -> NDArray:
    shape = (int(down.max(initial=1)) + 1, int(across.max(initial=1)) + 1)
    return np.bincount(down.astype(np.intp) * shape[1] + across, counts, shape[0] * shape[1]).reshape(shape)


def _mistakes(table: Array) -> float:
    """If each row of a cross-table is taken to mean its commonest column."""
    return float(table.sum() - table.max(axis=1).sum())
