"""Which kind of outcome a column is, and the order of its levels, as far as they show it."""

import re
from collections.abc import Callable, Sequence

from lrcore.factors.question import Kind
from lrcore.tables.column import BLANK, NOT_GIVEN, Column
from lrcore.tables.infer.spellings import NO, YES, normalise
from lrcore.tables.names import plain_name

MOST_LEVELS = 15
Ranks = list[float] | None

# From low to high. Words that share a step are joined by |.
_LADDERS = [
    [f"(?:{step})" for step in ladder.split(" < ")]
    for ladder in (
        "从不|从来不|从未|从来没有|没有|never < 几乎不|几乎没有|极少|almost never|very rarely"
        " < 很少|较少|不常|rarely|seldom < 偶尔|occasionally < 有时候?|一般|sometimes"
        " < 经常|常常|时常|often|frequently < 频繁|very often|usually|almost always < 总是|一直|每次|always",
        "每年|yearly < 每月|monthly < 每周|weekly < 每[天日]|daily",
        "无|没有|正常|none|no|normal|absent < 轻[度微型症]?|mild|minor|slight < 中[度等型]?|moderate"
        " < 重[度型症]?|严重|severe|major|serious < 极重度?|危重型?|very severe|critical|extreme",
        "恶化|变差|worse < 无效|不变|same|unchanged < 好转|有效|改善|better|improved"
        " < 显效 < 治愈|痊愈|cured",
        "不[及合]格|差|fail < [及合]格|pass < 中等?|一般 < 良好?|merit < 优秀?|distinction",
        "差评|负面|消极|negative|detractor < 中评|中性|中立|neutral|passive"
        " < 好评|正面|积极|positive|promoter",
        "文盲|未上过学 < 小学.*|primary.* < 初中.*|middle school < 高中.*|中专.*|high school|secondary.*"
        " < 大专.*|专科.*|some college < 本科.*|大学.*|bachelor.*"
        " < 硕士.*|研究生.*|master.* < 博士.*|phd|doctor.*",
        " < ".join(
            f"{numeral} ?[期级度]?|(?:stage|grade) {numeral}" for numeral in ("i", "ii", "iii", "iv", "v")
        ),
        "大一|freshman < 大二|sophomore < 大三|junior < 大四(?:及以上)?|senior < 大五"
        " < 研一|研究生(?:及以上)? < 研二 < 研三",
        " < ".join(f"{numeral}[期级度星]" for numeral in "一二三四五"),
    )
]
_MIDDLE = re.compile(
    r"一般般?|普通|中|中等|中立|中性|中度|适中|中风险|还行|还可以|尚可|无所谓|既不.+也不.+"
    r"|neutral|neither .+|average|fair|ok|okay|medium|middle|mid|moderate|(?:medium|moderate) risk|so-so"
)
_UNSURE = re.compile(r"不确定|说不清|不好说|说不准|undecided|unsure|not sure|uncertain")
_NO_ANSWER = re.compile(
    r"不知道|不清楚|不适用|未知|不详|拒绝回答|拒答|其他|其它"
    r"|do(?:n['’]?| no)t know|not applicable|no (?:opinion|answer)|unknown|refused|prefer not to \w+|other"
)
_DEGREES = (
    (5, "极其|极度|极|完全|根本|一点[也都]|extremely|completely|totally|at all"),
    (4, "非常|十分|特别|强烈|strongly|very|highly|definitely"),
    (3, "很"),
    (1.5, "比较|较为?|大致|mostly|fairly|quite|rather|moderately|probably"),
    (1, "基本|还算?|太|怎么|somewhat"),
    (0.5, "有点儿?|有些|稍微?|略微?|偏|slightly|a little"),
)
_NEGATION = re.compile(r"不|没有?|\bnot\b|\b(?:dis|un)(?=\w{4})")
_LOW_WORDS = {
    "差": 1,
    "坏": 1,
    "低": 1,
    "少": 1,
    "小": 1,
    "弱": 1,
    "慢": 1,
    "反对": 1,
    "低风险": 1,
    "失望": 1,
}
_LOW_WORDS |= {
    "poor": 1,
    "bad": 1,
    "low": 1,
    "low risk": 1,
    "small": 1,
    "oppose": 1,
    "terrible": 3,
    "awful": 3,
}
_HIGH_WORDS = dict.fromkeys(
    ("好", "高", "多", "大", "强", "快", "同意", "赞同", "赞成", "支持", "满意", "高风险"), 1
)
_HIGH_WORDS |= {"good": 1, "high": 1, "high risk": 1, "large": 1, "support": 1, "great": 3, "excellent": 4}
_BELOW = re.compile(r"^[<≤]|以下|以内|不足|不到|少于|低于|小于|under|below|less than")
_NUMBERING = re.compile(r"^(?:\d+\W*|[a-z][.、)] ?)| ?\(\d+分?\)$")  # "A. Agree", "1 = 很差", "满意(4)"
_NAMED = re.compile(r"(?!grade|stage|level|第)[^\W\d]")
_CHOICE_NAME = re.compile(
    r"品牌|类型|类别|种类|方式|渠道|选择|\b(?:brand|type|category|mode|choice|channel|party)\b"
)
_SCALE_NAME = re.compile(r"度|评[分价]|等级|意愿|\b(?:satisf\w*|rating|score|grade|level|stars?|severity)\b")


