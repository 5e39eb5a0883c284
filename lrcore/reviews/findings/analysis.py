"""A scored file with the analyst's answers and edits, laid out so that any selection is quick to count."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from lrcore.messages import InputError, Message
from lrcore.reviews.alerts.cues import REWARD
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.coverage import outside_coverage
from lrcore.reviews.findings.periods import UNITS, Calendar, Unit, usual_unit
from lrcore.reviews.findings.remarks import Remarks, newest_alerts, strongest, surest
from lrcore.reviews.findings.scoring import Scored
from lrcore.reviews.findings.shares import Floats, Measure, Places
from lrcore.reviews.findings.trust import Agreement, ClauseTest, Trust, agreement, clause_test, trust
from lrcore.reviews.subjects.edits import Edits
from lrcore.reviews.subjects.tone import COMPLAINT, PRAISE
from lrcore.sentiment.reviews import NEGATIVE, NEUTRAL, NO_OPINION, POSITIVE
from lrcore.tables.infer.dates import Days

MIXED = "mixed"
Mask = NDArray[np.bool_]
SHORTEST_QUOTE, LONGEST_QUOTE = 10, 70  # characters
_MOST_REMEMBERED = 100
T = TypeVar("T")


@dataclass(frozen=True)
class Selection:
    """None selects everything. A period is named as in `Findings.periods`, and `unit` is its unit."""

    product: str | None = None
    subject: str | None = None
    period: str | None = None
    unit: Unit | None = None
    fault: str | None = None

    @property
    def is_everything(self) -> bool:
        return self.product is None and self.period is None and not self.is_of_complaints

    @property
    def is_of_complaints(self) -> bool:
        """Every share is then that of the reviews that state the fault, or complain about the subject."""
        return self.subject is not None or self.fault is not None


@dataclass(frozen=True, eq=False)
class Analysis:
    """Build one for each state of the work. Each part is worked out when first needed, and then kept.

    `counting` names the class whose share is wanted; by default the negative one, or else the first.
    """

    scored: Scored
    answers: Sequence[Answer] = ()
    edits: Edits = Edits()
    counting: str | None = None
    handled: Sequence[tuple[int, str]] = ()  # a review's id, and the kind of alert that was dealt with
    _remembered: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def remembered(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(self, *arguments)`, which many selections share."""
        if (found := self._remembered.get((work, arguments))) is None:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            found = self._remembered[work, arguments] = work(self, *arguments)
        return found

    @property
    def class_name(self) -> str:
        classes = self.scored.model.classes
        return next(name for name in (self.counting, NEGATIVE, classes[0]) if name in classes)

    @cached_property
    def labels(self) -> NDArray[np.object_]:
        """The analyst's answer or correction for each row, or ""."""
        labels = np.array([""], dtype=object).repeat(len(self.scored.probabilities))
        for row, answer in self._answered:
            labels[row] = answer.label
        return labels

    @cached_property
    def verdicts(self) -> NDArray[np.object_]:
        """The model's verdicts, except where the analyst has given one, which may also be MIXED."""
        verdicts = self.scored.verdicts.copy()
        names = {"none": NO_OPINION, MIXED: NEUTRAL if NEUTRAL in self.scored.model.classes else MIXED}
        for row, answer in self._answered:
            verdicts[row] = names.get(answer.label, answer.label)
        return verdicts

    @cached_property
    def doubtful(self) -> Mask:
        return self.scored.doubtful & (self.labels == "")

    @cached_property
    def flagged(self) -> Mask:
        """Without a rating, and judged to be of the class that is counted."""
        return ~self.scored.is_rated & (self.verdicts == self.class_name)

    @cached_property
    def in_class(self) -> Mask:
        """By the rating where there is one, as in the share, and otherwise by the verdict."""
        return self.flagged | (self.scored.is_rated & (self.scored.dataset.ratings == self.class_name))

    @cached_property
    def is_unhappy(self) -> Mask:
        """Like `in_class`, whichever class is counted."""
        rated = self.scored.is_rated
        return np.where(rated, self.scored.dataset.ratings == NEGATIVE, self.verdicts == NEGATIVE)

    @cached_property
    def outside_coverage(self) -> Mask:
        """From dates for which some rating was not exported."""
        dataset, outside = self.scored.dataset, np.zeros(len(self.days), dtype=bool)
        rows = np.flatnonzero(dataset.counted & self.scored.is_rated & ~np.isnat(self.days))
        if dataset.label_column and len(rows):
            reviews = {
                "day": self.days.astype(np.int64),
                "rating": dataset.ratings,
                "stars": pd.factorize(dataset.table.frame[dataset.label_column])[0],
                "product": self.products[1],
                "export": dataset.origins,
            }
            outside[rows] = outside_coverage(
                pd.DataFrame({name: each[rows] for name, each in reviews.items()})
            )
        return outside

    @cached_property
    def measured(self) -> Mask:
        """The rows behind every share."""
        return self.scored.dataset.counted & ~self.scored.is_left_out & ~self.outside_coverage

    def measure_of(self, selection: Selection) -> tuple[Measure, Mask]:
        """Of the selected complaints or else of the counted class, and the rows that it holds for."""
        if not selection.is_of_complaints:
            return self.measure, self.measured
        complains = self.holding(self.complaints_in(selection))
        return Measure.known(complains), self.measured & ~self.scored.is_foreign

    @cached_property
    def measure(self) -> Measure:
        """Of the class that is counted, for every row."""
        scored, rows = self.scored, self.scored.estimated_rows
        rest, labels = scored.estimate(self.class_name), self.labels[rows]
        if self.is_checked:
            rest = scored.pool.checked(rest, self.answers)
        rest = rest.with_answers(labels != "", self.verdicts[rows] == self.class_name)
        return Measure.known(scored.dataset.ratings == self.class_name).with_part(rows, rest)

    @cached_property
    def is_checked(self) -> bool:
        can_measure = self.class_name == NEGATIVE and len(self.scored.estimated_rows) > 0
        return can_measure and bool(self.answers) and bool(self.scored.pool.measuring(self.answers))

    @cached_property
    def agreement(self) -> Agreement:
        return agreement([answer for _, answer in self._answered])

    @cached_property
    def trust(self) -> Trust:
        return trust(self.scored, [answer for _, answer in self._answered], self.class_name)

    @cached_property
    def clause_test(self) -> ClauseTest | None:
        return clause_test(self.scored, self.holding(self.complaints))

    @cached_property
    def products(self) -> tuple[list[str], Places]:
        """Their names, and each row's place among them. Without a column, there are no names."""
        dataset = self.scored.dataset
        if not dataset.group_column:
            return [], np.zeros(len(dataset.texts), np.intp)
        places, names = pd.factorize(dataset.table.frame[dataset.group_column].str.strip())
        return names.tolist(), places

    @property
    def days(self) -> Days:
        return self._dates[0]

    @property
    def notes(self) -> tuple[Message, ...]:
        return self._dates[1]

    @cached_property
    def usual_unit(self) -> Unit:
        return usual_unit(self.days[self.measured])

    @cached_property
    def calendars(self) -> dict[Unit, Calendar]:
        return {unit: Calendar.of(self.days, unit, self.measured) for unit in UNITS}

    def calendar(self, selection: Selection) -> Calendar:
        return self.calendars[selection.unit or self.usual_unit]

    @cached_property
    def complaint_evidence(self) -> Floats:
        """How far each whole text reads as a complaint, in log-odds at even base rates."""
        has_negative = NEGATIVE in self.scored.model.classes
        return self.scored.evidence(NEGATIVE) if has_negative else np.zeros(len(self.labels))

    @cached_property
    def is_cleared(self) -> Mask:
        """The analyst found no complaint in it, whatever its clauses seem to say."""
        return (self.labels == POSITIVE) | (self.labels == "none")

    @cached_property
    def complaints(self) -> Remarks:
        found = strongest(self._mentions, COMPLAINT, "subject", self.complaint_evidence)
        return found.take(~self.is_cleared[found.rows])

    @cached_property
    def faults(self) -> Remarks:
        found = strongest(self._mentions, COMPLAINT, "fault", self.complaint_evidence)
        return found.take(~self.is_cleared[found.rows])

    @cached_property
    def praise(self) -> Remarks:
        return strongest(self._mentions, PRAISE, "subject", self.complaint_evidence)

    @cached_property
    def quotable(self) -> Remarks:
        """The complaints again, those first whose whole review is short enough to quote."""
        return self.complaints.take(np.argsort(self.misfit[self.complaints.rows], kind="stable"))

    @cached_property
    def stated(self) -> sparse.csr_array:
        """(rows, faults), with a 1 where the review states the fault."""
        entries = np.ones(len(self.faults.rows)), (self.faults.rows, self.faults.subjects)
        return sparse.csr_array(entries, (len(self.labels), len(self.edits.faults)))

    @cached_property
    def alerts(self) -> Remarks:
        """Newest first. In place of a subject, each has its place among `cues.KINDS`."""
        return newest_alerts(self.scored.alerts, self.days, self.complaint_evidence)

    @cached_property
    def alert_kinds(self) -> NDArray[np.object_]:
        """Each row's urgent kind of alert, or ""."""
        kinds, found = np.array([""], dtype=object).repeat(len(self.labels)), self.scored.alerts
        urgent = found[found["kind"] != REWARD]
        kinds[urgent["row"]] = urgent["kind"]
        return kinds

    @cached_property
    def is_handled(self) -> Mask:
        """A review that is edited into another kind of alert is waiting again."""
        handled, rows = np.zeros(len(self.labels), bool), self.scored.rows_of([id for id, _ in self.handled])
        kinds = np.array([kind for _, kind in self.handled], object)[rows >= 0]
        rows = rows[rows >= 0]
        handled[rows[self.alert_kinds[rows] == kinds]] = True
        return handled

    @cached_property
    def well_rated(self) -> Mask:
        """Four or five stars."""
        return self.scored.dataset.ratings == POSITIVE

    def selected(self, selection: Selection, rows: Mask) -> Mask:
        """Those of `rows` that are of the selected product and period."""
        calendar = self.calendar(selection)
        named = ((*self.products, selection.product), (calendar.names, calendar.places, selection.period))
        for names, places, name in named:
            if name is not None:
                rows = rows & (places == (names.index(name) if name in names else -1))
        return rows

    def of_product(self, selection: Selection) -> Mask:
        """The counted rows of the selected product."""
        return self.selected(replace(selection, period=None), self.scored.dataset.counted)

    def of_period(self, selection: Selection) -> Mask:
        return self.selected(replace(selection, product=None), self.scored.dataset.counted)

    def about(self, remarks: Remarks, subject: str | None) -> Remarks:
        if subject is None:
            return remarks
        shown = self.edits.shown
        return remarks.take(remarks.subjects == (shown.index(subject) if subject in shown else -1))

    def complaints_in(self, selection: Selection) -> Remarks:
        """Those that state the selected fault, or else are about the selected subject."""
        if selection.fault is not None:
            return self.stating(selection.fault)
        return self.about(self.complaints, selection.subject)

    def stating(self, fault: str) -> Remarks:
        ids = [each.id for each in self.edits.faults]
        return self.faults.take(self.faults.subjects == (ids.index(fault) if fault in ids else -1))

    def mentioning(self, subject: str) -> Remarks:
        """In whatever tone, the surest complaints first."""
        return surest(self._mentions, subject)

    def holding(self, remarks: Remarks) -> Mask:
        holds = np.zeros(len(self.scored.probabilities), dtype=bool)
        holds[remarks.rows] = True
        return holds

    @cached_property
    def misfit(self) -> Places:
        """By how many characters each text is too short or too long to quote."""
        texts = self.scored.dataset.texts
        lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        return abs(lengths - lengths.clip(SHORTEST_QUOTE, LONGEST_QUOTE))

    @cached_property
    def _answered(self) -> list[tuple[int, Answer]]:
        rows = self.scored.rows_of([answer.id for answer in self.answers]).tolist()
        return [(row, answer) for row, answer in zip(rows, self.answers, strict=True) if row >= 0]

    @cached_property
    def _dates(self) -> tuple[Days, tuple[Message, ...]]:
        dataset = self.scored.dataset
        try:
            return dataset.days(), ()
        except InputError as error:
            return np.full(len(dataset.texts), np.datetime64("NaT", "D")), (error.as_message(),)

    @cached_property
    def _mentions(self) -> pd.DataFrame:
        mentions = self.scored.mentions(self.edits)
        return mentions[self.scored.dataset.counted[mentions["row"]]]
