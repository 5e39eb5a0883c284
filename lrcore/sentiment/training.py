"""From labelled reviews to a model and the evidence for it. Held-out rows are used for no choice."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lrcore.corpus.reviews import Reviews, class_name
from lrcore.corpus.splitting import deal_folds, distinct, hold_out
from lrcore.evaluation.decisions import Decision
from lrcore.evaluation.metrics import Metrics, measure, proportion
from lrcore.messages import InputError, Message, Progress, no_progress, stage
from lrcore.sentiment.model import Card, Model, Scorer
from lrcore.sentiment.rule import Rule
from lrcore.sentiment.scaling import sizes
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.tuning import Candidate, Search, choose
from lrcore.sentiment.vocabulary import Vocabulary, learn_vocabulary

FEWEST_OF_A_CLASS = 5
FEW_TO_TEST = 30
_ROWS_IN_ALL_FOLDS = 500_000  # Past 100,000 rows, fewer folds measure just as well.
_MOST_TERMS = 1_000_000
_MOST_WEIGHTS = 4_000_000


@dataclass(frozen=True, eq=False)
class Evidence:
    """Reviews, with probabilities from a model that was not fitted to them."""

    reviews: Reviews
    probabilities: NDArray[np.float64]

    def take(self, rows: NDArray[np.intp]) -> "Evidence":
        return Evidence(self.reviews.take(rows), self.probabilities[rows])

    def metrics(self, rule: Rule) -> Metrics:
        return measure(self.reviews.labels, rule.predictions(self.probabilities), len(self.reviews.classes))

    def contradictions(self, sureness: float = 0.9) -> NDArray[np.intp]:
        """The rows whose text surely says something other than their label, surest first."""
        own = self.probabilities[np.arange(len(self.reviews)), self.reviews.labels]
        rows = np.flatnonzero(own <= 1 - sureness)
        return rows[np.argsort(own[rows], kind="stable")]


@dataclass(frozen=True, eq=False)
class Fit:
    """One candidate made into a model. `test` is the held-out evidence, or else the out-of-fold."""

    candidate: Candidate
    model: Model
    out_of_fold: Evidence
    test: Evidence

    @cached_property
    def metrics(self) -> Metrics:
        return self.test.metrics(self.model.rule)

    @property
    def grade(self) -> str:
        """Judged by the low end of each class's recall, so that few rows cannot earn a good word."""
        confusion = self.metrics.confusion
        recalls = [recall.low for recall in map(proportion, confusion.diagonal(), confusion.sum(axis=1))]
        chance = 1 / len(confusion)
        skill = (sum(recalls) * chance - chance) / (1 - chance)
        if skill < 0.5:
            return "unknown" if confusion.sum(axis=1).min() < FEW_TO_TEST else "weak"
        if min(score.precision for score in self.metrics.per_class) < 0.6:
            return "screen"
        return "good" if skill >= 0.75 else "fair"

    def deciding(self, decision: Decision) -> "Fit":
        rule = replace(self.model.rule, decision=decision)
        card = self.model.card.measured(self.test.metrics(rule))
        return replace(self, model=replace(self.model, rule=rule, card=card))


@dataclass(frozen=True, eq=False)
class Training:
    settings: Settings
    learned: Reviews
    held_out: Reviews
    vocabulary: Vocabulary
    scaling: csr_array
    candidates: tuple[Candidate, ...]

    @cached_property
    def best(self) -> Fit:
        return self.fit(choose(self.candidates))

    @property
    def model(self) -> Model:
        return self.best.model

    def fit(self, candidate: Candidate) -> Fit:
        weights = (candidate.temper * candidate.weights).astype(np.float32)
        scorer = Scorer(self.vocabulary, sizes(self.scaling), self.scaling @ weights[:-1], weights[-1])
        plain, held_out = Rule(self.settings.one_vs_rest), len(self.held_out) > 0
        out_of_fold = test = Evidence(self.learned, plain.probabilities(candidate.temper * candidate.scores))
        rule = plain.suited_to(self.learned.labels, out_of_fold.probabilities)
        if held_out:
            test = Evidence(self.held_out, rule.probabilities(scorer.scores(self.held_out.texts)[0]))
        metrics = test.metrics(rule)
        card = Card(
            len(self.learned), candidate.c, candidate.l1_ratio, held_out, metrics.accuracy, metrics.per_class
        )
        return Fit(candidate, Model(self.learned.classes, scorer, rule, card), out_of_fold, test)


def train(reviews: Reviews, settings: Settings = Settings(), progress: Progress = no_progress) -> Training:
    reviews = distinct(reviews)
    require_trainable(reviews)
    progress(0, Message("training.counting"))
    held = hold_out(reviews.labels, settings.holdout, settings.seed)
    learned, held_out = reviews.take(np.flatnonzero(~held)), reviews.take(np.flatnonzero(held))
    class_count = len(reviews.classes)

    recipe, most = (
        Recipe(settings.recipe, settings.user_words),
        min(_MOST_TERMS, _MOST_WEIGHTS // class_count),
    )
    counting = 0.7 if recipe.is_classic else 0.15
    vocabulary, counts = learn_vocabulary(
        learned.texts, recipe, settings.stop_words, most, stage(progress, 0, counting)
    )
    if not counts.nnz:
        raise InputError("training.nothing_in_common")
    fold_count = min(settings.folds, max(2, _ROWS_IN_ALL_FOLDS // len(learned)))
    folds = deal_folds(learned.labels, fold_count, settings.seed)
    search = Search(counts, learned.labels, class_count, folds, settings)
    scaling, candidates = search.run(stage(progress, counting, 1))
    return Training(settings, learned, held_out, vocabulary, scaling, candidates)


def require_trainable(reviews: Reviews) -> None:
    if len(reviews.classes) < 2:
        raise InputError("training.one_class")
    lacking = [
        Message("training.class_count", name=class_name(name), count=count)
        for name, count in zip(reviews.classes, reviews.counts().tolist(), strict=True)
        if count < FEWEST_OF_A_CLASS
    ]
    if lacking:
        raise InputError("training.too_few", lacking=lacking[:10], fewest=FEWEST_OF_A_CLASS)
