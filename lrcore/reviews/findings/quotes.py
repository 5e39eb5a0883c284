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
# A quote is handed on, so it should hold no telephone number, link or abuse.
_UNFIT = re.compile(
    r"\d{7}|https?:|傻[逼比bB子]|煞笔|尼玛|[你他特]\s*[妈吗么马]的|[你他]\s*妈|妈的|[操草艹]你|[卧我][槽操艹]|日了?狗"
    r"|[屎粑]|大便|狗吃|™|\*\*|(?i:fuck|shit|\b(?:tmd?|sb|cnm)\b)",
    re.ASCII,
)
_QUESTION = re.compile(r"[?？]\s*$|[吗么呢]\W*$")
_CONTEXT = 20  # characters around the clause; with more, the reader has to look for the point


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

    def merit(span: tuple[int, int, int]) -> tuple[bool, bool, bool, bool, float]:
        text, own = texts[span[0]], pairs[span]
        shared = sum(counts[pair] - 1 for pair in own) / (len(own) + _SHORT_CLAUSE)
        is_stated = not _QUESTION.search(text[span[1] : span[2]])
        focus = 1 / max(1, (len(text) - span[2] + span[1]) / _CONTEXT)
        return (
            not _UNFIT.search(text),
            is_stated,
            len(text) <= LONGEST_QUOTE,
            text not in taken,
            shared * focus,
        )

    if not pairs:
        return None
    row, start, stop = max(pairs, key=merit)
    return Quote(texts[row], start, stop)
