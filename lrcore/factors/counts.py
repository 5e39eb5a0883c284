"""How many cases each row stands for, and how a cross-table is recognised."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import chdtr

from lrcore.factors.question import Question
from lrcore.messages import InputError
from lrcore.numerics.links import Array
from lrcore.tables.column import GAP, Column
from lrcore.tables.names import plain_name

MOST_CASES = 10**11
_MOST_NUMBERS = 8  # in a cross-table
_COUNT = re.compile(
    r"freq(?:uency)?|(?:.* )?counts?|n|number(?: of .*)?|total|cases|customers|patients|people|anzahl"
    r"|.*[人例户计]数|频[数次]|人次"
)
# Unlike "Number of children" or 家庭人数, these say nothing but how many.
_BARE_COUNT = re.compile(
    r"freq(?:uency)?|counts?|n|cases|customers|patients|people|anzahl|[人例计]数|频[数次]|人次"
)
_SUMMARY = re.compile(
    r"%|\b(?:percent\w*|pct|share|rate|prop\w*|total)\b|[占分成]比|比[例重]|率|[合总小]计|总"
)


@dataclass(frozen=True, eq=False)
class Weights:
    column: Column | None
    counts: Array
    derived: tuple[str, ...] = ()  # columns of a cross-table that are worked out from its counts


def read_weights(columns: Mapping[str, Column], question: Question) -> Weights:
    if question.weights:
        column = columns[question.weights]
        return Weights(column, _counts(column), _derived(columns, question.target, column) or ())
    free = [name for name in columns if name not in question.columns] if question.weights is None else []
    # A total beside the counts is named like them.
    for name in sorted(free, key=_is_summary_name):
        if _COUNT.fullmatch(plain_name(name)) and holds_counts(column := columns[name]):
            derived = _derived(columns, question.target, column)
            if derived is not None:
                return Weights(column, _counts(column), derived)
    return Weights(None, np.ones(len(columns[question.target].cells)))


def may_be_counts(column: Column) -> bool:
    return bool(_BARE_COUNT.fullmatch(plain_name(column.name))) and holds_counts(column)


def holds_counts(column: Column) -> bool:
    return column.numbers is not None and not _not_counts(column.numbers).any()


def _not_counts(numbers: Array) -> NDArray[np.bool_]:
    return (numbers < 0) | (numbers % 1 > 0)


def _counts(column: Column) -> Array:
    numbers = column.measurements()
    if (wrong := _not_counts(numbers)).any():
        raise InputError(
            "factor_advice.not_counts", column=column.name, cell=column.cells.iloc[wrong.argmax()]
        )
    if np.nansum(numbers) > MOST_CASES:
        raise InputError("factor_advice.too_many_cases", column=column.name, limit=MOST_CASES)
    return np.nan_to_num(numbers)


def _derived(columns: Mapping[str, Column], target: str, counts: Column) -> tuple[str, ...] | None:
    """The columns, such as percentages, without which this is a cross-table. None if it is none.

    A cross-table lists each combination of values once, and most of them with more than one outcome. If one
    of its columns was deleted, it lists each several times, but equally often with every outcome.
    """
    others = [
        each
        for each in columns.values()
        if each.name not in (target, counts.name) and each.missing.mean() <= 0.5 and each.type != "constant"
    ]
    numbers = [each for each in others if each.is_number and each.is_informative]
    if len(numbers) > _MOST_NUMBERS:
        return None
    keys, outcome = pd.DataFrame({each.name: _codes(each) for each in others}), _codes(columns[target])
    # A row's own id or label is no part of a combination.
    labels = [each.name for each in others if each not in numbers and keys[each.name].nunique() == len(keys)]
    named = [each for each in numbers if _is_summary_name(each.name) or each.commonest[0].endswith("%")]
    for derived in (named, [], *([each] for each in numbers)):
        rest = keys.drop(columns=[*labels, *(each.name for each in derived)])
        if rest.empty:
            continue
        combination = rest.groupby(list(rest), sort=False).ngroup()
        is_listed_once = not pd.DataFrame({"combination": combination, "outcome": outcome}).duplicated().any()
        is_listed = is_listed_once or (may_be_counts(counts) and _is_even(combination, outcome))
        is_crossed = is_listed and combination.duplicated(keep=False).mean() > 0.5
        if is_crossed and all(each in named or _are_shares(each, combination, outcome) for each in derived):
            return tuple(each.name for each in derived)
    return None


def _is_even(combination: pd.Series, outcome: NDArray) -> bool:
    """Each combination's rows are shared among the outcomes more evenly than a fair die would share cases."""
    known = outcome != GAP
    rows = (
        pd.Series(outcome[known]).groupby(combination.to_numpy()[known]).value_counts().unstack(fill_value=0)
    )
    even = rows.to_numpy().mean(axis=1, keepdims=True)
    return bool(chdtr(rows.size - len(rows), ((rows.to_numpy() - even) ** 2 / even).sum()) < 0.05)


def _are_shares(column: Column, combination: pd.Series, outcome: NDArray) -> bool:
    """They add up to a whole: over the table, for each combination, or for each outcome."""
    numbers = pd.Series(column.measurements())
    sums = (numbers.sum(), numbers.groupby(combination).sum(), numbers.groupby(outcome).sum())
    return any(np.allclose(each, whole, rtol=0.03) for each in sums for whole in (1, 100))


def _codes(column: Column) -> NDArray:
    return pd.factorize(column.cells)[0] if column.codes is None else column.codes


def _is_summary_name(name: str) -> bool:
    return "%" in name or bool(_SUMMARY.search(plain_name(name)))
