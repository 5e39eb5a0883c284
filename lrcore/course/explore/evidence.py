"""The class set as points in a plane: each review's evidence for praise, and its evidence for a complaint."""

from functools import cache

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from lrcore.course.explore.corpus import class_corpus
from lrcore.course.reviews import C
from lrcore.course.toydata import Points


@cache
def evidence_points() -> Points:
    """A review is placed by a model that has not learned it, so the classes overlap as new reviews do.

    The first third lie where `/explore` shows them at its default settings.
    """
    corpus = class_corpus()
    labels, places = np.array(corpus.labels), np.empty((len(corpus.labels), 2))
    for learned, unseen in KFold(3).split(labels):
        tfidf = TfidfVectorizer(analyzer=corpus.documents.__getitem__)
        w = LogisticRegression(C=C, tol=1e-8).fit(tfidf.fit_transform(learned), labels[learned]).coef_[0]
        places[unseen] = tfidf.transform(unseen) @ np.column_stack([np.maximum(w, 0), np.maximum(-w, 0)])
    return Points(places, labels.astype(float))
