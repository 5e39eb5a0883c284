"""How true the share of unhappy reviews is: from the model alone, with checked answers, and its changes.

The reviews are real, their ratings are hidden, and the starter has learned none of them.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from benchmarks.corpora import arguments
from benchmarks.share_constants import derived
from benchmarks.share_files import SHARES, SIZE, outcomes, scored_texts, shops, whole
from lrcore.evaluation.metrics import proportion
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.change import Comparison
from lrcore.reviews.findings.checking import Answer
from lrcore.reviews.findings.scoring import draw
from lrcore.reviews.findings.shares import Measure
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE, Reviews
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.teaching import teach

USUAL_SHARES = (0.02, 0.05, 0.1, 0.2, 0.3)
RUNS = 60  # for each way of checking


def line(name, estimates, truths):
    print(
        "| {} | {:.1f} | {:.0f}% | {:.1f} |".format(name, *100 * outcomes(estimates, truths).mean(axis=0)),
        flush=True,
    )


def each_left_out(kinds):
    print("\nWhole exports, each with constants from the other kinds")
    print("| Kind | Reviews | Unknown words | Truth | Estimate | Range | Counting verdicts |")
    random, ours, counting = np.random.default_rng(1), [], []
    for kind, shop in kinds.items():
        constants, files = derived([each for each in kinds.values() if each is not shop]), shop.files(random)
        truths = [shop.unhappy[rows].mean() for rows in files]
        found = [whole(shop.measure(rows, constants)) for rows in files]
        counted = [proportion(shop.flagged[rows].sum(), len(rows)) for rows in files]
        ours.append(outcomes(found, truths))
        counting.append(outcomes(counted, truths))
        print(
            f"| {kind} | {len(shop.texts):,} | {shop.novelty:.0%} | {truths[0]:.1%} | {found[0].value:.1%}"
            f" | {found[0].low:.1%} to {found[0].high:.1%} | {counted[0].value:.1%} |"
        )
    print("\n| File | Mean error | Worst | Holds | Median width | Counting verdicts: error | Worst | Holds |")
    for place, name in enumerate(["Whole", *(f"{share:.0%} unhappy" for share in SHARES)]):
        (error, holds, width), (their_error, their_holds, _) = (
            np.array(each)[:, place].T for each in (ours, counting)
        )
        missed = ", ".join(kind for kind, held in zip(kinds, holds, strict=True) if not held)
        print(
            f"| {name} | {100 * error.mean():.1f} | {100 * error.max():.1f} | {holds.sum():.0f}"
            f" | {100 * np.median(width):.1f} | {100 * their_error.mean():.1f}"
            f" | {100 * their_error.max():.1f} | {their_holds.sum():.0f} | missed: {missed}"
        )


def partly_rated(kinds):
    print("\nWith ratings on 500 other reviews of the same shop, 10% unhappy: error, coverage, width")
    random, truths = np.random.default_rng(4), np.repeat(USUAL_SHARES, 8)
    estimates = [
        whole(shop.measure(shop.drawn(share, SIZE, random), rated=shop.drawn(0.1, 500, random)))
        for shop, share in product(kinds.values(), truths)
    ]
    line("partly rated", estimates, np.tile(truths, len(kinds)))


def products(kinds):
    print("\nProducts of 50, 200 and 1,750 reviews in one file: error, coverage, width")
    random, sizes, estimates, truths = np.random.default_rng(5), (50, 200, 1750), [], []
    for shop, _ in product(kinds.values(), range(40)):
        truths.append(random.choice(USUAL_SHARES, len(sizes)))
        parts = [
            shop.drawn(random.binomial(n, p) / n, n, random) for n, p in zip(sizes, truths[-1], strict=True)
        ]
        measure = shop.measure(np.concatenate(parts))
        found = measure.shares(np.arange(SIZE), np.arange(len(sizes)).repeat(sizes), len(sizes))
        estimates.append([found[place] for place in range(len(sizes))])
    for place, size in enumerate(sizes):
        line(size, [each[place] for each in estimates], [each[place] for each in truths])


def check(shop, way, count, random):
    """One analyst's work on a file with 5% unhappy: the estimate at the end, and the truth."""

    def texts(rows):
        return [shop.texts[row] for row in rows]

    rows, answers = shop.drawn(0.05, SIZE, random), []
    scored, seed = scored_texts(texts(rows), starter_model()), int(random.integers(2**31))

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
            model = teach(starter_model(), Reviews(texts(taught), 1 - shop.unhappy[taught]))
            scored = replace(scored, model=model, probabilities=model.probabilities(texts(rows)))
        elif way == "a worse month added halfway" and len(answers) == count // 2:
            rows = np.concatenate([rows, shop.drawn(0.15, SIZE, random)])
            scored = scored_texts(texts(rows), starter_model())
        elif way == "stopping once it looks low" and estimate().value < 0.04:
            break
    return estimate(), shop.unhappy[rows].mean()


def checked(kinds):
    print("\nChecked answers on takeaway: error, coverage, width")
    shop, random = kinds["takeaway"], np.random.default_rng(2)
    ways = (
        "teaching after every 30",
        "a worse month added halfway",
        "a tenth of a long list",
        "stopping once it looks low",
    )
    for way, count in [*(("", count) for count in (0, 30, 100, 300)), *((way, 100) for way in ways)]:
        results = [check(shop, way, count, random) for _ in range(RUNS)]
        line(f"{count} {way}", *zip(*results, strict=True))
    samples = [shop.unhappy[shop.drawn(0.05, SIZE, random)[:100]] for _ in range(1000)]
    line("100 at random, counted", [proportion(each.sum(), 100) for each in samples], [0.05] * 1000)


def changes(kinds):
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
        for shop in kinds.values():
            samples = [
                np.concatenate(
                    [shop.drawn(random.binomial(size, p) / size, size, random) for p in (before, after)]
                )
                for _ in range(100)
            ]
            for rows in samples:
                claims.append(
                    [
                        Comparison.of(each, *months).direction
                        for each in (Measure.known(shop.unhappy[rows]), shop.measure(rows))
                    ]
                )
        rated, unrated = np.mean(np.not_equal(claims, 0) if before == after else np.equal(claims, 1), axis=0)
        print(f"| {size} a month, {before:.0%} to {after:.0%} | {rated:.1%} | {unrated:.1%} |")


def main():
    parser = arguments(__doc__)
    parts = {
        "whole": each_left_out,
        "rated": partly_rated,
        "products": products,
        "changes": changes,
        "checked": checked,
    }
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts, help="default: all")
    options = parser.parse_args()
    kinds = dict(shops(options.corpora))
    for part in options.parts:
        parts[part](kinds)


if __name__ == "__main__":
    main()
