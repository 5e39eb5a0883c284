"""Training as the user gets it: built on the starter model wherever that can help."""

from lrcore.corpus.reviews import NEGATIVE, POSITIVE, Reviews
from lrcore.messages import Progress, no_progress, stage
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.learning import Training, final_model, learn, merged
from lrcore.sentiment.memory import traces
from lrcore.sentiment.model import Model
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import starter_model


def train(reviews: Reviews, settings: Settings = Settings(), progress: Progress = no_progress) -> Training:
    suits = reviews.classes == (NEGATIVE, POSITIVE) and settings.recipe == "default"
    starter = starter_model(stage(progress, 0, 0)) if suits and settings.use_starter else None
    return learn(reviews, settings, starter, progress)


def refit(
    reviews: Reviews, evaluation: Evaluation, candidate: Candidate, progress: Progress = no_progress
) -> Model:
    """Another candidate as a model, under its suggested rule. `reviews` are those that were evaluated."""
    starter = starter_model(stage(progress, 0, 0)) if candidate.calibration.starter_weight else None
    reviews, prints = merged(reviews)
    fitter = Fitter.of(reviews, evaluation.settings, stage(progress, 0, 0.5))
    learned = traces(reviews.texts, prints)
    return final_model(fitter, learned, evaluation, candidate, starter, stage(progress, 0.5, 1))
