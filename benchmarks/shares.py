"""How true the share of unhappy reviews is: from the model alone, with checked answers, and its changes.

Each run draws a file with a known share from real reviews that the starter has not learned, and hides the
labels. Constants are chosen with --fit, on other reviews than those reported.
"""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from benchmarks.corpora import arguments
from lrcore.evaluation.metrics import proportion
from lrcore.reviews.corpus.dataset import NO_COLUMN, Choices, prepare
from lrcore.reviews.findings import shares
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.change import direction
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.scoring import Scored, draw, score
from lrcore.reviews.findings.shares import Measure
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE, Reviews
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.teaching import teach
from lrcore.tables.table import Table
from lrcore.text.folding import fingerprints

CHOSEN_ON = {"tablets": "平板", "shampoo": "洗发水", "hotels": "酒店", "takeaway": "外卖"}
REPORTED = {"phones": "手机", "fruit": "水果", "clothes": "衣服", "takeaway": "外卖"}
BADLY_READ = {"milk": "蒙牛", "water heaters": "热水器"}
SHARES = (0.02, 0.05, 0.1, 0.2, 0.3)
SIZE = 2000


def scored_texts(texts, model):
    frame = pd.DataFrame({"订单号": [f"A{row}" for row in range(len(texts))], "text": texts}, dtype="str")
    dataset = prepare(
        Table("", frame), Choices("text", NO_COLUMN, NO_COLUMN, date=NO_COLUMN, group=NO_COLUMN)
    )
    return score(dataset, model, subjects=False)


@dataclass(frozen=True)
class Shop:
    scored: Scored
    unhappy: np.ndarray

    def rows(self, share, size, random):
        unhappy = round(share * size)
        kinds = ((self.unhappy, unhappy), (~self.unhappy, size - unhappy))
        return random.permutation(np.concatenate([random.choice(np.flatnonzero(k), n) for k, n in kinds]))

    def measures(self, samples):
        evidence = self.scored.evidence(NEGATIVE)
        return [shares.estimated(evidence[rows]) for rows in samples]

    def texts(self, rows):
        return [self.scored.dataset.texts[row] for row in rows]


def shops(folder, kinds, choosing):
    takeaway = pd.read_csv(folder / "waimai_10k.csv").assign(cat="外卖")
    frame = pd.concat([pd.read_csv(folder / "online_shopping_10_cats.zip").dropna(), takeaway])
    # Two fifths are for choosing, among them the fifth that chose the starter's own settings.
    frame = frame[(fingerprints(frame["review"].tolist()) % 5 < 2) == choosing]
    for name, category in kinds.items():
        part = frame[frame["cat"] == category]
        part = part[~starter_model().has_learned(part["review"].tolist())]
        yield (
            name,
            Shop(scored_texts(part["review"].tolist(), starter_model()), part["label"].to_numpy() == 0),
        )


def whole(measure):
    return measure.share(np.arange(len(measure.values)))


def outcome(estimates, truths):
    """Mean error, coverage and mean width, in percent."""
    rows = [
        (abs(e.value - t), e.low <= t <= e.high, e.high - e.low)
        for e, t in zip(estimates, truths, strict=True)
    ]
    return 100 * np.mean(rows, axis=0)


def line(name, *outcomes):
    print(f"| {name} | " + " | ".join("{:.1f} | {:.0f}% | {:.1f}".format(*each) for each in outcomes) + " |")


def fit(folder):
    """The narrowest range that holds the truth 95 times in 100."""
    random, truths, runs = np.random.default_rng(0), np.repeat(SHARES, 20), {}
    for name, shop in shops(folder, CHOSEN_ON, choosing=True):
        runs[name] = shop.measures([shop.rows(share, SIZE, random) for share in truths])
    passing = []
    # A higher floor would leave doubt no say, and doubt is what widens the range on badly read reviews.
    for floor, slope in product((0.005, 0.01, 0.015), np.arange(0.04, 0.4, 0.02)):

        def tried(measure, floor=floor, slope=slope):
            doubt = (measure.errors - shares.ERROR_FLOOR) / shares.ERROR_FROM_DOUBT
            return whole(replace(measure, errors=floor + slope * doubt))

        outcomes = np.array([outcome(map(tried, measures), truths) for measures in runs.values()])
        if outcomes[:, 1].mean() >= 95:
            passing.append((outcomes[:, 2].mean(), floor, slope, outcomes))
    _, floor, slope, outcomes = min(passing, key=lambda each: each[0])
    print(f"ERROR_FLOOR = {floor}\nERROR_FROM_DOUBT = {slope:.2f}")
    for name, each in zip(runs, outcomes, strict=True):
        line(name, each)


def model_alone(reported, badly_read):
    print("\nModel alone, then counting verdicts: error, coverage, width")
    random, truths, results = np.random.default_rng(1), np.repeat(SHARES, 60), {}
    for name, shop in (reported | badly_read).items():
        samples = [shop.rows(share, SIZE, random) for share in truths]
        counted = [proportion((shop.scored.verdicts[rows] == NEGATIVE).sum(), SIZE) for rows in samples]
        results[name] = outcome(map(whole, shop.measures(samples)), truths), outcome(counted, truths)
        line(name, *results[name])
    line("mean of " + ", ".join(reported), *np.mean([results[name] for name in reported], axis=0))


