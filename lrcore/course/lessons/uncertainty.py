"""How sure a weight is: its interval, its p-value, a confounder, and outcomes that have an order.

The shop is that of `probability.counts`. With one yes-or-no feature the fit has a closed form, so
thousands of samples cost nothing.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.special import ndtr

from lrcore.charts.theme import GREY, NEGATIVE, POSITIVE, WRONG, faded
from lrcore.course.controls import scale, slider
from lrcore.course.drawing import (
    MODEL,
    RIVAL,
    blank,
    boxes,
    curve,
    dots,
    guide,
    number,
    readings,
    segments,
)
from lrcore.course.fitting import best_weights
from lrcore.course.lesson import Lesson, common
from lrcore.course.scene import Axis, Film, Formula, Label, Mark, Panel, Scene, formulas
from lrcore.course.toydata import Points
from lrcore.evaluation.metrics import Z_95
from lrcore.numerics.links import Array, logit, sigmoid

lesson = Lesson("uncertainty")
say = lesson.say
# Each pair is the share who buy without a coupon, and with one.
TRUE_SHARES = np.array([0.3, 0.5])
SEEN_SHARES = np.array([0.3, 0.4])
TRUE_WEIGHT = float(np.diff(logit(TRUE_SHARES))[0])
SAMPLES = 100
CHANCE_SAMPLES = 20_000
MOST_FACTORS = 40
LEVEL = 0.05
# Seeds whose draws are typical of the long run: about 5 misses in 100, and 1 false find in 20.
SAMPLES_SEED, COINS_SEED = 47, 7
# A row for new customers, and one for regulars. In each the coupon doubles the odds.
KIND_SHARES = np.array([[1 / 5, 1 / 3], [3 / 5, 3 / 4]])
KIND_SIZE = 1200
TIE = slider("tie", 50, 50, 95, 5)
CUTS = np.array([-3.5, -2.0, 0.0, 1.5])
STAR_COLOURS = (NEGATIVE, faded(NEGATIVE, 0.6), GREY, faded(POSITIVE, 0.6), POSITIVE)


class Fit(NamedTuple):
    """The weight of a yes-or-no feature and its standard error, for one table or for each of many."""

    weight: Array
    error: Array

    @property
    def p(self) -> Array:
        return 2 * ndtr(-np.abs(self.weight / self.error))

    @property
    def limits(self) -> tuple[Array, Array]:
        return self.weight - Z_95 * self.error, self.weight + Z_95 * self.error


def fit_counts(tables: NDArray) -> Fit:
    """The maximum-likelihood fit to each table of counts, indexed [..., x, y]."""
    log_odds = np.log(tables[..., 1] / tables[..., 0])
    return Fit(log_odds[..., 1] - log_odds[..., 0], np.sqrt(np.sum(1 / tables, axis=(-2, -1))))


def table_of(buyers: NDArray, customers: NDArray | int) -> NDArray:
    return np.stack([customers - buyers, buyers], axis=-1)


def draw_samples(shares: Array, customers: int, count: int, random: Generator) -> NDArray:
    """`count` tables, in each of which half of the customers had a coupon."""
    return table_of(random.binomial(customers // 2, shares, (count, 2)), customers // 2)


def whiskers(fit: Fit, is_flagged: NDArray, names: tuple[str, str], size: float) -> list[Mark]:
    """Each weight with its 95% interval, at x = 1, 2, …"""
    places, (low, high) = np.arange(1, len(is_flagged) + 1), fit.limits
    marks: list[Mark] = []
    for rows, colour, name, symbol in (
        (~is_flagged, faded(MODEL, 0.6), names[0], "circle"),
        (is_flagged, WRONG, names[1], "diamond"),
    ):
        marks.append(segments((places[rows],) * 2, (low[rows], high[rows]), colour, width=size / 3.5))
        marks.append(dots(places[rows], fit.weight[rows], colour, say(name), size=size, symbol=symbol))
    return marks


@lesson.topic(scale("customers", 200, (200, 400, 800, 1600, 3200)), answer={"customers": 800})
def interval(customers: int) -> Film:
    fits = fit_counts(draw_samples(TRUE_SHARES, customers, SAMPLES, np.random.default_rng(SAMPLES_SEED)))
    misses = np.abs(fits.weight - TRUE_WEIGHT) > Z_95 * fits.error
    heights = Axis(-0.6, 2.2, say("coupon_weight"))
    edges = np.linspace(heights.low, heights.high, 29)
    widest = 1.1 * np.histogram(fits.weight, edges)[0].max()

    def frame(count: int) -> Scene:
        so_far = Fit(fits.weight[:count], fits.error[:count])
        weight, error = so_far.weight[-1], so_far.error[-1]
        intervals = [
            curve([0, SAMPLES + 1], [TRUE_WEIGHT] * 2, RIVAL, say("truth")),
            *whiskers(so_far, misses[:count], ("holds", "misses"), 7),
        ]
        pile = [
            boxes((0, np.histogram(so_far.weight, edges)[0]), (edges[:-1], edges[1:]), MODEL, fill=0.6),
            curve([0, widest], [TRUE_WEIGHT] * 2, RIVAL),
        ]
        tally = {"count": count, "held": count - misses[:count].sum(), "spread": so_far.weight.std()}
        return Scene(
            [
                Panel(Axis(0, SAMPLES + 1, say("sample")), heights, intervals, say("intervals"), 3),
                Panel(Axis(0, widest, say("samples")), blank(heights.low, heights.high), pile, say("pile")),
            ],
            say("interval_result", error=error, **tally) if count > 1 else say("interval_first", error=error),
            [
                Formula(
                    r"w \; \pm \; 1.96 \, \text{SE} = @ \; \pm \; @",
                    [number(weight, "z.2f"), f"{Z_95 * error:.2f}"],
                )
            ],
            step=count,
        )

    return [frame(count) for count in (*range(1, 10), *range(10, SAMPLES + 1, 3))]


@lesson.topic(scale("customers", 200, (200, 400, 600, 800, 1200, 1600)), answer={"customers": 800})
def p_value(customers: int) -> Scene:
    seen = fit_counts(table_of(SEEN_SHARES * customers / 2, customers // 2))
    useless = np.full(2, SEEN_SHARES.mean())
    sizes = np.abs(
        fit_counts(draw_samples(useless, customers, CHANCE_SAMPLES, np.random.default_rng(0))).weight
    )
    # Chance favours neither group, so each sample counts half on either side. A bar ends at the seen weight.
    edges = seen.weight * np.arange(15) / 5
    counts, large = np.histogram(sizes, edges)[0] / 2, np.sum(sizes >= seen.weight)
    top, marks = 1.15 * counts.max(), list[Mark]()
    for part, colour, name in ((slice(5), GREY, "smaller"), (slice(5, None), MODEL, "as_large")):
        sides = tuple(np.append(ends[part], -ends[part]) for ends in (edges[:-1], edges[1:]))
        marks.append(boxes((sides[0], sides[1]), (0, np.tile(counts[part], 2)), colour, say(name), 0.75))
    weight = float(seen.weight)
    marks += [
        guide([-weight] * 2, [0, top], MODEL),
        curve([weight] * 2, [0, top], MODEL),
        Label(weight, top, say("ours", weight=weight), MODEL, 20, "start", lift=-0.8, bold=True, room=0.3),
    ]
    across, up = Axis(-edges[-1], edges[-1], say("coupon_weight")), Axis(0, top, say("samples"))
    return Scene(
        [Panel(across, up, marks, say("by_chance"))],
        say("p_value_result", large=large, count=CHANCE_SAMPLES, share=large / CHANCE_SAMPLES),
        [
            Formula(
                r"\frac{w}{\text{SE}} = \frac{@}{@} = @",
                [f"{weight:.3f}", f"{seen.error:.3f}", f"{weight / seen.error:.2f}"],
            ),
            Formula("p = @", [np.format_float_positional(float(seen.p), 2, fractional=False)]),
        ],
    )


def coin_tables(seed: int, customers: int = 400) -> NDArray:
    """One sample's purchases against each of `MOST_FACTORS` tosses of a coin."""
    random = np.random.default_rng(seed)
    bought = random.random(customers) < SEEN_SHARES.mean()
    coins = random.integers(2, size=(MOST_FACTORS, customers))
    return np.array([np.bincount(2 * coin + bought, minlength=4).reshape(2, 2) for coin in coins])


