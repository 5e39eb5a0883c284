"""Files with a known share of unhappy reviews, made from each kind of real export with its ratings hidden."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from benchmarks.exports import unseen_exports
from lrcore.evaluation.metrics import Estimate
from lrcore.reviews.corpus.dataset import NO_COLUMN, Choices, prepare
from lrcore.reviews.findings.scoring import Scored, score
from lrcore.reviews.findings.shares import (
    CONSTANTS,
    Floats,
    Measure,
    Places,
    ShareConstants,
    estimated,
)
from lrcore.sentiment.model import Model
from lrcore.sentiment.reviews import NEGATIVE
from lrcore.tables.table import Table

SHARES = (0.02, 0.1, 0.5, 1.0)
SIZE = 2000


@dataclass(frozen=True, eq=False)
class Shop:
    """The reviews of one kind that the product counts."""

    texts: list[str]
    evidence: Floats
    unhappy: NDArray[np.bool_]
    flagged: NDArray[np.bool_]
    novelty: float

    def files(self, random: np.random.Generator) -> list[Places]:
        """The whole export, then a file for each of SHARES: as large as the kind allows, up to SIZE."""
        sides = np.flatnonzero(self.unhappy), np.flatnonzero(~self.unhappy)
        files = [np.arange(len(self.texts))]
        for share in SHARES:
            parts = list(zip(sides, (share, 1 - share), strict=True))
            size = min(SIZE, *(len(rows) / part for rows, part in parts if part))
            files.append(
                np.concatenate([random.permutation(rows)[: round(size * part)] for rows, part in parts])
            )
        return files

    def drawn(self, share: float, size: int, random: np.random.Generator) -> Places:
        """With replacement, so of any size."""
        unhappy = round(share * size)
        sides = ((self.unhappy, unhappy), (~self.unhappy, size - unhappy))
        return random.permutation(
            np.concatenate([random.choice(np.flatnonzero(side), count) for side, count in sides])
        )

    def measure(
        self, rows: Places, constants: ShareConstants = CONSTANTS, rated: Places | None = None
    ) -> Measure:
        ratings = None if rated is None else (self.evidence[rated], self.unhappy[rated])
        return estimated(self.evidence[rows], self.novelty, ratings, of_starter=True, constants=constants)


def scored_texts(texts: list[str], model: Model) -> Scored:
    frame = pd.DataFrame({"订单号": [f"A{row}" for row in range(len(texts))], "text": texts}, dtype="str")
    choices = Choices("text", NO_COLUMN, NO_COLUMN, date=NO_COLUMN, group=NO_COLUMN)
    return score(prepare(Table("", frame), choices), model, subjects=False)


def shops(folder: Path) -> Iterator[tuple[str, Shop]]:
    for kind, reviews, starter in unseen_exports(folder):
        scored = scored_texts(list(reviews.texts), starter)
        rows = scored.estimated_rows
        counted, flagged = reviews.take(rows), scored.verdicts[rows] == NEGATIVE
        evidence = scored.evidence(NEGATIVE)[rows]
        yield kind, Shop(list(counted.texts), evidence, counted.labels == 0, flagged, scored.novelty)


def whole(measure: Measure) -> Estimate:
    return measure.share(np.arange(len(measure.values)))


def outcomes(estimates: Iterable[Estimate], truths: Iterable[float]) -> Floats:
    """A row for each estimate: its error, whether its range holds the truth, and the range's width."""
    pairs = zip(estimates, truths, strict=True)
    return np.array([(abs(e.value - truth), e.low <= truth <= e.high, e.high - e.low) for e, truth in pairs])