def partly_rated(reported):
    print("\nWith ratings on 500 other reviews of the same shop, 10% unhappy: error, coverage, width")
    random, truths, estimates = np.random.default_rng(4), np.repeat(SHARES, 30), []
    for shop in reported.values():
        evidence = shop.scored.evidence(NEGATIVE)
        for share in truths:
            rows, rated = shop.rows(share, SIZE, random), shop.rows(0.1, 500, random)
            estimates.append(whole(shares.estimated(evidence[rows], (evidence[rated], shop.unhappy[rated]))))
    line("partly rated", outcome(estimates, np.tile(truths, len(reported))))


def products(reported):
    print("\nProducts of 50, 200 and 1,750 reviews in one file: error, coverage, width")
    random, sizes, estimates, truths = np.random.default_rng(5), (50, 200, 1750), [], []
    for shop, _ in product(reported.values(), range(150)):
        truths.append(random.choice(SHARES, len(sizes)))
        parts = [
            shop.rows(random.binomial(n, p) / n, n, random) for n, p in zip(sizes, truths[-1], strict=True)
        ]
        (measure,) = shop.measures([np.concatenate(parts)])
        found = measure.shares(np.arange(SIZE), np.arange(len(sizes)).repeat(sizes), len(sizes))
        estimates.append([found[place] for place in range(len(sizes))])
    for place, size in enumerate(sizes):
        line(size, outcome([each[place] for each in estimates], [each[place] for each in truths]))


def check(shop, way, count, random):
    """One analyst's work on a file with 5% unhappy: the estimate at the end, and the truth."""
    rows, answers = shop.rows(0.05, SIZE, random), []
    scored, seed = scored_texts(shop.texts(rows), starter_model()), int(random.integers(2**31))

    def answered(draws):
        return [Answer(d.id, NEGATIVE if shop.unhappy[rows[d.id - 1]] else POSITIVE, d) for d in draws]

    def estimate():
        return whole(Analysis(scored, answers).measure)

    if way == "a tenth of a long list":
        answers = answered(draw(scored, [], [], 10 * count, seed)[-count:])
    while len(answers) < count:
        answers += answered(draw(scored, answers, [], 10, seed))
        if way == "teaching after every 30" and len(answers) % 30 == 0:
            taught = [rows[answer.id - 1] for answer in answers]
            model = teach(starter_model(), Reviews(shop.texts(taught), 1 - shop.unhappy[taught]))
            scored = replace(scored, model=model, probabilities=model.probabilities(shop.texts(rows)))
        elif way == "a worse month added halfway" and len(answers) == count // 2:
            rows = np.concatenate([rows, shop.rows(0.15, SIZE, random)])
            scored = scored_texts(shop.texts(rows), starter_model())
        elif way == "stopping once it looks low" and estimate().value < 0.04:
            break
    return estimate(), shop.unhappy[rows].mean()


def checked(shop, runs):
    print("\nChecked answers on takeaway: error, coverage, width")
    random = np.random.default_rng(2)
    ways = (
        "teaching after every 30",
        "a worse month added halfway",
        "a tenth of a long list",
        "stopping once it looks low",
    )
    for way, count in [*(("", count) for count in (0, 30, 100, 300)), *((way, 100) for way in ways)]:
        results = [check(shop, way, count, random) for _ in range(runs)]
        line(f"{count} {way}", outcome(*zip(*results, strict=True)))
    samples = [shop.unhappy[shop.rows(0.05, SIZE, random)[:100]] for _ in range(1000)]
    line("100 at random, counted", outcome([proportion(each.sum(), 100) for each in samples], [0.05] * 1000))


def changes(reported):
    print("\nClaims of a change, with ratings and then from the model alone")
    random = np.random.default_rng(3)
    for size, before, after in (
        (50, 0.05, 0.05),
        (800, 0.05, 0.05),
        (800, 0.3, 0.3),
        (800, 0.05, 0.15),
        (800, 0.03, 0.09),
    ):
        months, claims = np.arange(2 * size).reshape(2, size), []
        for shop in reported.values():
            samples = [
                np.concatenate(
                    [shop.rows(random.binomial(size, p) / size, size, random) for p in (before, after)]
                )
                for _ in range(500)
            ]
            for rows, measure in zip(samples, shop.measures(samples), strict=True):
                claims.append(
                    [direction(each, *months) for each in (Measure.known(shop.unhappy[rows]), measure)]
                )
        rated, unrated = np.mean(np.not_equal(claims, 0) if before == after else np.equal(claims, 1), axis=0)
        print(f"| {size} a month, {before:.0%} to {after:.0%} | {rated:.1%} | {unrated:.1%} |")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--fit", action="store_true", help="choose the two constants of the model's error")
    parser.add_argument("--runs", type=int, default=150, help="for each way of checking")
    options = parser.parse_args()
    if options.fit:
        return fit(options.corpora)
    reported = dict(shops(options.corpora, REPORTED, choosing=False))
    model_alone(reported, dict(shops(options.corpora, BADLY_READ, choosing=False)))
    partly_rated(reported)
    products(reported)
    changes(reported)
    return checked(reported["takeaway"], options.runs)


if __name__ == "__main__":
    main()
