"""Shops as arrays, whose true costs and turns are known. The tests and `benchmarks.actions` share them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from lrcore.reviews.findings.costs import costs
from lrcore.reviews.findings.since import FALSE_CLAIMS
from lrcore.reviews.findings.turning import Timeline, turns_of_all, turns_of_each


@dataclass(frozen=True)
class Rated:
    """The first fault is the most often stated, and costs little. `together` ties the second to the third."""

    reviews: int = 3000
    base: float = 0.03
    rates: tuple = (0.08, 0.03, 0.02, 0.01, 0.01)
    effects: tuple = (0.4, 3.0, 2.0, 1.5, 0.0)
    together: float = 0.0
    interaction: float = 0.0

    def stated(self, random, count):
        stated = random.random((count, len(self.rates))) < self.rates
        stated[:, 2] |= stated[:, 1] & (random.random(count) < self.together)
        return stated

    def chances(self, stated):
        return expit(
            logit(self.base) + stated @ self.effects + self.interaction * stated[:, 1] * stated[:, 2]
        )

    def true_costs(self):
        """As shares of all the reviews."""
        stated = self.stated(np.random.default_rng(0), 400_000)
        others = ~np.eye(len(self.rates), dtype=bool)
        return self.chances(stated).mean() - np.array([self.chances(stated & each).mean() for each in others])

    def draw(self, random):
        """The distinct patterns of faults, and each one's reviews and unhappy reviews."""
        stated = self.stated(random, self.reviews)
        codes, reviews = np.unique(stated @ 2 ** np.arange(len(self.rates)), return_counts=True)
        patterns = (codes[:, None] >> np.arange(len(self.rates)) & 1).astype(float)
        return patterns, reviews.astype(float), random.binomial(reviews, self.chances(patterns)).astype(float)

    def estimates(self, runs):
        """(runs, value and limits, faults), as shares of all the reviews."""
        random = np.random.default_rng(1)
        drawn = (self.draw(random) for _ in range(runs))
        found = (costs(sparse.csr_array(stated), *counts) for stated, *counts in drawn)
        return np.array([(each.value, each.low, each.high) for each in found]) / self.reviews


@dataclass(frozen=True)
class Dated:
    """Steady within each product, but for `jump`: (what, its factor in odds, first month, month after last).

    `wobble` is the spread of each day's log-odds. With `shift`, the worse products come to sell more.
    """

    reviews: int = 3000
    months: int = 12
    products: int = 10
    faults: int = 30
    share: float = 0.1
    wobble: float = 0.0
    shift: bool = False
    jump: tuple = ("", 1, 0, 0)

    def turns(self, random):
        """The clearest stretch of each series that turned, for the share, the faults and the products."""
        count = 30 * self.months
        busy = random.lognormal(0, 0.8, count)
        dates, days = np.unique(random.choice(count, self.reviews, p=busy / busy.sum()), return_inverse=True)
        months, lean = dates[days] // 30, self.shift * 3 * (dates[days] / count - 0.5)
        products = (self.products * random.random(self.reviews) ** np.exp(-lean)).astype(int)
        products = products.clip(max=self.products - 1)
        rates = np.append(self.share, np.geomspace(0.03, 0.001, self.faults))
        quality = np.linspace(-1, 1, self.products)[products] * (self.products > 1)
        odds = (
            logit(rates)[:, None] + quality + random.normal(0, self.wobble, (len(rates), len(dates)))[:, days]
        )
        what, factor, first, after = self.jump
        hit = (months >= first) & (months < after) & ((products == self.products // 2) | (what != "group"))
        odds[{"fault": 1 + self.faults // 3, "new": 1 + self.faults // 3}.get(what, 0), hit] += np.log(factor)
        if what == "new":
            odds[1 + self.faults // 3, ~hit] = -np.inf
        values = (random.random(odds.shape) < expit(odds)).astype(float)
        periods = np.unique(dates // 30, return_inverse=True)[1]
        timeline, large = (
            Timeline(days, products, periods, periods),
            np.flatnonzero(np.bincount(products) >= 60),
        )
        found = {
            "share": turns_of_all(timeline, sparse.csr_array(values[:1]), FALSE_CLAIMS["share"]),
            "fault": turns_of_all(timeline, sparse.csr_array(values[1:]), FALSE_CLAIMS["fault"]),
            "group": turns_of_each(timeline, values[0], large, FALSE_CLAIMS["group"]) if len(large) else [],
        }
        return {of: [each[0] for each in turns] for of, turns in found.items()}

    def claims(self, runs):
        """The share of files with any turn."""
        random = np.random.default_rng(0)
        return np.mean([any(self.turns(random).values()) for _ in range(runs)])
