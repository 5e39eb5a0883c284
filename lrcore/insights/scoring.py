"""Every row of a file scored, and the shares of a class overall, by a column and over time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.corpus.dataset import Dataset
from lrcore.evaluation.metrics import Estimate, proportion
from lrcore.files.dates import date_columns, read_days
from lrcore.insights.complaints import MOST_THEMES, Themes, themes
from lrcore.messages import Progress, no_progress
from lrcore.sentiment.explanation import reasons
from lrcore.sentiment.model import Model
from lrcore.sentiment.rule import NO_VERDICT
from lrcore.text.folding import fingerprints

_FEWEST_PERIODS, _MOST_PERIODS = 8, 45
_REVIEWS_A_PERIOD = 10
_GROUP_HINTS = r"(?i)商品|产品|宝贝|店|品类|类别|类目|分类|型号|品牌|product|item|shop|store|cat|brand|sku"


@dataclass(frozen=True)
class Share:
    name: str
    reviews: int
    share: Estimate


@dataclass(frozen=True, eq=False)
class Scored:
    """A row for each row of the table; NaN probabilities where there is nothing to judge."""

    dataset: Dataset
    model: Model
    probabilities: NDArray[np.float64]
    text_places: NDArray[np.intp]  # each row's place among the distinct texts

    @cached_property
    def verdicts(self) -> NDArray[np.intp]:
        return self.model.rule.predictions(self.probabilities)

    @cached_property
    def counted(self) -> NDArray[np.intp]:
        """The rows with a verdict, repeats counted once."""
        return self._once_within(np.zeros(len(self.verdicts), np.intp))

    @property
    def judged_rows(self) -> int:
        return int((self.verdicts != NO_VERDICT).sum())

    @property
    def doubtful_share(self) -> float:
        doubtful = self.model.rule.doubtful(self.probabilities[self.counted])
        return proportion(doubtful.sum(), len(doubtful)).value

    def reasons(self, progress: Progress = no_progress) -> pd.Series:
        first = np.unique(self.text_places, return_index=True)[1]
        texts = [self.dataset.texts[row] for row in first.tolist()]
        found = reasons(self.model, texts, self.verdicts[first], progress)
        return found.take(self.text_places).reset_index(drop=True)

    def overall(self, focus: int) -> Estimate:
        return proportion((self.verdicts[self.counted] == focus).sum(), len(self.counted))

    def by_column(self, column: str, focus: int) -> list[Share]:
        """The groups that surely have the largest share come first."""
        shares = self._shares(self._cells(column), focus)
        return sorted(shares, key=lambda each: (-each.share.low, -each.reviews))

    def over_time(self, column: str, focus: int) -> list[Share]:
        """By the shortest period, from a day to a year, that the reviews fill. Named by its first day."""
        days = pd.Series(read_days(self.dataset.table.frame[column]))
        numbered = days.dropna().to_numpy("datetime64[D]").astype(int)
        span = np.ptp(np.quantile(numbered, [0.01, 0.99])) if len(numbered) else 0
        lengths = {"D": 1, "W": 7, "M": 30, "Q": 91}
        most = np.clip(len(self.counted) / _REVIEWS_A_PERIOD, _FEWEST_PERIODS, _MOST_PERIODS)
        unit = next((unit for unit, length in lengths.items() if span <= length * most), "Y")
        places, periods = pd.factorize(days.dt.to_period(unit))
        names = np.append(periods.start_time.strftime("%Y-%m-%d"), "")[places]
        return sorted(
            (each for each in self._shares(pd.Series(names), focus) if each.name), key=lambda s: s.name
        )

    def themes(self, focus: int, within: tuple[str, str] | None = None, count: int = MOST_THEMES) -> Themes:
        """`within` is a column and one of its values."""
        rows = self.counted
        if within:
            chosen = (self._cells(within[0]) == within[1]).to_numpy()
            rows = self._once_within(chosen.astype(np.intp))
            rows = rows[chosen[rows]]
        texts = [self.dataset.texts[row] for row in rows[self.verdicts[rows] == focus].tolist()]
        return themes(self.model, texts, focus, count, within[1] if within else "")

    @cached_property
    def date_columns(self) -> list[str]:
        return date_columns(self.dataset.table.frame, self.other_columns)

    @cached_property
    def other_columns(self) -> list[str]:
        read = (self.dataset.text_column, self.dataset.follow_up_column)
        return [name for name in self.dataset.table.frame.columns if name not in read]

    @cached_property
    def likeliest_group(self) -> str | None:
        """A column that names the product or shop, and has more than one."""
        frame = self.dataset.table.frame
        hinted = pd.Index(self.other_columns, dtype="str").difference(self.date_columns, sort=False)
        return next(
            (
                name
                for name in hinted[hinted.str.contains(_GROUP_HINTS)]
                if name != self.dataset.label_column and 1 < frame[name].nunique() <= len(frame) / 2
            ),
            None,
        )

    @cached_property
    def _prints(self) -> NDArray[np.uint64]:
        return fingerprints(self.dataset.texts)

    def _cells(self, column: str) -> pd.Series:
        return self.dataset.table.frame[column].str.strip()

    def _once_within(self, groups: NDArray[np.intp]) -> NDArray[np.intp]:
        judged = np.flatnonzero(self.verdicts != NO_VERDICT)
        pairs = pd.DataFrame({"group": groups[judged], "text": self._prints[judged]})
        return judged[~pairs.duplicated().to_numpy()]

    def _shares(self, cells: pd.Series, focus: int) -> list[Share]:
        groups, names = pd.factorize(cells)
        rows = self._once_within(groups)
        totals = np.bincount(groups[rows], minlength=len(names)).tolist()
        hits = np.bincount(groups[rows], self.verdicts[rows] == focus, len(names)).tolist()
        return [
            Share(name, total, proportion(hit, total))
            for name, total, hit in zip(names.tolist(), totals, hits, strict=True)
            if total
        ]


def score(dataset: Dataset, model: Model, progress: Progress = no_progress) -> Scored:
    # Exports are mostly repeats, so each text is scored once.
    seen: dict[str, int] = {}
    places = np.fromiter((seen.setdefault(text, len(seen)) for text in dataset.texts), np.intp)
    texts = list(seen)
    seen.clear()
    return Scored(dataset, model, model.probabilities(texts, progress)[places], places)
