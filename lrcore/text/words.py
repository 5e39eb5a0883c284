"""Words, as jieba finds them.

jieba itself cuts for the lessons and the classic recipe, whose stored models depend on its every cut.
Reasons are cut by rjieba, a compiled port with the same dictionary that is twenty times as quick.
Each is imported on first use: jieba takes a second to load, and most runs never need it.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.text.folding import fold
from lrcore.text.units import EDGE, Units, joined

_LOADING = threading.Lock()


@cache
def _dictionary() -> tuple[dict[str, int], int]:
    """As jieba wants it: each word's count, 0 for each beginning of a word, and the total."""
    entries = _entries()
    words = entries["word"].tolist()
    counts = dict.fromkeys((word[:stop] for word in words for stop in range(1, len(word))), 0)
    counts.update(zip(words, entries["count"].tolist(), strict=True))
    return counts, int(entries["count"].sum())


def _entries() -> pd.DataFrame:
    """jieba's dictionary, folded like the texts. Of entries that fold alike, the commonest comes last."""
    import jieba

    with jieba.Tokenizer().get_dict_file() as file:
        entries = pd.read_csv(
            file, sep=" ", names=["word", "count", "tag"], na_filter=False, dtype={"word": object}
        )
    entries["word"] = pd.Series(fold(" ".join(entries["word"].tolist())).split(" "), dtype=object)
    return entries.sort_values("count", kind="stable")


@dataclass(frozen=True)
class Segmenter:
    user_words: tuple[str, ...] = ()

    @cached_property
    def _tokenizer(self) -> Any:
        import jieba

        # Filled by hand, because jieba would otherwise unmarshal a file from the shared temp folder.
        tokenizer = jieba.Tokenizer()
        with _LOADING:
            frequencies, tokenizer.total = _dictionary()
        tokenizer.FREQ = dict(frequencies) if self.user_words else frequencies
        tokenizer.initialized = True
        for word in self.user_words:
            tokenizer.add_word(fold(word))
        return tokenizer

    def cut(self, text: str) -> list[str]:
        """The words of the folded text, spaces and marks included."""
        return self._tokenizer.lcut(fold(text))

    def openings(self, texts: Sequence[str], units: Units) -> NDArray[np.bool_]:
        """Which of the texts' units begin a word."""
        whole = joined(texts)
        words = self.cut(whole)
        begins = np.zeros(len(whole) + 1, dtype=bool)
        begins[np.fromiter(map(len, words), np.intp, len(words)).cumsum()] = True
        return begins[units.starts] | (units.kinds == EDGE)


class QuickSegmenter(Segmenter):
    """Without a user's own words, which only jieba takes."""

    def cut(self, text: str) -> list[str]:
        import rjieba

        # Half of a surrogate pair, which the port refuses, becomes one question mark.
        return rjieba.cut(fold(text).encode(errors="replace").decode())
