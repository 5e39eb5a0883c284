"""A model corrected by a few answers, too few to cross-validate or to measure anything.

The model's score stays as an offset, and a small penalised regression learns what is left over.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from lrcore.evaluation.metrics import share
from lrcore.sentiment.learning import merged
from lrcore.sentiment.losses import Array
from lrcore.sentiment.memory import sorted_once, text_hashes
from lrcore.sentiment.model import Model
from lrcore.sentiment.problem import Problem
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.ridge import ridge_path
from lrcore.sentiment.scaling import design, inverse_frequency, sizes, spread_over_negation
from lrcore.sentiment.scorer import Part, Scorer, weighted_sum
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import learn_vocabulary
from lrcore.threads import one_blas_thread

C = 3.0  # About the most that one answer can move its own review's score.
_MOST_WEIGHTS = 400_000


def teach(model: Model, answers: Reviews) -> Model:
    """Give it the untaught model and every answer so far. If none can teach it, it comes back as it is."""
    places = np.array(
        [model.classes.index(name) if name in model.classes else -1 for name in answers.classes]
    )
    answers = Reviews(answers.texts, places[answers.labels], model.classes)
    answers, prints = merged(answers.take(np.flatnonzero(answers.labels >= 0)))
    if not len(answers):
        return model
    recipe, rule = model.scorer.vocabulary.recipe, model.rule
    vocabulary, counts = learn_vocabulary(
        answers.texts, recipe, (), _MOST_WEIGHTS // len(model.classes), fewest=1
    )
    if not counts.nnz:
        return model
    scaling = _by_rarity(recipe, counts)
    rows = design(counts, scaling, np.arange(len(answers)))
    targets = rule.scored(np.eye(len(model.classes), dtype=np.float32))[answers.labels]
    offsets = model.scorer.scores(answers.texts)[0].astype(np.float32)
    with one_blas_thread():
        problem = Problem(rows, targets, np.ones(len(answers), np.float32), rule.loss)
        (solution,) = ridge_path(problem, [C], tolerance=0.001, offsets=offsets)
    lesson = replace(
        model,
        scorer=Scorer(vocabulary, (Part(sizes(scaling), scaling @ solution.weights),), solution.intercepts),
        card=replace(model.card, answers=model.card.answers + len(answers)),
        prior=_shifted_prior(model, problem, offsets, solution.scores),
        learned=text_hashes(answers.texts, prints),
    )
    return with_lesson(model, lesson)


def lesson_of(taught: Model, untaught: Model) -> Model:
    """What teaching added, to be stored without a second copy of the model. `with_lesson` is the way back."""
    vocabulary, part = taught.scorer.vocabulary, taught.scorer.parts[-1]
    used = part.sizes.reshape(-1, 2).any(axis=1)
    scorer = Scorer(
        replace(vocabulary, keys=vocabulary.keys[used]),
        (Part(part.sizes[used.repeat(2)], part.weights[used.repeat(2)]),),
        taught.scorer.intercepts - untaught.scorer.intercepts,
    )
    return replace(taught, scorer=scorer, learned=np.setdiff1d(taught.learned, untaught.learned))


def with_lesson(untaught: Model, lesson: Model) -> Model:
    """The lesson's scores are added to the model's. Its card, rule and prior stand for both."""
    scorer = weighted_sum([untaught.scorer, lesson.scorer], [1, 1], np.zeros(len(lesson.scorer.intercepts)))
    learned = sorted_once(np.concatenate([untaught.learned, lesson.learned]))
    return replace(lesson, scorer=scorer, learned=learned)


def _by_rarity(recipe: Recipe, counts: csr_array) -> csr_array:
    """IDF alone: the answers may all be of one class."""
    reviews = np.bincount(counts.indices, minlength=counts.shape[1])
    kept = np.flatnonzero(reviews)
    return spread_over_negation(recipe, kept, inverse_frequency(reviews[kept], counts.shape[0]), len(reviews))


def _shifted_prior(model: Model, problem: Problem, before: Array, after: Array) -> tuple[float, ...]:
    """Where most answers are praise, common words learn that, and every score rises: a new class prior.

    The rise for a review that was not answered is what the answers did for each other, on average.
    """
    rule, squares = model.rule, problem.rows.power(2)
    for_itself = C * (problem.targets - problem.loss.probabilities(after)) * squares.sum(axis=1)[:, None]
    # Had it not been answered, the terms that it alone holds would add nothing to its length either.
    shared = squares @ (np.bincount(squares.indices, minlength=squares.shape[1]) > 1)
    rises = share(after - before - for_itself, np.sqrt(shared)[:, None])
    scores = rule.loss.scores(rule.scored(np.array(model.prior))) + rises.mean(axis=0)
    return tuple(rule.probabilities(scores[None])[0].tolist())
