"""Where the clauses of each text start and stop."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.text.folding import code_points, fold_table, is_content, text_of
from lrcore.text.units import edges, joined

_ENDINGS = code_points(",.。;!?~…|\n")
_PAUSES = code_points(", ")
_LINE_BREAKS = code_points("\n\r\t")
_FIRST_CHINESE = 0x2E80
# A new clause opens at these words even without a comma, as the tone often turns there.
_TURNS = re.compile(
    r"但(?<!不但)(?<!非但)(?![愿凡])|不过(?<![说信对看吃玩]不过)(?![敏来去关期分如瘾])|可是(?<!认可是)|可惜|只不过"
    r"|就是(?<![也这那的本直来不还要点足]就是)(?<!还有就是)|只是(?<!不只是)|唯一|美中不足"
    r"|\b(?:but|however|although|though|except|and(?= (?:the|it|they|my|i) ))\b"
)
# Many people type no commas. A verdict ends its clause before the next one: 屏幕很好信号太差.
_RUN_ONS = re.compile(
    r"(?:不错|满意|漂亮|舒服|新鲜|实惠|给力|清晰|好[用吃看]|[很挺常太][好快慢差大小甜贵高])"
    r"(?=[^\W的地得了啊呀哦啦就也都还又很太不用吃看闻听喝穿多说是在度或]\w{1,3}?"
    r"(?:[很太挺也]|不[错好行]|非常|特别|有点|一般))"
)
_SHORTEST_BEFORE_TURN = 2
_SHORTEST_IN_LIST = 4


@dataclass(frozen=True)
class Clauses:
    """In reading order. Places count in each clause's own text, as it was given."""

    rows: NDArray[np.intp]
    starts: NDArray[np.intp]
    stops: NDArray[np.intp]
    carries_on: NDArray[np.bool_]  # after a mere comma or space, without a turn such as 但是

    def written(self, texts: Sequence[str]) -> list[str]:
        places = zip(self.rows.tolist(), self.starts.tolist(), self.stops.tolist(), strict=True)
        return [texts[row][start:stop] for row, start, stop in places]


def split_clauses(texts: Sequence[str]) -> Clauses:
    """A clause runs from its first letter to its last, and keeps a question mark that follows."""
    given = code_points(joined(texts))
    points = fold_table()[given]
    points[np.isin(given, _LINE_BREAKS)] = ord("\n")
    letters = np.flatnonzero(is_content()[points])
    opens = np.zeros(len(letters) + 1, dtype=bool)
    opens[np.searchsorted(letters, _endings(points, letters))] = True

    folded = text_of(points)
    places = [turn.start() for turn in _TURNS.finditer(folded)]
    turns = np.searchsorted(letters, places + [verdict.end() for verdict in _RUN_ONS.finditer(folded)])
    opens[turns[_letters_before(opens, turns) >= _SHORTEST_BEFORE_TURN]] = True
    # The list mark joins single words (物流、包装都好) but is also typed for a comma.
    items = np.searchsorted(letters, np.flatnonzero(points == ord("、")))
    lengths = np.minimum(np.diff(items, prepend=0), _letters_before(opens, items))
    opens[items[lengths >= _SHORTEST_IN_LIST]] = True

    bounds = np.flatnonzero(opens)
    starts, stops = letters[bounds[:-1]], letters[bounds[1:] - 1] + 1
    stops += points[stops] == ord("?")
    before = edges(texts)
    rows = np.searchsorted(before, starts) - 1
    carries_on = np.isin(points[np.roll(stops, 1)], _PAUSES) & (np.diff(rows, prepend=-1) == 0)
    carries_on &= ~np.isin(bounds[:-1], turns)
    return Clauses(rows, starts - before[rows] - 1, stops - before[rows] - 1, carries_on)


def _endings(points: NDArray[np.uint32], letters: NDArray[np.intp]) -> NDArray[np.intp]:
    """Punctuation, except within a number, and spaces between Chinese characters."""
    marks = np.flatnonzero(np.isin(points, _ENDINGS))
    around = points.take([marks - 1, marks + 1], mode="clip")
    in_number = ((around >= ord("0")) & (around <= ord("9"))).all(axis=0) & (points[marks] != ord("\n"))
    spaces = np.flatnonzero(points == ord(" ")) if len(letters) else letters
    after = np.searchsorted(letters, spaces)
    chinese = (points[letters.take([after - 1, after], mode="clip")] >= _FIRST_CHINESE).all(axis=0)
    return np.concatenate([marks[~in_number], spaces[chinese]])


def _letters_before(opens: NDArray[np.bool_], places: NDArray[np.intp]) -> NDArray[np.intp]:
    """How many letters of its clause stand before each place."""
    bounds = np.flatnonzero(opens)
    return places - bounds[np.searchsorted(bounds, places, side="right") - 1]
