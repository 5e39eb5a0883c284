"""Where in which reviews a subject, a fault or an alert is stated, in the order in which to show them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.reviews.alerts.cues import KINDS
from lrcore.reviews.findings.shares import Floats, Places
from lrcore.reviews.subjects.tone import COMPLAINT
from lrcore.tables.infer.dates import Days


@dataclass(frozen=True, eq=False)
class Remarks:
    """An entry for each counted review and each subject that it speaks of in one tone, strongest first.

    `Analysis.faults` has an entry for each fault instead.
    """

    rows: Places
    subjects: Places  # among `Edits.shown`, or `Edits.faults`
    starts: Places
    stops: Places

    def take(self, chosen: NDArray[np.bool_] | Places) -> "Remarks":
        places = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return Remarks(self.rows[places], self.subjects[places], self.starts[places], self.stops[places])

    def spans(self) -> list[tuple[int, int, int]]:
        """Row, start and stop."""
        return list(zip(self.rows.tolist(), self.starts.tolist(), self.stops.tolist(), strict=True))


def strongest(mentions: pd.DataFrame, tone: str, by: str, complaint_evidence: Floats) -> Remarks:
    """Each review's strongest clause in the tone, for each "subject" or each "fault"."""
    mentions = mentions[(mentions["tone"] == tone) & mentions[by].notna()]
    found = _remarks(mentions, mentions[by].cat.codes)
    # A clause is surest to mean what it seems to when the whole review leans the same way.
    force = mentions["strength"].to_numpy() + 0.05 * complaint_evidence[found.rows].clip(-6, 6)
    order = np.argsort(-force if tone == COMPLAINT else force, kind="stable")
    pairs = found.rows[order] * len(mentions[by].cat.categories) + found.subjects[order]
    return found.take(order[~pd.Index(pairs).duplicated()])


def surest(mentions: pd.DataFrame, subject: str) -> Remarks:
    """Each review's mention of the subject that reads most as a complaint."""
    mentions = mentions[mentions["subject"] == subject]
    firsts = mentions.sort_values("strength", ascending=False, kind="stable").drop_duplicates("row")
    return _remarks(firsts, firsts["subject"].cat.codes)


def newest_alerts(alerts: pd.DataFrame, days: Days, complaint_evidence: Floats) -> Remarks:
    """Within a day, or without dates, the angriest come first."""
    found = _remarks(alerts, alerts["kind"].map(KINDS.index))
    days = days[found.rows]
    age = np.where(np.isnat(days), np.inf, -days.astype(float))
    return found.take(np.lexsort((-complaint_evidence[found.rows], age)))


def _remarks(clauses: pd.DataFrame, subjects: pd.Series) -> Remarks:
    columns = clauses["row"], subjects, clauses["start"], clauses["stop"]
    return Remarks(*(each.to_numpy(np.intp) for each in columns))
