"""What each value of a rating column means."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.reviews.corpus.rating_words import Rating, is_missing, meaning, parse_rating, plain_value
from lrcore.sentiment.reviews import NEGATIVE, NEUTRAL, POSITIVE
from lrcore.tables.names import plain_name
from lrcore.text.languages import FOREIGN, languages

# The starter model's probability of praise for each text; NaN where it knows no word.
Judge = Callable[[Sequence[str]], NDArray[np.floating]]

MAX_CLASSES = 50
UNRATED = ""
STARS_NAME = re.compile(
    r"评分|打分|星|分数|得分|分值|总分|评级|rating|score|star|\b(?:rate|overall|points?)$|pingfen"
    # No model can tell from the text what these columns mean.
    r"|^(?:评価|평점|별점|оценка|рейтинг|คะแนน|nota|bewertung|sterne|étoiles|estrellas|bintang|penilaian)$"
    r"|^(?:puntuaci|calificaci|valoraci|avalia)"
)
_MAX_SPELLINGS = 1_000
_SCALE_TOPS = (5, 10, 50, 100)
_JUDGED_ROWS = 400
FEWEST_TO_JUDGE = 10  # rows
USUAL_PRAISE = 0.7  # An export with more fours and fives than this is plainly in stars.
_OPPOSITE = {POSITIVE: NEGATIVE, NEUTRAL: NEUTRAL, NEGATIVE: POSITIVE, UNRATED: UNRATED}


@dataclass(frozen=True)
class Scheme:
    """`classes` gives each value's class. `kind` says how we know: "scale", "words", "checked" (codes
    that the starter model could tell apart), "unsure" (codes that it could not), "categories", "chosen".
    """

    kind: str
    classes: Mapping[str, str]
    top: float | None = None  # the best mark, where the values are numbers on a scale

    @property
    def is_five_stars(self) -> bool:
        """Whether praise is four and five stars."""
        praise = {meaning(self.display(value)) for value, name in self.classes.items() if name == POSITIVE}
        return self.top in (5, 50) and praise <= {4, 4.5, 5}

    def display(self, cell: str) -> str:
        """A rating as the shop's page showed it: some sites store one to five stars as 10 to 50."""
        number = meaning(cell.strip())
        return f"{number / 10:g}" if self.top == 50 and isinstance(number, float) else cell