@lesson.topic(slider("factors", 3, 1, MOST_FACTORS, 1), answer={"factors": 20})
def twenty(factors: int) -> Scene:
    fits = fit_counts(coin_tables(COINS_SEED)[:factors])
    looks_real, places = fits.p < LEVEL, max(factors, 20) + 1
    forest = [guide([0, places], [0, 0]), *whiskers(fits, looks_real, ("looks_useless", "looks_real"), 12)]
    forest += [
        Label(k + 1, fits.limits[1][k], f"p = {fits.p[k]:.3f}", WRONG, 18, lift=0.8, bold=True, dodge=True)
        for k in np.flatnonzero(looks_real).tolist()
    ]
    tested = np.arange(1, MOST_FACTORS + 1)
    chances = 1 - (1 - LEVEL) ** tested
    risk = [curve(tested, chances, MODEL), dots(factors, chances[factors - 1], MODEL)]
    return Scene(
        [
            Panel(Axis(0, places, say("factor")), Axis(-1, 1.3, common("weight")), forest, say("coins"), 2),
            Panel(
                Axis(0, MOST_FACTORS, say("factors")),
                Axis(0, 1, scale="percent"),
                risk,
                say("risk"),
                spoiler=True,
            ),
        ],
        say("twenty_result", found=looks_real.sum(), count=factors),
        [Formula(r"1 - 0.95^{@} = @", [str(factors), f"{chances[factors - 1]:.0%}"])],
    )


