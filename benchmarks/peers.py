"""Each contender as a function from training reviews to a scorer: texts in, probabilities of praise out.

`python -m benchmarks.peers NAME FILE` trains one, so that a whole process can be timed.
"""

import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from benchmarks import corpora
from lrcore.sentiment.reviews import Reviews

Scorer = Callable[[Sequence[str]], NDArray[np.float64]]


def scikit_learn(reviews: Reviews) -> Scorer:
    """Terms are counted once, and the search over C then runs on both cores."""
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(1, 3), min_df=2, sublinear_tf=True)
    search = LogisticRegressionCV(
        Cs=np.logspace(-3, 3, 7),
        l1_ratios=(0,),
        solver="newton-cg",  # the quickest here
        scoring="neg_log_loss",
        n_jobs=2,
        use_legacy_attributes=False,
    )
    steps = make_pipeline(vectorizer, search).fit(reviews.texts, reviews.labels)
    return lambda texts: steps.predict_proba(texts)[:, 1]


def tutorial(reviews: Reviews) -> Scorer:
    import jieba

    def spaced(texts: Sequence[str]) -> list[str]:
        return [" ".join(jieba.cut(text)) for text in texts]

    vectorizer = TfidfVectorizer(max_features=500)
    grid = {"C": np.logspace(-2, 2, 5), "l1_ratio": [0, 1]}
    search = GridSearchCV(LogisticRegression(solver="liblinear", random_state=0), grid, scoring="f1")
    search.fit(vectorizer.fit_transform(spaced(reviews.texts)), reviews.labels)
    return lambda texts: search.predict_proba(vectorizer.transform(spaced(texts)))[:, 1]


def fast_text(reviews: Reviews) -> Scorer:
    import fasttext

    def spaced(text: str) -> str:
        return " ".join("".join(text.split())) + "\n"

    with tempfile.TemporaryDirectory() as folder:
        path, order = Path(folder, "train.txt"), np.random.default_rng(0).permutation(len(reviews))
        lines = (f"__label__{reviews.labels[row]} {spaced(reviews.texts[row])}" for row in order)
        path.write_text("".join(lines), encoding="utf-8")
        model = fasttext.train_supervised(str(path), wordNgrams=3, lr=0.5, epoch=10, thread=2, verbose=0)

    def score(texts: Sequence[str]) -> NDArray[np.float64]:
        labels, p = model.predict([spaced(text)[:-1] for text in texts])
        return np.where(np.ravel(labels) == "__label__1", np.ravel(p), 1 - np.ravel(p)).clip(0, 1)

    return score


def snow_nlp(texts: Sequence[str]) -> NDArray[np.float64]:
    """As shipped: it is not trained on the corpus."""
    from snownlp import sentiment

    return np.array([sentiment.classify(text) for text in texts])


TRAINED = {"scikit-learn": scikit_learn, "tutorial recipe": tutorial, "fastText": fast_text}
ALL = TRAINED | {"SnowNLP": lambda _: snow_nlp}

if __name__ == "__main__":
    TRAINED[sys.argv[1]](corpora.split(Path(sys.argv[2])))
