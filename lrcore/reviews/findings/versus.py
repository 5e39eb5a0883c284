"""One project's complaints beside another's, for each 100 reviews. The two are never added together."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from lrcore.evaluation.metrics import Estimate
from lrcore.messages import Message
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.fix_first import FEWEST_HAPPY
from lrcore.reviews.findings.periods import FEWEST_REVIEWS
from lrcore.reviews.findings.shares import Floats, Places
from lrcore.reviews.findings.significance import Clustering, chance, deviance
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.reviews.subjects.edits import Edits, fault_name, subject_name
from lrcore.sentiment.reviews import NEGATIVE
from lrcore.text.languages import ENGLISH

Level = Literal["subject", "fault"]
Holds = Literal["all", "bad", "good"]
FALSE_MARKS = 0.05  # the chance of any, between like shops
_FEWEST_COMPLAINTS = 5  # of both together, to be tested
_NEARLY_ALL_UNHAPPY = 0.8  # by the model's estimate
_LONGEST_GOOD_RUN = 300  # ratings
_WORDLESS_GAP, _ENGLISH_GAP, _UNHAPPY_GAP = 0.1, 0.3, 0.3  # between the two shares
_LONGER = 2  # times


@dataclass(frozen=True)
class Side:
    name: str
    reviews: int  # that are compared
    first_day: str | None
    last_day: str | None


@dataclass(frozen=True)
class Difference:
    """Each pair is ours, and then theirs. The verdict is on ours."""

    level: Level
    id: str
    name: Message | str
    complaints: tuple[int, int]
    per_100: tuple[float, float]
    verdict: Literal["more", "fewer", "unclear"]


@dataclass(frozen=True)
class Versus:
    sides: tuple[Side, Side]
    differences: list[Difference]  # the clear ones first, and then by size
    obstacle: Message | None  # why the exports are not comparable; nothing is then marked
    cautions: tuple[Message, ...]


def compare(ours: Analysis, theirs: Analysis, names: tuple[str, str]) -> Versus:
    """Both are read with our subjects and faults."""
    edits = _shared_edits(ours.edits, theirs.edits)
    exports = [_Export(names[0], ours), _Export(names[1], replace(theirs, edits=edits))]
    # One export may hold the platform's ratings without words, and the other not.
    is_written_only = abs(exports[0].wordless - exports[1].wordless) > _WORDLESS_GAP
    us, them = (replace(each, is_written_only=is_written_only) for each in exports)
    obstacle, counts = _obstacle(us, them), np.array([each.complaints.sum(axis=1) for each in (us, them)])
    rates = 100 * counts / np.maximum([[len(us.rows)], [len(them.rows)]], 1)
    listed: list[tuple[Level, str, Message | str]] = [
        *(("subject", each, subject_name(each, edits)) for each in edits.shown),
        *(("fault", each.id, fault_name(each.id, edits)) for each in edits.faults),
    ]
    # "Other" holds different things in each.
    counts[:, [id == OTHER for _, id, _ in listed]] = 0
    is_clear = np.zeros(len(listed), dtype=bool) if obstacle else _are_clear(us, them, counts)
    differences = [
        Difference(
            listed[at][0],
            listed[at][1],
            listed[at][2],
            (int(counts[0, at]), int(counts[1, at])),
            (float(rates[0, at]), float(rates[1, at])),
            "unclear" if not is_clear[at] else "more" if rates[0, at] > rates[1, at] else "fewer",
        )
        for at in np.lexsort((-abs(rates[0] - rates[1]), ~is_clear))
        if counts[:, at].any()
    ]
    cautions = () if obstacle else _cautions(us, them)
    return Versus((us.side, them.side), differences, obstacle, cautions)


def clear_differences(counts: Floats, reviews: Floats, design_effects: Floats, freedom: Floats) -> np.ndarray:
    """`counts` is (2, kinds of complaint). The method of Holm (1979) allows for the number of kinds."""
    totals, part = counts.sum(axis=0), reviews[0] / reviews.sum()
    statistic = deviance(counts[0] - part * totals, reviews.sum(), part, totals / reviews.sum())
    luck, tested = chance(statistic / design_effects, freedom), np.flatnonzero(totals >= _FEWEST_COMPLAINTS)
    order, is_clear = tested[np.argsort(luck[tested])], np.zeros(len(totals), dtype=bool)
    is_clear[order] = np.logical_and.accumulate(luck[order] * np.arange(len(order), 0, -1) < FALSE_MARKS)
    return is_clear


@dataclass(frozen=True, eq=False)
class _Export:
    name: str
    analysis: Analysis
    is_written_only: bool = False

    @cached_property
    def rows(self) -> Places:
        analysis = self.analysis
        rows = analysis.measured & ~analysis.scored.is_foreign
        return np.flatnonzero(rows & self._is_written if self.is_written_only else rows)

    @cached_property
    def complaints(self) -> sparse.csr_array:
        """(subjects and then faults, rows)"""
        found, shape = self.analysis.complaints, (len(self.analysis.labels), len(self.analysis.edits.shown))
        subjects = sparse.csr_array((np.ones(len(found.rows)), (found.rows, found.subjects)), shape)
        return sparse.hstack([subjects, self.analysis.stated], format="csr")[self.rows].T.tocsr()

    @property
    def side(self) -> Side:
        days = self.analysis.days[self.rows]
        days = days[~np.isnat(days)]
        first, last = (str(days.min()), str(days.max())) if len(days) else (None, None)
        return Side(self.name, len(self.rows), first, last)

    @property
    def wordless(self) -> float:
        return 1 - self._share_of(self._is_written)

    @property
    def english(self) -> float:
        return self._share_of(self.analysis.scored.languages == ENGLISH) / max(1 - self.wordless, 1e-9)

    @cached_property
    def unhappy(self) -> Estimate:
        analysis = self.analysis
        is_counted = analysis.counting in (None, NEGATIVE)
        return (analysis if is_counted else replace(analysis, counting=NEGATIVE)).measure.share(self.rows)

    @cached_property
    def length(self) -> float:
        texts = self.analysis.scored.dataset.texts
        return float(np.mean([len(texts[row]) for row in self.rows.tolist() if texts[row]] or [0]))

    @cached_property
    def holds(self) -> Holds:
        """Whether it is an export of bad reviews alone, or of good ones."""
        scored, rows = self.analysis.scored, np.flatnonzero(self.analysis.measured)
        if not scored.is_sentiment:
            return "all"
        rated, good = scored.is_rated[rows].sum(), self.analysis.well_rated[rows].sum()
        if 2 * rated <= len(rows):
            return "bad" if self.unhappy.value > _NEARLY_ALL_UNHAPPY else "all"
        return (
            "bad" if good < FEWEST_HAPPY * rated else "good" if good == rated >= _LONGEST_GOOD_RUN else "all"
        )

    def clustering(self) -> tuple[Floats, Floats]:
        """Each kind of complaint's design effect and its degrees of freedom. Undated reviews stand alone."""
        days, kinds = self.analysis.days[self.rows], self.complaints.shape[0]
        if not len(dated := np.flatnonzero(~np.isnat(days))):
            return np.ones(kinds), np.full(kinds, np.inf)
        dates, places, sizes = np.unique(days[dated], return_inverse=True, return_counts=True)
        by_day = (
            self.complaints[:, dated]
            @ sparse.csr_array((np.ones(len(dated)), (np.arange(len(dated)), places)))
        ).toarray()
        rates = by_day.sum(axis=1, keepdims=True) / len(dated)
        months = np.unique(dates.astype("M8[M]"), return_inverse=True)[1]
        found = Clustering.of(
            by_day - rates * sizes, rates * (1 - rates) * sizes, sizes[None].astype(float), months
        )
        return found.design_effect(sizes @ sizes / len(dated))[:, 0], found.freedom

    @cached_property
    def _is_written(self) -> np.ndarray:
        texts = self.analysis.scored.dataset.texts
        return np.fromiter(map(bool, texts), bool, len(texts))

    def _share_of(self, holds: np.ndarray) -> float:
        return np.count_nonzero(holds[self.rows]) / max(len(self.rows), 1)


