"""The one record from which the page, the report, the workbook and the JSON are all drawn."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.messages import Message
from lrcore.reviews.findings.analysis import Analysis, Mask, Selection
from lrcore.reviews.findings.change import direction, moved_products, moved_subjects
from lrcore.reviews.findings.periods import are_thin
from lrcore.reviews.findings.quotes import CANDIDATES, Quote, typical_quote
from lrcore.reviews.findings.shares import Measure, Places
from lrcore.reviews.findings.trust import Agreement, Trust
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.reviews.subjects.edits import subject_name
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE

# "clauses" is the basis when a subject is selected: the share is then that of the complaints about it.
Basis = Literal["ratings", "model", "checked", "clauses"]
_AXIS_TOPS = (0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.16, 0.2, 0.24, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)


@dataclass(frozen=True)
class Provenance:
    name: str
    rows: int
    text_column: str
    label_column: str | None
    date_column: str | None
    group_column: str | None
    first_day: str | None  # of the selected reviews
    last_day: str | None
    in_stars: bool


@dataclass(frozen=True)
class Subject:
    """Counts are of reviews."""

    id: str
    name: Message | str
    complaints: int
    praise: int
    quote: Quote | None


@dataclass(frozen=True)
class Group:
    name: str
    reviews: int
    share: Estimate
    stands_out: bool  # clearly above the share of all the groups together


@dataclass(frozen=True)
class Period:
    name: str
    reviews: int
    share: Estimate
    thin: bool


@dataclass(frozen=True)
class Change:
    """The periods are None if there are not two with enough reviews. `subjects` holds ids."""

    verdict: Literal["better", "worse", "unclear"] = "unclear"
    before: Period | None = None
    after: Period | None = None
    subjects: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hidden:
    """The well-rated reviews, and those of them that hold a complaint."""

    reviews: int
    complaints: int


@dataclass(frozen=True, eq=False)
class Findings:
    """Subjects, groups and periods each follow the other two selections, so that their own can be changed.

    Shares are of the class `class_name` or, if a subject is selected, of the reviews that complain about it.
    """

    source: Provenance
    selection: Selection  # with its unit filled in
    class_name: str
    reviews: int
    rated: int
    unreadable: int  # neither a rating nor a word that the model knows
    flagged: int  # no rating, and the model's verdict is the class
    share: Estimate
    basis: Basis
    agreement: Agreement
    hidden: Hidden | None
    subjects: list[Subject]  # most complaints first
    groups: list[Group]  # worst first
    cells: Places  # complaints: a row for each of `groups`, and a column for each of `subjects`
    periods: list[Period]
    change: Change
    trust: Trust
    rule: Message
    subject_names: dict[str, Message | str]
    notes: tuple[Message, ...]

    @property
    def is_empty(self) -> bool:
        return self.reviews == self.unreadable

    @property
    def highest_share(self) -> float:
        """The top of a trend's axis. Thin periods set it only if there are no others."""
        highs = [each.share.high for each in self.periods if not each.thin]
        highest = max(highs or [each.share.value for each in self.periods] or [0])
        return next(top for top in _AXIS_TOPS if top >= highest)

    @property
    def is_directed(self) -> bool:
        """Whether a rise is good or bad news. Among the user's own categories it is neither."""
        return self.selection.subject is not None or self.class_name in (NEGATIVE, POSITIVE)


def find(analysis: Analysis, selection: Selection = Selection()) -> Findings:
    scored, selection = analysis.scored, replace(selection, unit=selection.unit or analysis.usual_unit)
    of_product, of_period = analysis.of_product(selection), analysis.of_period(selection)
    chosen = of_product & of_period
    rows = np.flatnonzero(chosen)
    complains = analysis.holding(analysis.about(analysis.complaints, selection.subject))
    measure = analysis.measure if selection.subject is None else Measure.known(complains)

    subjects = _subjects(analysis, chosen)
    groups, cells = _groups(analysis, measure, of_period, subjects)
    periods = _periods(analysis, measure, of_product, selection)
    is_rated, well_rated = scored.is_rated[rows], int((analysis.well_rated & chosen).sum())
    hidden = Hidden(well_rated, int((analysis.may_hide & complains & chosen).sum()))
    return Findings(
        source=_source(analysis, rows),
        selection=selection,
        class_name=analysis.class_name,
        reviews=len(rows),
        rated=int(is_rated.sum()),
        unreadable=int((~is_rated & ~scored.is_judged[rows]).sum()),
        flagged=int(analysis.flagged[rows].sum()),
        share=measure.share(rows),
        basis=_basis(analysis, selection, is_rated),
        agreement=analysis.agreement,
        hidden=hidden if well_rated and scored.clauses is not None else None,
        subjects=subjects,
        groups=groups,
        cells=cells,
        periods=periods,
        change=_change(analysis, measure, of_product, selection, periods),
        trust=analysis.trust,
        rule=scored.model.rule_statement,
        subject_names={each: subject_name(each, analysis.edits) for each in analysis.edits.subjects},
        notes=analysis.notes,
    )


