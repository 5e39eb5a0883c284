"""What the user asks of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

Kind = Literal["binary", "ordered", "unordered"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Method = Literal["none", "unadjusted", "backward", "lasso"]
METHODS: tuple[Method, ...] = get_args(Method)
NO_WEIGHTS = ""


@dataclass(frozen=True)
class Question:
    """Columns are given by name, and values as they are written in the table."""

    target: str
    positive: Sequence[str]  # what counts as yes, if the outcome is binary
    factors: Sequence[str] | None = None  # None for every column that is fit to be one
    # The levels that a category is compared with, joined into one. A number named here becomes a category.
    references: Mapping[str, Sequence[str]] = field(default_factory=dict)
    grouped: Sequence[str] = ()  # numbers to cut into groups
    keep_gaps: Sequence[str] = ()  # factors in which a gap is a level, "not given"
    weights: str | None = None  # the column that says how many cases each row stands for; None to guess
    kind: Kind = "binary"
    # From low to high, or the reference first. Empty for the usual ones; a reference alone, for all the rest.
    levels: Sequence[str] = ()
    cuts: Mapping[str, Sequence[float]] = field(default_factory=dict)  # the user's own, for `grouped` numbers
    selection: Method = "none"
    selection_p: float = 0.05

    @property
    def columns(self) -> list[str]:
        """Every column that is named."""
        named = (*(self.factors or ()), *self.references, *self.grouped, *self.keep_gaps)
        return [self.target, *named, *filter(None, [self.weights])]
