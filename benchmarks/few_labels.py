"""Training and teaching from few labels, beside the untrained starter; and training on rare complaints."""

from collections.abc import Callable

import numpy as np

from benchmarks import corpora
from lrcore.sentiment.learning import learn
from lrcore.sentiment.model import Model
from lrcore.sentiment.predictions import Predictions
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.splitting import distinct
from lrcore.sentiment.starter import starter_model, train_starter
from lrcore.sentiment.teaching import teach
from lrcore.text.folding import fingerprints

TESTED = 0.3
DRAWS = {100: 10, 1000: 3}
COMPLAINTS, ALL = 70, 3000


def pool_and_test(reviews: Reviews) -> tuple[Reviews, Reviews]:
    """No choice was made on the test rows, for the starter or for training."""
    reviews = distinct(reviews)
    pool, test = np.split(
        np.random.default_rng(1).permutation(len(reviews)), [int((1 - TESTED) * len(reviews))]
    )
    return reviews.take(pool), reviews.take(
        test[fingerprints(reviews.texts)[test] % corpora.ONE_DEVELOPMENT_ROW_IN > 0]
    )


def compare(starter: Model, pool: Reviews, test: Reviews) -> None:
    def accuracy(model: Model) -> float:
        return float((model.guesses(test.texts).argmax(axis=1) == test.labels).mean())

    ways: dict[str, Callable[[Reviews], Model]] = {
        "trained alone": lambda reviews: learn(reviews, Settings()).model,
        "trained on the starter": lambda reviews: learn(reviews, Settings(), starter).model,
        "taught": lambda reviews: teach(starter, reviews),
    }
    print(f"  {'the starter':30} {accuracy(starter):.1%} of {len(test):,}")
    for size, draws in DRAWS.items():
        for name, make in ways.items():
            results = [accuracy(make(pool.take(np.arange(size) + draw * size))) for draw in range(draws)]
            print(f"  {size:5,} {name:24} {np.mean(results):.1%}, at worst {min(results):.1%}", flush=True)


def with_rare_complaints(starter: Model, pool: Reviews, test: Reviews) -> None:
    complaints, praise = (np.flatnonzero(pool.labels == label) for label in (0, 1))
    praise = praise[: ALL - COMPLAINTS]
    model = learn(pool.take(np.r_[complaints[:COMPLAINTS], praise]), Settings(), starter).model
    tested = Predictions(test.classes, fingerprints(test.texts), test.labels, model.guesses(test.texts))
    p = tested.probabilities
    to_read = (model.rule.predictions(p) == 0) | model.rule.doubtful(p)
    print(
        f"  {COMPLAINTS} complaints among {COMPLAINTS + len(praise):,}:"
        f" verdicts find {tested.metrics(model.rule).recall.value:.0%}, and with the band"
        f" {tested.found(model.rule)[0]:.0%}, for {to_read[test.labels == 1].mean():.1%} of the praise"
    )


def main() -> None:
    folder = corpora.arguments(__doc__).parse_args().corpora
    shop = folder / "online_shopping_10_cats.zip"
    kinds = {
        "takeaway": corpora.table(folder / "waimai_10k.csv"),
        "clothes": corpora.table(shop, ["衣服"]),
        "tablets": corpora.table(shop, ["平板"]),
        "hotels": corpora.table(shop, ["酒店"]),
    }
    for name, reviews in kinds.items():
        print(name)
        starter = train_starter(without=reviews.texts) if name == "hotels" else starter_model()
        pool, test = pool_and_test(reviews)
        test = test.take(np.flatnonzero(~starter.has_learned(test.texts)))
        compare(starter, pool, test)
        with_rare_complaints(starter, pool, test)


if __name__ == "__main__":
    main()
