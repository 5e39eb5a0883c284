"""The one record from which the page, the report, the workbook and the JSON are all drawn."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.messages import Message
from lrcore.reviews.findings.alerts import Alerts, alerts_in
from lrcore.reviews.findings.analysis import Analysis, Mask, Selection
from lrcore.reviews.findings.doubts import Doubt, Selected, doubts_about
from lrcore.reviews.findings.fix_first import Fault, Ranking, faults_in
from lrcore.reviews.findings.quotes import CANDIDATES, Quote, typical_quote
from lrcore.reviews.findings.shares import Measure, Places
from lrcore.reviews.findings.since import Turn, turns_in
from lrcore.reviews.findings.trend import Change, Period, change_in, periods_of
from lrcore.reviews.findings.trust import Agreement, ClauseTest, Trust
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.reviews.subjects.edits import fault_name, subject_name
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE

# "clauses" is the basis when a subject or a fault is selected: the share is then that of such complaints.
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
    searched: int  # for complaints; `reviews` are those behind the share


@dataclass(frozen=True)
class Hidden:
    """The well-rated reviews, and those of them that hold a complaint."""

    reviews: int
    complaints: int


@dataclass(frozen=True, eq=False)
class Findings:
    """Subjects, groups and periods each follow the other two selections, so that their own can be changed.

    Shares are of the class `class_name` or, if a subject or a fault is selected, of such complaints.
    Faults follow the product, the period and the subject; turns follow the product and the subject or fault.
    """

    source: Provenance
    selection: Selection  # with its unit filled in
    class_name: str
    reviews: int
    searched: int  # for complaints and praise
    measured: int  # behind the share; the next three are of these
    rated: int
    unreadable: int  # neither a rating nor a word that the model knows
    flagged: int  # no rating, and the model's verdict is the class
    share: Estimate
    basis: Basis
    agreement: Agreement
    alerts: Alerts
    hidden: Hidden | None
    subjects: list[Subject]  # most complaints first
    faults: list[Fault]  # in the order in which to fix them
    ranking: Ranking
    unhappy: int  # of those searched
    explained: int  # the unhappy ones that state a fault
    groups: list[Group]  # worst first
    cells: Places  # complaints: a row for each of `groups`, and a column for each of `subjects`
    periods: list[Period]
    change: Change
    turns: list[Turn]
    trust: Trust  # of the verdicts on whole reviews
    clause_test: ClauseTest | None  # None if subjects were not asked for
    rule: Message
    subject_names: dict[str, Message | str]
    fault_names: dict[str, Message | str]
    group_names: list[str]  # of the whole file
    repeats: int  # rows dropped as the same review again
    changed: int  # reviews whose later capture differs
    identity_notes: tuple[Message, ...]
    doubts: tuple[Doubt, ...]
    notes: tuple[Message, ...]

    @property
    def is_empty(self) -> bool:
        """There is no share to give."""
        return self.measured == self.unreadable

    @property
    def highest_share(self) -> float:
        """The top of a trend's axis. Thin periods set it only if there are no others."""
        highs = [each.share.high for each in self.periods if not each.thin]
        highest = max(highs or [each.share.value for each in self.periods] or [0])
        return next(top for top in _AXIS_TOPS if top >= highest)

    @property
    def is_directed(self) -> bool:
        """Whether a rise is good or bad news. Among the user's own categories it is neither."""
        return self.selection.is_of_complaints or self.class_name in (NEGATIVE, POSITIVE)


