"""From labelled reviews to a model and its evaluation, alone or on top of a given starter."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from lrcore.corpus.reviews import Reviews, class_name
from lrcore.corpus.splitting import deal_folds, distinct_rows, hold_out
from lrcore.messages import InputError, Message, Progress, no_progress, stage
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.memory import traces
from lrcore.sentiment.model import Model
from lrcore.sentiment.scorer import weighted_sum
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.tuning import HELD_OUT, Search
from lrcore.text.folding import fingerprints
from lrcore.threads import in_threads

FEWEST_OF_A_CLASS = 5
_ENOUGH_NEW = 1000
_MANY_CLASSES = 10
_ROWS_IN_ALL_FOLDS = 500_000  # Past 100,000 rows, fewer folds measure just as well.


@dataclass(frozen=True, eq=False)
class Training:
    """The model is the best candidate, fitted again to every review after the test."""

    model: Model
    evaluation: Evaluation


def learn(
    reviews: Reviews, settings: Settings, starter: Model | None = None, progress: Progress = no_progress
) -> Training:
    progress(0, Message("training.counting"))
    reviews, prints = merged(reviews)
    require_trainable(reviews)
    labels = reviews.labels
    new = np.ones(len(labels), dtype=bool) if starter is None else ~starter.has_learned(reviews.texts, prints)
    if not _enough_to_measure(reviews, new):
        starter, new = None, np.ones_like(new)

    held = hold_out(prints, labels, settings.holdout, settings.seed)
    held &= hold_out(prints[new], labels[new], settings.holdout, settings.seed).any()
    folds, choosing = np.full(len(labels), HELD_OUT), new & ~held
    count = _fold_count(settings.folds, int((~held).sum()), len(reviews.classes))
    folds[choosing] = deal_folds(prints[choosing], labels[choosing], count, settings.seed)
    folds[~new & ~held] = prints[~new & ~held] % np.uint64(folds.max() + 1)

    counting = 0.7 if settings.recipe == "classic" else 0.15
    fitter = Fitter.of(reviews, settings, stage(progress, 0, counting))
    if not fitter.counts.nnz:
        raise InputError("training.nothing_in_common")
    if starter is None:
        search, starter_f1 = Search(fitter, folds, new, None), None
    else:
        reading = Message("training.asking_starter")
        scores = starter.scorer.scores(reviews.texts, lambda *_: progress(counting, reading))[0]
        search = Search(fitter, folds, new, (scores - logit(starter.prior[1])).astype(np.float32))
        starter_f1 = search.f1(scores, choosing)
    candidates = search.run(stage(progress, counting, 0.9))
    evaluation = Evaluation(settings, reviews.classes, prints, labels, held, ~new, starter_f1, candidates)
    learned = traces(reviews.texts, prints)
    model = final_model(fitter, learned, evaluation, evaluation.best, starter, stage(progress, 0.9, 1))
    return Training(model, evaluation)


def final_model(
    fitter: Fitter,
    learned: NDArray[np.uint64],
    evaluation: Evaluation,
    candidate: Candidate,
    starter: Model | None,
    progress: Progress,
) -> Model:
    """The candidate, fitted to every review."""

    def report() -> None:
        progress(0, Message("training.refitting", rows=len(fitter.labels)))

    report()
    # In a thread, so that this one is free to hear of a stop.
    (own,) = in_threads(lambda c: fitter.scorer(c, candidate.l1_ratio), [candidate.c], waiting=report)
    calibration, rule = candidate.calibration, evaluation.suggested_rule(candidate)
    scorers, factors, shift = [own], [calibration.scale], np.array(calibration.shift)
    if starter is not None and calibration.starter_weight:
        scorers.append(starter.scorer)
        factors.append(calibration.starter_weight)
        shift -= calibration.starter_weight * logit(starter.prior[1])
        learned = learned if starter.learned is None else np.concatenate([learned, starter.learned])
    return Model(
        classes=evaluation.classes,
        scorer=weighted_sum(scorers, factors, shift),
        rule=rule,
        card=replace(evaluation.card(candidate, rule), rows=len(fitter.labels)),
        origin="on_starter" if len(scorers) > 1 else "alone",
        prior=evaluation.prior,
        learned=np.unique(learned),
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


def _enough_to_measure(reviews: Reviews, new: NDArray[np.bool_]) -> bool:
    """Whether the reviews that are new to the starter can speak for them all."""
    of_each_class = np.bincount(reviews.labels[new], minlength=len(reviews.classes))
    return bool(of_each_class.min() >= FEWEST_OF_A_CLASS and new.sum() >= min(len(new) / 2, _ENOUGH_NEW))


def _fold_count(wanted: int, rows: int, class_count: int) -> int:
    """Fewer where each fit is costly: with many rows, or with a set of weights for each of many classes."""
    return max(2, min(wanted, _ROWS_IN_ALL_FOLDS // rows, 3 if class_count > _MANY_CLASSES else wanted))
