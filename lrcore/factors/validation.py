"""Each row's probability from a model that never saw it."""

from dataclasses import replace

import numpy as np
from scipy.special import expit
from sklearn.model_selection import StratifiedKFold

from lrcore.factors.collinearity import correlations, redundant_terms
from lrcore.factors.design import Design
from lrcore.factors.likelihood import Likelihood, standardised
from lrcore.numerics.links import Array
from lrcore.threads import one_blas_thread

FOLDS = 5


@one_blas_thread()
def held_out_probabilities(design: Design, seed: int = 0) -> Array:
    """A fold may lack a rare level, or be separated where the whole table is not."""
    folds = StratifiedKFold(min(FOLDS, design.y.sum(), (~design.y).sum()), shuffle=True, random_state=seed)
    probabilities = np.empty(len(design.y))
    for seen, unseen in folds.split(design.x, design.y):
        x, mean, spread = standardised(design.x[seen])
        kept = np.delete(np.arange(len(mean)), list(redundant_terms(correlations(x))))
        likelihood = Likelihood(x[:, np.append(0, kept + 1)], design.y[seen])
        best = likelihood.climb()
        if not best.converged:
            best = replace(likelihood, firth=True).climb()
        scaled = (design.x[np.ix_(unseen, kept)] - mean[kept]) / spread[kept]
        probabilities[unseen] = expit(best.beta[0] + scaled @ best.beta[1:])
    return probabilities