def _source(analysis: Analysis, rows: Places) -> Provenance:
    dataset, days = analysis.scored.dataset, analysis.days[rows]
    days = days[~np.isnat(days)]
    first, last = (str(days.min()), str(days.max())) if len(days) else (None, None)
    label = dataset.label_column if analysis.scored.is_rated.any() else None
    columns = (dataset.text_column, label, dataset.date_column, dataset.group_column)
    in_stars = dataset.scheme is not None and dataset.scheme.is_five_stars
    return Provenance(dataset.table.name, len(dataset.texts), *columns, first, last, in_stars)


def _basis(analysis: Analysis, selection: Selection, is_rated: Mask) -> Basis:
    if selection.subject is not None:
        return "clauses"
    if analysis.is_checked and not is_rated.all():
        return "checked"
    return "ratings" if 2 * is_rated.sum() > len(is_rated) else "model"


def _subjects(analysis: Analysis, chosen: Mask) -> list[Subject]:
    ids, texts = analysis.edits.shown, analysis.scored.dataset.texts
    complaints = analysis.quotable.take(chosen[analysis.quotable.rows])
    against = np.bincount(complaints.subjects, minlength=len(ids)).tolist()
    praise = (
        np.bincount(analysis.praise.subjects, chosen[analysis.praise.rows], len(ids)).astype(int).tolist()
    )
    order = sorted(range(len(ids)), key=lambda place: (ids[place] == OTHER, -against[place], -praise[place]))
    subjects, quoted = [], set[str]()
    for place in filter(lambda place: against[place] or praise[place], order):
        quote = typical_quote(
            complaints.take(np.flatnonzero(complaints.subjects == place)[:CANDIDATES]), texts, quoted
        )
        quoted.add(quote.text if quote else "")
        name = subject_name(ids[place], analysis.edits)
        subjects.append(Subject(ids[place], name, against[place], praise[place], quote))
    return subjects


def _groups(
    analysis: Analysis, measure: Measure, chosen: Mask, subjects: list[Subject]
) -> tuple[list[Group], Places]:
    (names, products), rows, ids = analysis.products, np.flatnonzero(chosen), analysis.edits.shown
    if not names or not len(rows):
        return [], np.zeros((0, len(subjects)), np.intp)
    shares = measure.shares(rows, products[rows], len(names))
    overall = float(measure.values[rows].mean().clip(0, 1))
    order, stands_out = shares.ranking(overall), shares.stand_out(overall)
    groups = [
        Group(names[place], int(shares.reviews[place]), shares[place], bool(stands_out[place]))
        for place in order.tolist()
    ]
    complaints = analysis.complaints
    cells = np.bincount(
        products[complaints.rows] * len(ids) + complaints.subjects,
        chosen[complaints.rows],
        len(names) * len(ids),
    ).reshape(len(names), len(ids))
    return groups, cells[order][:, [ids.index(subject.id) for subject in subjects]].astype(np.intp)


def _periods(analysis: Analysis, measure: Measure, chosen: Mask, selection: Selection) -> list[Period]:
    calendar, rows = analysis.calendars[selection.unit or analysis.usual_unit], np.flatnonzero(chosen)
    shares = measure.shares(rows, calendar.places[rows], len(calendar.names) + 1)
    reviews = shares.reviews[:-1]
    thin = are_thin(reviews)
    return [
        Period(calendar.names[place], int(reviews[place]), shares[place], bool(thin[place]))
        for place in np.flatnonzero(reviews).tolist()
    ]


def _change(
    analysis: Analysis, measure: Measure, chosen: Mask, selection: Selection, periods: list[Period]
) -> Change:
    """The selected period, or else the latest with enough reviews, against the one before."""
    full = [each for each in periods if not each.thin and each.name <= (selection.period or each.name)]
    if len(full) < 2 or selection.period not in (None, full[-1].name):
        return Change()
    masks = [chosen & analysis.of_period(replace(selection, period=each.name)) for each in full[-2:]]
    before, after = map(np.flatnonzero, masks)
    if not (sign := direction(measure, before, after)):
        return Change("unclear", full[-2], full[-1])
    is_worse = (sign > 0) != (selection.subject is None and analysis.class_name == POSITIVE)
    subjects: tuple[str, ...] = ()
    if selection.subject is None:
        complaints, ids = analysis.complaints, analysis.edits.shown
        counts = np.array(
            [np.bincount(complaints.subjects, mask[complaints.rows], len(ids)) for mask in masks]
        )
        counts[:, [each == OTHER for each in ids]] = 0
        subjects = moved_subjects(ids, counts, np.array([len(before), len(after)]), 1 if is_worse else -1)
    names, products = analysis.products
    groups = moved_products(names, products, measure.values, (before, after), sign) if names else ()
    return Change("worse" if is_worse else "better", full[-2], full[-1], subjects, groups)
