"""From labelled reviews to a model and its evaluation, alone or on top of a given starter."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from lrcore.messages import InputError, Message, Progress, no_progress, stage
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.memory import sorted_once, text_hashes
from lrcore.sentiment.model import Model
from lrcore.sentiment.reviews import Reviews, class_name
from lrcore.sentiment.scorer import weighted_sum
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.splitting import deal_folds, distinct_rows, hold_out
from lrcore.sentiment.tuning import HELD_OUT, Search
from lrcore.text.folding import fingerprints
from lrcore.threads import checkpoint, meanwhile, result_of

FEWEST_OF_A_CLASS = 5
_ENOUGH_NEW = 1000
_MANY_CLASSES = 10  # Each has weights of its own, so every fold is costly.
_ROWS_IN_ALL_FOLDS = 500_000  # Past 100,000 rows, fewer folds measure just as well.


@dataclass(frozen=True, eq=False)
class Training:
    """The model is the best candidate, fitted again to every review after the test."""

    model: Model
    evaluation: Evaluation


def learn(
    reviews: Reviews, settings: Settings, starter: Model | None = None, progress: Progress = no_progress
) -> Training:
    reviews, prints = merged(reviews)
    require_trainable(reviews)
    progress(0, Message("training.counting"))
    unseen_mask = (
        np.ones(len(reviews), dtype=bool) if starter is None else ~starter.has_learned(reviews.texts, prints)
    )
    if not _enough_to_measure(reviews, unseen_mask):
        starter, unseen_mask = None, np.ones_like(unseen_mask)
    folds = _folds(reviews, prints, unseen_mask, settings)

    counted = 0.7 if settings.recipe == "classic" else 0.2
    # Much of the counting uses one core, so the starter is asked on the other.
    with meanwhile(lambda: _starter_scores(starter, reviews)) as asked:
        fitter = Fitter.of(reviews, settings, stage(progress, 0, counted))
        if not fitter.counts.nnz:
            raise InputError("training.nothing_in_common")
        scores = result_of(asked, lambda: progress(counted, Message("training.asking_starter")))
    search, starter_f1 = Search(fitter, folds, unseen_mask), None
    if starter is not None and scores is not None:
        search = replace(search, starter=(scores - logit(starter.prior[1])).astype(np.float32))
        starter_f1 = search.f1(scores, search.choosing)
    candidates = search.run(stage(progress, counted, 0.9))

    held = folds == HELD_OUT
    evaluation = Evaluation(
        settings, reviews.classes, prints, reviews.labels, held, ~unseen_mask, starter_f1, candidates
    )
    model = final_model(fitter, reviews, evaluation, evaluation.best, starter, stage(progress, 0.9, 1))
    return Training(model, evaluation)


def final_model(
    fitter: Fitter,
    reviews: Reviews,
    evaluation: Evaluation,
    candidate: Candidate,
    starter: Model | None,
    progress: Progress,
) -> Model:
    """The candidate, fitted to every review."""

    def report(share: float = 0) -> None:
        progress(share, Message("training.refitting", rows=len(fitter.labels)))

    report()
    # In a thread, so that this one is free to hear of a stop.
    with meanwhile(lambda: fitter.scorer(candidate.c, candidate.l1_ratio)) as fitting:
        learned = text_hashes(reviews.texts)
        own = result_of(fitting, report)
    report(1)
    calibration, rule = candidate.calibration, evaluation.suggested_rule(candidate)
    scorers, factors, shift = [own], [calibration.scale], np.array(calibration.shift)
    if starter is not None and calibration.starter_weight:
        scorers.append(starter.scorer)
        factors.append(calibration.starter_weight)
        shift -= calibration.starter_weight * logit(starter.prior[1])
        learned = np.concatenate([learned, starter.learned])
    return Model(
        classes=evaluation.classes,
        scorer=weighted_sum(scorers, factors, shift),
        rule=rule,
        card=replace(evaluation.card(candidate, rule), rows=len(fitter.labels)),
        origin="on_starter" if len(scorers) > 1 else "alone",
        prior=evaluation.prior,
        learned=sorted_once(learned),
    )


def merged(reviews: Reviews) -> tuple[Reviews, NDArray[np.uint64]]:
    """The distinct reviews, and their fingerprints."""
    prints = fingerprints(reviews.texts)
    rows = np.flatnonzero(distinct_rows(prints, reviews.labels)[0])
    return reviews.take(rows), prints[rows]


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


def _starter_scores(starter: Model | None, reviews: Reviews) -> NDArray[np.float64] | None:
    return None if starter is None else starter.scorer.scores(reviews.texts, lambda *_: checkpoint())[0]


def _enough_to_measure(reviews: Reviews, unseen_mask: NDArray[np.bool_]) -> bool:
    """Whether the reviews that are new to the starter can speak for them all."""
    of_each_class = np.bincount(reviews.labels[unseen_mask], minlength=len(reviews.classes))
    return bool(
        of_each_class.min() >= FEWEST_OF_A_CLASS
        and unseen_mask.sum() >= min(len(unseen_mask) / 2, _ENOUGH_NEW)
    )


def _folds(
    reviews: Reviews, prints: NDArray[np.uint64], unseen_mask: NDArray[np.bool_], settings: Settings
) -> NDArray[np.intp]:
    """Each review's fold, or HELD_OUT. The unseen reviews of every class reach every fold, and the test."""
    labels, held = reviews.labels, hold_out(prints, reviews.labels, settings.holdout, settings.seed)
    held &= hold_out(prints[unseen_mask], labels[unseen_mask], settings.holdout, settings.seed).any()
    count = min(settings.folds, _ROWS_IN_ALL_FOLDS // int((~held).sum()))
    if len(reviews.classes) > _MANY_CLASSES:
        count = min(count, 3)
    folds, choosing, others = np.full(len(labels), HELD_OUT), unseen_mask & ~held, ~unseen_mask & ~held
    folds[choosing] = deal_folds(prints[choosing], labels[choosing], max(count, 2), settings.seed)
    folds[others] = prints[others] % np.uint64(folds.max() + 1)
    return folds
