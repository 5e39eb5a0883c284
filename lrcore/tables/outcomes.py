"""Which column is likeliest to be the outcome of a logistic regression."""

import re
from collections.abc import Mapping

from lrcore.messages import InputError
from lrcore.tables.column import BLANK, Column
from lrcore.tables.names import plain_name

_OUTCOME = re.compile(
    r"是否|结果|标签|诊断|\b(?:target|label|outcome|class|y|churn(?:ed)?|survived|diagnosis|returned)\b"
)


def possible_outcomes(columns: Mapping[str, Column]) -> list[str]:
    """The likeliest first: two values, a telling name, and far to the right."""
    names = [name for name in reversed(list(columns)) if len(columns[name].levels) > 1]
    if not names:
        raise InputError("values.no_outcome")

    def doubts(name: str) -> tuple[bool, ...]:
        column, is_named = columns[name], _OUTCOME.search(plain_name(name))
        return not column.is_informative, len(column.levels) > 2, not is_named, BLANK in column.levels

    return sorted(names, key=doubts)