def shop(tie: float) -> NDArray:
    """Counts by [kind, coupon, bought], when `tie` per cent of the coupons go to new customers."""
    customers = KIND_SIZE * np.array([[100 - tie, tie], [tie, 100 - tie]]) / 100
    return table_of(KIND_SHARES * customers, customers).round().astype(int)


@cache
def odds_ratios(tie: float) -> tuple[float, float]:
    """The coupon's odds ratio alone, and with the kind of customer in the model."""
    counts = shop(tie)
    kind, coupon, bought = np.repeat(np.indices(counts.shape).reshape(3, -1), counts.ravel(), axis=1)
    adjusted = best_weights(Points(np.column_stack([coupon, kind]).astype(float), bought.astype(float)))[1]
    return math.exp(fit_counts(counts.sum(axis=0)).weight), math.exp(adjusted)


@lesson.topic(TIE, answer={"tie": 90})
def confounding(tie: float) -> Scene:
    counts = np.vstack([shop(tie), shop(tie).sum(axis=0, keepdims=True)])
    customers = counts.sum(axis=2)
    shares, widths = counts[..., 1] / customers, 0.84 * customers / customers.sum(axis=1, keepdims=True)
    seams = np.arange(3) - 0.42 + widths[:, 0]
    groups: list[Mark] = []
    for ends, share, colour, name, anchor in zip(
        (-widths[:, 0], widths[:, 1]),
        shares.T,
        (GREY, POSITIVE),
        ("no_coupon", "coupon"),
        ("end", "start"),
        strict=True,
    ):
        groups.append(boxes((seams, seams + ends), (0, share), colour, say(name)))
        groups += readings(seams, share, ".0%", size=18, room=0.13, anchor=anchor)
    unadjusted, adjusted = odds_ratios(tie)
    ratios: list[Mark] = [guide([50, 95], [1, 1])]
    for line, now, colour, name in zip(
        np.transpose([odds_ratios(each) for each in TIE.options]),
        (unadjusted, adjusted),
        (RIVAL, MODEL),
        ("unadjusted", "adjusted"),
        strict=True,
    ):
        ratios += [curve(TIE.options, line, colour), dots(tie, now, colour, say(name))]
    kinds = Axis(-0.8, 2.5, ticks=[*enumerate(map(say, ("new", "regulars", "everyone")))])
    up = Axis(0.35, 2.6, "", "log", [(0.5, "0.5"), (1, "1"), (2, "2")])
    return Scene(
        [
            Panel(kinds, Axis(0, 0.9, scale="percent"), groups, say("bought"), 1.4),
            Panel(Axis(48, 97, say("tie")), up, ratios, say("ratio"), spoiler=True),
        ],
        say("confounding_result", unadjusted=unadjusted, adjusted=adjusted),
        [
            Formula(r"@: \; z = b + w \cdot @", [say("unadjusted"), say("coupon")]),
            Formula(r"@: \; z = b + w \cdot @ + v \cdot @", [say("adjusted"), say("coupon"), say("regular")]),
        ],
    )


