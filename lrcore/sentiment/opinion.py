"""Which texts hold no opinion at all: a second, small logistic regression, beside the starter.

Its constants were chosen on the development rows of `benchmarks/starter.py`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from lrcore.sentiment.builtin import builtin_files, no_opinion_phrases, starter_phrases
from lrcore.sentiment.cache import cached
from lrcore.sentiment.scorer import Scorer
from lrcore.sentiment.scorer_file import opened, read_scorer, scorer_bytes
from lrcore.sentiment.starter import both_endings, fit_weighted

C = 10.0
THRESHOLD = 0.35
LONGEST = 60  # characters; a longer review nearly always holds an opinion
_BRIEF_OPINION = 8  # characters
_PAIRS = 2000


def no_opinion(texts: Sequence[str]) -> NDArray[np.bool_]:
    """True for a text that neither praises nor complains: a statement, a question or filler."""
    short = np.flatnonzero(np.fromiter(map(len, texts), np.intp, len(texts)) <= LONGEST)
    scorer = cached(
        "opinion", builtin_files(), _train, scorer_bytes, lambda content: read_scorer(opened(content))
    )
    scores, _ = scorer.scores([texts[row] for row in short.tolist()])
    found = np.zeros(len(texts), dtype=bool)
    found[short] = expit(scores[:, 0]) >= THRESHOLD
    return found


def _train() -> Scorer:
    opinions, plain = starter_phrases().texts, no_opinion_phrases()
    brief = [text for text in opinions if len(text) <= _BRIEF_OPINION]
    # Joined pairs teach that one brief opinion is enough, whatever stands beside it.
    mixed = _pairs(plain, brief, seed=0) + _pairs(brief, plain, seed=1)
    without = [*both_endings(plain, 1, 2.0), (_pairs(plain, plain, seed=2), 1, 0.5)]
    return fit_weighted([*both_endings(opinions, 0, 1.0), (mixed, 0, 0.5), *without], C)


def _pairs(first: Sequence[str], second: Sequence[str], seed: int) -> list[str]:
    places = np.random.default_rng(seed).integers([len(first), len(second)], size=(_PAIRS, 2))
    return [f"{first[one]}，{second[other]}" for one, other in places.tolist()]
