"""Changes to the faults, for callers that know them by name: the command line and notebooks."""

from collections.abc import Iterable

from lrcore.messages import InputError, Progress, no_progress
from lrcore.reviews.project import results
from lrcore.reviews.project.project import Project
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.reviews.subjects.edits import Edits, Exclusion, spellings
from lrcore.reviews.subjects.tone import COMPLAINT
from lrcore.text.folding import fold


def add_fault(
    project: Project,
    name: str,
    words: str | Iterable[str],
    subject: str = OTHER,
    complaints_only: bool = False,
    progress: Progress = no_progress,
) -> int:
    """Returns how many reviews state it."""
    project.edit_subjects(
        lambda now: now.add_fault(name, words, _id(subject, now.subjects, now), complaints_only)
    )
    analysis = results.analysis(project, progress)
    return len(analysis.stating(analysis.edits.added_faults[-1].id).rows)


def remove_fault(project: Project, name: str) -> None:
    """Only an added fault can be removed."""
    project.edit_subjects(lambda now: now.remove(_id(name, [each.id for each in now.added_faults], now)))


def exclude(project: Project, name: str, words: str, progress: Progress = no_progress) -> int:
    """Says "not this" to each complaint under a fault or subject that holds `words`. Returns how many."""
    analysis = results.analysis(project, progress)
    edits, dataset = analysis.edits, analysis.scored.dataset
    target, found = _target(name, edits), analysis.scored.mentions(edits)
    found = found[
        (found["tone"] == COMPLAINT) & (found["subject" if target in edits.subjects else "fault"] == target)
    ]
    spans = found[["row", "start", "stop"]].to_numpy().tolist()
    listed = {Exclusion(int(dataset.ids[row]), target, dataset.texts[row][a:b]): None for row, a, b in spans}
    chosen = _holding(listed, name, words)
    project.edit_subjects(lambda now: now.exclude(*chosen))
    return len(chosen)


def include(project: Project, name: str, words: str) -> int:
    """Undoes `exclude`."""
    edits = project.state().edits
    target = _target(name, edits)
    chosen = _holding([each for each in edits.exclusions if each.target == target], name, words)
    project.edit_subjects(lambda now: now.include(*chosen))
    return len(chosen)


def _holding(exclusions: Iterable[Exclusion], name: str, words: str) -> list[Exclusion]:
    wanted = fold(words).strip()
    if chosen := [each for each in exclusions if wanted and wanted in fold(each.clause)]:
        return chosen
    raise InputError("subjects.no_such_clause", name=name, words=words)


def _target(name: str, edits: Edits) -> str:
    return _id(name, [*(fault.id for fault in edits.all_faults), *edits.subjects], edits)


def _id(name: str, ids: Iterable[str], edits: Edits) -> str:
    """Of the one that has this id, or this name in either language."""
    for each in ids:
        if fold(name).strip() in map(fold, (each, *spellings(each, edits))):
            return each
    raise InputError("subjects.unknown", subject=name)