def at_least(score: Array | float) -> Array:
    """The probability of at least 2, 3, 4 and 5 stars, along the last axis."""
    return sigmoid(np.subtract.outer(score, CUTS))


def star_shares(score: float) -> Array:
    return -np.diff([1, *at_least(score), 0])


@lesson.topic(slider("score", 0.5, -4, 4, 0.1), answer={"score": 3.5})
def ordered(score: float) -> Scene:
    """The proportional-odds model, as a hidden feeling with logistic noise and as its cumulative curves."""
    edges, shares = np.array([-6, *CUTS, 6]), star_shares(score)
    feeling: list[Mark] = [segments((CUTS, CUTS), (0, 0.33), GREY, width=1.5, dashed=True)]
    for stars, (low, high, share, colour) in enumerate(
        zip(edges, edges[1:], shares, STAR_COLOURS, strict=False), start=1
    ):
        x, middle = np.linspace(low, high, 30), np.clip((low + high) / 2, CUTS[0] - 1, CUTS[-1] + 1)
        density = sigmoid(x - score) * sigmoid(score - x)
        feeling.append(curve([low, *x, high], [0, *density, 0], colour, width=0, fill=0.85))
        feeling.append(Label(middle, 0.31, f"{stars}★", size=18, room=0.11))
        feeling.append(Label(middle, 0.31, f"{share:.0%}", size=18, lift=-1.2, bold=True, room=0.11))
    feeling.append(dots(score, 0, MODEL, common("score"), size=18, symbol="triangle"))
    scores = np.linspace(-4, 4, 65)
    curves: list[Mark] = [guide([score] * 2, [0, 1], MODEL)]
    for stars, line in enumerate(at_least(scores).T, start=2):
        curves.append(curve(scores, line, STAR_COLOURS[stars - 1], f"≥ {stars}★"))
    curves.append(dots([score] * len(CUTS), at_least(score), MODEL, size=11))
    cuts = Axis(edges[0], edges[-1], say("feeling"), ticks=[(cut, number(cut, "g")) for cut in CUTS.tolist()])
    return Scene(
        [
            Panel(cuts, blank(0, 0.33), feeling, say("each_rating"), 1.5),
            Panel(Axis(-4, 4, common("score")), Axis(0, 1.03, scale="percent"), curves, say("at_least")),
        ],
        say("ordered_result", four=shares[3], or_more=shares[3:].sum()),
        formulas(r"P(y \ge k) = \sigma(z - c_k)", r"P(y = k) = P(y \ge k) - P(y \ge k + 1)"),
    )
