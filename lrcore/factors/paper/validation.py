"""How the model does beyond the cases it was fitted to: in resamples, and in a second table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.factors.answer import Results
from lrcore.factors.counts import read_weights
from lrcore.factors.design import Design
from lrcore.factors.paper.performance import Predictions, around
from lrcore.factors.question import NO_WEIGHTS, Question
from lrcore.factors.scoring import ScoredTable
from lrcore.factors.selection import selected_terms
from lrcore.factors.validation import MOST_COUNTED_CASES, HeldOut, refitted
from lrcore.messages import InputError, Message, Progress, no_progress
from lrcore.numerics.links import Array
from lrcore.tables.column import GAP
from lrcore.tables.infer.spellings import matching
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table
from lrcore.threads import one_blas_thread

RESAMPLES = 200
FEWEST_RESAMPLES = 20
# Rows × terms × fits, over all resamples: some ten seconds. A table that large has little optimism.
_MOST_WORK = 60_000_000
_FEWEST_REPEATS = 10
_UNKNOWN_FACTOR = tuple(f"factor_predict.note_{name}" for name in ("gap", "unseen", "not_a_number"))


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """For each resample's model, its AUC in the resample, and in the whole table with DeLong's variance."""

    apparent: float
    trained: Array
    tested: Array
    variances: Array
    times_kept: dict[str, int]

    @property
    def optimisms(self) -> Array:
        return self.trained - self.tested

    @property
    def auc(self) -> Estimate:
        """Its variance is that of testing on these cases, plus that between the resamples' models."""
        corrected = np.clip(self.apparent - self.optimisms.mean(), 0, 1)
        return around(float(corrected), float(self.variances.mean() + self.tested.var(ddof=1)))


@dataclass(frozen=True, eq=False)
class SecondTable:
    """The rows that have an outcome and every factor."""

    table: Table
    y: NDArray[np.int8]
    probabilities: Array  # (rows, levels)
    counts: Array
    rows_left_out: int

    @property
    def predictions(self) -> Predictions:
        return Predictions(self.y == 1, self.probabilities[:, 1], self.counts)

    def rows_also_in(self, first: Table) -> int:
        """As when a later export holds the earlier one. 0 if that many rows could match by chance."""
        shared = first.frame.columns.intersection(self.table.frame.columns)
        if shared.empty:
            return 0
        ours, theirs = (
            pd.util.hash_pandas_object(each.frame[shared].astype("str"), index=False)
            for each in (self.table, first)
        )
        rows, by_chance = int(ours.isin(theirs).sum()), theirs.duplicated(keep=False).mean()
        return rows if rows >= _FEWEST_REPEATS + 3 * by_chance * len(ours) else 0

    def of(self, levels: Sequence[int]) -> Predictions | None:
        """For these levels against the rest, if the table has both."""
        y = np.isin(self.y, levels)
        return (
            Predictions(y, self.probabilities[:, levels].sum(axis=1), self.counts) if np.ptp(y * 1) else None
        )

    @property
    def cases(self) -> HeldOut | None:
        """One entry for each case, unless the counts add up to too many."""
        if self.counts.sum() > max(MOST_COUNTED_CASES, len(self.y)):
            return None
        rows = np.repeat(np.arange(len(self.y)), self.counts.astype(int))
        return HeldOut(self.y[rows], self.probabilities[rows])

    @property
    def accuracy(self) -> Estimate:
        """How often the likeliest level is the true one."""
        return proportion(self.counts @ (self.probabilities.argmax(axis=1) == self.y), self.counts.sum())

    @property
    def commonest_share(self) -> float:
        return float(np.bincount(self.y, self.counts).max() / self.counts.sum())


@dataclass(frozen=True, eq=False)
class Validation:
    """Of a yes-or-no outcome."""

    apparent: Predictions
    cross_validated: Predictions
    bootstrap: Bootstrap


@dataclass(frozen=True, eq=False)
class LevelValidation:
    """Of more levels: each cut of a scale, or each choice against the rest."""

    events: list[list[int]]
    apparent: list[Predictions]
    cross_validated: list[Predictions]