def _shared_edits(ours: Edits, theirs: Edits) -> Edits:
    """Their own "not this" still holds, except on what they added, whose ids may be ours too."""
    added = {each.id for each in theirs.added} | {each.id for each in theirs.added_faults}
    return replace(ours, exclusions=tuple(each for each in theirs.exclusions if each.target not in added))


def _are_clear(us: _Export, them: _Export, counts: Floats) -> np.ndarray:
    reviews = np.array([len(us.rows), len(them.rows)], float)
    effects, freedom = np.array([us.clustering(), them.clustering()]).swapaxes(0, 1)
    # The smaller export has the larger part in the error. The freedom is Welch and Satterthwaite's.
    parts = effects * (reviews[::-1] / reviews.sum())[:, None]
    freedom = parts.sum(axis=0) ** 2 / (parts**2 / freedom).sum(axis=0).clip(1e-9)
    return clear_differences(counts, reviews, parts.sum(axis=0), freedom)


def _obstacle(us: _Export, them: _Export) -> Message | None:
    for each in (us, them):
        if len(each.rows) < FEWEST_REVIEWS:
            is_uneven = each.analysis.outside_coverage.any()
            return Message("versus.uneven" if is_uneven else "versus.too_few", name=each.name)
    if us.holds != them.holds:
        one_sided = them if us.holds == "all" else us
        return Message(f"versus.only_{one_sided.holds}", name=one_sided.name)
    return Message("versus.languages") if abs(us.english - them.english) > _ENGLISH_GAP else None


def _cautions(us: _Export, them: _Export) -> tuple[Message, ...]:
    said = [Message("versus.written_only")] if us.is_written_only else []
    if us.holds != "all":
        said.append(Message(f"versus.both_{us.holds}"))
    for one, other in ((us, them), (them, us)):
        if count := int(one.analysis.outside_coverage.sum()):
            said.append(Message("versus.left_out", name=one.name, count=count))
        if one.analysis.scored.is_sentiment and one.unhappy.low > other.unhappy.high + _UNHAPPY_GAP:
            said.append(Message("versus.far_unhappier", name=one.name, share=one.unhappy.value))
        if one.length > _LONGER * other.length:
            said.append(Message("versus.longer", name=one.name))
        if (last := one.side.last_day) and (first := other.side.first_day) and last < first:
            said.append(Message("versus.other_dates"))
    return tuple(said)
