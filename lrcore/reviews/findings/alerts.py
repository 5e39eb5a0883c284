"""The reviews to act on today, counted and in words."""

from collections import Counter
from dataclasses import dataclass

from lrcore.i18n import Translator
from lrcore.reviews.alerts.cues import URGENT
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.lists import Listed, reviews_behind


@dataclass(frozen=True)
class Alerts:
    reviews: list[Listed]  # newest first, the handled ones included
    rewards: int  # reviews that mention a reward for praise

    @property
    def waiting(self) -> list[Listed]:
        return [each for each in self.reviews if not each.handled]

    @property
    def handled(self) -> int:
        return len(self.reviews) - len(self.waiting)

    @property
    def counts(self) -> dict[str, int]:
        """Of those that are waiting, the gravest kind first."""
        counts = Counter(each.alert for each in self.waiting)
        return {kind: counts[kind] for kind in URGENT}


def alerts_in(analysis: Analysis, selection: Selection) -> Alerts:
    """Of the selected product and period."""
    urgent, rewards = (reviews_behind(analysis, selection, kind) for kind in ("alerts", "rewards"))
    return Alerts(urgent.page(), len(rewards))


def act_today(alerts: Alerts, t: Translator) -> str:
    """Empty if none is waiting."""
    counts = [t(f"alerts.count_{kind}", count=count) for kind, count in alerts.counts.items() if count]
    return t("alerts.act_today", counts=" · ".join(counts)) if counts else ""


def none_waiting(alerts: Alerts, t: Translator) -> str:
    return t("alerts.all_handled", count=alerts.handled) if alerts.handled else t("alerts.none")


def rewards(alerts: Alerts, t: Translator) -> str:
    return t("alerts.rewards", count=alerts.rewards) if alerts.rewards else ""


def contact(review: Listed, t: Translator) -> list[str]:
    """The order and the customer, where the file has them."""
    cells = {"order": review.order, "customer": review.customer}
    return [t(f"alerts.{name}", name=cell) for name, cell in cells.items() if cell]