@dataclass(frozen=True, eq=False)
class Context:
    """The text beside each cell of a column, and the model that can be asked about it."""

    cells: pd.Series
    texts: NDArray[np.object_]
    judge: Judge | None

    def opinions(self, groups: Sequence[Sequence[str]]) -> list[NDArray[np.floating]]:
        """The judge's probabilities for a sample of the readable texts under each group of values."""
        found = []
        for values in groups:
            rows = np.flatnonzero(self.cells.isin(values).to_numpy() & self.texts.astype(bool))
            sample = np.random.default_rng(0).permutation(rows)[: _JUDGED_ROWS // len(groups)]
            texts = list(dict.fromkeys(self.texts[sample]))
            texts = list(compress(texts, languages(texts) != FOREIGN))
            opinions = self.judge(texts) if self.judge and texts else np.empty(0)
            found.append(opinions[~np.isnan(opinions)])
        return found


def read_scheme(name: str, context: Context) -> Scheme:
    counts = context.cells.value_counts()
    if len(counts) > _MAX_SPELLINGS:
        raise InputError("corpus.too_many_classes", column=name, count=len(counts), limit=MAX_CLASSES)
    given = {str(value): int(count) for value, count in counts.items() if not is_missing(str(value))}
    # Hollow stars are the unearned ones only beside filled stars.
    hollow = "★" if set("".join(given)) == {"☆"} else "☆"
    ratings = {value: rating for value in given if (rating := parse_rating(value.replace("☆", hollow)))}
    is_stars = bool(STARS_NAME.search(plain_name(name)))
    if ratings and sum(given[value] for value in ratings) >= 0.8 * sum(given.values()):
        scheme = _read_ratings(ratings, given, is_stars, context)
    else:
        scheme = _read_categories(list(given), context)
    classes = {value: scheme.classes.get(value, UNRATED) for value in _ordered(counts.index)}
    return replace(scheme, classes=classes)


def with_positive(scheme: Scheme, name: str, positive: Sequence[str]) -> Scheme:
    """The given values are positive and the others negative. A neutral value stays so unless given."""
    known = {meaning(value) for value in scheme.classes}
    for value in positive:
        if meaning(value) not in known:
            values = list(filter(None, scheme.classes))[:MAX_CLASSES]
            raise InputError("corpus.no_such_value", value=value, column=name, values=values)
    wanted = set(map(meaning, positive))
    return Scheme(
        "chosen",
        {
            value: POSITIVE if meaning(value) in wanted else was if was in (NEUTRAL, UNRATED) else NEGATIVE
            for value, was in scheme.classes.items()
        },
        scheme.top,
    )


def _ordered(values: pd.Index) -> list[str]:
    return sorted(values, key=lambda value: (isinstance(key := meaning(value), str), key))


def _read_ratings(
    ratings: dict[str, Rating], counts: dict[str, int], is_stars: bool, context: Context
) -> Scheme:
    numbers = {value: rating.number for value, rating in ratings.items() if rating.number is not None}
    words = {value: rating.verdict for value, rating in ratings.items() if rating.verdict}
    if not numbers:
        return Scheme("words", words)
    tally: Counter[float] = Counter()
    for value, number in numbers.items():
        tally[number] += counts[value]
    top = _top(tally)
    # Ten is the best mark out of ten, and also one star where stars are stored as 10 to 50.
    if set(tally) == {10} and all_complain([list(numbers)], context):
        top = 50
    elif top == 5 and _are_low_out_of_ten(numbers, tally, context):
        top = 10
    classes = {value: _on_scale(number, ratings[value].top or top) for value, number in numbers.items()}
    scale = Scheme("scale", words | classes, max(ratings[value].top or top for value in numbers))
    bare = [value for value in numbers if ratings[value].is_bare]
    codes = sorted({numbers[value] for value in bare})
    is_whole = all(code.is_integer() for code in codes)
    if sum(counts[value] for value in bare) <= tally.total() / 2 or not is_whole or codes[0] > 2:
        return scale if any(scale.classes.values()) else _named(list(numbers), "categories")
    may_count_from_zero = codes[0] == 0 and (codes[-1] == 4 or len(codes) == 2)
    if is_stars and codes[-1] > 3 and not may_count_from_zero:
        return scale
    groups = [[value for value in bare if numbers[value] == code] for code in codes]
    verdicts = _check_few(groups, context) if len(codes) <= 3 else _check_scale(groups, codes, context)
    # A file of complaints has only one, two and three stars; as codes, one of those would be praise.
    if is_stars and codes[0] >= 1 and not (verdicts and len(codes) > 1 and _has_praise(groups, context)):
        return scale
    # Beside one-star complaints alone, 0 is "not rated".
    if verdicts is None and is_stars and (codes[-1] > 3 or all_complain(groups[1:], context)):
        return scale
    if verdicts is None:
        return Scheme("unsure", words | {value: f"{numbers[value]:.15g}" for value in bare})
    if len(codes) == 3 and set(codes) < {1, 2, 4, 5} and verdicts[0] == NEGATIVE:
        return scale
    return Scheme("checked", words | _spread(groups, verdicts), top if codes[-1] > 3 else None)


def _are_low_out_of_ten(numbers: dict[str, float], tally: Counter[float], context: Context) -> bool:
    """The bad reviews of a ten-point shop look like stars, except that their fours and fives complain."""
    high = [value for value, number in numbers.items() if number >= 4]
    count = sum(rows for number, rows in tally.items() if number >= 4)
    return FEWEST_TO_JUDGE <= count < USUAL_PRAISE * tally.total() and all_complain([high], context)


def _top(tally: Counter[float]) -> float:
    """The best possible rating. A stray value, such as 99 for "no answer", does not stretch the scale."""
    # Shares run from 0 to 1. One star and half a star do not.
    if max(tally) <= 1 and (any(number % 0.5 for number in tally) or {0, 0.5} <= set(tally)):
        return 1
    is_in_tens = 10 < max(tally) <= 50 and not any(number % 5 for number in tally) and 5 not in tally
    for top in _SCALE_TOPS[2 * is_in_tens :]:
        above = [number for number in tally if number > top]
        if len(above) <= 1 and sum(tally[number] for number in above) <= 0.1 * tally.total():
            return top
    return _SCALE_TOPS[-1]


def _on_scale(number: float, top: float) -> str:
    """No stars at all is how shops write "not rated"; on other scales 0 is the worst mark."""
    if not 0 <= number <= top or (number == 0 and top in (5, 50)):
        return UNRATED
    # 7 out of 10 is praise by custom, and three and a half stars are not.
    praise = 0.8 if top in (5, 50) else 0.7
    return POSITIVE if number / top >= praise else NEGATIVE if number / top < 0.5 else NEUTRAL


def _read_categories(values: list[str], context: Context) -> Scheme:
    """Two or three words that we do not know, such as yes and no, may still be verdicts."""
    scheme = _named(values, "categories")
    names = sorted(set(scheme.classes.values()))
    if len(names) not in (2, 3):
        return scheme
    groups = [[value for value in values if scheme.classes[value] == name] for name in names]
    are_codes = all(len(name) == 1 or name.lower() in ("yes", "no", "true", "false") for name in names)
    if are_codes and (verdicts := _check_few(groups, context)):
        return Scheme("checked", _spread(groups, verdicts))
    return scheme


def _named(values: list[str], kind: str) -> Scheme:
    """Each value is its own class, under its commonest spelling."""
    names: dict[str, str] = {}
    return Scheme(kind, {value: names.setdefault(plain_value(value), value) for value in values})


def _spread(groups: list[list[str]], verdicts: list[str]) -> dict[str, str]:
    return {value: verdict for values, verdict in zip(groups, verdicts, strict=True) for value in values}


def is_clearly_warmer(warm: NDArray[np.floating], cold: NDArray[np.floating], sigmas: float = 4) -> bool:
    """Whether the gap is both worth having and too large to be luck."""
    if not len(warm) or not len(cold):
        return False
    gap = warm.mean() - cold.mean()
    error = np.concatenate([warm, cold]).std() * np.sqrt(1 / len(warm) + 1 / len(cold))
    return bool(gap >= 0.15 and gap >= sigmas * error)


def _differ(warm: NDArray[np.floating], cold: NDArray[np.floating]) -> bool:
    """A column known to be a label needs less proof: a wide gap will do, even on a few rows."""
    return is_clearly_warmer(warm, cold, 3) or (
        len(warm) > 0 and len(cold) > 0 and warm.mean() - cold.mean() >= 0.3
    )


def _has_praise(groups: list[list[str]], context: Context) -> bool:
    return any(len(opinions) and opinions.mean() >= 0.7 for opinions in context.opinions(groups))


def all_complain(groups: list[list[str]], context: Context) -> bool:
    opinions = context.opinions(groups)
    return bool(groups) and all(len(each) and each.mean() <= 0.3 for each in opinions)


def _check_few(groups: list[list[str]], context: Context) -> list[str] | None:
    """The verdict for each of up to three codes, or None if the texts do not show it."""
    opinions = context.opinions(groups)
    if not all(map(len, opinions)):
        return None
    means = [float(each.mean()) for each in opinions]
    if len(groups) == 1:
        return [POSITIVE] if means[0] >= 0.7 else [NEGATIVE] if means[0] <= 0.3 else None
    cold, warm = int(np.argmin(means)), int(np.argmax(means))
    # Lukewarm reviews often read like one extreme. The middle code is neutral unless it plainly is not.
    ends = sorted((0, len(groups) - 1), key=means.__getitem__)
    if means[ends[0]] - means[cold] < 0.1 and means[warm] - means[ends[1]] < 0.1:
        cold, warm = ends
    if not _differ(opinions[warm], opinions[cold]):
        return None
    return [{warm: POSITIVE, cold: NEGATIVE}.get(place, NEUTRAL) for place in range(len(groups))]


def _check_scale(groups: list[list[str]], codes: list[float], context: Context) -> list[str] | None:
    """Four codes or more are a scale, running either way, if its two ends differ."""
    top = _top(Counter(codes))
    if codes[0] >= 1 or codes[-1] in _SCALE_TOPS:
        verdicts = [_on_scale(code, top) for code in codes]
    else:
        middle = (codes[0] + codes[-1]) / 2
        verdicts = [POSITIVE if code > middle else NEGATIVE if code < middle else NEUTRAL for code in codes]
    classes = _spread(groups, verdicts)
    low, high = context.opinions([[v for v in classes if classes[v] == end] for end in (NEGATIVE, POSITIVE)])
    if _differ(high, low):
        return verdicts
    return [_OPPOSITE[verdict] for verdict in verdicts] if _differ(low, high) else None
