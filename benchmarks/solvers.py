"""Our L1 and elastic-net solver beside scikit-learn's quickest, over the grid of C that training tries.

The times are processor time. The objectives show that both sides stop about equally near the optimum.
"""

import time

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from benchmarks import corpora
from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.lasso import lasso_path
from lrcore.sentiment.problem import Problem
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.scaling import design, learn_scaling
from lrcore.sentiment.settings import Settings

ROWS = 2000


def compare(name: str, reviews: Reviews, l1_ratio: float) -> None:
    fitter, every, cs = Fitter.of(reviews, Settings()), np.ones(len(reviews), dtype=bool), Settings().cs
    scaling = learn_scaling(fitter.vocabulary.recipe, fitter.counts, reviews.labels, fitter.class_count)
    rows = design(fitter.counts, scaling, np.arange(len(reviews)))
    problem = Problem(rows, fitter.targets(every), fitter.row_weights(every), fitter.rule.loss)

    def objective(c: float, weights: np.ndarray, intercepts: np.ndarray) -> float:
        penalty = l1_ratio * abs(weights).sum() + (1 - l1_ratio) * (weights**2).sum() / 2
        return c * problem.total_loss(rows @ weights + intercepts) + penalty

    start = time.process_time()
    path = zip(cs, lasso_path(problem, cs, l1_ratio), strict=True)
    ours = [objective(c, each.weights, each.intercepts) for c, each in path]
    middle = time.process_time()
    # liblinear has neither elastic net nor softmax. Both get a loose tolerance, and saga a warm start.
    solver = "liblinear" if l1_ratio == 1 and fitter.class_count == 2 else "saga"
    peer = LogisticRegression(l1_ratio=l1_ratio, solver=solver, tol=0.01, warm_start=True, random_state=0)
    fits = (peer.set_params(C=c).fit(rows, reviews.labels) for c in cs)
    theirs = [objective(fit.C, fit.coef_.T, fit.intercept_) for fit in fits]
    print(
        f"{name:28} {middle - start:5.2f} s, {solver} {time.process_time() - middle:5.2f} s."
        f" Its objective is {np.median(np.divide(theirs, ours)):.2f} times ours, in the median over C"
    )


def main() -> None:
    shops = pd.read_csv(corpora.arguments(__doc__).parse_args().corpora / "online_shopping_10_cats.zip")
    shops = shops[shops["cat"].isin(["平板", "水果", "衣服"])].dropna().sample(ROWS, random_state=0)
    texts, (topics, names) = shops["review"].tolist(), pd.factorize(shops["cat"])
    compare("L1, two classes", Reviews(texts, shops["label"].to_numpy()), 1)
    compare("elastic net, two classes", Reviews(texts, shops["label"].to_numpy()), 0.5)
    compare("L1, three classes", Reviews(texts, topics, tuple(names)), 1)


if __name__ == "__main__":
    main()
