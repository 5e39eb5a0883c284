"""The reviews behind a figure, worst first, with the clause to mark."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from lrcore.reviews.alerts.cues import KINDS, REWARD
from lrcore.reviews.corpus.columns import guess_contacts
from lrcore.reviews.findings.analysis import Analysis, Mask, Selection
from lrcore.reviews.findings.remarks import Remarks
from lrcore.reviews.findings.shares import Places
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE

Kind = Literal[
    "unhappy",
    "complaints",
    "praise",
    "hidden",
    "alerts",
    "rewards",
    "against_rating",
    "doubtful",
    "copies",
    "all",
]
# Log likelihood ratios. A text that is called harsh has a complaining clause as a second witness.
_HARSH, _KIND = 1.0, -2.0


@dataclass(frozen=True)
class Listed:
    """`text[start:stop]` is the clause to mark, and may be empty. So may any text after `doubtful`."""

    id: int
    text: str
    start: int
    stop: int
    verdict: str
    doubtful: bool
    answer: str
    rating: str  # as written in the file
    date: str
    product: str
    order: str
    customer: str
    alert: str
    handled: bool


@dataclass(frozen=True, eq=False)
class ReviewList:
    analysis: Analysis
    rows: Places
    marked: Remarks

    def __len__(self) -> int:
        return len(self.rows)

    def among(self, rows: Places) -> "ReviewList":
        return replace(self, rows=self.rows[np.isin(self.rows, rows)])

    def page(self, start: int = 0, stop: int | None = None) -> list[Listed]:
        analysis, dataset, rows = self.analysis, self.analysis.scored.dataset, self.rows[start:stop]
        marks = self.marked.take(np.isin(self.marked.rows, rows)).spans()
        spans = {row: (start, stop) for row, start, stop in reversed(marks)}  # The strongest is kept.

        def cells(column: str | None) -> list[str]:
            return dataset.table.frame[column].take(rows).str.strip().tolist() if column else [""] * len(rows)

        days = analysis.days[rows]
        beside = zip(
            analysis.verdicts[rows],
            analysis.doubtful[rows].tolist(),
            analysis.labels[rows],
            cells(dataset.label_column),
            np.where(np.isnat(days), "", days.astype(str)).tolist(),
            cells(dataset.group_column),
            *map(cells, guess_contacts(dataset.table.frame.columns, dataset.text_column)),
            analysis.alert_kinds[rows],
            analysis.is_handled[rows].tolist(),
            strict=True,
        )
        return [
            Listed(int(dataset.ids[row]), dataset.texts[row], *spans.get(row, (0, 0)), *rest)
            for row, rest in zip(rows.tolist(), beside, strict=True)
        ]


def reviews_behind(
    analysis: Analysis, selection: Selection, kind: Kind, verdict: str | None = None
) -> ReviewList:
    """A selected subject keeps only the reviews that complain about it or, for "praise", that praise it.
    A selected fault keeps those that state it. Alerts and rewards follow neither, and come newest first.

    "unhappy" is the class that is counted: by the rating where there is one, and otherwise by the verdict.
    """
    dataset = analysis.scored.dataset
    chosen = analysis.selected(selection, dataset.copies if kind == "copies" else dataset.counted)
    if verdict is not None:
        chosen = chosen & (analysis.verdicts == verdict)
    if kind in ("alerts", "rewards"):
        found = analysis.alerts
        is_reward = found.subjects == KINDS.index(REWARD)
        found = found.take(chosen[found.rows] & (is_reward == (kind == "rewards")))
        return ReviewList(analysis, found.rows, found)
    is_praise = kind == "praise"
    remarks = (
        analysis.about(analysis.praise, selection.subject) if is_praise else analysis.complaints_in(selection)
    )
    if kind in ("complaints", "praise", "hidden"):
        chosen = chosen & analysis.well_rated if kind == "hidden" else chosen
        return ReviewList(analysis, pd.unique(remarks.rows[chosen[remarks.rows]]), remarks)
    if kind == "copies":
        rows = np.flatnonzero(chosen)
        return ReviewList(analysis, rows[np.argsort(dataset.copied_from[rows], kind="stable")], remarks)

    scored, name = analysis.scored, analysis.class_name
    if selection.is_of_complaints:
        chosen = chosen & analysis.holding(remarks)
    force = analysis.complaint_evidence if name == NEGATIVE else scored.evidence(name)
    if kind == "unhappy":
        chosen = chosen & analysis.measured & analysis.in_class
    elif kind == "doubtful":
        chosen = chosen & analysis.doubtful
    elif kind == "against_rating":
        chosen, force = chosen & _against_rating(analysis), analysis.complaint_evidence
    rows = np.flatnonzero(chosen)
    order = np.argsort(-np.where(scored.is_judged[rows], force[rows], -np.inf), kind="stable")
    return ReviewList(analysis, rows[order], remarks)


def _against_rating(analysis: Analysis) -> Mask:
    """Good stars on a text that complains, or bad stars on one that only praises.

    A model that learned from few complaints calls most texts positive, so its evidence is taken at even base
    rates, and the clauses have to agree.
    """
    scored, labels, evidence = analysis.scored, analysis.labels, analysis.complaint_evidence
    complains = analysis.holding(analysis.complaints)
    harsh = np.where(labels == "", complains & (evidence > _HARSH), labels == NEGATIVE)
    kind = np.where(labels == "", ~complains & (evidence < _KIND), labels == POSITIVE)
    return (analysis.well_rated & harsh) | ((scored.dataset.ratings == NEGATIVE) & kind)
