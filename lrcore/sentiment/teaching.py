"""A model corrected by a few answers, too few to cross-validate or to measure anything.

The model's score stays as an offset, and a small penalised regression learns what is left over.
"""

from dataclasses import replace

import numpy as np

from lrcore.corpus.reviews import Reviews
from lrcore.sentiment.learning import merged
from lrcore.sentiment.memory import traces
from lrcore.sentiment.model import Model
from lrcore.sentiment.problem import Problem
from lrcore.sentiment.ridge import ridge_path
from lrcore.sentiment.scaling import design, sizes, spread_over_negation
from lrcore.sentiment.scorer import Part, Scorer, weighted_sum
from lrcore.sentiment.vocabulary import learn_vocabulary
from lrcore.threads import one_blas_thread

C = 3.0
_MOST_TERMS = 200_000


def teach(model: Model, answers: Reviews) -> Model:
    """Give it the untaught model and every answer so far. Answers in classes that it lacks are ignored."""
    places = np.array(
        [model.classes.index(name) if name in model.classes else -1 for name in answers.classes]
    )
    answers = Reviews(answers.texts, places[answers.labels], model.classes)
    answers, prints = merged(answers.take(np.flatnonzero(answers.labels >= 0)))
    if not len(answers):
        return model
    recipe, rule = model.scorer.vocabulary.recipe, model.rule
    vocabulary, counts = learn_vocabulary(answers.texts, recipe, (), _MOST_TERMS, fewest=1)
    reviews = np.bincount(counts.indices // 2, minlength=len(vocabulary.keys))
    rarity = 1 + np.log((1 + len(answers)) / (1 + reviews))
    columns = np.flatnonzero(np.bincount(counts.indices, minlength=counts.shape[1]))
    scaling = spread_over_negation(recipe, columns, rarity[columns // 2], counts.shape[1])
    rows = design(counts, scaling, np.arange(len(answers)))
    targets = rule.scored(np.eye(len(model.classes), dtype=np.float32))[answers.labels]
    problem = Problem(rows, targets, np.ones(len(answers), np.float32), rule.loss)
    with one_blas_thread():
        (solution,) = ridge_path(
            problem, [C], offsets=model.scorer.scores(answers.texts)[0].astype(np.float32)
        )
    lesson = Scorer(vocabulary, (Part(sizes(scaling), scaling @ solution.weights),), solution.intercepts)
    return replace(
        model,
        scorer=weighted_sum([model.scorer, lesson], [1, 1], np.zeros(targets.shape[1])),
        card=replace(model.card, answers=model.card.answers + len(answers)),
        learned=None if model.learned is None else np.union1d(model.learned, traces(answers.texts, prints)),
    )
