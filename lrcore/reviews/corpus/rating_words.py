"""One rating, however it is spelled."""

import math
import re
from dataclasses import dataclass

from lrcore.sentiment.reviews import NEGATIVE, NEUTRAL, POSITIVE
from lrcore.tables.infer.gaps import is_gap
from lrcore.tables.infer.spellings import normalise

_DEGREE = "(?:非常|十分|特别|比较|极其|很|较|太|超|挺|还|极|基本|强烈|very|extremely|somewhat|highly)?"
_GOOD = "好|满意|推荐|喜欢|值得|开心|高兴|佳"
_WORDS = {
    POSITIVE: f"{_GOOD}|好评|正评|惊喜|完美|正面|正向|正|积极|褒义|褒|赞|棒|不错|力荐|优|优秀|良|良好"
    "|表扬|超预期|[👍😊😀😃😄😁🙂😍🥰]"
    "|positive|pos|good|great|excellent|satisfied|liked?|love|happy|smile|recommended|praise|perfect|(?:thumbs)?up",
    NEUTRAL: "中评|中性|中立|中|中等|一般|一般般|普通|还行|还可以|尚可|凑合|😐"
    "|neutral|neu|ok|okay|average|fair|mixed|soso",
    NEGATIVE: f"不{_DEGREE}(?:{_GOOD})|差|差评|负评|负面|负向|负|消极|贬义|贬|坏|糟|糟糕|失望|踩|投诉"
    "|吐槽|恶劣|[👎😞😡😠🙁☹😢😭]"
    "|negative|neg|bad|poor|terrible|awful|(?:dis|un|not)(?:satisfied|liked?|happy|recommended)|cry|sad|angry"
    "|complaint|(?:thumbs)?down",
}
_VERDICTS = {
    verdict: re.compile(
        f"(?:label)?{_DEGREE}(?:{words})(?:的|评价|评论|情感|情绪|reviews?)?(?:txt|csv|xlsx)?"
    )
    for verdict, words in _WORDS.items()
}
_UNRATED = re.compile(r"-+|-?inf(?:inity)?|[未无]评[分价]|未打分")
_NUMERALS = str.maketrans("零一二两三四五六七八九壹贰叁肆伍", "0122345678912345")
_ENGLISH = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_NUMBER = r"\d+(?:[.,]\d+)?"
_BARE = re.compile(rf"(?:__label__|label_|\[)?([-+]?{_NUMBER}(?:e[-+]?\d{{1,2}})?)[\]级]?")
_OUT_OF = re.compile(
    rf"({_NUMBER}) ?(?:分|颗?星)? ?(?:/|stars? out of|out of|of|[(,]? ?(?:满分|最多))"
    r" ?(5|10|100)(?:\.0)?(?![\d/])"
)
_STAR_WORD = r"星|[★⭐]|stars?|str|rating|rank|rate|score|grade|分|points?|%"
_WITH_UNIT = re.compile(rf"(?=.*(?:{_STAR_WORD}))\D*?({_NUMBER})\D*")
_FULL_STARS, _HALF_STARS, _EMPTY_STARS = "★⭐🌟*❤♥", "½⯪", "☆✩♡"
_LONGEST = 60


@dataclass(frozen=True)
class Rating:
    """A verdict in words, or a number. `is_bare` if nothing but the number was written."""

    verdict: str | None = None
    number: float | None = None
    top: float | None = None
    is_bare: bool = False


def plain_value(cell: str) -> str:
    return normalise(cell).strip("'\"=")


def is_missing(cell: str) -> bool:
    return is_gap(cell) or is_gap(value := plain_value(cell)) or bool(_UNRATED.fullmatch(value))


def parse_rating(cell: str) -> Rating | None:
    if len(cell) > _LONGEST:
        return None
    value = plain_value(cell)
    figures = re.sub(r"\b(?:one|two|three|four|five)\b", lambda word: _ENGLISH[word[0]], value)
    figures = re.sub(r"(\d)颗?(?:星半|半星)", r"\1.5星", figures.replace("十", "10").translate(_NUMERALS))
    if bare := _BARE.fullmatch(figures):
        number = _number(bare[1])
        return Rating(number=number, is_bare=True) if math.isfinite(number) else None
    if stars := _drawn_stars(cell):
        return Rating(number=stars)
    if verdict := _verdict(value):
        return Rating(verdict=verdict)
    if out_of := _OUT_OF.search(figures):
        return Rating(number=_number(out_of[1]), top=float(out_of[2])) if len(value) < 24 else None
    # A sentence that mentions stars is a review. A style name such as "sml-rank-stars sml-str40" is not.
    if (value.isascii() or len(value) <= 8) and (with_unit := _WITH_UNIT.fullmatch(figures)):
        return Rating(number=_number(with_unit[1]), top=100 if "%" in value else None)
    verdict = _verdict(re.sub(r"\d", "", value))
    return Rating(verdict=verdict) if verdict else None


def meaning(value: str) -> float | str:
    """The same for `5`, `5.0` and `5星`."""
    rating = parse_rating(value)
    return rating.number if rating and rating.number is not None else plain_value(value)


def _number(figures: str) -> float:
    return float(figures.replace(",", "."))


def _verdict(value: str) -> str | None:
    word = re.sub(r"[\s_.:!。()-]", "", value)
    return next((verdict for verdict, pattern in _VERDICTS.items() if pattern.fullmatch(word)), None)


def _drawn_stars(cell: str) -> float:
    marks = "".join(cell.replace("\ufe0f", "").split())
    if marks.strip(_FULL_STARS + _HALF_STARS + _EMPTY_STARS):
        return 0
    return sum(map(marks.count, _FULL_STARS)) + sum(map(marks.count, _HALF_STARS)) / 2