def proposed_kind(column: Column) -> Kind:
    """Yes and no beside a third answer, such as "unknown", are still a question of yes or no."""
    words = set(map(normalise, column.levels))
    is_yes_no = column.numbers is None and words.intersection(YES) and words.intersection(NO)
    if is_yes_no or not 2 < len(column.levels) <= MOST_LEVELS:
        return "binary"
    if _in_words(column):
        return "ordered"
    name = plain_name(column.name)
    is_labelled = column.labels or all(re.match(r"\d+[.、)=]\D", word) for word in words)
    is_code = _CHOICE_NAME.search(name) or (is_labelled and not _has_scale_word(column))
    return "ordered" if known_order(column) and (_SCALE_NAME.search(name) or not is_code) else "unordered"


def known_order(column: Column) -> list[str] | None:
    """From low to high, without answers such as "don't know". None if nothing tells the order."""
    codes = {normalise(label): code for code, label in column.labels.items()}
    return (
        _in_words(column)
        or _sorted(column, lambda words: _by_number([codes.get(word, word) for word in words]))
        or _sorted(column, _by_stars)
    )


def listed_codes(column: Column) -> list[int]:
    """The levels as a table lists them: a scale from low to high, and the rest as a person would sort it."""
    scale = (column.numbers is None and known_order(column)) or []
    codes = sorted(range(len(column.levels)), key=column.listing_order)
    return list(dict.fromkeys([*map(column.levels.index, scale), *codes]))


def _in_words(column: Column) -> list[str] | None:
    def rank(words: Sequence[str]) -> Ranks:
        words = [_NUMBERING.sub("", word) for word in words]
        return _by_ladder(words) or _by_degree(words)

    return _sorted(column, rank)


def _sorted(column: Column, rank: Callable[[Sequence[str]], Ranks]) -> list[str] | None:
    """An unsure answer is the middle of a scale that has no other."""
    answers = {level: normalise(level) for level in column.levels if level not in (BLANK, NOT_GIVEN)}
    answers = {level: word for level, word in answers.items() if not _NO_ANSWER.fullmatch(word)}
    sure = {level: word for level, word in answers.items() if not _UNSURE.fullmatch(word)}
    for each in (answers, sure):
        if (ranks := rank(list(each.values()))) and len(set(ranks)) == len(each) > 2:
            return [level for _, level in sorted(zip(ranks, each, strict=True))]
    return None


def _by_ladder(words: Sequence[str]) -> Ranks:
    for ladder in _LADDERS:
        steps = [[float(at) for at, step in enumerate(ladder) if re.fullmatch(step, word)] for word in words]
        if all(steps):
            return [each[0] for each in steps]
    return None


def _by_degree(words: Sequence[str]) -> Ranks:
    """One quality, or known opposites, with words of degree and negation: 不太满意, strongly agree."""
    if not all(words):
        return None
    parsed = [_degree(word) for word in words]
    stems = {stem for stem, _ in parsed if stem}
    if len(stems) > 1 and not stems <= _LOW_WORDS.keys() | _HIGH_WORDS.keys():
        return None
    return [size * _HIGH_WORDS.get(stem, -_LOW_WORDS.get(stem, -1)) for stem, size in parsed]


def _degree(word: str) -> tuple[str, float]:
    if _MIDDLE.fullmatch(word) or _UNSURE.fullmatch(word):
        return "", 0
    size = next((size for size, degree in _DEGREES if re.search(degree, word)), 2)
    # "Not very" and 不很 are milder than "not", unlike 很不.
    size = 1 if re.match("not (?:very|so)|不是?很", word) else size
    stem, negations = _NEGATION.subn(
        "", re.sub("|".join(each for _, each in _DEGREES) + r"|\bso\b|是", "", word)
    )
    return stem.strip(), -size if negations else size


def _by_number(words: Sequence[str]) -> Ranks:
    """Numbers, ranges such as 18-25 and "under 18", and numbered answers."""
    numbers = [re.match(r"\D{0,10}?((?<!\w)-)?(\d+(?:\.\d+)?)", word.replace(",", "")) for word in words]
    # "Store 1" and "iPhone 15" are names.
    if not all(numbers) or 2 * sum(bool(_NAMED.match(word)) for word in words) > len(words):
        return None
    return [
        float((number[1] or "") + number[2]) - 1e-6 * bool(_BELOW.search(word))
        for number, word in zip(filter(None, numbers), words, strict=True)
    ]


def _by_stars(words: Sequence[str]) -> Ranks:
    return None if "".join(words).strip("★⭐☆*") else [float(len(word.replace("☆", ""))) for word in words]


def _has_scale_word(column: Column) -> bool:
    """As when only the ends of a scale are labelled."""
    words = [_NUMBERING.sub("", normalise(level)) for level in column.levels]
    return any(not word or _MIDDLE.fullmatch(word) or abs(_degree(word)[1]) > 2 for word in words)
