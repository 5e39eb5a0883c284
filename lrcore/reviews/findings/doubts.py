"""Checks on the data, made before a figure is believed. Each gives one sentence, or nothing.

A check is a function of what was selected. Its name is its code in the JSON.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lrcore.messages import Message
from lrcore.reviews.findings.analysis import Analysis, Mask, Selection
from lrcore.reviews.findings.scoring import NOTICEABLE
from lrcore.reviews.findings.trend import Change
from lrcore.text.languages import ENGLISH

Figure = Literal["share", "change", "subjects"]
Found = tuple[Figure, Message] | None
_MUCH_ENGLISH = 0.2


@dataclass(frozen=True)
class Doubt:
    code: str
    figure: Figure  # that the sentence stands beside
    message: Message


@dataclass(frozen=True, eq=False)
class Selected:
    analysis: Analysis
    selection: Selection
    rows: Mask  # that are counted
    change: Change

    def count(self, holds: Mask) -> int:
        return int(np.count_nonzero(holds & self.rows))

    def are_many(self, holds: Mask, share: float = NOTICEABLE) -> bool:
        return self.count(holds) >= max(1, share * np.count_nonzero(self.rows))


def copies(selected: Selected) -> Found:
    dataset = selected.analysis.scored.dataset
    if not (count := int(selected.analysis.selected(selected.selection, dataset.copies).sum())):
        return None
    is_counted = dataset.choices.count_copies
    return "share", Message("doubts.copies_counted" if is_counted else "doubts.copies", count=count)


def uneven_export(selected: Selected) -> Found:
    analysis = selected.analysis
    if not (count := selected.count(analysis.outside_coverage)):
        return None
    if count == np.count_nonzero(selected.rows):
        return "share", Message("doubts.uneven_export_wholly")
    return "share", Message("doubts.uneven_export", count=count)


def language(selected: Selected) -> Found:
    scored = selected.analysis.scored
    if count := selected.count(scored.is_left_out & scored.is_foreign):
        is_all = not selected.count(~scored.is_left_out)
        return "share", Message("doubts.language_wholly" if is_all else "doubts.language", count=count)
    if scored.clauses is not None and selected.are_many(scored.is_foreign):
        return "subjects", Message("doubts.language_subjects", count=selected.count(scored.is_foreign))
    is_english = scored.languages == ENGLISH
    if scored.model.is_starter and selected.are_many(is_english & ~scored.is_rated, _MUCH_ENGLISH):
        return "share", Message("doubts.english")
    if scored.clauses is not None and selected.are_many(is_english, _MUCH_ENGLISH):
        return "subjects", Message("doubts.english_subjects")
    return None


def mix(selected: Selected) -> Found:
    change = selected.change
    if not (change.mix_shifted and change.before and change.after):
        return None
    code = "doubts.mix" if change.like_for_like else "doubts.mix_wholly"
    return "change", Message(code, before=change.before.share.value, after=change.after.share.value)


def undated(selected: Selected) -> Found:
    analysis = selected.analysis
    lacks_date = np.isnat(analysis.days)
    # A column that could not be read at all has a note of its own.
    if not analysis.scored.dataset.date_column or analysis.notes or not selected.are_many(lacks_date):
        return None
    return "change", Message("doubts.undated", count=selected.count(lacks_date))


CHECKS = (copies, uneven_export, language, mix, undated)


def doubts_about(selected: Selected) -> tuple[Doubt, ...]:
    return tuple(Doubt(check.__name__, *found) for check in CHECKS if (found := check(selected)))
