"""The review to quote for a subject or a fault: of the strongest short complaints, the most typical."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lrcore.reviews.findings.analysis import LONGEST_QUOTE, Analysis
from lrcore.reviews.findings.remarks import Remarks

CANDIDATES = 20
_FEWEST_CANDIDATES = 4
_SHORT_CLAUSE = 8  # characters added to every clause, so that a word or two cannot win by brevity
# A quote is handed on, so it should hold no telephone number and no abuse.
_UNFIT = re.compile(r"\d{7}|傻[逼比bB]|尼玛|[你他]妈|妈的|[操草]你|(?i:fuck|shit)")


@dataclass(frozen=True)
class Quote:
    """A whole review, in which `text[start:stop]` is the clause that complains."""

    text: str
    start: int
    stop: int


def fault_quote(analysis: Analysis, stated: Remarks, taken: Collection[str]) -> Quote | None:
    """Best is an unhappy, short review that states no other fault. A few must show what is typical."""
    rows = stated.rows
    has_others = analysis.stated.indptr[rows + 1] - analysis.stated.indptr[rows] > 1
    flaws = 4 * ~analysis.is_unhappy[rows] + 2 * (analysis.misfit[rows] > 0) + has_others
    order = np.argsort(flaws, kind="stable")[:CANDIDATES]
    best = order[flaws[order] <= flaws[order[:_FEWEST_CANDIDATES]].max()]
    return typical_quote(stated.take(best), analysis.scored.dataset.texts, taken)


def typical_quote(candidates: Remarks, texts: Sequence[str], taken: Collection[str]) -> Quote | None:
    """The clause that shares most pairs of characters with the others. One that is misread seldom does."""
    pairs = {
        (row, start, stop): set(pairwise(texts[row][start:stop])) for row, start, stop in candidates.spans()
    }
    counts = Counter(pair for each in pairs.values() for pair in each)

    def merit(span: tuple[int, int, int]) -> tuple[bool, bool, bool, float]:
        text, own = texts[span[0]], pairs[span]
        shared = sum(counts[pair] - 1 for pair in own) / (len(own) + _SHORT_CLAUSE)
        return not _UNFIT.search(text), len(text) <= LONGEST_QUOTE, text not in taken, shared

    if not pairs:
        return None
    row, start, stop = max(pairs, key=merit)
    return Quote(texts[row], start, stop)
