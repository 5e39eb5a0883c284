"""Training as the user gets it: built on the starter model wherever that can help."""

from collections.abc import Sequence

from lrcore.messages import Progress, no_progress, stage
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.learning import Training, final_model, learn, merged, require_trainable
from lrcore.sentiment.model import Model
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE, Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import starter_model, train_starter

_WORTH_ANOTHER_STARTER = 5000
_SAMPLE = 1000


def train(reviews: Reviews, settings: Settings = Settings(), progress: Progress = no_progress) -> Training:
    require_trainable(reviews)
    starter, preparing = None, stage(progress, 0, 0)
    if settings.use_starter and settings.recipe == "default" and reviews.classes == (NEGATIVE, POSITIVE):
        starter = starter_model(preparing)
        if needs_another_starter(starter, reviews.texts):
            starter = train_starter(preparing, without=reviews.texts)
    return learn(reviews, settings, starter, progress)


def needs_another_starter(starter: Model, texts: Sequence[str]) -> bool:
    """Whether it has learned most of a large file, so that only one trained without it can be tested."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    return len(texts) >= _WORTH_ANOTHER_STARTER and starter.has_learned(sample).mean() > 0.5


def refit(
    reviews: Reviews, evaluation: Evaluation, candidate: Candidate, progress: Progress = no_progress
) -> Model:
    """Another candidate as a model, under its suggested rule. `reviews` are those that were evaluated."""
    reviews, prints = merged(reviews)
    require_trainable(reviews)
    starter, preparing = None, stage(progress, 0, 0)
    if candidate.calibration.starter_weight:
        starter = starter_model(preparing)
        # If it knows reviews that were new to the evaluation's starter, that one was trained without them.
        if not evaluation.starter_learned.any() and starter.has_learned(reviews.texts, prints).any():
            starter = train_starter(preparing, without=reviews.texts)
    fitter = Fitter.of(reviews, evaluation.settings, stage(progress, 0, 0.5))
    return final_model(fitter, reviews, evaluation, candidate, starter, stage(progress, 0.5, 1))