def usual_resamples(answer: Results) -> int:
    return int(np.clip(_MOST_WORK // _work_of_a_resample(answer), FEWEST_RESAMPLES, RESAMPLES))


def is_quick(answer: Results) -> bool:
    """Whether validation takes a few seconds at most."""
    is_lasso = answer.selection and answer.selection.method == "lasso"
    is_small = RESAMPLES * _work_of_a_resample(answer) < _MOST_WORK / 4
    return answer.design.outcome.kind != "binary" or (is_small and not is_lasso)


def _work_of_a_resample(answer: Results) -> int:
    design, method = answer.candidates.design, answer.selection.method if answer.selection else "none"
    fits = {"none": 1, "unadjusted": 2, "backward": 1 + len(design.factors) // 2, "lasso": 50}[method]
    return len(design.y) * len(design.terms) * fits


@one_blas_thread()
def validate(
    answer: Results, resamples: int | None = None, progress: Progress = no_progress
) -> Validation | LevelValidation:
    """Harrell's bootstrap. Each resample repeats the selection, as does each fold of the cross-validation."""
    if answer.design.outcome.kind != "binary":
        return _by_level(answer)
    design, resamples = answer.candidates.design, usual_resamples(answer) if resamples is None else resamples
    if resamples < FEWEST_RESAMPLES:
        raise InputError("paper.few_resamples", least=FEWEST_RESAMPLES)
    y, random = design.has(), np.random.default_rng(0)
    areas, times_kept = [], dict.fromkeys(design.places, 0)
    for done in range(resamples):
        progress(done / resamples, Message("paper.resampling", resamples=resamples))
        counts = resample(design, random)
        terms = selected_terms(design, answer.selection, counts)
        p = refitted(design, counts, terms)[:, 1]
        areas.append([Predictions(y, p, counts).area[0], *Predictions(y, p, design.counts).area])
        for name in {design.terms[term].factor for term in terms}:
            times_kept[name] += 1
    apparent = Predictions(y, answer.analysis.model.probabilities[:, 1], design.counts)
    held_out = Predictions(*answer.held_out.event(), np.ones(len(answer.held_out.y)))
    trained, tested, variances = np.transpose(areas)
    return Validation(
        apparent, held_out, Bootstrap(apparent.auc.value, trained, tested, variances, times_kept)
    )


def _by_level(answer: Results) -> LevelValidation:
    design, held_out, levels = answer.design, answer.held_out, list(range(len(answer.design.outcome.levels)))
    events = (
        [levels[at:] for at in levels[1:]] if design.outcome.kind == "ordered" else [[at] for at in levels]
    )
    fitted = HeldOut(design.y, answer.analysis.model.probabilities)
    return LevelValidation(
        events,
        [Predictions(*fitted.event(each), design.counts) for each in events],
        [Predictions(*held_out.event(each), np.ones(len(held_out.y))) for each in events],
    )


def resample(design: Design, random: np.random.Generator) -> Array:
    """New counts for the rows. Cases are drawn within each outcome, so that a rare one is never lost."""
    counts = np.zeros(len(design.y))
    for level, cases in enumerate(design.level_counts):
        rows = design.y == level
        counts[rows] = random.multinomial(int(cases), design.counts[rows] / cases)
    return counts


def second_table(design: Design, scored: ScoredTable) -> SecondTable:
    """`design` has the table's own names, not labels."""
    outcome, table = design.outcome, scored.table
    name = matching(outcome.column.name, table.frame.columns)
    if name not in table.frame.columns:
        raise InputError("paper.second_lacks_outcome", name=table.name, column=name)
    rows, cells = table.frame[name].astype("str").fillna("").str.strip().factorize()
    level_of = np.full(len(outcome.column.levels) + 1, GAP, np.int8)
    for level, values in enumerate(outcome.values):
        level_of[[outcome.column.levels.index(value) for value in values]] = level
    y, counts = level_of[outcome.column.codes_of(list(map(str, cells)))][rows], _counts(design, scored, name)
    known = (y != GAP) & (counts > 0)
    if len(np.unique(y[known])) < 2:
        held = [str(cell)[:40] for cell in cells[:5] if cell] or "–"
        raise InputError(
            "paper.second_one_outcome", name=table.name, column=name, values=outcome.levels, cells=held
        )
    # Ranking treats an unknown factor as average. Here that would judge a guess, not the model.
    known[[row for row, notes in scored.notes.items() if any(n.code in _UNKNOWN_FACTOR for n in notes)]] = (
        False
    )
    if len(np.unique(y[known])) < 2:
        raise InputError("paper.second_incomplete", name=table.name)
    return SecondTable(table, y[known], scored.by_level[known], counts[known], int((~known).sum()))


def _counts(design: Design, scored: ScoredTable, target: str) -> Array:
    """From the column that has the first table's counts, if the second has it too."""
    names, weights = scored.table.frame.columns, design.outcome.weights
    name = matching(weights.name, names) if weights else NO_WEIGHTS
    question = Question(target, [], weights=name if name in names else NO_WEIGHTS)
    return read_weights(Profile(scored.table), question).counts
