"""Long names cut to fit a label. `room` counts Latin letters, of which a Chinese character takes two."""

import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, takewhile


def width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def shortened(name: str, room: int) -> str:
    """The middle goes, since the end of a name often tells it from its neighbours."""
    if width(name[: room + 1]) <= room:
        return name
    end = _start(name[::-1], (room - 1) // 2)[::-1]
    return f"{_start(name, room - 1 - width(end))}…{end}"


def told_apart(names: Iterable[str], room: int) -> list[str]:
    """Shortened names, in order. Different names get different labels, which show where they differ."""
    names, labels, uses = list(names), {}, Counter[str]()
    for name, label in _labels(names, room).items():
        uses[label] += 1
        # Names that differ in more places than a label can show are numbered.
        labels[name] = label if uses[label] == 1 else f"{label} ({uses[label]})"
    return [labels[name] for name in names]


def _labels(names: list[str], room: int) -> dict[str, str]:
    alike = defaultdict(list)
    for name in sorted(set(names)):
        alike[shortened(name, room)].append(name)
    labels: dict[str, str] = {}
    for label, twins in alike.items():
        is_hopeless = len(twins) == 1 or room < 6
        labels |= dict.fromkeys(twins, label) if is_hopeless else _around_the_difference(twins, room)
    return labels


def _around_the_difference(twins: list[str], room: int) -> dict[str, str]:
    before = _shared_start(twins)
    after = _shared_start([name[len(before) :][::-1] for name in twins])[::-1]
    middles = [name[len(before) : len(name) - len(after)] for name in twins]
    labels = _labels(middles, 2 * room // 3)
    spare = room - max(map(width, labels.values()))
    end = after if width(after) <= spare // 3 else _start(after, spare // 3) + "…"
    start = shortened(before, spare - width(end))
    return {name: start + labels[middle] + end for name, middle in zip(twins, middles, strict=True)}


def _shared_start(texts: list[str]) -> str:
    same = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in same)


def _start(text: str, room: int) -> str:
    text = text[: max(room, 0)]
    return text[: bisect_right(list(accumulate(map(width, text))), room)]