def find(analysis: Analysis, selection: Selection = Selection()) -> Findings:
    scored, selection = analysis.scored, replace(selection, unit=selection.unit or analysis.usual_unit)
    chosen = analysis.selected(selection, scored.dataset.counted)
    measure, measured = analysis.measure_of(selection)
    rows, searched = np.flatnonzero(chosen & measured), chosen & ~scored.is_foreign
    complains = analysis.holding(analysis.complaints_in(selection))

    subjects = _subjects(analysis, chosen)
    groups, cells = _groups(analysis, measure, measured, analysis.of_period(selection), subjects)
    periods = periods_of(analysis, selection)
    change = change_in(analysis, selection, periods)
    faults, ranking = analysis.remembered(faults_in, replace(selection, subject=None, fault=None))
    is_rated, well_rated = scored.is_rated[rows], analysis.well_rated & searched
    hidden = Hidden(int(well_rated.sum()), int((well_rated & complains).sum()))
    unhappy = searched & analysis.is_unhappy
    return Findings(
        source=_source(analysis, chosen),
        selection=selection,
        class_name=analysis.class_name,
        reviews=int(chosen.sum()),
        searched=int(searched.sum()),
        measured=len(rows),
        rated=int(is_rated.sum()),
        unreadable=int((~is_rated & ~scored.is_judged[rows]).sum()),
        flagged=int(analysis.flagged[rows].sum()),
        share=measure.share(rows),
        basis=_basis(analysis, selection, is_rated),
        agreement=analysis.agreement,
        alerts=analysis.remembered(alerts_in, replace(selection, subject=None, fault=None)),
        hidden=hidden if hidden.reviews and scored.clauses is not None else None,
        subjects=subjects,
        faults=[each for each in faults if selection.subject in (None, each.subject)],
        ranking=ranking,
        unhappy=int(unhappy.sum()),
        explained=int((unhappy & analysis.holding(analysis.faults)).sum()),
        groups=groups,
        cells=cells,
        periods=periods,
        change=change,
        turns=_turns(analysis, selection),
        trust=analysis.trust,
        clause_test=analysis.clause_test,
        rule=scored.model.rule_statement,
        subject_names={each: subject_name(each, analysis.edits) for each in analysis.edits.subjects},
        fault_names=analysis.remembered(_fault_names),
        group_names=analysis.products[0],
        repeats=scored.dataset.repeats,
        changed=scored.dataset.changed,
        identity_notes=scored.dataset.identity_notes,
        doubts=doubts_about(Selected(analysis, selection, chosen, change)),
        notes=analysis.notes,
    )


def _source(analysis: Analysis, rows: Mask) -> Provenance:
    dataset, days = analysis.scored.dataset, analysis.days[rows]
    days = days[~np.isnat(days)]
    first, last = (str(days.min()), str(days.max())) if len(days) else (None, None)
    label = dataset.label_column if analysis.scored.is_rated.any() else None
    columns = (dataset.text_column, label, dataset.date_column, dataset.group_column)
    in_stars = dataset.scheme is not None and dataset.scheme.is_five_stars
    return Provenance(dataset.table.name, len(dataset.texts), *columns, first, last, in_stars)


def _basis(analysis: Analysis, selection: Selection, is_rated: Mask) -> Basis:
    if selection.is_of_complaints:
        return "clauses"
    if analysis.is_checked and not is_rated.all():
        return "checked"
    return "ratings" if 2 * is_rated.sum() > len(is_rated) else "model"


def _fault_names(analysis: Analysis) -> dict[str, Message | str]:
    return {each.id: fault_name(each.id, analysis.edits) for each in analysis.edits.faults}


def _turns(analysis: Analysis, selection: Selection) -> list[Turn]:
    turns = analysis.remembered(turns_in, selection.product, selection.unit)
    if not selection.is_of_complaints:
        return turns
    under = [each.id for each in analysis.edits.faults if each.subject == selection.subject]
    wanted = under if selection.fault is None else [selection.fault]
    return [each for each in turns if each.of == "fault" and each.key in wanted]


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
    analysis: Analysis, measure: Measure, measured: Mask, chosen: Mask, subjects: list[Subject]
) -> tuple[list[Group], Places]:
    (names, products), rows, ids = analysis.products, np.flatnonzero(chosen & measured), analysis.edits.shown
    if not names or not len(rows):
        return [], np.zeros((0, len(subjects)), np.intp)
    shares = measure.shares(rows, products[rows], len(names))
    overall = float(measure.values[rows].mean().clip(0, 1))
    order, stands_out = shares.ranking(overall), shares.stand_out(overall)
    searched = np.bincount(products[chosen & ~analysis.scored.is_foreign], minlength=len(names)).tolist()
    groups = [
        Group(
            names[place], int(shares.reviews[place]), shares[place], bool(stands_out[place]), searched[place]
        )
        for place in order.tolist()
    ]
    complaints = analysis.complaints
    cells = np.bincount(
        products[complaints.rows] * len(ids) + complaints.subjects,
        chosen[complaints.rows],
        len(names) * len(ids),
    ).reshape(len(names), len(ids))
    return groups, cells[order][:, [ids.index(subject.id) for subject in subjects]].astype(np.intp)
