"""One answer, however it is spelled: Yes, yes and Y are one value."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping

from lrcore.text.folding import fold

_TICKS = ("✓", "✔", "√", "☑", "✅")
YES = ("yes", "y", "true", "t", "1", "1.0", "是", "是的", "有", "对", "ja", "oui", "sí", "si", "sim", *_TICKS)
NO = ("no", "n", "false", "f", "0", "0.0", "否", "不是", "不", "无", "没有", "nein", "non", "não", *"✗✘❌")
CROSSES = ("x", "×")
_PAIRS = (
    (YES, NO),
    (("male", "m", "man", "男", "男性"), ("female", "f", "woman", "女", "女性")),
    (("positive", "pos", "+", "阳性"), ("negative", "neg", "-", "阴性")),
)
# Beside other single letters or digits, these are more likely grades or codes.
_ALSO_CODES = ("t", "f", "1", "0")


def normalise(text: str) -> str:
    """What is left when letter case, width, script, spacing and a full stop are ignored."""
    plain = " ".join(fold(unicodedata.normalize("NFKC", text)).casefold().replace("\ufe0f", "").split())
    return plain.rstrip(".。!") or plain


def matching(name: str, names: Collection[str]) -> str:
    """The one of `names` that is `name` in some spelling, or else `name` itself."""
    return (
        name if name in names else next((each for each in names if normalise(each) == normalise(name)), name)
    )


def synonyms(rows: Mapping[str, int], has_blanks: bool) -> dict[str, str]:
    """The usual word for each spelling of an answer. `rows` counts the rows of each normalised spelling."""
    initials = _initials(rows)
    spelled_out: Counter[str] = Counter()
    for word, count in rows.items():
        spelled_out[initials.get(word, word)] += count
    usual = _pair(spelled_out, has_blanks)
    return usual | {letter: usual.get(word, word) for letter, word in initials.items()}


def _initials(words: Collection[str]) -> dict[str, str]:
    """W and L beside Won and Lost. A lone R beside Ruby may be something else, but not a J beside Ja."""
    letters = [word for word in words if len(word) == 1 and "a" <= word <= "z"]
    if set(letters) in ({"y", "n"}, {"m", "f"}, {"t", "f"}):  # N is no, even beside "Not sure"
        return {}
    longer = [word for word in words if len(word) > 1]
    meant = {letter: [word for word in longer if word[0] == letter] for letter in letters}
    found = {letter: full[0] for letter, full in meant.items() if len(full) == 1}
    if len(found) == len(letters) > 1 and len(longer) <= len(letters) + 1:
        return found
    is_yes_no = all(word in YES + NO for word in words if word not in found)
    return {letter: word for letter, word in found.items() if is_yes_no and word in YES + NO}


def _pair(rows: Mapping[str, int], has_blanks: bool) -> dict[str, str]:
    """The spellings of the pair of answers, such as yes and no, that fills a column."""
    for first, second in _PAIRS:
        usual = dict.fromkeys(first, first[0]) | dict.fromkeys(second, second[0])
        if first is YES:
            usual |= (
                dict.fromkeys(CROSSES, meaning) if (meaning := _cross_means(set(rows), has_blanks)) else {}
            )
        if any(len(word) == 1 and word.isascii() and word.isalnum() for word in rows.keys() - usual):
            usual = {word: answer for word, answer in usual.items() if word not in _ALSO_CODES}
        # One other answer, such as a dash or "unknown", may have any number of rows.
        is_all_but_one = len(rows) > 2 and len(rows.keys() - usual) == 1
        covered = sum(count for word, count in rows.items() if word in usual)
        if is_all_but_one or 2 * covered > sum(rows.values()):
            return usual
    return {}


def _cross_means(words: set[str], has_blanks: bool) -> str | None:
    """Beside a tick a cross says no. Where the other answer is a blank, it is the mark that says yes."""
    others = words.difference(CROSSES)
    if others.intersection(_TICKS):
        return NO[0]
    return YES[0] if has_blanks and others <= set(YES) and others != {"y"} else None
