"""What follows from a project's state. Scores and clauses are kept in the store, so reopening is quick."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec
import pandas as pd

from lrcore.evaluation.decisions import cheapest_threshold
from lrcore.messages import InputError, Progress, no_progress
from lrcore.paths import DATA
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.scoring import Scored, score
from lrcore.reviews.project.merging import merged
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import Exports, Part, Policy, StoredModel
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.sentiment.evaluation_file import read_evaluation
from lrcore.sentiment.model import Model
from lrcore.sentiment.rule import ManyClassRule, Rule, TwoClassRule
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.storage import read_model
from lrcore.sentiment.teaching import with_lesson


def dataset(project: Project, exports: Exports) -> Dataset:
    return merged(exports, project.get)


def evaluation(project: Project, part: Part | None) -> Evaluation:
    assert part
    return read_evaluation(project.get(part))


def model(project: Project, stored: StoredModel | None, progress: Progress = no_progress) -> Model:
    """Under the analyst's policy."""
    if stored is None or not (part := stored.taught or stored.untaught):
        return starter_model(progress)
    found = read_model(project.get(part))
    if stored.taught_is_lesson and stored.untaught:
        found = with_lesson(read_model(project.get(stored.untaught)), found)
    if not stored.evaluation or stored.policy == Policy():
        return found
    evidence = evaluation(project, stored.evaluation)
    candidate = evidence.candidate(found.card.c, found.card.l1_ratio)
    return evidence.with_rule(found, rule(evidence, candidate, stored.policy))


def rule(evidence: Evaluation, candidate: Candidate, policy: Policy) -> Rule:
    """Whatever the policy leaves open is worked out on out-of-fold scores."""
    suggested, choosing = evidence.suggested_rule(candidate), evidence.out_of_fold(candidate)
    if isinstance(suggested, ManyClassRule):
        return suggested if policy.sure is None else replace(suggested, sure=policy.sure)
    threshold = suggested.decision.threshold if policy.threshold is None else policy.threshold
    if policy.by_costs:
        costs = policy.false_positive_cost, policy.false_negative_cost
        threshold = cheapest_threshold(choosing.labels, choosing.probabilities[:, 1], *costs)
    moved = TwoClassRule(replace(suggested.decision, threshold=threshold))
    if policy.band is None:
        return moved.suited_to(choosing.labels, choosing.probabilities)
    return TwoClassRule(replace(moved.decision, doubt_low=policy.band[0], doubt_high=policy.band[1]))


def scored(
    project: Project,
    exports: Exports,
    reviews: Dataset,
    stored: StoredModel | None,
    judge: Model,
    progress: Progress = no_progress,
) -> Scored:
    """`reviews` and `judge` are what `exports` and `stored` give."""
    key = hashlib.sha256(msgspec.json.encode(exports.as_scored) + _edition()).hexdigest()[:32]
    kind = (stored and (stored.taught or stored.untaught)) or "starter"
    rows, clauses = project.result(kind, key), project.result("clauses", key)
    if rows is not None and clauses is not None:
        return Scored(
            reviews, judge, rows.iloc[:, 1:].to_numpy(copy=True), rows.iloc[:, 0].to_numpy(), clauses
        )
    fresh = score(reviews, judge, progress, subjects=clauses is None)
    columns = {"no_opinion": fresh.no_opinion} | {str(n): p for n, p in enumerate(fresh.probabilities.T)}
    # A full disk should not hide a result.
    with suppress(InputError):
        project.keep_result(kind, key, pd.DataFrame(columns))
        if fresh.clauses is not None:
            project.keep_result("clauses", key, fresh.clauses)
    return fresh if clauses is None else replace(fresh, clauses=clauses)


def analysis(project: Project, progress: Progress = no_progress, count_copies: bool = False) -> Analysis:
    """Of the project as it is now. `count_copies` counts them this once, whatever the project's choice."""
    state = project.state()
    reviews, judge = dataset(project, state.exports), model(project, state.model, progress)
    if count_copies:
        reviews = replace(reviews, choices=replace(reviews.choices, count_copies=True))
    found = scored(project, state.exports, reviews, state.model, judge, progress)
    return Analysis(found, state.answers, state.edits, state.counting, state.handled)


@cache
def _edition() -> bytes:
    """Changes with the code and the data that scores come from, so that an upgrade scores again."""
    package = Path(__file__).parents[2]
    folders = ("text", "sentiment", "reviews/corpus", "reviews/subjects")
    code = [path for name in folders for path in package.glob(f"{name}/*.*")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted([*code, *DATA.glob("*.*")]))).digest()
