"""Which rows count as yes, and how many cases each row stands for."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.factors.question import Question
from lrcore.messages import InputError
from lrcore.numerics.links import Array
from lrcore.tables.column import BLANK, GAP, Column
from lrcore.tables.names import plain_name
from lrcore.tables.profile import Profile

MOST_CASES = 10**11
_COUNT = re.compile(
    r"freq(?:uency)?|(?:.* )?counts?|n|number(?: of .*)?|total|cases|customers|patients|people|anzahl"
    r"|.*[人例户计]数|频[数次]|人次"
)


@dataclass(frozen=True, eq=False)
class Outcome:
    """`yes` and `no` are levels of the column. Rows with a gap, or with a count of 0, are not `known`."""

    column: Column
    yes: tuple[str, ...]
    no: tuple[str, ...]
    y: NDArray[np.bool_]
    counts: Array
    weights: Column | None

    @property
    def known(self) -> NDArray[np.bool_]:
        return (self.column.categories() != GAP) & (self.counts > 0)


def read_outcome(columns: Profile, question: Question) -> Outcome:
    column = columns[question.target]
    if column.missing.all():
        raise InputError("factors.empty_outcome", column=column.name)
    yes = list(dict.fromkeys(map(column.code_of, question.positive)))
    if len(yes) == len(column.levels):
        # Such as the reason for a return: whatever is written means yes.
        column = column.keeping_gaps(BLANK)
    name = _guess_weights(columns, question) if question.weights is None else question.weights
    weights = columns[name] if name else None
    return Outcome(
        column,
        yes=tuple(column.levels[code] for code in yes),
        no=tuple(level for code, level in enumerate(column.levels) if code not in yes),
        y=np.isin(column.categories(), yes),
        counts=_counts(weights) if weights else np.ones(len(column.cells)),
        weights=weights,
    )


def holds_counts(column: Column) -> bool:
    return column.numbers is not None and not _not_counts(column.numbers).any()


def _not_counts(numbers: Array) -> NDArray[np.bool_]:
    return (numbers < 0) | (numbers % 1 > 0)


def _counts(column: Column) -> Array:
    numbers = column.measurements()
    if (wrong := _not_counts(numbers)).any():
        raise InputError("factors.not_counts", column=column.name, cell=column.cells.iloc[wrong.argmax()])
    if np.nansum(numbers) > MOST_CASES:
        raise InputError("factors.too_many_cases", column=column.name, limit=MOST_CASES)
    return np.nan_to_num(numbers)


def _guess_weights(columns: Profile, question: Question) -> str | None:
    """A cross-table: a column named like a count, beside others that list each combination of values once."""
    for name, column in columns.items():
        if name in question.columns or not _COUNT.fullmatch(plain_name(name)) or not holds_counts(column):
            continue
        keys = {
            other.name: other.codes
            for other in columns.values()
            if other is not column and other.is_informative
        }
        if question.target in keys and len(keys) > 1 and all(codes is not None for codes in keys.values()):
            cells = pd.DataFrame(keys)
            with_both_outcomes = cells.drop(columns=question.target).duplicated(keep=False)
            if not cells.duplicated().any() and with_both_outcomes.mean() > 0.5:
                return name
    return None
