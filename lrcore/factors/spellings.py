"""One answer, however it is spelled: Yes, yes and Y are one value."""

import unicodedata
from collections.abc import Collection, Mapping

from lrcore.text.folding import fold

_TICKS = ("✓", "✔", "√", "☑", "✅")
YES = ("yes", "y", "true", "t", "1", "1.0", "是", "是的", "有", "对", "ja", "oui", "sí", "si", *_TICKS)
NO = ("no", "n", "false", "f", "0", "0.0", "否", "不是", "不", "无", "没有", "nein", "non", "✗", "✘", "❌")
CROSSES = ("x", "×")
_PAIRS = (
    (YES, NO),
    (("male", "m", "man", "男", "男性"), ("female", "f", "woman", "女", "女性")),
    (("positive", "pos", "+", "阳性"), ("negative", "neg", "-", "阴性")),
)
# Beside other single letters or digits, these are more likely grades or codes.
_ALSO_CODES = ("t", "f", "1", "0")


def spelling(text: str) -> str:
    """What is left when letter case, width, script, spacing and a full stop are ignored."""
    plain = " ".join(fold(unicodedata.normalize("NFKC", text)).casefold().replace("\ufe0f", "").split())
    return plain.rstrip(".。!") or plain


def matching(name: str, names: Collection[str]) -> str:
    """The one of `names` that is `name` in some spelling, or else `name` itself."""
    return name if name in names else next((each for each in names if spelling(each) == spelling(name)), name)


def synonyms(rows: Mapping[str, int], has_blanks: bool) -> dict[str, str]:
    """The usual word for each spelling of the pair of answers, such as yes and no, that fills a column.

    `rows` counts the rows of each `spelling` in the column.
    """
    for first, second in _PAIRS:
        usual = dict.fromkeys(first, first[0]) | dict.fromkeys(second, second[0])
        if first is YES:
            usual |= (
                dict.fromkeys(CROSSES, meaning) if (meaning := _cross_means(set(rows), has_blanks)) else {}
            )
        if any(len(word) == 1 and word.isascii() and word.isalnum() for word in rows.keys() - usual):
            usual = {word: answer for word, answer in usual.items() if word not in _ALSO_CODES}
        if 2 * sum(count for word, count in rows.items() if word in usual) > sum(rows.values()):
            return usual
    return {}


def _cross_means(words: set[str], has_blanks: bool) -> str | None:
    """Beside a tick a cross says no. Where the other answer is a blank, it is the mark that says yes."""
    others = words.difference(CROSSES)
    if others.intersection(_TICKS):
        return NO[0]
    return YES[0] if has_blanks and others <= set(YES) and others != {"y"} else None
