"""The headline figures of a scored file, for the page and the report alike."""

from dataclasses import dataclass

from lrcore.evaluation.metrics import Estimate
from lrcore.messages import InputError, Message
from lrcore.sentiment.scoring import Scored, Share


@dataclass(frozen=True, eq=False)
class Summary:
    """Shares are those of class `focus`: with sentiment classes, the negative one."""

    scored: Scored
    focus: int
    overall: Estimate
    group_column: str | None
    groups: list[Share]
    periods: list[Share]
    notes: list[Message]

    @property
    def class_name(self) -> str:
        return self.scored.model.classes[self.focus]


def summarise(scored: Scored, group_column: str | None, date_column: str | None, focus: int = 0) -> Summary:
    periods, notes = [], []
    if date_column:
        try:
            periods = scored.over_time(date_column, focus)
        except InputError as error:
            notes.append(Message(error.code, **error.values))
    groups = scored.by_column(group_column, focus) if group_column else []
    return Summary(scored, focus, scored.overall(focus), group_column, groups, periods, notes)
