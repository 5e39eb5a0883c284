"""The headline figures of a scored file, for the page and the report alike."""

from dataclasses import dataclass

from lrcore.evaluation.metrics import Estimate, Metrics, measure
from lrcore.insights.scoring import Scored, Share
from lrcore.messages import InputError, Message
from lrcore.sentiment.rule import NO_VERDICT
from lrcore.sentiment.starter import is_starter, new_to_starter
from lrcore.sentiment.training import FEW_TO_TEST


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
    against_ratings: Metrics | None

    @property
    def class_name(self) -> str:
        return self.scored.model.classes[self.focus]


def summarise(scored: Scored, group_column: str | None, date_column: str | None, focus: int = 0) -> Summary:
    periods, notes = [], []
    if date_column:
        try:
            periods = scored.over_time(date_column, focus)
        except InputError as error:
            notes.append(error.as_message())
    groups = scored.by_column(group_column, focus) if group_column else []
    overall = scored.overall(focus)
    return Summary(scored, focus, overall, group_column, groups, periods, notes, _against_ratings(scored))


def _against_ratings(scored: Scored) -> Metrics | None:
    """The starter's verdicts against the file's ratings. Of no other model is it known what it learned."""
    reviews = scored.dataset.reviews
    if reviews is None or not is_starter(scored.model) or reviews.classes != scored.model.classes:
        return None
    verdicts = scored.verdicts[scored.dataset.review_rows]
    fair = (verdicts != NO_VERDICT) & new_to_starter(reviews.texts)
    if reviews.take(fair.nonzero()[0]).counts().min() < FEW_TO_TEST:
        return None
    return measure(reviews.labels[fair], verdicts[fair], len(reviews.classes))
